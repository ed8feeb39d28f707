//! Other people's files to plain data: model configs, profiler exports and spreadsheets.

mod config;
mod json;
mod loader;
mod ncu;
mod number;
mod profile;
mod sheet;
mod table;
mod text;
mod xla;

pub use config::{ModelFile, is_config, read_model};
pub use loader::{Choices, Loader, read_profile};
pub use number::Decimal;
pub use profile::{Column, Kernel, Profile, Skipped};
pub use sheet::READINGS;
pub use text::{MAX_FILE, check_size, decode};

pub const MAX_ROWS: usize = 200_000;
