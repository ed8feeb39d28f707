//! A table with a kernel in each row, whose headers say what its columns are.

mod columns;
mod header;
mod scale;

pub use header::{Measure, Role, read_unit};

use super::number::{Decimal, Written};
use super::{Column, Kernel, Profile};
use crate::gather::Gather;
use crate::hardware::{Dtype, Unit};
use crate::keyword::Keyword;
use crate::units::{MAX_AMOUNT, MAX_DIMENSION, MIN_AMOUNT, format};
use header::{Meaning, read_header};

const IGNORED: &str = "ignored";
/// What a user can say that a column is. Each is read as if it were the header.
pub const READINGS: [&str; 35] = [
    IGNORED,
    "name",
    "FLOP",
    "MFLOP",
    "GFLOP",
    "TFLOP",
    "MAC",
    "GMAC",
    "FLOP/s",
    "GFLOP/s",
    "TFLOP/s",
    "B",
    "kB",
    "MB",
    "GB",
    "MiB",
    "GiB",
    "B/s",
    "GB/s",
    "TB/s",
    "GiB/s",
    "Gbit/s",
    "FLOP/byte",
    "s",
    "ms",
    "µs",
    "ns",
    "precision",
    "calls",
    "m",
    "k",
    "n",
    "batch",
    "weight precision",
    "output precision",
];

/// How much a row looks like a header.
pub fn score(cells: &[String]) -> usize {
    let mut seen = [false; Role::COUNT];
    let is_label = |cell: &&String| Written::new(cell).is_none();
    let roles = cells
        .iter()
        .take(500)
        .filter(is_label)
        .filter_map(|cell| read_header(cell))
        .map(|meaning| meaning.measure.role);
    let score = roles
        .filter(|&role| !std::mem::replace(&mut seen[role as usize], true))
        .map(|role| if role.is_measure() { 10 } else { 3 });
    // Failing all else, the first row of words is the header, and the user is asked.
    score.sum::<usize>()
        + usize::from(cells.iter().filter(is_label).filter(|cell| !cell.is_empty()).count() > 1)
}

/// Whether a row holds only units, which belong to the header above it.
pub fn is_units_row(cells: &[String]) -> bool {
    let mut units = cells
        .iter()
        .map(|cell| cell.trim_matches(['(', ')', '[', ']', '-']))
        .filter(|cell| !cell.is_empty())
        .peekable();
    units.peek().is_some() && units.all(|cell| read_unit(cell).is_some() || cell == "%")
}

#[derive(Clone, Debug)]
pub struct Sheet {
    header: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    /// Whether each column has no other meaning, and has not been set aside.
    could_name: Vec<bool>,
    samples: Vec<String>,
    /// Whether names may start with the apostrophe that our own export puts before a formula.
    pub has_guarded_names: bool,
}

impl Sheet {
    /// `labels` are the headers to go by, and `chosen` the readings that the user has given to some columns.
    pub fn new(header: &[String], labels: &[String], chosen: &[Option<&str>]) -> Self {
        let meaning = |(at, label): (usize, &String)| match chosen.get(at).copied().flatten() {
            Some(reading) => read_header(reading).map(|meaning| {
                let own = read_header(label).unwrap_or(meaning);
                Meaning {
                    rank: 9,
                    doubt: None,
                    is_total: own.is_total,
                    is_one_way: own.is_one_way,
                    ..meaning
                }
            }),
            None => columns::read_label(label, labels),
        };
        let mut meanings = labels.iter().enumerate().map(meaning).gather();
        let is_free = |(at, meaning): (usize, &Option<Meaning>)| {
            meaning.is_none() && chosen.get(at).is_none_or(Option::is_none)
        };
        let could_name = meanings.iter().enumerate().map(is_free).gather();
        columns::settle_plurals(&mut meanings, labels);
        columns::keep_best(&mut meanings);
        Self {
            header: header.to_vec(),
            meanings,
            could_name,
            samples: vec![String::new(); header.len()],
            has_guarded_names: false,
        }
    }

    fn has(&self, role: Role) -> bool {
        self.meanings.iter().flatten().any(|meaning| meaning.measure.role == role)
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.meanings.get(column).copied().flatten().is_some_and(|meaning| meaning.measure.role.is_number())
    }

    /// Looks at a row before any is read. With no column called a name, the first one of words is.
    pub fn preview(&mut self, cells: &[String]) {
        for (at, cell) in cells.iter().enumerate().take(self.samples.len()) {
            if cell.is_empty() || !self.samples[at].is_empty() {
                continue;
            }
            self.samples[at] = format::shortened(cell, 40);
            if self.could_name[at]
                && !self.has(Role::Name)
                && Written::new(cell).is_none_or(|number| number.unit.len() > 2)
            {
                self.meanings[at] = read_header("name");
            }
            // A unit in the cells answers for a header that has none.
            let unit = Written::new(cell).and_then(|number| read_unit(number.unit));
            if let Some((meaning, unit)) = self.meanings[at].as_mut().zip(unit).filter(|(meaning, unit)| {
                meaning.doubt.is_some() && meaning.measure.role.total() == unit.role.total()
            }) {
                (meaning.measure, meaning.doubt) = (unit, None);
            }
        }
    }

