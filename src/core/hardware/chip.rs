//! A chip as a scenario names it, and the figures that this resolves to.

use super::catalogue::{Entry, Family};
use super::topology::Slice;
use super::{Dtype, Figure, Origin, Spec, Tier};
use crate::keyword::Keyword;
use crate::units::{ByteRate, Bytes, Quantity, Seconds, format};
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

    pub fn resolve(&self, dtype: Dtype, figures: Figures, per: Per) -> Chip {
        // `Chip::figure` takes the first match, so the user's figures go in first.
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
        let devices = self.entry.and_then(|entry| entry.figure(Spec::Devices)).map_or(1.0, |f| f.value);
        let share = if per == Per::Device { devices } else { 1.0 };
        for figure in all.iter_mut().filter(|figure| figure.spec.is_shared_by_devices()) {
            figure.value /= share;
        }
        let (name, short_name) = self.names();
        Chip {
            id: self.id.clone(),
            name,
            short_name,
            entry: self.entry,
            figures: all,
            devices,
            devices_shown: devices / share,
            efficiency: self.get(ChipKey::Efficiency).unwrap_or(1.0),
            overhead: Seconds(self.get(ChipKey::Overhead).unwrap_or(0.0)),
            slice: None,
            slices: 1.0,
        }
    }

    fn names(&self) -> (String, String) {
        let Some(entry) = self.entry.filter(|_| self.name.is_none()) else {
            let name = self.name.as_ref().unwrap_or(&self.id);
            return (name.clone(), format::shortened(name, 16));
        };
        // A changed roof must not pass for the maker's.
        let is_edited = [ChipKey::Peak, ChipKey::Bandwidth].into_iter().any(|key| self.get(key).is_some());
        let name = format!("{}{}", entry.name, if is_edited { " (edited)" } else { "" });
        (name.clone(), name.strip_prefix("TPU ").unwrap_or(&name).into())
    }
}

/// A chip with the scenario's overrides, `figures` and `per` applied.
#[derive(Clone, Debug)]
pub struct Chip {
    pub id: String,
    pub name: String,
    /// For sentences and narrow screens: `v5e`.
    pub short_name: String,
    pub entry: Option<&'static Entry>,
    figures: Vec<Figure>,
    /// JAX devices in the whole chip.
    pub devices: f64,
    /// Those that these figures cover: 1 under `per=device`.
    pub devices_shown: f64,
    pub efficiency: f64,
    pub overhead: Seconds,
    /// The slice that it is one chip of, and how many such slices there are.
    pub slice: Option<Slice>,
    pub slices: f64,
}

impl Chip {
    pub fn figure(&self, spec: Spec) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.spec == spec)
    }

    /// Each figure once, the one in force.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures
            .iter()
            .filter(|figure| self.figure(figure.spec).is_some_and(|first| std::ptr::eq(first, *figure)))
    }

    pub fn value(&self, spec: Spec) -> Option<f64> {
        self.figure(spec).map(|figure| figure.value)
    }

    pub fn family(&self) -> Option<Family> {
        self.entry.map(|entry| entry.family)
    }

    pub fn is_tpu(&self) -> bool {
        self.family().is_some_and(Family::is_tpu)
    }

    /// Whether `per=device` has cut its figures to one of several devices.
    pub fn is_part(&self) -> bool {
        self.devices_shown != self.devices
    }

    /// What its figures are for.
    pub fn noun(&self) -> &'static str {
        if self.is_part() { "device" } else { "chip" }
    }

    /// Whether its times are estimates, and so no longer floors.
    pub fn is_estimate(&self) -> bool {
        self.efficiency != 1.0 || self.overhead.0 != 0.0
    }

    /// A bandwidth with the chip's efficiency applied.
    pub fn rate(&self, spec: Spec) -> Option<ByteRate> {
        self.value(spec).map(|value| ByteRate(value * self.efficiency))
    }

    /// HBM's, which every chip has.
    pub fn bandwidth(&self) -> ByteRate {
        self.rate(Spec::Bandwidth).unwrap_or_default()
    }

    /// The figure for reading over the link from `tier`.
    pub fn link_spec(tier: Tier) -> Spec {
        [Spec::SramRead, Spec::Bandwidth, Spec::HostBandwidth, Spec::DiskBandwidth][tier.index()]
    }

    pub fn capacity_spec(tier: Tier) -> Option<Spec> {
        [Spec::SramCapacity, Spec::Capacity, Spec::HostCapacity].get(tier.index()).copied()
    }

    pub fn capacity(&self, tier: Tier) -> Option<Bytes> {
        self.value(Self::capacity_spec(tier)?).map(Bytes)
    }

    /// The separate memories that make up a tier: one VMEM a core, one HBM a device.
    pub fn pools(&self, tier: Tier) -> f64 {
        match tier {
            Tier::Sram => self.value(Spec::Cores).unwrap_or(1.0),
            Tier::Hbm => self.devices_shown,
            Tier::Host | Tier::Disk => 1.0,
        }
    }

    /// The size of each of those.
    pub fn pool(&self, tier: Tier) -> Option<Bytes> {
        self.capacity(tier).map(|capacity| Bytes(capacity.0 / self.pools(tier)))
    }

    /// A tier under this chip's own name for it.
    pub fn tier_name(&self, tier: Tier) -> &'static str {
        match (tier, self.family()) {
            (Tier::Sram, Some(Family::Nvidia | Family::Amd)) => "L2",
            (Tier::Sram, _) if self.is_tpu() => "VMEM",
            (Tier::Sram, _) => "SRAM",
            (Tier::Hbm, _) => "HBM",
            (Tier::Host, _) => "host memory",
            (Tier::Disk, _) => "disk",
        }
    }

    pub fn link_name(&self, tier: Tier) -> &'static str {
        if tier == Tier::Host { "PCIe" } else { self.tier_name(tier) }
    }

    pub fn label(&self, spec: Spec) -> String {
        spec.label().replace("SRAM", self.tier_name(Tier::Sram))
    }
}
