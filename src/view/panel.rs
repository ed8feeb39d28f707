//! All that is not on the canvas. A key that is left out leaves its part of the page as it is.

use super::data::record;
use super::{Data, Scene, State, controls, describe, generations, memory, network, roofline};
use crate::gather::Gather;
use crate::keyword::{Keyword, keywords};
use crate::scenario::{Scenario, View};
use crate::units::format;

keywords! {
    pub enum Controls {
        None = "none",
        Minimal = "minimal",
        Full = "full",
    }
}

/// A longer table would stall the page, and is cut to the selected op.
const MOST_ROWS: usize = 1024;

/// During a drag only what depends on the dragged dimension is built.
pub fn build(state: &State, controls: Controls, is_dragging: bool) -> Data {
    let has_controls = crate::IS_FULL && controls == Controls::Full;
    let sentence = Data::from(if state.is_concealed() { Default::default() } else { super::sentence(state) });
    let mut panel = record! { sentenceLength: sentence.words().len(), sentence: sentence };
    if has_controls {
        panel.set("opForm", controls::op_form(state));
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
        roofline::add_workings(&mut panel, state);
    }
    if crate::IS_FULL && !is_dragging {
        let Scenario { view, lesson, seed, .. } = &state.scenario;
        panel.set(
            "course",
            (*view == View::Lessons).then(|| record! { lesson: lesson.as_ref(), seed: seed.as_ref() }),
        );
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
    let problems = notice.problems.0.iter().map(|problem| record! { text: &problem.message }).gather();
    record! { problems: problems, hasText: notice.text.is_some(), text: notice.text.as_ref() }
}

/// The results for a screen reader: each op on each chip.
fn table(state: &State) -> Vec<Data> {
    let mut rows = Vec::new();
    let ops = if state.is_concealed() { &[][..] } else { &state.analysis.ops };
    let is_too_long = ops.len() * state.analysis.chips.len() > MOST_ROWS;
    for op in if is_too_long { &ops[state.selected..=state.selected] } else { ops } {
        for (chip, run) in state.analysis.chips.iter().zip(&op.on) {
            let timing = run.timing.filter(|_| !op.op.def.is_point());
            rows.push(record! {
                op: op.op.name(),
                chip: &chip.name,
                intensity: run.intensity().map_or("no HBM traffic".into(), |intensity| format::number(intensity.0)),
                ridge: run.timing.map_or("none".into(), |timing| format::number(chip.ridge(&timing.engine).0)),
                verdict: describe::verdict(chip, run),
                time: timing.map_or("none".into(), |timing| describe::time(chip, timing.seconds)),
            });
        }
    }
    rows
}

pub fn handles(state: &State, scene: &Scene) -> Vec<Data> {
    let mut handles = Vec::new();
    for handle in &scene.handles {
        let Some(analysis) = state.analysis.ops.get(handle.op) else { continue };
        let (op, centre) = (&analysis.op, handle.rect.centre());
        let (param, value, (least, most)) = (op.varied_param(), op.varied_value(), op.varied_range());
        let verdict = match super::shown(state) {
            _ if state.is_concealed() => Default::default(),
            View::Memory | View::Network => super::sentence(state),
            _ => roofline::verdict(&state.analysis, analysis),
        };
        let verdict = Data::from(verdict).words();
        handles.push(record! {
            op: handle.op,
            x: centre.x,
            y: centre.y,
            width: handle.rect.width(),
            text: &handle.text,
            isSelected: handle.op == state.selected,
            label: if state.is_concealed() { "Your guess".into() } else { format!("{} of {}", param.word, op.name()) },
            value: value,
            least: least.min(value),
            most: most,
            spoken: format!("{}. {verdict}", describe::amount(param, value)),
        });
    }
    handles
}
