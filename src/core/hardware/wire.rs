use super::topology::Fabric;
use super::{Chip, Spec};
use crate::keyword::Keyword;
use crate::units::ByteRate;
use strum::{IntoStaticStr, VariantArray, VariantNames};
use ts_rs::TS;

/// A network that chips exchange data over.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames, TS,
)]
#[strum(serialize_all = "snake_case")]
#[ts(rename_all = "lowercase")]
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
        match self {
            Self::Ici => Spec::LinkBandwidth,
            Self::Dcn => Spec::DcnBandwidth,
            Self::D2d => Spec::DieBandwidth,
        }
    }
}

/// A wire as one chip has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Network {
    pub wire: Wire,
    /// The chip's own name for it.
    pub name: &'static str,
    /// One way, for a whole chip even under `per=device`: a slice is made of whole chips. `None` is unpublished.
    pub rate: Option<ByteRate>,
}

impl Network {
    pub(super) fn all_of(chip: &Chip) -> Vec<Self> {
        let network = |&wire: &Wire| {
            let name = match (wire, chip.entry.and_then(|entry| entry.fabric)) {
                (Wire::D2d, _) => "die-to-die",
                (Wire::Ici, Some(Fabric::Switched)) => "NVLink",
                (Wire::Ici, _) if chip.is_tpu() => "ICI",
                (Wire::Ici, _) => "link",
                (Wire::Dcn, _) if chip.is_tpu() => "DCN",
                (Wire::Dcn, _) => "NIC",
            };
            let devices = if wire == Wire::D2d { 1.0 } else { chip.devices / chip.devices_shown };
            Self { wire, name, rate: chip.rate(wire.spec()).map(|rate| ByteRate(rate.0 * devices)) }
        };
        Wire::ALL.iter().map(network).collect()
    }
}

impl Chip {
    pub fn network(&self, wire: Wire) -> Option<&Network> {
        self.networks().iter().find(|network| network.wire == wire)
    }

    pub fn wire_rate(&self, wire: Wire) -> Option<ByteRate> {
        self.network(wire)?.rate
    }

    pub fn wire_name(&self, wire: Wire) -> &'static str {
        self.network(wire).map_or(wire.name(), |network| network.name)
    }
}
