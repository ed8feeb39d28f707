//! A finished picture: shapes in CSS pixels, already clipped, in painting order.

use super::chart::Frame;
use super::geometry::point;
use super::{End, Font, Ink, Point, Rect};
use crate::hardware::{Dtype, Tier, Unit, Wire};
use std::rc::Rc;

/// What a mark stands for, and so what pointing at it identifies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Roof {
        chip: usize,
        unit: Unit,
        dtype: Dtype,
    },
    Dot {
        op: usize,
        chip: usize,
    },
    Measured {
        op: usize,
    },
    /// In the Memory view, the roof of the link from a tier, and an op's dot on it.
    Link(Tier),
    OnLink {
        op: usize,
        tier: Tier,
    },
    /// In the Generations view, a place on the timeline, and the point where two roofs cross.
    Generation(usize),
    Crossing,
    /// In the Network view, the roof of a wire, and a chip of the fabric.
    Wire(Wire),
    Node {
        chip: u32,
        end: End,
    },
    /// In the Model view, an op of the step, and the whole step on a chip.
    Part(usize),
    Step(usize),
    /// A measured kernel, by its place among the ops or the kernels.
    Kernel(usize),
    /// In a task, what the student has guessed.
    Guess,
    /// A word in a label, by its place in the glossary.
    Term(usize),
}

