//! What a column's header, or a unit in a cell, says that its numbers are.

use super::scale;
use crate::gather::Gather;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Flops,
    Bytes,
    Time,
    FlopRate,
    ByteRate,
    Intensity,
    Calls,
    /// A matmul's dimensions.
    M,
    K,
    N,
    /// How many such matmuls run together.
    Batch,
    Name,
    Precision,
    /// Of a matmul's second operand, and of its result.
    WeightPrecision,
    OutputPrecision,
    Unit,
}

impl Role {
    pub const COUNT: usize = Self::Unit as usize + 1;

    pub fn is_number(self) -> bool {
        (self as usize) < Self::Name as usize
    }

    pub fn is_measure(self) -> bool {
        (self as usize) < Self::Calls as usize
    }

    /// Whether it matters only where FLOPs and bytes come from a matmul's shape.
    pub fn is_of_matmul(self) -> bool {
        matches!(
            self,
            Self::M | Self::K | Self::N | Self::Batch | Self::WeightPrecision | Self::OutputPrecision
        )
    }

    /// The role of the same quantity's total, for a rate.
    pub fn total(self) -> Self {
        match self {
            Self::FlopRate => Self::Flops,
            Self::ByteRate => Self::Bytes,
            role => role,
        }
    }

    fn rate(self) -> Self {
        match self {
            Self::Flops => Self::FlopRate,
            Self::Bytes => Self::ByteRate,
            role => role,
        }
    }
}

/// A multiply-add is two FLOPs.
const FLOPS_A_MAC: f64 = 2.0;

/// A unit: 10^`power` times `factor` base units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub role: Role,
    pub power: i32,
    pub factor: f64,
}

impl Measure {
    pub const fn plain(role: Role, power: i32) -> Self {
        Self { role, power, factor: 1.0 }
    }

    fn is_scaled(&self) -> bool {
        self.power != 0 || self.factor > FLOPS_A_MAC
    }

    /// For a cell such as `4.1G`. `None` if the header has another multiple: it could replace that or add to it.
    pub fn with_multiple(self, letter: &str, power: i32) -> Option<Self> {
        match self.is_scaled() {
            false => Some(Self { power, ..self }),
            true => self.name().get(..1).is_some_and(|own| own.eq_ignore_ascii_case(letter)).then_some(self),
        }
    }

    /// An intensity, in any unit that has a name.
    fn per(self, bytes: Self) -> Option<Self> {
        let factor = self.factor / bytes.factor;
        [1.0, FLOPS_A_MAC].contains(&factor).then_some(Self {
            role: Role::Intensity,
            power: self.power - bytes.power,
            factor,
        })
    }

    /// As the menu of readings spells it.
    pub fn name(&self) -> String {
        let is_other_unit = self.factor.log2() % 10.0 != 0.0;
        let binary = ["", "Ki", "Mi", "Gi", "Ti", "Pi"]
            .get(((self.factor.log2() + 3.0) / 10.0) as usize)
            .unwrap_or(&"");
        let prefix = ["p", "n", "µ", "m", "", "k", "M", "G", "T", "P"]
            .get((self.power / 3 + 4) as usize)
            // Outside a time, a small m is read as mega.
            .filter(|_| self.power % 3 == 0 && (self.power >= 0 || self.role == Role::Time))
            .map_or(format!("1e{} ", self.power), |&prefix| prefix.into());
        let base = [
            "FLOP",
            "B",
            "s",
            "FLOP/s",
            "B/s",
            "FLOP/byte",
            "calls",
            "m",
            "k",
            "n",
            "batch",
            "name",
            "precision",
            "weight precision",
            "output precision",
            "unit",
        ][self.role as usize];
        format!(
            "{prefix}{binary}{}",
            if is_other_unit { base.replace('B', "bit").replace("FLOP", "MAC") } else { base.into() }
        )
    }
}

fn read_time(lower: &str) -> Option<Measure> {
    let prefixes = [
        ("", 0),
        ("m", -3),
        ("milli", -3),
        ("u", -6),
        ("µ", -6),
        ("μ", -6),
        ("Μ", -6),
        ("micro", -6),
        ("n", -9),
        ("nano", -9),
        ("p", -12),
    ];
    let is_time = |&(prefix, _): &(&str, i32)| {
        lower
            .strip_prefix(prefix)
            .is_some_and(|rest| matches!(rest, "s" | "sec" | "secs" | "second" | "seconds"))
    };
    prefixes.into_iter().find(is_time).map(|(_, power)| Measure::plain(Role::Time, power))
}

