//! A number that knows what it measures: how to say it, and how to read a guess at it.

use roofline_core::units::{
    ByteRate, Bytes, FlopRate, Quantity, Seconds, format, read_number, tidy_typed_number,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Ratio,
    Share,
    Count,
    Intensity,
    Flops,
    Bytes,
    /// Bytes in powers of 1024.
    Capacity,
    Seconds,
    /// A FLOP rate with its datasheet's digits.
    Peak,
    Rate,
    Bandwidth,
}

impl Kind {
    /// Of a chip's figure.
    pub fn of(quantity: Quantity) -> Self {
        match quantity {
            Quantity::Count => Self::Count,
            Quantity::Flops => Self::Flops,
            Quantity::Bytes => Self::Capacity,
            Quantity::Seconds => Self::Seconds,
            Quantity::FlopRate => Self::Peak,
            Quantity::ByteRate => Self::Bandwidth,
            Quantity::Intensity => Self::Intensity,
            Quantity::Fraction | Quantity::Price => Self::Ratio,
        }
    }

    pub fn quantity(self) -> Quantity {
        match self {
            Self::Ratio | Self::Count | Self::Intensity => Quantity::Intensity,
            Self::Share => Quantity::Fraction,
            Self::Flops => Quantity::Flops,
            Self::Bytes | Self::Capacity => Quantity::Bytes,
            Self::Seconds => Quantity::Seconds,
            Self::Peak | Self::Rate => Quantity::FlopRate,
            Self::Bandwidth => Quantity::ByteRate,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub kind: Kind,
}

impl Amount {
    /// For prose, which says "FLOPs per byte" or "times" in its own words.
    pub fn text(self) -> String {
        let value = self.value;
        match self.kind {
            Kind::Ratio => format::significant(value, 3),
            Kind::Share => format!("{}%", format::significant(value * 100.0, 3)),
            Kind::Count => format::count(format::round_to(value, 12)),
            Kind::Intensity if value.fract() == 0.0 => format::significant(value, 4),
            Kind::Intensity => format::number(value),
            Kind::Flops | Kind::Bytes | Kind::Rate => format::si(value, self.kind.quantity().unit()),
            Kind::Capacity => format::capacity(Bytes(value)),
            Kind::Seconds => format::seconds(Seconds(value)),
            Kind::Peak => format::peak(FlopRate(value)),
            Kind::Bandwidth => format::bandwidth(ByteRate(value)),
        }
    }

    /// With its unit, even where prose would leave that out.
    pub fn full_text(self) -> String {
        match self.kind {
            Kind::Ratio => self.text() + "×",
            Kind::Intensity => self.text() + " FLOP/byte",
            _ => self.text(),
        }
    }

    pub fn exact(self) -> String {
        format::exact(self.value, self.kind.quantity(), false)
    }

    /// The unit that a bare guess is in.
    pub fn unit(self) -> String {
        match self.kind {
            Kind::Ratio => "×".into(),
            Kind::Share => "%".into(),
            _ => self.full_text().split_once(' ').map_or("", |(_, unit)| unit).into(),
        }
    }

    /// Reads `240`, `1/6`, `2x`, or a number with a unit of its own.
    pub fn read_guess(self, text: &str) -> Result<Self, String> {
        let is_number = self.kind.quantity() == Quantity::Intensity;
        let percent = if is_number && text.trim().ends_with('%') { 0.01 } else { 1.0 };
        // A plain number may be followed by what it counts, as in "16 hops" or "1/6 FLOP/byte".
        let is_noun = |rest: &str| {
            ["time", "hop", "chip", "token", "row", "flop"]
                .iter()
                .any(|noun| rest.to_ascii_lowercase().starts_with(noun))
        };
        let text = text
            .trim()
            .split_once(' ')
            .filter(|(_, word)| is_number && is_noun(word))
            .map_or(text, |(number, _)| number);
        let text = tidy_typed_number(text.trim().trim_end_matches(['x', '×', '%']));
        let plain = |text: &str| {
            let is_bare = text.trim().ends_with(|last: char| last.is_ascii_digit() || last == '.');
            read_number(text, Quantity::Intensity).ok().filter(|_| is_bare)
        };
        let bare = match text.split_once('/') {
            Some((top, bottom)) => plain(top).zip(plain(bottom)).map(|(top, bottom)| top / bottom),
            None => plain(&text),
        };
        let quantity = self.kind.quantity();
        let value = match bare {
            Some(number) => match read_number(&format!("1 {}", self.unit()), quantity).unwrap_or(1.0) {
                // Nobody who types 6000000 for 6 MB means terabytes.
                unit if unit.log10().abs() > 5.0 && (number / self.value).log10().abs() < 1.5 => number,
                unit => number * unit * percent,
            },
            None if text.is_empty() => return Err("Type a number first. A rough one will do.".into()),
            None => read_number(&text, quantity)?,
        };
        match value > 0.0 && value.is_finite() {
            true => Ok(Self { value, ..self }),
            false => Err("The answer is a number above 0.".into()),
        }
    }
}
