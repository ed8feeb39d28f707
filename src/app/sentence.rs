//! Sentences whose words take the colour of what they name.

use roofline_chart::Ink;
use serde::Serialize;
use std::fmt;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Words {
    pub text: String,
    /// Only for those that stand out.
    pub ink: Option<Ink>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Sentence(Vec<Words>);

impl Sentence {
    pub fn plain(&mut self, text: &str) -> &mut Self {
        self.0.push(Words { text: text.into(), ink: None });
        self
    }

    pub fn strong(&mut self, text: &str, ink: Ink) -> &mut Self {
        self.0.push(Words { text: text.into(), ink: Some(ink) });
        self
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|words| out.write_str(&words.text))
    }
}

pub fn capitalized(text: &str) -> String {
    let mut text = String::from(text);
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
