//! Arrows from one roof to another.

use crate::Plan;
use roofline_chart::{Align, Canvas, Font, Frame, Kind, Label, Mark, Offset, Point, Rect};

/// Pixels left between an arrow's ends and the roofs.
const GAP: f64 = 3.0;
const HEAD: f64 = 7.0;

pub fn draw(canvas: &mut Canvas, plan: &Plan, frame: &Frame) {
    for arrow in &plan.arrows {
        let [from, to] = arrow.rates.map(|rate| frame.at(arrow.intensity, rate));
        // An author's limits can leave it out of sight.
        if !frame.plot().contains_rect(Rect::from_points(from, to)) {
            continue;
        }
        let (way, length) = ((to.y - from.y).signum(), (to.y - from.y).abs());
        if length >= 2.0 * GAP + HEAD {
            let (tip, base) = (to.offset(0.0, -way * GAP), to.offset(0.0, -way * (GAP + HEAD)));
            canvas.add_line(Mark::guide(arrow.key, [from.offset(0.0, way * GAP), base], arrow.ink, 1.5));
            let head = [tip, base.offset(-4.0, 0.0), base.offset(4.0, 0.0)];
            canvas.marks.push(Mark::new(arrow.key.and("head"), Kind::Polygon, &head, arrow.ink));
        }
        let (top, bottom) = if way < 0.0 { (to, from) } else { (from, to) };
        let plot = frame.plot();
        let spots = [
            (from.lerp(to, 0.5).offset(8.0, 0.0), Align::Left),
            (bottom.offset(4.0, 13.0), Align::Left),
            (top.offset(-4.0, -12.0), Align::Right),
            (bottom.offset(4.0, 29.0), Align::Left),
        ];
        // On the flat of a narrow chart, the corner under the roofs is all the room there is.
        let corner = [16.0, 29.0].map(|drop| (Point::new(plot.x1, bottom.y + drop), Align::Right));
        let is_on_flat = plan.band.is_some_and(|[_, high]| arrow.intensity > high);
        let spots = if is_on_flat { [spots[0], spots[1], corner[0], corner[1]] } else { spots };
        let above_first = [spots[2], spots[0], spots[1], spots[3]];
        let whole = format!("{} {}", arrow.name, arrow.amount);
        let label = |part: &str, text| Label::new(arrow.key.and(part), text, Font::STRONG, arrow.ink);
        // With no room for one line, the number goes by the arrow and its name on the line above or below.
        if !canvas.place(&label("label", &whole), plot, &spots)
            && canvas.place(
                &label("label", &arrow.amount),
                plot,
                if is_on_flat { &spots } else { &above_first },
            )
            && let Some(placed) = canvas.boxes.last().copied()
        {
            let (left, right) =
                (Point::new(placed.x0, placed.center().y), Point::new(placed.x1, placed.center().y));
            let beside = [
                (left.offset(0.0, 14.5), Align::Left),
                (right.offset(0.0, -14.5), Align::Right),
                (left.offset(-14.0, 14.5), Align::Left),
                (Point::new(plot.x0 + 3.0, left.y - 14.5), Align::Left),
            ];
            canvas.place(&label("name", &arrow.name), plot, &beside);
        }
    }
}
