//! Helpers shared by the test crates, each of which uses some of them.
#![allow(dead_code)]

pub mod generate;

use roofline_playground::api::RunReport;
use roofline_playground::{Report, analyze};

pub fn report(scenario: &str) -> Report {
    analyze(scenario).unwrap_or_else(|problems| panic!("{scenario}: {problems}"))
}

/// The first op on the first chip.
pub fn run(scenario: &str) -> RunReport {
    report(scenario).ops.remove(0).on.remove(0)
}

pub fn crossovers(scenario: &str) -> Vec<Option<f64>> {
    report(scenario).ops[0].on.iter().map(|run| run.crossover.as_ref().unwrap().value).collect()
}

pub fn has_note(scenario: &str, words: &str) -> bool {
    report(scenario).notes.iter().any(|note| note.contains(words))
}

/// Passes when `actual` rounds to `expected`, which is written with as many digits as are known.
#[track_caller]
pub fn assert_rounds_to(actual: impl Into<Option<f64>>, expected: &str) {
    let digits = expected.split('e').next().unwrap().replace('.', "").trim_start_matches('0').len();
    let rounded = |value: f64| format!("{value:.*e}", digits - 1);
    assert_eq!(rounded(actual.into().expect("a number")), rounded(expected.parse().unwrap()));
}
