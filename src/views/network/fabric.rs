//! A picture of a slice, with a shortest path between two of its chips.

use super::params::slice_of;
use super::sketch::Sketch;
use super::{boardfly, domain, grid};
use roofline_app::Cx;
use roofline_chart::{Canvas, Font, Layout, Mark, Point, Rect};
use roofline_core::hardware::topology::Slice;

pub fn draw(cx: &Cx, ends: [u32; 2], Layout { area: whole, measure, .. }: Layout) -> Vec<Mark> {
    let (chip, ink) = cx.chip();
    let slice = slice_of(chip);
    let route = if cx.is_concealed { Vec::new() } else { slice.route(ends[0], ends[1]) };
    let mut sketch = Sketch { canvas: Canvas::new(whole, measure), ink, route, ends };
    let area = Rect { y1: whole.y1 - 22.0, ..whole };
    let legend = match slice {
        Slice::Grid(grid) => grid::draw(&mut sketch, &grid, area, Some(chip)),
        Slice::Boardfly(pod) => boardfly::draw(&mut sketch, &pod, area),
        Slice::Domain(domain) => domain::draw(&mut sketch, &domain, area, chip),
    };
    let invitation = format!("{legend} Tap two chips.");
    let texts = [invitation.trim(), &legend];
    sketch.caption(
        Point::new(whole.center().x, whole.y1 - 9.0),
        Font::LABEL,
        &texts[usize::from(cx.is_concealed)..],
    );
    sketch.canvas.marks
}
