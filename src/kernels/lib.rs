//! The code that is timed on a reader's machine. It knows no roofline: a [`Worker`] does what its orders say.

pub mod matmul;
pub mod peak;
mod probe;
pub mod protocol;
pub mod stream;
pub mod vector;
mod work;
mod worker;

pub use worker::Worker;
