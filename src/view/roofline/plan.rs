//! What goes on the chart.

use crate::analysis::{Limiter, OpAnalysis, Run};
use crate::hardware::{Dtype, Engine, Figures, Per, Tier, Unit};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::chart::{Dot, DotStyle, Plan, Rider, Roof};
use crate::view::scene::Key;
use crate::view::{Ink, State, Subject, describe};

/// Up to this many chips, ridges and slopes have labels of their own. Beyond, the name carries the ridge.
const FEW_CHIPS: usize = 3;

/// The main roofs are at the selected op's precision, so that the ridges marked are those that it crosses.
pub fn main_dtype(state: &State) -> Dtype {
    let own = state.op().filter(|op| op.cost.unit == Unit::Matrix).and_then(|op| op.op.dtype);
    own.unwrap_or(state.scenario.dtype)
}

/// The view's chips, with every op on them.
pub fn plan(state: &State) -> Plan {
    let (analysis, dtype) = (&state.analysis, main_dtype(state));
    let mut plan = Plan {
        x_title: "Intensity: FLOPs per byte of HBM traffic",
        y_title: y_title(state, dtype),
        ..Plan::default()
    };
    for at in state.shown_chips() {
        plan.roofs.extend(
            analysis.chips[at].engine(Unit::Matrix, dtype).map(|engine| main_roof(state, at, engine, dtype)),
        );
    }
    add_band(&mut plan, state);
    for (at, op) in analysis.ops.iter().enumerate() {
        add_other_roofs(&mut plan, state, op);
        plan.riders.push(rider(state, at));
    }
    plan
}

/// It names whatever departs from the defaults, because an embedded figure shows no controls.
pub fn y_title(state: &State, dtype: Dtype) -> String {
    let precision = if dtype == Dtype::Bf16 { String::new() } else { format!("{} ", dtype.name()) };
    let per = if state.scenario.per == Per::Device { " per device" } else { "" };
    let figures = if state.scenario.figures == Figures::Textbook { ", textbook figures" } else { "" };
    let engines = || {
        state.analysis.chips[state.shown_chips()].iter().filter_map(|chip| chip.engine(Unit::Matrix, dtype))
    };
    let star = if engines().any(|engine| engine.is_provisional()) { " (* provisional)" } else { "" };
    // Among many chips a name may have no room for "(as bf16)".
    let is_many = state.shown_chips().len() > FEW_CHIPS;
    let dagger =
        if is_many && engines().any(|engine| engine.dtype != dtype) { " († stand-in)" } else { "" };
    format!("{precision}FLOP/s{per}{figures}{star}{dagger}")
}

pub fn chip_key(state: &State, at: usize) -> Key {
    let chips = &state.analysis.chips;
    Key::new(&chips[at].id).at(chips[..at].iter().filter(|other| other.id == chips[at].id).count())
}

pub fn main_roof(state: &State, at: usize, engine: Engine, dtype: Dtype) -> Roof {
    let chip = &state.analysis.chips[at];
    let is_few = state.shown_chips().len() <= FEW_CHIPS;
    let dagger = if is_few || engine.dtype == dtype { "" } else { "†" };
    let stand_in = describe::stand_in(&engine, dtype);
    let star = if engine.is_provisional() { "*" } else { "" };
    let bare = format!("{}{star}{dagger}", chip.short_name);
    let (long, short) =
        (format!("{}{star}{stand_in}", format::shortened(&chip.name, 24)), format!("{bare}{stand_in}"));
    let (peak, ridge) =
        (format::peak(engine.peak), format!("ridge {}", format::number(chip.ridge(&engine).0)));
    let names = match is_few {
        true => vec![format!("{long} · {peak}"), long, short],
        false => {
            vec![format!("{short} · {peak} · {ridge}"), format!("{short} · {ridge}"), bare]
        }
    };
    Roof {
        key: chip_key(state, at),
        ink: Ink::Series(at),
        subject: Subject::Roof { chip: at, unit: Unit::Matrix, dtype },
        peak: engine.peak.0,
        bandwidth: chip.bandwidth().0,
        is_main: true,
        is_dimmed: false,
        names,
        slope_label: if is_few { format::bandwidth(chip.bandwidth()) } else { String::new() },
        ridge_label: if is_few { ridge } else { String::new() },
    }
}

