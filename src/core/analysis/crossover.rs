//! The smallest whole value of an op's varied dimension at which it is compute-bound.

use super::run::TIE;
use super::{Case, Placement, search};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossover {
    /// `None` is never.
    pub value: Option<f64>,
    /// False when the search had to skip some values, so that a smaller one may exist.
    pub is_exact: bool,
}

impl Case<'_> {
    fn range(&self) -> (f64, f64) {
        let (least, most) = self.op.varied_range();
        (least.ceil(), most)
    }

    fn crossing_placed(&self, placement: Placement, from: f64) -> Option<(f64, bool)> {
        let steps = (self.op.def.steps)(&self.shape);
        let envelope = |value: f64| self.smoothed_at(value).margin(placement);
        let curve = |value: f64| self.at(value).margin(placement);
        search::first_reaching_toothed((from, self.range().1), TIE, steps, &envelope, &curve)
    }

    /// `None` when the chip cannot run the op.
    pub fn crossover(&self) -> Option<Crossover> {
        self.engine?;
        let (least, most) = self.range();
        let placements = self.placements().collect::<Vec<_>>();
        // With `auto`, the op is compute-bound as soon as it is so under any placement that fits,
        // or in HBM once nothing fits.
        let mut candidates =
            placements.iter().map(|&placement| self.crossing_placed(placement, least)).collect::<Vec<_>>();
        let nothing_fits = |value: f64| {
            let cost = self.at(value).cost();
            !placements.iter().any(|&placement| self.admits(&cost, placement))
        };
        if placements.len() > 1 && nothing_fits(most) {
            candidates.push(self.crossing_placed(placements[0], search::bisect(least, most, &nothing_fits)));
        }
        let mut best = Crossover { value: None, is_exact: true };
        for (value, is_exact) in candidates.into_iter().flatten() {
            if best.value.is_none_or(|best| value < best) && self.at(value).run().is_compute_bound() {
                best = Crossover { value: Some(value), is_exact };
            }
        }
        Some(best)
    }

    /// For an op that is compute-bound at its smallest: the first value at which it no longer is.
    /// More bytes or more experts lower the intensity, so there the crossing runs backwards.
    pub fn first_memory_bound(&self) -> Option<f64> {
        let (least, most) = self.range();
        let is_memory_bound = |value: f64| !self.at(value).run().is_compute_bound();
        (!is_memory_bound(least) && is_memory_bound(most))
            .then(|| search::bisect(least, most, &is_memory_bound))
    }
}
