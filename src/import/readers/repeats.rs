//! Tables that list every op several times, once for each value of some column.

use crate::data::SkipKind;
use crate::syntax::header::column;

/// A column in which only the first value seen counts.
pub struct Repeats {
    column: usize,
    pub first: Option<String>,
    kind: SkipKind,
}

impl Repeats {
    /// `kind` is why the other rows are skipped. `None` if there is no such column.
    pub fn find(header: &[String], name: &str, kind: SkipKind) -> Option<Self> {
        Some(Self { column: column(header, name)?, first: None, kind })
    }

    pub fn check(&mut self, cells: &[String]) -> Result<(), SkipKind> {
        let Some(cell) = cells.get(self.column) else { return Ok(()) };
        let is_first = self.first.get_or_insert_with(|| cell.clone()).eq_ignore_ascii_case(cell);
        if is_first { Ok(()) } else { Err(self.kind.clone()) }
    }
}
