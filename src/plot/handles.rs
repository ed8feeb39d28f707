//! Ops on the chart: the handles that hang from their dots.

use crate::dots::{self, RADIUS, x_of};
use crate::{OpMark, Plan, tags, track};
use roofline_chart::{Canvas, Clip, Font, Frame, Handle, Ink, Key, Mark, Point, Rect, within};
use roofline_core::scenario::Furniture;

pub const PILL_HEIGHT: f64 = 32.0;
/// Around a pill's text, for its arrows.
const PILL_PADDING: f64 = 50.0;
const LANE: f64 = PILL_HEIGHT + 6.0;
/// Past this many, pills would hide the chart that they are on.
const MOST_PILLS: usize = 6;
/// Among more ops than this only the selected one has a pill.
const MOST_WITH_PILLS: usize = 24;

type Pills = Vec<(Rect, [Point; 2])>;

/// As much of a pill's text as `room` holds, and the pill's width.
pub fn fitted(canvas: &Canvas, text: &str, room: f64) -> (String, f64) {
    let text = canvas.shortened(text, Font::HANDLE, room - PILL_PADDING);
    let width = ((canvas.measure)(&text, Font::HANDLE) + PILL_PADDING).ceil().min(room);
    (text, width)
}

pub fn draw(canvas: &mut Canvas, plan: &Plan, frame: &Frame) -> Vec<Handle> {
    let mut handles: Vec<Handle> = Vec::new();
    let mut pills = Vec::new();
    // The selected op chooses its place first, and is painted last.
    let selected = || plan.ops.iter().filter(|op_mark| op_mark.is_selected);
    let others = || plan.ops.iter().filter(|op_mark| !op_mark.is_selected);
    for op_mark in selected().chain(others()) {
        let can_move = !op_mark.is_fixed && plan.shows(Furniture::Handles);
        let pill = match op_mark.on_track {
            _ if !can_move => None,
            Some(_) => track::hang(canvas, plan, op_mark),
            None => hang(canvas, plan, frame, op_mark, &mut pills),
        };
        let [top, lowest] = stem_of_dots(frame, op_mark);
        if lowest.y > top.y && pill.as_ref().is_none_or(|pill| pill.track.is_some()) {
            canvas.add_line(
                Mark::guide(Key::new("stem").at(op_mark.op), [top, lowest], Ink::Muted, 1.0).faded(0.6),
            );
        }
        let unseen = || Handle {
            op: op_mark.op,
            rect: Rect::from_center_size(top, (24.0, 24.0)),
            text: String::new(),
            lane: 0,
            track: op_mark.on_track.and(plan.track.as_ref()).map(|track| track.scale(canvas.bounds)),
        };
        if can_move {
            handles
                .insert(handles.partition_point(|other| other.op < op_mark.op), pill.unwrap_or_else(unseen));
        }
    }
    for dot in &plan.landmarks {
        dots::draw(canvas, frame, dot, dot.radius(RADIUS - 1.0));
    }
    for op_mark in others().chain(selected()) {
        let is_large = op_mark.is_selected && plan.shows(Furniture::Handles);
        let radius = if is_large {
            RADIUS
        } else if plan.shows(Furniture::Handles) {
            RADIUS - 1.5
        } else {
            RADIUS - 1.0
        };
        op_mark.dots.iter().for_each(|dot| dots::draw(canvas, frame, dot, radius));
    }
    // The last landmark is on top, and has first choice.
    let of_ops = plan.ops.iter().flat_map(|op_mark| tags::untagged_dots(op_mark, &handles));
    plan.landmarks.iter().rev().chain(of_ops).for_each(|dot| dots::label(canvas, plan, frame, dot));
    handles
}

/// The highest and the lowest of the dots that are at the op's own intensity, or nearly.
fn stem_of_dots(frame: &Frame, op_mark: &OpMark) -> [Point; 2] {
    let x = x_of(frame, op_mark.intensity);
    let heights =
        || op_mark.dots.iter().map(|dot| dot.at(frame)).filter(|at| (at.x - x).abs() < RADIUS).map(|at| at.y);
    let top = heights().reduce(f64::min).unwrap_or(frame.plot().y1 - PILL_HEIGHT / 2.0);
    [top, heights().fold(top, f64::max)].map(|y| Point::new(x, y))
}

