//! From one chip's HBM to a chip's in another slice, hop by hop.

use roofline_app::{Cell, Cx, Sentence, Sheet, describe};
use roofline_chart::{Align, Canvas, Clip, Font, Ink, Key, Kind, Label, Mark, Measure, Offset, Point, Rect};
use roofline_controls::{SourceRow, source};
use roofline_core::hardware::{Chip, Spec, Tier};
use roofline_core::units::{ByteRate, format};
use serde::Serialize;
use ts_rs::TS;

const BOX_HEIGHT: f64 = 26.0;

/// A link's name and its figure. The host's own bus has none.
type Hop<'a> = (&'a str, Option<Spec>);

/// The places on the way out, each with the link that leaves it. The way in is the same, backwards.
fn outbound(chip: &Chip, is_through_host: bool) -> Vec<(&str, Hop<'_>)> {
    let network = if chip.has_direct_path() { "Virgo" } else { "DCN" };
    let mut places = vec![
        (chip.memory_name(), (chip.link_name(Tier::Host), Some(Spec::HostBandwidth))),
        ("NIC", (network, Some(Spec::DcnBandwidth))),
    ];
    if is_through_host {
        places.insert(1, ("Host memory", ("host bus", None)));
    }
    places
}

/// Of the links whose rate is known. Without the network's, none is marked.
fn slowest(chip: &Chip) -> Option<(Hop<'_>, ByteRate)> {
    let known = outbound(chip, false).into_iter().filter_map(|(_, hop)| Some((hop, chip.rate(hop.1?)?)));
    known
        .reduce(|slowest, other| if other.1 < slowest.1 { other } else { slowest })
        .filter(|_| chip.value(Spec::DcnBandwidth).is_some())
}

pub fn draw(cx: &Cx, whole: Rect, measure: Measure) -> Vec<Mark> {
    let chip = cx.chip().0;
    let lanes: &[(&str, bool)] = match (chip.has_direct_path(), chip.is_tpu()) {
        (true, _) => &[("Through the host", true), ("TPUDirect RDMA", false)],
        (false, true) => &[("Through the host", true)],
        (false, false) => &[("Through the NIC", false)],
    };
    let mut canvas = Canvas::new(whole, measure);
    let width = (whole.width() / lanes.len() as f64).min(300.0);
    for (at, &(title, is_through_host)) in lanes.iter().enumerate() {
        let left = whole.center().x + (at as f64 - lanes.len() as f64 / 2.0) * width;
        lane(
            &mut canvas,
            cx,
            Rect { x0: left, x1: left + width, ..whole }.inflate(-3.0, 0.0),
            title,
            is_through_host,
        );
    }
    canvas.marks
}

fn lane(canvas: &mut Canvas, cx: &Cx, area: Rect, title: &str, is_through_host: bool) {
    let ((chip, ink), key) = (cx.chip(), Key::new(title));
    let (x, whole) = (area.x0 + 16.0, canvas.bounds);
    canvas.place(
        &Label::new(key, title, Font::HANDLE, Ink::Text),
        whole,
        &[(Point::new(area.x0, area.y0 + 12.0), Align::Left)],
    );
    let places = outbound(chip, is_through_host);
    // Every lane has the same six rows, so that a skipped host shows as a gap.
    let (top, bottom) = (area.y0 + 28.0 + BOX_HEIGHT / 2.0, area.y1 - 4.0 - BOX_HEIGHT / 2.0);
    let rows: &[f64] = if is_through_host { &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0] } else { &[0.0, 2.0, 3.0, 5.0] };
    let y = |step: usize| top + (bottom - top) * rows[step] / 5.0;
    for step in 0..rows.len() {
        let (key, mirrored) = (key.at(step), step.min(rows.len() - 1 - step));
        let rect = Rect {
            x0: area.x0,
            x1: area.x1,
            ..Rect::from_center_size(Point::new(x, y(step)), (0.0, BOX_HEIGHT))
        };
        let fill = if mirrored == 0 { ink } else { Ink::Muted };
        canvas.marks.push(Mark::new(key, Kind::Polygon, &rect.corners(), fill).faded(0.14));
        let side = if step == 0 {
            ", this slice"
        } else if mirrored == 0 {
            ", other slice"
        } else {
            ""
        };
        let name = format!("{}{side}", places[mirrored].0);
        canvas.place(
            &Label::new(key.and("name"), &name, Font::STRONG, Ink::Text),
            whole,
            &[(Point::new(rect.x0 + 9.0, y(step)), Align::Left)],
        );
        if step + 1 == rows.len() {
            break;
        }
        let (name, spec) = places[step.min(rows.len() - 2 - step)].1;
        let rate = spec.and_then(|spec| chip.rate(spec));
        let is_slowest = slowest(chip).is_some_and(|slowest| slowest.0.1 == spec);
        let (ink, font) = if is_slowest { (Ink::Warning, Font::STRONG) } else { (Ink::Muted, Font::LABEL) };
        let (from, tip) = (Point::new(x, rect.y1 + 2.0), Point::new(x, y(step + 1) - BOX_HEIGHT / 2.0 - 2.0));
        canvas.marks.push(Mark::line(
            key.and("link"),
            &[from, tip.offset(0.0, -5.0)],
            ink,
            if is_slowest { 3.0 } else { 1.5 },
        ));
        canvas.marks.push(Mark::new(
            key.and("head"),
            Kind::Polygon,
            &[tip, tip.offset(-5.0, -7.0), tip.offset(5.0, -7.0)],
            ink,
        ));
        let text = format!("{name} {}", rate.map_or("unpublished".into(), format::bandwidth));
        let spot = [(from.lerp(tip, 0.5).offset(11.0, 0.0), Align::Left)];
        let marked = format!("{text}{}", if is_slowest { ": slowest" } else { "" });
        _ = [&marked, &text, name]
            .into_iter()
            .any(|text| canvas.place(&Label::new(key.and("rate"), text, font, ink), area, &spot));
    }
}

