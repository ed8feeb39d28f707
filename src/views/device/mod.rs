//! The “Your machine” view: a roof that this browser measured, and real runs under it.

mod chips;
mod panel;
mod picture;
mod runs;

pub use chips::{EXAMPLE, judge_ridge};
pub use panel::DevicePanel;

use picture::SampleAt;
use roofline_app::{
    Chips, Cx, Document, Effect, PerMenu, Scope, Sentence, Shown, Tip, View, capitalized, describe, roofs,
    verdict,
};
use roofline_chart::{Ink, Layout, Scene};
use roofline_core::analysis::OpAnalysis;
use roofline_core::hardware::{Dtype, Unit};
use roofline_core::scenario::{Scenario, built_in_ops};
use roofline_core::units::{Bytes, format};
use roofline_core::workload::Op;
use roofline_device::{Kernel, WIDE_SPREAD};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Default)]
pub struct Device {
    is_measuring: bool,
    /// The chips of the measurement under way, once it has any. They are no part of the document until it ends.
    found: Option<Shown>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum DeviceMsg {
    /// These two have a value for `chips`.
    Progress(String),
    Measured(String),
    Stopped,
    /// `chip` is a fingerprint.
    Ran {
        op: String,
        is_naive: bool,
        spread: f64,
        chip: String,
    },
    /// By its label.
    Choose(String),
    ClearRuns,
}

fn roof_sentence(cx: &Cx) -> Sentence {
    let ((chip, ink), mut sentence) = (cx.chip(), Sentence::default());
    let Some(engine) = chip.engine(Unit::Matrix, roofs::main_dtype(cx)).filter(|_| chip.measured.is_some())
    else {
        return verdict::sentence(cx);
    };
    let (peak, bandwidth) = (format::si(engine.peak.0, "FLOP/s"), format::si(chip.bandwidth().0, "B/s"));
    sentence.plain("In a browser, ").strong(&chip.short_name, ink);
    sentence.plain(&format!(" reached {peak} and {bandwidth}, so its ridge is at "));
    sentence.strong(&format!("{} FLOP/byte", format::number(chip.ridge(&engine).0)), Ink::Text).plain(".");
    sentence
}

fn op_sentence(cx: &Cx, op: &OpAnalysis) -> Sentence {
    let ((chip, ink), run, mut sentence) = (cx.chip(), &op.on[cx.focus], Sentence::default());
    // Once it has run, a shorter prediction leaves room for the outcome.
    let Some(timing) = run.timing.filter(|_| !runs::of_selected(cx).is_empty() && !runs::is_run(&op.op))
    else {
        let mut here = op.clone();
        here.op.chip = Some(cx.focus);
        return verdict::verdict(cx.analysis, &here);
    };
    sentence
        .plain(&format!("{} is ", capitalized(&describe::op_phrase(&op.op))))
        .strong(&describe::verdict(chip, run), Ink::Text);
    sentence
        .plain(" on ")
        .strong(&chip.short_name, ink)
        .plain(&format!(", and takes {}.", describe::time(run.claim(chip), timing.seconds)));
    runs::say(&mut sentence, cx);
    sentence
}

fn doubt(cx: &Cx) -> Option<String> {
    let spread = cx
        .chip()
        .0
        .measured
        .as_ref()
        .map(|measured| measured.spread)
        .filter(|&spread| spread > WIDE_SPREAD)?;
    Some(format!("This roof is rough: its spread is {}.", describe::percent(spread)))
}

impl View for Device {
    const ID: &'static str = "device";
    const LABEL: &'static str = "Your machine";
    const TITLE: &'static str = "Measured in a browser";
    const HAS_TWO_CHARTS: bool = true;

    type Params = ();
    type Msg = DeviceMsg;
    type Panel = DevicePanel;
    type Subject = SampleAt;

    fn scope(_: &(), _: &Document, _: Option<&Op>) -> Scope {
        Scope { chips: Chips::Focused, per: PerMenu::WhenSet, ..Scope::default() }
    }

    fn suits(_: &(), op: &Op) -> bool {
        !runs::is_run(op)
    }

