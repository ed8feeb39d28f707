//! The Roofline view: several chips and several ops on one chart.

mod arithmetic;
mod plan;
mod results;
mod sentence;

pub use arithmetic::{add_workings, source};
pub use plan::{chip_key, main_dtype, main_roof, plan, rider, y_title};
pub use results::{bar, resources, results};
pub use sentence::{sentence, verdict};
