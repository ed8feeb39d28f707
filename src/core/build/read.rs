//! What every data file's reader shares.

use serde::de::DeserializeOwned;
use std::collections::BTreeSet;
use std::fmt::Display;

/// A fault, led by the file or the key that it is in.
pub fn within(place: &str, cause: impl Display) -> String {
    format!("{place}: {cause}")
}

pub fn file<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    let text = std::fs::read_to_string(path).map_err(|error| within(path, error))?;
    toml::from_str(&text).map_err(|error| within(path, error))
}

pub fn require(holds: bool, fault: impl Display) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_string()) }
}

pub fn require_distinct<T: Ord + Display>(
    what: &str,
    all: impl IntoIterator<Item = T>,
) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    match all.into_iter().find_map(|each| seen.replace(each)) {
        Some(repeated) => Err(format!("the {what} {repeated} is used twice")),
        None => Ok(()),
    }
}

/// For an id that also names something in Rust.
pub fn require_identifier(id: &str) -> Result<(), String> {
    let is_plain = id.starts_with(|first: char| first.is_ascii_lowercase())
        && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    require(is_plain, format!("the id {id:?} must be a lower-case letter, then letters, digits and _"))
}

/// `Qwen3Moe` for `qwen3_moe`.
pub fn camel_case(id: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    id.split('_').map(capitalized).collect()
}
