//! Reading the values that many keys share.

use super::{Error, Unknown};
use crate::keyword::Keyword;

pub fn check_count(what: &'static str, count: usize, most: usize) -> Result<(), Error> {
    if count > most { Err(Error::TooMany { what, count, most }) } else { Ok(()) }
}

/// The place of `text` among `words`.
pub fn read_word(text: &str, what: &str, words: &[&str]) -> Result<usize, Error> {
    let text = text.trim();
    let place = words.iter().position(|word| word.eq_ignore_ascii_case(text));
    place.ok_or_else(|| Unknown::among(what, text, words).into())
}

pub fn read_keyword<K: Keyword>(text: &str, what: &str) -> Result<K, Error> {
    read_word(text, what, K::NAMES).map(|at| K::ALL[at])
}

pub fn read_name(text: &str) -> Result<String, Error> {
    if text.trim().is_empty() { Err(Error::EmptyName) } else { Ok(text.into()) }
}

pub fn read_switch(text: &str, what: &'static str) -> Result<bool, Error> {
    read_word(text, what, super::SWITCH).map(|at| at == 1)
}
