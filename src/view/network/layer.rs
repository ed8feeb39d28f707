//! The network roofline: a slope for each wire beside HBM's, under one sharded matmul.

use super::collective::{members, obstacle};
use super::{focus, op};
use crate::analysis::{Along, Case, Group, Limiter, Transfer};
use crate::hardware::topology::Axes;
use crate::hardware::{Tier, Unit, Wire};
use crate::keyword::Keyword;
use crate::units::{ByteRate, Bytes, format};
use crate::view::chart::{Dot, DotStyle, Plan, Roof};
use crate::view::scene::Key;
use crate::view::text::{Sentence, capitalized};
use crate::view::{Ink, State, Subject, describe, roofline};
use crate::workload::Matmul;
use crate::workload::{Collective, Exchange, Shard};

/// What one chip has for an all-gather over `wire`: the op's own figure where it uses that wire.
fn rate(state: &State, wire: Wire) -> Option<ByteRate> {
    let (chip, at) = (focus(state).0, state.scenario.focus);
    let own = op(state).and_then(|op| op.on[at].transfers().find(|transfer| transfer.wire == wire));
    let probe = Exchange { kind: Collective::AllGather, bytes: Bytes(1.0) };
    own.or_else(|| Group::new(chip, chip.slice, wire, Axes::ALL).transfers(probe)[0])?.rate
}

/// The tokens that one chip handles, where the batch is split among the chips.
pub fn tokens_a_chip(case: &Case, batch: f64) -> Option<f64> {
    let is_split =
        matches!(case.op.shard(), Some(Shard::Data | Shard::Fsdp)) && case.op.varied_param().is(Matmul::m());
    let whole_chip = case.chip.devices / case.chip.devices_shown;
    is_split.then(|| batch * case.shape.share * whole_chip / case.shape.members)
}

pub fn amount(case: &Case, value: f64) -> String {
    match tokens_a_chip(case, value) {
        Some(tokens) if tokens < 10.0 => format!("{} tokens a chip", format::significant(tokens, 2)),
        Some(tokens) => format!("{} tokens a chip", format::count(tokens.ceil())),
        None => describe::amount(case.op.varied_param(), value),
    }
}

pub fn plan(state: &State) -> Plan {
    let (at, (chip, ink), dtype) = (state.scenario.focus, focus(state), roofline::main_dtype(state));
    let y_title = roofline::y_title(state, dtype);
    let mut plan =
        Plan { x_title: "Intensity: FLOPs per byte crossing that link", y_title, ..Plan::default() };
    let Some(engine) = chip.engine(Unit::Matrix, dtype) else { return plan };
    let run = op(state).map(|op| &op.on[at]);
    let lead = run.and_then(|run| run.slowest_transfer()).map_or(Wire::Ici, |transfer| transfer.wire);
    let whole = roofline::main_roof(state, at, engine, dtype);
    let wires = Wire::ALL.iter().filter_map(|&wire| Some((Some(wire), rate(state, wire)?)));
    for (wire, rate) in [(None, chip.bandwidth())].into_iter().chain(wires) {
        let (name, is_lead) = (wire.map_or("HBM", |wire| chip.wire_name(wire)), wire == Some(lead));
        let ridge = (engine.peak / rate).0;
        plan.roofs.push(Roof {
            key: Key::new(name),
            subject: wire.map_or(whole.subject, Subject::Wire),
            bandwidth: rate.0,
            is_dimmed: !is_lead,
            names: if wire.is_none() { whole.names.clone() } else { Vec::new() },
            slope_label: format!("{name} {}", format::bandwidth(rate)),
            ridge_label: if is_lead {
                format!("{name} ridge {}", format::number(ridge))
            } else {
                String::new()
            },
            ..whole.clone()
        });
        if is_lead {
            plan.band = Some([ridge; 2]);
        }
    }
    let Some((run, timing)) = run.and_then(|run| Some((run, run.timing?))) else { return plan };
    let (flops, case) = (run.cost.flops.0, state.analysis.case(state.selected, at));
    let dot = |name: &str, bytes: Bytes, time: Option<f64>, limits: bool| Dot {
        key: Key::new(name).and("dot"),
        ink,
        subject: Subject::Dot { op: state.selected, chip: at },
        intensity: flops / bytes.0,
        rate: flops / time.unwrap_or(0.0).max(timing.compute.0),
        style: if limits { DotStyle::Solid } else { DotStyle::Ring },
        label: format!("over {name}"),
    };
    let (hbm, waits_on_hbm) = (run.link(Tier::Hbm), matches!(timing.limiter, Limiter::Link(_)));
    let on_wire = |transfer: Transfer| {
        let name = chip.wire_name(transfer.wire);
        let dot = dot(
            name,
            transfer.bytes,
            transfer.time().map(|time| time.0),
            transfer.wire == lead && !waits_on_hbm,
        );
        if transfer.waits_on_latency() { Dot { label: format!("{name} latency"), ..dot } } else { dot }
    };
    let mut rider = roofline::rider(state, state.selected);
    rider.dots = run.transfers().filter(|transfer| transfer.rate.is_some()).map(on_wire).collect::<Vec<_>>();
    rider.dots.push(dot("HBM", hbm.bytes(), hbm.time.map(|time| time.0), waits_on_hbm));
    (rider.intensity, rider.handle) = (Along::Network.of(run), amount(&case, case.op.varied_value()));
    plan.riders.push(rider);
    plan
}

