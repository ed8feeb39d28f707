//! The roofs of chips and the dots of ops, which most views' charts start from.

use crate::{Cx, OnChart, describe};
use roofline_chart::{Ink, Key};
use roofline_core::analysis::{Limiter, OpAnalysis, Run};
use roofline_core::hardware::{Dtype, Engine, Figures, Per, Tier, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_plot::{Dot, DotStyle, OpMark, Plan, Roof};

/// Up to this many chips, ridges and slopes have labels of their own. Beyond, the name carries the ridge.
const FEW_CHIPS: usize = 3;

/// The main roofs are at the selected op's precision, so that the ridges marked are those that it crosses.
pub fn main_dtype(cx: &Cx) -> Dtype {
    let own = cx.op().filter(|op| op.cost.unit == Unit::Matrix).and_then(|op| op.op.dtype);
    own.unwrap_or(cx.scenario.dtype)
}

/// The view's chips, with every op on them.
pub fn plan(cx: &Cx) -> Plan {
    let (analysis, dtype) = (&cx.analysis, main_dtype(cx));
    let mut plan = Plan {
        x_title: "Intensity: FLOPs per byte of HBM traffic",
        y_title: y_title(cx, dtype),
        ..Plan::default()
    };
    for at in cx.shown_chips() {
        plan.roofs.extend(
            analysis.chips[at].engine(Unit::Matrix, dtype).map(|engine| main_roof(cx, at, engine, dtype)),
        );
    }
    add_band(&mut plan, cx);
    for (at, op) in analysis.ops.iter().enumerate() {
        add_other_roofs(&mut plan, cx, op);
        plan.ops.push(op_mark(cx, at));
    }
    plan
}

/// It names whatever departs from the defaults, because an embedded figure shows no controls.
pub fn y_title(cx: &Cx, dtype: Dtype) -> String {
    let precision = if dtype == Dtype::Bf16 { String::new() } else { format!("{} ", dtype.name()) };
    let per = if cx.scenario.per == Per::Device { " per device" } else { "" };
    let figures = if cx.scenario.figures == Figures::Textbook { ", textbook figures" } else { "" };
    let engines =
        || cx.analysis.chips[cx.shown_chips()].iter().filter_map(|chip| chip.engine(Unit::Matrix, dtype));
    let star = if engines().any(|engine| engine.is_provisional()) { " (* provisional)" } else { "" };
    // Among many chips a name may have no room for "(as bf16)".
    let is_many = cx.shown_chips().len() > FEW_CHIPS;
    let dagger =
        if is_many && engines().any(|engine| engine.dtype != dtype) { " († stand-in)" } else { "" };
    format!("{precision}FLOP/s{per}{figures}{star}{dagger}")
}

pub fn chip_key(cx: &Cx, at: usize) -> Key {
    let chips = &cx.analysis.chips;
    Key::new(&chips[at].id).at(chips[..at].iter().filter(|other| other.id == chips[at].id).count())
}

pub fn main_roof(cx: &Cx, at: usize, engine: Engine, dtype: Dtype) -> Roof {
    let chip = &cx.analysis.chips[at];
    let is_few = cx.shown_chips().len() <= FEW_CHIPS;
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
        key: chip_key(cx, at),
        ink: Ink::Series(at),
        subject: OnChart::Roof { chip: at, unit: Unit::Matrix, dtype }.into(),
        peak: engine.peak.0,
        bandwidth: chip.bandwidth().0,
        is_main: true,
        is_dimmed: false,
        names,
        slope_labels: Vec::from_iter(is_few.then(|| format::bandwidth(chip.bandwidth()))),
        ridge_label: if is_few { ridge } else { String::new() },
    }
}

