//! Chips: the catalogue, the user's changes to it, and what a chip does at each precision.

pub mod catalogue;
mod chip;
mod dtype;
mod figure;
mod precision;
mod tier;
pub mod topology;
mod wire;

pub use chip::{Chip, ChipChoice, ChipKey, Figures, Per};
pub use dtype::Dtype;
pub use figure::{Figure, Origin, Source, Spec, Status};
pub use precision::{Engine, Unit};
pub use tier::Tier;
pub use wire::Wire;
