//! What a plan is to achieve.

use crate::keyword::Keyword;
use crate::scenario::{Call, Error, Fault, Problems, Unknown, read_keyword};
use crate::units::{Quantity, format, read_number};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Goal {
    #[default]
    Cost,
    Speed,
    Chips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Limit {
    FirstTokenSeconds,
    OutputTokenSeconds,
    Days,
    MaxChips,
}

impl Limit {
    pub fn quantity(self) -> Quantity {
        [Quantity::Seconds, Quantity::Seconds, Quantity::Tally, Quantity::Count][self as usize]
    }

    fn read(self, text: &str) -> Result<f64, Error> {
        let is_days = self == Self::Days;
        let text = if is_days { text.trim().trim_end_matches(['d', 'a', 'y', 's']) } else { text };
        match read_number(text, if is_days { Quantity::Intensity } else { self.quantity() }) {
            Ok(value) if value > 0.0 => Ok(value),
            Err(error) if !is_days => Err(error.into()),
            _ => Err(Error::Inconsistent("It must be a number above 0.".into())),
        }
    }

    /// "30.0 ms for each output token".
    pub fn in_words(self, value: f64) -> String {
        let time = || format::seconds(crate::units::Seconds(value));
        match self {
            Self::FirstTokenSeconds => format!("{} for the first token", time()),
            Self::OutputTokenSeconds => format!("{} for each output token", time()),
            Self::Days => format::days(value),
            Self::MaxChips => format::counted(value, "chip"),
        }
    }
}

/// As a call, it is the goal with its limits: `cost(output_token_seconds=30ms)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Brief {
    pub goal: Goal,
    /// By [`Limit`].
    pub limits: [Option<f64>; Limit::ALL.len()],
}

impl Brief {
    pub const USUAL_MAX_CHIPS: f64 = 1024.0;

    pub fn limit(&self, limit: Limit) -> Option<f64> {
        self.limits[limit as usize]
    }

    pub fn max_chips(&self) -> f64 {
        self.limit(Limit::MaxChips).unwrap_or(Self::USUAL_MAX_CHIPS)
    }

    pub fn read(call: &Call) -> Result<Self, Fault> {
        let goal = read_keyword(&call.name, "goal").map_err(|error| Fault::at("goal", error))?;
        let mut brief = Self { goal, ..Self::default() };
        for (key, text) in &call.arguments {
            // JavaScript and the command spell the keys in their own ways.
            let limit: Limit = read_keyword(key, "limit")
                .map_err(|_| Fault::at(key, Unknown::among("limit", key, Limit::NAMES).into()))?;
            brief.limits[limit as usize] = Some(limit.read(text).map_err(|error| Fault::at(key, error))?);
        }
        Ok(brief)
    }

    /// From a program's options, of which one may be the goal.
    pub fn from_options(mut arguments: Vec<(String, String)>) -> Result<Self, Problems> {
        let goal = arguments.iter().position(|(key, _)| key == "goal").map(|at| arguments.remove(at).1);
        let call = Call { name: goal.unwrap_or(Goal::Cost.name().into()), arguments };
        Self::read(&call)
            .map_err(|fault| Problems::one(&fault.key, format!("{}: {}", fault.key, fault.error)))
    }

    pub fn call(&self) -> Call {
        let mut call = Call::named(self.goal.name());
        for (&limit, value) in Limit::ALL.iter().zip(self.limits) {
            call.set(
                limit.name(),
                &value.map(|value| format::exact(value, limit.quantity(), false)).unwrap_or_default(),
            );
        }
        call
    }
}
