//! Axes fitted to what is shown, and their ticks.

use crate::Plan;
use roofline_chart::{Align, Canvas, Font, Frame, Ink, Key, Label, LogScale, Mark, Measure, Point, Rect};

const TOP_MARGIN: f64 = 24.0;
const BOTTOM_MARGIN: f64 = 44.0;
/// Pixels kept above the highest roof for its name, and under the lowest slope for a handle.
const HEADROOM: f64 = 34.0;
const FOOTROOM: f64 = 46.0;

/// The least and greatest power of ten seen.
struct Extent([f64; 2]);

impl Extent {
    const EMPTY: Self = Self([f64::INFINITY, f64::NEG_INFINITY]);

    fn cover(&mut self, value: f64, below: f64, above: f64) {
        let power = value.log10();
        if power.is_finite() {
            self.0 = [self.0[0].min(power - below), self.0[1].max(power + above)];
        }
    }
}

pub fn fit(plan: &Plan, area: Rect, measure: Measure) -> Frame {
    let mut x = Extent(plan.span.map_or([0.0, 2.0], |span| span.x.map(f64::log10)));
    for roof in &plan.roofs {
        x.cover(
            roof.ridge(),
            if roof.is_main { 1.0 } else { 0.3 },
            if plan.band.is_some() { 0.8 } else { 0.3 },
        );
    }
    plan.dots().for_each(|dot| x.cover(dot.intensity, 0.1, 0.1));
    plan.ops.iter().for_each(|op_mark| x.cover(op_mark.intensity, 0.1, 0.1));
    // Half-decade steps keep the axes still through small changes.
    let x_powers = [(x.0[0] * 2.0).floor() / 2.0, (x.0[1] * 2.0).ceil() / 2.0];

    let mut y = plan.span.map_or(Extent::EMPTY, |span| Extent(span.y.map(f64::log10)));
    for roof in &plan.roofs {
        y.cover(roof.peak, 0.0, 0.0);
        y.cover(
            roof.bandwidth * if roof.is_dimmed { roof.ridge() / 10.0 } else { 10f64.powf(x_powers[0]) },
            0.0,
            0.0,
        );
    }
    plan.dots().for_each(|dot| y.cover(dot.rate, 0.0, 0.0));
    let [low, high] = if y.0[1] - y.0[0] >= 1.0 { y.0 } else { [y.0[0].min(12.0), y.0[1].max(15.0)] };
    let top = area.y0 + TOP_MARGIN;
    let bottom = (area.y1 - BOTTOM_MARGIN).max(top + 2.0 * (HEADROOM + FOOTROOM));
    let decades_a_pixel = (high - low) / (bottom - top - HEADROOM - FOOTROOM);
    let powers = [low - FOOTROOM * decades_a_pixel, high + HEADROOM * decades_a_pixel];
    let y = LogScale { powers, pixels: [bottom, top] };

    let widest = levels(&y, 1.0, plan)
        .into_iter()
        .map(|value| measure(&plan.tick(1, value), Font::LABEL))
        .fold(0.0, f64::max);
    let left = (area.x0 + widest + 9.0).ceil();
    let x = LogScale { powers: x_powers, pixels: [left, (area.x1 - 1.0).max(left + 60.0)] };
    Frame { x, y, name_length: 0, has_gutter: false, held_lane: None }
}

pub fn draw(frame: &Frame, canvas: &mut Canvas, plan: &Plan) {
    let (plot, whole) = (frame.plot(), canvas.bounds);
    canvas.place(
        &label(Key::new("y title"), &plan.y_title),
        whole,
        &[(Point::new(whole.x0, plot.y0 - 15.0), Align::Left)],
    );
    let title = Point::new(plot.center().x, plot.y1 + 35.0);
    let spots = [(title, Align::Centre), (Point::new(whole.center().x, title.y), Align::Centre)];
    canvas.place(&label(Key::new("x title"), plan.x_title), whole, &spots);
    for value in levels(&frame.y, 26.0, plan) {
        let (key, y) = (Key::new("y").at((value as f32).to_bits() as usize), frame.y.at(value).round());
        canvas.marks.push(Mark::guide(key, [Point::new(plot.x0, y), Point::new(plot.x1, y)], Ink::Grid, 1.0));
        canvas.place(
            &label(key.and("label"), &plan.tick(1, value)),
            whole,
            &[(Point::new(plot.x0 - 8.0, y), Align::Right)],
        );
    }
    for power in frame.x.decades(if plan.span.is_some() { 52.0 } else { 36.0 }) {
        let value = 10f64.powi(power);
        let (key, x) = (Key::new("x").at(power as usize), frame.x.at(value).round());
        canvas.marks.push(Mark::guide(key, [Point::new(x, plot.y0), Point::new(x, plot.y1)], Ink::Grid, 1.0));
        let spots = [Align::Centre, Align::Right].map(|align| (Point::new(x, plot.y1 + 15.0), align));
        canvas.place(&label(key.and("label"), &plan.tick(0, value)), whole, &spots);
    }
    let axis = [Point::new(plot.x0, plot.y1), Point::new(plot.x1, plot.y1)];
    canvas.marks.push(Mark::line(Key::new("axis"), &axis, Ink::Muted, 1.0).faded(0.45));
    if frame.x.pixels_a_decade() >= 50.0 {
        draw_minor_ticks(frame, canvas);
    }
}

/// Their bunching is what tells a newcomer that the axis is logarithmic.
fn draw_minor_ticks(frame: &Frame, canvas: &mut Canvas) {
    let plot = frame.plot();
    for power in frame.x.powers[0].floor() as i32..=frame.x.powers[1] as i32 {
        for multiple in 1..10 {
            let x = frame.x.at(multiple as f64 * 10f64.powi(power)).round();
            if (plot.x0..=plot.x1).contains(&x) {
                let key = Key::new("tick").at(power as usize).at(multiple);
                let ends = [Point::new(x, plot.y1), Point::new(x, plot.y1 + 4.0)];
                canvas.marks.push(Mark::line(key, &ends, Ink::Muted, 1.0).faded(0.45));
            }
        }
    }
}

fn label(key: Key, text: &str) -> Label<'_> {
    Label::new(key, text, Font::LABEL, Ink::Muted)
}

/// The values to label on a y axis. One power of ten would give a curve no scale, so then it has 2s and 5s too.
fn levels(scale: &LogScale, apart: f64, plan: &Plan) -> Vec<f64> {
    let mut levels = scale.decades(apart).map(|power| 10f64.powi(power)).collect::<Vec<_>>();
    if let ([only], Some(_)) = (&levels[..], plan.span) {
        let near = [0.2, 0.5, 1.0, 2.0, 5.0].map(|multiple| only * multiple);
        levels = near.into_iter().filter(|&value| scale.at(value) == scale.pinned(value)).collect::<Vec<_>>();
    }
    levels
}