impl Subject {
    /// The op that dragging it moves.
    pub fn op(self) -> Option<usize> {
        match self {
            Self::Dot { op, .. } | Self::OnLink { op, .. } => Some(op),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    pub fn text_box(self, at: Point, width: f64, font: Font) -> Rect {
        Rect::around(at.offset([0.5, 0.0, -0.5][self as usize] * width, 0.0), width, font.line_height())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A guide is a straight line that gives way to any label on it.
    Line {
        width: f64,
        is_dashed: bool,
        is_guide: bool,
    },
    Polygon,
    Disc {
        radius: f64,
    },
    /// Its point is level with the middle of the text.
    Text {
        text: String,
        font: Font,
        align: Align,
        width: f64,
    },
}

/// Names a mark from one scene to the next, so that it can move between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key(u32);

impl Key {
    pub fn new(name: &str) -> Self {
        Self(0x811c_9dc5).and(name)
    }

    pub fn and(self, name: &str) -> Self {
        name.bytes().fold(self, |key, byte| key.at(byte.into()))
    }

    pub fn at(self, index: usize) -> Self {
        Self((self.0 ^ index as u32).wrapping_mul(0x0100_0193).rotate_left(5))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub key: Key,
    pub kind: Kind,
    pub points: Vec<Point>,
    pub ink: Ink,
    pub alpha: f64,
    pub subject: Option<Subject>,
    /// Whether a drag may move it.
    pub rides: bool,
}

impl Mark {
    pub fn new(key: Key, kind: Kind, points: &[Point], ink: Ink) -> Self {
        Self { key, kind, points: points.to_vec(), ink, alpha: 1.0, subject: None, rides: false }
    }

    pub fn line(key: Key, points: &[Point], ink: Ink, width: f64) -> Self {
        Self::new(key, Kind::Line { width, is_dashed: false, is_guide: false }, points, ink)
    }

    pub fn guide(key: Key, ends: [Point; 2], ink: Ink, width: f64) -> Self {
        Self::new(key, Kind::Line { width, is_dashed: false, is_guide: true }, &ends, ink)
    }

    pub fn disc(key: Key, centre: Point, ink: Ink, radius: f64) -> Self {
        Self::new(key, Kind::Disc { radius }, &[centre], ink)
    }

    pub fn background(size: Point) -> Self {
        Self::new(Key::new("background"), Kind::Polygon, &Rect::of_size(size).corners(), Ink::Surface)
    }

    pub fn dashed(mut self, dashed: bool) -> Self {
        if let Kind::Line { is_dashed, .. } = &mut self.kind {
            *is_dashed = dashed;
        }
        self
    }

    pub fn faded(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    pub fn of(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub fn centre(&self) -> Point {
        let share = 1.0 / self.points.len() as f64;
        self.points.iter().fold(point(0.0, 0.0), |sum, each| sum.offset(each.x * share, each.y * share))
    }

    /// A box that holds all of its paint.
    pub fn bounds(&self) -> Option<Rect> {
        let size = match self.kind {
            Kind::Line { width: size, .. } | Kind::Disc { radius: size } => 2.0 * size,
            _ => 0.0,
        };
        let around = self.points.iter().map(|&point| Rect::around(point, size, size)).reduce(Rect::joined);
        self.text_box().or(around).map(|rect| rect.grown(3.0, 3.0))
    }

    /// The box that a text fills.
    pub fn text_box(&self) -> Option<Rect> {
        let Kind::Text { font, align, width, .. } = self.kind else { return None };
        Some(align.text_box(*self.points.first()?, width, font))
    }
}

/// The grip of one op. On screen it is a real element, laid over the canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    pub op: usize,
    pub rect: Rect,
    /// Empty where there was no room for a pill, and the handle sits unseen on the op's dot.
    pub text: String,
    /// Which of the places above and below its dots it took.
    pub lane: usize,
}

/// Marks too many to paint every frame. A canvas keeps its painting of them for as long as they are the same ones.
#[derive(Clone, Debug)]
pub struct Backdrop(pub Rc<Vec<Mark>>);

impl PartialEq for Backdrop {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// It goes over the band, and under every other mark.
    pub backdrop: Option<Backdrop>,
    pub size: Point,
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
    pub frame: Frame,
    /// Pairs of keys: in a morph, the first mark starts where the second is.
    pub origins: Vec<(Key, Key)>,
}

impl Scene {
    /// How many of the first marks go under the backdrop.
    pub fn ground(&self) -> usize {
        self.marks.iter().take_while(|mark| mark.ink == Ink::Band).count()
    }

    /// Makes the backdrop's marks like any others.
    pub fn flatten(&mut self) {
        if let Some(Backdrop(specks)) = self.backdrop.take() {
            self.marks.splice(self.ground()..self.ground(), specks.iter().cloned());
        }
    }

    /// The nearest subject within `reach`. Any dot comes before any line.
    pub fn subject_at(&self, at: Point, reach: f64) -> Option<Subject> {
        let mut best = (None, f64::INFINITY);
        let specks = self.backdrop.iter().flat_map(|backdrop| backdrop.0.iter());
        for mark in specks.chain(&self.marks).filter(|mark| mark.subject.is_some()) {
            let (distance, handicap) = match mark.kind {
                Kind::Line { .. } => {
                    let distances =
                        mark.points.windows(2).map(|ends| at.distance_to_segment(ends[0], ends[1]));
                    (distances.fold(f64::INFINITY, f64::min) * 1.5, reach)
                }
                Kind::Disc { radius } if radius > reach => {
                    ((mark.centre().distance(at) - radius + reach).max(reach / 2.0), 0.0)
                }
                _ => (mark.centre().distance(at), 0.0),
            };
            if distance <= reach && distance + handicap <= best.1 {
                best = (mark.subject, distance + handicap);
            }
        }
        best.0
    }

    /// The picture `share` of the way from `old` to this one. Marks that are new fade in.
    pub fn eased_from(&self, old: &Self, share: f64) -> Self {
        let mut scene = self.clone();
        for mark in &mut scene.marks {
            match old.marks.iter().find(|old| old.key == mark.key && old.points.len() == mark.points.len()) {
                Some(old) => {
                    mark.alpha += (old.alpha - mark.alpha) * (1.0 - share);
                    for (point, old) in mark.points.iter_mut().zip(&old.points) {
                        *point = old.towards(*point, share);
                    }
                }
                None => mark.alpha *= share,
            }
        }
        for (handle, old) in scene.handles.iter_mut().zip(&old.handles) {
            let centre = old.rect.centre().towards(handle.rect.centre(), share);
            handle.rect = Rect::around(centre, handle.rect.width(), handle.rect.height());
        }
        scene
    }

    /// Where a morph starts: each mark that has an origin lies on it, and the marks in `ink` that have none are absent.
    pub fn before_morph(&self, ink: Ink) -> Self {
        let origin = |key: Key| {
            let (_, origin) = self.origins.iter().find(|(moving, _)| *moving == key)?;
            self.marks.iter().find(|mark| mark.key == *origin)
        };
        let mut scene = self.clone();
        scene.marks.retain_mut(|mark| match origin(mark.key) {
            Some(origin) => {
                mark.points.clone_from(&origin.points);
                true
            }
            None => mark.ink != ink && mark.ink != Ink::Band,
        });
        scene
    }

    /// For a picture that stands alone: the handles become marks.
    pub fn with_handles_drawn(mut self) -> Self {
        for Handle { rect, text, .. } in
            std::mem::take(&mut self.handles).into_iter().filter(|h| !h.text.is_empty())
        {
            let (key, radius) = (Key::new("handle"), rect.height() / 2.0 - 3.0);
            let body = rect.grown(-radius - 6.0, -3.0);
            self.marks.push(Mark::new(key, Kind::Polygon, &body.corners(), Ink::Text));
            for x in [body.left, body.right] {
                self.marks.push(Mark::disc(key, point(x, rect.centre().y), Ink::Text, radius));
            }
            let kind = Kind::Text { text, font: Font::HANDLE, align: Align::Centre, width: 0.0 };
            self.marks.push(Mark::new(key, kind, &[rect.centre()], Ink::Surface));
        }
        self
    }
}
