//! Each chip's slice in figures.

use super::params::{EXAMPLE, slice_of};
use roofline_app::{Cell, Cx, Sheet};
use roofline_controls::{Facts, SourceRow, source};
use roofline_core::api::SliceReport;
use roofline_core::hardware::Chip;
use roofline_core::hardware::topology::{Rules, Slice, SliceChoice};
use roofline_core::units::{ByteRate, Bytes, format};
use serde::Serialize;
use ts_rs::TS;

pub fn table(cx: &Cx) -> Facts {
    let chips = &cx.analysis.chips;
    let reports = chips.iter().map(|chip| SliceReport::new(chip, slice_of(chip))).collect::<Vec<_>>();
    let wraps = |report: &SliceReport| {
        let axes = ["x", "y", "z"]
            .into_iter()
            .zip(&report.wraps)
            .filter(|(_, wraps)| **wraps)
            .map(|(axis, _)| axis)
            .collect::<Vec<_>>();
        (!report.wraps.is_empty()).then(|| if axes.is_empty() { "none".into() } else { axes.join(", ") })
    };
    let cubes = |cubes: f64| {
        if cubes < 1.0 { format!("1/{}", format::count(cubes.recip())) } else { format::count(cubes) }
    };
    let title = cx
        .scenario
        .slice
        .map_or(format!("An example slice of {EXAMPLE} chips"), |_| "Each chip’s slice".into());
    let mut table = Facts::new(cx, &title);
    let mut row = |label: &str, cell: &dyn Fn(&SliceReport) -> Option<String>| {
        table.row(label, &|at| cell(&reports[at]))
    };
    row("Shape", &|report| Some(report.shape.clone()));
    row("Fabric", &|report| Some(report.kind.into()));
    row("Chips", &|report| Some(format::count(report.chips)));
    row("JAX devices", &|report| Some(format::count(report.devices)));
    row("Hosts", &|report| Some(report.hosts.map_or("unknown".into(), format::count)));
    row("Cubes", &|report| report.cubes.map(cubes));
    row("Axes that wrap", &wraps);
    row("Diameter, hops", &|report| Some(format::count(report.diameter)));
    row("Mean hops", &|report| Some(format::significant(report.mean_hops, 3)));
    row("Bisection, one way", &|report| {
        report.bisection_bandwidth.map(|rate| format::bandwidth(ByteRate(format::round_to(rate, 4))))
    });
    row(&format!("Total {}", Chip::shared_memory_name(&cx.analysis.chips)), &|report| {
        report.capacity.map(|bytes| format::capacity(Bytes(bytes)))
    });
    table
}

pub fn sheet(cx: &Cx) -> Sheet {
    let row = |chip: &Chip| {
        let slice = SliceReport::new(chip, slice_of(chip));
        let numbers = [
            Some(slice.chips),
            slice.hosts,
            Some(slice.diameter),
            Some(slice.mean_hops),
            slice.bisection_bandwidth,
            slice.capacity,
        ];
        [chip.name.clone(), slice.shape, slice.kind.into()]
            .map(Cell::Name)
            .into_iter()
            .chain(numbers.map(Cell::Number))
            .collect()
    };
    let header = &[
        "chip",
        "shape",
        "fabric",
        "chips",
        "hosts",
        "diameter",
        "mean_hops",
        "bisection_bandwidth",
        "capacity",
    ];
    Sheet { header, rows: cx.analysis.chips.iter().map(row).collect() }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BoardflyFacts {
    /// A fabric, and the hops across it.
    pub rows: [[String; 2]; 2],
    pub published: SourceRow,
    pub cut: String,
}

pub fn boardfly(cx: &Cx) -> Option<BoardflyFacts> {
    let chip = cx.chip().0;
    let Slice::Boardfly(pod) = slice_of(chip) else { return None };
    let torus = Rules::TORUS.form(SliceChoice::Chips(pod.chips));
    let hops =
        |diameter: u32, mean: f64| format!("{diameter} hops, {} on average", format::significant(mean, 3));
    let diameter = chip.entry?.published_diameter?;
    let (label, value) = ("Google’s number for a pod".into(), format!("{} hops", diameter.value));
    Some(BoardflyFacts {
        rows: [
            ["This wiring, by search".into(), hops(pod.diameter, pod.mean_hops)],
            [format!("{}, {}", torus.kind(), torus.shape()), hops(torus.diameter(), torus.mean_hops())],
        ],
        published: SourceRow { label, value, ..source(chip, &diameter) },
        cut: format!(
            "Collectives use this graph’s diameter, and an all-to-all the {} links between its first {} chips and the rest.",
            format::count(pod.cut.links.into()),
            format::count(pod.cut.chips.into())
        ),
    })
}
