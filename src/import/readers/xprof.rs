//! XProf's roofline, HLO and framework op tables, as CSV or JSON.

use super::reader::{Job, Reader, Source};
use super::repeats::Repeats;
use super::scan::{RowReader, scan};
use crate::data::{Decimal, Format, Objection, Peaks, Profile, SkipKind};
use crate::sheet::{self, Sheet};
use crate::syntax::header::{TOOL_SCORE, column};
use crate::syntax::json::Fields;
use crate::syntax::number::Written;
use crate::syntax::table::Row;
use roofline_core::hardware::{ChipKey, Dtype, Spec};
use roofline_core::units::GIB;

/// How to read a column, and its headers in XProf, with the best first. Its other columns are ignored.
const COLUMNS: [(&str, &[&str]); 5] = [
    ("name", &["operation", "hlo op name", "operation name"]),
    ("us", &["avg. time (us)"]),
    ("GFLOP/s", &["model flop rate (gflop/s)", "model gflop/s", "model gflops/sec", "measured gflops/sec"]),
    // XProf works the last one out in GiB/s too.
    ("GiB/s", &["hbm bw (gib/s)", "measured memory bw (gbytes/sec)"]),
    ("calls", &["# occurrences"]),
];
/// Their figures include those of the ops inside them.
const PARENTS: [&str; 4] = ["while", "call", "conditional", "megacore fusion"];
/// XProf keeps only this many ops, and may list idle time or the total among them.
const CUT: std::ops::RangeInclusive<usize> = 999..=1001;

/// The labels under which it is read as a sheet. `None` for any other header.
fn sheet_labels(header: &[String]) -> Option<Vec<String>> {
    let mut labels = Vec::new();
    for (label, names) in COLUMNS {
        match names.iter().find_map(|name| column(header, name)) {
            Some(at) => labels.push((at, label)),
            None if label == "calls" => {}
            None => return None,
        }
    }
    Some(
        (0..header.len())
            .map(|at| labels.iter().find(|own| own.0 == at).map_or("", |own| own.1).into())
            .collect(),
    )
}

pub struct Xprof;

impl Reader for Xprof {
    fn score(&self, cells: &[String]) -> usize {
        sheet_labels(cells).map_or(0, |_| TOOL_SCORE)
    }

    fn read(&self, source: &Source, job: &mut Job) -> Result<Option<Profile>, String> {
        let Source::Table(table) = source else { return Ok(None) };
        let (labels, table) = sheet::take_units(table)?;
        let Some(labels) = sheet_labels(&labels) else { return Ok(None) };
        let format = match ["Operation", "HLO op name"].map(|name| column(&table.header, name)) {
            [Some(_), _] => Format::XprofRoofline,
            [_, Some(_)] => Format::XprofHlo,
            _ => Format::XprofFramework,
        };
        let mut ops = Ops::new(&table.header, &labels);
        let mut profile = scan(&table, format, &mut ops, job)?;
        name_chip(&mut profile, &table.properties);
        profile.notes.push("XProf’s rates are for one core. FLOPs are its model rate times the mean time, and bytes its HBM rate times that.".into());
        if table.separator().is_some() {
            profile.warnings.push(
                "Only XProf’s JSON names the chip. Check that the one shown is the one that it ran on."
                    .into(),
            );
        }
        if CUT.contains(&ops.listed) {
            profile
                .warnings
                .push("XProf lists only the 1,000 longest ops, so shorter ones are probably missing.".into());
        }
        if profile.kernels.iter().any(|kernel| kernel.flops.is_none()) {
            profile.warn_of_gap("XProf has no counts for the ops that it calls “Unknown”, such as custom calls. Give a Pallas kernel a cost_estimate.".into());
        }
        Ok(Some(profile))
    }
}

/// Where the name is not that of one chip in the catalogue, the export's own peaks make one.
fn name_chip(profile: &mut Profile, properties: &Fields) {
    let device = Some(properties.text("device_type")).filter(|device| !device.trim().is_empty());
    let mut named = profile.clone();
    device.iter().for_each(|device| named.name_device(device));
    let figure = |key: &str| properties.get(key).and_then(|value| value.number()).unwrap_or(0.0);
    let mut peaks = Peaks::new("xprof", device.as_deref(), Some("HBM"));
    peaks.peak(Spec::Peak(Dtype::Bf16), figure("peak_flop_rate") * 1e9);
    peaks.bandwidth(ChipKey::Bandwidth, figure("peak_hbm_bw") * GIB);
    match peaks.finished(&[]).ok().filter(|_| named.chip.is_none() || !named.candidates.is_empty()) {
        Some(chip) => {
            (profile.own_chip, profile.candidates) = (Some(chip), named.candidates);
            profile
                .warnings
                .push("The roof is drawn from the peaks in the export, taken to be for bf16.".into());
        }
        None => *profile = named,
    }
}

/// Reads the rows that are ops, each once.
struct Ops {
    sheet: Sheet,
    category: Option<usize>,
    bound: Option<usize>,
    place: Option<usize>,
    /// With and without the ops inside it.
    times: [Option<usize>; 2],
    repeats: Vec<Repeats>,
    listed: usize,
}

impl Ops {
    fn new(header: &[String], labels: &[String]) -> Self {
        let repeats = [("Include Infeed/Outfeed", SkipKind::OtherInfeed), ("Step", SkipKind::OtherStep)];
        let find = |name: &str| column(header, name);
        Self {
            sheet: Sheet::of_tool(header, labels),
            category: ["Category", "HLO op category", "Operation Type"].into_iter().find_map(find),
            bound: find("Bound by"),
            place: find("Host/device"),
            times: ["Avg. time (us)", "Avg. self time (us)"].map(find),
            repeats: repeats
                .into_iter()
                .filter_map(|(name, kind)| Repeats::find(header, name, kind))
                .collect(),
            listed: 0,
        }
    }
}

impl RowReader for Ops {
    fn is_numeric(&self, column: usize) -> bool {
        self.sheet.is_numeric(column) || self.times[1] == Some(column)
    }

    fn preview(&mut self, cells: &[String]) {
        self.sheet.preview(cells);
    }

    fn read(&mut self, row: &Row, decimals: &[Decimal], profile: &mut Profile) -> Result<(), Objection> {
        let cell = |at: Option<usize>| at.and_then(|at| row.cells.get(at)).map_or("", String::as_str);
        let category = cell(self.category);
        if category == "Program" || category == "IDLE" {
            return Err(SkipKind::TotalOrIdle.into());
        }
        self.repeats.iter_mut().try_for_each(|repeats| repeats.check(&row.cells))?;
        if cell(self.place) == "Host" {
            return Err(SkipKind::OnHost.into());
        }
        self.listed += 1;
        let [whole, own] = self.times.map(|at| Written::amount(cell(at), decimals[at?]));
        let is_childless = own.is_some() && own >= whole;
        if PARENTS.iter().any(|parent| parent.eq_ignore_ascii_case(category)) && !is_childless {
            return Err(SkipKind::Parent.into());
        }
        let mut kernel = self.sheet.kernel(row.number, &row.cells, decimals)?;
        if cell(self.bound) == "Unknown" && kernel.counts().is_none() {
            (kernel.flops, kernel.bytes) = (None, None);
        }
        profile.kernels.push(kernel);
        Ok(())
    }
}
