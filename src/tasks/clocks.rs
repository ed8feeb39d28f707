//! The time to compute and the time to move the bytes, as two bars.

use crate::primer::{INK, Specimen, caption, fill};
use crate::task::Task;
use roofline_chart::{Align, Canvas, Font, Ink, Key, Label, Mark, Point, Rect};
use roofline_core::analysis::Case;
use roofline_core::units::{Seconds, format};
use roofline_teach::{Manner, Name};

const ROW: f64 = 58.0;
const BAR: f64 = 24.0;
/// Kept free right of the longest bar, for its time.
const LABEL_ROOM: f64 = 64.0;

pub fn draw(canvas: &mut Canvas, task: Option<&Task>, specimen: &Specimen, case: Case) {
    let is_concealed = task.is_some_and(Task::is_concealed);
    let (run, timing, whole) = (specimen.run, specimen.timing, canvas.bounds);
    let longest = timing.compute.0.max(specimen.moving.0);
    // The scale holds all that the handle can reach, so that it stays put during a drag.
    let at_end = case.at(specimen.largest()).run().timing.map_or(0.0, |timing| timing.seconds.0);
    let scale = (whole.x1 - LABEL_ROOM) / longest.max(at_end.min(8.0 * longest));
    let clocks = [
        ("Computing", timing.compute, format::si(run.cost.flops.0, "FLOP"), format::peak(timing.engine.peak)),
        (
            "Moving bytes",
            specimen.moving,
            format::si(run.bytes().0, "B"),
            format::bandwidth(specimen.chip.bandwidth()),
        ),
    ];
    for (at, (title, time, amount, rate)) in clocks.into_iter().enumerate() {
        let (key, top) = (Key::new("clock").at(at), 22.0 + ROW * at as f64);
        caption(canvas, top - 12.0, title, &[format!("{amount} at {rate}")]);
        let track = Rect { x0: 0.0, y0: top, x1: whole.x1, y1: top + BAR };
        fill(canvas, key.and("track"), track, Ink::Grid, 0.5);
        let right = if is_concealed { 0.0 } else { (time.0 * scale).max(1.5) };
        let is_longer = time.0 == longest && !is_concealed;
        fill(canvas, key, Rect { x1: right, ..track }, INK, if is_longer { 1.0 } else { 0.4 });
        let text = if is_concealed { "?".into() } else { format::seconds(time) };
        let label =
            Label::new(key.and("time"), &text, if is_longer { Font::HANDLE } else { Font::LABEL }, Ink::Text);
        canvas.place(&label, whole, &[(Point::new(right + 7.0, track.center().y), Align::Left)]);
        if let Some(guess) = guess(task, at, time.0 == longest) {
            ghost(canvas, Rect { x1: (guess.0 * scale).clamp(1.5, whole.x1.max(2.0) - 1.0), ..track });
        }
    }
}

/// The student's guess at the clock in this row, if there is one.
fn guess(task: Option<&Task>, row: usize, is_longer: bool) -> Option<Seconds> {
    let task = task.filter(|task| task.is_revealed && task.question.manner == Manner::Estimate)?;
    let is_asked = match task.question.subject.name()? {
        Name::ComputeTime => row == 0,
        Name::MemoryTime => row == 1,
        name => name == Name::Time && is_longer,
    };
    task.guess.filter(|_| is_asked).map(Seconds)
}

/// A dashed bracket under a bar.
fn ghost(canvas: &mut Canvas, bar: Rect) {
    let (key, y) = (Key::new("ghost"), bar.y1 + 4.0);
    canvas
        .marks
        .push(Mark::line(key, &[Point::new(0.0, y), Point::new(bar.x1, y)], Ink::Muted, 2.0).dashed(true));
    canvas.marks.push(Mark::disc(key.at(1), Point::new(bar.x1, y), Ink::Muted, 4.5));
    canvas.marks.push(Mark::disc(key.at(2), Point::new(bar.x1, y), Ink::Surface, 2.5));
}
