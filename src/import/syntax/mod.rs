//! Bytes to text, and text to cells, numbers and JSON values. It knows nothing of kernels.

mod delimited;
pub mod header;
pub mod json;
pub mod number;
mod python;
pub mod table;
pub mod text;
