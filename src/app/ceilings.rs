//! The caches and the ceilings of the chips on show, as lines.

use crate::roofs::chip_key;
use crate::{Cx, OnChart};
use roofline_chart::{Ink, Key};
use roofline_core::hardware::{Ceiling, Dtype, Height, Tier, Unit};
use roofline_core::units::{FlopRate, format};
use roofline_plot::{Line, Plan, Roof};

/// With more chips that have caches or ceilings, only the one in focus has the catalogue's drawn.
const MOST_IN_FULL: usize = 2;

fn labels(name: &str, height: Height) -> Vec<String> {
    match format::shortened(name, 48) {
        name if name.is_empty() => vec![height.text()],
        name => vec![format!("{name} · {}", height.text()), name],
    }
}

fn is_in_full(cx: &Cx, at: usize) -> bool {
    let count = cx.analysis.chips[cx.shown_chips()].iter().filter(|chip| chip.has_hierarchy).count();
    // A machine's chips come in pairs, whose lines lie too close to tell apart.
    count <= MOST_IN_FULL && (count == 1 || cx.analysis.chips[at].measured.is_none()) || at == cx.focus
}

/// Those that are drawn with a chip, each with its place in the chip's own list. One of every chip's is the first's.
pub(crate) fn of_chip(cx: &Cx, at: usize, dtype: Dtype) -> Vec<(usize, Ceiling)> {
    let chip = &cx.analysis.chips[at];
    let all = chip
        .engine(Unit::Matrix, dtype)
        .map_or(chip.given_ceilings.clone(), |engine| chip.ceilings(&engine, at));
    let listed = all.len() - chip.given_ceilings.len();
    let is_drawn = |(place, ceiling): &(usize, Ceiling)| match ceiling.chip {
        None => at == cx.shown_chips().start,
        Some(_) => *place >= listed || is_in_full(cx, at),
    };
    all.into_iter().enumerate().filter(is_drawn).collect()
}

pub(crate) fn line(
    cx: &Cx,
    at: usize,
    dtype: Dtype,
    (place, ceiling): &(usize, Ceiling),
    between: [f64; 2],
) -> Line {
    let is_shared = ceiling.chip.is_none() && cx.shown_chips().len() > 1;
    Line {
        key: chip_key(cx, at).and("ceiling").at(*place),
        ink: if is_shared { Ink::Muted } else { Ink::Series(at) },
        subject: OnChart::Ceiling { chip: at, place: *place, dtype }.into(),
        height: ceiling.height,
        between,
        is_dashed: true,
        labels: labels(&ceiling.name, ceiling.height),
    }
}

fn caches(cx: &Cx, at: usize, in_use: [bool; 3]) -> Vec<(Tier, Height)> {
    let chip = &cx.analysis.chips[at];
    let is_wanted = |tier, is_used: bool| {
        is_used
            || chip.has_hierarchy
                && (is_in_full(cx, at) || cx.analysis.ops.iter().any(|op| op.on[at].source() == tier))
    };
    let wanted =
        Tier::CACHES.into_iter().zip(in_use).filter(|&((tier, ..), is_used)| is_wanted(tier, is_used));
    wanted.filter_map(|((tier, ..), _)| Some((tier, Height::Bandwidth(chip.read_rate(tier)?)))).collect()
}

/// `in_use` is by [`Tier::CACHES`]: a level that some op has a dot for is drawn on any chip that has its bandwidth.
pub fn add(plan: &mut Plan, cx: &Cx, dtype: Dtype, in_use: [bool; 3]) {
    for at in cx.shown_chips() {
        add_lines(plan, cx, at, of_chip(cx, at, dtype), caches(cx, at, in_use), dtype);
    }
}

/// For a chart that has a roof for each cache already.
pub fn add_named(plan: &mut Plan, cx: &Cx, dtype: Dtype) {
    add_lines(plan, cx, cx.focus, of_chip(cx, cx.focus, dtype), Vec::new(), dtype);
}

/// Every slope rises to the highest flat, and every flat starts on the steepest slope.
fn add_lines(
    plan: &mut Plan,
    cx: &Cx,
    at: usize,
    ceilings: Vec<(usize, Ceiling)>,
    caches: Vec<(Tier, Height)>,
    dtype: Dtype,
) {
    let (chip, ink) = (&cx.analysis.chips[at], Ink::Series(at));
    let own = || plan.roofs.iter().filter(|roof| roof.ink == ink);
    let Some(top) = own()
        .reduce(|top, roof| if roof.peak > top.peak { roof } else { top })
        .filter(|_| ceilings.len() + caches.len() > 0)
    else {
        return;
    };
    let (mut peak, mut bandwidth) = (top.peak, own().fold(0.0, |most, roof| roof.bandwidth.max(most)));
    let roofs_bandwidth = bandwidth;
    for height in ceilings.iter().map(|(_, ceiling)| ceiling.height).chain(caches.iter().map(|cache| cache.1))
    {
        match height {
            Height::Peak(FlopRate(flat)) => peak = peak.max(flat),
            Height::Bandwidth(slope) => bandwidth = bandwidth.max(slope.0),
        }
    }
    let ends = |height| match height {
        Height::Peak(FlopRate(flat)) => [flat / bandwidth, f64::INFINITY],
        Height::Bandwidth(slope) => [0.0, peak / slope.0],
    };
    let solid = |key: Key, height, between, labels| Line {
        key,
        ink,
        subject: top.subject.clone(),
        height,
        between,
        is_dashed: false,
        labels,
    };
    let mut lines = Vec::new();
    for &(tier, height) in &caches {
        let line = solid(
            chip_key(cx, at).and(chip.tier_id(tier)),
            height,
            ends(height),
            labels(chip.tier_name(tier), height),
        );
        lines.push(Line { subject: OnChart::Cache { chip: at, tier }.into(), ..line });
    }
    // The roofs themselves carry on to meet those.
    for roof in own().filter(|_| bandwidth > roofs_bandwidth) {
        let flat = solid(
            roof.key.and("left"),
            Height::Peak(FlopRate(roof.peak)),
            [roof.peak / bandwidth, roof.ridge()],
            Vec::new(),
        );
        lines.push(Line { subject: roof.subject.clone(), is_dashed: !roof.is_main, ..flat });
    }
    if peak > top.peak {
        lines.push(solid(top.key.and("up"), top.slope(), [top.ridge(), peak / top.bandwidth], Vec::new()));
    }
    lines.extend(ceilings.iter().map(|ceiling| line(cx, at, dtype, ceiling, ends(ceiling.1.height))));
    if lines.iter().any(|line| matches!(line.height, Height::Bandwidth(_)) && !line.labels.is_empty()) {
        let is_plain = |roof: &&mut Roof| {
            roof.is_main && roof.slope_labels.len() == 1 && OnChart::roof_of(&roof.subject) == Some(at)
        };
        for roof in plan.roofs.iter_mut().filter(is_plain) {
            roof.slope_labels = labels(chip.memory_name(), roof.slope());
        }
    }
    plan.lines.extend(lines);
}
