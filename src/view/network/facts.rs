//! Each chip's slice in figures, and the menu of usual slices.

use super::{EXAMPLE, focus, slice_of};
use crate::api::SliceReport;
use crate::hardware::Spec;
use crate::hardware::topology::{Rules, Slice, SliceChoice};
use crate::scenario::View;
use crate::units::{ByteRate, Bytes, format};
use crate::view::controls::option;
use crate::view::data::record;
use crate::view::facts::Table;
use crate::view::{Data, State, roofline};

/// Powers of two and whole pods, as far as every chip can form them.
pub fn slice_setting(state: &State) -> Data {
    let scenario = &state.scenario;
    let pods = state
        .analysis
        .chips
        .iter()
        .filter_map(|chip| chip.value(Spec::SliceChips).or(chip.value(Spec::PodChips)));
    let mut counts: Vec<u32> = Vec::new();
    for count in (2..=12).map(|power| 1 << power).chain(pods.map(|chips| chips as u32)) {
        if !counts.contains(&count) {
            counts.insert(counts.partition_point(|&other| other < count), count);
        }
    }
    let usual = counts.into_iter().map(SliceChoice::Chips).filter(|&slice| scenario.all_can_form(slice));
    let mut slices = usual.collect::<Vec<_>>();
    if let Some(own) = scenario.slice.filter(|own| !slices.contains(own)) {
        slices.retain(|other| other.chips() != own.chips());
        slices.insert(slices.partition_point(|other| other.chips() < own.chips()), own);
    }
    let rules = Rules::of(focus(state).0.entry);
    let is_device = scenario.view == View::Model && focus(state).0.is_part() && focus(state).0.slices == 1.0;
    let mut options = vec![option("", if is_device { "One device" } else { "One chip" })];
    for slice in slices {
        let chips = format!("{} chips", format::count(slice.chips().into()));
        let label = match rules.nearest(slice) {
            SliceChoice::Shape(edges) => format!("{chips} · {edges}"),
            SliceChoice::Chips(_) => chips,
        };
        options.push(option(&slice.to_string(), &label));
    }
    record! { key: "slice", label: "Slice", value: scenario.slice.map(|slice| slice.to_string()).unwrap_or_default(), options: options }
}

pub fn table(state: &State) -> Data {
    let chips = &state.analysis.chips;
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
    let mut table = Table::new(state);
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
    row("Total HBM", &|report| report.capacity.map(|bytes| format::capacity(Bytes(bytes))));
    table.finish(&match state.scenario.slice {
        Some(_) => "Each chip’s slice".into(),
        None => format!("An example slice of {EXAMPLE} chips"),
    })
}

pub fn boardfly(state: &State) -> Option<Data> {
    let chip = focus(state).0;
    let Slice::Boardfly(pod) = slice_of(chip) else { return None };
    let torus = Rules::TORUS.form(SliceChoice::Chips(pod.chips));
    let hops =
        |diameter: u32, mean: f64| format!("{diameter} hops, {} on average", format::significant(mean, 3));
    let diameter = chip.entry?.published_diameter?;
    let mut published = roofline::source(chip, &diameter);
    published.set("label", "Google’s figure for a pod");
    published.set("value", format!("{} hops", diameter.value));
    Some(record! {
        rows: vec![
            record! { label: "This wiring, by search", text: hops(pod.diameter, pod.mean_hops) },
            record! { label: format!("{}, {}", torus.kind(), torus.shape()), text: hops(torus.diameter(), torus.mean_hops()) },
        ],
        published: vec![published],
        cut: format!(
            "Collectives use this graph’s diameter, and an all-to-all the {} links between its first {} chips and the rest.",
            format::count(pod.cut.links.into()),
            format::count(pod.cut.chips.into())
        ),
    })
}
