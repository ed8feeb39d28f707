//! The verdicts that a student picks among, each with why the right one is right.

use super::reading::size_in_words;
use super::{Amount, Kind};
use roofline_core::analysis::{Analysis, Bound, Limiter, OpAnalysis, Timing};
use roofline_core::hardware::Chip;
use roofline_core::units::format;

/// One of a few words, and why it is that one.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub options: Vec<String>,
    pub right: usize,
    pub reason: String,
}

impl Choice {
    pub(crate) fn new(options: &[&str], right: usize, reason: String) -> Self {
        Self { options: options.iter().map(|&option| option.into()).collect::<Vec<_>>(), right, reason }
    }
}

pub fn bound(op: &OpAnalysis, at: usize, chip: &Chip, timing: Timing) -> Choice {
    let (name, run) = (&chip.short_name, &op.on[at]);
    let moving =
        run.links().iter().filter_map(|link| link.time).fold(0.0, |longest, time| time.0.max(longest));
    let seconds = |value| Amount { value, kind: Kind::Seconds }.text();
    let (computing, moving) = (seconds(timing.compute.0), seconds(moving));
    let sending = run.slowest_transfer().map(|transfer| seconds(transfer.time().unwrap_or_default().0));
    let reason = match &sending {
        _ if op.op.def.is_point() => {
            format!("The ridge of {name} is {}.", format::number(chip.ridge(&timing.engine).0))
        }
        Some(sending) => {
            format!(
                "On {name}, computing takes {computing}, {} {moving} and the network {sending}.",
                chip.memory_name()
            )
        }
        None => format!("On {name}, computing takes {computing} and moving the bytes takes {moving}."),
    };
    let bounds = &[Bound::Memory, Bound::Compute, Bound::Network][..2 + usize::from(sending.is_some())];
    let right = bounds.iter().position(|&bound| bound == timing.limiter.bound()).unwrap_or(0);
    Choice { options: bounds.iter().map(|bound| format!("{bound}-bound")).collect(), right, reason }
}

pub fn limiter(op: &OpAnalysis, at: usize, chip: &Chip, timing: Timing) -> Choice {
    let mut clocks = vec![(Limiter::Unit(timing.engine.unit), "compute", timing.compute)];
    for link in op.on[at].links() {
        clocks.extend(link.time.map(|time| (Limiter::Link(link.tier), chip.link_name(link.tier), time)));
    }
    clocks.extend(
        op.on[at]
            .transfers()
            .filter_map(|each| Some((Limiter::Network(each.wire), chip.wire_name(each.wire), each.time()?))),
    );
    let times =
        clocks.iter().map(|(_, name, time)| format!("{name} {}", format::seconds(*time))).collect::<Vec<_>>();
    let names = clocks.iter().map(|clock| clock.1).collect::<Vec<_>>();
    let right = clocks.iter().position(|clock| clock.0 == timing.limiter).unwrap_or(0);
    Choice::new(&names, right, format!("The longest clock sets the time: {}.", times.join(", ")))
}

pub fn crosses(op: &OpAnalysis, chip: &Chip, crossover: Option<f64>) -> Choice {
    let (word, name) = (op.op.varied_param().word, &chip.short_name);
    let reason = match crossover {
        Some(value) => format!("It turns compute-bound on {name} at {}.", size_in_words(op, value)),
        None => format!("No {word} is large enough to make it compute-bound on {name}."),
    };
    Choice::new(&["it crosses", "it never crosses"], usize::from(crossover.is_none()), reason)
}

/// Which level serves the op.
pub fn level(op: &OpAnalysis, at: usize, chip: &Chip) -> Option<Choice> {
    let run = &op.on[at];
    let caches: Vec<_> = chip.caches().filter_map(|level| Some((level.tier(), level.capacity?))).collect();
    if caches.is_empty() || !chip.serves_from_cache() {
        return None;
    }
    let names: Vec<_> =
        caches.iter().map(|cache| chip.tier_name(cache.0)).chain([chip.memory_name()]).collect();
    let sizes: Vec<_> = caches
        .iter()
        .zip(&names)
        .map(|(cache, name)| format!("{name} {}", format::si(cache.1.0, "B")))
        .collect();
    let reason = format!(
        "It holds {}. The caches are {}.",
        format::si(run.cost.working_set().0, "B"),
        sizes.join(", ")
    );
    Some(Choice::new(
        &names,
        caches.iter().position(|cache| cache.0 == run.source()).unwrap_or(caches.len()),
        reason,
    ))
}

/// Which of the chip's ceilings is next above a measured op.
pub fn ceiling(analysis: &Analysis, op: &OpAnalysis, at: usize, timing: Timing) -> Option<Choice> {
    let chip = &analysis.chips[at];
    let (all, next) = (chip.ceilings(&timing.engine, at), analysis.next_ceiling(op, at));
    let rate = op.measured_rate().filter(|_| !all.is_empty())?;
    let height = next.as_ref().map_or(timing.flop_rate.0, |next| next.height.at(op.intensity_on(at)));
    let [rate, height] = [rate.0, height].map(|rate| format::si(rate, "FLOP/s"));
    let names: Vec<_> = all.iter().map(|ceiling| ceiling.name.as_str()).chain(["the roof"]).collect();
    let right = all.iter().position(|ceiling| Some(ceiling) == next.as_ref()).unwrap_or(all.len());
    Some(Choice::new(
        &names,
        right,
        format!("It runs at {rate}, and that line is the next above it, at {height}."),
    ))
}
