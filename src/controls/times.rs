//! Beside the chart: time bars and crossovers.

use crate::workings::is_shown;
use roofline_app::{Cx, Steady, collective, describe, marks};
use roofline_chart::Ink;
use roofline_core::analysis::{Limiter, OpAnalysis, Relapse, Run, Transfer};
use roofline_core::hardware::{Chip, Tier};
use roofline_core::units::{FlopRate, Quantity, Seconds, format};
use serde::Serialize;
use ts_rs::TS;

/// The selected op on every chip.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Times {
    pub title: String,
    pub chips: Vec<ChipTimes>,
    pub crossovers: Steady<Crossovers>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChipTimes {
    pub name: String,
    pub ink: Ink,
    pub verdict: String,
    pub bars: Vec<Bar>,
    /// How near a measured time comes.
    pub share: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Crossovers {
    /// How the values relate to the ridges on the chart, where they do.
    pub hint: Option<String>,
    pub chips: Vec<ChipCrossover>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ChipCrossover {
    pub name: String,
    pub ink: Ink,
    pub lead: String,
    pub jump: Option<Jump>,
    pub remark: Option<String>,
}

/// A link that takes the op to a value of its varied dimension.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Jump {
    pub value: f64,
    pub text: String,
    pub label: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Bar {
    pub label: String,
    pub text: String,
    pub fill: f64,
    pub limits: bool,
}

/// A bar with a tick at what it is measured against, both on one scale.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Gauge {
    pub label: String,
    pub text: String,
    pub remark: String,
    pub fill: f64,
    pub tick: f64,
    pub is_bad: bool,
}

/// The resources worth a bar: compute and HBM always, and other links where they matter.
pub fn resources<'a>(chip: &'a Chip, run: &Run, with_sram: bool) -> Vec<(&'a str, Option<Seconds>, bool)> {
    let Some(timing) = run.timing else { return Vec::new() };
    let mut resources = vec![("compute", Some(timing.compute), timing.limiter.is_compute())];
    for tier in chip.tiers() {
        let limits = timing.limiter == Limiter::Link(tier);
        let is_used = match tier {
            _ if tier < Tier::Hbm => {
                let is_passed = chip.serves_from_cache() && run.link(tier).bytes().0 > 0.0;
                with_sram && (tier == Tier::Sram || is_passed) || is_shown(run, tier)
            }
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

impl Bar {
    /// One of a group whose longest is `longest`.
    pub fn new(label: &str, time: Option<Seconds>, longest: f64, limits: bool) -> Self {
        Self {
            label: label.into(),
            text: time.map_or("unpublished".into(), format::seconds),
            fill: time.map_or(0.0, |time| if longest > 0.0 { (time.0 / longest).min(1.0) } else { 0.0 }),
            limits,
        }
    }
}

pub fn times(cx: &Cx) -> Option<Times> {
    let op = cx.op()?;
    let (chips, is_point) = (&cx.analysis.chips, op.op.def.is_point());
    let timings = || op.drawn().filter_map(|(_, run)| run.timing);
    let longest = timings()
        .map(|timing| timing.seconds)
        .chain(op.op.measured)
        .fold(0.0, |longest, time| time.0.max(longest));
    let highest = timings()
        .map(|timing| timing.flop_rate)
        .chain(op.op.given_rate())
        .fold(0.0, |highest, rate| rate.0.max(highest));
    let mut groups = Vec::new();
    for (at, run) in op.drawn() {
        let (chip, mut bars) = (&chips[at], Vec::new());
        match run.timing {
            Some(timing) if is_point => {
                let bar = |label: &str, FlopRate(rate), limits| Bar {
                    label: label.into(),
                    text: format::si(rate, ""),
                    fill: rate / highest,
                    limits,
                };
                bars.push(bar("FLOP/s", timing.flop_rate, true));
                bars.extend(op.op.given_rate().map(|rate| bar("measured", rate, false)));
            }
            Some(timing) => {
                for (label, time, limits) in resources(chip, run, false) {
                    bars.push(Bar::new(label, time, longest, limits && chip.overhead.0 == 0.0));
                }
                bars.extend(
                    (chip.overhead.0 > 0.0)
                        .then(|| Bar::new("+ overhead", Some(timing.seconds), longest, true)),
                );
                bars.extend(
                    op.op.measured.map(|measured| Bar::new("measured", Some(measured), longest, false)),
                );
            }
            None => {}
        }
        // A time was taken on one chip, which is the one in focus unless the op names it.
        let condition = if at == op.op.chip.unwrap_or(cx.focus) { "" } else { "if run here, " };
        let share =
            describe::share_of_roof(&op.op, run).map(|share| format!("{condition}measured at {share}"));
        groups.push(ChipTimes {
            name: chip.name.clone(),
            ink: Ink::Series(at),
            verdict: describe::verdict(chip, run)
                + if describe::fits(&op.op, run) { "" } else { ", does not fit" },
            bars,
            share,
        });
    }
    let claim = op.drawn().map(|(at, run)| run.claim(&chips[at])).max()?;
    let title = match is_point {
        true => format!("Speed, {}", claim.words()),
        false => format!("{}: the longest bar", describe::time_title(claim)),
    };
    Some(Times { title, chips: groups, crossovers: cx.steady(|| crossovers(cx, op)) })
}

fn crossovers(cx: &Cx, op: &OpAnalysis) -> Crossovers {
    let param = op.op.varied_param();
    let word = if param.quantity() == Quantity::Count { param.word } else { "" };
    let (mut rows, can_move) = (Vec::new(), !op.op.def.is_collective() && !marks::is_as_given(op));
    for (at, chip) in cx.analysis.chips.iter().enumerate().filter(|&(at, _)| can_move && op.op.is_on(at)) {
        let (case, Some(crossover)) =
            (cx.analysis.case(cx.selected, at), cx.analysis.crossover(cx.selected, at))
        else {
            continue;
        };
        let end = crossover.value.and_then(|_| case.last_compute_bound());
        let (lead, value) = match (crossover.value, end) {
            (None, _) => {
                (if crossover.is_exact { "never" } else { "at no size that was tried" }.into(), None)
            }
            (_, Some(_)) => (format!("is so only up to {word}"), end),
            (value, _) => (format!("{} {word}", if crossover.is_exact { "from" } else { "by" }), value),
        };
        let text =
            |value| if word.is_empty() { describe::amount(param, value) } else { format::count(value) };
        let label = |value| {
            let change = if end.is_some() { "the last at which it is" } else { "where it turns" };
            format!("Go to {}, {change} compute-bound on {}", describe::amount(param, value), chip.name)
        };
        let remark = match (crossover.relapse.filter(|_| end.is_none()), value) {
            (Some(Relapse::AfterTiles), _) => Some("It falls back after each tile.".into()),
            (Some(Relapse::OutOfCache), _) => Some("It falls back as it outgrows a cache.".into()),
            (Some(Relapse::Other), _) => Some("It falls back at some larger sizes, as here.".into()),
            (None, Some(value)) => collective::tokens_a_chip(&case, value)
                .map(|_| format!("That is {}.", collective::amount(&case, value))),
            (None, None) => case.first_past_network().map(|value| {
                format!("It is network-bound below {}.", collective::in_both_units(&case, value))
            }),
        };
        let jump = value.map(|value| Jump { value, text: text(value), label: label(value) });
        rows.push(ChipCrossover { name: chip.name.clone(), ink: Ink::Series(at), lead, jump, remark });
    }
    // Beyond HBM the ridge that an op reaches is not the one on the chart.
    let is_far = op.cost.exchange.is_some() || op.on.iter().any(|run| run.link(Tier::Host).bytes().0 > 0.0);
    let is_plain = !is_far
        && !cx.analysis.chips.iter().any(Chip::serves_from_cache)
        && !word.is_empty()
        && rows.iter().any(|row| row.jump.is_some());
    let hint = is_plain.then(|| format!("The {word} that takes its FLOP/byte to each ridge."));
    Crossovers { hint, chips: rows }
}
