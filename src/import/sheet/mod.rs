//! A table with a kernel in each row, whose headers say what its columns are.

mod amend;
mod columns;
mod header;
mod levels;
mod row;
mod scale;
mod series;
mod totals;
mod unit;
mod words;

pub use row::read_dtype;
pub use unit::{Role, read_unit};

use crate::data::{Column, Profile};
use crate::syntax::number::Written;
use crate::syntax::table::Table;
use header::{Meaning, PLURAL, SMALL_B, read_header};
use levels::LevelColumn;
use roofline_core::units::format;

pub const IGNORED: &str = "ignored";
/// What a user can say that a column is. Each is read as if it were the header.
pub const READINGS: [&str; 38] = [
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
    "L1 B",
    "L2 B",
    "L3 B",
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

/// The header with any row of units under it joined on, and the table without that row.
pub fn take_units<'a>(table: &Table<'a>) -> Result<(Vec<String>, Table<'a>), String> {
    let (mut labels, (first, rest)) = (table.header.clone(), table.split_first()?);
    if !is_units_row(&first) {
        return Ok((labels, table.clone()));
    }
    labels.iter_mut().zip(first).for_each(|(label, unit)| *label += &format!(" {unit}"));
    Ok((labels, rest))
}

fn labels_read(labels: &[String], chosen: &[Option<&str>]) -> Vec<Option<Meaning>> {
    let meaning = |(at, label): (usize, &String)| match chosen.get(at).copied().flatten() {
        Some(reading) => read_header(reading).map(|meaning| {
            let own = read_header(label).unwrap_or(meaning);
            Meaning {
                rank: Meaning::CHOSEN,
                doubt: None,
                is_total: own.is_total,
                is_one_way: own.is_one_way,
                ..meaning
            }
        }),
        None => columns::read_label(label, labels),
    };
    labels.iter().enumerate().map(meaning).collect()
}

/// Before any column has given way to a better one.
fn meanings_of(labels: &[String], chosen: &[Option<&str>]) -> Vec<Option<Meaning>> {
    let mut meanings = labels_read(labels, chosen);
    columns::settle_plurals(&mut meanings, labels);
    meanings
}

#[derive(Clone, Debug)]
pub struct Sheet {
    header: Vec<String>,
    meanings: Vec<Option<Meaning>>,
    /// These have no place in `meanings`.
    levels: Vec<LevelColumn>,
    /// Whether each column has no other meaning, and has not been set aside.
    could_name: Vec<bool>,
    samples: Vec<String>,
    /// For FLOPs and for bytes: of the rows that give them in two ways, how many agree and how many do not.
    agreement: [[usize; 2]; 2],
    signs: amend::Signs,
    sums: totals::Sums,
    /// Whether a row called a total is one. A profiler's own export has none.
    pub may_have_totals: bool,
    /// Whether names may start with the apostrophe that our own export puts before a formula.
    pub has_guarded_names: bool,
}

impl Sheet {
    /// `labels` are the headers to go by, and `chosen` the readings that the user has given to some columns.
    pub fn new(header: &[String], labels: &[String], chosen: &[Option<&str>]) -> Self {
        let mut meanings = labels_read(labels, chosen);
        let is_free = |(at, meaning): (usize, &Option<Meaning>)| {
            meaning.is_none() && chosen.get(at).is_none_or(Option::is_none)
        };
        let could_name = meanings.iter().enumerate().map(is_free).collect::<Vec<_>>();
        let levels = levels::take(&mut meanings);
        columns::drop_footprints(&mut meanings);
        columns::settle_plurals(&mut meanings, labels);
        columns::settle_totals(&mut meanings);
        columns::keep_best(&mut meanings);
        Self {
            header: header.to_vec(),
            meanings,
            levels,
            could_name,
            samples: vec![String::new(); header.len()],
            agreement: [[0; 2]; 2],
            signs: Default::default(),
            sums: Default::default(),
            may_have_totals: true,
            has_guarded_names: false,
        }
    }

    /// Of a tool's export, in which only the columns that have a label are read.
    pub fn of_tool(header: &[String], labels: &[String]) -> Self {
        Self { may_have_totals: false, ..Self::new(header, labels, &[]) }
    }

