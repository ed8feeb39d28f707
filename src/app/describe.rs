//! Ops, limits and marks in a few words.

use crate::capitalized;
use roofline_core::analysis::{Claim, Limit, Limiter, Run};
use roofline_core::hardware::{Chip, Dtype, Engine, Tier, Unit, Wire};
use roofline_core::keyword::Keyword;
use roofline_core::units::{Quantity, Seconds, format};
use roofline_core::workload::{Op, Param};

/// What lists and handles call an op.
pub fn op_name(op: &Op) -> String {
    format::shortened(op.name(), 18)
}

/// As the subject of a sentence: "this matmul".
pub fn op_phrase(op: &Op) -> String {
    match op.name {
        Some(_) => format!("“{}”", op_name(op)),
        None => format!("this {}", op.def.noun),
    }
}

/// A chip in a sentence. Half of one must not pass for the whole.
pub fn chip(chip: &Chip) -> String {
    if chip.is_part() { format!("one {} device", chip.short_name) } else { chip.short_name.clone() }
}

/// A sentence to add when any of these peaks is provisional. Otherwise empty.
pub fn provisional<'a>(engines: impl Iterator<Item = (&'a Chip, Engine)>) -> String {
    let names = engines
        .filter(|(_, engine)| engine.is_provisional())
        .map(|(chip, _)| chip.short_name.as_str())
        .collect::<Vec<_>>();
    match names[..] {
        [] => String::new(),
        [name] => format!(" The peak of {name} is provisional."),
        _ => format!(" The peaks of {} are provisional.", format::list(&names, "and")),
    }
}

/// A value of a parameter with its word or unit: "batch 448".
pub fn amount(param: &Param, value: f64) -> String {
    match param.quantity() {
        Quantity::Intensity => format!("{} FLOP/byte", format::significant(value, 4)),
        Quantity::Count => format!("{} {}", param.word, format::count(value)),
        Quantity::Bytes => format::size(value),
        quantity => format::si(value, quantity.unit()),
    }
}

/// A parameter as a form or an axis calls it: "m (batch)".
pub fn param(param: &Param) -> String {
    // A matmul's key `batch` counts its products. On screen that word belongs to its rows.
    let is_word_alone = [param.word, "batch"].contains(&param.key);
    if is_word_alone { param.word.into() } else { format!("{} ({})", param.key, param.word) }
}

/// An intensity, as a fraction where that is what it is: `1/6`.
fn intensity(value: f64) -> String {
    let inverse = value.recip().round();
    if inverse > 1.0 && (inverse * value - 1.0).abs() < 1e-9 {
        format!("1/{inverse}")
    } else {
        format::number(value)
    }
}

/// Why `op`, which is at the intensity `now`, went no further.
pub fn limit(op: &Op, now: f64, limit: Limit) -> String {
    let (phrase, param) = (op_phrase(op), op.varied_param());
    let (word, here) = (param.word, amount(param, op.varied_value()));
    capitalized(&match limit {
        Limit::Flat if now == 0.0 => {
            format!("{phrase} does no arithmetic, so it is 0 FLOP per byte at every size.")
        }
        Limit::Flat if now.is_infinite() => {
            format!("{phrase} moves no bytes through main memory at any size.")
        }
        Limit::Flat if op.def.params.len() == 1 && op.name.is_none() => {
            let article = if op.def.noun.starts_with('a') { "an" } else { "a" };
            format!("{article} {} is {} FLOP per byte at every size.", op.def.noun, intensity(now))
        }
        Limit::Flat => format!(
            "{phrase} is {} FLOP per byte however {word} changes: its FLOPs and its bytes grow together.",
            intensity(now)
        ),
        Limit::Least => format!("it stops at {here}: that is the least that {phrase} can have."),
        Limit::Most => format!("it stops at {here}: that is the most that {phrase} can have."),
        Limit::Levels(level) => format!(
            "changing {word} cannot take {phrase} past {} FLOP per byte. Its other dimensions set that limit.",
            intensity(level.0)
        ),
    })
}

