//! Properties that count what they checked, so that they cannot hold for want of anything to check.

use super::generate::seeded;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

/// Runs `check`, which says whether its case had anything to check. At least `share` of them must have.
#[track_caller]
pub fn check_counted<S: Strategy>(
    cases: u32,
    share: f64,
    strategy: S,
    check: impl Fn(S::Value) -> Result<bool, TestCaseError>,
) {
    let config = seeded(cases);
    let (cases, checked) = (config.cases, Cell::new(0));
    let outcome = TestRunner::new(config)
        .run(&strategy, |value| check(value).map(|did| checked.set(checked.get() + u32::from(did))));
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let checked = checked.get();
    assert!(
        f64::from(checked) >= share * f64::from(cases),
        "only {checked} of {cases} cases checked anything"
    );
}