/// `ms`, `GFLOP`, `GiB/s`, `Mbyte`. `GFLOPS` is a count here, and the sheet decides whether it is a rate.
pub fn read_unit(unit: &str) -> Option<Measure> {
    let lower = unit.to_ascii_lowercase();
    if let Some(time) = read_time(&lower) {
        return Some(time);
    }
    let (body, per) = lower.split_once('/').map_or((lower.as_str(), None), |(body, per)| (body, Some(per)));
    let long = ["kilo", "mega", "giga", "tera", "peta"]
        .into_iter()
        .zip(1..)
        .find(|(name, _)| body.starts_with(name));
    let short = long
        .or_else(|| ["k", "m", "g", "t", "p"].into_iter().zip(1..).find(|(name, _)| body.starts_with(name)));
    let is_mac =
        |base: &str| matches!(base, "mac" | "macs" | "macc" | "maccs" | "madd" | "madds" | "fma" | "fmas");
    let (prefix, step) = short.filter(|_| !is_mac(body)).unwrap_or(("", 0));
    let is_binary = step > 0 && body[prefix.len()..].starts_with('i');
    let base = &body[prefix.len() + usize::from(is_binary)..];
    // Only the exact spellings Gb and Gbps mean bits. In headers, gb and GB are the same thing.
    let is_small_b =
        step > 0 && unit.starts_with(|first: char| first.is_ascii_uppercase()) && unit[1..].starts_with('b');
    let (role, is_bits) = match base {
        "flop" | "flops" => (Role::Flops, false),
        "op" | "ops" if step > 0 => (Role::Flops, false),
        _ if is_mac(base) => (Role::Flops, false),
        "byte" | "bytes" => (Role::Bytes, false),
        "bit" | "bits" => (Role::Bytes, true),
        "b" => (Role::Bytes, is_small_b),
        "bs" if step > 0 => (Role::ByteRate, false),
        "bps" => (Role::ByteRate, is_small_b),
        _ => return None,
    };
    let factor = if is_bits { 0.125 } else { 1.0 } * if is_binary { 1024f64.powi(step) } else { 1.0 };
    let factor = if is_mac(base) { FLOPS_A_MAC } else { factor };
    let measure = Measure { role, power: if is_binary { 0 } else { 3 * step }, factor };
    match (per, per.and_then(read_time)) {
        (None, _) => Some(measure),
        (_, Some(time)) => Some(Measure { role: role.rate(), power: measure.power - time.power, factor }),
        (Some(per), _) if role == Role::Flops && !per.contains('/') => {
            measure.per(read_unit(&unit[body.len() + 1..]).filter(|per| per.role == Role::Bytes)?)
        }
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub measure: Measure,
    /// Of two columns with one role, the higher is read.
    pub rank: i32,
    /// Whether it covers all of a kernel's calls.
    pub is_total: bool,
    /// Whether it is only the reads or only the writes, to be added to the other.
    pub is_one_way: bool,
    /// Whether it says `GFLOPS`, which people write for a count and for a rate.
    pub is_plural: bool,
    pub doubt: Option<&'static str>,
}

fn words(header: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in header.replace(" / ", "/").chars().take(200) {
        // timeMs and bytesRead are two words, and GiB and kFLOP are one.
        let ends_word =
            c.is_ascii_uppercase() && spaced.bytes().rev().take_while(u8::is_ascii_lowercase).count() > 2;
        spaced += if ends_word { " " } else { "" };
        spaced.push(if c.is_ascii_alphanumeric() || "/%µμΜ".contains(c) { c } else { ' ' });
    }
    let parts = |word: &str| {
        if read_unit(word).is_some() { vec![word.into()] } else { word.split('/').map(String::from).gather() }
    };
    spaced.split_whitespace().flat_map(parts).gather()
}

/// `None` for a column that is not needed.
pub fn read_header(header: &str) -> Option<Meaning> {
    let (header, power) = scale::split(header);
    let words = words(&header);
    let mut meaning = read_words(&header, &words)?;
    if meaning.measure.role.is_measure() {
        meaning.measure.power += power;
        meaning.is_plural &= power == 0;
        if words.iter().any(|word| scale::is_suspect(word)) {
            meaning.doubt = Some("The number in it is not applied. If that is a scale, choose the unit.");
        }
    }
    Some(meaning)
}

fn read_words(header: &str, words: &[String]) -> Option<Meaning> {
    let has =
        |known: &str| words.iter().any(|word| known.split(' ').any(|known| word.eq_ignore_ascii_case(known)));
    let meaning = |measure, rank| Meaning {
        measure,
        rank,
        is_total: has("total sum"),
        is_one_way: false,
        is_plural: false,
        doubt: None,
    };
    let plain = |role, rank| Some(meaning(Measure::plain(role, 0), rank));
    if header.contains('%')
        || has(
            "pct percent util utilization utilisation efficiency peak floor ridge roof bound std stdev stddev error start end timestamp date capacity",
        )
    {
        return None;
    }
    let units = words.iter().filter_map(|word| Some((word, read_unit(word)?))).gather();
    let unit_of = |role: Role| {
        let own = || units.iter().filter(move |(_, unit)| unit.role.total() == role);
        let is_rate = own().any(|(_, unit)| unit.role != role);
        own()
            .find(|(_, unit)| unit.is_scaled())
            .or(own().next())
            .map(|&(word, unit)| (word, Measure { role: if is_rate { role.rate() } else { role }, ..unit }))
    };
    let rank =
        if has("min max minimum maximum p90 p95 p99 l1 l2 vmem sram cpu host compile") { 0 } else { 2 }
            + i32::from(has("avg average mean median hbm dram gpu device measured"));
    let bytes_words = "traffic bandwidth bw memory hbm dram";
    if let Some((_, unit)) = unit_of(Role::Intensity) {
        return Some(meaning(unit, rank));
    }
    let place = |word: &String| words.iter().position(|other| other == word);
    let counted = match (unit_of(Role::Flops), unit_of(Role::Bytes)) {
        (Some((word, unit)), Some((other, _)))
            if other.eq_ignore_ascii_case("b") && !header.contains('/') && !has("per intensity") =>
        {
            Some((word.as_str(), Measure { power: 9, ..unit }, Some("Its B is taken for billions.")))
        }
        // Bytes per FLOP is no intensity.
        (Some((above, flops)), Some((below, bytes))) => {
            return Some(meaning(flops.per(bytes).filter(|_| place(above) < place(below))?, rank));
        }
        _ if has("intensity") => return plain(Role::Intensity, rank),
        (None, None) if has(bytes_words) && unit_of(Role::Time).is_none() && !has("time latency") => {
            Some((header, Measure::plain(Role::Bytes, 0), Some("It names no unit, so it is read as bytes.")))
        }
        (flops, bytes) => flops.or(bytes).map(|(word, unit)| (word.as_str(), unit, None)),
    };
    if let Some((word, mut measure, mut doubt)) = counted {
        let per_time = words
            .windows(2)
            .filter(|pair| pair[0].is_empty() || pair[0].eq_ignore_ascii_case("per"))
            .find_map(|pair| read_time(&pair[1].to_ascii_lowercase()));
        let is_rate = has("rate bandwidth bw throughput")
            || per_time.is_some()
            || unit_of(Role::Time).is_some_and(|(_, time)| time.power == 0);
        measure.role = if is_rate { measure.role.rate() } else { measure.role };
        let multiples =
            ["k thousands", "m million millions", "g bn billion billions", "t trillion trillions"];
        if !measure.is_scaled() {
            measure.power =
                multiples.into_iter().zip(1..).find(|(known, _)| has(known)).map_or(0, |(_, step)| 3 * step);
        }
        measure.power -= per_time.map_or(0, |time| time.power);
        if measure.factor == 0.125 && has("byte bytes") {
            measure.factor = 1.0;
        } else if measure.factor == 0.125 && !word.contains("it")
            || word.ends_with("bps") && measure.factor == 1.0
        {
            doubt = Some("A small b can mean bits or bytes, which are a factor of eight apart.");
        }
        let is_plural = measure.role == Role::Flops
            && measure.power > 0
            && word.len() > 3
            && word.ends_with(['s', 'S'])
            && read_unit(word).is_some_and(|unit| unit.is_scaled());
        let rank = rank - i32::from(doubt.is_some() || measure.factor == FLOPS_A_MAC);
        return Some(Meaning {
            is_one_way: has("read reads write writes written loaded stored"),
            is_plural,
            doubt,
            ..meaning(measure, rank)
        });
    }
    let time = unit_of(Role::Time).map(|(_, unit)| unit);
    if has("time latency duration runtime elapsed walltime zeit dauer laufzeit temps tiempo")
        || time.is_some() && (words.len() <= 2 && !header.contains('/'))
    {
        let doubt = time.is_none().then_some("It names no unit, so bare numbers are read as seconds.");
        return Some(Meaning {
            doubt,
            ..meaning(time.unwrap_or(Measure::plain(Role::Time, 0)), rank - i32::from(doubt.is_some()))
        });
    }
    let alone =
        [("m", Role::M), ("k", Role::K), ("n", Role::N), ("unit", Role::Unit), ("count", Role::Calls)];
    match alone.into_iter().find(|(word, _)| words.len() == 1 && has(word)) {
        Some((_, role)) => plain(role, 2),
        None if has("calls occurrences invocations") => plain(Role::Calls, 2),
        None if has("batch batches batchsize bs bsz") => plain(Role::Batch, 2),
        None if has("dtype precision datatype") => match () {
            _ if has("w b weight weights rhs") => plain(Role::WeightPrecision, 2),
            _ if has("c d out output result") => plain(Role::OutputPrecision, 2),
            _ => plain(Role::Precision, 2 - i32::from(has("acc accum accumulate accumulator scale bias"))),
        },
        None if has("name") => plain(Role::Name, 2 + i32::from(words.len() == 1 || has("kernel op"))),
        None if has("kernel op operation operator variant layer label function benchmark") => {
            plain(Role::Name, 1)
        }
        None => None,
    }
}
