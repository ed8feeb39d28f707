//! Rows of cells, one at a time, from delimited text or from a Google Charts table in JSON.

use super::json::Json;
use super::number::Written;
use super::text::head;

const MOST_COLUMNS: usize = 20_000;
/// A header is looked for in this many lines, and is at most this long.
const PREAMBLE_LINES: usize = 2000;
const LONGEST_HEADER: usize = 1 << 20;
/// A header scores this with two columns of measurements, and this when it is a profiler's.
pub const SURE_SCORE: usize = 20;
pub const TOOL_SCORE: usize = 1000;
/// Any sentence splits at spaces, so another separator's score counts this many times.
const NOT_SPACES: usize = 4;
const SEPARATORS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Delimited(u8),
    Json,
}

/// A place in the text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub syntax: Syntax,
    pub at: usize,
    /// The number of the row last read, as a spreadsheet would show it.
    pub row: usize,
}

/// The cell that starts at `at`, and where it ends.
fn read_cell(text: &str, mut at: usize, separator: u8) -> Option<(String, usize)> {
    let bytes = text.as_bytes();
    at += bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
    let mut cell = String::new();
    while bytes.get(at) == Some(&b'"') {
        let end = at + 1 + bytes[at + 1..].iter().position(|&byte| byte == b'"')?;
        // A doubled quote stands for one.
        cell += &text[at + 1..end + usize::from(bytes.get(end + 1) == Some(&b'"'))];
        at = end + 1;
    }
    let length =
        bytes[at..].iter().take_while(|&&byte| byte != separator && byte != b'\n' && byte != b'\r').count();
    cell += &text[at..at + length];
    // East Asian keyboards type numbers in full width.
    if cell.starts_with(|first| ('０'..='９').contains(&first)) {
        cell = cell
            .chars()
            .map(|c| if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c })
            .collect();
    }
    Some((if cell.trim().len() < cell.len() { cell.trim().into() } else { cell }, at + length))
}

impl Cursor {
    /// The next row's cells, trimmed. `None` at the end.
    pub fn next(&mut self, text: &str) -> Result<Option<Vec<String>>, String> {
        let mut cells = Vec::new();
        let Syntax::Delimited(separator) = self.syntax else {
            let Some(row) = Json::next(text, &mut self.at) else { return Ok(None) };
            self.row += 1;
            cells.extend(
                row.fields()
                    .get("c")
                    .into_iter()
                    .flat_map(Json::items)
                    .take(MOST_COLUMNS)
                    .map(|cell| cell.fields().text("v")),
            );
            return Ok(Some(cells));
        };
        if self.at >= text.len() {
            return Ok(None);
        }
        self.row += 1;
        loop {
            let unclosed =
                || format!("Row {} opens a quote that is never closed. Was the file cut short?", self.row);
            let (cell, end) = read_cell(text, self.at, separator).ok_or_else(unclosed)?;
            match cells.last_mut().filter(|_| separator == b' ') {
                // "time (ms)" is one cell, and spaces at the end of a line are none.
                Some(last) if cell.starts_with(['(', '[']) => *last += &format!(" {cell}"),
                Some(_) if cell.is_empty() => {}
                _ => cells.push(cell),
            }
            self.at = end + 1 + usize::from(text[end..].starts_with("\r\n"));
            if text.as_bytes().get(end) != Some(&separator) {
                return Ok(Some(cells));
            }
            if cells.len() == MOST_COLUMNS {
                return Err(format!("Row {} has more than the limit of 20,000 columns.", self.row));
            }
        }
    }
}

/// The row that `score` likes best, under whichever separator suits it, and the place after it.
/// Title rows and a program's own output may come first.
pub fn find_header(text: &str, score: &dyn Fn(&[String]) -> usize) -> Option<(Vec<String>, Cursor)> {
    let (whole, text) = (text.len(), head(text, LONGEST_HEADER));
    let (mut best, mut best_score, mut start) = (None, 0, 0);
    let mut has_rows = false;
    for row in 0..PREAMBLE_LINES {
        let length = text[start..].find(['\n', '\r']).unwrap_or(text.len() - start);
        // A header's cell may hold a line break, but a stray quote in a title must not cost a search of the file.
        let near = head(text, start + length + 1024);
        for separator in SEPARATORS
            .into_iter()
            .filter(|separator| text.as_bytes()[start..start + length].contains(separator))
        {
            let mut cursor = Cursor { syntax: Syntax::Delimited(separator), at: start, row };
            let Ok(Some(cells)) = cursor.next(near) else { continue };
            // A row that runs past what was looked at ends nowhere that reading could go on from.
            if cursor.at > near.len() && near.len() < whole {
                continue;
            }
            let own = score(&cells);
            let score = own * if separator == b' ' { 1 } else { NOT_SPACES };
            has_rows |= best_score >= NOT_SPACES * SURE_SCORE
                && cells.iter().filter(|cell| Written::new(cell).is_some()).count() > 1;
            // A table that has begun gives way only to a profiler's, as it is then the program's own output.
            if score > best_score && (!has_rows || own >= TOOL_SCORE) {
                (best, best_score) = (Some((cells, cursor)), score);
            }
        }
        start += length + 1 + usize::from(text[start + length..].starts_with("\r\n"));
        if start >= text.len()
            || best.as_ref().is_some_and(|(_, cursor): &(_, Cursor)| {
                best_score >= NOT_SPACES * SURE_SCORE && row > cursor.row + 20
            })
        {
            break;
        }
    }
    best
}
