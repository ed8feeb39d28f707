//! Reading a profile a little at a time, so that a page can show progress between the steps.
//!
//! It passes over the rows twice: once to learn which mark is the decimal one, and once to read them.

use super::json::looks_like_json;
use super::ncu::Ncu;
use super::number::{Clue, Decimal, Written};
use super::sheet::{self, READINGS, Sheet};
use super::table::{Cursor, SURE_SCORE, Syntax, TOOL_SCORE, find_header};
use super::xla::{self, Filter};
use super::{MAX_ROWS, Profile};
use roofline_core::units::format;
use std::rc::Rc;

/// A step reads about this much, which takes a few milliseconds.
const STEP_BYTES: usize = 1 << 16;
const STEP_LAUNCHES: usize = 200;

/// The user's answers, where a file leaves room for doubt.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub decimal: Option<Decimal>,
    /// A column's header or its number from 1, and one of [`READINGS`].
    pub columns: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
enum Reader {
    Sheet(Sheet, Option<Filter>),
    Ncu(Ncu),
}

/// What a column's cells have shown of its decimal mark.
#[derive(Clone, Debug, Default)]
struct Evidence {
    votes: [usize; 2],
    /// The first cell that could go either way: its row, its text and its mark.
    open: Option<(usize, String, Decimal)>,
}

fn majority([points, commas]: [usize; 2]) -> Option<Decimal> {
    (points + commas > 0).then_some(if commas > points { Decimal::Comma } else { Decimal::Point })
}

#[derive(Clone, Debug)]
struct Table {
    reader: Reader,
    header: Vec<String>,
    start: Cursor,
    cursor: Cursor,
    /// The columns that hold numbers.
    evidence: Vec<(usize, Evidence)>,
    /// By column. Empty during the first pass.
    decimals: Vec<Decimal>,
    rows: usize,
    /// Whether another header has ended it.
    has_ended: bool,
}

#[derive(Clone, Debug)]
pub struct Loader {
    text: Rc<String>,
    decimal: Option<Decimal>,
    table: Option<Table>,
    profile: Profile,
}

fn score(cells: &[String]) -> usize {
    if xla::labels(cells).is_some() || Ncu::new(cells).is_some() { TOOL_SCORE } else { sheet::score(cells) }
}

fn chosen<'a>(header: &[String], choices: &'a Choices) -> Result<Vec<Option<&'a str>>, String> {
    let mut chosen = vec![None; header.len()];
    for (column, reading) in &choices.columns {
        let at = header
            .iter()
            .position(|cell| cell == column)
            .or(column.parse::<usize>().ok().and_then(|number| number.checked_sub(1)));
        let slot = at
            .and_then(|at| chosen.get_mut(at))
            .ok_or_else(|| format!("The sheet has no column “{}”.", format::shortened(column, 40)))?;
        if !READINGS.contains(&reading.as_str()) && sheet::read_unit(reading).is_none() {
            return Err(roofline_core::scenario::unknown("reading", reading, &READINGS));
        }
        *slot = Some(reading.as_str());
    }
    Ok(chosen)
}

impl Table {
    fn open(
        text: &str,
        header: Vec<String>,
        mut start: Cursor,
        choices: &Choices,
        profile: &mut Profile,
    ) -> Result<Self, String> {
        let (ncu, mut labels, mut after) = (Ncu::new(&header), header.clone(), start);
        if let Some(units) = after.next(text)?.filter(|cells| ncu.is_none() && sheet::is_units_row(cells)) {
            labels.iter_mut().zip(units).for_each(|(label, unit)| *label += &format!(" {unit}"));
            start = after;
        }
        let reader = if let Some(ncu) = ncu {
            profile.format = ncu.format();
            Reader::Ncu(ncu)
        } else if let Some(labels) = xla::labels(&labels) {
            profile.format = if header.iter().any(|cell| cell.eq_ignore_ascii_case("Operation")) {
                "xprof-roofline"
            } else {
                "xprof-hlo"
            };
            Reader::Sheet(Sheet::new(&header, &labels, &[]), Some(Filter::of_xprof(&header)))
        } else {
            let filter = Filter::of_export(&header);
            // In our own export, that is the chip's.
            labels
                .iter_mut()
                .filter(|label| filter.is_some() && label.trim() == "bandwidth")
                .for_each(String::clear);
            let mut sheet = Sheet::new(&header, &labels, &chosen(&header, choices)?);
            sheet.has_guarded_names = filter.is_some();
            profile.format = "sheet";
            Reader::Sheet(sheet, filter)
        };
        let is_numeric = |&at: &usize| match &reader {
            Reader::Sheet(sheet, _) => sheet.is_numeric(at),
            Reader::Ncu(ncu) => ncu.is_numeric(at),
        };
        let evidence =
            (0..header.len()).filter(is_numeric).map(|at| (at, Evidence::default())).collect::<Vec<_>>();
        Ok(Self {
            reader,
            header,
            start,
            cursor: start,
            evidence,
            decimals: Vec::new(),
            rows: 0,
            has_ended: false,
        })
    }

