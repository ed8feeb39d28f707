//! The roofs of chips, which most views' charts start from.

use crate::{Cx, OnChart, ceilings, describe, look, marks};
use roofline_chart::{Ink, Key};
use roofline_core::analysis::{Limiter, OpAnalysis, Run};
use roofline_core::hardware::{Chip, Dtype, Engine, Figures, Status, Tier, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_plot::{Plan, Roof};

/// Up to this many chips, ridges and slopes have labels of their own. Beyond, the name carries the ridge.
const FEW_CHIPS: usize = 3;

/// The main roofs are at the selected op's precision, so that the ridges marked are those that it crosses.
pub fn main_dtype(cx: &Cx) -> Dtype {
    let own = cx
        .op()
        .filter(|op| op.cost.unit == Unit::Matrix || cx.chip().0.has_one_unit())
        .and_then(|op| op.op.dtype);
    own.unwrap_or(cx.scenario.dtype)
}

/// The view's chips, with every op on them.
pub fn plan(cx: &Cx) -> Plan {
    let (analysis, dtype) = (&cx.analysis, main_dtype(cx));
    let mut plan =
        Plan { y_title: y_title(cx, Some(dtype).filter(|_| !has_several_precisions(cx))), ..Plan::default() };
    for at in cx.shown_chips() {
        let Some(engine) = analysis.chips[at].engine(Unit::Matrix, dtype) else { continue };
        let kinds = Some(riders(cx, at, engine.peak.0))
            .filter(|kinds| has_several_precisions(cx) && !kinds.is_empty());
        plan.roofs.push(named_roof(cx, at, engine, dtype, kinds));
    }
    add_band(&mut plan, cx);
    analysis.ops.iter().for_each(|op| add_other_roofs(&mut plan, cx, op));
    marks::add_ops(&mut plan, cx);
    ceilings::add(&mut plan, cx, dtype, marks::caches_in_use(cx));
    look::dress_roofline(plan, cx)
}

/// The only op, on roofs that have no words. There is none if moving it could change more than its dots.
pub fn lone_op(cx: &Cx) -> Option<Plan> {
    let [op] = &cx.analysis.ops[..] else { return None };
    let is_plain = op.op.sweep.is_none() && op.op.note.is_none() && op.cost.counted == [None; 3];
    if !is_plain || !cx.scenario.look.is_roofline() || cx.analysis.chips.iter().any(Chip::serves_from_cache) {
        return None;
    }
    let dtype = Some(main_dtype(cx)).filter(|_| op.cost.unit == Unit::Matrix)?;
    let roof = |at: usize| Some(bare_roof(cx, at, cx.analysis.chips[at].engine(Unit::Matrix, dtype)?, dtype));
    Some(Plan {
        roofs: cx.shown_chips().filter_map(roof).collect(),
        ops: vec![marks::op_mark(cx, 0)],
        ..Plan::default()
    })
}

fn has_several_precisions(cx: &Cx) -> bool {
    let dtype = main_dtype(cx);
    cx.analysis.ops.iter().any(|op| {
        (op.cost.unit == Unit::Matrix || cx.chip().0.has_one_unit())
            && op.op.dtype.unwrap_or(cx.scenario.dtype) != dtype
    })
}

/// A CPU runs everything on its vector units.
fn kind(op: &OpAnalysis, chip: &Chip, engine: &Engine) -> &'static str {
    if op.cost.unit == Unit::Vector && !chip.has_one_unit() { "vector" } else { engine.dtype.name() }
}

/// What a chip's roof at `peak` is for: "fp64, fp32" where ops of both ride it, or "vector".
fn riders(cx: &Cx, chip: usize, peak: f64) -> String {
    let mut kinds = Vec::new();
    for op in cx.analysis.ops.iter().filter(|op| !op.op.def.only_moves()) {
        let engine = op.on[chip].timing.map(|timing| timing.engine).filter(|engine| engine.peak.0 == peak);
        kinds.extend(engine.map(|engine| kind(op, &cx.analysis.chips[chip], &engine)));
    }
    let kinds = Dtype::NAMES.iter().chain(&["vector"]).filter(|name| kinds.contains(name));
    kinds.copied().collect::<Vec<_>>().join(", ")
}

/// It names whatever departs from the defaults, because an embedded figure shows no controls.
/// There is no `precision` where the roofs name their own.
pub fn y_title(cx: &Cx, precision: Option<Dtype>) -> String {
    let dtype = precision.unwrap_or(cx.scenario.dtype);
    let precision = precision
        .filter(|&dtype| dtype != Dtype::Bf16)
        .map_or(String::new(), |dtype| format!("{} ", dtype.name()));
    let per = if cx.analysis.chips[cx.shown_chips()].iter().any(Chip::is_part) { " per device" } else { "" };
    let figures = if cx.scenario.figures == Figures::Textbook { ", textbook numbers" } else { "" };
    let engines =
        || cx.analysis.chips[cx.shown_chips()].iter().filter_map(|chip| chip.engine(Unit::Matrix, dtype));
    let star = if engines().any(|engine| engine.is_provisional()) { " (* provisional)" } else { "" };
    // Among many chips a name may have no room for "(as bf16)".
    let is_many = cx.shown_chips().len() > FEW_CHIPS;
    let dagger =
        if is_many && engines().any(|engine| engine.dtype != dtype) { " († stand-in)" } else { "" };
    format!("Speed: {precision}FLOP/s{per}{figures}{star}{dagger}")
}

