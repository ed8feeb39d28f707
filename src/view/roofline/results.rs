//! Beside the chart: time bars and crossovers.

use crate::analysis::{Limiter, OpAnalysis, Run, Transfer};
use crate::hardware::{Chip, Tier};
use crate::keyword::Keyword;
use crate::scenario::View;
use crate::units::{Quantity, Seconds, format};
use crate::view::data::record;
use crate::view::{Data, Ink, State, describe};

pub fn results(state: &State, is_dragging: bool) -> Data {
    let mut results = record! { times: state.op().map(|op| times(state, op)) };
    if !is_dragging {
        // Beyond HBM the ridge that an op crosses is not the one on the chart.
        let is_far = state.op().is_some_and(|op| {
            op.cost.exchange.is_some() || op.on.iter().any(|run| run.link(Tier::Host).bytes().0 > 0.0)
        });
        results.set("crossoverTitle", if is_far { "Turns compute-bound" } else { "Crosses the ridge" });
        results.set(
            "crossovers",
            state.op().filter(|op| !op.op.def.is_collective()).map(|op| crossovers(state, op)),
        );
    }
    results
}

/// The resources worth a bar: compute and HBM always, and other links where they matter.
pub fn resources(chip: &Chip, run: &Run, with_sram: bool) -> Vec<(&'static str, Option<Seconds>, bool)> {
    let Some(timing) = run.timing else { return Vec::new() };
    let mut resources = vec![("compute", Some(timing.compute), timing.limiter.is_compute())];
    for &tier in Tier::ALL {
        let limits = timing.limiter == Limiter::Link(tier);
        let is_used = match tier {
            Tier::Sram => with_sram || run.placement.contains(&tier),
            _ => run.link(tier).bytes().0 > 0.0,
        };
        if tier == Tier::Hbm || limits || is_used {
            resources.push((chip.link_name(tier), run.link(tier).time, limits));
        }
    }
    if run.cost.exchange.is_some() && run.cost.flops.0 == 0.0 {
        // A collective has only the two times of its wires.
        resources.clear();
        let latency = run
            .transfers()
            .map(|transfer| transfer.latency())
            .fold(Seconds(0.0), |most, time| if time > most { time } else { most });
        let is_latency =
            run.transfers().all(|transfer| transfer.sending().is_some_and(|time| time < latency));
        resources.push(("latency", Some(latency), is_latency));
        let sending = |transfer: Transfer| {
            (
                chip.wire_name(transfer.wire),
                transfer.sending(),
                !is_latency && timing.limiter == Limiter::Network(transfer.wire),
            )
        };
        resources.extend(run.transfers().map(sending));
    } else {
        resources.extend(run.transfers().map(|transfer| {
            (
                if transfer.waits_on_latency() { "latency" } else { chip.wire_name(transfer.wire) },
                transfer.time(),
                timing.limiter == Limiter::Network(transfer.wire),
            )
        }));
    }
    resources
}

/// One bar of a group whose longest is `longest`.
pub fn bar(label: &str, time: Option<Seconds>, longest: f64, limits: bool) -> Data {
    record! {
        label: label,
        text: time.map_or("unpublished".into(), format::seconds),
        fill: time.map_or(0.0, |time| if longest > 0.0 { (time.0 / longest).min(1.0) } else { 0.0 }),
        limits: limits,
    }
}

fn times(state: &State, op: &OpAnalysis) -> Data {
    let (chips, is_point) = (&state.analysis.chips, op.op.def.is_point());
    let timings = || op.on.iter().filter_map(|run| run.timing);
    let longest = timings()
        .map(|timing| timing.seconds)
        .chain(op.op.measured)
        .fold(0.0, |longest, time| time.0.max(longest));
    let highest = timings().fold(0.0, |highest, timing| timing.flop_rate.0.max(highest));
    let mut groups = Vec::new();
    for (at, (chip, run)) in chips.iter().zip(&op.on).enumerate() {
        let mut bars = Vec::new();
        match run.timing {
            Some(timing) if is_point => {
                let rate = timing.flop_rate.0;
                bars.push(record! { label: "FLOP/s", text: format::si(rate, ""), fill: rate / highest, limits: true });
            }
            Some(timing) => {
                for (label, time, limits) in resources(chip, run, false) {
                    bars.push(bar(label, time, longest, limits && chip.overhead.0 == 0.0));
                }
                bars.extend(
                    (chip.overhead.0 > 0.0).then(|| bar("+ overhead", Some(timing.seconds), longest, true)),
                );
                bars.extend(op.op.measured.map(|measured| bar("measured", Some(measured), longest, false)));
            }
            None => {}
        }
        // A time was taken on one chip, which the Measure view takes to be the one in focus.
        let condition = if at == state.scenario.focus { "" } else { "if run here, " };
        let share =
            describe::share_of_roof(&op.op, run).map(|share| format!("{condition}measured at {share}"));
        groups.push(record! { name: &chip.name, ink: Ink::Series(at).css(), verdict: describe::verdict(chip, run), bars: bars, share: share });
    }
    let title = match (is_point, chips.iter().any(Chip::is_estimate)) {
        (true, _) => "Rate at best",
        (false, true) => "Estimated time: the longest bar",
        (false, false) => "Time at best: the longest bar",
    };
    record! { title: title, groups: groups }
}

fn crossovers(state: &State, op: &OpAnalysis) -> Vec<Data> {
    let (param, (least, _)) = (op.op.varied_param(), op.op.varied_range());
    let mut rows = Vec::new();
    for (at, chip) in state.analysis.chips.iter().enumerate() {
        let case = state.analysis.case(state.selected, at);
        let Some(crossover) = case.crossover() else { continue };
        // In the unit of the handle, which only the Network view gives for one chip.
        let is_for_one_chip = case.group.is_some() && state.scenario.view == View::Network;
        let word = if param.quantity() == Quantity::Count && !is_for_one_chip { param.word } else { "" };
        let (lead, value) = match crossover.value {
            None => ("never".into(), None),
            Some(value) if value > least.ceil() => {
                (format!("{} {word}", if crossover.is_exact { "from" } else { "by" }), Some(value))
            }
            Some(value) => match case.first_memory_bound() {
                Some(end) => (format!("compute-bound up to {word}"), Some(end - 1.0)),
                None => (format!("compute-bound from {word}"), Some(value)),
            },
        };
        let text = |value| {
            if word.is_empty() { crate::view::network::amount(&case, value) } else { format::count(value) }
        };
        let place = |value| if word.is_empty() { text(value) } else { describe::amount(param, value) };
        rows.push(record! {
            name: &chip.name,
            ink: Ink::Series(at).css(),
            lead: lead,
            value: value,
            text: value.map(text),
            label: value.map(|value| format!("Go to {}, the crossover on {}", place(value), chip.name)),
        });
    }
    rows
}
