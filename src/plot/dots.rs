//! Dots, and the words that go right beside one.

use crate::Plan;
use crate::handles::PILL_HEIGHT;
use roofline_chart::{
    Align, Canvas, Font, Frame, Ink, Key, Label, Mark, Marker, Offset, Point, Rect, Subject, within,
};

pub const RADIUS: f64 = 6.0;
/// Pixels between a label's ends and a dot that it does not name.
const ROOM_BESIDE: f64 = 28.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DotStyle {
    Solid,
    Ring,
    /// A measurement.
    Diamond,
    /// Solid, with this radius.
    Sized(f64),
    /// One of a series.
    Shaped {
        marker: Marker,
        is_hollow: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Dot {
    pub key: Key,
    pub ink: Ink,
    pub subject: Subject,
    /// Zero and infinity are drawn as markers at the axes, as is anything past a given limit.
    pub intensity: f64,
    pub rate: f64,
    pub style: DotStyle,
    pub label: String,
}

/// Where an intensity is, with zero and infinity just inside the two ends.
pub fn x_of(frame: &Frame, intensity: f64) -> f64 {
    match intensity {
        0.0 => frame.plot().x0 + RADIUS,
        f64::INFINITY => frame.plot().x1 - RADIUS,
        _ => frame.x.pinned(intensity),
    }
}

/// Where a dot goes. One with no rate sits just above the axis.
pub fn position(frame: &Frame, intensity: f64, rate: f64) -> Point {
    let y = if rate > 0.0 { frame.y.pinned(rate) } else { frame.plot().y1 - PILL_HEIGHT / 2.0 - 2.0 };
    Point::new(x_of(frame, intensity), y)
}

impl Dot {
    pub(crate) fn at(&self, frame: &Frame) -> Point {
        position(frame, self.intensity, self.rate)
    }

    pub(crate) fn radius(&self, usual: f64) -> f64 {
        if let DotStyle::Sized(radius) = self.style { radius } else { usual }
    }

    /// For one that is not on the chart, a marker that points to where it is.
    fn pointer(&self, frame: &Frame) -> Option<Marker> {
        let (at, plot) = (frame.at(self.intensity, self.rate), frame.plot().inflate(1.0, 1.0));
        Some(match () {
            _ if self.intensity == 0.0 || at.x < plot.x0 => Marker::Left,
            _ if at.x > plot.x1 => Marker::Right,
            _ if at.y < plot.y0 => Marker::Up,
            _ if at.y > plot.y1 && self.rate > 0.0 => Marker::Down,
            _ => return None,
        })
    }
}

impl DotStyle {
    /// Its marks, with `key` on the one in its colour.
    pub(crate) fn marks(
        self,
        key: Key,
        at: Point,
        ink: Ink,
        radius: f64,
        pointer: Option<Marker>,
    ) -> impl Iterator<Item = Mark> {
        let (marker, is_hollow) = match self {
            Self::Shaped { marker, is_hollow } => (marker, is_hollow),
            Self::Diamond => (Marker::Diamond, false),
            _ => (Marker::Circle, self == Self::Ring),
        };
        let shape = |key, ink, radius| pointer.unwrap_or(marker).mark(key, at, ink, radius);
        let rim = if self == Self::Ring { 2.2 } else { 1.7 };
        let hole = is_hollow.then(|| shape(key.and("hole"), Ink::Surface, radius - rim));
        [shape(key.and("halo"), Ink::Surface, radius + 1.5), shape(key, ink, radius)].into_iter().chain(hole)
    }
}

pub fn reserve(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    for dot in plan.dots() {
        let side = 2.0 * dot.radius(RADIUS);
        canvas.boxes.push(Rect::from_center_size(dot.at(frame), (side, side)));
    }
}

pub fn draw(canvas: &mut Canvas, frame: &Frame, dot: &Dot, radius: f64) {
    for mark in dot.style.marks(dot.key, dot.at(frame), dot.ink, radius, dot.pointer(frame)) {
        canvas.marks.push(if mark.key == dot.key { mark.of(dot.subject.clone()) } else { mark });
    }
}

pub fn label(canvas: &mut Canvas, plan: &Plan, frame: &Frame, dot: &Dot) {
    if dot.label.is_empty() {
        return;
    }
    let (key, at, radius) = (dot.key.and("label"), dot.at(frame), dot.radius(RADIUS).max(RADIUS));
    let spots = [
        (11.0, 0.0),
        (-11.0, 0.0),
        (-6.0, -14.0),
        (8.0, 14.0),
        (8.0, -14.0),
        (-8.0, 14.0),
        (9.0, 26.0),
        (-2.0, 26.0),
        (-2.0, 42.0),
        (2.0, 42.0),
        (-2.0, 58.0),
        (2.0, 58.0),
    ]
    .map(|(x, y): (f64, f64)| {
        (
            at.offset(
                x + (radius - RADIUS) * x.signum(),
                y + if y == 0.0 { 0.0 } else { (radius - RADIUS) * y.signum() },
            ),
            if x > 0.0 { Align::Left } else { Align::Right },
        )
    });
    let label = Label::new(key, &dot.label, Font::LABEL, Ink::Text);
    let width = (canvas.measure)(&dot.label, Font::LABEL);
    // One that has to hang lower could be taken for another dot's.
    let leader = |rect: Rect| {
        let end = Point::new(within(at.x, rect.x0 + 3.0, rect.x1 - 3.0), rect.y0);
        (rect.y0 > at.y + radius + 10.0).then(|| [at.offset(0.0, radius + 1.0), end])
    };
    let is_measured = dot.style == DotStyle::Diamond;
    // Measurements stand in rows, where a label between two would read as either's.
    let rivals: Vec<_> = match is_measured {
        true => plan.dots().map(|other| other.at(frame)).filter(|&other| other != at).collect(),
        false => Vec::new(),
    };
    let is_plain = |&(spot, align): &(Point, Align)| {
        let rect = align.text_box(spot, width, Font::LABEL);
        match leader(rect) {
            Some([_, end]) => canvas.has_way(at, end),
            None => rivals.iter().all(|&rival| !rect.inflate(ROOM_BESIDE, RADIUS + 2.0).contains(rival)),
        }
    };
    let plain: Vec<_> = spots.into_iter().filter(is_plain).collect();
    if canvas.place(&label, frame.plot(), &plain) {
        if let Some(ends) = canvas.boxes.last().copied().and_then(leader) {
            canvas.add_leader(Mark::guide(key.and("leader"), ends, Ink::Muted, 1.0));
        }
    } else {
        canvas.place_near(&[label], frame.plot(), at, is_measured || matches!(dot.style, DotStyle::Sized(_)));
    }
}
