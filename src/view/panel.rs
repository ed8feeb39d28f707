//! All that is not on the canvas. A key that is left out leaves its part of the page as it is.

use super::data::record;
use super::{Data, Scene, State, controls, describe, generations, measure, memory, model, network, roofline};
use crate::keyword::Keyword;
use crate::scenario::{Scenario, View};
use crate::units::{MAX_DIMENSION, format};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Controls {
    None,
    Minimal,
    Full,
}

/// A longer table would stall the page, and is cut to the selected op.
const MOST_ROWS: usize = 1024;

/// During a drag only what depends on the dragged dimension is built.
pub fn build(state: &State, controls: Controls, is_dragging: bool) -> Data {
    let has_controls = crate::IS_FULL && controls == Controls::Full;
    let sentence = Data::from(if state.is_concealed() { Default::default() } else { super::sentence(state) });
    let mut panel =
        record! { isDragging: is_dragging, sentenceLength: sentence.words().len(), sentence: sentence };
    if has_controls {
        panel.set("opForm", controls::op_form(state, is_dragging));
        let view = state.scenario.view;
        let results = match view {
            View::Roofline => Some(roofline::results(state, is_dragging)),
            View::Network => network::times(state, is_dragging),
            _ => None,
        };
        panel.set("roofline", results);
        if !is_dragging {
            panel.set("network", (view == View::Network).then(|| network::results(state)));
        }
        panel.set("generations", (view == View::Generations).then(|| generations::results(state)));
        panel.set("specs", (view == View::Generations).then(|| generations::specs(state)));
        panel.set("memory", (view == View::Memory).then(|| memory::results(state)));
        panel.set("modelForm", (view == View::Model).then(|| model::form(state)));
        panel.set("model", (view == View::Model).then(|| model::results(state)));
        panel.set("measure", (view == View::Measure).then(|| measure::results(state)));
        panel.set("kernels", (view == View::Measure).then(|| measure::table(state)));
        roofline::add_workings(&mut panel, state, is_dragging);
    }
    if crate::IS_FULL && !is_dragging {
        let Scenario { view, lesson, seed, .. } = &state.scenario;
        panel.set(
            "course",
            (*view == View::Lessons).then(|| record! { lesson: lesson.as_ref(), seed: seed.as_ref() }),
        );
        panel.set("loading", state.files.progress().map(|(name, share)| record! { text: format!("Reading {}", format::shortened(name, 30)), share: share }));
        panel.set("task", super::task::panel(state));
        panel.set("hasSentence", super::task::has_sentence(state));
    }
    if !is_dragging {
        panel.set("notice", notice(state));
        panel.set("table", table(state));
        panel.set("view", state.scenario.view.name());
        panel.set("chipCount", state.analysis.chips.len());
        if has_controls {
            controls::add_all(&mut panel, state);
        }
    }
    panel
}

fn notice(state: &State) -> Data {
    let Some(notice) = &state.notice else { return Data::Nothing };
    let problems =
        notice.problems.0.iter().map(|problem| record! { text: &problem.message }).collect::<Vec<_>>();
    record! { problems: problems, hasText: notice.text.is_some(), text: notice.text.as_ref() }
}

/// The results for a screen reader: each op on each chip.
fn table(state: &State) -> Vec<Data> {
    let mut rows = Vec::new();
    let ops = if state.is_concealed() || !state.has_op_form() { &[][..] } else { &state.analysis.ops };
    let is_too_long = ops.len() * state.analysis.chips.len() > MOST_ROWS;
    for op in if is_too_long { &ops[state.selected..=state.selected] } else { ops } {
        for (chip, run) in state.analysis.chips.iter().zip(&op.on) {
            let timing = run.timing.filter(|_| !op.op.def.is_point());
            rows.push(record! {
                op: op.op.name(),
                chip: &chip.name,
                intensity: run.intensity().map_or("no HBM traffic".into(), |intensity| format::number(intensity.0)),
                ridge: run.timing.filter(|_| !op.op.def.is_collective()).map_or("none".into(), |timing| format::number(chip.ridge(&timing.engine).0)),
                verdict: describe::verdict(chip, run),
                time: timing.map_or("none".into(), |timing| describe::time(chip, timing.seconds)),
            });
        }
    }
    rows
}

/// What a slider says of itself: its label, its value in words, and its least, present and greatest values.
fn slider(state: &State, op: usize) -> Option<(String, String, [f64; 3])> {
    let sentence = || Data::from(super::sentence(state)).words();
    if super::shown(state) == View::Model {
        let batch = state.model()?.batch;
        return Some((
            "batch".into(),
            format!("batch {}. {}", format::count(batch), sentence()),
            [1.0, batch, MAX_DIMENSION],
        ));
    }
    let analysis = state.analysis.ops.get(op)?;
    let op = &analysis.op;
    let (param, value, (least, most)) = (op.varied_param(), op.varied_value(), op.varied_range());
    let (label, verdict) = match super::shown(state) {
        _ if state.is_concealed() => ("Your guess".into(), String::new()),
        View::Memory | View::Network => (format!("{} of {}", param.word, op.name()), sentence()),
        _ => (
            format!("{} of {}", param.word, op.name()),
            Data::from(roofline::verdict(&state.analysis, analysis)).words(),
        ),
    };
    Some((label, format!("{}. {verdict}", describe::amount(param, value)), [least.min(value), value, most]))
}

pub fn handles(state: &State, scene: &Scene) -> Vec<Data> {
    let mut handles = Vec::new();
    for handle in &scene.handles {
        let (Some((label, spoken, [least, value, most])), centre) =
            (slider(state, handle.op), handle.rect.centre())
        else {
            continue;
        };
        handles.push(record! {
            op: handle.op,
            x: centre.x,
            y: centre.y,
            width: handle.rect.width(),
            text: &handle.text,
            isSelected: handle.op == state.selected || scene.handles.len() == 1,
            label: label,
            // ARIA takes no exponent, which JavaScript would write past 1e21.
            value: format!("{value}"),
            least: format!("{least}"),
            most: format!("{most}"),
            spoken: spoken,
        });
    }
    handles
}
