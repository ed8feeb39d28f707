//! How large a file can be.

use roofline_core::units::{Bytes, format};

/// `www/reading/size.js` has it too, to refuse a file before any of it is read.
pub const MAX_FILE: usize = 64 << 20;
pub const MAX_ROWS: usize = 200_000;
pub const MAX_COLUMNS: usize = 20_000;
pub const MAX_JSON_DEPTH: usize = 64;

pub fn check_size(bytes: f64) -> Result<(), String> {
    if bytes <= MAX_FILE as f64 {
        return Ok(());
    }
    let size = format::capacity(Bytes(bytes));
    Err(format!("The file is {size}, over the limit of 64 MiB. Export fewer kernels or columns."))
}
