//! Helpers that the tests share.

pub mod counted;
pub mod generate;

use roofline_playground::api::RunReport;
use roofline_playground::scenario::Scenario;
use roofline_playground::view::{self, Action, Controls, Data, Kind, Point, Rect, Scene, Screen, State};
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

pub const NINE_TPUS: &str = "v2,v3,v4,v5e,v5p,v6e,7x,8t,8i";

pub fn state(scenario: &str) -> State {
    State::new(Scenario::parse(scenario).unwrap())
}

pub fn scene(scenario: &str, width: f64, height: f64) -> Scene {
    view::scene(&state(scenario), Point { x: width, y: height }, None, &view::typical_width)
}

pub fn screen(scenario: &str) -> Screen {
    let mut screen = Screen::default();
    assert!(screen.update(|state| state.load(scenario)), "{scenario}");
    draw(&mut screen);
    screen
}

pub fn draw(screen: &mut Screen) -> Scene {
    screen.scene(Point { x: 900.0, y: 600.0 }, None, &view::typical_width).clone()
}

pub fn panel(screen: &mut Screen) -> Data {
    screen.invalidate();
    screen.panel(Controls::Full).unwrap()
}

pub fn sentence(scenario: &str) -> String {
    panel(&mut screen(scenario)).get("sentence").words()
}

pub fn texts(scene: &Scene) -> Vec<(&str, Rect)> {
    let labels = scene.marks.iter().filter_map(|mark| match &mark.kind {
        Kind::Text { text, .. } => Some((text.as_str(), mark.text_box().unwrap())),
        _ => None,
    });
    labels.collect()
}

pub fn act(screen: &mut Screen, action: Action, argument: &str, text: &str) {
    screen.update(|state| state.update(action, argument, text));
}
