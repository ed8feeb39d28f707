//! The Network view: the fabric of a slice, a collective, a sharded layer, and the way between slices.

mod collective;
mod fabric;
mod facts;
mod layer;
mod path;

pub use collective::obstacle;
pub use fabric::{End, identify};
pub use facts::slice_setting;
pub use layer::{amount, identify as identify_wire};

use super::chart::{Frame, Plan};
use super::controls::{focus_menu, key_field};
use super::data::record;
use super::text::Sentence;
use super::{Data, Ink, Measure, Rect, Scene, State, roofline};
use crate::analysis::{Along, OpAnalysis};
use crate::hardware::Chip;
use crate::hardware::topology::{Rules, Slice, SliceChoice};
use crate::keyword::Keyword;
use crate::scenario::Topic;
use crate::workload::{Op, Shard};

/// Every chip can form it. It stands in for a picture of one chip, which would show nothing.
pub const EXAMPLE: SliceChoice = SliceChoice::Chips(64);

/// Whether `op` is one that the topic's chart can show.
pub fn belongs(op: &Op, topic: Topic) -> bool {
    match topic {
        Topic::Collective => op.def.is_collective(),
        Topic::Layer => op.shard().is_some(),
        _ => false,
    }
}

/// The one on show. It is never `Auto`.
pub fn topic(state: &State) -> Topic {
    let of_op = |topic: &Topic| state.op().is_some_and(|op| belongs(&op.op, *topic));
    let posed = state.task().and_then(|task| task.posed.ops.get(task.question.subject.first.op));
    let of_task = |topic: &Topic| posed.is_some_and(|op| belongs(op, *topic));
    match state.scenario.topic {
        Topic::Auto => [Topic::Collective, Topic::Layer]
            .into_iter()
            .find(|topic| of_op(topic) || of_task(topic))
            .unwrap_or(Topic::Fabric),
        topic => topic,
    }
}

pub fn along(state: &State) -> Along {
    if topic(state) == Topic::Collective { Along::Size } else { Along::Network }
}

/// The selected op, if the topic can show it.
fn op(state: &State) -> Option<&OpAnalysis> {
    state.op().filter(|op| belongs(&op.op, topic(state)))
}

fn focus(state: &State) -> (&Chip, Ink) {
    (&state.analysis.chips[state.scenario.focus], Ink::Series(state.scenario.focus))
}

pub fn slice_of(chip: &Chip) -> Slice {
    chip.slice.unwrap_or_else(|| Rules::of(chip.entry).form(EXAMPLE))
}

/// The topics that are one chart have a plan.
pub fn plan_of(state: &State) -> Option<fn(&State) -> Plan> {
    match topic(state) {
        Topic::Collective => Some(collective::plan),
        Topic::Layer => Some(layer::plan),
        _ => None,
    }
}

/// The others are diagrams.
pub fn diagram(state: &State, whole: Rect, measure: Measure) -> Scene {
    let marks = if topic(state) == Topic::Path {
        path::draw(state, whole, measure)
    } else {
        fabric::draw(state, whole, measure)
    };
    Scene {
        size: super::geometry::point(whole.right, whole.bottom),
        marks,
        frame: Frame::default(),
        ..Scene::default()
    }
}

pub fn sentence(state: &State) -> Sentence {
    match topic(state) {
        Topic::Collective => collective::sentence(state),
        Topic::Layer => layer::sentence(state),
        Topic::Path => path::sentence(state),
        _ => fabric::sentence(state),
    }
}

/// The switch above the picture.
pub fn topics(state: &State) -> Vec<Data> {
    let labels = ["Fabric", "Collectives", "Sharded layer", "Between slices"];
    let tab = |(each, label): (&Topic, &str)| record! { value: each.name(), label: label, isCurrent: *each == topic(state) };
    Topic::ALL[1..].iter().zip(labels).map(tab).collect::<Vec<_>>()
}

pub fn results(state: &State) -> Data {
    let topic = topic(state);
    let shard = |(shard, label): (&Shard, &str)| {
        record! { value: shard.name(), label: label, isCurrent: op(state).is_some_and(|op| op.op.shard() == Some(*shard)) }
    };
    let shards = Shard::ALL[1..].iter().zip(["Data", "Fully sharded", "Tensor"]).map(shard);
    record! {
        ink: focus(state).1.css(),
        focus: focus_menu(state).filter(|_| topic != Topic::Collective),
        fields: vec![
            key_field(state, "slice", "Shape, or number of chips", "one chip"),
            key_field(state, "slices", "Slices", "1"),
        ],
        shards: (topic == Topic::Layer).then(|| shards.collect::<Vec<_>>()),
        route: (topic == Topic::Fabric).then(|| fabric::route_form(state)),
        facts: (topic == Topic::Fabric).then(|| facts::table(state)),
        boardfly: facts::boardfly(state).filter(|_| topic == Topic::Fabric),
        path: (topic == Topic::Path).then(|| path::remarks(state)),
    }
}

/// The time bars and crossovers of the Roofline view, where there is an op to time.
pub fn times(state: &State, is_dragging: bool) -> Option<Data> {
    op(state).map(|_| roofline::results(state, is_dragging))
}

pub fn has_op(state: &State) -> bool {
    matches!(topic(state), Topic::Collective | Topic::Layer)
}
