//! Ops on chips: times, limiters, crossovers and shifts. Nothing here knows about pixels.

mod crossover;
mod notes;
mod placement;
mod reach;
mod run;
mod search;
mod shift;

pub use crossover::Crossover;
pub use notes::Doubt;
pub use placement::Placement;
pub use reach::{Limit, Reach};
pub use run::{Case, Limiter, Link, Run, Timing};
pub use shift::Shift;

use crate::hardware::{Chip, Dtype, Engine, Unit};
use crate::units::{Bytes, FlopRate, Intensity};
use crate::workload::{Cost, Op};

/// Every op on every chip. The API, the picture and the sentence all read this.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub dtype: Dtype,
    pub chips: Vec<Chip>,
    pub ops: Vec<OpAnalysis>,
}

#[derive(Clone, Debug)]
pub struct OpAnalysis {
    pub op: Op,
    /// With no chip in mind, so without padding.
    pub cost: Cost,
    /// HBM traffic, with `auto` counted as HBM.
    pub bytes: Bytes,
    /// One for each chip.
    pub on: Vec<Run>,
}

impl OpAnalysis {
    pub fn new(op: &Op, chips: &[Chip], dtype: Dtype) -> Self {
        let cost = op.cost(dtype);
        let on = chips.iter().map(|chip| Case::new(op, chip, dtype).run()).collect();
        Self { op: op.clone(), cost, bytes: run::hbm_bytes(&cost, op.tiers()), on }
    }

    pub fn intensity(&self) -> Option<Intensity> {
        run::intensity(self.cost.flops, self.bytes)
    }

    /// Where its handle goes: its intensity on the first chip, infinite with no HBM traffic.
    pub fn drawn_intensity(&self) -> f64 {
        let none = if self.cost.flops.0 > 0.0 { f64::INFINITY } else { 0.0 };
        self.on[0].intensity().map_or(none, |intensity| intensity.0)
    }

    /// The rate that its measured time implies.
    pub fn measured_rate(&self) -> Option<FlopRate> {
        self.op.measured.filter(|_| !self.op.def.is_point()).map(|seconds| self.cost.flops / seconds)
    }
}

impl Analysis {
    pub fn new(mut chips: Vec<Chip>, ops: &[Op], dtype: Dtype) -> Self {
        number_namesakes(&mut chips);
        let ops = ops.iter().map(|op| OpAnalysis::new(op, &chips, dtype)).collect();
        Self { dtype, chips, ops }
    }

    /// The unit behind a chip's roof at the scenario's precision.
    pub fn engine(&self, chip: usize) -> Option<Engine> {
        self.chips[chip].engine(Unit::Matrix, self.dtype)
    }

    pub fn case(&self, op: usize, chip: usize) -> Case<'_> {
        Case::new(&self.ops[op].op, &self.chips[chip], self.dtype)
    }
}

/// Two chips of one name could not be told apart in a sentence.
fn number_namesakes(chips: &mut [Chip]) {
    for at in (1..chips.len()).rev() {
        let earlier = chips[..at].iter().filter(|other| other.name == chips[at].name).count();
        if earlier > 0 {
            let suffix = format!(" #{}", earlier + 1);
            chips[at].name += &suffix;
            chips[at].short_name += &suffix;
        }
    }
}
