//! The Generations view: a timeline of ridges, and what changes between two chips.

mod pair;
mod sides;
mod specs;
mod timeline;

pub use pair::{crossing, sentence};
pub use sides::gallery;
pub use specs::{sources, specs};
pub use timeline::identify;

use super::chart::{self, Frame};
use super::data::record;
use super::{Data, Measure, Rect, Scene, State};
use crate::hardware::{ChipChoice, catalogue};

/// The columns of the line-up that are there whatever the scenario.
pub fn tpu_count() -> usize {
    catalogue::tpus().count()
}

/// From this width the two charts stand side by side. The style sheets set the height to match.
pub const SIDE_BY_SIDE: f64 = 700.0;

/// The timeline's chips: every TPU, oldest first, then the scenario's others.
pub fn line_up(state: &State) -> Vec<ChipChoice> {
    let mut chips = catalogue::tpus().map(ChipChoice::listed).collect::<Vec<_>>();
    // In catalogue order, so that picking a pair does not shuffle the columns.
    let place = |chip: &ChipChoice| {
        (catalogue::entries().position(|entry| entry.id == chip.id).unwrap_or(usize::MAX), chip.id.clone())
    };
    for chip in &state.scenario.chips {
        if !chips.contains(chip) {
            let at = tpu_count() + chips[tpu_count()..].partition_point(|other| place(other) <= place(chip));
            chips.insert(at, chip.clone());
        }
    }
    chips
}

pub fn scene(state: &State, whole: Rect, frozen: Option<Frame>, measure: Measure) -> Scene {
    let (first, second) = if whole.width() >= SIDE_BY_SIDE {
        let middle = (whole.width() * 0.47).round();
        (Rect { right: middle - 14.0, ..whole }, Rect { left: middle + 14.0, ..whole })
    } else {
        let middle = (whole.height() * 0.44).round();
        (Rect { bottom: middle - 6.0, ..whole }, Rect { top: middle + 6.0, ..whole })
    };
    let mut scene = chart::draw(&pair::plan(state), second, frozen, measure);
    scene.origins = pair::origins(state);
    scene.marks.extend(timeline::draw(state, first, measure));
    scene
}

pub fn results(state: &State) -> Data {
    let mut results =
        record! { causes: pair::causes(state), crossing: crossing(state), sides: sides::groups(state) };
    results.set("pickers", pair::pickers(state));
    results.set("cannotStepBack", state.next_pair(false).is_none());
    results.set("cannotStepOn", state.next_pair(true).is_none());
    results.set("ridges", timeline::switch(state));
    results
}
