//! The order of a table's rows.

use roofline_core::keyword::Keyword;
use roofline_core::scenario::read_keyword;
use serde::Serialize;
use std::fmt;
use ts_rs::TS;

/// In a link, a column's name, after a minus sign if it runs from high to low.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sort<K> {
    pub column: K,
    pub is_falling: bool,
}

/// A heading that sorts its column.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Heading {
    pub column: &'static str,
    pub name: String,
    pub unit: String,
    #[ts(type = r#""ascending" | "descending" | null"#)]
    pub order: Option<&'static str>,
}

impl<K: Keyword> Sort<K> {
    pub fn read(text: &str) -> Result<Self, String> {
        let falling = text.trim().strip_prefix('-');
        Ok(Self { column: read_keyword(falling.unwrap_or(text), "column")?, is_falling: falling.is_some() })
    }

    /// After a press on a heading: this way at first, and the other way at a second press.
    pub fn after(self, before: Option<Self>) -> Self {
        Self { is_falling: self.is_falling != (before == Some(self)), ..self }
    }

    pub fn heading(sort: Option<Self>, column: K, name: String, unit: &str) -> Heading {
        let way = |sort: Self| if sort.is_falling { "descending" } else { "ascending" };
        Heading {
            column: column.name(),
            name,
            unit: unit.into(),
            order: sort.filter(|sort| sort.column == column).map(way),
        }
    }
}

impl<K: Keyword> fmt::Display for Sort<K> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.is_falling { "-" } else { "" }, self.column.name())
    }
}
