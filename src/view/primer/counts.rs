//! The FLOPs for each byte, as squares filled out of those that the chip has time for.

use super::{INK, Subject, TRACK, caption, fill};
use crate::teach::{Manner, Name};
use crate::units::format;
use crate::view::chart::{Canvas, Label};
use crate::view::geometry::point;
use crate::view::scene::Key;
use crate::view::{Align, Font, Ink, Mark, Rect, State};

/// Up to this many squares stand in one row, and are drawn larger.
const FEW: f64 = 24.0;
const ROWS: f64 = 10.0;
const TOP: f64 = 74.0;
const LARGEST_SQUARE: f64 = 8.0;
const SMALLEST_SQUARE: f64 = 4.0;

pub(super) fn draw(canvas: &mut Canvas, state: &State, subject: &Subject) {
    add_sums(canvas, state, subject);
    let whole = canvas.bounds;
    let most = subject.ridge * TRACK[1];
    let (rows, largest) = if most <= FEW { (1.0, 4.0 * LARGEST_SQUARE) } else { (ROWS, LARGEST_SQUARE) };
    let each = 10f64.powf((most / rows * SMALLEST_SQUARE / whole.right).log10().ceil().max(0.0));
    let columns = (most / each / rows).ceil().max(1.0);
    let (wide, high) = ((whole.right / columns).min(1.5 * largest), largest.min(whole.right / columns));
    let bottom = TOP + rows * high;
    // Squares fill a column at a time, so that the count also reads as a bar.
    let mut squares = |name: &str, flops: f64, ink: Ink, alpha: f64| {
        let count = (flops / each).min(columns * rows);
        let full = if rows == 1.0 { count } else { (count / rows).floor() } * wide;
        let rest = if rows == 1.0 { 0.0 } else { count % rows * high };
        fill(canvas, Key::new(name), Rect { left: 0.0, top: TOP, right: full, bottom }, ink, alpha);
        fill(
            canvas,
            Key::new(name).at(1),
            Rect { left: full, top: TOP, right: full + wide, bottom: TOP + rest },
            ink,
            alpha,
        );
    };
    squares("room", subject.ridge, Ink::Muted, 0.25);
    squares("used", if state.is_concealed() { 0.0 } else { subject.intensity() }, INK, 1.0);
    let grid =
        (0..=columns as usize).map(|at| [point(at as f64 * wide, TOP), point(at as f64 * wide, bottom)]);
    let across = (1..rows as usize).map(|at| [0.0, columns * wide].map(|x| point(x, TOP + at as f64 * high)));
    for (at, ends) in grid.chain(across).enumerate() {
        canvas.marks.push(Mark::line(Key::new("grid").at(at), &ends, Ink::Surface, 1.0));
    }
    let mut pin = |name: &str, flops: f64, text: &str, ink: Ink| {
        let x = ((flops / each / rows).min(columns) * wide).min(whole.right - 1.0);
        let ends = [point(x, TOP - 2.0), point(x, bottom + 5.0)];
        canvas.marks.push(Mark::line(Key::new(name), &ends, ink, 1.5).dashed(ink == Ink::Muted));
        let spots = [Align::Centre, Align::Left, Align::Right].map(|align| (point(x, bottom + 14.0), align));
        canvas.place(&Label::new(Key::new(name).at(1), text, Font::LABEL, ink), whole, &spots);
    };
    let scale = if each > 1.0 { format!(" (a square is {})", format::count(each)) } else { String::new() };
    let room = format!("{} has time for {}{scale}", subject.worker(), format::number(subject.ridge));
    pin("limit", subject.ridge, &room, Ink::Text);
    let task = state.task().filter(|task| task.is_revealed && task.question.manner == Manner::Estimate);
    if let Some(guess) =
        task.filter(|task| task.question.subject.name() == Some(Name::Intensity)).and_then(|task| task.guess)
    {
        pin("ghost", guess, "you", Ink::Muted);
    }
}

fn add_sums(canvas: &mut Canvas, state: &State, subject: &Subject) {
    let (def, run) = (subject.op.def, subject.run);
    let short = |value: f64| format::si(value, "");
    let factors = (def.factors)(&subject.op.bare_shape());
    let factors = factors.into_iter().map(format::count).collect::<Vec<_>>();
    let working = if factors.is_empty() { def.formula.into() } else { factors.join(" × ") };
    let parts = def.operands.iter().zip(&run.cost.operands);
    let parts = parts
        .map(|(name, traffic)| format!("{name}: {}", format::si(traffic.moved().0, "B")))
        .collect::<Vec<_>>();
    let (flops, bytes) = (short(run.cost.flops.0), format::si(run.bytes().0, "B"));
    let intensity = format::number(subject.intensity());
    let lines = [
        ("FLOPs", format!("{working} = {flops}"), flops.clone()),
        ("Bytes", format!("{} = {bytes}", parts.join(" + ")), bytes.clone()),
        ("FLOPs per byte", format!("{flops} ÷ {bytes} = {intensity}"), intensity),
    ];
    for (at, (title, long, brief)) in lines.into_iter().enumerate() {
        let texts = if state.is_concealed() { vec!["?".into()] } else { vec![long, brief] };
        caption(canvas, 10.0 + 24.0 * at as f64, title, &texts);
    }
}
