//! What must hold for any input: no panic, no NaN on screen, and a link that opens again.

use libfuzzer_sys::Corpus;
use roofline_playground::scenario::Scenario;
use roofline_playground::view::{Controls, Point, Screen, typical_width};

pub fn check(screen: &mut Screen) {
    let scene = screen.scene(Point { x: 700.0, y: 620.0 }, None, &typical_width);
    assert!(scene.marks.iter().flat_map(|mark| &mark.points).all(|at| at.x.is_finite() && at.y.is_finite()));
    screen.panel(Controls::Full);
    let scenario = &screen.state().scenario;
    assert_eq!(Scenario::parse(&scenario.to_string()).as_ref(), Ok(scenario));
}

pub fn open(bytes: &[u8]) -> Screen {
    let mut screen = Screen::default();
    screen.update(|state| {
        state.open_file("file", bytes.into(), false);
        while state.read_on() {}
    });
    check(&mut screen);
    screen
}

/// Keeps a target on its own reader, by dropping inputs that another one takes.
pub fn profile(bytes: &[u8], formats: &[&str]) -> Corpus {
    match &open(bytes).state().files.open {
        Some(file) if !formats.iter().any(|format| file.report.format.starts_with(format)) => Corpus::Reject,
        _ => Corpus::Keep,
    }
}
