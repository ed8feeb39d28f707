//! The smallest whole value of an op's varied dimension at which it is compute-bound.

use super::run::TIE;
use super::{Analysis, Case, Limiter, Placement, search};
use crate::hardware::Tier;

/// The teeth that all the searches of one analysis may try between them, so that the largest takes a second or so.
const TEETH_IN_ALL: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossover {
    /// `None` is never.
    pub value: Option<f64>,
    /// False when the search had to skip some values, so that a smaller one may exist.
    pub is_exact: bool,
    /// Why the op is not compute-bound at every larger value, where that is known.
    pub relapse: Option<Relapse>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relapse {
    /// One more tile reads an operand again.
    AfterTiles,
    /// It outgrows a cache.
    OutOfCache,
    Other,
}

impl Analysis {
    /// `None` when the chip cannot run the op. Each pair has an equal share of the budget, so their order changes nothing.
    pub fn crossover(&self, op: usize, chip: usize) -> Option<Crossover> {
        let teeth = TEETH_IN_ALL / (self.ops.len() * self.chips.len());
        self.case(op, chip).crossover_within((teeth as u32).min(search::MOST_TEETH))
    }
}

/// Moving an operand further out never makes an op compute-bound sooner, so each nearer placement that has been
/// searched says where this one's search can start. `None` if one of them is never compute-bound.
fn no_sooner_than(searched: &[(Placement, Option<f64>)], placement: Placement) -> Option<f64> {
    let mut nearer =
        searched.iter().filter(|(other, _)| other.iter().zip(&placement).all(|(its, own)| its <= own));
    nearer.try_fold(0.0, |start: f64, (_, found)| Some(start.max((*found)?)))
}

impl Case<'_> {
    fn range(&self) -> (f64, f64) {
        let (least, most) = self.op.varied_range();
        (least.ceil(), most)
    }

    /// `None` when the chip cannot run the op.
    pub fn crossover(&self) -> Option<Crossover> {
        self.crossover_within(search::MOST_TEETH)
    }

    fn crossover_within(&self, most_teeth: u32) -> Option<Crossover> {
        self.engine?;
        let (least, most) = self.range();
        let mut best = match self.is_cached {
            true => self.crossover_by_level(most_teeth),
            false => self.crossover_by_placement(most_teeth),
        };
        if self.op.recipe.as_ref().is_some_and(|recipe| recipe.is_jagged()) {
            // Only trying every value is sure.
            let (last, end) = (least + f64::from(most_teeth), best.value.unwrap_or(most));
            let mut values = (0..=(last.min(end) - least) as u32).map(|step| least + f64::from(step));
            let first = values.find(|&value| self.at(value).run().is_compute_bound());
            (best.value, best.is_exact) = (first.or(best.value), first.is_some());
        }
        best.relapse = best.value.and_then(|value| self.relapse_after(value));
        Some(best)
    }

    fn crossover_by_level(&self, most_teeth: u32) -> Crossover {
        let (least, most) = self.range();
        let mut best = Crossover { value: None, is_exact: true, relapse: None };
        for range in self.stretches(least, most) {
            let placement = self.at(range.0).run().placement;
            let steps = ((self.op.def.steps)(&self.shape), most_teeth);
            let envelope = |value: f64| self.smoothed_at(value).margin(placement);
            let curve = |value: f64| self.at(value).margin(placement);
            let (found, is_exact) = search::first_reaching_toothed(range, TIE, steps, &envelope, &curve);
            best.is_exact &= is_exact;
            best.value = found.filter(|&value| self.at(value).run().is_compute_bound());
            if best.value.is_some() {
                break;
            }
        }
        best
    }

    fn crossover_by_placement(&self, most_teeth: u32) -> Crossover {
        let (least, most) = self.range();
        let placements: Vec<_> = self.placements().collect();
        let fits = |placement: Placement, value: f64| self.admits(&self.at(value).cost(), placement);
        // Going out past HBM is never faster, so it is tried only at sizes that HBM cannot hold.
        let is_far = |placement: &Placement| {
            placement.iter().zip(placements[0]).any(|(&tier, given)| tier > given.max(Tier::Hbm))
        };
        let mut nearest_first = Vec::new();
        for &placement in &placements {
            nearest_first.insert(nearest_first.partition_point(|&other| other < placement), placement);
        }
        let (far, near): (Vec<Placement>, Vec<_>) = nearest_first.into_iter().partition(is_far);
        let steps = ((self.op.def.steps)(&self.shape), most_teeth / near.len() as u32);
        let mut best = Crossover { value: None, is_exact: true, relapse: None };
        // Returns whether the placement is compute-bound anywhere in the range, though it may not fit there.
        let mut searched = Vec::new();
        let mut search = |best: &mut Crossover, placement: Placement, from: f64| {
            let from = from.max(no_sooner_than(&searched, placement)?);
            let envelope = |value: f64| self.smoothed_at(value).margin(placement);
            let curve = |value: f64| self.at(value).margin(placement);
            let range = (from, best.value.map_or(most, |best| best - 1.0));
            let (found, is_exact) = search::first_reaching_toothed(range, TIE, steps, &envelope, &curve);
            searched.push((placement, found));
            best.is_exact &= is_exact;
            best.value = found.filter(|&value| self.is_compute_bound_at(value, placement)).or(best.value);
            found
        };
        // With `auto`, the op is compute-bound as soon as it is so under any placement that fits,
        // or in HBM once nothing fits.
        let earliest =
            near.iter().filter_map(|&placement| search(&mut best, placement, least)).reduce(f64::min);
        let end = best.value.unwrap_or(most);
        if let Some(from) = earliest.filter(|_| placements.len() > 1 && !fits(placements[0], end)) {
            for &placement in far.iter().filter(|&&placement| fits(placement, from)) {
                search(&mut best, placement, from);
            }
            let nothing_fits = |value: f64| {
                let cost = self.at(value).cost();
                !placements.iter().any(|&placement| self.admits(&cost, placement))
            };
            if nothing_fits(end) {
                search(&mut best, placements[0], search::bisect(least, end, &nothing_fits));
            }
        }
        best
    }

    /// `likely` is a placement that is compute-bound at `value`. If it fits, the best one need not be found.
    fn is_compute_bound_at(&self, value: f64, likely: Placement) -> bool {
        let case = self.at(value);
        self.admits(&case.cost(), likely) || case.run().is_compute_bound()
    }

    /// It looks just past the next tile, and at the op's own value, which no sentence may contradict.
    fn relapse_after(&self, crossover: f64) -> Option<Relapse> {
        let falls_back = |value: f64| {
            value > crossover && value <= self.range().1 && !self.at(value).run().is_compute_bound()
        };
        let mut steps = (self.op.def.steps)(&self.shape).into_iter().flatten();
        if steps.any(|step| falls_back((crossover / step).ceil() * step + 1.0)) && self.cost().buffers.0 > 0.0
        {
            return Some(Relapse::AfterTiles);
        }
        if self.is_cached
            && self.stretches(crossover, self.range().1).iter().any(|&(from, _)| falls_back(from))
        {
            return Some(Relapse::OutOfCache);
        }
        falls_back(self.op.varied_value()).then_some(Relapse::Other)
    }

    /// For an op that starts network-bound: the first value at which something else limits it.
    pub fn first_past_network(&self) -> Option<f64> {
        let (least, most) = self.range();
        let is_past = |value: f64| !matches!(self.at(value).run().limiter(), Some(Limiter::Network(_)));
        (!is_past(least) && is_past(most)).then(|| search::bisect(least, most, &is_past))
    }

    /// For an op that is compute-bound at its smallest: the last value at which it still is.
    /// More bytes or more experts lower the intensity, so there the crossing runs backwards.
    pub fn last_compute_bound(&self) -> Option<f64> {
        let (least, most) = self.range();
        let is_memory_bound = |value: f64| !self.at(value).run().is_compute_bound();
        (!is_memory_bound(least) && is_memory_bound(most))
            .then(|| search::bisect(least, most, &is_memory_bound) - 1.0)
    }
}
