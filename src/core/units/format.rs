//! Numbers as people read them, and as a scenario spells them.

use super::{ByteRate, Bytes, FlopRate, GIB, MIB, Quantity, Seconds};

const PREFIXES: [&str; 11] = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P", "E"];
/// Datasheet figures keep the digits they were published with, so that they can be checked.
const DATASHEET_DIGITS: usize = 5;

/// A non-negative number as its digits and the power of ten of the first one.
struct Decimal {
    digits: String,
    exponent: i32,
}

impl Decimal {
    fn from_scientific(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        Self {
            digits: mantissa.chars().filter(char::is_ascii_digit).collect(),
            exponent: exponent.parse().unwrap_or(0),
        }
    }

    fn rounded(value: f64, digits: usize) -> Self {
        Self::from_scientific(&format!("{value:.*e}", digits - 1))
    }

    fn exact(value: f64) -> Self {
        Self::from_scientific(&format!("{value:e}"))
    }

    fn trimmed(mut self) -> Self {
        while self.digits.len() > 1 && self.digits.ends_with('0') {
            self.digits.pop();
        }
        self
    }

    /// The number divided by 10^`shift`, written out in full.
    fn written(&self, shift: i32, grouped: bool) -> String {
        let whole = self.exponent - shift + 1;
        let mut text = String::new();
        for place in whole.min(1) - 1..whole.max(self.digits.len() as i32) {
            if place == whole {
                text.push('.');
            } else if grouped && place > 0 && place < whole && (whole - place) % 3 == 0 {
                text.push(',');
            }
            let digit = usize::try_from(place).ok().and_then(|place| self.digits.as_bytes().get(place));
            text.push(digit.map_or('0', |&digit| char::from(digit)));
        }
        text
    }

    fn scientific(&self) -> String {
        format!("{}e{}", self.written(self.exponent, false), self.exponent)
    }

    fn plain(&self, grouped: bool) -> String {
        if (-5..15).contains(&self.exponent) { self.written(0, grouped) } else { self.scientific() }
    }

    fn prefixed(&self, gap: &str, unit: &str) -> String {
        let step = self.exponent.div_euclid(3);
        let (number, prefix) = match usize::try_from(step + 4).ok().and_then(|index| PREFIXES.get(index)) {
            Some(prefix) => (self.written(step * 3, false), *prefix),
            None => (self.scientific(), ""),
        };
        let gap = if prefix.is_empty() && unit.is_empty() { "" } else { gap };
        format!("{number}{gap}{prefix}{unit}")
    }
}

pub fn round_to(value: f64, digits: usize) -> f64 {
    // A drag rounds whole numbers, which need not go by way of text.
    if value.fract() == 0.0 && (1.0..1e15).contains(&value) {
        let spare_digits = ((value as u64).ilog10() + 1).saturating_sub(digits as u32);
        let unit = 10u64.pow(spare_digits) as f64;
        return (value / unit).round_ties_even() * unit;
    }
    super::read_decimal(&Decimal::rounded(value, digits).scientific()).unwrap_or(value)
}

/// `digits` significant digits, with thousands grouped: `4,100`, `0.167`.
pub fn significant(value: f64, digits: usize) -> String {
    Decimal::rounded(value, digits).trimmed().plain(true)
}

/// Three significant digits, except that a four-digit number keeps all four.
pub fn number(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let digits = if (999.5..9999.5).contains(&value) { 4 } else { 3 };
    Decimal::rounded(value, digits).plain(true)
}

/// Every digit, with thousands grouped: `8,192`.
pub fn count(value: f64) -> String {
    Decimal::exact(value).plain(true)
}

/// `1 chip`, `1,024 chips`.
pub fn counted(value: f64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1.0 { "" } else { "s" })
}

/// Three significant digits and an SI prefix: `90.9 µs`, `60.1 G`.
pub fn si(value: f64, unit: &str) -> String {
    let decimal = Decimal::rounded(value, 3);
    let is_small_and_whole = value < 1000.0 && value.fract() == 0.0;
    if is_small_and_whole { decimal.trimmed() } else { decimal }.prefixed(" ", unit)
}

