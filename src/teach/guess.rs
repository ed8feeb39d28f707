//! Reading a guess as a person would write it: `240`, `1/6`, `about 2X`, `batch 128`, `6 million`, `500 microseconds.`

use super::{Amount, Kind};
use roofline_core::units::{
    MAX_AMOUNT, MIN_AMOUNT, NumberError, NumberFault, Quantity, format, read_number, tidy_typed_number,
};

/// What may come before the number, and changes nothing.
const LEADS: &str = "~ ≈ = : × approximately approx. approx about around roughly nearly almost maybe perhaps \
    circa ca. exactly just it's it’s it is at by factor of batch size ridge intensity diameter time takes \
    x m k n an a the";
/// What may come after it.
const TAILS: &[&str] =
    &[".", "!", "?", ",", "-", "ish", "or so", "at best", "in all", "in total", "total", "roughly", "approx"];
/// What a plain number may be said to count.
const NOUNS: &str = "× x times time fold faster as fast hops hop chips chip tokens token rows row batch";
const NUMBERS: &str =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen";
const MULTIPLES: [(&str, &str); 3] = [("twice", "2"), ("double", "2"), ("half", "0.5")];
const SCALES: [(&str, f64); 6] = [
    ("hundred", 1e2),
    ("thousand", 1e3),
    ("million", 1e6),
    ("billion", 1e9),
    ("bn", 1e9),
    ("trillion", 1e12),
];
/// Units in words, and their symbols. A longer spelling comes before one that it holds.
const SYMBOLS: [(&str, &str); 26] = [
    (" per ", "/"),
    (" a ", "/"),
    ("per cent", "%"),
    ("percent", "%"),
    ("seconds", "s"),
    ("second", "s"),
    ("secs", "s"),
    ("sec", "s"),
    ("millis", "ms"),
    ("micros", "us"),
    ("nanos", "ns"),
    ("milli", "m"),
    ("micro", "u"),
    ("nano", "n"),
    ("kilo", "K"),
    ("mega", "M"),
    ("giga", "G"),
    ("tera", "T"),
    ("peta", "P"),
    ("kibi", "Ki"),
    ("mebi", "Mi"),
    ("gibi", "Gi"),
    (" ", ""),
    ("-", ""),
    ("(", ""),
    (")", ""),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub value: f64,
    /// How it was read, where its writer may have meant something else.
    pub note: Option<String>,
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || "µμ".contains(c)
}

/// What follows `word`, if `text` starts with it as a whole word.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = text.get(word.len()..).filter(|_| text[..word.len()].eq_ignore_ascii_case(word))?;
    let is_cut = word.ends_with(is_letter) && rest.starts_with(is_letter);
    (!is_cut).then(|| rest.trim_start())
}

/// What precedes `word`, if `text` ends with it as a whole word.
fn before<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let at = text.len().checked_sub(word.len())?;
    let rest = text.get(..at).filter(|_| text[at..].eq_ignore_ascii_case(word))?;
    let is_cut = word.starts_with(is_letter) && rest.ends_with(is_letter);
    (!is_cut).then(|| rest.trim_end())
}

/// Without the words around the number and its unit.
fn stripped(text: &str, is_plain: bool) -> &str {
    let is_name = |name: &str| name.chars().all(|c| is_letter(c) || "_ ".contains(c));
    let mut text =
        text.split_once('=').filter(|(name, _)| is_name(name)).map_or(text, |(_, rest)| rest).trim();
    while let Some(rest) = LEADS.split(' ').find_map(|word| after(text, word)) {
        text = rest;
    }
    let tails = || TAILS.iter().copied().chain(NOUNS.split(' ').filter(|_| is_plain));
    while let Some(rest) = tails().find_map(|word| before(text, word)) {
        text = rest;
    }
    text
}

/// With a leading number in words, or a power of ten, as digits.
fn in_digits(text: &str) -> String {
    let counted =
        NUMBERS.split(' ').zip(1..).find_map(|(word, n)| Some(format!("{n} {}", after(text, word)?)));
    let multiple = || MULTIPLES.iter().find_map(|(word, n)| Some(format!("{n} {}", after(text, word)?)));
    let scale = || SCALES.iter().find_map(|(word, _)| after(text, word)).map(|_| format!("1 {text}"));
    let text = counted.or_else(multiple).or_else(scale).unwrap_or_else(|| text.into());
    match text.split_once("10^") {
        Some(("", power)) => format!("1e{power}"),
        Some((digits, power)) if digits.trim_end().ends_with(['x', '×', '*', '·']) => {
            format!("{}e{power}", digits.trim_end_matches(['x', '×', '*', '·', ' ']))
        }
        _ => text,
    }
}