pub fn chip_key(cx: &Cx, at: usize) -> Key {
    let chips = &cx.analysis.chips;
    Key::new(&chips[at].id).at(chips[..at].iter().filter(|other| other.id == chips[at].id).count())
}

pub fn main_roof(cx: &Cx, at: usize, engine: Engine, dtype: Dtype) -> Roof {
    named_roof(cx, at, engine, dtype, None)
}

fn named_roof(cx: &Cx, at: usize, engine: Engine, dtype: Dtype, kinds: Option<String>) -> Roof {
    let chip = &cx.analysis.chips[at];
    let is_few = cx.shown_chips().len() <= FEW_CHIPS;
    let dagger = if is_few || engine.dtype == dtype { "" } else { "†" };
    let stand_in = kinds.map_or_else(|| describe::stand_in(&engine, dtype), |kinds| format!(" {kinds}"));
    let star = if engine.is_provisional() { "*" } else { "" };
    let bare = format!("{}{star}{dagger}", chip.short_name);
    let (long, short) =
        (format!("{}{star}{stand_in}", format::shortened(&chip.name, 24)), format!("{bare}{stand_in}"));
    let (peak, ridge) = (format::peak(engine.peak), ridge_label(chip, &engine));
    let is_listed = engine.figure.origin.status != Status::Yours;
    let takes = chip.entry.map(|entry| entry.peak_name).filter(|name| is_listed && !name.is_empty());
    let takes = takes.map(|name| format!(", {name}")).unwrap_or_default();
    let names = match is_few {
        true => vec![format!("{long}{takes} · {peak}"), format!("{short} · {peak}"), long, short],
        false => {
            vec![
                format!("{short} · {peak} · {ridge}"),
                format!("{short} · {peak}"),
                format!("{short} · {ridge}"),
                bare,
            ]
        }
    };
    Roof {
        names,
        slope_labels: Vec::from_iter(is_few.then(|| format::bandwidth(chip.bandwidth()))),
        ridge_label: if is_few { ridge } else { String::new() },
        ..bare_roof(cx, at, engine, dtype)
    }
}

fn bare_roof(cx: &Cx, at: usize, engine: Engine, dtype: Dtype) -> Roof {
    Roof {
        key: chip_key(cx, at),
        ink: Ink::Series(at),
        subject: OnChart::Roof { chip: at, unit: Unit::Matrix, dtype }.into(),
        peak: engine.peak.0,
        bandwidth: cx.analysis.chips[at].bandwidth().0,
        is_main: true,
        is_dimmed: false,
        names: Vec::new(),
        slope_labels: Vec::new(),
        ridge_label: String::new(),
    }
}

/// A vector op, or one at another precision, rides a roof of its own.
fn add_other_roofs(plan: &mut Plan, cx: &Cx, op: &OpAnalysis) {
    for at in cx.shown_chips().filter(|&at| op.op.is_on(at)) {
        let (chip, run) = (&cx.analysis.chips[at], &op.on[at]);
        let Some(engine) = run.timing.map(|timing| timing.engine).filter(|_| !op.op.def.only_moves()) else {
            continue;
        };
        let is_drawn =
            |roof: &Roof| roof.peak == engine.peak.0 && OnChart::roof_of(&roof.subject) == Some(at);
        if plan.roofs.iter().any(is_drawn) {
            continue;
        }
        let name = format!("{} {}", chip.short_name, riders(cx, at, engine.peak.0));
        // A roof under the main one starts on its slope. One above it needs a slope of its own.
        let has_slope = plan
            .roofs
            .iter()
            .any(|roof| roof.peak > engine.peak.0 && OnChart::roof_of(&roof.subject) == Some(at));
        plan.roofs.push(Roof {
            key: chip_key(cx, at).and(kind(op, chip, &engine)),
            subject: OnChart::Roof {
                chip: at,
                unit: run.cost.unit,
                dtype: op.op.dtype.unwrap_or(cx.scenario.dtype),
            }
            .into(),
            is_main: !has_slope,
            is_dimmed: !has_slope,
            names: Roof::names_of(&name, &format::peak(engine.peak)),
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
    // The captions speak of the matrix unit and main memory, and would mislead beside an op that is bound by anything else.
    let is_other = |run: &Run| match run.limiter() {
        Some(Limiter::Link(tier)) => tier != Tier::Hbm,
        Some(Limiter::Network(_)) => true,
        limiter => limiter.is_some() && run.cost.unit == Unit::Vector && !cx.chip().0.has_one_unit(),
    };
    let has_caches = cx.analysis.chips[cx.shown_chips()].iter().any(|chip| {
        chip.has_hierarchy && chip.caches().any(|level| level.capacity.is_some() || level.read_rate.is_some())
    });
    if has_caches || cx.op().is_some_and(|op| op.on.iter().any(is_other)) {
        return;
    }
    let which = ["", "", " on both"].get(plan.roofs.len()).unwrap_or(&" on all");
    let between = if low < high { "depends on the chip" } else { "" };
    plan.captions = [format!("memory-bound{which}"), between.into(), format!("compute-bound{which}")];
}

/// Each cache has a ridge of its own, so beside caches this one is named.
fn ridge_label(chip: &Chip, engine: &Engine) -> String {
    let memory = if chip.serves_from_cache() { format!("{} ", chip.memory_name()) } else { String::new() };
    format!("{memory}ridge {}", format::number(chip.ridge(engine).0))
}
