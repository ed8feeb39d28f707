//! Lines that are not roofs, on axes that a view sets itself.

use crate::Plan;
use roofline_chart::{Align, Canvas, Clip, Font, Frame, Ink, Key, Label, Mark, Offset};
use roofline_core::units::{Seconds, format};

#[derive(Clone, Debug)]
pub struct Curve {
    pub key: Key,
    pub ink: Ink,
    /// In data units, from left to right.
    pub points: Vec<[f64; 2]>,
    pub name: String,
    pub is_faint: bool,
}

/// The least and greatest value on each axis, and how each labels a power of ten.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub ticks: [fn(f64) -> String; 2],
}

impl Span {
    fn round(text: String) -> String {
        text.replace(".00 ", " ").replace(".0 ", " ")
    }

    pub fn time(value: f64) -> String {
        Self::round(format::seconds(Seconds(value)))
    }

    pub fn size(value: f64) -> String {
        Self::round(format::si(value, "B"))
    }
}

pub fn draw(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    for (at, curve) in plan.curves.iter().enumerate() {
        let points = curve.points.iter().map(|&[x, y]| frame.at(x, y)).collect::<Vec<_>>();
        // Two chips can have one curve, and the first shows through the dashes of the second.
        let is_repeat = plan.curves[..at].iter().any(|earlier| earlier.points == curve.points);
        let line = Mark::line(curve.key, &frame.plot().clip(&points), curve.ink, 2.5).dashed(is_repeat);
        canvas.add_line(line.faded(if curve.is_faint { 0.3 } else { 1.0 }));
    }
}

/// Near each curve's right end, or as far along it as there is room.
pub fn label(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    for curve in &plan.curves {
        let points = curve.points.iter().map(|&[x, y]| frame.at(x, y)).collect::<Vec<_>>();
        let path = frame.plot().clip(&points);
        let mut spots = Vec::new();
        for ends in path.windows(2).rev() {
            for at in [0.97, 0.8, 0.6, 0.4, 0.2].map(|share| ends[0].lerp(ends[1], share)) {
                spots.extend([
                    (at.offset(-6.0, -10.0), Align::Right),
                    (at.offset(6.0, 11.0), Align::Left),
                    (at.offset(0.0, 24.0), Align::Centre),
                ]);
            }
        }
        canvas.place(
            &Label::new(curve.key.and("name"), &curve.name, Font::STRONG, curve.ink),
            frame.plot(),
            &spots,
        );
    }
}
