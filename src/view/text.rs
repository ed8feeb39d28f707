//! Measuring labels, and building sentences whose words take the colour of what they name.

use super::data::record;
use super::{Data, Ink};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
}

impl Font {
    pub const LABEL: Self = Self { size: 12.0, is_bold: false };
    pub const SMALL: Self = Self { size: 11.0, is_bold: false };
    pub const STRONG: Self = Self { size: 12.0, is_bold: true };
    pub const HANDLE: Self = Self { size: 13.0, is_bold: true };

    pub fn line_height(self) -> f64 {
        self.size + 2.0
    }
}

/// The width of some text, in CSS pixels.
pub type Measure<'a> = &'a dyn Fn(&str, Font) -> f64;

/// A width for when there is no font to ask. It errs on the wide side of common sans-serif faces.
pub fn typical_width(text: &str, font: Font) -> f64 {
    let em = |c: char| match c {
        ' ' | ',' | '.' | ':' | '·' | 'i' | 'j' | 'l' | 'I' | '’' => 0.29,
        'f' | 'r' | 't' | '/' | '(' | ')' | '-' => 0.38,
        'm' | 'w' | 'M' | 'W' | '%' => 0.9,
        'A'..='Z' => 0.7,
        ..='\u{2ff}' => 0.59,
        _ => 1.0,
    };
    text.chars().map(em).sum::<f64>() * font.size * if font.is_bold { 1.06 } else { 1.0 }
}

#[derive(Default)]
pub struct Sentence(Vec<Data>);

impl Sentence {
    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.0.push(record! { text: text, ink: Data::Nothing, strong: false });
        self
    }

    pub fn strong(&mut self, text: &str, ink: Ink) -> &mut Self {
        self.0.push(record! { text: text, ink: ink.css(), strong: true });
        self
    }
}

impl From<Sentence> for Data {
    fn from(sentence: Sentence) -> Self {
        Self::List(sentence.0)
    }
}

pub fn capitalized(text: &str) -> String {
    let mut text = String::from(text);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
