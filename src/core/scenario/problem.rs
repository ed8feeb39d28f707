//! What is wrong with a scenario, in words that name the cause and a way out.

use crate::units::format;
use serde::Serialize;
use std::fmt;

pub const MOST_REPORTED: usize = 8;
/// Longer lists of valid names are left out of a message.
const MOST_LISTED: usize = 9;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    /// The scenario key at fault, or `scenario` for the text as a whole.
    pub key: String,
    pub message: String,
}

/// One or more problems.
#[derive(Clone, Debug, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(key: &str, message: String) -> Self {
        Self(vec![Problem { key: key.into(), message }])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, problem) in self.0.iter().enumerate() {
            write!(out, "{}{}", if at > 0 { "\n" } else { "" }, problem.message)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}

/// A problem inside one call. A form shows it under the field `key`.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Empty when the message stands by itself.
    pub key: String,
    pub message: String,
}

impl Fault {
    pub fn at(key: &str, message: String) -> Self {
        Self { key: key.into(), message }
    }

    pub fn whole(message: String) -> Self {
        Self::at("", message)
    }

    /// The message with its place, for when there is no field to put it under.
    pub fn located(&self, call: &str, position: usize, of: usize) -> String {
        let call = format::shortened(call, 40);
        let place = if of > 1 { format!("{call} (number {})", position + 1) } else { call };
        match self.key.as_str() {
            "" => format!("In {place}: {}", self.message),
            key => format!("In {place}, {key}: {}", self.message),
        }
    }
}

pub fn nearest<'a>(name: &str, valid: &[&'a str]) -> &'a str {
    let name = format::shortened(name, 40).to_ascii_lowercase();
    let distance = |candidate: &&str| {
        let candidate = candidate.to_ascii_lowercase();
        // `batch_size` means `batch`, though many edits lie between them.
        let overlaps =
            candidate.len().min(name.len()) > 2 && (name.contains(&candidate) || candidate.contains(&name));
        let edits = 2 * strsim::osa_distance(&name, &candidate);
        if overlaps { edits.min(3) } else { edits }
    };
    valid.iter().copied().min_by_key(distance).unwrap_or_default()
}

pub fn unknown_with(what: &str, name: &str, suggestion: &str) -> String {
    format!("Unknown {what} “{}”. Did you mean “{suggestion}”?", format::shortened(name, 40))
}

pub fn unknown(what: &str, name: &str, valid: &[&str]) -> String {
    let message = unknown_with(what, name, nearest(name, valid));
    match valid.len() {
        2..=MOST_LISTED => format!("{message} The choices are {}.", format::list(valid, "and")),
        _ => message,
    }
}
