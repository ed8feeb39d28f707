//! The one transform between data and screen, fitted to what is shown, and its ticks.

use super::{Canvas, Label, Plan};
use crate::view::geometry::{point, within};
use crate::view::scene::Key;
use crate::view::{Align, Font, Ink, Mark, Measure, Point, Rect};

const TOP_MARGIN: f64 = 24.0;
const BOTTOM_MARGIN: f64 = 44.0;
/// Pixels kept above the highest roof for its name, and under the lowest slope for a handle.
const HEADROOM: f64 = 34.0;
const FOOTROOM: f64 = 46.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LogScale {
    /// The powers of ten at the two ends.
    pub powers: [f64; 2],
    pub pixels: [f64; 2],
}

impl LogScale {
    pub fn pixels_a_decade(&self) -> f64 {
        (self.pixels[1] - self.pixels[0]) / (self.powers[1] - self.powers[0])
    }

    pub fn at(&self, value: f64) -> f64 {
        self.pixels[0] + (value.log10() - self.powers[0]) * self.pixels_a_decade()
    }

    /// The same, but at the nearer end for a value off the scale.
    pub fn pinned(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        within(self.at(value), start.min(end), start.max(end))
    }

    pub fn value(&self, pixel: f64) -> f64 {
        10f64.powf(self.powers[0] + (pixel - self.pixels[0]) / self.pixels_a_decade())
    }

    /// Whole powers of ten, thinned until they are `apart` pixels from each other.
    fn decades(&self, apart: f64) -> impl Iterator<Item = i32> {
        let stride = (apart / self.pixels_a_decade().abs()).ceil().max(1.0) as i32;
        (self.powers[0].ceil() as i32..=self.powers[1].floor() as i32)
            .filter(move |power| power % stride == 0)
    }

    /// The values to label on a y axis. One power of ten would give a curve no scale, so then it has 2s and 5s too.
    fn levels(&self, apart: f64, plan: &Plan) -> Vec<f64> {
        let mut levels = self.decades(apart).map(|power| 10f64.powi(power)).collect::<Vec<_>>();
        if let ([only], Some(_)) = (&levels[..], plan.span) {
            let near = [0.2, 0.5, 1.0, 2.0, 5.0].map(|multiple| only * multiple);
            levels =
                near.into_iter().filter(|&value| self.at(value) == self.pinned(value)).collect::<Vec<_>>();
        }
        levels
    }
}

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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub x: LogScale,
    pub y: LogScale,
    /// Which of each roof's names to use.
    pub name_length: usize,
    /// Whether the names stand in a column right of the plot, for want of room on the roofs.
    pub has_gutter: bool,
    /// During a drag, the [`Handle::lane`](crate::view::Handle) of the pill that is held.
    pub held_lane: Option<usize>,
}

impl Frame {
    pub fn fit(plan: &Plan, area: Rect, measure: Measure) -> Self {
        let mut x = Extent(plan.span.map_or([0.0, 2.0], |span| span.x.map(f64::log10)));
        for roof in &plan.roofs {
            x.cover(
                roof.ridge(),
                if roof.is_main { 1.0 } else { 0.3 },
                if plan.band.is_some() { 0.8 } else { 0.3 },
            );
        }
        plan.dots().for_each(|dot| x.cover(dot.intensity, 0.1, 0.1));
        plan.riders.iter().for_each(|rider| x.cover(rider.intensity, 0.1, 0.1));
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
        let top = area.top + TOP_MARGIN;
        let bottom = (area.bottom - BOTTOM_MARGIN).max(top + 2.0 * (HEADROOM + FOOTROOM));
        let decades_a_pixel = (high - low) / (bottom - top - HEADROOM - FOOTROOM);
        let powers = [low - FOOTROOM * decades_a_pixel, high + HEADROOM * decades_a_pixel];
        let y = LogScale { powers, pixels: [bottom, top] };

        let widest = y
            .levels(1.0, plan)
            .into_iter()
            .map(|value| measure(&plan.tick(1, value), Font::LABEL))
            .fold(0.0, f64::max);
        let left = (area.left + widest + 9.0).ceil();
        let x = LogScale { powers: x_powers, pixels: [left, (area.right - 1.0).max(left + 60.0)] };
        Self { x, y, name_length: 0, has_gutter: false, held_lane: None }
    }

    pub fn plot(&self) -> Rect {
        Rect {
            left: self.x.pixels[0],
            top: self.y.pixels[1],
            right: self.x.pixels[1],
            bottom: self.y.pixels[0],
        }
    }

    pub fn at(&self, intensity: f64, rate: f64) -> Point {
        point(self.x.at(intensity), self.y.at(rate))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, plan: &Plan) {
        let (plot, whole) = (self.plot(), canvas.bounds);
        canvas.place(
            &label(Key::new("y title"), &plan.y_title),
            whole,
            &[(point(whole.left, plot.top - 15.0), Align::Left)],
        );
        let title = point(plot.centre().x, plot.bottom + 35.0);
        let spots = [(title, Align::Centre), (point(whole.centre().x, title.y), Align::Centre)];
        canvas.place(&label(Key::new("x title"), plan.x_title), whole, &spots);
        for value in self.y.levels(26.0, plan) {
            let (key, y) = (Key::new("y").at((value as f32).to_bits() as usize), self.y.at(value).round());
            canvas.marks.push(Mark::guide(key, [point(plot.left, y), point(plot.right, y)], Ink::Grid, 1.0));
            canvas.place(
                &label(key.and("label"), &plan.tick(1, value)),
                whole,
                &[(point(plot.left - 8.0, y), Align::Right)],
            );
        }
        for power in self.x.decades(if plan.span.is_some() { 52.0 } else { 36.0 }) {
            let value = 10f64.powi(power);
            let (key, x) = (Key::new("x").at(power as usize), self.x.at(value).round());
            canvas.marks.push(Mark::guide(key, [point(x, plot.top), point(x, plot.bottom)], Ink::Grid, 1.0));
            let spots = [Align::Centre, Align::Right].map(|align| (point(x, plot.bottom + 15.0), align));
            canvas.place(&label(key.and("label"), &plan.tick(0, value)), whole, &spots);
        }
        let axis = [point(plot.left, plot.bottom), point(plot.right, plot.bottom)];
        canvas.marks.push(Mark::line(Key::new("axis"), &axis, Ink::Muted, 1.0).faded(0.45));
        if self.x.pixels_a_decade() >= 50.0 {
            self.draw_minor_ticks(canvas);
        }
    }

    /// Their bunching is what tells a newcomer that the axis is logarithmic.
    fn draw_minor_ticks(&self, canvas: &mut Canvas) {
        let plot = self.plot();
        for power in self.x.powers[0].floor() as i32..=self.x.powers[1] as i32 {
            for multiple in 1..10 {
                let x = self.x.at(multiple as f64 * 10f64.powi(power)).round();
                if (plot.left..=plot.right).contains(&x) {
                    let key = Key::new("tick").at(power as usize).at(multiple);
                    let ends = [point(x, plot.bottom), point(x, plot.bottom + 4.0)];
                    canvas.marks.push(Mark::line(key, &ends, Ink::Muted, 1.0).faded(0.45));
                }
            }
        }
    }
}

fn label(key: Key, text: &str) -> Label<'_> {
    Label::new(key, text, Font::LABEL, Ink::Muted)
}
