//! XProf's roofline and HLO tables, as CSV or JSON.

use super::reader::{Job, Reader, Source};
use super::repeats::Repeats;
use super::scan::{RowReader, scan};
use crate::data::{Decimal, Format, Objection, Profile, SkipKind};
use crate::sheet::{self, Sheet};
use crate::syntax::header::{TOOL_SCORE, column, is_same};
use crate::syntax::table::Row;

/// XProf's headers and how to read them. Its other columns are ignored.
const COLUMNS: [(&str, &str); 7] = [
    ("operation", "name"),
    ("hlo op name", "name"),
    ("# occurrences", "calls"),
    ("avg. time (us)", "us"),
    ("model flop rate (gflop/s)", "GFLOP/s"),
    ("model gflop/s", "GFLOP/s"),
    ("hbm bw (gib/s)", "GiB/s"),
];
const NEEDED: [&str; 4] = ["name", "us", "GFLOP/s", "GiB/s"];

/// The labels under which it is read as a sheet. `None` for any other header.
fn sheet_labels(header: &[String]) -> Option<Vec<String>> {
    let label = |cell: &String| {
        COLUMNS.iter().find(|(known, _)| is_same(cell, known)).map_or("", |known| known.1).into()
    };
    let labels: Vec<String> = header.iter().map(label).collect();
    NEEDED.iter().all(|needed| labels.iter().any(|label| label == needed)).then_some(labels)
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
        let is_roofline = table.header.iter().any(|cell| cell.eq_ignore_ascii_case("Operation"));
        let format = if is_roofline { Format::XprofRoofline } else { Format::XprofHlo };
        let mut profile = scan(&table, format, &mut Ops::new(&table.header, &labels), job)?;
        profile.notes.push("XProf’s rates are for one core. FLOPs are its model rate times the mean time, and bytes its HBM rate times that.".into());
        if table.separator().is_some() {
            profile.warnings.push(
                "Only XProf’s JSON names the device. Check that the chip shown is the one that it ran on."
                    .into(),
            );
        }
        Ok(Some(profile))
    }
}

/// Reads the rows that are ops, each once.
struct Ops {
    sheet: Sheet,
    category: Option<usize>,
    repeats: Vec<Repeats>,
}

impl Ops {
    fn new(header: &[String], labels: &[String]) -> Self {
        let repeats = [("Include Infeed/Outfeed", SkipKind::OtherInfeed), ("Step", SkipKind::OtherStep)];
        Self {
            sheet: Sheet::new(header, labels, &[]),
            category: column(header, "Category").or(column(header, "HLO op category")),
            repeats: repeats
                .into_iter()
                .filter_map(|(name, kind)| Repeats::find(header, name, kind))
                .collect(),
        }
    }
}

impl RowReader for Ops {
    fn is_numeric(&self, column: usize) -> bool {
        self.sheet.is_numeric(column)
    }

    fn preview(&mut self, cells: &[String]) {
        self.sheet.preview(cells);
    }

    fn read(&mut self, row: &Row, decimals: &[Decimal], profile: &mut Profile) -> Result<(), Objection> {
        let category = self.category.and_then(|at| row.cells.get(at));
        if category.is_some_and(|category| category == "Program" || category == "IDLE") {
            return Err(SkipKind::TotalOrIdle.into());
        }
        self.repeats.iter_mut().try_for_each(|repeats| repeats.check(&row.cells))?;
        profile.kernels.push(self.sheet.kernel(row.number, &row.cells, decimals)?);
        Ok(())
    }
}
