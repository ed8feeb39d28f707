//! Each chip's ridge, in the order of the generations.

use super::choose::{line_up, tpu_count};
use super::{Landmark, Ridges};
use roofline_app::roofs::main_dtype;
use roofline_app::{Cx, Tip, describe};
use roofline_chart::{
    Align, Canvas, Clip, Font, Ink, Key, Kind, Label, Mark, Measure, Offset, Point, Rect, Subject,
};
use roofline_core::hardware::catalogue::Family;
use roofline_core::hardware::{Chip, Engine, Spec, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;

const RADIUS: f64 = 5.0;
const LEGEND: [(Family, &str); 2] = [(Family::EfficiencyTpu, "low-cost"), (Family::PodTpu, "large-pod")];

struct Column {
    chip: Chip,
    engine: Option<Engine>,
    /// 0 or 1 for the two chips that are compared.
    side: Option<usize>,
    /// Whether it is one of every TPU, and whether the zigzag runs through it.
    is_of_tpus: bool,
    is_joined: bool,
}

impl Column {
    fn ridge(&self) -> Option<f64> {
        self.engine.map(|engine| self.chip.ridge(&engine).0)
    }
}

fn columns(cx: &Cx, ridges: Ridges) -> Vec<Column> {
    let scenario = &cx.scenario;
    let (mut columns, tpus) = (Vec::new(), tpu_count(cx));
    for (at, choice) in line_up(cx).into_iter().enumerate() {
        let chip = scenario.resolve(&choice);
        let engine = match ridges {
            Ridges::Dtype => chip.engine(Unit::Matrix, main_dtype(cx)),
            Ridges::Fastest => chip.fastest_engine(),
        };
        columns.push(Column {
            chip,
            engine,
            is_of_tpus: at < tpus,
            is_joined: at < tpus || tpus == 0,
            side: scenario.chips.iter().take(2).position(|chip| *chip == choice),
        });
    }
    columns
}

/// Colours that the compared pair does not use, each with a shape of its own.
fn marker(key: Key, at: Point, family: Option<Family>, radius: f64, ink: Option<Ink>) -> Mark {
    let ink = ink.unwrap_or(family_ink(family));
    let polygon = |corners: [(f64, f64); 4]| {
        Mark::new(key, Kind::Polygon, &corners.map(|(x, y)| at.offset(x * radius, y * radius)), ink)
    };
    match family {
        Some(Family::EfficiencyTpu) => polygon([(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)]),
        Some(Family::PodTpu) => polygon([(-1.3, 0.0), (0.0, -1.3), (1.3, 0.0), (0.0, 1.3)]),
        _ => Mark::disc(key, at, ink, radius * 0.9),
    }
}

fn family_ink(family: Option<Family>) -> Ink {
    match family {
        Some(Family::EfficiencyTpu) => Ink::Series(2),
        Some(Family::PodTpu) => Ink::Series(4),
        _ => Ink::Muted,
    }
}

fn title(cx: &Cx, ridges: Ridges, columns: &[Column]) -> String {
    let values =
        columns.iter().filter(|column| column.is_joined).filter_map(Column::ridge).collect::<Vec<_>>();
    let falls = values.windows(2).filter(|pair| pair[1] < pair[0]).count();
    let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
    let counted = |count: usize, noun| format::counted(count as f64, noun);
    let at = if ridges == Ridges::Fastest { "fastest" } else { main_dtype(cx).name() };
    match falls {
        0 => format!("Each chip’s ridge ({at})"),
        _ => format!("Each chip’s ridge ({at}): {}, {}", counted(rises, "rise"), counted(falls, "fall")),
    }
}

/// 1, 2 or 5 times a power of ten, giving at most `most` steps up to `top`.
fn grid_step(top: f64, most: f64) -> f64 {
    let power = 10f64.powf((top / most).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|multiple| multiple * power)
        .into_iter()
        .find(|step| top / step <= most)
        .unwrap_or(10.0 * power)
}

pub fn draw(cx: &Cx, ridges: Ridges, area: Rect, measure: Measure) -> Vec<Mark> {
    let columns = columns(cx, ridges);
    let mut canvas = Canvas::new(area, measure);
    let key = Key::new("timeline");
    let plot = Rect { x0: area.x0 + 30.0, y0: area.y0 + 42.0, x1: area.x1 - 1.0, y1: area.y1 - 44.0 };
    let top =
        columns.iter().filter_map(Column::ridge).fold(1.0, f64::max) * (1.0 + 26.0 / plot.height().max(60.0));
    let width = plot.width() / columns.len() as f64;
    let x = |at: usize| plot.x0 + (at as f64 + 0.5) * width;
    let y = |ridge: f64| plot.y1 - ridge / top * plot.height();
    let places = columns
        .iter()
        .enumerate()
        .map(|(at, column)| Some(Point::new(x(at), y(column.ridge()?))))
        .collect::<Vec<_>>();

    for (at, side) in columns.iter().enumerate().filter_map(|(at, column)| Some((at, column.side?))) {
        let shade = Rect { x0: x(at) - width / 2.0 + 1.0, x1: x(at) + width / 2.0 - 1.0, ..plot };
        canvas.marks.push(
            Mark::new(key.and("side").at(side), Kind::Polygon, &shade.corners(), Ink::Series(side))
                .faded(0.12),
        );
    }
    canvas.place(
        &Label::new(key.and("title"), &title(cx, ridges, &columns), Font::STRONG, Ink::Text),
        area,
        &[(Point::new(area.x0, area.y0 + 9.0), Align::Left)],
    );
    draw_legend(
        &mut canvas,
        if tpu_count(cx) > 0 { &LEGEND } else { &[] },
        columns.iter().any(|column| column.engine.is_some_and(|engine| engine.is_provisional())),
    );
    let step = grid_step(top, (plot.height() / 50.0).max(2.0));
    for line in 0..=(top / step) as usize {
        let (value, key) = (line as f64 * step, key.and("grid").at(line));
        let height = y(value).round();
        canvas.marks.push(Mark::guide(
            key,
            [Point::new(plot.x0, height), Point::new(plot.x1, height)],
            Ink::Grid,
            1.0,
        ));
        let label = format::tick(value, "");
        canvas.place(
            &Label::new(key.and("label"), &label, Font::LABEL, Ink::Muted),
            area,
            &[(Point::new(plot.x0 - 6.0, height), Align::Right)],
        );
    }
    draw_lines(&mut canvas, &columns, &places);
    if let Some(first) = columns.iter().position(|column| !column.is_joined) {
        let edge = x(first) - width / 2.0;
        canvas.marks.push(
            Mark::guide(
                key.and("others"),
                [Point::new(edge, plot.y0), Point::new(edge, plot.y1)],
                Ink::Muted,
                1.0,
            )
            .dashed(true),
        );
    }
    for (at, (column, place)) in columns.iter().zip(&places).enumerate() {
        let Some(place) = *place else { continue };
        let (key, family) = (key.and("marker").at(at), column.chip.family().filter(|_| column.is_of_tpus));
        canvas.marks.push(marker(key.and("halo"), place, family, RADIUS + 1.5, Some(Ink::Surface)));
        canvas
            .marks
            .push(marker(key, place, family, RADIUS, None).of(Subject::new(Landmark::Generation(at))));
        if column.engine.is_some_and(|engine| engine.is_provisional()) {
            canvas.marks.push(marker(key.and("hole"), place, family, RADIUS - 2.0, Some(Ink::Surface)));
        }
        canvas.boxes.push(Rect::from_center_size(place, (2.0 * RADIUS, 2.0 * RADIUS)));
    }
    // The compared pair is labelled first, so that it is never the one left out.
    for is_compared in [true, false] {
        for (at, column) in
            columns.iter().enumerate().filter(|(_, column)| column.side.is_some() == is_compared)
        {
            label_column(&mut canvas, cx, column, at, Point::new(x(at), plot.y1), places[at]);
        }
    }
    for (at, column) in columns.iter().enumerate() {
        let text = footnote(cx, ridges, column, width);
        let label = Label::new(key.and("year").at(at), &text, Font::SMALL, Ink::Muted);
        canvas.place(&label, area, &[(Point::new(x(at), plot.y1 + 31.0), Align::Centre)]);
    }
    let unit = Label::new(key.and("unit"), "FLOP/byte", Font::LABEL, Ink::Muted);
    canvas.place(&unit, plot, &[(Point::new(plot.x0 + 2.0, plot.y0 + 14.0), Align::Left)]);
    canvas.marks
}

/// Under a chip's name: the precision where that is not the one asked for, and otherwise its year.
fn footnote(cx: &Cx, ridges: Ridges, column: &Column, width: f64) -> String {
    let dtype = column.engine.map(|engine| engine.dtype);
    match (dtype, column.chip.value(Spec::Year).filter(|_| column.is_joined)) {
        (Some(dtype), _) if ridges == Ridges::Fastest || dtype != main_dtype(cx) => dtype.name().into(),
        (_, Some(year)) if width >= 34.0 => format!("{year}"),
        (_, Some(year)) => format!("’{:02}", year % 100.0),
        _ => String::new(),
    }
}

fn draw_legend(canvas: &mut Canvas, families: &[(Family, &str)], has_provisional: bool) {
    let area = canvas.bounds;
    let (mut x, y) = (area.x0 + 6.0, area.y0 + 29.0);
    let entries = families.iter().map(|&(family, name)| (Some(family), name));
    for (family, name) in entries.chain(has_provisional.then_some((None, "* provisional"))) {
        let name =
            &if area.width() < 380.0 || family.is_none() { name.into() } else { format!("{name} TPUs") };
        let key = Key::new(name);
        if family.is_some() {
            canvas.marks.push(marker(key, Point::new(x, y), family, RADIUS - 1.0, None));
            x += 10.0;
        }
        canvas.place(
            &Label::new(key.and("label"), name, Font::LABEL, family_ink(family)),
            area,
            &[(Point::new(x, y), Align::Left)],
        );
        x += (canvas.measure)(name, Font::LABEL) + 16.0;
    }
}

/// The zigzag through every chip in turn, over a faint line through each family.
fn draw_lines(canvas: &mut Canvas, columns: &[Column], places: &[Option<Point>]) {
    let path = |family: Option<Family>| -> Vec<Point> {
        let members = columns.iter().zip(places).filter(|(column, _)| match family {
            None => column.is_joined,
            _ => column.is_of_tpus && column.chip.family() == family,
        });
        members.filter_map(|(_, place)| *place).collect::<Vec<_>>()
    };
    for (family, name) in LEGEND {
        for (at, ends) in path(Some(family)).windows(2).enumerate() {
            let mark = Mark::guide(Key::new(name).at(at), [ends[0], ends[1]], family_ink(Some(family)), 1.0);
            canvas.add_line(mark.dashed(true).faded(0.7));
        }
    }
    canvas.add_line(Mark::line(Key::new("zigzag"), &path(None), Ink::Text, 2.0));
}

fn label_column(canvas: &mut Canvas, cx: &Cx, column: &Column, at: usize, foot: Point, place: Option<Point>) {
    let (key, area) = (Key::new("column").at(at), canvas.bounds);
    let (font, ink) = column.side.map_or((Font::LABEL, Ink::Text), |side| (Font::STRONG, Ink::Series(side)));
    // Other makers' names are long, and have no year under them, so they may take that row.
    let rows: &[f64] = if column.is_of_tpus { &[15.0] } else { &[15.0, 31.0] };
    let mut spots = rows.iter().map(|row| (foot.offset(0.0, *row), Align::Centre)).collect::<Vec<_>>();
    if area.x1 - foot.x < 24.0 {
        spots.extend(rows.iter().map(|row| (Point::new(area.x1, foot.y + row), Align::Right)));
    }
    let listed = column.chip.entry.filter(|entry| entry.short_name == column.chip.short_name);
    let name = listed.and_then(|entry| entry.bare_name).unwrap_or(&column.chip.short_name);
    _ = [16, 7, 4]
        .into_iter()
        .any(|most| canvas.place(&Label::new(key, &format::shortened(name, most), font, ink), area, &spots));
    let text = match column.engine.zip(column.ridge()) {
        Some((engine, ridge)) => format::number(ridge) + if engine.is_provisional() { "*" } else { "" },
        None if column.is_of_tpus => return,
        None => format!("no {}", main_dtype(cx).name()),
    };
    let place = place.unwrap_or(foot);
    let spots = [
        (0.0, -15.0, Align::Centre),
        (0.0, 15.0, Align::Centre),
        (-2.0, -14.0, Align::Right),
        (2.0, -14.0, Align::Left),
        (2.0, 14.0, Align::Left),
        (-2.0, 14.0, Align::Right),
        (9.0, 0.0, Align::Left),
        (-9.0, 0.0, Align::Right),
        (0.0, 29.0, Align::Centre),
        (0.0, -29.0, Align::Centre),
    ];
    let spots = spots.map(|(x, y, align)| (place.offset(x, y), align));
    let (label, within) = (Label::new(key.and("ridge"), &text, font, ink), Rect { y1: foot.y, ..area });
    // Better to cut a faint line than to stray from the marker.
    _ = canvas.place(&label, within, &spots[..8]) || canvas.place(&label, within, &spots[8..]);
}

pub fn identify(cx: &Cx, ridges: Ridges, at: usize) -> Option<Tip> {
    let Column { chip, engine, side, .. } = columns(cx, ridges).into_iter().nth(at)?;
    let engine = engine?;
    let lines = vec![
        format!(
            "{} at {}{}",
            format::peak(engine.peak),
            engine.dtype.name(),
            describe::peak_caveat(&engine, engine.dtype)
        ),
        format!(
            "÷ {} = ridge {}",
            format::bandwidth(chip.bandwidth()),
            format::number(chip.ridge(&engine).0)
        ),
    ];
    Some(Tip { title: format::shortened(&chip.name, 60), ink: side.map_or(Ink::Text, Ink::Series), lines })
}
