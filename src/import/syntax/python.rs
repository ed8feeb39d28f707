//! What Python prints, respelled as JSON.
//!
//! `cost_analysis()` is pasted as Python prints it, and `json.dump` writes `Infinity` into configs.

use serde::de::IgnoredAny;
use std::iter;

const NOT_FINITE: [&str; 6] = ["NaN", "nan", "Infinity", "-Infinity", "inf", "-inf"];

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    /// What is between its quotes, of either kind.
    Quoted(&'a str),
    Word(&'a str),
    Mark(char),
    /// From a quote that is never closed to the end.
    Unclosed(&'a str),
}

pub fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    iter::from_fn(move || {
        let (token, length) = match text.chars().next()? {
            quote @ ('"' | '\'') => match quoted_length(&text[1..], quote as u8) {
                Some(length) => (Token::Quoted(&text[1..=length]), length + 2),
                None => (Token::Unclosed(&text[1..]), text.len()),
            },
            first if is_in_word(first) => {
                let length = text.find(|c| !is_in_word(c)).unwrap_or(text.len());
                (Token::Word(&text[..length]), length)
            }
            mark => (Token::Mark(mark), mark.len_utf8()),
        };
        text = &text[length..];
        Some(token)
    })
}

fn quoted_length(text: &str, quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// What is neither Python nor JSON is left for the parser to refuse.
pub fn as_json(text: &str) -> String {
    let (mut json, mut tokens) = (String::with_capacity(text.len()), tokens(text));
    while let Some(token) = tokens.next() {
        let following =
            || tokens.clone().find(|next| !matches!(next, Token::Mark(c) if c.is_ascii_whitespace()));
        match token {
            Token::Quoted(contents) => push_quoted(&mut json, contents),
            Token::Word(word) => push_word(&mut json, word, following() == Some(Token::Mark(':'))),
            Token::Mark(',') if matches!(following(), Some(Token::Mark(']' | '}'))) => json.push(' '),
            Token::Mark('\u{c}') => json.push(' '),
            Token::Mark(mark) => json.push(mark),
            Token::Unclosed(rest) => json.extend(["\"", rest]),
        }
    }
    json
}

/// A value that JSON has no spelling for becomes a string, as does a key that is not one.
fn push_word(json: &mut String, word: &str, is_key: bool) {
    let word = match word {
        "True" => "true",
        "False" => "false",
        "None" => "null",
        _ => word,
    };
    let is_json = serde_json::from_str::<IgnoredAny>(word).is_ok();
    let is_number = word.ends_with(|last: char| last.is_ascii_digit()) && word.parse::<f64>().is_ok();
    let needs_quotes = if is_json { is_key } else { is_number || NOT_FINITE.contains(&word) };
    if needs_quotes { push_quoted(json, word) } else { json.push_str(word) }
}

fn push_quoted(json: &mut String, contents: &str) {
    json.push('"');
    let mut chars = contents.chars();
    while let Some(c) = chars.next() {
        let escaped = if c == '\\' { chars.next() } else { None };
        let is_hex = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        match (escaped, escaped.unwrap_or(c)) {
            (Some('u'), _) if chars.as_str().get(..4).is_some_and(is_hex) => json.push_str("\\u"),
            (Some('b' | 'f' | 'n' | 'r' | 't'), c) | (_, c @ ('"' | '\\')) => json.extend(['\\', c]),
            (_, c) if c < ' ' => json.push_str(&format!("\\u{:04x}", u32::from(c))),
            (_, c) => json.push(c),
        }
    }
    json.push('"');
}
