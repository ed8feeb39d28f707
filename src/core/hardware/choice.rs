//! A chip as a scenario names it, with the figures that it sets.

use super::catalogue::Entry;
use super::{Dtype, Figure, Origin, Spec};
use crate::keyword::Keyword;
use crate::units::{Quantity, format};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Figures {
    Vendor,
    Textbook,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Per {
    Chip,
    /// What JAX lists: half of a v2, v3, 7x or 8i.
    Device,
}

/// The numbers that a scenario can set on a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum ChipKey {
    Peak,
    Bandwidth,
    Capacity,
    VectorPeak,
    SramBandwidth,
    SramCapacity,
    HostBandwidth,
    HostCapacity,
    DiskBandwidth,
    LinkBandwidth,
    DcnBandwidth,
    Price,
    Efficiency,
    Overhead,
}

impl ChipKey {
    /// The catalogue figure that this key replaces, in a scenario at `dtype`.
    pub fn spec(self, dtype: Dtype) -> Option<Spec> {
        Some(match self {
            Self::Peak => Spec::Peak(dtype),
            Self::Bandwidth => Spec::Bandwidth,
            Self::Capacity => Spec::Capacity,
            Self::VectorPeak if dtype == Dtype::Fp64 => Spec::VectorPeakFp64,
            Self::VectorPeak => Spec::VectorPeak,
            Self::SramBandwidth => Spec::SramRead,
            Self::SramCapacity => Spec::SramCapacity,
            Self::HostBandwidth => Spec::HostBandwidth,
            Self::HostCapacity => Spec::HostCapacity,
            Self::DiskBandwidth => Spec::DiskBandwidth,
            Self::LinkBandwidth => Spec::LinkBandwidth,
            Self::DcnBandwidth => Spec::DcnBandwidth,
            Self::Price => Spec::Price,
            Self::Efficiency | Self::Overhead => return None,
        })
    }

    /// The unit that was probably meant, when `value` is implausible in base units.
    pub fn likely_unit(self, value: f64) -> Option<&'static str> {
        Some(match self.quantity() {
            Quantity::Seconds if value >= 1.0 => "us",
            _ if value == 0.0 || value >= 1e6 => return None,
            Quantity::FlopRate => "TFLOP/s",
            Quantity::ByteRate => "GB/s",
            Quantity::Bytes if value < 1e4 && self == Self::SramCapacity => "MiB",
            Quantity::Bytes if value < 1e4 => "GiB",
            _ => return None,
        })
    }

    pub fn quantity(self) -> Quantity {
        match self.spec(Dtype::Bf16) {
            Some(spec) => spec.quantity(),
            None if self == Self::Efficiency => Quantity::Fraction,
            None => Quantity::Seconds,
        }
    }
}

/// One item of a scenario's `chips`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChipChoice {
    pub id: String,
    /// `None` for a custom chip, which always has a peak and a bandwidth.
    pub entry: Option<&'static Entry>,
    pub name: Option<String>,
    pub overrides: [Option<f64>; ChipKey::ALL.len()],
}

impl ChipChoice {
    pub fn listed(entry: &'static Entry) -> Self {
        Self { id: entry.id.into(), entry: Some(entry), ..Self::default() }
    }

    pub fn get(&self, key: ChipKey) -> Option<f64> {
        self.overrides[key.index()]
    }

    /// For a whole chip. Of two for the same spec, the first is in force.
    pub(super) fn figures(&self, dtype: Dtype, figures: Figures) -> Vec<Figure> {
        let mut all = Vec::new();
        for &key in ChipKey::ALL {
            let (Some(value), Some(spec)) = (self.get(key), key.spec(dtype)) else { continue };
            all.push(Figure { spec, value, origin: &Origin::YOURS });
            if key == ChipKey::SramBandwidth {
                all.push(Figure { spec: Spec::SramWrite, value, origin: &Origin::YOURS });
            }
        }
        if let Some(entry) = self.entry {
            all.extend_from_slice(if figures == Figures::Textbook { entry.textbook } else { &[] });
            all.extend_from_slice(entry.figures);
        }
        all
    }

    /// In full, and for short.
    pub(super) fn names(&self) -> (String, String) {
        let Some(entry) = self.entry.filter(|_| self.name.is_none()) else {
            let name = self.name.as_ref().unwrap_or(&self.id);
            return (name.clone(), format::shortened(name, 16));
        };
        // A changed roof must not pass for the maker's.
        let is_edited = [ChipKey::Peak, ChipKey::Bandwidth].into_iter().any(|key| self.get(key).is_some());
        let mark = if is_edited { " (edited)" } else { "" };
        (format!("{}{mark}", entry.name), format!("{}{mark}", entry.short_name))
    }
}
