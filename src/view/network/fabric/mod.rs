//! A picture of a slice, with a shortest path between two of its chips.

mod boardfly;
mod domain;
mod grid;

use super::{focus, slice_of};
use crate::hardware::topology::{BOARD, GROUP, LinkKind, Slice};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::chart::{Canvas, Label};
use crate::view::controls::end_field;
use crate::view::data::record;
use crate::view::geometry::point;
use crate::view::scene::Key;
use crate::view::text::Sentence;
use crate::view::{Align, Data, Font, Ink, Kind, Mark, Measure, Point, Rect, State, Subject};
use std::f64::consts::TAU;

/// Which end of the path a tap on a chip moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    From,
    To,
    /// Each in turn.
    Next,
}

impl State {
    /// The two chips chosen, or else two that are farthest apart.
    pub fn ends(&self) -> [u32; 2] {
        let slice = slice_of(focus(self).0);
        self.ends
            .filter(|ends| ends.iter().all(|&chip| chip < slice.chips()))
            .unwrap_or(slice.farthest_pair())
    }

    pub fn choose_end(&mut self, end: End, chip: u32) {
        let mut ends = self.ends();
        let moves_last = end == End::To || end == End::Next && self.last_end_is_next;
        ends[usize::from(moves_last)] = chip;
        (self.ends, self.last_end_is_next) = (Some(ends), !moves_last);
    }
}

/// What the three kinds of fabric draw with.
struct Sketch<'a> {
    canvas: Canvas<'a>,
    ink: Ink,
    /// Empty while a task hides it.
    route: Vec<u32>,
    ends: [u32; 2],
}

impl Sketch<'_> {
    /// Marks are named by their order, which is steady while the shape is.
    fn key(&self) -> Key {
        Key::new("fabric").at(self.canvas.marks.len())
    }

    fn link(&mut self, points: &[Point], alpha: f64) {
        self.canvas.marks.push(Mark::line(self.key(), points, Ink::Muted, 1.0).faded(alpha));
    }

    fn hop(&mut self, points: &[Point]) {
        self.canvas.marks.push(Mark::line(self.key(), points, Ink::Text, 2.5));
    }

    fn shade(&mut self, corners: &[Point], alpha: f64) {
        self.canvas.marks.push(Mark::new(self.key(), Kind::Polygon, corners, self.ink).faded(alpha));
    }

    fn chip(&mut self, at: Point, radius: f64, subject: Option<Subject>) {
        self.canvas.marks.push(Mark { subject, ..Mark::disc(self.key(), at, self.ink, radius) });
    }

    /// A chip on the path. Its two ends are lettered.
    fn stop(&mut self, at: Point, radius: f64, letter: &str) {
        let radius = if letter.is_empty() { radius } else { 9.0 };
        self.canvas.marks.push(Mark::disc(self.key(), at, Ink::Text, radius));
        if !letter.is_empty() {
            let kind =
                Kind::Text { text: letter.into(), font: Font::STRONG, align: Align::Centre, width: 8.0 };
            self.canvas.marks.push(Mark::new(self.key(), kind, &[at], Ink::Surface));
        }
    }

    fn letter(&self, chip: u32) -> &'static str {
        ["A", "B"].into_iter().zip(self.ends).find(|&(_, end)| end == chip).map_or("", |(letter, _)| letter)
    }

    /// Centred on `at`. Of `texts`, the first that fits is used.
    fn caption(&mut self, at: Point, font: Font, texts: &[&str]) {
        let (key, whole, ink) =
            (self.key(), self.canvas.bounds, if font.is_bold { Ink::Text } else { Ink::Muted });
        _ = texts
            .iter()
            .any(|text| self.canvas.place(&Label::new(key, text, font, ink), whole, &[(at, Align::Centre)]));
    }
}

/// Place `at` of `count` on a circle, clockwise from the top.
fn on_circle(centre: Point, radius: f64, at: f64, count: u32) -> Point {
    let angle = TAU * at / f64::from(count);
    centre.offset(radius * angle.sin(), -radius * angle.cos())
}

