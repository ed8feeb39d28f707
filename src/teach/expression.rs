//! What an `ask` holds: one reading, or two joined as in `time(op=1) / time(op=2)`.

use super::reading::Reading;
use super::{Amount, Choice, Kind, Name, Value};
use roofline_core::analysis::Analysis;

/// Amounts within this share of each other count as the same, when a student is to compare them.
const SAME: f64 = 0.05;

/// A reading, or the product or ratio of two.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub first: Reading,
    /// With whether it divides.
    second: Option<(Reading, bool)>,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, String> {
        let Some((first, second)) = text.split_once(['/', '*']) else {
            return Ok(Self { first: Reading::parse(text)?, second: None });
        };
        let divides = text[first.len()..].starts_with('/');
        Ok(Self { first: Reading::parse(first)?, second: Some((Reading::parse(second)?, divides)) })
    }

    /// Its name, where it is one reading alone.
    pub fn name(&self) -> Option<Name> {
        self.first.name().filter(|_| self.second.is_none())
    }

    /// The places of the chips that it reads.
    pub(crate) fn chips(&self) -> impl Iterator<Item = usize> {
        self.readings().map(|reading| reading.chip)
    }

    pub(crate) fn readings(&self) -> impl Iterator<Item = &Reading> {
        [&self.first].into_iter().chain(self.second.as_ref().map(|(second, _)| second))
    }

    fn amounts(&self, analysis: &Analysis) -> Result<Option<(Amount, Amount, bool)>, String> {
        let Some((second, divides)) = &self.second else { return Ok(None) };
        match (self.first.value(analysis)?, second.value(analysis)?) {
            (Value::Amount(first), Value::Amount(second)) => Ok(Some((first, second, *divides))),
            _ => Err("Only numbers can be multiplied or divided.".into()),
        }
    }

    pub fn value(&self, analysis: &Analysis) -> Result<Value, String> {
        let Some((first, second, divides)) = self.amounts(analysis)? else {
            return self.first.value(analysis);
        };
        let value = if divides { first.value / second.value } else { first.value * second.value };
        let kind = match (first.kind, second.kind, divides) {
            _ if !value.is_finite() => return Err(format!("“{}” is divided by 0.", self.first.word)),
            (kind, Kind::Ratio | Kind::Count, _) if kind != Kind::Count => kind,
            (kind, Kind::Ratio, _) | (Kind::Ratio | Kind::Count, kind, false) => kind,
            (Kind::Flops, Kind::Peak | Kind::Rate, true) | (Kind::Bytes, Kind::Bandwidth, true) => {
                Kind::Seconds
            }
            (Kind::Flops, Kind::Seconds, true) => Kind::Rate,
            _ => Kind::Ratio,
        };
        Ok(Value::Amount(Amount { value, kind }))
    }

    /// What a student picks from: a verdict's words, or for `a / b`, how a compares with b.
    pub fn choice(&self, analysis: &Analysis) -> Result<Choice, String> {
        if let Some((first, second, true)) = self.amounts(analysis)? {
            let words = match first.kind {
                Kind::Seconds => ["faster", "about the same", "slower"],
                _ => ["lower", "about the same", "higher"],
            };
            let ratio = first.value / second.value;
            let right = usize::from(ratio >= 1.0 - SAME) + usize::from(ratio > 1.0 + SAME);
            let reason = format!("It is {}, against {}.", first.full_text(), second.full_text());
            return Ok(Choice::new(&words, right, reason));
        }
        match self.value(analysis)? {
            Value::Choice(choice) => Ok(choice),
            _ => Err("There is nothing to pick. Ask for bound, limiter, crosses, level, ceiling or a ratio."
                .into()),
        }
    }
}
