//! The roofs of the precisions in use, and a mark for each kernel.

use super::{focus, seconds, share};
use crate::analysis::survey::Row;
use crate::hardware::{Dtype, Unit};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::chart::{self, Dot, DotStyle, Frame, Plan, Roof};
use crate::view::scene::{Backdrop, Key};
use crate::view::{Ink, Mark, Measure, Rect, Scene, State, Subject, roofline};

/// Up to this many kernels are marks like any other. More are specks, painted once.
const MOST_MARKED: usize = 256;
const MOST_NAMED: usize = 8;
/// Specks in one square of this many pixels are drawn as one.
const CELL: f64 = 3.0;

/// A kernel with no measured time is drawn at its floor.
fn place(row: &Row) -> Option<(f64, f64)> {
    let (flops, seconds) = (row.work.flops, row.work.seconds.or(row.floors[0].map(|floor| floor.seconds))?);
    Some(if flops > 0.0 { (flops / row.work.bytes, flops / seconds) } else { (0.0, 0.0) })
}

fn dot(state: &State, row: &Row, is_picked: bool, is_named: bool) -> Option<Dot> {
    let ((intensity, rate), name) = (place(row)?, format::shortened(state.kernel_name(row), 20));
    Some(Dot {
        key: Key::new("kernel").at(row.at),
        ink: match (is_picked, row.is_above_roof()) {
            (_, true) => Ink::Warning,
            (true, _) => Ink::Text,
            _ => focus(state).1,
        },
        subject: Subject::Kernel(row.at),
        intensity,
        rate,
        style: if row.work.seconds.is_some() { DotStyle::Diamond } else { DotStyle::Ring },
        label: if is_named { name } else { String::new() },
    })
}

/// At the chip's full rates. The highest has the slope, and the others start on it.
fn roofs(state: &State) -> Vec<Roof> {
    let (chip, at) = (focus(state).0, state.scenario.focus);
    let mut kinds: Vec<(Unit, Dtype)> = Vec::new();
    for row in state.survey().rows.iter().filter(|row| row.work.flops > 0.0 && row.floors[0].is_some()) {
        kinds.extend(Some((row.work.unit, row.work.dtype)).filter(|kind| !kinds.contains(kind)));
    }
    kinds.extend(kinds.is_empty().then_some((Unit::Matrix, state.scenario.dtype)));
    let mut roofs: Vec<Roof> = Vec::new();
    for (unit, dtype) in kinds {
        let Some(mut engine) = chip.engine(unit, dtype) else { continue };
        engine.peak.0 = engine.figure.value;
        let vector = if engine.unit == Unit::Vector && !engine.is_assumed() { " vector" } else { "" };
        let name = format!(
            "{} {}{vector}",
            chip.short_name,
            if vector.is_empty() || dtype == Dtype::Fp64 { engine.dtype.name() } else { "fp32" }
        );
        let bandwidth = chip.bandwidth().0 / chip.efficiency;
        let roof = Roof {
            key: Key::new(&name),
            subject: Subject::Roof { chip: at, unit, dtype },
            names: vec![format!("{name} · {}", format::peak(engine.peak)), name],
            bandwidth,
            slope_label: format::bandwidth(crate::units::ByteRate(bandwidth)),
            ridge_label: format!("ridge {}", format::number(engine.peak.0 / bandwidth)),
            is_main: false,
            ..roofline::main_roof(state, at, engine, engine.dtype)
        };
        if roofs.iter().all(|other| other.peak != roof.peak) {
            roofs.insert(roofs.partition_point(|other| other.peak > roof.peak), roof);
        }
    }
    roofs.iter_mut().take(1).for_each(|highest| highest.is_main = true);
    roofs
}

