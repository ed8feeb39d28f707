//! What changes from one chip to another.

use super::Analysis;
use crate::hardware::{Dtype, Unit};
use crate::units::Intensity;

#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub compute_ratio: f64,
    pub bandwidth_ratio: f64,
    /// The two ridges, lower first.
    pub band: [Intensity; 2],
    /// The intensity at which the faster chip changes, where the roofs cross.
    pub crossing: Option<Intensity>,
}

impl Shift {
    pub fn ridge_ratio(&self) -> f64 {
        self.compute_ratio / self.bandwidth_ratio
    }
}

impl Analysis {
    /// `None` when either chip lacks the precision.
    pub fn shift(&self, from: usize, to: usize, dtype: Dtype) -> Option<Shift> {
        let (old, new) = (&self.chips[from], &self.chips[to]);
        let (old_peak, new_peak) =
            (old.engine(Unit::Matrix, dtype)?.peak, new.engine(Unit::Matrix, dtype)?.peak);
        let (old_ridge, new_ridge) = (old_peak / old.bandwidth(), new_peak / new.bandwidth());
        let compute_ratio = new_peak.0 / old_peak.0;
        let bandwidth_ratio = new.bandwidth().0 / old.bandwidth().0;
        // The lower peak meets the lower bandwidth's slope, when they belong to different chips.
        let crossing = match (compute_ratio - 1.0) * (bandwidth_ratio - 1.0) < 0.0 {
            true if compute_ratio > 1.0 => Some(old_peak / new.bandwidth()),
            true => Some(new_peak / old.bandwidth()),
            false => None,
        };
        let band = if old_ridge <= new_ridge { [old_ridge, new_ridge] } else { [new_ridge, old_ridge] };
        Some(Shift { compute_ratio, bandwidth_ratio, band, crossing })
    }

    /// The ops whose bound differs between the two chips.
    pub fn flipped(&self, from: usize, to: usize) -> Vec<usize> {
        let flips = |&op: &usize| {
            let side = |chip: usize| self.ops[op].on[chip].limiter().map(|limiter| limiter.bound());
            matches!((side(from), side(to)), (Some(old), Some(new)) if old != new)
        };
        (0..self.ops.len()).filter(flips).collect()
    }
}