/// An axis label: `100 T` or `1k`, by `gap`.
pub fn tick(value: f64, gap: &str) -> String {
    let decimal = Decimal::rounded(value, 3).trimmed();
    match decimal.exponent {
        -3..0 => decimal.plain(false),
        ..-3 => decimal.scientific(),
        _ => decimal.prefixed(gap, ""),
    }
}

pub fn seconds(time: Seconds) -> String {
    if time.0 >= 1000.0 { format!("{} s", number(time.0)) } else { si(time.0, "s") }
}

/// A size in powers of 1024, as capacities are quoted: `32 MiB`.
pub fn capacity(size: Bytes) -> String {
    let mut scaled = size.0;
    let mut unit = "B";
    for larger in ["KiB", "MiB", "GiB", "TiB", "PiB"] {
        if scaled >= 1024.0 {
            scaled /= 1024.0;
            unit = larger;
        }
    }
    format!("{} {unit}", significant(scaled, if scaled >= 1000.0 { 4 } else { 3 }))
}

/// Bytes, in the kind of unit that they were probably given in.
pub fn size(bytes: f64) -> String {
    if bytes % 1024.0 == 0.0 && bytes % 1000.0 != 0.0 { capacity(Bytes(bytes)) } else { si(bytes, "B") }
}

fn datasheet(value: f64, usual_exponent: i32, usual_unit: &str, unit: &str) -> String {
    let decimal = Decimal::rounded(value, DATASHEET_DIGITS).trimmed();
    if (usual_exponent..usual_exponent + 5).contains(&decimal.exponent) {
        format!("{} {usual_unit}", decimal.written(usual_exponent, true))
    } else {
        decimal.prefixed(" ", unit)
    }
}

/// A datasheet figure inside a sum: `1.638 T`.
pub fn datasheet_si(value: f64) -> String {
    Decimal::rounded(value, DATASHEET_DIGITS).trimmed().prefixed(" ", "")
}

/// A peak in TFLOP/s, whatever its size, so that chips compare at a glance.
pub fn peak(rate: FlopRate) -> String {
    datasheet(rate.0, 12, "TFLOP/s", "FLOP/s")
}

/// A bandwidth in GB/s, or in TB/s from ten thousand of them.
pub fn bandwidth(rate: ByteRate) -> String {
    if rate.0 >= 1e13 { datasheet(rate.0, 12, "TB/s", "B/s") } else { datasheet(rate.0, 9, "GB/s", "B/s") }
}

/// A chip's figure as its datasheet would give it.
pub fn figure(value: f64, quantity: Quantity) -> String {
    match quantity {
        Quantity::FlopRate => peak(FlopRate(value)),
        Quantity::ByteRate => bandwidth(ByteRate(value)),
        Quantity::Bytes if value % MIB == 0.0 => capacity(Bytes(value)),
        Quantity::Bytes if value < MIB => size(value),
        Quantity::Price => format!("${value:.2}"),
        _ => exact(value, quantity, true),
    }
}

/// Text that reads back as exactly `value`. The `roomy` form is for form fields, the other for links.
pub fn exact(value: f64, quantity: Quantity, roomy: bool) -> String {
    let decimal = Decimal::exact(value);
    let gap = if roomy { " " } else { "" };
    let unit = quantity.unit();
    let whole_units = |size: f64| value >= size && value % size == 0.0 && value / size < 10_000.0;
    match quantity {
        Quantity::Bytes if whole_units(GIB) => format!("{}{gap}GiB", count(value / GIB).replace(',', "")),
        Quantity::Bytes if whole_units(MIB) => format!("{}{gap}MiB", count(value / MIB).replace(',', "")),
        Quantity::Tally if value >= 1e6 => decimal.prefixed("", "").replace('G', "B"),
        Quantity::Seconds if value >= 1000.0 => format!("{}{gap}s", decimal.plain(false)),
        Quantity::Seconds if value > 0.0 => {
            decimal.prefixed(gap, unit).replace('µ', if roomy { "µ" } else { "u" })
        }
        Quantity::Flops | Quantity::Bytes | Quantity::FlopRate | Quantity::ByteRate if value >= 1.0 => {
            decimal.prefixed(gap, unit)
        }
        _ => decimal.plain(roomy),
    }
}