    fn preview(&mut self, cells: &[String]) -> Result<(), String> {
        self.rows += 1;
        if self.rows > MAX_ROWS {
            return Err("The file has more than the limit of 200,000 rows. Export fewer kernels.".into());
        }
        if let Reader::Sheet(sheet, _) = &mut self.reader {
            sheet.preview(cells);
        }
        for (at, evidence) in &mut self.evidence {
            match cells.get(*at).and_then(|cell| Written::new(cell)?.clue()) {
                Some(Clue::Shows(decimal)) => evidence.votes[decimal as usize] += 1,
                Some(Clue::Either(mark)) if evidence.open.is_none() => {
                    evidence.open = Some((self.cursor.row, cells[*at].clone(), mark))
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A column's own cells decide, then the user, then the other columns, then the custom of the separator.
    fn settle_decimals(&mut self, given: Option<Decimal>, profile: &mut Profile) {
        let whole =
            majority(self.evidence.iter().fold([0; 2], |[points, commas], (_, each)| {
                [points + each.votes[0], commas + each.votes[1]]
            }));
        self.decimals = vec![Decimal::Point; self.header.len()];
        for (at, evidence) in &self.evidence {
            let own = majority(evidence.votes);
            let custom = match (self.start.syntax, evidence.open.as_ref().map(|open| open.2)) {
                (Syntax::Delimited(b';'), Some(Decimal::Comma)) => Some(Decimal::Comma),
                (Syntax::Delimited(b';'), Some(Decimal::Point)) => None,
                (Syntax::Delimited(separator), Some(Decimal::Comma)) if separator != b',' => None,
                _ => Some(Decimal::Point),
            };
            self.decimals[*at] = own.or(given).or(whole).or(custom).unwrap_or(Decimal::Point);
            let Some((row, cell, _)) = evidence.open.as_ref().filter(|_| own.is_none()) else { continue };
            profile.is_decimal_open = true;
            if given.or(whole).or(custom).is_none() && profile.question.is_none() {
                let (cell, header) = (format::shortened(cell, 30), format::shortened(&self.header[*at], 30));
                profile.question = Some(format!(
                    "In row {row}, {header} is “{cell}”, and nothing shows whether that mark is decimal or groups thousands. Choose the decimal mark: point or comma."
                ));
            }
        }
        self.cursor = self.start;
    }

    fn read(&mut self, cells: &[String], profile: &mut Profile) {
        let row = self.cursor.row;
        let is_repeat = cells == self.header;
        self.has_ended = !is_repeat
            && (self.has_ended
                || cells.iter().all(|cell| Written::new(cell).is_none())
                    && !sheet::is_units_row(cells)
                    && score(cells) >= if profile.format == "sheet" { SURE_SCORE } else { TOOL_SCORE });
        if let (true, Reader::Ncu(ncu)) = (is_repeat, &mut self.reader) {
            ncu.begin_run();
        }
        let outcome = match &mut self.reader {
            _ if is_repeat => Err("it repeats the header".into()),
            _ if self.has_ended => Err("it is in a second table, with other columns".into()),
            _ if self.start.syntax == Syntax::Delimited(b' ') && cells.len() != self.header.len() => {
                Err("spaces do not split it as they do the header, so use commas or tabs".into())
            }
            Reader::Ncu(ncu) => ncu.add(row, cells, &self.decimals),
            Reader::Sheet(sheet, filter) => {
                match filter.as_mut().and_then(|filter| filter.objection(cells)) {
                    Some(reason) => Err(reason.into()),
                    None => {
                        sheet.kernel(row, cells, &self.decimals).map(|kernel| profile.kernels.push(kernel))
                    }
                }
            }
        };
        if let Err(reason) = outcome {
            profile.skip(row, &reason);
        }
    }

    fn describe(&self, profile: &mut Profile) {
        match &self.reader {
            Reader::Ncu(ncu) => ncu.describe(profile),
            Reader::Sheet(_, Some(_)) if profile.format != "sheet" => {
                profile.notes.push("XProf’s rates are for one core. FLOPs are its model rate times the mean time, and bytes its HBM rate times that.".into());
                if self.start.syntax != Syntax::Json {
                    profile.warn(["Only XProf’s JSON names the device. Check that the chip shown is the one that it ran on.".into()]);
                }
            }
            Reader::Sheet(sheet, filter) => {
                sheet.describe(profile);
                profile.chip = filter.as_ref().and_then(|filter| {
                    Some(roofline_core::hardware::catalogue::find(filter.first_value()?)?.id)
                });
                if profile.question.is_none()
                    && profile.kernels.iter().all(|kernel| kernel.flops.or(kernel.bytes).is_none())
                {
                    let headers = format::shortened(&self.header.join(", "), 200);
                    profile.question = Some(match profile.skipped.first().filter(|_| self.evidence.len() > 1) {
                        Some(first) => format!("No row could be read. Row {} is skipped because {}.", first.row, first.reason),
                        None if self.rows == 0 => "The file has no rows under a header. A sheet needs columns such as name, flops, bytes and seconds.".into(),
                        None => format!("No column was found for FLOPs or bytes. The headers are: {headers}. Say what they hold, or name them flops, bytes and seconds."),
                    });
                }
            }
        }
    }
}

impl Loader {
    pub fn new(text: Rc<String>, choices: &Choices) -> Result<Self, String> {
        let mut profile = Profile::default();
        let opened = match looks_like_json(&text) {
            true if super::is_config(&text) => return Err("This is a model’s config, not a profile.".into()),
            true => xla::open_json(&text, &mut profile)?,
            false => Some(find_header(&text, &score).ok_or_else(|| {
                let error = text.lines().take(2000).find(|line| line.starts_with("==ERROR==") || line.starts_with("==WARNING=="));
                let said = error.map(|line| format!(" It says: {}", format::shortened(line, 160))).unwrap_or_default();
                format!("No table was found in this file. A sheet needs a header such as name,flops,bytes,seconds.{said}")
            })?),
        };
        let table = opened
            .map(|(header, start)| Table::open(&text, header, start, choices, &mut profile))
            .transpose()?;
        Ok(Self { text, decimal: choices.decimal, table, profile })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let passed = |table: &Table| {
            (f64::from(!table.decimals.is_empty())
                + (table.cursor.at as f64 / self.text.len() as f64).min(1.0))
                / 2.0
        };
        self.table.as_ref().map_or(1.0, passed)
    }

    /// Reads some more. Returns the profile once it is all read.
    pub fn step(&mut self) -> Result<Option<Profile>, String> {
        if let Some(table) = &mut self.table {
            let (end, is_previewing) = (table.cursor.at + STEP_BYTES, table.decimals.is_empty());
            while let Some(cells) = table.cursor.next(&self.text)? {
                match cells.iter().all(String::is_empty) {
                    true => {}
                    false if is_previewing => table.preview(&cells)?,
                    false => table.read(&cells, &mut self.profile),
                }
                if table.cursor.at > end {
                    return Ok(None);
                }
            }
            if is_previewing && !table.header.is_empty() {
                table.settle_decimals(self.decimal, &mut self.profile);
                return Ok(None);
            }
            if let Reader::Ncu(ncu) = &mut table.reader
                && ncu.convert(&mut self.profile, STEP_LAUNCHES)
            {
                return Ok(None);
            }
            table.describe(&mut self.profile);
            if self.profile.kernels.is_empty() {
                self.profile.question.get_or_insert_with(|| "The table has no row that is a kernel.".into());
            }
        }
        Ok(Some(std::mem::take(&mut self.profile)))
    }
}

/// All at once. A question that has to be answered is an error here.
pub fn read_profile(bytes: Vec<u8>, choices: &Choices) -> Result<Profile, String> {
    let mut loader = Loader::new(Rc::new(super::decode(bytes)?), choices)?;
    loop {
        if let Some(profile) = loader.step()? {
            return profile.answered();
        }
    }
}
