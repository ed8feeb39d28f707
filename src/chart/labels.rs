//! Placing text so that it overlaps no other text, no roof and no edge.

use crate::{Align, Clip, Font, Ink, Key, Kind, Mark, Measure, Point, Rect, Turned};

pub struct Label<'a> {
    pub(crate) key: Key,
    pub(crate) text: &'a str,
    pub(crate) font: Font,
    pub(crate) ink: Ink,
    /// Pixels to keep between it and any line, above and below.
    clearance: f64,
}

impl<'a> Label<'a> {
    pub fn new(key: Key, text: &'a str, font: Font, ink: Ink) -> Self {
        Self { key, text, font, ink, clearance: 1.5 }
    }

    pub fn clear_by(self, clearance: f64) -> Self {
        Self { clearance, ..self }
    }
}

/// A scene in the making, which remembers what is taken.
pub struct Canvas<'a> {
    pub marks: Vec<Mark>,
    pub bounds: Rect,
    pub measure: Measure<'a>,
    pub boxes: Vec<Rect>,
    /// The labels that lie along a slope.
    pub(crate) turned: Vec<Turned>,
    /// Lines that no label may touch.
    pub(crate) lines: Vec<[Point; 2]>,
    /// Lines that a label avoids if it can, and otherwise cuts.
    pub(crate) guides: Vec<[Point; 2]>,
}

impl<'a> Canvas<'a> {
    pub fn new(bounds: Rect, measure: Measure<'a>) -> Self {
        Self {
            marks: Vec::new(),
            bounds,
            measure,
            boxes: Vec::new(),
            turned: Vec::new(),
            lines: Vec::new(),
            guides: Vec::new(),
        }
    }

    /// Keeps all that `place` puts down, or if it returns false, none of it.
    pub fn all_or_none(&mut self, place: &dyn Fn(&mut Self) -> bool) -> bool {
        let counts = [self.marks.len(), self.boxes.len(), self.turned.len()];
        let is_placed = place(self);
        if !is_placed {
            self.marks.truncate(counts[0]);
            self.boxes.truncate(counts[1]);
            self.turned.truncate(counts[2]);
        }
        is_placed
    }

    /// Adds a line that labels keep away from.
    pub fn add_line(&mut self, mark: Mark) {
        let is_guide = matches!(mark.kind, Kind::Line { is_guide: true, .. });
        let taken = if is_guide { &mut self.guides } else { &mut self.lines };
        taken.extend(mark.points.windows(2).map(|ends| [ends[0], ends[1]]));
        self.marks.push(mark);
    }

    /// Joins a label to its dot. No later label may hide a part of it.
    pub fn add_leader(&mut self, mark: Mark) {
        self.lines.push([mark.points[0], mark.points[1]]);
        self.marks.push(mark);
    }

    /// Whether a leader from the dot at `from` would pass no label and no other dot.
    pub fn has_way(&self, from: Point, to: Point) -> bool {
        // A dot that overlaps this one is in the way of every leader.
        let mut others = self.boxes.iter().filter(|taken| !taken.inflate(6.0, 6.0).contains(from));
        others.all(|taken| taken.crossing(from, to).is_none())
            && self.turned.iter().all(|taken| taken.crossing(from, to).is_none())
    }

    /// As much of `text` as `width` holds. What follows its last " · " is an amount, and is cut last.
    pub fn shortened(&self, text: &str, font: Font, width: f64) -> String {
        let (name, amount) = text.split_at(text.rfind(" · ").unwrap_or(text.len()));
        let cuts = name.char_indices().rev().map(|(end, _)| format!("{}…{amount}", &name[..end]));
        let last_cuts = text.char_indices().rev().map(|(end, _)| format!("{}…", &text[..end]));
        let mut texts = [text.to_owned()]
            .into_iter()
            .chain(cuts)
            .chain(amount.strip_prefix(" · ").map(String::from))
            .chain(last_cuts);
        texts.find(|text| (self.measure)(text, font) <= width).unwrap_or_default()
    }

    pub fn is_free(&self, rect: Rect, clearance: f64) -> bool {
        !self.boxes.iter().any(|taken| taken.collides(rect.inflate(3.0, 0.0)))
            && !self.turned.iter().any(|taken| taken.collides(rect.inflate(3.0, 0.0).into()))
            && !touches(&self.lines, rect.inflate(2.0, clearance))
    }

    /// Puts the label at the first spot that is free and inside `within`. Returns whether one was.
    pub fn place(&mut self, label: &Label, within: Rect, spots: &[(Point, Align)]) -> bool {
        if label.text.is_empty() {
            return true;
        }
        let width = (self.measure)(label.text, label.font);
        for avoids_guides in [true, false] {
            for &(at, align) in spots {
                let rect = align.text_box(at, width, label.font);
                let is_inside = within.inflate(0.01, 0.01).contains_rect(rect)
                    && self.bounds.inflate(0.01, 0.01).contains_rect(rect);
                if is_inside
                    && self.is_free(rect, label.clearance)
                    && !(avoids_guides && touches(&self.guides, rect.inflate(2.0, 0.0)))
                {
                    let kind = Kind::Text { text: label.text.into(), font: label.font, align, width };
                    self.marks.push(Mark::new(label.key, kind, &[at], label.ink));
                    self.boxes.push(rect);
                    return true;
                }
            }
        }
        false
    }
}

pub(crate) fn touches(lines: &[[Point; 2]], rect: Rect) -> bool {
    lines.iter().any(|&[from, to]| rect.crossing(from, to).is_some())
}
