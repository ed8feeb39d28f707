//! The buttons that run the op, and the tables beside the charts.

use super::{chips, runs};
use roofline_app::{Cx, capitalized, describe};
use roofline_chart::Ink;
use roofline_controls::{
    Choice, Extras, Facts, Menu, OpPanel, Place, Times, Workings, op_panel, times, workings,
};
use roofline_core::analysis::OpAnalysis;
use roofline_core::hardware::{Chip, Dtype, Measured, Tier, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::op_call;
use roofline_core::units::format;
use roofline_core::workload::Op;
use roofline_device::{Job, Kernel, Machine, RUNNABLE};
use serde::Serialize;
use ts_rs::TS;

/// Each one's label, and an op that a phone has room for. The streaming ones are well past any cache.
pub const KINDS: [(&str, &str); 5] = [
    ("Matmul", chips::FIRST_OP),
    ("Triad", "triad(n=20000000)"),
    ("Dot", "dot(n=30000000)"),
    ("Stencil", "stencil(n=300)"),
    ("Softmax", "softmax(rows=1024,cols=1024)"),
];

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct DevicePanel {
    pub is_example: bool,
    /// That of the chip in focus, which lets the page tell whether it was measured here.
    pub fingerprint: Option<String>,
    pub run: Option<RunOffer>,
    /// Why the op cannot be run, why its run surprises, or what measuring did to the other chips.
    pub remark: Option<String>,
    pub kinds: Menu,
    /// Each one's op and kernel, and its outcome.
    pub runs: Vec<(String, String)>,
    pub figures: Facts,
    pub op: Option<OpPanel>,
    pub times: Option<Times>,
    pub workings: Workings,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RunOffer {
    pub op: String,
    pub threads: u32,
}

fn offer(cx: &Cx) -> Result<Option<RunOffer>, String> {
    let Some(OpAnalysis { op, .. }) = cx.op() else { return Ok(None) };
    let threads = cx.chip().0.measured.as_ref().and_then(|measured| measured.threads);
    let threads =
        threads.ok_or("Ops run on a measured CPU or core. Choose one of those chips to run this one.")?;
    // A phone's lower limit on memory is met when the run starts.
    let job =
        Job::new(op, cx.scenario.dtype, Kernel::Tuned, Machine { cores: threads, is_small: false }, None)?;
    let op = Op { chip: None, from: None, ..job.op };
    Ok(Some(RunOffer { op: op_call(&op).to_string(), threads }))
}

/// Measuring sets fp32, at which an accelerator's peak is far below the one that it is known by.
fn precision_remark(cx: &Cx) -> Option<String> {
    let has_others = cx.scenario.chips.iter().any(|chip| chip.measured.is_none());
    (has_others && cx.scenario.dtype == Dtype::Fp32 && runs::all(cx).next().is_none())
        .then(|| "Ops run in fp32, so every view now uses it.".into())
}

fn figures(cx: &Cx) -> Facts {
    let measured = cx
        .analysis
        .chips
        .iter()
        .enumerate()
        .filter_map(|(at, chip)| Some((at, chip, &**chip.measured.as_ref()?)));
    let (chips, mut facts) = (measured.collect::<Vec<_>>(), Facts::new(cx, "What the browser reached"));
    (facts.chips, facts.inks) = chips
        .iter()
        .map(|(at, chip, _)| (capitalized(chip.short_name.trim_start_matches("Measured ")), Ink::Series(*at)))
        .unzip();
    let mut row = |label: &str, cell: &dyn Fn(&Chip, &Measured) -> Option<String>| {
        facts.row(label, &|at| cell(chips[at].1, chips[at].2))
    };
    row("Threads", &|_, measured| measured.threads.map(|threads| threads.to_string()));
    for (ceilings, first) in Measured::CEILINGS.chunks(2).zip([0, 2]) {
        let dtype = ceilings[0].1;
        let peak = |chip: &Chip| chip.engine(Unit::Vector, dtype).filter(|engine| engine.dtype == dtype);
        row(&format!("{} peak, GFLOP/s", dtype.name()), &|chip, _| {
            Some(format::number(peak(chip)?.peak.0 / 1e9))
        });
        for (at, (.., name)) in ceilings.iter().enumerate().rev() {
            row(&format!("… {name}"), &|_, measured| {
                Some(format::number(measured.ceilings[first + at]? / 1e9))
            });
        }
    }
    for (tier, _, name) in Tier::CACHES {
        row(&format!("{name}, GB/s"), &|chip, _| Some(format::number(chip.read_rate(tier)?.0 / 1e9)));
        row("… up to", &|chip, _| chip.capacity(tier).map(format::capacity));
    }
    let memory = capitalized(Chip::shared_memory_name(chips.iter().map(|own| own.1)));
    row(&format!("{memory}, GB/s"), &|chip, _| Some(format::number(chip.bandwidth().0 / 1e9)));
    row("Spread of repeats", &|_, measured| Some(describe::percent(measured.spread)));
    facts
}

fn run_name(op: &Op) -> String {
    let dimensions = RUNNABLE.iter().filter(|(id, _)| *id == op.def.id).flat_map(|(_, keys)| *keys);
    let sizes: Vec<_> = dimensions.filter_map(|key| Some(format::count(op.value(key)?.number()?))).collect();
    format!("{} {}, {}", op.def.noun, sizes.join(" × "), op.group.as_deref().unwrap_or_default())
}

pub fn panel(cx: &Cx) -> DevicePanel {
    let (offer, kind) = (offer(cx), cx.op().map_or("", |op| op.op.def.id).trim_start_matches("square_"));
    let kinds = KINDS.map(|(label, _)| Choice::new(&label.to_ascii_lowercase(), label));
    let notes = vec![
        "A bandwidth is that of a triad or a dot product, whichever was faster. The reads that a cache makes before it writes are not counted.".into(),
        "Caches are named by their sizes, and only where the step to the next level is clear.".into(),
    ];
    DevicePanel {
        is_example: chips::is_example(cx.chip().0),
        fingerprint: chips::fingerprint(&cx.scenario.chips[cx.focus]),
        remark: offer.clone().err().or(runs::explanation(cx).map(String::from)).or(precision_remark(cx)),
        run: offer.ok().flatten(),
        kinds: Menu::new(kind, kinds),
        runs: runs::all(cx).map(|run| (run_name(&run.op), runs::outcome(cx, run))).collect(),
        figures: figures(cx),
        op: op_panel(cx, |_, _| Place::More),
        times: times(cx).map(|mut times| {
            times.chips.retain(|chip| chip.ink == cx.chip().1);
            times.crossovers.iter_mut().for_each(|all| all.chips.retain(|chip| chip.ink == cx.chip().1));
            times
        }),
        workings: workings(cx, Extras { notes, ..Extras::default() }),
    }
}
