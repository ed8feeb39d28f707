//! The Roofline view: several chips and several ops on one chart.

mod arithmetic;
mod plan;
mod results;
mod sentence;

pub use plan::plan;
pub use results::results;
pub use sentence::{sentence, verdict};