/// The number that `text` starts with, and what follows it.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let is_digits = |head: &&str| head.ends_with(|c: char| c.is_ascii_digit() || c == '.');
    // No number worth reading is longer, and each length is tried.
    let heads = (1..=text.len().min(48)).rev().filter_map(|end| text.get(..end)).filter(is_digits);
    heads.into_iter().find_map(|head| {
        let number = read_number(&tidy_typed_number(head), Quantity::Intensity).ok()?;
        Some((number, text[head.len()..].trim_start()))
    })
}

/// A symbol's case says bits or bytes, so it is kept.
fn as_symbol(unit: &str) -> String {
    let mut unit = String::from(unit);
    for (word, symbol) in SYMBOLS {
        if let Some(at) = unit.to_ascii_lowercase().find(word) {
            unit.replace_range(at..at + word.len(), symbol);
        }
    }
    unit
}

impl Amount {
    /// `self` is the answer, which gives a bare number its unit.
    pub fn read_guess(self, typed: &str) -> Result<Guess, String> {
        let quantity = self.kind.quantity();
        let is_plain = quantity == Quantity::Intensity;
        let typed = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        if typed.is_empty() {
            return Err("Type a number first. A rough one will do.".into());
        }
        let text = in_digits(stripped(&typed, is_plain));
        let Some((mut number, mut rest)) = leading_number(&text) else {
            return Err(read_number(&typed, quantity).err().map_or_else(above_zero, String::from));
        };
        if let Some((bottom, more)) =
            rest.strip_prefix(['/', '÷']).and_then(|rest| leading_number(rest.trim()))
        {
            (number, rest) = (number / bottom, more);
        }
        let scale = SCALES.iter().find_map(|&(word, scale)| Some((scale, after(rest, word)?)));
        if let Some((scale, more)) = scale {
            (number, rest) = (number * scale, more);
        }
        let unit = as_symbol(rest);
        let value = match unit.as_str() {
            "" => number * self.unit_meant(number, scale.is_some()),
            "%" if is_plain => number / 100.0,
            _ if is_plain && unit.to_ascii_lowercase().starts_with("flop") => number,
            _ => number * read_number(&format!("1 {unit}"), quantity).map_err(|error| self.refusal(error))?,
        };
        if !(MIN_AMOUNT..=MAX_AMOUNT).contains(&value) {
            return Err(above_zero());
        }
        let is_bits = matches!(quantity, Quantity::Bytes | Quantity::ByteRate)
            && (unit.to_ascii_lowercase().contains("bit")
                || ["b", "b/s", "bps"].iter().any(|bits| unit.ends_with(bits)));
        let note = is_bits.then(|| {
            let read = Self { value, ..self }.full_text();
            format!("“{rest}” was read as bits, so your answer is {read}. A capital B is bytes.")
        });
        Ok(Guess { value, note })
    }

    /// The usual message has an example, which here could pass for a hint at the answer.
    fn refusal(self, error: NumberError) -> String {
        match (error.fault, self.unit()) {
            (NumberFault::UnknownUnit, unit) if !unit.is_empty() => {
                format!("“{}” is not a unit for this. Try {unit}.", format::shortened(&error.text, 20))
            }
            _ => error.into(),
        }
    }

    /// The size of the unit that a bare number is in: the one shown, unless it is plainly the base unit.
    fn unit_meant(self, number: f64, has_scale_word: bool) -> f64 {
        let shown = read_number(&format!("1 {}", self.unit()), self.kind.quantity()).unwrap_or(1.0);
        let decades_off = |unit: f64| (number * unit / self.value).log10().abs();
        // Nobody who types 6000000 or "6 million" for 6 MB means terabytes.
        let reach = match shown {
            _ if has_scale_word => decades_off(shown),
            // 0.22 for 22%.
            _ if self.kind == Kind::Share && number <= 1.0 => 1.0,
            _ if shown.log10().abs() > 5.0 => 1.5,
            1e3.. => 1.0,
            _ => 0.0,
        };
        if decades_off(1.0) < reach { 1.0 } else { shown }
    }
}

fn above_zero() -> String {
    "The answer is a number above 0, and under 1e30.".into()
}
