//! The sums with their numbers filled in, and the sources of the figures in them.

use crate::analysis::{HOP_LATENCY, OpAnalysis, Run};
use crate::hardware::{Chip, Figure, Spec, Tier};
use crate::keyword::Keyword;
use crate::scenario::View;
use crate::units::{Bytes, format};
use crate::view::data::record;
use crate::view::{Data, Ink, State};

fn row(label: &str, ink: Ink, formula: &str, working: &str, result: &str) -> Data {
    record! { label: label, ink: ink.css(), formula: formula, working: working, result: result }
}

fn short(value: f64) -> String {
    format::si(value, "")
}

/// What every view ends with: its assumptions, its sums and its sources.
pub fn add_workings(panel: &mut Data, state: &State, is_dragging: bool) {
    let has_op = state.has_op_form();
    let ops = state.op().filter(|_| has_op).map_or(0..0, |_| state.selected..state.selected + 1);
    let mut notes = match state.scenario.view {
        View::Model => crate::view::model::notes(state),
        View::Measure => state
            .files
            .open
            .iter()
            .flat_map(|file| file.report.notes[file.report.warnings..].to_vec())
            .collect::<Vec<_>>(),
        _ => Vec::new(),
    };
    crate::analysis::add_new(&mut notes, state.analysis.notes(ops, state.shown_chips()));
    panel.set("notes", notes.iter().map(|note| record! { text: note }).collect::<Vec<_>>());
    panel.set("arithmetic", has_op.then(|| rows(state)));
    if !is_dragging {
        panel.set("sources", sources(state));
    }
}

fn rows(state: &State) -> Vec<Data> {
    let mut rows = Vec::new();
    let op = state.op();
    if let Some(op) = op.filter(|op| !op.op.def.operands.is_empty()) {
        add_op_rows(&mut rows, state, op);
    }
    for at in state.shown_chips() {
        add_chip_rows(&mut rows, state, at, &state.analysis.chips[at], op);
    }
    rows
}

fn add_op_rows(rows: &mut Vec<Data>, state: &State, op: &OpAnalysis) {
    let (def, run) = (op.op.def, &op.on[state.shown_chips().start]);
    let factors = (def.factors)(&op.op.shape(state.analysis.dtype, None))
        .into_iter()
        .map(format::count)
        .collect::<Vec<_>>();
    let mut working = factors.join(" · ");
    if factors.is_empty() {
        working = (def.working)(&op.op.bare_shape()).unwrap_or(def.formula.into());
    }
    let whole: f64 = (def.factors)(&op.op.bare_shape()).iter().product();
    if op.cost.exchange.is_some() {
        working += &format!(" ÷ {}", format::significant(whole / run.cost.flops.0, 7));
    }
    rows.push(row("FLOPs", Ink::Text, def.formula, &working, &short(run.cost.flops.0)));

    let placed =
        def.operands.iter().zip(&run.cost.operands).zip(run.placement).filter(|(_, tier)| *tier >= Tier::Hbm);
    let parts = placed
        .map(|((operand, traffic), _)| (operand.name, traffic.moved()))
        .chain([("scores", run.cost.scratch.moved())]);
    let (mut names, mut amounts) = (Vec::new(), Vec::new());
    for (name, bytes) in parts.filter(|(_, bytes)| *bytes > Bytes(0.0)) {
        names.push(name);
        amounts.push(short(bytes.0));
    }
    rows.push(row(
        "Bytes",
        Ink::Text,
        &names.join(" + "),
        &amounts.join(" + "),
        &format::si(run.bytes().0, "B"),
    ));
    if let Some(intensity) = run.intensity() {
        let working = format!("{} ÷ {}", short(run.cost.flops.0), short(run.bytes().0));
        rows.push(row("Intensity", Ink::Text, "FLOPs ÷ bytes", &working, &beside_ridges(state, intensity.0)));
    }
}

/// With more digits where three would make the intensity and a ridge look equal.
fn beside_ridges(state: &State, value: f64) -> String {
    let Some(op) = state.op() else { return format::number(value) };
    let intensity = op.intensity_on(state.shown_chips().start);
    let is_distinct = |digits: &usize| {
        let ridges = state
            .analysis
            .chips
            .iter()
            .zip(&op.on)
            .filter_map(|(chip, run)| Some(chip.ridge(&run.timing?.engine).0));
        ridges
            .filter(|&ridge| ridge != intensity)
            .all(|ridge| (ridge / intensity - 1.0).abs() > 10f64.powi(1 - *digits as i32) / 2.0)
    };
    match (3..7).find(is_distinct) {
        Some(3) => format::number(value),
        digits => format::significant(value, digits.unwrap_or(7)),
    }
}

