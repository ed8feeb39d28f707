//! The scenario's first two chips: their roofs, and the shift between them broken into its causes.

use super::line_up;
use crate::analysis::Shift;
use crate::hardware::{Dtype, Engine, Unit};
use crate::keyword::Keyword;
use crate::scenario::Ridges;
use crate::units::format;
use crate::view::chart::{Arrow, Dot, DotStyle, Plan};
use crate::view::controls::option;
use crate::view::data::record;
use crate::view::scene::Key;
use crate::view::text::{Sentence, capitalized};
use crate::view::{Data, Ink, State, Subject, describe, roofline};

const OLD: Ink = Ink::Series(0);
const NEW: Ink = Ink::Series(1);

fn shift(state: &State) -> Option<Shift> {
    (state.analysis.chips.len() > 1)
        .then(|| state.analysis.shift(0, 1, roofline::main_dtype(state)))
        .flatten()
}

fn engine(state: &State, side: usize) -> Option<Engine> {
    state.analysis.chips.get(side)?.engine(Unit::Matrix, roofline::main_dtype(state))
}

fn times(ratio: f64) -> String {
    format!("×{}", format::number(ratio))
}

pub fn plan(state: &State) -> Plan {
    let mut plan = roofline::plan(state);
    plan.x_title = "Intensity: FLOPs per HBM byte";
    let (Some(shift), [old, new, ..]) = (shift(state), &mut plan.roofs[..]) else { return plan };
    // The arrows take the place of the peaks and the bandwidths: there is not room for both.
    for roof in [&mut *old, &mut *new] {
        roof.slope_label.clear();
        roof.names.remove(0);
    }
    let arrow = |what: &str, ratio, intensity, rates| Arrow {
        key: Key::new(what),
        ink: Ink::Text,
        intensity,
        rates,
        label: format!("{what} {}", times(ratio)),
    };
    let (low, high) = (shift.band[0].0, shift.band[1].0);
    let on_slopes = (low / 15.0).max(low.min(1.5));
    plan.arrows = vec![
        arrow("compute", shift.compute_ratio, high * 1.5, [old.peak, new.peak]),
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
        subject: Subject::Crossing,
        intensity: crossing.0,
        rate: old.peak.min(new.peak),
        style: DotStyle::Ring,
        label: format!("roofs cross at {}", format::number(crossing.0)),
    }));
    plan.captions = [String::new(), format!("ridge {}", times(shift.ridge_ratio())), String::new()];
    plan
}

/// The later chip's roof and dots grow out of the earlier chip's.
pub fn origins(state: &State) -> Vec<(Key, Key)> {
    let mut origins = Vec::new();
    if shift(state).is_some() {
        let (old, new) = (roofline::chip_key(state, 0), roofline::chip_key(state, 1));
        origins.extend([(new, old), (new.and("drop"), old.and("drop"))]);
        for op in 0..state.analysis.ops.len() {
            let (new, old) = (new.and("dot").at(op), old.and("dot").at(op));
            origins.extend([(new, old), (new.and("halo"), old.and("halo"))]);
        }
    }
    origins
}

pub fn sentence(state: &State) -> Sentence {
    let mut sentence = Sentence::default();
    let [old, new, ..] = &state.analysis.chips[..] else {
        sentence.plain("Pick a second chip on the timeline to see why its ridge differs.");
        return sentence;
    };
    let dtype = roofline::main_dtype(state);
    let Some(shift) = shift(state) else {
        let lacking = if engine(state, 0).is_none() { old } else { new };
        sentence.plain(&format!(
            "There is no {} figure for {}, so it has no ridge to compare.",
            dtype.name(),
            lacking.short_name
        ));
        return sentence;
    };
    sentence
        .strong(&if old.is_part() { capitalized(&describe::chip(old)) } else { describe::chip(old) }, OLD)
        .plain(" to ")
        .strong(&describe::chip(new), NEW);
    if dtype != Dtype::Bf16 || state.scenario.ridges == Ridges::Fastest {
        sentence.plain(&format!(" at {}", dtype.name()));
    }
    sentence.plain(&format!(
        ": compute {}, bandwidth {}, so the ridge ",
        times(shift.compute_ratio),
        times(shift.bandwidth_ratio)
    ));
    sentence.strong(&times(shift.ridge_ratio()), Ink::Text).plain(".");
    add_op(&mut sentence, state);
    let engines = (0..2).filter_map(|side| Some((&state.analysis.chips[side], engine(state, side)?)));
    sentence.plain(&describe::provisional(engines));
    sentence
}

