//! A table with a column for each chip.

use super::data::record;
use super::{Data, Ink, State};

pub struct Table {
    headings: Vec<Data>,
    rows: Vec<Data>,
}

impl Table {
    pub fn new(state: &State) -> Self {
        let chips = state.analysis.chips.iter().enumerate();
        Self {
            headings: chips
                .map(|(at, chip)| record! { text: &chip.short_name, ink: Ink::Series(at).css() })
                .collect::<Vec<_>>(),
            rows: Vec::new(),
        }
    }

    /// `cell` takes a chip's place. A row that no chip has a value for is left out.
    pub fn row(&mut self, label: &str, cell: &dyn Fn(usize) -> Option<String>) {
        let cells = (0..self.headings.len()).map(cell).collect::<Vec<_>>();
        if cells.iter().any(Option::is_some) {
            let cells =
                cells.iter().map(|text| record! { text: text.as_deref().unwrap_or("–") }).collect::<Vec<_>>();
            self.rows.push(record! { label: label, cells: cells });
        }
    }

    pub fn finish(self, title: &str) -> Data {
        record! { title: title, headings: self.headings, rows: self.rows }
    }
}
