//! A handle on a plain track, for pictures that have no axis to drag along.

use super::chart::{Canvas, Frame, LogScale};
use super::geometry::{point, within};
use super::scene::Key;
use super::{Font, Handle, Ink, Mark, Rect};

pub const HEIGHT: f64 = 38.0;

pub struct Slider {
    pub op: usize,
    /// The values at its two ends, between which it is logarithmic.
    pub ends: [f64; 2],
    pub value: f64,
    pub text: String,
}

impl Slider {
    /// Across the canvas, at the height `y`. The frame that it returns is what a drag needs.
    pub fn draw(self, canvas: &mut Canvas, y: f64) -> (Frame, Vec<Handle>) {
        let (right, width) = (canvas.bounds.right, (canvas.measure)(&self.text, Font::HANDLE) + 50.0);
        let x = LogScale { powers: self.ends.map(f64::log10), pixels: [62.0, (right - 62.0).max(120.0)] };
        canvas.marks.push(Mark::line(
            Key::new("track"),
            &[point(4.0, y), point(right - 4.0, y)],
            Ink::Grid,
            4.0,
        ));
        let rect = Rect::around(
            point(within(x.pinned(self.value), width / 2.0, right - width / 2.0), y),
            width,
            32.0,
        );
        (Frame { x, ..Frame::default() }, vec![Handle { op: self.op, rect, text: self.text, lane: 0 }])
    }
}
