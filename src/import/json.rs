//! JSON, and Python's printing of the same, read in place.
//!
//! serde_json refuses the `Infinity` and the single quotes that Python writes, and builds a tree of
//! a whole profile at once. Here a value is a slice of the text, checked once and opened on demand.

use roofline_core::units::read_decimal;

const MOST_DEPTH: usize = 64;
const WORDS: [&str; 12] =
    ["true", "false", "null", "True", "False", "None", "NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Json<'a>(pub &'a str);

/// Where the text goes wrong, and how.
type Fault = (usize, &'static str);

fn after_space(text: &[u8], mut at: usize) -> usize {
    while text.get(at).is_some_and(u8::is_ascii_whitespace) {
        at += 1;
    }
    at
}

/// The end of the value that starts at `start`.
fn skip(text: &str, start: usize, depth: usize) -> Result<usize, Fault> {
    let bytes = text.as_bytes();
    match *bytes.get(start).ok_or((start, "it ends too soon"))? {
        b'{' | b'[' if depth == MOST_DEPTH => Err((start, "it is nested deeper than the limit of 64")),
        open @ (b'{' | b'[') => {
            let mut at = after_space(bytes, start + 1);
            while bytes.get(at) != Some(&(open + 2)) {
                at = after_space(bytes, skip(text, at, depth + 1)?);
                if open == b'{' {
                    if bytes.get(at) != Some(&b':') {
                        return Err((at, "a colon is missing"));
                    }
                    at = after_space(bytes, skip(text, after_space(bytes, at + 1), depth + 1)?);
                }
                match bytes.get(at) {
                    Some(b',') => at = after_space(bytes, at + 1),
                    Some(&close) if close == open + 2 => {}
                    Some(_) => return Err((at, "a comma is missing")),
                    None => return Err((at, "it ends too soon")),
                }
            }
            Ok(at + 1)
        }
        quote @ (b'"' | b'\'') => {
            let mut at = start + 1;
            loop {
                match bytes.get(at) {
                    None => return Err((start, "a quote is never closed")),
                    Some(&byte) if byte == quote => return Ok(at + 1),
                    Some(&byte) => at += 1 + usize::from(byte == b'\\'),
                }
            }
        }
        _ => {
            let length = bytes[start..]
                .iter()
                .take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
                .count();
            let word = text.get(start..start + length).unwrap_or("");
            let is_number = word.ends_with(|last: char| last.is_ascii_digit())
                && word.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
            if is_number || WORDS.contains(&word) {
                Ok(start + length)
            } else {
                Err((start, "a value was expected"))
            }
        }
    }
}

pub fn looks_like_json(text: &str) -> bool {
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    matches!((marks.next(), marks.next()), (Some(b'{'), _) | (Some(b'['), Some(b'{' | b'[' | b']') | None))
}

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let start = after_space(text.as_bytes(), 0);
        let whole = skip(text, start, 0).and_then(|end| match after_space(text.as_bytes(), end) {
            at if at < text.len() => Err((at, "there is more after its end")),
            _ => Ok(Self(&text[start..end])),
        });
        whole.map_err(|(at, fault)| {
            let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
            format!("This cannot be read as JSON: on line {line}, {fault}.")
        })
    }

    /// The next value in checked text, at or after `at`, which it moves on. Keys count as values.
    pub fn next(text: &'a str, at: &mut usize) -> Option<Self> {
        let bytes = text.as_bytes();
        let start = after_space(bytes, *at);
        let start = after_space(bytes, start + usize::from(matches!(bytes.get(start), Some(b',' | b':'))));
        *at = skip(text, start, 0).ok()?;
        text.get(start..*at).map(Self)
    }

    fn inside(self, open: char) -> impl Iterator<Item = Self> {
        let (text, mut at) = (self.0.strip_prefix(open).unwrap_or(""), 0);
        std::iter::from_fn(move || Self::next(text, &mut at))
    }

    /// Of a list. Empty for anything else.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.inside('[')
    }

    /// Of an object. Empty for anything else.
    pub fn fields(self) -> Fields<'a> {
        let (mut values, mut fields) = (self.inside('{'), Vec::new());
        while let (Some(key), Some(value)) = (values.next(), values.next()) {
            fields.push((key.0.trim_matches(['"', '\'']), value));
        }
        Fields(fields)
    }

    pub fn is_null(self) -> bool {
        matches!(self.0, "null" | "None")
    }

    pub fn is_true(self) -> bool {
        matches!(self.text().as_str(), "true" | "True" | "1")
    }

    /// Also of a number in quotes.
    pub fn number(self) -> Option<f64> {
        let text = self.0.trim_matches(['"', '\'']);
        read_decimal(text)
            .filter(|value| value.is_finite() && text.bytes().all(|byte| b"0123456789+-.eE".contains(&byte)))
    }

    /// A string's contents, nothing for null, and any other value as it is written.
    pub fn text(self) -> String {
        let Some(quoted) = self.0.strip_prefix(['"', '\'']) else {
            return if self.is_null() { "" } else { self.0 }.into();
        };
        let (mut chars, mut units) =
            (quoted.get(..quoted.len().saturating_sub(1)).unwrap_or("").chars(), Vec::new());
        while let Some(c) = chars.next() {
            let c = match if c == '\\' { chars.next() } else { None } {
                Some('u') => {
                    units.push(
                        chars
                            .by_ref()
                            .take(4)
                            .fold(0, |unit, digit| unit << 4 | digit.to_digit(16).unwrap_or(0) as u16),
                    );
                    continue;
                }
                Some('n' | 'r') => '\n',
                Some('t' | 'b' | 'f') => '\t',
                escaped => escaped.unwrap_or(c),
            };
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
        String::from_utf16_lossy(&units)
    }
}

#[derive(Default)]
pub struct Fields<'a>(pub Vec<(&'a str, Json<'a>)>);

impl<'a> Fields<'a> {
    /// Of a repeated key, the last, as Python takes it.
    pub fn get(&self, key: &str) -> Option<Json<'a>> {
        self.0.iter().rev().find(|(known, _)| *known == key).map(|(_, value)| *value)
    }

    /// Empty when it is missing.
    pub fn text(&self, key: &str) -> String {
        self.get(key).map(Json::text).unwrap_or_default()
    }

    /// Of the object at `key`.
    pub fn inside(&self, key: &str) -> Self {
        self.get(key).map(Json::fields).unwrap_or_default()
    }
}
