//! Why a measured kernel beats its floor.

use super::survey::Boost;
use crate::units::{Bytes, format};
use std::fmt;

/// It displays in full. `is_device` is whether the roof is that of one device of a chip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Asynchronous,
    Boosted(Boost),
    BeatsLinks,
    BeatsCache,
    SkewedRouting,
    Cached { bytes: Bytes, cache: Bytes },
    BinaryPrefix,
    DoubledBytes { is_device: bool },
    DoubledFlops { is_device: bool },
    BitsAsBytes,
    SeveralFactors,
    Unknown,
}

fn halves(is_device: bool) -> &'static str {
    match is_device {
        true => "the numbers are a whole chip’s, and the roof one device’s",
        false => "rates for a core were doubled, or two chips counted as one",
    }
}

impl Cause {
    /// For a sentence that has little room, with no full stop.
    pub fn brief(self) -> String {
        match self {
            Self::Asynchronous => "It is an asynchronous copy".into(),
            Self::Boosted(Boost::Sparsity) => "It used sparsity, which doubles the peak".into(),
            Self::Boosted(Boost::HalfSums) => "It accumulated in fp16, which doubles a GeForce’s peak".into(),
            Self::BeatsLinks => "It beats its links".into(),
            Self::BeatsCache => "It beats the bandwidth given for a cache".into(),
            Self::SkewedRouting => "Its tokens may have picked fewer experts than expected".into(),
            Self::Cached { bytes, cache } => {
                format!(
                    "Its {} fit in the {} of on-chip cache",
                    format::si(bytes.0, "B"),
                    format::capacity(cache)
                )
            }
            Self::BinaryPrefix => "GB may have been read as GiB".into(),
            Self::DoubledBytes { .. } | Self::DoubledFlops { .. } => "Look for a factor of 2".into(),
            Self::BitsAsBytes => "Bits may have been read as bytes".into(),
            Self::SeveralFactors => "One factor of 2 cannot explain that".into(),
            Self::Unknown => "No factor of 2 or 8 explains that. Check the units".into(),
        }
    }

    fn rest(self) -> String {
        match self {
            Self::Asynchronous => ": this is the time to start or await it, and not to move its bytes".into(),
            Self::Boosted(_) => ", and the roof is drawn without that".into(),
            Self::BeatsLinks => ": check the slice, the axes, and that the size is the whole array’s".into(),
            Self::BeatsCache => ", which is measured, and so may be too low".into(),
            Self::SkewedRouting => ": routing=skewed gives its time at best".into(),
            Self::Cached { .. } => ", so they may not have come from main memory".into(),
            Self::BinaryPrefix => ", which is 1.074× more".into(),
            Self::DoubledBytes { is_device } => {
                format!(": {}, or its elements are narrower than were counted", halves(is_device))
            }
            Self::DoubledFlops { is_device } => format!(
                ": it used sparsity, which doubles the dense peak; multiply-adds were doubled twice; {}; or its precision is narrower",
                halves(is_device)
            ),
            Self::BitsAsBytes => ", which is 8× more".into(),
            Self::SeveralFactors => ": check the precision, sparsity, multiply-adds and the chip".into(),
            Self::Unknown => ", the precision and the chip".into(),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}.", self.brief(), self.rest())
    }
}