    /// The column's own unit gives way to one in the cell.
    fn number(
        &self,
        at: usize,
        cell: &str,
        measure: Measure,
        decimal: Decimal,
    ) -> Result<(Role, f64), String> {
        let fault = |fault: &str| {
            format!(
                "{} is {fault}: “{}”",
                format::shortened(&self.header[at], 30),
                format::shortened(cell, 30)
            )
        };
        let written = Written::new(cell).ok_or_else(|| fault("not a number"))?;
        let multiple = ["k", "M", "G", "T"]
            .iter()
            .position(|prefix| *prefix == written.unit)
            .filter(|_| measure.role != Role::Time);
        let unit = match (read_unit(written.unit), multiple) {
            _ if written.unit.is_empty() => measure,
            (_, Some(step)) => measure
                .with_multiple(written.unit, 3 * (step as i32 + 1))
                .ok_or_else(|| fault("scaled one way in its header and another in its cell"))?,
            // TFLOPS in a column of rates is a rate.
            (Some(unit), _) if unit.role == Role::Flops && measure.role == Role::FlopRate => {
                Measure { role: measure.role, ..unit }
            }
            (Some(unit), _) if unit.role.total() == measure.role.total() => unit,
            _ => return Err(fault("not a number in a unit that fits")),
        };
        match written.value(decimal, unit.power).ok_or_else(|| fault("not a number"))? * unit.factor {
            value if value < 0.0 => Err(fault("negative")),
            value => Ok((unit.role, value)),
        }
    }

