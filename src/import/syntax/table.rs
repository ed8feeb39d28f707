//! A header and the rows under it, from delimited text or from a Google Charts table in JSON.

use super::delimited::Splitter;
use super::json::Json;
use crate::data::limits::MAX_COLUMNS;
use std::rc::Rc;

#[derive(Clone)]
pub struct Table<'a> {
    pub header: Vec<String>,
    /// What it was measured on, where the table's properties say.
    pub device: Option<String>,
    body: Body<'a>,
    /// The number of the last row above the body.
    rows_above: usize,
}

#[derive(Clone)]
enum Body<'a> {
    Delimited { text: &'a [u8], separator: u8 },
    Json { rows: Rc<[Json<'a>]>, first: usize },
}

pub struct Row {
    /// As a spreadsheet would show it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl<'a> Table<'a> {
    pub(super) fn delimited(header: Row, text: &'a [u8], separator: u8) -> Self {
        let body = Body::Delimited { text, separator };
        Self { header: header.cells, device: None, body, rows_above: header.number }
    }

    /// `None` unless the value, or the first in a list, is a Google Charts table.
    pub fn in_json(whole: Json<'a>) -> Option<Self> {
        let table = whole.items().first().unwrap_or(&whole).fields();
        let (columns, rows) = (table.get("cols")?, table.get("rows").filter(|rows| rows.is_list())?);
        Some(Self {
            header: columns.items().iter().map(|column| column.fields().text("label")).collect(),
            device: Some(table.inside("p").text("device_type")).filter(|device| !device.is_empty()),
            body: Body::Json { rows: rows.items().into(), first: 0 },
            rows_above: 1,
        })
    }

    /// `None` in JSON.
    pub fn separator(&self) -> Option<u8> {
        match self.body {
            Body::Delimited { separator, .. } => Some(separator),
            Body::Json { .. } => None,
        }
    }

    /// Calls `visit` with each row that is not empty, and the share of the body that has been passed.
    pub fn each_row(&self, mut visit: impl FnMut(&Row, f64) -> Result<(), String>) -> Result<(), String> {
        let mut number = self.rows_above;
        let mut offer = |row: Row, passed: usize, whole: usize| match row.cells.iter().all(String::is_empty) {
            true => Ok(()),
            false => visit(&row, passed as f64 / whole as f64),
        };
        match &self.body {
            Body::Delimited { text, separator } => {
                let mut splitter = Splitter::new(text, *separator);
                while !splitter.rest().is_empty() {
                    number += 1;
                    let cells = splitter.row(number)?;
                    offer(Row { number, cells }, text.len() - splitter.rest().len(), text.len())?;
                }
            }
            Body::Json { rows, first } => {
                for (at, row) in rows.iter().enumerate().skip(*first) {
                    number += 1;
                    offer(Row { number, cells: json_cells(*row) }, at + 1, rows.len())?;
                }
            }
        }
        Ok(())
    }

    /// The cells of the row right under the header, and the table without that row.
    pub fn split_first(&self) -> Result<(Vec<String>, Self), String> {
        let rows_above = self.rows_above + 1;
        let (cells, body) = match &self.body {
            &Body::Delimited { text, separator } => {
                let mut splitter = Splitter::new(text, separator);
                (splitter.row(rows_above)?, Body::Delimited { text: splitter.rest(), separator })
            }
            Body::Json { rows, first } => (
                rows.get(*first).copied().map(json_cells).unwrap_or_default(),
                Body::Json { rows: rows.clone(), first: first + 1 },
            ),
        };
        Ok((cells, Self { body, rows_above, ..self.clone() }))
    }
}

fn json_cells(row: Json) -> Vec<String> {
    let cells = row.fields().get("c").map(Json::items).unwrap_or_default();
    cells.iter().take(MAX_COLUMNS).map(|cell| cell.fields().text("v")).collect()
}