pub fn draw(state: &State, whole: Rect, measure: Measure) -> Vec<Mark> {
    let ((chip, ink), ends) = (focus(state), state.ends());
    let slice = slice_of(chip);
    let route = if state.is_concealed() { Vec::new() } else { slice.route(ends[0], ends[1]) };
    let mut sketch = Sketch { canvas: Canvas::new(whole, measure), ink, route, ends };
    let area = Rect { bottom: whole.bottom - 22.0, ..whole };
    let legend = match slice {
        Slice::Grid(grid) => grid::draw(&mut sketch, &grid, area, Some(chip)),
        Slice::Boardfly(pod) => boardfly::draw(&mut sketch, &pod, area),
        Slice::Domain(domain) => domain::draw(&mut sketch, &domain, area, chip),
    };
    let invitation = format!("{legend} Tap two chips.");
    let texts = [invitation.trim(), &legend];
    sketch.caption(
        point(whole.centre().x, whole.bottom - 9.0),
        Font::LABEL,
        &texts[usize::from(state.is_concealed())..],
    );
    sketch.canvas.marks
}

/// "(2, 0, 1)", or "group 3, board 1, chip 2".
fn place(slice: &Slice, chip: u32) -> String {
    match slice {
        Slice::Grid(grid) => {
            let parts = grid.place(chip)[..grid.edges.axes].iter().map(u32::to_string).collect::<Vec<_>>();
            format!("({})", parts.join(", "))
        }
        Slice::Boardfly(_) => {
            format!("group {}, board {}, seat {}", chip / GROUP, chip % GROUP / BOARD, chip % BOARD)
        }
        Slice::Domain(domain) => format!("node {}, seat {}", chip / domain.per_node, chip % domain.per_node),
    }
}

fn hops(count: usize) -> String {
    format!("{count} hop{}", if count == 1 { "" } else { "s" })
}

pub fn sentence(state: &State) -> Sentence {
    let (mut sentence, (chip, ink), [from, to]) = (Sentence::default(), focus(state), state.ends());
    let slice = slice_of(chip);
    let lead = if chip.slice.is_none() { "One chip has no network, so here are " } else { "" };
    let shape = match slice {
        Slice::Grid(grid) => format!("a {} {}", slice.shape(), grid.kind().name()),
        _ => format!("{} ({})", slice.shape(), slice.kind()),
    };
    if slice.chips() == 1 {
        sentence.plain("One chip has no network. Choose a larger slice.");
        return sentence;
    }
    let shape = match chip.entry.and_then(|entry| entry.fabric) {
        None => "a switched fabric, we assume".into(),
        Some(_) if chip.slices > 1.0 => format!("{shape}, one of {} slices", format::count(chip.slices)),
        Some(_) => shape,
    };
    let shape = if shape.starts_with("a 8") { shape.replacen('a', "an", 1) } else { shape };
    sentence.plain(lead).strong(
        &format!("{} {} chips", format::count(slice.chips().into()), format::shortened(&chip.name, 24)),
        ink,
    );
    sentence.plain(&format!(" {} {shape}. From A to B is ", if lead.is_empty() { "form" } else { "as" }));
    let count = slice.route(from, to).len() - 1;
    sentence.strong(&hops(count), Ink::Text).plain(&match slice.diameter() as usize {
        most if most == count => ", the longest trip there is.".into(),
        most => format!(". The longest trip is {most}."),
    });
    sentence
}

/// The two ends as fields, for the keyboard and for chips that the picture hides, and the path in words.
pub fn route_form(state: &State) -> Data {
    let (chip, [from, to]) = (focus(state).0, state.ends());
    let slice = slice_of(chip);
    let route = slice.route(from, to);
    let way = match slice {
        _ if from == to => String::new(),
        Slice::Boardfly(_) => {
            let kind = |ends: &[u32]| {
                ["on a board", "copper", "optical"][LinkKind::between(ends[0], ends[1]) as usize]
            };
            format!(": {}", route.windows(2).map(kind).collect::<Vec<_>>().join(", "))
        }
        Slice::Domain(domain) if from / domain.per_node != to / domain.per_node => ", from NIC to NIC".into(),
        _ => String::new(),
    };
    record! {
        fields: vec![end_field(state, "a", from), end_field(state, "b", to)],
        text: format!("From {} to {} is {}{way}.", place(&slice, from), place(&slice, to), hops(route.len() - 1)),
    }
}

pub fn identify(state: &State, chip: u32) -> (String, Ink, Vec<String>) {
    let (slice, from) = (slice_of(focus(state).0), state.ends()[0]);
    let distance =
        (!state.is_concealed()).then(|| format!("{} from A", hops(slice.route(from, chip).len() - 1)));
    (
        format!("Chip {chip}"),
        focus(state).1,
        [place(&slice, chip)].into_iter().chain(distance).collect::<Vec<_>>(),
    )
}
