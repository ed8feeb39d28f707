//! Which mark is the decimal one, in each column of a table.

use crate::data::{Decimal, Profile};
use crate::syntax::number::{Clue, Written};
use crate::syntax::table::{Row, Table};
use roofline_core::units::format;

/// What the cells have shown, for each column that holds numbers.
pub struct Evidence {
    columns: Vec<ColumnEvidence>,
    whole: Votes,
}

struct ColumnEvidence {
    at: usize,
    votes: Votes,
    first_open: Option<OpenCell>,
}

/// One that could go either way, such as `1,234`.
struct OpenCell {
    row: usize,
    text: String,
    mark: Decimal,
}

#[derive(Default)]
struct Votes {
    points: usize,
    commas: usize,
}

impl Votes {
    fn add(&mut self, decimal: Decimal) {
        match decimal {
            Decimal::Point => self.points += 1,
            Decimal::Comma => self.commas += 1,
        }
    }

    fn majority(&self) -> Option<Decimal> {
        let winner = if self.commas > self.points { Decimal::Comma } else { Decimal::Point };
        (self.points + self.commas > 0).then_some(winner)
    }
}

/// What files with this separator usually mean, given the mark in an open cell.
fn custom(separator: Option<u8>, mark: Option<Decimal>) -> Option<Decimal> {
    match (separator, mark) {
        (Some(b';'), Some(Decimal::Comma)) => Some(Decimal::Comma),
        (Some(b';'), Some(Decimal::Point)) => None,
        (Some(separator), Some(Decimal::Comma)) if separator != b',' => None,
        _ => Some(Decimal::Point),
    }
}

impl Evidence {
    pub fn of(columns: impl Iterator<Item = usize>) -> Self {
        let blank = |at| ColumnEvidence { at, votes: Votes::default(), first_open: None };
        Self { columns: columns.map(blank).collect(), whole: Votes::default() }
    }

    pub fn weigh(&mut self, row: &Row) {
        for column in &mut self.columns {
            let Some(cell) = row.cells.get(column.at) else { continue };
            match Written::new(cell).and_then(|number| number.clue()) {
                Some(Clue::Shows(decimal)) => {
                    column.votes.add(decimal);
                    self.whole.add(decimal);
                }
                Some(Clue::Either(mark)) if column.first_open.is_none() => {
                    column.first_open = Some(OpenCell { row: row.number, text: cell.clone(), mark });
                }
                _ => {}
            }
        }
    }

    /// A column's own cells decide, then the user, then the other columns, then the custom of the separator.
    /// Failing those, the profile asks.
    pub fn settle(&self, table: &Table, given: Option<Decimal>, profile: &mut Profile) -> Vec<Decimal> {
        let mut decimals = vec![Decimal::Point; table.header.len()];
        for column in &self.columns {
            let (own, open) = (column.votes.majority(), column.first_open.as_ref());
            let custom = custom(table.separator(), open.map(|open| open.mark));
            let decided = own.or(given).or(self.whole.majority()).or(custom);
            decimals[column.at] = decided.unwrap_or(Decimal::Point);
            profile.is_decimal_open |= own.is_none() && open.is_some();
            if let (None, Some(OpenCell { row, text, .. })) = (decided, open) {
                let (cell, header) =
                    (format::shortened(text, 30), format::shortened(&table.header[column.at], 30));
                profile.ask(|| format!(
                    "In row {row}, {header} is “{cell}”, and nothing shows whether that mark is decimal or groups thousands. Choose the decimal mark: point or comma."
                ));
            }
        }
        decimals
    }
}