    fn column(&self, role: Role) -> Option<usize> {
        self.meanings.iter().position(|meaning| meaning.is_some_and(|meaning| meaning.measure.role == role))
    }

    fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.level(column).is_some()
            || self
                .meanings
                .get(column)
                .copied()
                .flatten()
                .is_some_and(|meaning| meaning.measure.role.is_number())
    }

    fn level(&self, column: usize) -> Option<&LevelColumn> {
        self.levels.iter().find(|level| level.at == column)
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
                // Beside a shape, a lone letter says whether an operand is transposed.
                && (cell.len() > 1 || !self.has(Role::M))
                && Written::new(cell).is_none_or(|number| number.unit.len() > 2)
            {
                self.meanings[at] = read_header("name");
            }
            match self.meanings[at].map(|meaning| meaning.measure.role) {
                Some(Role::Unit) => {
                    self.column(Role::Time).into_iter().for_each(|time| self.learn_unit(time, cell))
                }
                _ => Written::new(cell).into_iter().for_each(|number| self.learn_unit(at, number.unit)),
            }
        }
    }

    /// A unit in the cells answers for a header that has none, and may raise a doubt of its own.
    fn learn_unit(&mut self, column: usize, spelling: &str) {
        let could_be_rate = self.column(Role::FlopRate).map_or(self.has(Role::Time), |at| at == column);
        let Some((meaning, unit)) =
            self.meanings[column].as_mut().zip(read_unit(spelling)).filter(|(meaning, unit)| {
                meaning.rank != Meaning::CHOSEN && meaning.measure.role.total() == unit.role.total()
            })
        else {
            return;
        };
        // No unit shows that memory held is traffic.
        if meaning.doubt.is_some() && (meaning.rank > 0 || unit.role != Role::Bytes) {
            (meaning.measure, meaning.doubt) = (unit, None);
        }
        if unit.is_small_b(spelling) {
            meaning.doubt = Some(SMALL_B);
        } else if meaning.measure.role == Role::Flops && spelling.ends_with("PS") && could_be_rate {
            (meaning.measure.role, meaning.doubt) = (Role::FlopRate, Some(PLURAL));
        }
    }

    /// Whether its FLOPs or bytes are to come from m, k and n.
    fn is_matmuls(&self) -> bool {
        let any = |roles: &[Role]| roles.iter().any(|&role| self.has(role));
        columns::has_shape(&self.meanings)
            && !(any(&[Role::Flops, Role::FlopRate, Role::Intensity]) && any(&[Role::Bytes, Role::ByteRate]))
    }

    pub fn describe(&self, profile: &mut Profile) {
        for (at, ((header, sample), meaning)) in
            self.header.iter().zip(&self.samples).zip(&self.meanings).enumerate()
        {
            let meaning = meaning.filter(|meaning| !meaning.measure.role.is_of_matmul() || self.is_matmuls());
            let meaning = meaning.or(self.level(at).map(|level| level.meaning));
            let cache = self.level(at).map(|level| format!("L{} ", level.cache + 1)).unwrap_or_default();
            let (read_as, doubt) = (
                meaning.map_or(IGNORED.into(), |meaning| cache + &meaning.measure.name()),
                meaning.and_then(|meaning| meaning.doubt),
            );
            let header = format::shortened(header, 60);
            profile.warnings.extend(doubt.map(|doubt| format!("“{header}” is read as {read_as}. {doubt}")));
            profile.columns.push(Column {
                header,
                sample: sample.clone(),
                read_as,
                doubt: doubt.map(String::from),
            });
        }
        let disputed =
            ["FLOPs", "bytes"].into_iter().zip(self.agreement).filter(|(_, [agree, differ])| differ > agree);
        let disputed = disputed.map(|(what, _)| what).collect::<Vec<_>>().join(" and ");
        profile.warnings.extend((!disputed.is_empty()).then(|| {
            format!("The sheet gives {disputed} in two ways, and in most rows they disagree. Check how each column was read.")
        }));
        if self.is_matmuls() {
            profile.notes.push(
                "Each row is taken for a matmul of m, k and n, in bf16 unless a column gives its precision."
                    .into(),
            );
            profile.warnings.extend(self.has(Role::Batch).then(|| "The batch column is read as that many matmuls, each with its own weights. If they share them, multiply m by it instead.".into()));
        }
    }
}
