//! The scenario's first two chips: their roofs, and the shift between them broken into its causes.

use super::choose::{line_up, next_pair};
use super::{Landmark, Ridges};
use roofline_app::{Cx, Sentence, capitalized, describe, roofs, verdict};
use roofline_chart::{Ink, Key, Subject};
use roofline_controls::{Choice, Menu};
use roofline_core::analysis::Shift;
use roofline_core::hardware::{Chip, Dtype, Engine, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_plot::{Arrow, Dot, DotStyle, Plan};
use serde::Serialize;
use ts_rs::TS;

const OLD: Ink = Ink::Series(0);
const NEW: Ink = Ink::Series(1);

fn shift(cx: &Cx) -> Option<Shift> {
    (cx.analysis.chips.len() > 1).then(|| cx.analysis.shift(0, 1, roofs::main_dtype(cx))).flatten()
}

fn engine(cx: &Cx, side: usize) -> Option<Engine> {
    cx.analysis.chips.get(side)?.engine(Unit::Matrix, roofs::main_dtype(cx))
}

fn times(ratio: f64) -> String {
    format!("×{}", format::number(ratio))
}

fn growth(ratio: f64) -> String {
    match format::number(ratio) {
        text if text == "1.00" => "stays".into(),
        text if ratio > 1.0 => format!("grows {text}×"),
        text => format!("shrinks to {text}×"),
    }
}

pub fn plan(cx: &Cx) -> Plan {
    let mut plan = roofs::plan(cx);
    let (Some(shift), [old, new, ..]) = (shift(cx), &mut plan.roofs[..]) else { return plan };
    // The arrows take the place of the peaks and the bandwidths: there is not room for both.
    for roof in [&mut *old, &mut *new] {
        roof.slope_labels.clear();
        roof.names.drain(..2);
    }
    let arrow = |what: &str, ratio, intensity, rates| Arrow {
        key: Key::new(what),
        ink: Ink::Text,
        intensity,
        rates,
        name: what.into(),
        amount: times(ratio),
    };
    let (low, high) = (shift.band[0].0, shift.band[1].0);
    let on_slopes = (low / 15.0).max(low.min(1.5));
    plan.arrows = vec![
        arrow("peak", shift.compute_ratio, high * 1.5, [old.peak, new.peak]),
        arrow(
            "bandwidth",
            shift.bandwidth_ratio,
            on_slopes,
            [old.bandwidth * on_slopes, new.bandwidth * on_slopes],
        ),
    ];
    plan.landmarks.extend(shift.crossing.map(|crossing| Dot {
        key: Key::new("crossing"),
        ink: Ink::Text,
        subject: Subject::new(Landmark::Crossing),
        intensity: crossing.0,
        rate: old.peak.min(new.peak),
        style: DotStyle::Ring,
        label: format!("roofs cross at {}", format::number(crossing.0)),
    }));
    plan.captions = [String::new(), format!("ridge {}", times(shift.ridge_ratio())), String::new()];
    plan
}

/// The later chip's roof and dots grow out of the earlier chip's.
pub fn origins(cx: &Cx) -> Vec<(Key, Key)> {
    let mut origins = Vec::new();
    if shift(cx).is_some() {
        let (old, new) = (roofs::chip_key(cx, 0), roofs::chip_key(cx, 1));
        origins.extend([(new, old), (new.and("drop"), old.and("drop"))]);
        for op in 0..cx.analysis.ops.len() {
            let (new, old) = (new.and("dot").at(op), old.and("dot").at(op));
            origins.extend([(new, old), (new.and("halo"), old.and("halo"))]);
        }
    }
    origins
}

pub fn sentence(cx: &Cx, ridges: Ridges) -> Sentence {
    let mut sentence = Sentence::default();
    let [old, new, ..] = &cx.analysis.chips[..] else {
        sentence.plain("Pick a second chip on the timeline to see why its ridge differs.");
        return sentence;
    };
    let dtype = roofs::main_dtype(cx);
    let Some(shift) = shift(cx) else {
        let lacking = if engine(cx, 0).is_none() { old } else { new };
        sentence.plain(&format!(
            "There is no known {} peak for {}, so it has no ridge to compare.",
            dtype.name(),
            lacking.short_name
        ));
        return sentence;
    };
    sentence.plain("From ").strong(&describe::chip(old), OLD).plain(" to ").strong(&describe::chip(new), NEW);
    if dtype != Dtype::Bf16 || ridges == Ridges::Fastest {
        sentence.plain(&format!(" at {}", dtype.name()));
    }
    let (compute, bandwidth) = (growth(shift.compute_ratio), growth(shift.bandwidth_ratio));
    sentence.plain(&format!(", the peak {compute} and bandwidth {bandwidth}, so "));
    let [low, high] = shift.band.map(|ridge| format::number(ridge.0));
    let ridge = match shift.ridge_ratio() {
        _ if low == high => format!("the ridge stays at {low}"),
        ratio if ratio > 1.0 => format!("the ridge rises {}×, to {high}", format::number(ratio)),
        _ => format!("the ridge falls from {high} to {low}"),
    };
    sentence.strong(&ridge, Ink::Text).plain(".");
    add_op(&mut sentence, cx);
    let engines = (0..2).filter_map(|side| Some((&cx.analysis.chips[side], engine(cx, side)?)));
    sentence.plain(&describe::provisional(engines));
    sentence
}

fn add_op(sentence: &mut Sentence, cx: &Cx) {
    // An op that is tied to one chip has no dot on the other.
    let on_both = cx.op().filter(|op| op.op.chip.is_none());
    let Some((op, before, after)) = on_both.and_then(|op| Some((op, op.on[0].timing?, op.on[1].timing?)))
    else {
        return;
    };
    let flips = before.limiter.bound() != after.limiter.bound();
    sentence.plain(&format!(
        " {} {} ",
        capitalized(&describe::op_phrase(&op.op)),
        if flips { "turns" } else { "stays" }
    ));
    sentence.strong(&format!("{}-bound", after.limiter.bound()), Ink::Text);
    let still =
        if flips && !after.limiter.is_compute() && after.seconds < before.seconds { "still " } else { "" };
    let fits = op.on[..2].iter().all(|run| describe::fits(&op.op, run));
    sentence.plain(&match describe::speed_change(before.seconds, after.seconds) {
        _ if !fits => ".".into(),
        Some(change) => format!(" and {still}gets {change}."),
        None if before.seconds.0 == 0.0 || after.seconds.0 == 0.0 => ".".into(),
        None => " and takes as long.".into(),
    });
    verdict::add_levels_of_pair(sentence, cx.analysis, op);
    for (chip, run) in cx.analysis.chips.iter().zip(&op.on).take(2) {
        sentence.plain(&describe::caveat(chip, &op.op, run));
    }
    if op.cost.is_expected {
        sentence.plain(describe::EXPECTED);
    }
}

pub fn crossing(cx: &Cx) -> Option<String> {
    let shift = shift(cx)?;
    let (at, chips) = (format::number(shift.crossing?.0), &cx.analysis.chips);
    let below = usize::from(shift.bandwidth_ratio > 1.0);
    let lead = if chips[..2].iter().any(Chip::serves_from_cache) { "Past the caches, " } else { "" };
    Some(format!(
        "{lead}{} is faster below {at} FLOP/byte, and {} above.",
        chips[below].short_name,
        chips[1 - below].short_name
    ))
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PairPanel {
    /// The earlier chip and the later, by their places on the timeline.
    pub pickers: [Menu; 2],
    pub inks: [Ink; 2],
    pub can_step_back: bool,
    pub can_step_on: bool,
    pub causes: Vec<Cause>,
    pub crossing: Option<String>,
    pub ridges: Menu,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    pub label: &'static str,
    pub working: String,
    pub result: String,
}

pub fn panel(cx: &Cx, ridges: Ridges) -> PairPanel {
    let precisions = [
        Choice::new(Ridges::Dtype.name(), &format!("at {}", roofs::main_dtype(cx).name())),
        Choice::new(Ridges::Fastest.name(), "at each chip’s fastest"),
    ];
    PairPanel {
        pickers: [0, 1].map(|side| picker(cx, side)),
        inks: [OLD, NEW],
        can_step_back: next_pair(cx, false).is_some(),
        can_step_on: next_pair(cx, true).is_some(),
        causes: causes(cx),
        crossing: crossing(cx),
        ridges: Menu::new(ridges.name(), precisions),
    }
}

/// The two ratios and their quotient, each with the figures that it comes from.
fn causes(cx: &Cx) -> Vec<Cause> {
    let (Some(shift), Some(old), Some(new)) = (shift(cx), engine(cx, 0), engine(cx, 1)) else {
        return Vec::new();
    };
    let chips = &cx.analysis.chips;
    let star = if old.is_provisional() || new.is_provisional() { "*" } else { "" };
    let cause = |label, result, [old, new]: [String; 2]| Cause { label, working: change(&old, &new), result };
    let ridges = [chips[0].ridge(&old), chips[1].ridge(&new)];
    vec![
        cause("peak", times(shift.compute_ratio) + star, [old.peak, new.peak].map(format::peak)),
        cause(
            "÷ bandwidth",
            times(shift.bandwidth_ratio),
            [0, 1].map(|side| format::bandwidth(chips[side].bandwidth())),
        ),
        cause("= ridge", times(shift.ridge_ratio()) + star, ridges.map(|ridge| format::number(ridge.0))),
    ]
}

/// From one amount to another, with the unit said once where both share it.
fn change(old: &str, new: &str) -> String {
    let shared = old.split_once(' ').filter(|(_, unit)| new.ends_with(&format!(" {unit}")));
    format!("{} → {new}", shared.map_or(old, |(number, _)| number))
}

fn picker(cx: &Cx, side: usize) -> Menu {
    let line_up = line_up(cx);
    let place = cx.scenario.chips.get(side).and_then(|chosen| line_up.iter().position(|chip| chip == chosen));
    let chips = line_up
        .iter()
        .enumerate()
        .map(|(at, chip)| Choice::new(&at.to_string(), &cx.scenario.resolve(chip).name));
    let prompt = place.is_none().then(|| Choice::new("", "Pick a chip"));
    Menu::new(&place.map(|at| at.to_string()).unwrap_or_default(), prompt.into_iter().chain(chips))
}