/// "compute-bound", or "memory-bound" with the link named where it is not HBM.
pub fn verdict(chip: &Chip, run: &Run) -> String {
    match run.limiter() {
        None if run.transfers().any(|transfer| transfer.wire == Wire::D2d && transfer.rate.is_none()) => {
            "no die-to-die link".into()
        }
        None => "lacks this precision".into(),
        Some(limiter) => bound(chip, limiter),
    }
}

pub fn bound(chip: &Chip, limiter: Limiter) -> String {
    match limiter {
        Limiter::Unit(_) | Limiter::Link(Tier::Hbm) => format!("{}-bound", limiter.bound()),
        _ => format!("{}-bound ({})", limiter.bound(), limiter.resource(chip)),
    }
}

/// What a chip lacks, when it cannot run `op`: "fp64 peak".
pub fn lacking(op: &Op, chip: &Chip, dtype: Dtype) -> String {
    match op.wire() {
        Some(Wire::D2d) if chip.wire_rate(Wire::D2d).is_none() => "die-to-die bandwidth".into(),
        _ => format!("{} peak", op.dtype.unwrap_or(dtype).name()),
    }
}

/// A time and what kind of claim it is.
pub fn time(claim: Claim, seconds: Seconds) -> String {
    match claim {
        _ if seconds.0 == 0.0 => "no known time".into(),
        Claim::Floor => format!("{} {}", format::seconds(seconds), claim.words()),
        _ => format!("an {} {}", claim.words(), format::seconds(seconds)),
    }
}

/// To follow a comparison of times that are expectations.
pub const EXPECTED: &str = " That is expected with uniform routing.";

/// A heading for times of one kind.
pub fn time_title(claim: Claim) -> &'static str {
    ["Time at best", "Expected time", "Estimated time"][claim as usize]
}

/// Whether an op has room on a chip. One whose size is unknown is taken to.
pub fn fits(op: &Op, run: &Run) -> bool {
    run.fits || op.may_reread()
}

pub fn engine(engine: &Engine) -> String {
    match engine.unit {
        Unit::Matrix => format!("{} matrix unit", engine.dtype.name()),
        Unit::Vector => "vector unit".into(),
    }
}

/// " (as bf16)" or " (provisional)", to follow a peak that is not what it seems.
pub fn peak_caveat(engine: &Engine, asked: Dtype) -> String {
    stand_in(engine, asked) + if engine.is_provisional() { " (provisional)" } else { "" }
}

/// " (as bf16)" where another precision stands in for the one asked for. Otherwise empty.
pub fn stand_in(engine: &Engine, asked: Dtype) -> String {
    if engine.dtype == asked { String::new() } else { format!(" (as {})", engine.dtype.name()) }
}

/// "3.4× faster" or "2× slower". `None` when the times are as good as equal, or one is unknown.
pub fn speed_change(before: Seconds, after: Seconds) -> Option<String> {
    let (ratio, way) =
        if after <= before { (before.0 / after.0, "faster") } else { (after.0 / before.0, "slower") };
    (ratio >= 1.005 && ratio.is_finite()).then(|| format!("{}× {way}", format::factor(ratio)))
}

/// What to add to a verdict about an op that does not fit, or that is in doubt. It may be empty.
pub fn caveat(chip: &Chip, op: &Op, run: &Run) -> String {
    let misfit =
        if fits(op, run) { String::new() } else { format!(" It does not fit on {}.", chip.short_name) };
    misfit
        + &run.doubt(chip).map(|doubt| doubt_on(&doubt.subject(chip), &chip.short_name)).unwrap_or_default()
}

pub fn doubt_on(figure: &str, chips: &str) -> String {
    format!(" An unpublished {figure} could change that on {chips}.")
}

/// How near a measurement comes to one chip's floor.
pub fn share_of_roof(op: &Op, run: &Run) -> Option<String> {
    let share = match op.given_rate() {
        Some(rate) => rate.0 / run.timing?.flop_rate.0,
        None => run.timing.filter(|_| !op.def.is_point())?.seconds.0 / op.measured?.0,
    };
    Some(match share > 1.0 {
        true => format!("{}× above the roof", format::factor(share)),
        false => format!("{}% of the roof’s speed", format::significant(share * 100.0, 3)),
    })
}

/// To the nearest whole one, except that a small share is not called none.
pub fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.005 {
        "<1%".into()
    } else {
        format!("{}%", format::count((share * 100.0).round()))
    }
}