fn add_op(sentence: &mut Sentence, state: &State) {
    let Some((op, before, after)) = state.op().and_then(|op| Some((op, op.on[0].timing?, op.on[1].timing?)))
    else {
        return;
    };
    let flips = before.limiter.bound() != after.limiter.bound();
    sentence.plain(&format!(
        " {} {} ",
        capitalized(&describe::op_phrase(&op.op)),
        if flips { "turns" } else { "stays" }
    ));
    sentence.strong(&format!("{}-bound", after.limiter.bound()), if flips { NEW } else { Ink::Text });
    let still =
        if flips && !after.limiter.is_compute() && after.seconds < before.seconds { "still " } else { "" };
    sentence.plain(&match describe::speed_change(before.seconds, after.seconds) {
        Some(change) => format!(" and {still}gets {change}."),
        None if before.seconds.0 == 0.0 || after.seconds.0 == 0.0 => ".".into(),
        None => " and takes as long.".into(),
    });
    if let Some(at) =
        (0..2).find(|&at| op.on[at].doubt(&state.analysis.chips[at]).is_some() || !op.on[at].fits)
    {
        let (chip, run) = (&state.analysis.chips[at], &op.on[at]);
        sentence.plain(&describe::caveat(chip, run));
    }
}

pub fn crossing(state: &State) -> Option<String> {
    let shift = shift(state)?;
    let (at, chips) = (format::number(shift.crossing?.0), &state.analysis.chips);
    let below = usize::from(shift.bandwidth_ratio > 1.0);
    Some(format!(
        "{} is faster below {at} FLOP/byte, and {} above.",
        chips[below].short_name,
        chips[1 - below].short_name
    ))
}

/// The two ratios and their quotient, each with the figures that it comes from.
pub fn causes(state: &State) -> Vec<Data> {
    let (Some(shift), Some(old), Some(new)) = (shift(state), engine(state, 0), engine(state, 1)) else {
        return Vec::new();
    };
    let chips = &state.analysis.chips;
    let rows = [
        ("compute", shift.compute_ratio, format::peak(old.peak), format::peak(new.peak)),
        (
            "÷ bandwidth",
            shift.bandwidth_ratio,
            format::bandwidth(chips[0].bandwidth()),
            format::bandwidth(chips[1].bandwidth()),
        ),
        (
            "= ridge",
            shift.ridge_ratio(),
            format::number(chips[0].ridge(&old).0),
            format::number(chips[1].ridge(&new).0),
        ),
    ];
    let star = if old.is_provisional() || new.is_provisional() { "*" } else { "" };
    let row = |(label, ratio, old, new): (&str, f64, String, String)| {
        // The unit is said once where both share it.
        let shared = old.split_once(' ').filter(|(_, unit)| new.ends_with(&format!(" {unit}")));
        record! { label: label, working: format!("{} → {new}", shared.map_or(old.as_str(), |(number, _)| number)), result: times(ratio) + if label.ends_with("bandwidth") { "" } else { star } }
    };
    rows.map(row).into()
}

pub fn pickers(state: &State) -> Vec<Data> {
    let line_up = line_up(state);
    let picker = |(side, label): (usize, &str)| {
        let place =
            state.scenario.chips.get(side).and_then(|chosen| line_up.iter().position(|chip| chip == chosen));
        let mut options = place.is_none().then(|| option("", "Pick a chip")).into_iter().collect::<Vec<_>>();
        options.extend(
            line_up
                .iter()
                .enumerate()
                .map(|(at, chip)| option(&at.to_string(), &state.scenario.resolve(chip).name)),
        );
        record! { side: side, label: label, ink: Ink::Series(side).css(), options: options, value: place.map(|at| at.to_string()).unwrap_or_default() }
    };
    [(0, "From"), (1, "To")].map(picker).into()
}