/// The end of a sentence about a number that seems to lack its `unit`.
pub fn read_as(value: f64, quantity: Quantity, unit: &str) -> String {
    format!("read as {value} {}. Did you mean {value}{unit}?", quantity.unit())
}

/// The end of a sentence about a number whose small `b` made it bits.
pub fn read_as_bits(text: &str, quantity: Quantity) -> String {
    let value = super::read_number(text, quantity).unwrap_or_default();
    let in_bytes =
        text.rsplit_once('b').map(|(before, after)| [before, "B", after].concat()).unwrap_or_default();
    format!("“{text}” is in bits, and so is {}. For bytes, write {in_bytes}.", si(value, quantity.unit()))
}

/// A large count in words: `70.6 billion`.
pub fn tally(count: f64) -> String {
    let (size, word) = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")]
        .into_iter()
        .find(|unit| count >= unit.0)
        .unwrap_or((1.0, ""));
    format!("{}{word}", significant(count / size, 3))
}

/// US dollars: `$0.0421`, `$4.20`, `$1,250`, `$38.5 million`.
pub fn dollars(amount: f64) -> String {
    format!("${}", if amount < 1e6 { number(amount) } else { tally(amount) })
}

/// `44.1 days`, or in hours or seconds where it is less than two days or one hour.
pub fn days(days: f64) -> String {
    match days * 24.0 {
        48.0.. => format!("{} days", significant(days, 3)),
        hours @ 1.0.. => format!("{} hours", number(hours)),
        hours => seconds(Seconds(hours * 3600.0)),
    }
}

/// How many times faster: `3.4`, `12`, and `1.02` where one decimal would hide the difference.
pub fn factor(ratio: f64) -> String {
    significant(ratio, if (1.1..100.0).contains(&ratio) { 2 } else { 3 })
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: &[&str], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => (*only).into(),
        [rest @ .., last] => format!("{} {conjunction} {last}", rest.join(", ")),
    }
}

/// At most `most` characters, with an ellipsis where some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.into();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_to_three_digits_across_a_prefix_boundary() {
        assert_eq!(si(999.6e-6, "s"), "1.00 ms");
        assert_eq!(si(90.9e-6, "s"), "90.9 µs");
        assert_eq!(si(60_129_542_144.0, ""), "60.1 G");
        assert_eq!(si(2.0, "B"), "2 B");
        assert_eq!(si(0.0, "s"), "0 s");
        assert_eq!(si(1.234e40, "FLOP"), "1.23e40 FLOP");
    }

    #[test]
    fn writes_plain_numbers() {
        assert_eq!(number(1.0 / 6.0), "0.167");
        assert_eq!(number(4095.9), "4,096");
        assert_eq!(number(3.998), "4.00");
        assert_eq!(count(1_099_511_627_776.0), "1,099,511,627,776");
        assert_eq!(tick(0.01, ""), "0.01");
        assert_eq!(tick(1e14, " "), "100 T");
    }

    #[test]
    fn keeps_the_digits_of_a_datasheet() {
        assert_eq!(peak(FlopRate(1153.5e12)), "1,153.5 TFLOP/s");
        assert_eq!(bandwidth(ByteRate(1638e9)), "1,638 GB/s");
        assert_eq!(bandwidth(ByteRate(23.3e12)), "23.3 TB/s");
        assert_eq!(figure(448e9, Quantity::Bytes), "448 GB");
        assert_eq!(figure(95.0 * GIB, Quantity::Bytes), "95 GiB");
    }
}