/// A vector op, or one at another precision, rides a roof of its own.
fn add_other_roofs(plan: &mut Plan, state: &State, op: &OpAnalysis) {
    for at in state.shown_chips() {
        let (chip, run) = (&state.analysis.chips[at], &op.on[at]);
        let Some(engine) = run.timing.map(|timing| timing.engine).filter(|_| !op.op.def.only_moves()) else {
            continue;
        };
        let is_drawn = |roof: &Roof| {
            roof.peak == engine.peak.0 && matches!(roof.subject, Subject::Roof { chip, .. } if chip == at)
        };
        if plan.roofs.iter().any(is_drawn) {
            continue;
        }
        let kind = if run.cost.unit == Unit::Vector { "vector" } else { engine.dtype.name() };
        let name = format!("{} {kind}", chip.short_name);
        // A roof under the main one starts on its slope. One above it needs a slope of its own.
        let has_slope = plan.roofs.iter().any(|roof| {
            roof.peak > engine.peak.0 && matches!(roof.subject, Subject::Roof { chip, .. } if chip == at)
        });
        plan.roofs.push(Roof {
            key: chip_key(state, at).and(kind),
            subject: Subject::Roof {
                chip: at,
                unit: run.cost.unit,
                dtype: op.op.dtype.unwrap_or(state.scenario.dtype),
            },
            is_main: !has_slope,
            is_dimmed: !has_slope,
            names: vec![format!("{name} · {}", format::peak(engine.peak)), name],
            slope_label: String::new(),
            ridge_label: String::new(),
            ..main_roof(state, at, engine, engine.dtype)
        });
    }
}

fn add_band(plan: &mut Plan, state: &State) {
    let ridges = || plan.roofs.iter().map(Roof::ridge);
    let (low, high) = (ridges().fold(f64::INFINITY, f64::min), ridges().fold(0.0, f64::max));
    plan.band = (low <= high).then_some([low, high]);
    // The captions speak of the matrix unit and HBM, and would mislead beside an op that waits on anything else.
    let is_other = |run: &Run| match run.limiter() {
        Some(Limiter::Link(tier)) => tier != Tier::Hbm,
        Some(Limiter::Network(_)) => true,
        limiter => limiter.is_some() && run.cost.unit == Unit::Vector,
    };
    if state.op().is_some_and(|op| op.on.iter().any(is_other)) {
        return;
    }
    let which = ["", "", " on both"].get(plan.roofs.len()).unwrap_or(&" on all");
    let between = if low < high { "ops here change sides" } else { "" };
    plan.captions = [format!("memory-bound{which}"), between.into(), format!("compute-bound{which}")];
}

pub fn rider(state: &State, at: usize) -> Rider {
    let analysis = &state.analysis.ops[at];
    let (op, intensity) = (&analysis.op, analysis.intensity_on(state.shown_chips().start));
    let mut dots = Vec::new();
    for chip in state.shown_chips() {
        let run = &analysis.on[chip];
        dots.extend(run.timing.map(|timing| Dot {
            key: chip_key(state, chip).and("dot").at(at),
            ink: Ink::Series(chip),
            subject: Subject::Dot { op: at, chip },
            intensity: analysis.intensity_on(chip),
            rate: timing.flop_rate.0,
            style: DotStyle::Solid,
            label: match timing.limiter {
                Limiter::Unit(_) | Limiter::Link(Tier::Hbm) => String::new(),
                _ if at != state.selected || state.shown_chips().len() > FEW_CHIPS => String::new(),
                limiter => format!("waits on {}", limiter.resource(&state.analysis.chips[chip])),
            },
        }));
    }
    // With no FLOPs there is no rate to draw a measurement at. The panel still compares the times.
    dots.extend(op.measured.zip(analysis.measured_rate()).filter(|(_, rate)| rate.0 > 0.0).map(
        |(seconds, rate)| Dot {
            key: Key::new("measured").at(at),
            ink: Ink::Text,
            subject: Subject::Measured { op: at },
            intensity,
            rate: rate.0,
            style: DotStyle::Diamond,
            label: format!("measured {}", format::seconds(seconds)),
        },
    ));
    let amount = describe::amount(op.varied_param(), op.varied_value());
    let handle = match state.analysis.ops.len() {
        1 => amount,
        _ if at == state.selected => format!("{} · {amount}", describe::op_name(op)),
        _ => describe::op_name(op),
    };
    Rider { op: at, intensity, dots, handle, is_selected: at == state.selected }
}
