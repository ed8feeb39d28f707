//! How a file was read: in a line beside the chart, and in full in a dialog.

use crate::import::{Column, Decimal, READINGS};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::controls::option;
use crate::view::data::record;
use crate::view::state::{Dialog, File};
use crate::view::{Data, State};

/// Lists longer than these are cut, and say so.
const MOST_SKIPPED: usize = 50;
const MOST_COLUMNS: usize = 100;

fn some(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", format::count(count as f64), if count == 1 { "" } else { "s" })
}

fn counts(file: &File) -> String {
    let skipped = Some(file.report.skipped.len())
        .filter(|&count| count > 0)
        .map(|count| format!(", {} skipped", some(count, "row")));
    let undrawn = Some(file.undrawn)
        .filter(|&count| count > 0)
        .map(|count| format!(", {} more with no FLOPs or bytes to draw", format::count(count as f64)));
    format!("{}{}{}.", some(file.drawn, "kernel"), undrawn.unwrap_or_default(), skipped.unwrap_or_default())
}

pub fn summary(state: &State) -> Option<Data> {
    let file = state.files.open.as_ref()?;
    Some(record! {
        name: format::shortened(&file.name, 60),
        counts: counts(file),
        isTooLarge: state.files.kernels.is_some(),
        warnings: file.report.notes[..file.report.warnings].iter().map(|note| record! { text: note }).collect::<Vec<_>>(),
    })
}

fn column(at: usize, column: &Column) -> Data {
    let own = Some(column.read_as.as_str()).filter(|own| !READINGS.contains(own));
    record! {
        number: at + 1,
        header: if column.header.is_empty() { format!("Column {}", at + 1) } else { column.header.clone() },
        sample: &column.sample,
        value: &column.read_as,
        options: READINGS.into_iter().chain(own).map(|reading| option(reading, reading)).collect::<Vec<_>>(),
        doubt: column.doubt,
    }
}

/// Each reason once, with how many rows had it and the first few of them.
fn reasons(file: &File) -> Vec<Data> {
    let mut groups: Vec<(&str, Vec<usize>)> = Vec::new();
    let mut unlisted = 0;
    for skipped in &file.report.skipped {
        // What follows the colon is the cell at fault.
        let kind = |reason: &'_ str| reason.split(':').next().map_or(0, str::len);
        let is_alike = |reason: &str| reason[..kind(reason)] == skipped.reason[..kind(&skipped.reason)];
        match groups.iter().position(|group| is_alike(group.0)) {
            Some(at) => groups[at].1.push(skipped.row),
            None if groups.len() < MOST_SKIPPED => groups.push((&skipped.reason, vec![skipped.row])),
            None => unlisted += 1,
        }
    }
    let line = |(reason, rows): &(&str, Vec<usize>)| {
        let first = rows.iter().take(5).map(usize::to_string).collect::<Vec<_>>().join(", ");
        let rest = if rows.len() > 5 {
            format!(" and {} more", format::count(rows.len() as f64 - 5.0))
        } else {
            String::new()
        };
        format!("Row{} {first}{rest}: {reason}.", if rows.len() == 1 { "" } else { "s" })
    };
    let rest = (unlisted > 0).then(|| format!("{} for other reasons.", some(unlisted, "more row")));
    groups.iter().map(line).chain(rest).map(|text| record! { text: text }).collect::<Vec<_>>()
}

pub fn dialog(state: &State) -> Option<Data> {
    let file = state
        .files
        .opening
        .as_ref()
        .or(state.files.open.as_ref())
        .filter(|_| state.dialog == Some(Dialog::Reading))?;
    let marks = [
        ("", "as found"),
        (Decimal::Point.name(), "point: 1,234.5"),
        (Decimal::Comma.name(), "comma: 1.234,5"),
    ];
    let format = match file.report.format {
        "sheet" => "A spreadsheet",
        "jax" => "JAX’s cost_analysis()",
        format if format.starts_with("xprof") => "An XProf table",
        _ => "Nsight Compute’s CSV",
    };
    Some(record! {
        name: format::shortened(&file.name, 40),
        summary: if file.report.question.is_some() { format!("{format}, not loaded yet.") } else { format!("{format}: {}", counts(file)) },
        question: file.report.question.as_ref(),
        decimal: file.report.is_decimal_open.then(|| record! {
            value: file.choices.decimal.map_or("", Keyword::name),
            options: marks.into_iter().map(|(value, label)| option(value, label)).collect::<Vec<_>>(),
        }),
        columns: file.report.columns.iter().enumerate().take(MOST_COLUMNS).map(|(at, each)| column(at, each)).collect::<Vec<_>>(),
        skipped: reasons(file),
    })
}