pub fn sentence(cx: &Cx) -> Sentence {
    let (mut sentence, (chip, ink)) = (Sentence::default(), cx.chip());
    let Some(((name, _), rate)) = slowest(chip) else {
        sentence.plain(&format!(
            "The network between slices of {} has no published bandwidth, so the slowest link is unknown.",
            chip.short_name
        ));
        return sentence;
    };
    sentence
        .plain("Between slices of ")
        .strong(&describe::chip(chip), ink)
        .plain(", the slowest known link is ");
    sentence.strong(&format!("{name}, at {}", format::bandwidth(rate)), Ink::Warning);
    let inside =
        chip.rate(Spec::LinkBandwidth).map(|link| link.0 * chip.value(Spec::Links).unwrap_or(1.0) / rate.0);
    sentence.plain(&match inside.filter(|&times| times > 1.1) {
        _ if chip.has_direct_path() => ", with or without the host on the way.".into(),
        Some(times) => format!(
            ". Within a {} a chip’s links carry up to {}× as much.",
            if chip.is_tpu() { "slice" } else { "node" },
            format::factor(times)
        ),
        None => ".".into(),
    });
    sentence
}

/// The links on the way out.
pub fn sheet(cx: &Cx) -> Sheet {
    let chip = cx.chip().0;
    let row = |(from, (link, spec)): (&str, Hop)| {
        let rate = spec.and_then(|spec| chip.rate(spec)).map(|rate| rate.0);
        vec![
            Cell::Name(chip.name.clone()),
            Cell::Name(from.into()),
            Cell::Name(link.into()),
            Cell::Number(rate),
        ]
    };
    Sheet {
        header: &["chip", "from", "link", "bandwidth"],
        rows: outbound(chip, chip.is_tpu()).into_iter().map(row).collect(),
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PathPanel {
    pub remarks: Vec<String>,
    pub figures: Vec<SourceRow>,
}

pub fn remarks(cx: &Cx) -> PathPanel {
    let chip = cx.chip().0;
    let rates = format!("Rates are one way, for one {}’s share of each link.", chip.noun());
    let texts = [
        (true, rates.as_str()),
        (
            chip.has_direct_path(),
            "TPUDirect RDMA goes from HBM over PCIe to the NIC, and skips the host’s CPU and memory. Google gives no number for what that saves, so none is claimed here.",
        ),
        (
            chip.has_direct_path(),
            "Virgo is a two-layer, non-blocking fabric. Google’s v8 deep dive gives it over 134,000 chips and 47 Pbit/s of bisection.",
        ),
        (
            chip.is_tpu() && !chip.has_direct_path(),
            "Data is staged in the host’s memory at both ends. Add TPU 8t to see the direct path.",
        ),
        (
            !chip.is_tpu(),
            "Whether data is staged in host memory depends on the machine, so the host is not drawn.",
        ),
        (
            slowest(chip).is_some_and(|((_, spec), _)| spec == Some(Spec::HostBandwidth)),
            "A collective between slices is timed at the network’s rate alone, so the host’s link can only make it slower.",
        ),
    ];
    let figures = [Spec::HostBandwidth, Spec::DcnBandwidth].into_iter().filter_map(|spec| chip.figure(spec));
    PathPanel {
        remarks: texts.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.into()).collect(),
        figures: figures.map(|figure| source(chip, figure)).collect(),
    }
}
