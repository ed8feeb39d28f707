//! Roofs, their ridges, and the labels on their slopes.

use crate::{Plan, Roof};
use roofline_chart::{Align, Canvas, Clip, Font, Frame, Ink, Label, Mark, Offset, Point};

/// The part of a roof that lies in the plot.
pub fn path(roof: &Roof, frame: &Frame) -> Vec<Point> {
    let plot = frame.plot();
    let ridge = frame.at(roof.ridge(), roof.peak);
    let start = roof.ridge().min(frame.x.value(plot.x0)) / 10.0;
    let whole =
        [frame.at(start, start * roof.bandwidth), ridge, Point::new(plot.x1.max(ridge.x) + 1.0, ridge.y)];
    plot.clip(&whole[usize::from(!roof.is_main)..])
}

pub fn draw(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    let plot = frame.plot();
    for roof in plan.roofs.iter().filter(|roof| roof.is_main && plan.band.is_some()) {
        let ridge = frame.at(roof.ridge(), roof.peak);
        let drop = Mark::guide(roof.key.and("drop"), [Point::new(ridge.x, plot.y1), ridge], roof.ink, 1.0)
            .dashed(true);
        // Among many, unlabelled ridges would otherwise read as a hatching.
        let is_faint = roof.ridge_label.is_empty();
        canvas.add_line(drop.faded(if is_faint { 0.4 } else { 1.0 }));
    }
    for roof in &plan.roofs {
        let width = if roof.is_main && !roof.is_dimmed { 2.5 } else { 1.5 };
        let mark = Mark::line(roof.key, &path(roof, frame), roof.ink, width).dashed(!roof.is_main);
        canvas.add_line(mark.of(roof.subject.clone()).faded(if roof.is_dimmed { 0.75 } else { 1.0 }));
    }
}

pub fn label(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    let main = || plan.roofs.iter().filter(|roof| roof.is_main);
    for roof in main() {
        let is_last = main().all(|other| other.ridge() <= roof.ridge());
        label_ridge(canvas, roof, frame, is_last);
    }
    for roof in main() {
        let is_top = main().all(|other| other.bandwidth <= roof.bandwidth);
        label_slope(canvas, roof, frame, is_top);
    }
}

fn label_ridge(canvas: &mut Canvas, roof: &Roof, frame: &Frame, prefers_right: bool) {
    let (plot, x) = (frame.plot(), frame.x.at(roof.ridge()));
    let mut spots = Vec::new();
    for row in 0..5 {
        let y = plot.y1 - 12.0 - 16.0 * f64::from(row);
        let sides = [(Point::new(x - 6.0, y), Align::Right), (Point::new(x + 6.0, y), Align::Left)];
        spots.extend([sides[usize::from(prefers_right)], sides[usize::from(!prefers_right)]]);
    }
    canvas.place(&Label::new(roof.key.and("ridge"), &roof.ridge_label, Font::STRONG, roof.ink), plot, &spots);
}

fn label_slope(canvas: &mut Canvas, roof: &Roof, frame: &Frame, prefers_above: bool) {
    let [start, end, ..] = path(roof, frame)[..] else { return };
    let mut spots = Vec::new();
    for is_above in [prefers_above, !prefers_above] {
        for share in [0.33, 0.42, 0.24, 0.52, 0.62, 0.15, 0.72, 0.82, 0.07, 0.9] {
            let at = start.lerp(end, share);
            spots.push(if is_above {
                (at.offset(-5.0, -10.0), Align::Right)
            } else {
                (at.offset(5.0, 10.0), Align::Left)
            });
        }
    }
    let ink = if roof.is_dimmed { Ink::Muted } else { roof.ink };
    _ = roof.slope_labels.iter().any(|text| {
        canvas.place(&Label::new(roof.key.and("slope"), text, Font::LABEL, ink), frame.plot(), &spots)
    });
}
