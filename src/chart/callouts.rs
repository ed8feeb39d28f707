//! Labels that must be drawn: along their line, or as near to their dot as there is room, with a leader.

use crate::labels::touches;
use crate::{Align, Canvas, Clip, Kind, Label, Mark, Point, Rect, Turned, Vec2, within};

/// From a dot's centre to the edge of its label. Past the first, a leader joins them.
const DISTANCES: [f64; 7] = [9.0, 17.0, 28.0, 42.0, 60.0, 84.0, 116.0];
/// Eighths of a turn clockwise from the right, the most natural first.
const WAYS: [f64; 16] = [0.0, 4.0, 1.0, 5.0, 2.0, 6.0, 7.0, 3.0, 0.5, 7.5, 3.5, 4.5, 1.5, 2.5, 5.5, 6.5];
const GRID: f64 = 7.0;

type Test<'a> = &'a dyn Fn(&Rect) -> bool;

impl Canvas<'_> {
    /// Beside a path that runs from left to right, and turned with it. `shares` are places along it to try, in order.
    pub fn place_along(&mut self, label: &Label, inside: Rect, path: &[Point], shares: &[f64]) -> bool {
        let (width, height) = ((self.measure)(label.text, label.font), label.font.line_height());
        let legs = path.len().saturating_sub(1);
        let room = path.first().zip(path.last()).map_or(0.0, |(from, to)| 1.0 - width / from.distance(*to));
        let spot = |share: f64, side: f64| {
            let place = (0.5 + (share - 0.5) * room) * legs as f64;
            let leg = (place as usize).min(legs - 1);
            let along = (path[leg + 1] - path[leg]).normalize();
            let centre = path[leg].lerp(path[leg + 1], place - leg as f64)
                + along.turn_90() * side * (height / 2.0 + 2.0);
            Turned { rect: Rect::from_center_size(centre, (width, height)), radians: along.atan2() }
        };
        // A label reads as its line's only if no other is as near. Staggered ones are easier to tell apart.
        for (clearance, is_staggered) in [(6.0, true), (6.0, false), (1.0, true), (0.0, false)] {
            for side in [-1.0, 1.0].into_iter().filter(|_| room > 0.0) {
                for &share in shares {
                    let (outline, bounds) = (spot(share, side), spot(share, side).bounds());
                    let beyond = Vec2::from_angle(outline.radians).turn_90() * side * clearance / 2.0;
                    let kept_clear =
                        Turned { rect: outline.rect + beyond, ..outline }.inflate(2.0, clearance / 2.0);
                    let mut taken =
                        self.boxes.iter().map(|&rect| rect.into()).chain(self.turned.iter().copied());
                    let meets = |other: Turned| match is_staggered {
                        true => other.bounds().collides(bounds.inflate(3.0, 0.0)),
                        false => other.collides(outline.inflate(3.0, 0.0)),
                    };
                    if inside.contains_rect(bounds)
                        && !taken.any(meets)
                        && self.lines.iter().all(|&[from, to]| kept_clear.crossing(from, to).is_none())
                    {
                        let kind = Kind::Text {
                            text: label.text.into(),
                            font: label.font,
                            align: Align::Centre,
                            width,
                        };
                        let mark = Mark::new(label.key, kind, &[outline.rect.center()], label.ink);
                        self.marks.push(Mark { turn: outline.radians, ..mark });
                        self.turned.push(outline);
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Lines of text, one under another, beside `at`. Only one that `may_stray` goes far. Returns whether there was room.
    pub fn place_near(&mut self, lines: &[Label], inside: Rect, at: Point, may_stray: bool) -> bool {
        let width = lines.iter().map(|line| (self.measure)(line.text, line.font)).fold(0.0, f64::max);
        let size = (width, lines.iter().map(|line| line.font.line_height()).sum::<f64>());
        let nearest = |rect: Rect| Point::new(within(at.x, rect.x0, rect.x1), within(at.y, rect.y0, rect.y1));
        let is_free = |rect: &Rect| inside.contains_rect(*rect) && self.is_free(*rect, 1.5);
        let is_reached = |rect: &Rect| is_free(rect) && self.has_way(at, nearest(*rect));
        let is_tidy = |rect: &Rect| is_reached(rect) && !touches(&self.guides, rect.inflate(2.0, 0.0));
        let around = |distance: f64| {
            WAYS.into_iter().map(move |eighths| {
                let way = Vec2::from_angle(eighths * std::f64::consts::FRAC_PI_4);
                let reach =
                    |share: f64, side: f64| share * distance + within(2.0 * share, -1.0, 1.0) * side / 2.0;
                let centre = at + (reach(way.x, size.0), reach(way.y, size.1));
                // By a dot at the very edge, it is nudged in.
                let (left, right) = (inside.x0 + size.0 / 2.0 + 0.01, inside.x1 - size.0 / 2.0 - 0.01);
                let (top, bottom) = (inside.y0 + size.1 / 2.0 + 0.01, inside.y1 - size.1 / 2.0 - 0.01);
                Rect::from_center_size(
                    (
                        if way.x.abs() < 0.01 { within(centre.x, left, right) } else { centre.x },
                        if way.y.abs() < 0.01 { within(centre.y, top, bottom) } else { centre.y },
                    ),
                    size,
                )
            })
        };
        let anywhere = |suits: Test| {
            let (columns, rows) = ((inside.width() / GRID) as usize, (inside.height() / GRID) as usize);
            // No more than about a hundred steps each way, however large the picture.
            let cells = (0..rows)
                .step_by(1 + rows / 100)
                .flat_map(|row| (0..columns).step_by(1 + columns / 100).map(move |column| (column, row)));
            let rects = cells.map(|(column, row)| {
                Rect::from_origin_size(inside.origin() + (column as f64 * GRID, row as f64 * GRID), size)
            });
            rects
                .filter(|rect| suits(rect))
                .min_by(|a, b| nearest(*a).distance(at).total_cmp(&nearest(*b).distance(at)))
        };
        let (near, far) = DISTANCES.split_at(3);
        let first = |distances: &[f64], suits: Test| {
            distances.iter().flat_map(|&distance| around(distance)).find(|rect| suits(rect))
        };
        let astray = || first(far, &is_reached).or_else(|| anywhere(&is_reached));
        // A long leader is a smaller fault than one that passes under another label.
        let found = first(near, &is_tidy)
            .or_else(|| first(near, &is_reached))
            .or_else(|| may_stray.then(|| astray().or_else(|| anywhere(&is_free)))?);
        let Some((rect, head)) = found.zip(lines.first()) else { return false };
        if nearest(rect).distance(at) > DISTANCES[0] + 2.0 {
            let start = at + (nearest(rect) - at).normalize() * 3.0;
            self.add_leader(
                Mark::guide(head.key.and("leader"), [start, nearest(rect)], head.ink, 1.0).faded(0.7),
            );
        }
        let (x, align) =
            if rect.center().x < at.x - 1.0 { (rect.x1, Align::Right) } else { (rect.x0, Align::Left) };
        let mut top = rect.y0;
        for Label { key, text, font, ink, .. } in lines {
            let kind =
                Kind::Text { text: (*text).into(), font: *font, align, width: (self.measure)(text, *font) };
            self.marks.push(Mark::new(*key, kind, &[Point::new(x, top + font.line_height() / 2.0)], *ink));
            top += font.line_height();
        }
        self.boxes.push(rect);
        true
    }
}