pub fn sentence(state: &State) -> Sentence {
    let mut sentence = Sentence::default();
    let ((chip, ink), at) = (focus(state), state.scenario.focus);
    let Some(analysis) = op(state) else {
        sentence.plain("Split a matmul over chips, and each network adds a slope. Choose how to shard one.");
        return sentence;
    };
    let (case, run) = (state.analysis.case(state.selected, at), &analysis.on[at]);
    let is_shared = case.shape.members > 1.0;
    let Some(timing) = run.timing.filter(|_| is_shared) else {
        sentence.plain(&obstacle(state, &case, run).unwrap_or_default());
        return sentence;
    };
    let how = ["", "data-parallel", "fully sharded", "tensor-parallel"]
        [analysis.op.shard().map_or(0, Keyword::index)];
    sentence.plain(&format!("Over {} of {}, this {how} layer is ", members(&case), chip.short_name));
    sentence
        .strong(&describe::verdict(chip, run), ink)
        .plain(&format!(": {}. ", describe::time(chip, timing.seconds)));
    let word = analysis.op.varied_param().word;
    sentence.plain(&match case.crossover().and_then(|crossover| crossover.value) {
        Some(value) if timing.limiter.is_compute() => {
            format!("It stays so down to {}.", amount(&case, value))
        }
        Some(value) => format!("It turns compute-bound at {}.", amount(&case, value)),
        None if analysis.op.shard() == Some(Shard::Tensor)
            && !analysis.op.varied_param().is(Matmul::k())
            && matches!(timing.limiter, Limiter::Network(_)) =>
        {
            format!("No {word} makes it compute-bound: k decides.")
        }
        None => format!("No {word} makes it compute-bound."),
    });
    sentence.plain(&describe::provisional([(chip, timing.engine)].into_iter()));
    sentence.plain(&if run.fits && run.doubt(chip).is_none() {
        String::new()
    } else {
        describe::caveat(chip, run)
    });
    sentence
}

/// The roof of a wire.
pub fn identify(state: &State, wire: Wire) -> (String, Ink, Vec<String>) {
    let (chip, ink) = focus(state);
    let lines = rate(state, wire).zip(chip.engine(Unit::Matrix, roofline::main_dtype(state))).map(
        |(rate, engine)| {
            vec![
                format!("{} a {}, one way", format::bandwidth(rate), chip.noun()),
                format!("ridge at {} FLOP/byte", format::number((engine.peak / rate).0)),
            ]
        },
    );
    (capitalized(chip.wire_name(wire)), ink, lines.unwrap_or_default())
}