fn add_chip_rows(rows: &mut Vec<Data>, state: &State, at: usize, chip: &Chip, op: Option<&OpAnalysis>) {
    let run = op.filter(|op| !op.op.def.only_moves()).map(|op| &op.on[at]);
    let engine = run.map_or(state.analysis.engine(at), |run| run.timing.map(|timing| timing.engine));
    let Some(engine) = engine else { return };
    let mut add = |what: &str, formula: &str, working: String, result: String| {
        rows.push(row(&format!("{} {what}", chip.short_name), Ink::Series(at), formula, &working, &result));
    };
    let (peak, bandwidth) = (format::datasheet_si(engine.peak.0), format::datasheet_si(chip.bandwidth().0));
    let what = if run.is_some_and(|run| run.cost.unit == crate::hardware::Unit::Vector) {
        "vector ridge"
    } else {
        "ridge"
    };
    if !engine.is_assumed() && !op.is_some_and(|op| op.op.def.is_collective()) {
        add(
            what,
            "peak ÷ bandwidth",
            format!("{peak} ÷ {bandwidth}"),
            beside_ridges(state, chip.ridge(&engine).0),
        );
    }
    let Some(run) = op.filter(|op| !op.op.def.is_point()).map(|op| &op.on[at]) else { return };
    let Some(timing) = run.timing else { return };
    if run.cost.executed.0 > 0.0 {
        add(
            "compute",
            "FLOPs ÷ peak",
            format!("{} ÷ {peak}", short(run.cost.executed.0)),
            format::seconds(timing.compute),
        );
    }
    for &tier in Tier::ALL
        .iter()
        .filter(|&&tier| is_shown(run, tier) || (tier, state.scenario.view) == (Tier::Sram, View::Memory))
    {
        let link = run.link(tier);
        let Some((time, (bytes, rate))) = link.time.zip(link.timed(chip)) else { continue };
        let working = format!("{} ÷ {}", short(bytes.0), format::datasheet_si(rate.0));
        add(chip.link_name(tier), "bytes ÷ bandwidth", working, format::seconds(time));
    }
    for transfer in run.transfers().filter(|transfer| transfer.hops > 0.0) {
        let Some((rate, time)) = transfer.rate.zip(transfer.sending()) else { continue };
        let working = format!("{} ÷ {}", short(transfer.bytes.0), format::datasheet_si(rate.0));
        add(
            chip.wire_name(transfer.wire),
            "bytes that a chip sends ÷ the bandwidth of its links",
            working,
            format::seconds(time),
        );
        let working = format!("{} · {}", format::count(transfer.hops), format::seconds(HOP_LATENCY));
        add("latency", "hops · latency of one", working, format::seconds(transfer.latency()));
    }
}

fn is_shown(run: &Run, tier: Tier) -> bool {
    let is_reached =
        if tier == Tier::Sram { run.placement.contains(&tier) } else { run.link(tier).bytes().0 > 0.0 };
    is_reached || run.limiter() == Some(crate::analysis::Limiter::Link(tier))
}

pub fn source(chip: &Chip, figure: &Figure) -> Data {
    let origin = figure.origin;
    record! {
        label: chip.label(figure.spec),
        value: figure.text(),
        status: origin.status.name(),
        source: origin.source.title,
        url: (!origin.source.url.is_empty()).then_some(origin.source.url),
        note: if origin.note.is_empty() { String::new() } else { format!("({})", origin.note) },
    }
}

/// For each chip, the figures that the selected op's numbers rest on.
fn sources(state: &State) -> Vec<Data> {
    let mut groups = Vec::new();
    for at in state.shown_chips() {
        let chip = &state.analysis.chips[at];
        let run = state.op().map(|op| &op.on[at]);
        let engines = [state.analysis.engine(at), run.and_then(|run| run.timing).map(|timing| timing.engine)];
        let mut specs = engines.iter().flatten().map(|engine| engine.figure.spec).collect::<Vec<_>>();
        specs.dedup();
        for &tier in Tier::ALL {
            if tier == Tier::Hbm
                || state.scenario.view == View::Memory
                || run.is_some_and(|run| is_shown(run, tier))
            {
                specs.push(Spec::Read(tier));
                specs.push(Spec::Size(tier));
            }
        }
        if state.scenario.view == View::Network || run.is_some_and(|run| run.cost.exchange.is_some()) {
            specs.extend([
                Spec::LinkBandwidth,
                Spec::Links,
                Spec::DieBandwidth,
                Spec::DcnBandwidth,
                Spec::PodChips,
                Spec::SliceChips,
                Spec::HostChips,
            ]);
        }
        specs.extend(
            (state.scenario.view == View::Model)
                .then_some([Spec::HostBandwidth, Spec::Price])
                .into_iter()
                .flatten(),
        );
        let figures = specs
            .iter()
            .filter_map(|&spec| chip.figure(spec))
            .map(|figure| source(chip, figure))
            .collect::<Vec<_>>();
        let remark = chip.entry.map(|entry| entry.remark);
        groups
            .push(record! { name: &chip.name, ink: Ink::Series(at).css(), remark: remark, figures: figures });
    }
    groups
}
