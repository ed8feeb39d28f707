//! A mesh or a torus: flat in 2D, and seen from the front, above and right in 3D.

use super::sketch::Sketch;
use super::{End, OnNetwork};
use roofline_chart::{Clip, Mark, Offset, Point, Rect, Subject};
use roofline_core::hardware::Chip;
use roofline_core::hardware::topology::Grid;

/// On screen, one step along z as a share of a step along x and y. They keep chips from hiding each other.
const DEPTH: Point = Point::new(0.41, -0.29);
/// Past this many chips a 3D slice is drawn as a solid block, of which three faces show.
const MOST_SEEN_THROUGH: u32 = 128;
const LARGEST_STEP: f64 = 96.0;

struct Projection<'a> {
    grid: &'a Grid,
    origin: Point,
    /// Pixels from a chip to the next.
    step: f64,
    /// The grid's axes in the order that they are drawn: across, down and back. The longest goes across.
    order: [usize; 3],
}

impl<'a> Projection<'a> {
    fn new(grid: &'a Grid, area: Rect) -> Self {
        let [x, y, z] = grid.edges.lengths;
        let order = match grid.edges.axes {
            3 if z > 2 * x.max(y) => [2, 1, 0],
            _ if y > x && area.width() > area.height() => [1, 0, 2],
            _ => [0, 1, 2],
        };
        let [across, down, back] = order.map(|axis| f64::from(grid.edges.lengths[axis] - 1));
        let (wide, high) = (across + back * DEPTH.x, down - back * DEPTH.y);
        let step = ((area.width() - 20.0) / (wide + 1.1))
            .min((area.height() - 12.0) / (high + 1.1))
            .clamp(0.01, LARGEST_STEP);
        let origin = area.center().offset(-wide * step / 2.0, (-high / 2.0 - back * DEPTH.y) * step);
        Self { grid, origin, step, order }
    }

    fn at(&self, place: [f64; 3]) -> Point {
        let [across, down, back] = self.order.map(|axis| place[axis] * self.step);
        self.origin.offset(across + back * DEPTH.x, down + back * DEPTH.y)
    }

    fn chip(&self, chip: u32) -> Point {
        self.at(self.grid.place(chip).map(f64::from))
    }

    /// For each axis as drawn, whether `place` is on the face that shows: the right, the top, the front.
    fn faces(&self, place: [u32; 3]) -> [bool; 3] {
        let [across, down, back] = self.order;
        [place[across] == self.grid.edges.lengths[across] - 1, place[down] == 0, place[back] == 0]
    }

    /// The two ends of the line along `axis` through `place`.
    fn line(&self, place: [u32; 3], axis: usize) -> [Point; 2] {
        [0, self.grid.edges.lengths[axis] - 1].map(|end| {
            let mut place = place.map(f64::from);
            place[axis] = end.into();
            self.at(place)
        })
    }

    /// The wraparound link of that line: out past one end, back alongside, and in past the other.
    fn wraparound(&self, place: [u32; 3], axis: usize) -> Vec<Point> {
        let [from, to] = self.line(place, axis);
        let size = (self.step * 0.3).clamp(3.0, 12.0) / from.distance(to);
        let (along, aside) = (
            Point::new((to.x - from.x) * size, (to.y - from.y) * size),
            Point::new((to.y - from.y) * size, (from.x - to.x) * size),
        );
        let hook = [(0.0, 0.0), (0.9, 0.0), (1.25, 0.15), (1.4, 0.5), (1.25, 0.85), (0.9, 1.0)];
        let bend = |end: Point, way: f64, (out, up): (f64, f64)| {
            end.offset(along.x * out * way + aside.x * up, along.y * out * way + aside.y * up)
        };
        hook.iter()
            .map(|&turn| bend(from, -1.0, turn))
            .chain(hook.iter().rev().map(|&turn| bend(to, 1.0, turn)))
            .collect()
    }
}

/// The chips of one host along x and y, turned to fit the slice.
fn host_block(chip: &Chip, grid: &Grid) -> Option<[u32; 2]> {
    let ([wide, high, _], [x, y, _]) = (chip.entry?.host_block?.lengths, grid.edges.lengths);
    Some(if wide > x { [high.min(x), wide.min(y)] } else { [wide, high.min(y)] })
}

