//! How a file was read: in a line beside the chart, and in full in a dialog.

use roofline_app::{Dataset, specks};
use roofline_controls::{Choice, Menu};
use roofline_core::hardware::{Chip, catalogue};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_import::{Column, Decimal, Profile, READINGS, Skipped};
use serde::Serialize;
use ts_rs::TS;

/// Lists longer than these are cut, and say so.
const MOST_SKIPPED: usize = 50;
const MOST_UNKNOWN: usize = 10;
const MOST_COLUMNS: usize = 100;

fn counts(profile: &Profile) -> String {
    let drawn = profile.kernels.iter().filter(|kernel| kernel.can_be_drawn()).count();
    let skipped = Some(profile.skipped.len())
        .filter(|&count| count > 0)
        .map(|count| format!(", {} skipped", format::counted(count as f64, "row")));
    let undrawn = Some(profile.kernels.len() - drawn)
        .filter(|&count| count > 0)
        .map(|count| format!(", {} more with no FLOPs or bytes to draw", format::count(count as f64)));
    let sheet = profile.sheet.as_ref().filter(|_| profile.sheets.len() > 1);
    let sheet =
        sheet.map(|name| format!(" in the sheet “{}”", format::shortened(name, 40))).unwrap_or_default();
    format!(
        "{}{sheet}{}{}.",
        format::counted(drawn as f64, "kernel"),
        undrawn.unwrap_or_default(),
        skipped.unwrap_or_default()
    )
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileSummary {
    pub name: String,
    pub counts: String,
    /// Of a trace: how much of its time could be modelled.
    pub coverage: Option<String>,
    /// The other chips that it may have run on.
    pub candidates: Vec<Choice>,
    pub is_comparison: bool,
    pub is_too_large: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub name: String,
    pub summary: String,
    pub question: Option<String>,
    pub sheet: Option<Menu>,
    pub decimal: Option<Menu>,
    pub columns: Vec<ColumnReading>,
    pub skipped: Vec<String>,
    /// The longest kernels whose work is not known, each with its time over all calls.
    pub unknown: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ColumnReading {
    pub header: String,
    pub sample: String,
    pub readings: Menu,
    pub doubt: Option<String>,
}

pub fn summary(Dataset { name, profile, compared, ops, .. }: &Dataset, chip: &Chip) -> FileSummary {
    let others =
        profile.candidates.iter().filter_map(|id| catalogue::find(id)).filter(|entry| entry.id != chip.id);
    FileSummary {
        name: name.clone(),
        counts: counts(profile),
        coverage: profile.coverage().filter(|_| compared.is_none()),
        candidates: others.map(|entry| Choice::new(entry.id, entry.short_name)).collect(),
        is_comparison: compared.is_some(),
        is_too_large: ops.is_none(),
        warnings: profile
            .warnings
            .iter()
            .filter(|warning| chip.entry.is_some() || !profile.chip_doubts.contains(warning))
            .cloned()
            .collect(),
    }
}

fn column((at, column): (usize, &Column)) -> ColumnReading {
    let own = Some(column.read_as.as_str()).filter(|own| !READINGS.contains(own));
    ColumnReading {
        header: if column.header.is_empty() { format!("Column {}", at + 1) } else { column.header.clone() },
        sample: column.sample.clone(),
        readings: Menu::new(
            &column.read_as,
            READINGS.into_iter().chain(own).map(|reading| Choice::new(reading, reading)),
        ),
        doubt: column.doubt.clone(),
    }
}

/// Each reason once, with how many rows had it and the first few of them.
fn reasons(profile: &Profile) -> Vec<String> {
    let mut groups: Vec<(&Skipped, Vec<usize>)> = Vec::new();
    let mut unlisted = 0;
    for skipped in &profile.skipped {
        match groups.iter().position(|group| group.0.kind == skipped.kind) {
            Some(at) => groups[at].1.push(skipped.row),
            None if groups.len() < MOST_SKIPPED => groups.push((skipped, vec![skipped.row])),
            None => unlisted += 1,
        }
    }
    let line = |(Skipped { reason, .. }, rows): &(&Skipped, Vec<usize>)| {
        let first = rows.iter().take(5).map(usize::to_string).collect::<Vec<_>>().join(", ");
        let rest = if rows.len() > 5 {
            format!(" and {} more", format::count(rows.len() as f64 - 5.0))
        } else {
            String::new()
        };
        format!("Row{} {first}{rest}: {reason}.", if rows.len() == 1 { "" } else { "s" })
    };
    let rest = (unlisted > 0)
        .then(|| format!("{} for other reasons.", format::counted(unlisted as f64, "more row")));
    groups.iter().map(line).chain(rest).collect::<Vec<_>>()
}

fn unknown(profile: &Profile) -> Vec<String> {
    let timed = profile.kernels.iter().filter(|kernel| !kernel.can_be_drawn());
    let mut longest: Vec<_> =
        timed.filter_map(|kernel| Some((kernel.seconds? * kernel.calls, &kernel.name))).collect();
    longest.sort_by(|a, b| b.0.total_cmp(&a.0));
    longest
        .iter()
        .take(MOST_UNKNOWN)
        .map(|(time, name)| format!("{}: {}", specks::seconds(*time), format::shortened(name, 100)))
        .collect()
}

pub fn reading(Dataset { name, profile, .. }: &Dataset) -> Reading {
    let marks = [
        ("", "as found"),
        (Decimal::Point.name(), "point: 1,234.5"),
        (Decimal::Comma.name(), "comma: 1.234,5"),
    ];
    let (format, question) = (profile.format.title(), profile.obstacle());
    let mark = profile.choices.decimal.map_or("", Keyword::name);
    Reading {
        name: format::shortened(name, 40),
        summary: if question.is_some() {
            format!("{format}, not loaded yet.")
        } else {
            format!("{format}: {}", counts(profile))
        },
        question,
        sheet: profile
            .sheet
            .as_ref()
            .filter(|_| profile.sheets.len() > 1)
            .map(|sheet| Menu::new(sheet, profile.sheets.iter().map(|name| Choice::new(name, name)))),
        decimal: profile
            .is_decimal_open
            .then(|| Menu::new(mark, marks.map(|(value, label)| Choice::new(value, label)))),
        columns: profile.columns.iter().enumerate().take(MOST_COLUMNS).map(column).collect(),
        skipped: reasons(profile),
        unknown: unknown(profile),
        notes: profile.notes.clone(),
    }
}
