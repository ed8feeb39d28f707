//! The one plain sentence.

use crate::{Cx, Sentence, capitalized, describe, marks};
use roofline_chart::Ink;
use roofline_core::analysis::{Analysis, Bound, Limiter, OpAnalysis, Run, Timing, is_cached};
use roofline_core::hardware::{Ceiling, Chip, Tier};
use roofline_core::units::format;

/// A chip that can run the op.
struct Runner<'a> {
    chip: &'a Chip,
    at: usize,
    ink: Ink,
    run: &'a Run,
    timing: Timing,
    fits: bool,
}

impl Runner<'_> {
    fn verdict(&self) -> String {
        describe::verdict(self.chip, self.run)
    }

    fn say(&self, sentence: &mut Sentence) {
        // Only the chip's name takes its colour, or the colour would read as the verdict's.
        sentence
            .strong(&self.verdict(), Ink::Text)
            .plain(" on ")
            .strong(&describe::chip(self.chip), self.ink);
    }
}

pub fn sentence(cx: &Cx) -> Sentence {
    match cx.op() {
        Some(op) => verdict(cx.analysis, op),
        None => {
            let mut sentence = Sentence::default();
            sentence
                .plain("Left of a chip’s ridge an op is memory-bound. Right of it, the op is compute-bound.");
            sentence
        }
    }
}

/// "v5e", "v5e and v6e", or "7 chips".
pub fn chips(names: &[&str]) -> String {
    if names.len() > 3 { format!("{} chips", names.len()) } else { format::list(names, "and") }
}

fn runners<'a>(analysis: &'a Analysis, op: &'a OpAnalysis) -> Vec<Runner<'a>> {
    let mut runners = Vec::new();
    for (at, run) in op.drawn() {
        runners.extend(run.timing.map(|timing| Runner {
            chip: &analysis.chips[at],
            at,
            ink: Ink::Series(at),
            run,
            timing,
            fits: describe::fits(&op.op, run),
        }));
    }
    runners
}

/// Which level holds the op on the first two chips, where their caches choose.
pub fn add_levels_of_pair(sentence: &mut Sentence, analysis: &Analysis, op: &OpAnalysis) {
    let mut pair = runners(analysis, op);
    pair.truncate(2);
    add_serving_levels(sentence, op, &pair);
}

pub fn verdict(analysis: &Analysis, op: &OpAnalysis) -> Sentence {
    let (mut sentence, runners) = (Sentence::default(), runners(analysis, op));
    if let Some(first) = runners.first().filter(|_| marks::is_as_given(op)) {
        as_given(&mut sentence, op, first);
    } else if let Some(first) = runners.first() {
        sentence.plain(&lead(op, first));
        match &runners[..] {
            [only] => one_chip(&mut sentence, op, only),
            [a, b] if a.timing.seconds >= b.timing.seconds => two_chips(&mut sentence, a, b),
            [a, b] => two_chips(&mut sentence, b, a),
            _ => many_chips(&mut sentence, &runners),
        }
    }
    if let [only] = &runners[..]
        && !(op.op.def.is_point() && only.run.source() < Tier::Hbm)
    {
        let ceiling = analysis.next_ceiling(op, only.at).filter(|ceiling| !ceiling.name.is_empty());
        let words = |ceiling: Ceiling| {
            format!(" The next ceiling above that run is “{}”.", format::shortened(&ceiling.name, 32))
        };
        if let Some(measured) =
            op.op.measured.filter(|_| !marks::is_as_given(op) && (ceiling.is_some() || only.chip.is_cpu()))
        {
            sentence.plain(&format!(" A real run took {}.", format::seconds(measured)));
        }
        sentence.plain(&ceiling.map(words).unwrap_or_default());
    }
    add_serving_levels(&mut sentence, op, &runners);
    // Among many chips the chart's asterisks say it, and the sentence stays short.
    sentence.plain(&describe::provisional(
        runners.iter().filter(|_| runners.len() <= 3).map(|runner| (runner.chip, runner.timing.engine)),
    ));
    add_caveats(&mut sentence, analysis, op, runners.is_empty());
    sentence
}

