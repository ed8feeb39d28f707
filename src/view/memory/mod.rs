//! The Memory view: one op on one chip, with a roof for each tier.

mod advice;
mod diagram;
mod fusion;
mod plan;
mod tiles;

pub use advice::sentence;
pub use fusion::{is_unfused, with_fusion};
pub use plan::{identify, plan};

use super::controls::focus_menu;
use super::data::record;
use super::{Data, Ink, State, roofline};
use crate::analysis::{Case, Run};
use crate::hardware::{Chip, Spec, Tier};
use crate::keyword::Keyword;

/// A speed-up smaller than this is not worth a sentence.
const WORTHWHILE: f64 = 1.01;

/// The selected op on the chip in focus.
struct Placed<'a> {
    state: &'a State,
    chip: &'a Chip,
    ink: Ink,
    case: Case<'a>,
    run: &'a Run,
}

impl<'a> Placed<'a> {
    /// `None` when there is no op, or it is a bare point or a collective, which have nothing to place.
    fn of(state: &'a State) -> Option<Self> {
        let (op, at) = (state.op().filter(|op| !op.op.def.operands.is_empty())?, state.scenario.focus);
        let case = state.analysis.case(state.selected, at);
        Some(Self { state, chip: case.chip, ink: Ink::Series(at), case, run: &op.on[at] })
    }

    /// The positions of the operands that live in `tier`. One that fusion keeps on chip lives nowhere.
    fn operands_in(&self, run: &Run, tier: Tier) -> Vec<usize> {
        let is_there = |&at: &usize| run.placement[at] == tier && run.cost.operands[at].held.0 > 0.0;
        (0..self.case.op.def.operands.len()).filter(is_there).collect::<Vec<_>>()
    }
}

/// The tiers on show, nearest first. Disk is one once it has a throughput or an operand.
pub fn tiers(state: &State) -> &'static [Tier] {
    let at = state.scenario.focus;
    let is_used = state.op().is_some_and(|op| op.on[at].placement.contains(&Tier::Disk));
    let has_disk = is_used || state.analysis.chips[at].value(Spec::DiskBandwidth).is_some();
    &Tier::ALL[..if has_disk { 4 } else { 3 }]
}

pub fn results(state: &State) -> Data {
    let placed = Placed::of(state);
    record! {
        ink: Ink::Series(state.scenario.focus).css(),
        focus: focus_menu(state),
        tiers: diagram::tiers(state, placed.as_ref()),
        placement: placed.as_ref().map(advice::placement),
        times: placed.as_ref().and_then(times),
        tiles: placed.as_ref().and_then(tiles::section),
        fusion: fusion::sections(state),
    }
}

fn times(placed: &Placed) -> Option<Data> {
    let longest = placed.run.timing?.seconds.0;
    let resources = roofline::resources(placed.chip, placed.run, true);
    let bars = resources
        .into_iter()
        .map(|(label, time, limits)| roofline::bar(label, time, longest, limits))
        .collect::<Vec<_>>();
    let title = if placed.chip.is_estimate() {
        "Estimated time, before overhead"
    } else {
        "Time at best: the longest bar"
    };
    Some(record! { title: title, bars: bars })
}