/// A vector op, or one at another precision, rides a roof of its own.
fn add_other_roofs(plan: &mut Plan, cx: &Cx, op: &OpAnalysis) {
    for at in cx.shown_chips() {
        let (chip, run) = (&cx.analysis.chips[at], &op.on[at]);
        let Some(engine) = run.timing.map(|timing| timing.engine).filter(|_| !op.op.def.only_moves()) else {
            continue;
        };
        let is_drawn =
            |roof: &Roof| roof.peak == engine.peak.0 && OnChart::roof_of(&roof.subject) == Some(at);
        if plan.roofs.iter().any(is_drawn) {
            continue;
        }
        let kind = if run.cost.unit == Unit::Vector { "vector" } else { engine.dtype.name() };
        let name = format!("{} {kind}", chip.short_name);
        // A roof under the main one starts on its slope. One above it needs a slope of its own.
        let has_slope = plan
            .roofs
            .iter()
            .any(|roof| roof.peak > engine.peak.0 && OnChart::roof_of(&roof.subject) == Some(at));
        plan.roofs.push(Roof {
            key: chip_key(cx, at).and(kind),
            subject: OnChart::Roof {
                chip: at,
                unit: run.cost.unit,
                dtype: op.op.dtype.unwrap_or(cx.scenario.dtype),
            }
            .into(),
            is_main: !has_slope,
            is_dimmed: !has_slope,
            names: vec![format!("{name} · {}", format::peak(engine.peak)), name],
            slope_labels: Vec::new(),
            ridge_label: String::new(),
            ..main_roof(cx, at, engine, engine.dtype)
        });
    }
}

fn add_band(plan: &mut Plan, cx: &Cx) {
    let ridges = || plan.roofs.iter().map(Roof::ridge);
    let (low, high) = (ridges().fold(f64::INFINITY, f64::min), ridges().fold(0.0, f64::max));
    plan.band = (low <= high).then_some([low, high]);
    // The captions speak of the matrix unit and HBM, and would mislead beside an op that waits on anything else.
    let is_other = |run: &Run| match run.limiter() {
        Some(Limiter::Link(tier)) => tier != Tier::Hbm,
        Some(Limiter::Network(_)) => true,
        limiter => limiter.is_some() && run.cost.unit == Unit::Vector,
    };
    if cx.op().is_some_and(|op| op.on.iter().any(is_other)) {
        return;
    }
    let which = ["", "", " on both"].get(plan.roofs.len()).unwrap_or(&" on all");
    let between = if low < high { "ops here change sides" } else { "" };
    plan.captions = [format!("memory-bound{which}"), between.into(), format!("compute-bound{which}")];
}

pub fn op_mark(cx: &Cx, at: usize) -> OpMark {
    let analysis = &cx.analysis.ops[at];
    let (op, intensity) = (&analysis.op, analysis.intensity_on(cx.shown_chips().start));
    let mut dots = Vec::new();
    for chip in cx.shown_chips() {
        let run = &analysis.on[chip];
        dots.extend(run.timing.map(|timing| Dot {
            key: chip_key(cx, chip).and("dot").at(at),
            ink: Ink::Series(chip),
            subject: OnChart::Dot { op: at, chip }.into(),
            intensity: analysis.intensity_on(chip),
            rate: timing.flop_rate.0,
            style: DotStyle::Solid,
            label: match timing.limiter {
                Limiter::Unit(_) | Limiter::Link(Tier::Hbm) => String::new(),
                _ if at != cx.selected || cx.shown_chips().len() > FEW_CHIPS => String::new(),
                limiter => format!("waits on {}", limiter.resource(&cx.analysis.chips[chip])),
            },
        }));
    }
    // With no FLOPs there is no rate to draw a measurement at. The panel still compares the times.
    dots.extend(op.measured.zip(analysis.measured_rate()).filter(|(_, rate)| rate.0 > 0.0).map(
        |(seconds, rate)| Dot {
            key: Key::new("measured").at(at),
            ink: Ink::Text,
            subject: OnChart::Measured { op: at }.into(),
            intensity,
            rate: rate.0,
            style: DotStyle::Diamond,
            label: format!("measured {}", format::seconds(seconds)),
        },
    ));
    let amount = describe::amount(op.varied_param(), op.varied_value());
    let handle = match cx.analysis.ops.len() {
        1 => amount,
        _ if at == cx.selected => format!("{} · {amount}", describe::op_name(op)),
        _ => describe::op_name(op),
    };
    OpMark { op: at, intensity, dots, handle, is_selected: at == cx.selected }
}
