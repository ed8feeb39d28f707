//! The log-log chart of roofs and dots. A view says what is on it in a [`Plan`], and this lays it out.

mod arrows;
mod axes;
mod curves;
mod labels;
mod names;
mod riders;
mod roofs;

pub use axes::{Frame, LogScale};
pub use curves::{Curve, Span};
pub use labels::{Canvas, Label};
pub use riders::position;

use super::geometry::point;
use super::scene::Key;
use super::{Align, Font, Ink, Kind, Mark, Measure, Rect, Scene, Subject};

#[derive(Clone, Debug)]
pub struct Roof {
    pub key: Key,
    pub ink: Ink,
    pub subject: Subject,
    pub peak: f64,
    pub bandwidth: f64,
    /// A secondary roof is only its flat part, dashed: its slope is a main roof's.
    pub is_main: bool,
    /// A dimmed roof is context: the axes need not show all of its slope.
    pub is_dimmed: bool,
    /// For the flat part, longest first. The longest that fits all the roofs is used.
    pub names: Vec<String>,
    /// Each of these is drawn where there is room, and may be empty.
    pub slope_label: String,
    pub ridge_label: String,
}

impl Roof {
    pub fn ridge(&self) -> f64 {
        self.peak / self.bandwidth
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DotStyle {
    Solid,
    Ring,
    /// A measurement.
    Diamond,
    /// Solid, with this radius.
    Sized(f64),
}

#[derive(Clone, Debug)]
pub struct Dot {
    pub key: Key,
    pub ink: Ink,
    pub subject: Subject,
    /// Zero and infinity are drawn as markers at the axes.
    pub intensity: f64,
    pub rate: f64,
    pub style: DotStyle,
    pub label: String,
}

/// An op: its dots and the handle that moves them.
#[derive(Clone, Debug)]
pub struct Rider {
    pub op: usize,
    pub intensity: f64,
    pub dots: Vec<Dot>,
    pub handle: String,
    pub is_selected: bool,
}

/// A change of rate at one intensity.
#[derive(Clone, Debug)]
pub struct Arrow {
    pub key: Key,
    pub ink: Ink,
    pub intensity: f64,
    pub rates: [f64; 2],
    pub label: String,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// For a chart of something other than roofs. Its dots then have x as `intensity` and y as `rate`.
    pub span: Option<Span>,
    pub curves: Vec<Curve>,
    pub arrows: Vec<Arrow>,
    /// Dots that belong to no op.
    pub landmarks: Vec<Dot>,
    pub roofs: Vec<Roof>,
    pub riders: Vec<Rider>,
    /// The intensities from the lowest ridge to the highest. Without it, ridges are not marked.
    pub band: Option<[f64; 2]>,
    /// For left of the band, the band itself, and right of it. Each may be empty.
    pub captions: [String; 3],
    pub x_title: &'static str,
    pub y_title: String,
}

impl Plan {
    /// A label on the x axis (0) or the y axis (1).
    fn tick(&self, axis: usize, value: f64) -> String {
        self.span.map_or_else(
            || crate::units::format::tick(value, ["", " "][axis]),
            |span| span.ticks[axis](value),
        )
    }

    fn dots(&self) -> impl Iterator<Item = &Dot> {
        self.landmarks.iter().chain(self.riders.iter().flat_map(|rider| &rider.dots))
    }
}

/// The axes that hold `plan`.
pub fn frame(plan: &Plan, area: Rect, measure: Measure) -> Frame {
    names::make_room(plan, Frame::fit(plan, area, measure), measure)
}

/// Draws within `area`. The scene's size is the area's far corner.
pub fn draw(plan: &Plan, area: Rect, frozen: Option<Frame>, measure: Measure) -> Scene {
    let frame = frozen.unwrap_or_else(|| frame(plan, area, measure));
    let mut canvas = Canvas::new(area, measure);
    let band =
        plan.band.map(|[low, high]| Rect { left: frame.x.at(low), right: frame.x.at(high), ..frame.plot() });
    if let Some(band) = band {
        canvas.marks.push(Mark::new(Key::new("band"), Kind::Polygon, &band.corners(), Ink::Band));
    }
    frame.draw(&mut canvas, plan);
    roofs::draw(&mut canvas, plan, &frame);
    if crate::IS_FULL {
        curves::draw(&mut canvas, plan, &frame);
    }
    riders::reserve_dots(&mut canvas, plan, &frame);
    names::draw(&mut canvas, plan, &frame);
    let still = canvas.marks.len();
    let handles = riders::draw(&mut canvas, plan, &frame);
    canvas.marks[still..].iter_mut().for_each(|mark| mark.rides = true);
    arrows::draw(&mut canvas, plan, &frame);
    roofs::label(&mut canvas, plan, &frame);
    if crate::IS_FULL {
        curves::label(&mut canvas, plan, &frame);
    }
    draw_captions(&mut canvas, plan, &frame, band);
    let frame = Frame { held_lane: None, ..frame };
    Scene { size: point(area.right, area.bottom), marks: canvas.marks, handles, frame, ..Scene::default() }
}

fn draw_captions(canvas: &mut Canvas, plan: &Plan, frame: &Frame, band: Option<Rect>) {
    let Some(band) = band else { return };
    let plot = frame.plot();
    let caption =
        |at: usize| Label::new(Key::new("caption").at(at), &plan.captions[at], Font::LABEL, Ink::Muted);
    let above = Rect { top: canvas.bounds.top, bottom: plot.top, ..plot };
    let y = plot.top - 11.0;
    let spots = [
        (point(band.centre().x, y), Align::Centre),
        (point(band.right, y), Align::Right),
        (point(band.left, y), Align::Left),
    ];
    canvas.place(&caption(1), above, &spots);
    let spots = |x: f64, shares: [f64; 4], align| {
        shares.map(|share| (point(x, plot.top + share * plot.height()), align))
    };
    let inset = plot.width() / 40.0;
    canvas.place(
        &caption(0),
        Rect { right: band.left, ..plot },
        &spots(plot.left + inset, [0.18, 0.1, 0.05, 0.26], Align::Left),
    );
    canvas.place(
        &caption(2).clear_by(12.0),
        Rect { left: band.right, ..plot },
        &spots(plot.right - inset, [0.5, 0.42, 0.8, 0.88], Align::Right),
    );
}
