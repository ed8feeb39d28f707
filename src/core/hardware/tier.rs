use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Where an operand lives, nearest the compute unit first. A tier also names the link that
/// leads from it towards the compute unit: `Host` is PCIe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Tier {
    Sram,
    Hbm,
    Host,
    Disk,
}
