//! Real runs. Each is an op of its own, with its time, in the series of its kernel and tied to its chip.

use super::chips::fingerprint;
use roofline_app::{Cx, Document, Sentence, describe};
use roofline_chart::Ink;
use roofline_core::analysis::OpAnalysis;
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_core::workload::Op;
use roofline_device::{Kernel, WIDE_SPREAD};

/// A link may have this as the group of a tuned matmul.
const BLOCKED: &str = "blocked";

fn kernel_of(op: &Op) -> Option<Kernel> {
    op.group
        .as_deref()
        .and_then(|group| if group == BLOCKED { Some(Kernel::Tuned) } else { Kernel::named(group) })
}

pub fn is_run(op: &Op) -> bool {
    op.measured.and(op.chip).is_some() && kernel_of(op).is_some()
}

/// On the chip in focus, oldest first.
pub fn all<'a>(cx: &Cx<'a>) -> impl Iterator<Item = &'a OpAnalysis> {
    cx.analysis.ops.iter().filter(|op| is_run(&op.op) && op.op.chip == Some(cx.focus))
}

fn is_same_work(a: &Op, b: &Op) -> bool {
    (a.def.id, &a.values, a.dtype) == (b.def.id, &b.values, b.dtype)
}

/// It takes the place of an earlier run of the same work. If its chip has gone in the meantime, it is dropped.
pub fn add(document: &mut Document, timed: Op, kernel: Kernel, spread: f64, chip: &str) {
    let scenario = &mut document.scenario;
    let Some(chip) = scenario.chips.iter().position(|each| fingerprint(each).as_deref() == Some(chip)) else {
        return;
    };
    let note = (spread > WIDE_SPREAD).then(|| format!("spread {}", describe::percent(spread)));
    let run =
        Op { group: Some(kernel.name().into()), chip: Some(chip), name: None, from: None, note, ..timed };
    let is_earlier = |op: &&mut Op| {
        is_run(op) && is_same_work(op, &run) && (op.chip, kernel_of(op)) == (run.chip, Some(kernel))
    };
    match scenario.ops.iter_mut().find(is_earlier) {
        Some(earlier) => *earlier = run,
        None => scenario.ops.push(run),
    }
}

/// "3.2 ms, 84% of the roof’s speed".
pub fn outcome(cx: &Cx, run: &OpAnalysis) -> String {
    let share = describe::share_of_roof(&run.op, &run.on[cx.focus]).unwrap_or_default();
    format!("{}, {share}", format::seconds(run.op.measured.unwrap_or_default()))
}

/// Those of the selected op, as it stands.
pub fn of_selected<'a>(cx: &Cx<'a>) -> Vec<&'a OpAnalysis> {
    let Some(op) = cx.op().map(|op| Op { dtype: op.op.dtype.or(Some(cx.scenario.dtype)), ..op.op.clone() })
    else {
        return Vec::new();
    };
    all(cx).filter(|run| is_same_work(&run.op, &op)).collect()
}

pub fn say(sentence: &mut Sentence, cx: &Cx) {
    for run in of_selected(cx) {
        sentence.plain(" The ").strong(run.op.group.as_deref().unwrap_or_default(), Ink::Text);
        sentence.plain(&format!(" run took {}.", outcome(cx, run)));
    }
}

/// Why a run of the selected op is where it is, if that is a surprise.
pub fn explanation(cx: &Cx) -> Option<&'static str> {
    let runs = of_selected(cx);
    let is_above = |run: &&OpAnalysis| {
        run.on[cx.focus].timing.is_some_and(|timing| run.op.measured < Some(timing.seconds))
    };
    match runs.first()?.op.def.id {
        _ if runs.iter().any(is_above) => Some(
            "A run can pass a measured roof: a cache still holds part of any arrays that have only just outgrown it, and speeds vary.",
        ),
        "softmax" => Some(
            "The roofline counts an exponential as one FLOP. A CPU needs about twenty instructions for it, so a softmax stays far under the roof.",
        ),
        _ => None,
    }
}