    /// The row's kernel, or why it has none.
    pub fn kernel(&self, row: usize, cells: &[String], decimals: &[Decimal]) -> Result<Kernel, String> {
        if cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err("it has more cells than the header, as when a separator is not quoted".into());
        }
        let mut kernel = Kernel::named(format!("row {row}"));
        // For one call, and for all the calls together.
        let (mut values, mut totals) = ([None; Role::COUNT], [None; Role::COUNT]);
        let (mut dtypes, is_matmul) = ([None; 3], self.is_matmuls());
        for (at, (cell, meaning)) in cells.iter().zip(&self.meanings).enumerate() {
            let is_read =
                |meaning: &Meaning| !cell.is_empty() && (is_matmul || !meaning.measure.role.is_of_matmul());
            let Some(meaning) = meaning.filter(is_read) else { continue };
            match meaning.measure.role {
                Role::Name
                    if ["total", "totals", "sum", "grand total", "summe", "gesamt"]
                        .iter()
                        .any(|word| word.eq_ignore_ascii_case(cell)) =>
                {
                    return Err("it is a total, not a kernel".into());
                }
                Role::Name => {
                    kernel.name = cell
                        .strip_prefix('\'')
                        .filter(|rest| {
                            self.has_guarded_names && rest.trim_start().starts_with(['=', '+', '-', '@'])
                        })
                        .unwrap_or(cell)
                        .into()
                }
                role @ (Role::Precision | Role::WeightPrecision | Role::OutputPrecision) => {
                    dtypes[role as usize - Role::Precision as usize] = Some(
                        read_dtype(cell)
                            .ok_or_else(|| format!("“{}” is not a precision", format::shortened(cell, 30)))?,
                    )
                }
                Role::Unit => kernel.unit = Unit::named(cell),
                _ if ["-", "–", "—", "n/a", "N/A", "NA", "null", "None"].contains(&cell.as_str()) => {}
                _ => {
                    let (role, value) = self.number(at, cell, meaning.measure, decimals[at])?;
                    let is_total = meaning.is_total && matches!(role, Role::Flops | Role::Bytes | Role::Time);
                    let sums = if is_total { &mut totals } else { &mut values };
                    *sums[role as usize].get_or_insert(0.0) += value;
                }
            }
        }
        kernel.dtype = dtypes[0];
        kernel.calls = values[Role::Calls as usize].unwrap_or(1.0);
        if kernel.calls.fract() != 0.0 || !(1.0..=MAX_DIMENSION).contains(&kernel.calls) {
            return Err("its number of calls is not a whole number from 1 to 2^40".into());
        }
        let calls = kernel.calls;
        let get = |role: Role| {
            let (each, total): (Option<f64>, Option<f64>) = (values[role as usize], totals[role as usize]);
            total.map(|total| total / calls + each.unwrap_or(0.0)).or(each)
        };
        // Twelve digits are more than were measured, and hide the rounding of the product.
        let over_time = |rate: Role| Some(format::round_to(get(rate)? * get(Role::Time)?, 12));
        let shape = || Some([get(Role::M)?, get(Role::K)?, get(Role::N)?]).filter(|_| is_matmul);
        let (flops, bytes) =
            (get(Role::Flops).or(over_time(Role::FlopRate)), get(Role::Bytes).or(over_time(Role::ByteRate)));
        let [x, w, out] = dtypes.map(|dtype| dtype.or(dtypes[0]).unwrap_or(Dtype::Bf16).size());
        let batch = get(Role::Batch).unwrap_or(1.0);
        kernel.flops = flops
            .or_else(|| Some(bytes? * get(Role::Intensity)?))
            .or(shape().map(|[m, k, n]| 2.0 * batch * m * k * n));
        kernel.bytes = bytes
            .or_else(|| Some(flops? / get(Role::Intensity).filter(|&ratio| ratio > 0.0)?))
            .or(shape().map(|[m, k, n]| batch * (x * m * k + w * k * n + out * m * n)));
        let time_at = |total: Option<f64>, rate: Role| Some(total? / get(rate).filter(|&rate| rate > 0.0)?);
        let seconds = get(Role::Time)
            .or(time_at(kernel.flops, Role::FlopRate))
            .or(time_at(kernel.bytes, Role::ByteRate));
        let total_at = |rate: Role| Some(seconds? * get(rate)?);
        kernel.flops = kernel.flops.or(total_at(Role::FlopRate));
        kernel.bytes = kernel.bytes.or(total_at(Role::ByteRate));
        kernel.seconds = seconds;
        if let Some(dimensions) = shape().filter(|_| !self.has(Role::Name)) {
            let many =
                if batch == 1.0 { "matmul".into() } else { format!("{} matmuls", format::count(batch)) };
            kernel.name = format!("{many} {}", dimensions.map(format::count).join(" × "));
        }
        check(kernel)
    }

    /// Whether its FLOPs and bytes are to come from m, k and n.
    fn is_matmuls(&self) -> bool {
        [Role::M, Role::K, Role::N].into_iter().all(|role| self.has(role))
            && !self.has(Role::Bytes)
            && !self.has(Role::ByteRate)
    }

    pub fn describe(&self, profile: &mut Profile) {
        for ((header, sample), meaning) in self.header.iter().zip(&self.samples).zip(&self.meanings) {
            let meaning = meaning.filter(|meaning| !meaning.measure.role.is_of_matmul() || self.is_matmuls());
            let (read_as, doubt) = (
                meaning.map_or(IGNORED.into(), |meaning| meaning.measure.name()),
                meaning.and_then(|meaning| meaning.doubt),
            );
            let header = format::shortened(header, 60);
            profile.warn(doubt.map(|doubt| format!("“{header}” is read as {read_as}. {doubt}")));
            profile.columns.push(Column { header, sample: sample.clone(), read_as, doubt });
        }
        if self.is_matmuls() {
            profile.notes.push(
                "Each row is taken for a matmul of m, k and n, in bf16 unless a column gives its precision."
                    .into(),
            );
            profile.warn(self.has(Role::Batch).then(|| "A batch is read as that many matmuls, each with its own weights. If they share them, multiply m by it instead.".into()));
        }
    }
}

/// Refuses a kernel that says nothing, or something that no op could.
pub fn check(kernel: Kernel) -> Result<Kernel, String> {
    let numbers = [kernel.flops, kernel.bytes, kernel.seconds];
    match numbers.iter().flatten().all(|&value| value == 0.0 || (MIN_AMOUNT..=MAX_AMOUNT).contains(&value)) {
        _ if numbers == [None; 3] => Err("it has no FLOPs, bytes or time".into()),
        _ if kernel.seconds == Some(0.0) => Err("its time is 0".into()),
        false => Err("a number is outside the limits of 1e-15 and 1e30".into()),
        true => Ok(kernel),
    }
}

fn read_dtype(cell: &str) -> Option<Dtype> {
    let lower = cell.to_ascii_lowercase();
    let name = lower.rsplit('.').next()?.split('_').next()?.replace("bfloat", "bf").replace("float", "fp");
    let aliases = [
        ("double", Dtype::Fp64),
        ("fp", Dtype::Fp32),
        ("single", Dtype::Fp32),
        ("half", Dtype::Fp16),
        ("s8", Dtype::Int8),
    ];
    Dtype::named(&name)
        .or(Dtype::named(&name.replacen('f', "fp", 1)))
        .or(aliases.into_iter().find(|alias| alias.0 == name).map(|alias| alias.1))
}
