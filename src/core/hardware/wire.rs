use super::{Chip, Spec};
use crate::hardware::catalogue::Fabric;
use crate::units::ByteRate;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// A network that chips exchange data over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Wire {
    /// Within a slice, or within a GPU node.
    Ici,
    /// Between slices, or between GPU nodes.
    Dcn,
    /// Between the chiplets of one chip.
    D2d,
}

impl Wire {
    pub fn spec(self) -> Spec {
        [Spec::LinkBandwidth, Spec::DcnBandwidth, Spec::DieBandwidth][self as usize]
    }
}

impl Chip {
    /// One way, for a whole chip even under `per=device`: a slice is made of whole chips.
    pub fn wire_rate(&self, wire: Wire) -> Option<ByteRate> {
        let devices = if wire == Wire::D2d { 1.0 } else { self.devices / self.devices_shown };
        self.rate(wire.spec()).map(|rate| ByteRate(rate.0 * devices))
    }

    /// A wire under this chip's own name for it.
    pub fn wire_name(&self, wire: Wire) -> &'static str {
        match (wire, self.entry.and_then(|entry| entry.fabric)) {
            (Wire::D2d, _) => "die-to-die",
            (Wire::Ici, Some(Fabric::Switched)) => "NVLink",
            (Wire::Ici, _) if self.is_tpu() => "ICI",
            (Wire::Ici, _) => "link",
            (Wire::Dcn, _) if self.is_tpu() => "DCN",
            (Wire::Dcn, _) => "NIC",
        }
    }
}