/// Returns the legend. With no `chip` it is a plain picture, for comparison.
pub fn draw(sketch: &mut Sketch, grid: &Grid, area: Rect, chip: Option<&Chip>) -> String {
    let view = Projection::new(grid, area);
    let (chips, is_flat) = (grid.edges.chips(), grid.edges.lengths[2] == 1);
    let is_solid = !is_flat && (chips > MOST_SEEN_THROUGH || chip.is_none() && chips > 16);
    let places = || (0..chips).map(|chip| grid.place(chip));
    let host = chip.and_then(|chip| host_block(chip, grid)).filter(|_| view.step > 5.0);
    if let Some([wide, high]) = host {
        // In 3D only the layer that faces the reader is shaded, or the blocks would run together.
        let layer = if view.order[2] == 2 { 0 } else { grid.edges.lengths[2] - 1 };
        let is_first = |&[x, y, z]: &[u32; 3]| x % wide == 0 && y % high == 0 && z == layer;
        for [x, y, z] in places().filter(is_first).map(|place| place.map(f64::from)) {
            let margin = if is_flat || is_solid { 0.4 } else { 0.25 };
            let block = Rect { x0: x, y0: y, x1: x + f64::from(wide - 1), y1: y + f64::from(high - 1) }
                .inflate(margin, margin);
            let corners = block
                .corners()
                .into_iter()
                .map(|corner| view.at([corner.x, corner.y, z]))
                .collect::<Vec<_>>();
            sketch.shade(&corners, 0.13);
        }
    }
    for (drawn, &axis) in view.order.iter().enumerate().filter(|&(_, &axis)| grid.edges.lengths[axis] > 1) {
        for place in places().filter(|place| place[axis] == 0) {
            let faces = (0..3).filter(|&other| other != drawn && view.faces(place)[other]).count();
            let is_cube_edge = (0..3).all(|other| {
                place[other] % 4 == 0
                    || view.faces(place)[view.order.iter().position(|&each| each == other).unwrap_or(0)]
            });
            if faces > 0 || !is_solid {
                sketch.link(
                    &view.line(place, axis),
                    if is_flat {
                        0.45
                    } else if faces > 0 && (!is_solid || is_cube_edge) {
                        0.7
                    } else {
                        0.25
                    },
                );
            }
            // In 3D they would bury the picture, so one for each axis stands for all.
            let is_outline = place == [0; 3];
            if grid.wraps[axis] && (is_flat || is_outline) {
                sketch.canvas.marks.push(
                    Mark::line(sketch.key(), &view.wraparound(place, axis), sketch.ink, 1.25)
                        .faded(if is_flat { 0.55 } else { 1.0 }),
                );
            }
        }
    }
    let radius = (view.step * if is_flat { 0.17 } else { 0.085 }).clamp(1.2, 7.0);
    if chip.is_some() && view.step > 4.0 {
        for chip in (0..chips).rev().filter(|&chip| !is_solid || view.faces(grid.place(chip)).contains(&true))
        {
            sketch.chip(
                view.chip(chip),
                radius,
                Some(Subject::new(OnNetwork::Node { chip, end: End::Next })),
            );
        }
    }
    draw_route(sketch, &view, radius);
    let loops =
        if is_flat { "Loops are wraparound links." } else { "Every line wraps, as the three loops do." };
    let parts = [(host.is_some(), "A shaded block is one host."), (grid.wraps.contains(&true), loops)];
    let legend = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect::<Vec<_>>();
    let is_tight = area.width() < 480.0 && legend.len() == 2;
    if is_tight { "Shaded: a host. Loops: wraparound.".into() } else { legend.join(" ") }
}

fn draw_route(sketch: &mut Sketch, view: &Projection, radius: f64) {
    let route = sketch.route.clone();
    for ends in route.windows(2) {
        let [from, to] = [ends[0], ends[1]].map(|chip| view.grid.place(chip));
        match (0..3).find(|&axis| from[axis].abs_diff(to[axis]) > 1) {
            Some(axis) => sketch.hop(&view.wraparound(from, axis)),
            None => sketch.hop(&[view.chip(ends[0]), view.chip(ends[1])]),
        }
    }
    for &chip in route.iter().skip(1).chain(route.first()) {
        sketch.stop(view.chip(chip), radius + 1.0, sketch.letter(chip));
    }
}