pub fn scene(state: &State, whole: Rect, measure: Measure) -> Scene {
    let (rows, picked) = (&state.survey().rows, state.picked().map(|(_, row)| row));
    let y_title = roofline::y_title(state, Dtype::Bf16);
    let mut plan = Plan {
        x_title: "Intensity: FLOPs per byte of HBM traffic",
        y_title,
        roofs: roofs(state),
        ..Plan::default()
    };
    plan.band = plan.roofs.first().map(|roof| [roof.ridge(); 2]);
    let is_cloud = rows.len() > MOST_MARKED;
    let others = rows.iter().filter(|&row| !is_cloud && Some(row) != picked);
    plan.landmarks.extend(others.filter_map(|row| dot(state, row, false, rows.len() <= MOST_NAMED)));
    plan.landmarks.extend(picked.and_then(|row| {
        let dot = dot(state, row, true, true)?;
        // On a phone the longer label would often find no room, and the sentence has the share.
        let share = share(row).filter(|_| whole.width() >= 500.0);
        Some(Dot {
            label: share.map_or(dot.label.clone(), |share| format!("{} · {share}", dot.label)),
            ..dot
        })
    }));
    // The axes need only the two corners of all the kernels.
    let mut fitted = plan.clone();
    if let Some(corner) = plan.landmarks.last().filter(|_| is_cloud) {
        let finite = rows
            .iter()
            .filter_map(place)
            .filter(|(intensity, rate)| intensity.is_normal() && rate.is_normal());
        let start = [(f64::INFINITY, f64::INFINITY), (0.0, 0.0)];
        let corners = finite.fold(start, |[low, high], (x, y)| {
            [(x.min(low.0), y.min(low.1)), (x.max(high.0), y.max(high.1))]
        });
        fitted.landmarks.extend(corners.map(|(intensity, rate)| Dot { intensity, rate, ..corner.clone() }));
    }
    let frame = chart::frame(&fitted, whole, measure);
    let mut scene = chart::draw(&plan, whole, Some(frame), measure);
    scene.backdrop = is_cloud.then(|| backdrop(state, frame));
    scene
}

/// Every kernel that is within `frame`, as a speck.
pub fn backdrop(state: &State, frame: Frame) -> Backdrop {
    let survey = state.survey();
    if let Some((_, drawn)) = survey.cloud.borrow().as_ref().filter(|(known, _)| *known == frame) {
        return drawn.clone();
    }
    let (plot, mut marks) = (frame.plot(), Vec::new());
    let columns = (plot.right / CELL) as usize + 1;
    let mut is_taken = vec![false; columns * ((plot.bottom / CELL) as usize + 1)];
    for row in &survey.rows {
        let Some(at) = place(row)
            .map(|(intensity, rate)| chart::position(&frame, intensity, rate))
            .filter(|&at| plot.contains(Rect::around(at, 0.1, 0.1)))
        else {
            continue;
        };
        if !std::mem::replace(&mut is_taken[(at.y / CELL) as usize * columns + (at.x / CELL) as usize], true)
        {
            let ink = if row.is_above_roof() { Ink::Warning } else { focus(state).1 };
            marks.push(Mark::disc(Key::new(""), at, ink, 2.0).faded(0.4).of(Subject::Kernel(row.at)));
        }
    }
    let drawn = Backdrop(marks.into());
    survey.cloud.replace(Some((frame, drawn.clone())));
    drawn
}

pub fn identify(state: &State, at: usize) -> Option<(String, Ink, Vec<String>)> {
    let row = state.survey().rows.iter().find(|row| row.at == at)?;
    let mut lines = vec![format!(
        "{}, {}, {}",
        format::si(row.work.flops, "FLOP"),
        format::si(row.work.bytes, "B"),
        row.work.dtype.name()
    )];
    lines.extend(
        row.floors[0]
            .map(|floor| format!("floor {}, {}-bound", seconds(floor.seconds), floor.limiter.bound())),
    );
    let of = if row.is_above_roof() { "" } else { " of" };
    lines.extend(row.work.seconds.map(|time| {
        format!(
            "measured {}{}",
            seconds(time),
            share(row).map(|share| format!(": {share}{of} the roof")).unwrap_or_default()
        )
    }));
    Some((format::shortened(state.kernel_name(row), 80), focus(state).1, lines))
}