    fn example(_: &(), document: &Document) -> Option<Document> {
        chips::example(document)
    }

    fn warning(cx: &Cx) -> Option<String> {
        doubt(cx)
    }

    fn sentence(&self, _: &(), cx: &Cx) -> Sentence {
        let mut sentence = Sentence::default();
        match cx.op().filter(|op| op.op.is_on(cx.focus)) {
            _ if self.is_measuring => {
                sentence.plain("Measuring. Each dot is a loop that has just run, and the roof is not final until they all have.");
                return sentence;
            }
            Some(op) => sentence = op_sentence(cx, op),
            None => sentence = roof_sentence(cx),
        }
        sentence.plain(&doubt(cx).map(|doubt| format!(" {doubt}")).unwrap_or_default());
        sentence
    }

    fn panel(&self, _: &(), cx: &Cx) -> DevicePanel {
        panel::panel(cx)
    }

    fn scene(&self, _: &(), cx: &Cx, layout: Layout) -> Scene {
        match self.is_measuring {
            true => picture::live(self.found.as_ref().map(Shown::cx).as_ref(), layout),
            false => picture::scene(cx, layout),
        }
    }

    fn update(&mut self, _: &mut (), msg: DeviceMsg, _: &Cx) -> Vec<Effect> {
        match msg {
            DeviceMsg::Progress(text) => {
                let mut document = Document::default();
                document.scenario = Scenario {
                    chips: chips::read(&text),
                    ops: Vec::new(),
                    dtype: Dtype::Fp32,
                    ..Scenario::default()
                };
                let found = (!document.scenario.chips.is_empty()).then(|| Shown::new(self, &document));
                *self = Self { is_measuring: true, found };
                // An animation would take a core from the workers.
                vec![Effect::Cut]
            }
            DeviceMsg::Stopped => {
                *self = Self::default();
                Vec::new()
            }
            DeviceMsg::Measured(text) => {
                *self = Self::default();
                let chips = Some(chips::read(&text)).filter(|chips| !chips.is_empty());
                Vec::from_iter(chips.map(|chips| {
                    Effect::edit(|document| {
                        chips::put(document, chips);
                        chips::shrink_first_op(document);
                    })
                }))
            }
            DeviceMsg::Ran { op, is_naive, spread, chip } => {
                let timed = Scenario::default()
                    .with_key("ops", Some(&op))
                    .ok()
                    .and_then(|mut scenario| scenario.ops.pop());
                let kernel = if is_naive { Kernel::Naive } else { Kernel::Tuned };
                Vec::from_iter(timed.map(|timed| {
                    Effect::edit(move |document| runs::add(document, timed, kernel, spread, &chip))
                }))
            }
            DeviceMsg::Choose(kind) => {
                let op = panel::KINDS
                    .iter()
                    .find(|(label, _)| label.eq_ignore_ascii_case(&kind))
                    .and_then(|(_, op)| built_in_ops(op).pop());
                Vec::from_iter(op.map(|op| {
                    Effect::edit(|document| match document.selected_op().filter(|op| !runs::is_run(op)) {
                        Some(selected) => *selected = op,
                        None => document.add_op(op),
                    })
                }))
            }
            DeviceMsg::ClearRuns => vec![Effect::edit(|document| {
                let focus = document.focus;
                document.scenario.ops.retain(|op| !(runs::is_run(op) && op.chip == Some(focus)));
                document.selected = None;
            })],
        }
    }

    fn identify(&self, _: &(), SampleAt(at, number): SampleAt, cx: &Cx) -> Option<Tip> {
        let chip = self.found.as_ref().map_or(cx.analysis, |found| &found.analysis).chips.get(at)?;
        let sample = picture::samples(chip).get(number)?;
        let line = format!(
            "{} over a working set of {}",
            format::si(sample.bandwidth, "B/s"),
            format::capacity(Bytes(sample.bytes))
        );
        Some(Tip { title: chip.short_name.clone(), ink: Ink::Series(at), lines: vec![line] })
    }

    fn leave(&mut self, _: &mut (), _: &Document) {
        *self = Self::default();
    }
}
