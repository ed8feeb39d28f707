//! A task as its author poses it: the attributes `task`, `ask` and `within`.

use super::slip::Working;
use super::{Amount, Choice, Expression, Goal, Judgement, Mistake, Name, Value, judge};
use roofline_core::analysis::Analysis;
use roofline_core::scenario::{Problems, read_keyword};
use roofline_core::units::{Quantity, read_number};
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Wide enough for mental arithmetic, and for a finger on a log axis.
const TYPED_TOLERANCE: f64 = 0.15;
const PLACED_TOLERANCE: f64 = 0.25;

/// How the student answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Manner {
    Estimate,
    Pick,
    Place,
    Reach,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Amount { amount: Amount, tolerance: f64 },
    Choice(Choice),
    Goal(Goal),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub manner: Manner,
    pub subject: Expression,
    pub answer: Answer,
}

impl Question {
    /// `within` may be empty.
    pub fn new(manner: &str, ask: &str, within: &str, analysis: &Analysis) -> Result<Self, Problems> {
        let manner =
            read_keyword(manner, "kind of task").map_err(|error| Problems::one("task", error.into()))?;
        let tolerance = match within {
            "" if manner == Manner::Place => PLACED_TOLERANCE,
            "" => TYPED_TOLERANCE,
            _ => read_number(within, Quantity::Fraction)
                .map_err(|error| Problems::one("within", error.into()))?,
        };
        Self::asking(manner, ask, tolerance, analysis)
            .map_err(|message| Problems::one("ask", format!("In ask: {message}")))
    }

    fn asking(manner: Manner, ask: &str, tolerance: f64, analysis: &Analysis) -> Result<Self, String> {
        if ask.trim().is_empty() {
            let example = match manner {
                Manner::Pick => "bound",
                Manner::Reach => "bound is compute-bound",
                _ => "intensity",
            };
            return Err(format!("A task needs something to ask, such as ask=\"{example}\"."));
        }
        if manner == Manner::Reach {
            let goal = Goal::parse(ask)?;
            return match (goal.obstacle(analysis)?, goal.subject().first.op < analysis.ops.len()) {
                (Some(_), true) => {
                    Ok(Self { manner, subject: goal.subject().clone(), answer: Answer::Goal(goal) })
                }
                (Some(_), false) => Err("A goal needs an op to drag.".into()),
                (None, _) => Err("The goal is already met. Start the op somewhere else.".into()),
            };
        }
        let subject = Expression::parse(ask)?;
        let answer = match (manner, subject.value(analysis)?) {
            (Manner::Pick, _) => Answer::Choice(subject.choice(analysis)?),
            (Manner::Place, _) if !matches!(subject.name(), Some(Name::Intensity | Name::Ridge)) => {
                return Err("Only an intensity or a ridge can be placed.".into());
            }
            (_, Value::Amount(amount)) if amount.value > 0.0 => Answer::Amount { amount, tolerance },
            _ => return Err("An estimate needs a number above 0. A verdict needs task=\"pick\".".into()),
        };
        Ok(Self { manner, subject, answer })
    }

    pub fn hint(&self) -> &'static str {
        judge::method(&self.subject)
    }

    /// For homework. A task allows a factor either way, and so less below. A mark allows the whole share that it promises.
    pub fn mark(&self, guess: f64, analysis: &Analysis) -> Judgement {
        match self.answer {
            Answer::Amount { amount, tolerance }
                if (amount.value * (1.0 - tolerance)..amount.value).contains(&guess) =>
            {
                judge::passed(amount, guess)
            }
            _ => self.judge(guess, analysis),
        }
    }

    /// `guess` is a value, or the place of an option. A goal is judged by `analysis` alone.
    pub fn judge(&self, guess: f64, analysis: &Analysis) -> Judgement {
        let (is_right, headline, cause) = match &self.answer {
            Answer::Amount { amount, tolerance } => {
                let working =
                    Working { expression: &self.subject, analysis, manner: self.manner, answer: *amount };
                return judge::judge(&working, guess, *tolerance);
            }
            Answer::Choice(choice) => {
                let (is_right, word) = (guess == choice.right as f64, &choice.options[choice.right]);
                let lead = if is_right { "Right" } else { "The answer" };
                (is_right, format!("{lead}: {word}."), choice.reason.clone())
            }
            Answer::Goal(goal) => match goal.obstacle(analysis) {
                Ok(None) => (true, "Right: that does it.".into(), String::new()),
                Ok(Some(obstacle)) | Err(obstacle) => (false, "Not yet.".into(), obstacle),
            },
        };
        Judgement { mistake: (!is_right).then_some(Mistake::Wrong), slips: Vec::new(), headline, cause }
    }
}
