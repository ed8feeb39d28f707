//! The time to compute and the time to move the bytes, as two bars.

use super::{INK, Subject, caption, fill};
use crate::analysis::Case;
use crate::teach::{Manner, Name};
use crate::units::{Seconds, format};
use crate::view::chart::{Canvas, Label};
use crate::view::geometry::point;
use crate::view::scene::Key;
use crate::view::{Align, Font, Ink, Mark, Rect, State};

const ROW: f64 = 58.0;
const BAR: f64 = 24.0;
/// Kept free right of the longest bar, for its time.
const LABEL_ROOM: f64 = 64.0;

pub(super) fn draw(canvas: &mut Canvas, state: &State, subject: &Subject, case: Case) {
    let (run, timing, whole) = (subject.run, subject.timing, canvas.bounds);
    let longest = timing.compute.0.max(subject.moving.0);
    // The scale holds all that the handle can reach, so that it stays put during a drag.
    let at_end = case.at(subject.largest()).run().timing.map_or(0.0, |timing| timing.seconds.0);
    let scale = (whole.right - LABEL_ROOM) / longest.max(at_end.min(8.0 * longest));
    let clocks = [
        ("Computing", timing.compute, format::si(run.cost.flops.0, "FLOP"), format::peak(timing.engine.peak)),
        (
            "Moving bytes",
            subject.moving,
            format::si(run.bytes().0, "B"),
            format::bandwidth(subject.chip.bandwidth()),
        ),
    ];
    for (at, (title, time, amount, rate)) in clocks.into_iter().enumerate() {
        let (key, top) = (Key::new("clock").at(at), 22.0 + ROW * at as f64);
        caption(canvas, top - 12.0, title, &[format!("{amount} at {rate}")]);
        let track = Rect { left: 0.0, top, right: whole.right, bottom: top + BAR };
        fill(canvas, key.and("track"), track, Ink::Grid, 0.5);
        let right = if state.is_concealed() { 0.0 } else { (time.0 * scale).max(1.5) };
        let is_longer = time.0 == longest && !state.is_concealed();
        fill(canvas, key, Rect { right, ..track }, INK, if is_longer { 1.0 } else { 0.4 });
        let text = if state.is_concealed() { "?".into() } else { format::seconds(time) };
        let label =
            Label::new(key.and("time"), &text, if is_longer { Font::HANDLE } else { Font::LABEL }, Ink::Text);
        canvas.place(&label, whole, &[(point(right + 7.0, track.centre().y), Align::Left)]);
        if let Some(guess) = guess(state, at, time.0 == longest) {
            ghost(canvas, Rect { right: (guess.0 * scale).clamp(1.5, whole.right.max(2.0) - 1.0), ..track });
        }
    }
}

/// The student's guess at the clock in this row, if there is one.
fn guess(state: &State, row: usize, is_longer: bool) -> Option<Seconds> {
    let task = state.task().filter(|task| task.is_revealed && task.question.manner == Manner::Estimate)?;
    let is_asked = match task.question.subject.name()? {
        Name::ComputeTime => row == 0,
        Name::MemoryTime => row == 1,
        name => name == Name::Time && is_longer,
    };
    task.guess.filter(|_| is_asked).map(Seconds)
}

/// A dashed bracket under a bar.
fn ghost(canvas: &mut Canvas, bar: Rect) {
    let (key, y) = (Key::new("ghost"), bar.bottom + 4.0);
    canvas.marks.push(Mark::line(key, &[point(0.0, y), point(bar.right, y)], Ink::Muted, 2.0).dashed(true));
    canvas.marks.push(Mark::disc(key.at(1), point(bar.right, y), Ink::Muted, 4.5));
    canvas.marks.push(Mark::disc(key.at(2), point(bar.right, y), Ink::Surface, 2.5));
}
