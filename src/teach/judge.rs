//! Whether a guess is near enough, and if not, which slip gives it.

use super::slip::{Slip, Working};
use super::{Amount, Expression, Kind, Manner, Name};
use roofline_core::units::format;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// A guess this near to a round multiple of the answer, or placed this near to a slip's result, is taken for it.
const NEAR: f64 = 1.12;
/// A typed guess is off from its working only by rounding.
const NEAR_TYPED: f64 = 1.05;
const MOST_SLIPS: usize = 2;

/// How a guess stands to the answer. An author's child with one of these as its `slot` replaces the cause given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Mistake {
    Double,
    Half,
    Eightfold,
    Thousandfold,
    Inverted,
    Shorter,
    Sum,
    Floor,
    High,
    Low,
    /// Of a pick or a goal.
    Wrong,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judgement {
    /// `None` when the guess is right.
    pub mistake: Option<Mistake>,
    /// Those that give the guess.
    pub slips: Vec<Slip>,
    pub headline: String,
    /// The slips in words, or else how to work the answer out. May be empty.
    pub cause: String,
}

fn factor_between(one: f64, other: f64) -> f64 {
    (one / other).max(other / one)
}

/// How to work a reading out, for a hint and for a miss that no slip explains.
pub fn method(expression: &Expression) -> &'static str {
    let is_of_speeds =
        expression.readings().all(|reading| matches!(reading.name(), Some(Name::Time | Name::Rate)));
    match expression.name() {
        Some(Name::Ridge | Name::OpRidge) => "The ridge is the peak divided by the bandwidth.",
        Some(Name::Intensity) => "The intensity is the FLOPs divided by the bytes read and written.",
        Some(Name::Flops) => "Count each multiplication and each addition.",
        Some(Name::Bytes) => "Count every element read or written, then multiply by the bytes in one.",
        Some(Name::ComputeTime) => "Divide the FLOPs by the peak.",
        Some(Name::MemoryTime) => "Divide the bytes by the bandwidth.",
        Some(Name::Time | Name::Bound | Name::Limiter) => {
            "One clock is FLOPs ÷ peak, and the other is bytes ÷ bandwidth. The longer one decides."
        }
        Some(Name::Rate) => "Multiply the intensity by the bandwidth, and stop at the peak.",
        Some(Name::Crossover | Name::Crosses) => {
            "It turns compute-bound at the size where its intensity reaches the ridge."
        }
        Some(Name::Measured) => {
            "Divide the time at best by the share of the roof that such a kernel reaches."
        }
        Some(Name::Share) => "Divide the time at best by the measured time.",
        Some(Name::Diameter) => {
            "Count the hops on the shortest way between the two chips that are farthest apart."
        }
        None if is_of_speeds => "Find the longer clock in each case, and compare those two.",
        _ => "Work from the numbers in the question.",
    }
}

/// The slips that give `guess`, nearest first, each with its result. One that would still pass is no explanation.
fn slips_giving(working: &Working, guess: f64, tolerance: f64) -> Vec<(Slip, f64)> {
    let near = (if working.manner == Manner::Place { NEAR } else { NEAR_TYPED }).min(1.0 + tolerance);
    let all =
        Slip::VARIANTS.iter().flat_map(|&slip| working.results(slip).into_iter().map(move |it| (slip, it)));
    let mut found = all
        .filter(|&(_, result)| factor_between(result, working.answer.value) > 1.0 + tolerance)
        .filter(|&(_, result)| factor_between(result, guess) <= near)
        .collect::<Vec<_>>();
    let nearest = found.iter().fold(near, |least, &(_, result)| least.min(factor_between(result, guess)));
    found.retain(|&(_, result)| factor_between(result, guess) <= nearest * 1.02);
    found.truncate(MOST_SLIPS);
    found
}

/// Whether a guess at a measured time is no more than the op's time at best.
fn is_too_good(working: &Working, guess: f64) -> bool {
    let (first, is_measured) = (&working.expression.first, working.expression.name() == Some(Name::Measured));
    let timing = working.analysis.ops.get(first.op).and_then(|op| op.on.get(first.chip)?.timing);
    is_measured && timing.is_some_and(|timing| guess <= timing.seconds.0 * 1.01)
}

fn mistake(working: &Working, guess: f64, slips: &[Slip]) -> Mistake {
    let (Amount { value, kind }, name) = (working.answer, working.expression.name());
    let is_off_by = |factor: f64| factor_between(factor_between(guess, value), factor) <= NEAR;
    let is_one_clock = slips.contains(&Slip::ComputingOnly) || slips.contains(&Slip::MovingOnly);
    let either = |high, low| if guess > value { high } else { low };
    if is_one_clock && name == Some(Name::Time) {
        Mistake::Shorter
    } else if slips.contains(&Slip::BothClocks) {
        Mistake::Sum
    } else if is_too_good(working, guess) {
        Mistake::Floor
    } else if slips.contains(&Slip::Inverted) {
        Mistake::Inverted
    // A measurement is not worked out, so a round factor in a guess at one is chance.
    } else if is_off_by(2.0) && !matches!(name, Some(Name::Measured | Name::Share)) {
        either(Mistake::Double, Mistake::Half)
    } else if is_off_by(8.0) && !matches!(kind, Kind::Ratio | Kind::Share | Kind::Count) {
        Mistake::Eightfold
    } else if [1e3, 1e6, 1e9].into_iter().any(is_off_by) {
        Mistake::Thousandfold
    } else {
        either(Mistake::High, Mistake::Low)
    }
}

pub fn passed(answer: Amount, guess: f64) -> Judgement {
    let how = if factor_between(guess, answer.value) <= 1.03 { "Right" } else { "Close enough" };
    Judgement { headline: format!("{how}: {}.", answer.full_text()), ..Judgement::default() }
}

/// `tolerance` is the share by which a right guess may be off, either way.
pub fn judge(working: &Working, guess: f64, tolerance: f64) -> Judgement {
    let answer = working.answer;
    let (said, off) = (answer.full_text(), factor_between(guess, answer.value));
    if off <= 1.0 + tolerance {
        return passed(answer, guess);
    }
    let found = slips_giving(working, guess, tolerance);
    let in_words = |(at, &(slip, value)): (usize, &(Slip, f64))| {
        let ((doing, remedy), also) = (slip.words(), if at > 0 { "also " } else { "" });
        format!("{doing} {also}gives {}. {remedy}", Amount { value, ..answer }.full_text())
    };
    let cause = match found.is_empty() {
        false => found.iter().enumerate().map(in_words).collect::<Vec<_>>().join(" "),
        true if is_too_good(working, guess) => {
            "That is its time at best, or less. A real kernel takes longer.".into()
        }
        true => method(working.expression).into(),
    };
    let slips = found.into_iter().map(|(slip, _)| slip).collect::<Vec<_>>();
    let way = if guess > answer.value { "high" } else { "low" };
    let headline = format!("It is {said}. Your answer is {}× too {way}.", format::factor(off));
    Judgement { mistake: Some(mistake(working, guess, &slips)), slips, headline, cause }
}