/// Of a published result, against the first roof that it is under.
fn as_given(sentence: &mut Sentence, op: &OpAnalysis, on: &Runner) {
    let subject = match (&op.op.name, &op.op.group) {
        (None, Some(group)) => format!("“{}”", format::shortened(group, 18)),
        _ => capitalized(&describe::op_phrase(&op.op)),
    };
    let rate = format::si(op.measured_rate().unwrap_or_default().0, "FLOP/s");
    let share = describe::share_of_roof(&op.op, on.run).unwrap_or_default();
    // Such a point says nothing of the other levels, so it has no verdict unless its own level limits it.
    if let Some(intensity) =
        on.run.intensity().filter(|_| on.run.source() < Tier::Hbm && on.run.is_compute_bound())
    {
        let (intensity, cache) = (format::number(intensity.0), on.chip.tier_name(on.run.source()));
        sentence.plain(&format!("{subject} reached {rate}. At {intensity} FLOP/byte of {cache} traffic, {cache} does not limit it on "));
        sentence.strong(&describe::chip(on.chip), on.ink).plain(".");
        return;
    }
    sentence.plain(&format!("{subject} reached {rate}, which is {share}. "));
    let at_cache = match on.timing.limiter {
        Limiter::Link(tier) => op.cost.counted_at(tier).map(|bytes| op.cost.flops / bytes),
        _ => None,
    };
    sentence.plain(&match at_cache.or(on.run.intensity()) {
        Some(intensity) => format!("At {} FLOP/byte it is ", format::number(intensity.0)),
        None => "It is ".into(),
    });
    on.say(sentence);
    sentence.plain(".");
}

/// Which level holds the op, on each chip whose caches choose for themselves.
fn add_serving_levels(sentence: &mut Sentence, op: &OpAnalysis, runners: &[Runner]) {
    let has_choice = |runner: &&Runner| {
        is_cached(&op.op, runner.chip) && runner.chip.caches().any(|level| level.capacity.is_some())
    };
    let Some(first) = runners.iter().find(has_choice).filter(|_| runners.len() <= 2) else { return };
    let place = |runner: &Runner| {
        let on = if runners.len() > 1 { format!(" on {}", runner.chip.short_name) } else { String::new() };
        let (chip, source) = (runner.chip, runner.run.source());
        let nearest = chip.caches().find(|level| level.capacity >= Some(runner.run.cost.working_set()));
        if let Some(cache) = nearest.map(|level| level.tier()).filter(|&cache| cache != source) {
            return format!(
                "fit in {}{on}, whose bandwidth is unknown, so this is the time from {}",
                chip.tier_name(cache),
                chip.tier_name(source)
            );
        }
        match source {
            Tier::Hbm if runner.fits && runners.len() == 1 => {
                format!("fit in no cache{on}, so they come from {}", runner.chip.memory_name())
            }
            Tier::Hbm => format!("fit in no cache{on}"),
            cache => format!("fit in {}{on}", runner.chip.tier_name(cache)),
        }
    };
    let places: Vec<_> = runners.iter().filter(has_choice).map(place).collect();
    sentence.plain(&format!(
        " Its {} {}.",
        format::capacity(first.run.cost.working_set()),
        places.join(", and ")
    ));
}

fn lead(op: &OpAnalysis, first: &Runner) -> String {
    let phrase = if op.op.def.is_point() && op.op.name.is_none() {
        "an op".into()
    } else {
        describe::op_phrase(&op.op)
    };
    match op.intensity_on(first.at) {
        _ if op.cost.flops.0 == 0.0 => format!("With no arithmetic to do, {phrase} is "),
        _ if op.cost.exchange.is_some() => format!("Sharded over chips, {phrase} is "),
        _ if op.drawn().any(|(_, run)| run.bytes() != first.run.bytes()) => {
            format!("Placed for each chip, {phrase} is ")
        }
        f64::INFINITY => format!("With no {} traffic {phrase} is ", first.chip.memory_name()),
        intensity => format!("At {} FLOP/byte {phrase} is ", format::number(intensity)),
    }
}

fn one_chip(sentence: &mut Sentence, op: &OpAnalysis, only: &Runner) {
    let claim = only.run.claim(only.chip);
    only.say(sentence);
    sentence.plain(&match op.op.def.is_point() {
        true => format!(", and reaches {} {}.", format::si(only.timing.flop_rate.0, "FLOP/s"), claim.words()),
        false => format!(", and takes {}.", describe::time(claim, only.timing.seconds)),
    });
}

