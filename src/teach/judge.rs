//! Whether a guess is near enough, and if not, which slip would explain it.

use super::{Amount, Expression, Kind, Name};
use roofline_core::analysis::Analysis;
use roofline_core::hardware::Tier;
use roofline_core::units::format;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// A guess this near to a known slip's result is taken for that slip.
const NEAR: f64 = 1.12;

/// An author's child with one of these as its `slot` replaces the cause given here.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// `None` when the guess is right.
    pub mistake: Option<Mistake>,
    pub headline: String,
    /// What probably led to the mistake, or why the answer is what it is. May be empty.
    pub cause: String,
}

fn is_within(guess: f64, answer: f64, factor: f64) -> bool {
    (guess / answer).max(answer / guess) <= factor
}

/// How to work a reading out, for a hint and for a miss that no slip explains.
pub fn method(expression: &Expression) -> &'static str {
    match expression.name() {
        Some(Name::Ridge) => "The ridge is the peak divided by the bandwidth.",
        Some(Name::Intensity) => "Count the FLOPs, count the bytes read and written, and divide.",
        Some(Name::Flops) => "Count each multiplication and each addition.",
        Some(Name::Bytes) => "Count every element read or written, then multiply by the bytes in one.",
        Some(Name::ComputeTime) => "Divide the FLOPs by the peak.",
        Some(Name::MemoryTime) => "Divide the bytes by the bandwidth.",
        Some(Name::Time | Name::Bound | Name::Limiter) => {
            "Work out FLOPs ÷ peak and bytes ÷ bandwidth. The longer one decides."
        }
        Some(Name::Rate) => "Multiply the intensity by the bandwidth, and stop at the peak.",
        Some(Name::Crossover | Name::Crosses) => {
            "Look for the size at which the intensity reaches the ridge."
        }
        Some(Name::Measured | Name::Share) => {
            "Divide the floor by the share of the roof that such a kernel reaches."
        }
        _ => "Work from the figures in the question.",
    }
}

fn factor_of_two(name: Option<Name>, kind: Kind, is_high: bool) -> &'static str {
    const ELEMENTS: &str = "Did you count elements where it takes bytes? A bf16 element is two bytes.";
    const MULTIPLY_ADD: &str = "Did you count a multiply and its add as one FLOP? They are two.";
    match (name, is_high) {
        (Some(Name::Intensity), true) | (Some(Name::Bytes | Name::MemoryTime), false) => ELEMENTS,
        (Some(Name::Intensity | Name::Flops | Name::ComputeTime), false) => MULTIPLY_ADD,
        (Some(Name::Ridge | Name::Peak), _) => {
            "Check that the peak is the dense one at this precision, and covers as much of the chip as the bandwidth does."
        }
        _ if kind == Kind::Ratio => "Check that you counted both changes, and each only once.",
        _ => "Look for a two: two FLOPs in a multiply-add, or two bytes in a bf16 element.",
    }
}

/// Slips that only a time can have.
fn slip_of_clocks(
    expression: &Expression,
    analysis: &Analysis,
    guess: f64,
) -> Option<(Mistake, &'static str)> {
    let run = analysis.ops.get(expression.first.op)?.on.get(expression.first.chip)?;
    let timing = run.timing?;
    let (compute, memory) = (timing.compute.0, run.link(Tier::Hbm).time?.0);
    let is = |time: f64| is_within(guess, time, NEAR);
    match expression.name()? {
        Name::Time if is(compute.min(memory)) => {
            Some((Mistake::Shorter, "That is the shorter clock. The op is not done until the longer one is."))
        }
        Name::Time if is(compute + memory) => Some((
            Mistake::Sum,
            "That is the sum of the two clocks. They run at the same time, so only the longer one counts.",
        )),
        Name::Measured if guess <= timing.seconds.0 * 1.01 => Some((
            Mistake::Floor,
            "That is the floor, or under it. A real kernel takes longer than its floor.",
        )),
        _ => None,
    }
}

fn slip(expression: &Expression, analysis: &Analysis, guess: f64, answer: Amount) -> (Mistake, &'static str) {
    let is_high = guess > answer.value;
    let off = (guess / answer.value).max(answer.value / guess);
    let is_off_by = |factor: f64| is_within(off, factor, NEAR);
    let can_invert = matches!(answer.kind, Kind::Ratio | Kind::Intensity | Kind::Share);
    match slip_of_clocks(expression, analysis, guess) {
        Some(slip) => slip,
        None if can_invert && is_within(guess, answer.value.recip(), NEAR) => (
            Mistake::Inverted,
            if answer.kind == Kind::Intensity {
                "The ratio is upside down: that is bytes per FLOP. Put the FLOPs on top."
            } else {
                "The ratio is upside down. Swap the top and the bottom."
            },
        ),
        // A measurement is not worked out, so a round factor in a guess at one is chance.
        None if is_off_by(2.0) && !matches!(expression.name(), Some(Name::Measured | Name::Share)) => (
            if is_high { Mistake::Double } else { Mistake::Half },
            factor_of_two(expression.name(), answer.kind, is_high),
        ),
        None if is_off_by(8.0) && !matches!(answer.kind, Kind::Ratio | Kind::Share | Kind::Count) => {
            (Mistake::Eightfold, "Did you take bits for bytes? A byte is eight bits.")
        }
        None if [1e3, 1e6, 1e9].into_iter().any(is_off_by) => (
            Mistake::Thousandfold,
            "A prefix has slipped. Each step of µ, m, one, k, M, G and T is a factor of a thousand.",
        ),
        None => (if is_high { Mistake::High } else { Mistake::Low }, method(expression)),
    }
}

/// `tolerance` is the share by which a right guess may be off, either way.
pub fn judge(
    expression: &Expression,
    analysis: &Analysis,
    guess: f64,
    answer: Amount,
    tolerance: f64,
) -> Judgement {
    let said = answer.full_text();
    if is_within(guess, answer.value, 1.0 + tolerance) {
        let how = if is_within(guess, answer.value, 1.03) { "Right" } else { "Close enough" };
        return Judgement { mistake: None, headline: format!("{how}: {said}."), cause: String::new() };
    }
    let (mistake, cause) = slip(expression, analysis, guess, answer);
    let (off, way) =
        if guess > answer.value { (guess / answer.value, "high") } else { (answer.value / guess, "low") };
    // A factor of eight is often chance, so the method goes with it.
    let method = if mistake == Mistake::Eightfold {
        format!(" If not: {}", method(expression))
    } else {
        String::new()
    };
    let headline = format!("It is {said}. Your answer is {}× too {way}.", format::factor(off));
    Judgement { mistake: Some(mistake), headline, cause: format!("{cause}{method}") }
}
