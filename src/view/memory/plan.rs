//! One roof for each tier's link, and the op's dot on each.

use super::{Placed, tiers};
use crate::analysis::Limiter;
use crate::hardware::{Chip, Engine, Tier, Unit};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::chart::{Dot, DotStyle, Plan, Roof};
use crate::view::scene::Key;
use crate::view::text::capitalized;
use crate::view::{Ink, State, Subject, roofline};

/// The unit that runs the selected op, or else the matrix unit.
fn engine(state: &State) -> Option<Engine> {
    let at = state.scenario.focus;
    match state.op().filter(|op| !op.op.def.only_moves()) {
        Some(op) => op.on[at].timing.map(|timing| timing.engine),
        None => state.analysis.engine(at),
    }
}

fn link_title(chip: &Chip, tier: Tier) -> String {
    if tier == Tier::Host { "Host over PCIe".into() } else { capitalized(chip.link_name(tier)) }
}

pub fn plan(state: &State) -> Plan {
    let (at, placed) = (state.scenario.focus, Placed::of(state));
    let chip = &state.analysis.chips[at];
    let dtype = state.op().and_then(|op| op.op.dtype).unwrap_or(state.scenario.dtype);
    let mut plan = Plan {
        x_title: "Intensity: FLOPs per byte crossing that link",
        y_title: roofline::y_title(state, dtype),
        ..Plan::default()
    };
    let Some(engine) = engine(state) else { return plan };
    // With compute as the limiter no link stands out, and HBM's roof is the familiar one.
    let limiter = placed.as_ref().and_then(|placed| placed.run.limiter());
    let lead = if let Some(Limiter::Link(tier)) = limiter { tier } else { Tier::Hbm };
    let mut whole = roofline::main_roof(state, at, engine, dtype);
    if engine.unit == Unit::Vector {
        let peak = if engine.is_assumed() { "peak unpublished".into() } else { format::peak(engine.peak) };
        whole.names =
            vec![format!("{} vector · {peak}", chip.short_name), format!("{} vector", chip.short_name)];
    }
    for &tier in tiers(state) {
        let Some(rate) = chip.read_rate(tier) else { continue };
        plan.roofs.push(Roof {
            key: Key::new(tier.name()),
            subject: Subject::Link(tier),
            bandwidth: rate.0,
            is_dimmed: tier != lead,
            // All the roofs share one flat part, which needs naming once.
            names: if plan.roofs.is_empty() { whole.names.clone() } else { Vec::new() },
            slope_label: format!("{} {}", link_title(chip, tier), format::bandwidth(rate)),
            ridge_label: String::new(),
            ..whole.clone()
        });
    }
    if state.op().is_some() {
        let mut rider = roofline::rider(state, state.selected);
        if let Some(placed) = &placed {
            rider.dots.retain(|dot| dot.style == DotStyle::Diamond);
            // The limiting dot is painted last, and labelled first.
            rider.dots.extend(
                tiers(state)
                    .iter()
                    .filter(|&&tier| tier != lead)
                    .chain([&lead])
                    .filter_map(|&tier| dot(placed, tier, tier == lead)),
            );
        }
        plan.riders.push(rider);
    }
    plan
}

/// Where the op would be if this link and the compute unit were all that there is.
fn dot(placed: &Placed, tier: Tier, is_lead: bool) -> Option<Dot> {
    let (run, op) = (placed.run, placed.state.selected);
    let (timing, link, flops) = (run.timing?, run.link(tier), run.cost.flops.0);
    let ((bytes, _), time) = link.timed(placed.chip).zip(link.time)?;
    let label = match (is_lead, timing.limiter) {
        (true, Limiter::Unit(_)) => "compute limits this op".into(),
        (true, Limiter::Network(_)) => "the network limits this op".into(),
        (true, Limiter::Link(_)) => "limits this op".into(),
        _ if flops == 0.0 => return None,
        _ if bytes.0 == 0.0 && tier == Tier::Host => "nothing crosses PCIe".into(),
        _ => String::new(),
    };
    Some(Dot {
        key: Key::new(tier.name()).and("dot"),
        ink: placed.ink,
        subject: Subject::OnLink { op, tier },
        intensity: if flops > 0.0 { flops / bytes.0 } else { 0.0 },
        rate: match timing.limiter {
            Limiter::Network(_) if is_lead => timing.flop_rate.0,
            _ if flops > 0.0 => flops / time.0.max(timing.compute.0),
            _ => 0.0,
        },
        style: if is_lead { DotStyle::Solid } else { DotStyle::Ring },
        label,
    })
}

/// A link's roof, or the dot of `op` on it.
pub fn identify(state: &State, tier: Tier, op: Option<usize>) -> (String, Ink, Vec<String>) {
    let at = state.scenario.focus;
    let chip = &state.analysis.chips[at];
    let mut lines = Vec::new();
    if let Some(run) = op.map(|op| &state.analysis.ops[op].on[at]) {
        let link = run.link(tier);
        match link.timed(chip).zip(link.time) {
            Some(((bytes, _), time)) if bytes.0 > 0.0 => {
                lines.push(format!("{} in {}", format::si(bytes.0, "B"), format::seconds(time)));
                lines.push(format!("{} FLOPs per byte", format::number((run.cost.flops / bytes).0)));
            }
            _ => lines.push("Nothing crosses this link.".into()),
        }
    } else if let Some((engine, rate)) = engine(state).zip(chip.read_rate(tier)) {
        lines.push(format::bandwidth(rate));
        lines.extend(
            (!engine.is_assumed())
                .then(|| format!("ridge at {} FLOP/byte", format::number((engine.peak / rate).0))),
        );
    }
    (link_title(chip, tier), Ink::Series(at), lines)
}