/// Places an op's pill under its dots and clear of the roofs, and draws the stem that joins them.
fn hang(
    canvas: &mut Canvas,
    plan: &Plan,
    frame: &Frame,
    op_mark: &OpMark,
    pills: &mut Pills,
) -> Option<Handle> {
    let is_crowded = pills.len() >= MOST_PILLS || plan.ops.len() > MOST_WITH_PILLS && !op_mark.is_selected;
    if is_crowded || op_mark.handle.is_empty() {
        return None;
    }
    let (plot, [Point { x, y: top }, Point { y: lowest, .. }]) = (frame.plot(), stem_of_dots(frame, op_mark));
    let (text, width) = fitted(canvas, &op_mark.handle, plot.width());
    let pill = |x: f64, y: f64| {
        let centre = Point::new(within(x, plot.x0 + width / 2.0, plot.x1 - width / 2.0), y);
        Rect::from_center_size(centre, (width, PILL_HEIGHT))
    };
    let floor = plot.y1 - PILL_HEIGHT / 2.0 - 2.0;
    // A slope is lowest at the pill's left end. Following it down keeps the pill's path smooth.
    let left = frame.x.value(pill(x, 0.0).x0);
    let slopes = plan
        .roofs
        .iter()
        .filter(|roof| roof.is_main && !roof.is_dimmed)
        .map(|roof| frame.y.at(roof.peak.min(roof.bandwidth * left)));
    let lane = plot.y0 + 0.62 * plot.height()
        - if plan.ops.len() > 1 { LANE * (1.0 - (op_mark.op % 3) as f64) } else { 0.0 };
    let y = slopes.fold(lane.max(lowest + 30.0), |y, slope| y.max(slope + 22.0)).min(floor);

    let mut spots = Vec::new();
    if op_mark.intensity == 0.0 {
        spots.push(pill(x + width / 2.0 + 14.0, floor));
    } else {
        spots.extend([0.0, 1.0, -1.0, 2.0, -2.0, 3.0].map(|lanes| pill(x, y + lanes * LANE)));
    }
    spots.extend((1..8).map(|lanes| pill(x, top - f64::from(lanes) * LANE)));
    let stem =
        |rect: Rect| [Point::new(x, top.min(rect.center().y)), Point::new(x, lowest.max(rect.center().y))];
    let crosses = |rect: Rect, [from, to]: [Point; 2]| rect.inflate(4.0, 0.0).crossing(from, to).is_some();
    let is_free = |&&rect: &&Rect| {
        let is_clear = pills
            .iter()
            .all(|&(other, other_stem)| !crosses(rect, other_stem) && !crosses(other, stem(rect)));
        is_clear && plot.inflate(1.0, 1.0).contains_rect(rect) && canvas.is_free(rect, 1.0)
    };
    // A pill that is held passes over a line, and does not leap away from the finger.
    if let Some(held) = frame.held_lane.filter(|_| op_mark.is_selected).and_then(|lane| spots.get(lane)) {
        let Point { x, y } = held.center();
        spots = vec![pill(x, within(y, plot.y0 + PILL_HEIGHT / 2.0, plot.y1 - PILL_HEIGHT / 2.0))];
    }
    let &rect = spots.iter().find(is_free).or(spots.first().filter(|_| op_mark.is_selected))?;
    pills.push((rect, stem(rect)));
    canvas.boxes.push(rect);
    let (ink, width) = if op_mark.is_selected { (Ink::Text, 1.5) } else { (Ink::Muted, 1.0) };
    canvas.add_line(Mark::guide(Key::new("stem").at(op_mark.op), stem(rect), ink, width));
    let lane = spots.iter().position(|&spot| spot == rect).unwrap_or(0);
    Some(Handle { op: op_mark.op, rect, text, lane, track: None })
}
