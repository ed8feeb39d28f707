//! One figure of one chip, with where it comes from.

use super::Dtype;
use crate::keyword::Keyword;
use crate::units::{Quantity, format};
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// How far a figure can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Vendor,
    ThirdParty,
    Derived,
    Assumed,
    /// Only in JAX's table, not in a specification.
    Provisional,
    /// Given in the scenario.
    Yours,
}

#[derive(Debug, PartialEq)]
pub struct Source {
    pub title: &'static str,
    /// Empty where there is no address to give.
    pub url: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct Origin {
    pub status: Status,
    pub source: &'static Source,
    /// How it was derived, or what limits it. May be empty.
    pub note: &'static str,
}

impl Origin {
    pub const YOURS: Self =
        Self { status: Status::Yours, source: &Source { title: "This scenario", url: "" }, note: "" };

    pub const fn noted(&self, note: &'static str) -> Self {
        Self { status: self.status, source: self.source, note }
    }

    pub const fn with(&self, status: Status, note: &'static str) -> Self {
        Self { status, source: self.source, note }
    }
}

/// What a figure measures. All are for a whole chip unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spec {
    /// Dense, on the matrix unit.
    Peak(Dtype),
    VectorPeak,
    VectorPeakFp64,
    Bandwidth,
    Capacity,
    SramCapacity,
    SramRead,
    SramWrite,
    /// v4's CMEM, or an AMD chip's last-level cache. Not a tier of the model.
    SharedCache,
    HostBandwidth,
    /// This chip's share of its host's RAM.
    HostCapacity,
    DiskBandwidth,
    /// One link, one way. On a switched fabric, all that a chip can send.
    LinkBandwidth,
    Links,
    DieBandwidth,
    DcnBandwidth,
    /// Chips in the largest pod or scale-up domain.
    PodChips,
    /// In the largest slice, where that is less than a pod.
    SliceChips,
    HostChips,
    Cores,
    /// What JAX lists for one chip.
    Devices,
    MatrixEdge,
    SparseCores,
    Price,
    Year,
}

impl Spec {
    /// Every spec but the matrix peaks: its field in `catalog()`, its label and its quantity.
    pub const TABLE: [(Self, &str, &str, Quantity); 24] = [
        (Self::VectorPeak, "vectorPeak", "Vector peak", Quantity::FlopRate),
        (Self::VectorPeakFp64, "vectorPeakFp64", "Vector fp64 peak", Quantity::FlopRate),
        (Self::Bandwidth, "bandwidth", "HBM bandwidth", Quantity::ByteRate),
        (Self::Capacity, "capacity", "HBM capacity", Quantity::Bytes),
        (Self::SramCapacity, "sramCapacity", "SRAM capacity", Quantity::Bytes),
        (Self::SramRead, "sramBandwidth", "SRAM bandwidth", Quantity::ByteRate),
        (Self::SramWrite, "sramWriteBandwidth", "SRAM write bandwidth", Quantity::ByteRate),
        (Self::SharedCache, "sharedCacheCapacity", "Shared cache", Quantity::Bytes),
        (Self::HostBandwidth, "hostBandwidth", "PCIe bandwidth", Quantity::ByteRate),
        (Self::HostCapacity, "hostCapacity", "Share of host RAM", Quantity::Bytes),
        (Self::DiskBandwidth, "diskBandwidth", "Disk throughput", Quantity::ByteRate),
        (Self::LinkBandwidth, "linkBandwidth", "Link bandwidth", Quantity::ByteRate),
        (Self::Links, "links", "Links", Quantity::Count),
        (Self::DieBandwidth, "dieBandwidth", "Die-to-die bandwidth", Quantity::ByteRate),
        (Self::DcnBandwidth, "dcnBandwidth", "Data-centre network", Quantity::ByteRate),
        (Self::PodChips, "podChips", "Chips a pod", Quantity::Count),
        (Self::SliceChips, "sliceChips", "Chips in the largest slice", Quantity::Count),
        (Self::HostChips, "hostChips", "Chips a host", Quantity::Count),
        (Self::Cores, "cores", "Cores", Quantity::Count),
        (Self::Devices, "devices", "JAX devices", Quantity::Count),
        (Self::MatrixEdge, "matrixEdge", "Matrix unit edge", Quantity::Count),
        (Self::SparseCores, "sparseCores", "SparseCores", Quantity::Count),
        (Self::Price, "price", "Price an hour", Quantity::Price),
        (Self::Year, "year", "Year", Quantity::Count),
    ];

    fn row(self) -> Option<&'static (Self, &'static str, &'static str, Quantity)> {
        Self::TABLE.iter().find(|row| row.0 == self)
    }

    pub fn quantity(self) -> Quantity {
        self.row().map_or(Quantity::FlopRate, |row| row.3)
    }

    pub fn label(self) -> String {
        match self {
            Self::Peak(dtype) => format!("{} peak", dtype.name()),
            _ => self.row().map_or("", |row| row.2).into(),
        }
    }

    /// Whether the devices of a chip split this figure between them.
    pub fn is_shared_by_devices(self) -> bool {
        self.quantity() != Quantity::Count && self != Self::DieBandwidth
            || matches!(self, Self::Cores | Self::SparseCores)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub spec: Spec,
    /// In base units.
    pub value: f64,
    pub origin: &'static Origin,
}

impl Figure {
    pub fn text(&self) -> String {
        if self.spec == Spec::Year {
            format!("{}", self.value)
        } else {
            format::figure(self.value, self.spec.quantity())
        }
    }
}