fn two_chips(sentence: &mut Sentence, slow: &Runner, fast: &Runner) {
    let speed_up =
        describe::speed_change(slow.timing.seconds, fast.timing.seconds).filter(|_| slow.fits && fast.fits);
    if slow.verdict() != fast.verdict() {
        slow.say(sentence);
        sentence.plain(" and ");
        fast.say(sentence);
        // That an op can turn memory-bound and get faster is the surprise worth a word.
        let still = if fast.timing.limiter.is_compute() { "" } else { "still " };
        sentence.plain(&speed_up.map_or(".".into(), |speed_up| format!(", where it is {still}{speed_up}.")));
        return;
    }
    sentence.strong(&format!("{} on both", slow.verdict()), Ink::Text);
    let Some(speed_up) = speed_up else {
        sentence.plain(" chips.");
        return;
    };
    sentence.plain(match fast.timing.limiter {
        _ if slow.chip.overhead.0 + fast.chip.overhead.0 > 0.0 || slow.run.bytes() != fast.run.bytes() => {
            " chips, and "
        }
        Limiter::Unit(_) if slow.run.cost.executed != fast.run.cost.executed => " chips, and ",
        _ if slow.timing.limiter.is_compute() && slow.run.cost.flops != fast.run.cost.flops => " chips, and ",
        Limiter::Unit(_) => " chips, so peak FLOP/s decides: ",
        Limiter::Link(_) => " chips, so bandwidth decides: ",
        Limiter::Network(_) => " chips, and ",
    });
    sentence.strong(&describe::chip(fast.chip), fast.ink).plain(&format!(" is {speed_up}."));
}

fn many_chips(sentence: &mut Sentence, runners: &[Runner]) {
    let sides = [Bound::Compute, Bound::Memory, Bound::Network].map(|bound| {
        let members =
            runners.iter().filter(|runner| runner.timing.limiter.bound() == bound).collect::<Vec<_>>();
        (format!("{bound}-bound"), members)
    });
    for (at, (verdict, members)) in sides.iter().filter(|(_, members)| !members.is_empty()).enumerate() {
        sentence.plain(if at > 0 { ", and " } else { "" }).strong(verdict, Ink::Text).plain(" on ");
        if members.len() == runners.len() || members.len() > 3 {
            let all = if members.len() == runners.len() { "all " } else { "" };
            sentence.plain(&format!("{all}{} chips", members.len()));
            continue;
        }
        for (at, member) in members.iter().enumerate() {
            let joint = if at == 0 {
                ""
            } else if at + 1 == members.len() {
                " and "
            } else {
                ", "
            };
            sentence.plain(joint).strong(&member.chip.short_name, member.ink);
        }
    }
    sentence.plain(".");
    let fitting = || runners.iter().filter(|runner| runner.fits);
    let beats_all = |fast: &&Runner| {
        fitting().all(|other| other.ink == fast.ink || other.timing.seconds > fast.timing.seconds)
    };
    if let Some(fastest) = fitting().find(beats_all) {
        sentence.plain(" It is fastest on ").strong(&describe::chip(fastest.chip), fastest.ink);
        sentence.plain(match fitting().count() {
            1 => ", the one that holds it.",
            count if count < runners.len() => ", of those that hold it.",
            _ => ".",
        });
    }
}

fn add_caveats(sentence: &mut Sentence, analysis: &Analysis, op: &OpAnalysis, is_first: bool) {
    let pairs = || op.drawn().map(|(at, run)| (&analysis.chips[at], run));
    let those = |test: &dyn Fn(&Chip, &Run) -> bool| -> Vec<&str> {
        pairs().filter(|(chip, run)| test(chip, run)).map(|(chip, _)| chip.short_name.as_str()).collect()
    };
    let lacking = those(&|_, run| run.timing.is_none());
    if let Some((chip, _)) = pairs().find(|(_, run)| run.timing.is_none()) {
        let (gap, figure) =
            (if is_first { "" } else { " " }, describe::lacking(&op.op, chip, analysis.dtype));
        sentence.plain(&format!("{gap}There is no known {figure} for {}.", chips(&lacking)));
    }
    if let Some((chip, doubt)) = pairs().find_map(|(chip, run)| Some((chip, run.doubt(chip)?))) {
        let doubted = chips(&those(&|chip, run| run.doubt(chip) == Some(doubt)));
        sentence.plain(&describe::doubt_on(&doubt.subject(chip), &doubted));
    }
    if op.cost.is_expected && analysis.chips.len() > 1 {
        sentence.plain(describe::EXPECTED);
    }
    let overfull = those(&|_, run| run.timing.is_some() && !describe::fits(&op.op, run));
    if !overfull.is_empty() {
        let is_hbm = op
            .on
            .iter()
            .all(|run| run.placement.iter().all(|&tier| tier == Tier::Hbm) && run.cost.buffers.0 == 0.0);
        let memory =
            if is_hbm { format!("in {} ", Chip::shared_memory_name(&analysis.chips)) } else { String::new() };
        sentence.plain(&format!(" It does not fit {memory}on {}.", chips(&overfull)));
    }
}
