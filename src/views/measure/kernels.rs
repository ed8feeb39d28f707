//! The kernels on show, whether they are the scenario's ops or a large profile's, and what follows from them.

use super::KernelColumn;
use super::comparison::{BEFORE, Comparison};
use super::params::{MOST_CHANGED, MOST_TO_SAVE, Params};
use roofline_app::{Cell, Cx, Sheet, specks};
use roofline_controls::Sort;
use roofline_core::analysis::survey::{Caveat, Fit, Row};
use roofline_core::analysis::{add_new, engine_notes, survey};
use roofline_core::hardware::catalogue::Family;
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use roofline_import::Processor;
use std::cmp::Ordering;
use std::rc::Rc;

const MOST_SERIES: usize = 32;

pub struct Survey {
    /// In the table's order. In a comparison, a kernel that is in both runs has only its later one's row.
    pub rows: Vec<Row>,
    pub comparison: Option<Comparison>,
    /// The place of the kernel with most time to gain, or in a comparison the one that changed most.
    pub foremost: Option<usize>,
    /// The series that the kernels are in, unless they are a comparison's two.
    pub groups: Vec<String>,
    pub rank: Sort<KernelColumn>,
    /// The chip that the kernels ran on, and the one to compare it with, which is the same if it is alone.
    pub chips: [usize; 2],
    pub fit: Option<Fit>,
    /// Whether most kernels beat the roof, which a slip in one of them cannot explain, or they ran on another kind of chip.
    pub is_wrong_chip: bool,
}

pub fn caveat(cx: &Cx, row: &Row) -> Option<Caveat> {
    let (name, large) = (specks::name(cx, row), cx.document.large_dataset());
    let is_undercounted = large.map_or_else(
        || cx.scenario.ops[row.at].is_undercounted(),
        |dataset| dataset.profile.kernels[row.at].is_undercounted,
    );
    // An op that is a collective, or sharded, has its network in its floor.
    let is_only_counts = large.is_some() || cx.scenario.ops[row.at].wire().is_none();
    Caveat::of_name(name).filter(|_| is_only_counts).or(is_undercounted.then_some(Caveat::Undercounted))
}

/// What a column sorts by. An unknown counts as least.
fn amount(cx: &Cx, row: &Row, column: KernelColumn, comparison: Option<&Comparison>) -> f64 {
    let floor = |side: usize| row.floors[side].map(|floor| floor.seconds);
    let amount = match column {
        KernelColumn::Name => None,
        KernelColumn::Calls => Some(row.work.calls),
        KernelColumn::Time => row.work.seconds,
        KernelColumn::Floor => floor(0),
        KernelColumn::Share => row.share(),
        KernelColumn::Limiter => row.floors[0].map(|floor| f64::from(floor.limiter.is_compute())),
        KernelColumn::Saving => row.saving().filter(|_| caveat(cx, row).is_none()),
        KernelColumn::Versus => floor(1),
        KernelColumn::Won => comparison.and_then(|comparison| comparison.won(row)).map(f64::abs),
        KernelColumn::Before => comparison.and_then(|comparison| comparison.before(row)?.work.seconds),
    };
    amount.unwrap_or(f64::NEG_INFINITY)
}

fn by_name(cx: &Cx, a: &Row, b: &Row) -> Ordering {
    let letters = |row| specks::name(cx, row).bytes().map(|byte| byte.to_ascii_lowercase());
    letters(a).cmp(letters(b))
}

impl Survey {
    pub fn new(params: &Params, cx: &Cx) -> Self {
        let count = cx.analysis.chips.len();
        let other = params.versus.filter(|&other| other < count && other != cx.focus);
        let chips = [cx.focus, other.unwrap_or((cx.focus + 1) % count)];
        let mut rows = match cx.document.large_dataset() {
            Some(dataset) => {
                dataset.rows(0..usize::MAX, chips.map(|at| &cx.analysis.chips[at]), cx.scenario.dtype)
            }
            None => survey::rows_of_ops(cx.analysis, chips),
        };
        let comparison = Comparison::new(cx, &rows);
        rows.retain(|row| comparison.as_ref().is_none_or(|comparison| comparison.after(row.at).is_none()));
        let (columns, usual) = match comparison {
            Some(_) => (KernelColumn::OF_TWO_RUNS, MOST_CHANGED),
            None => (KernelColumn::OF_ONE_RUN, MOST_TO_SAVE),
        };
        let rank = if columns.contains(&params.rank.column) { params.rank } else { usual };
        let amount = |row: &Row, column| amount(cx, row, column, comparison.as_ref());
        let greatest = rows
            .iter()
            .rev()
            .map(|row| (amount(row, usual.column), row.at))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let foremost = greatest.filter(|&(amount, _)| amount > 0.0).map(|(_, at)| at);
        let mut groups = Vec::<String>::new();
        for group in rows.iter().filter_map(|row| specks::group(cx, row)).filter(|_| comparison.is_none()) {
            if groups.len() < MOST_SERIES && !groups.iter().any(|known| known == group) {
                groups.push(group.into());
            }
        }
        let mut ranked: Vec<_> = rows.iter().map(|row| (amount(row, rank.column), row)).collect();
        ranked.sort_by(|a, b| {
            let order =
                if rank.column == KernelColumn::Name { by_name(cx, a.1, b.1) } else { a.0.total_cmp(&b.0) };
            if rank.is_falling { order.reverse() } else { order }
        });
        let rows: Vec<Row> = ranked.into_iter().map(|(_, &row)| row).collect();
        let is_current = |row: &&Row| comparison.is_none() || specks::group(cx, row) != Some(BEFORE);
        let sound: Vec<_> = rows
            .iter()
            .filter(is_current)
            .filter(|row| row.share().is_some() && caveat(cx, row).is_none())
            .collect();
        let above = sound.iter().filter(|row| row.is_above_roof()).count();
        let is_wrong_chip = above > 1 && 2 * above > sound.len() || other_kind(cx).is_some();
        let fit = survey::fit(&mut sound.into_iter()).filter(|_| !is_wrong_chip);
        Self { rows, comparison, foremost, groups, rank, chips, fit, is_wrong_chip }
    }
}

pub struct Kernels<'a> {
    pub cx: &'a Cx<'a>,
    pub survey: Rc<Survey>,
    /// The one that is selected, if there is such a one.
    pub wanted: Option<usize>,
}

impl Kernels<'_> {
    /// The selected kernel or else the first, and its place in the table.
    pub fn picked(&self) -> Option<(usize, &Row)> {
        let rows = || self.survey.rows.iter().enumerate();
        let later = self
            .survey
            .comparison
            .as_ref()
            .zip(self.wanted)
            .and_then(|(comparison, at)| comparison.after(at));
        rows().find(|(_, row)| Some(row.at) == later.or(self.wanted)).or(rows().next())
    }

    /// Its series and its name, each in at most `room` letters.
    pub fn title(&self, row: &Row, room: usize) -> String {
        let name = format::shortened(specks::name(self.cx, row), room);
        let group =
            specks::group(self.cx, row).filter(|group| self.survey.groups.len() > 1 && *group != name);
        group.map_or(name.clone(), |group| format!("{} · {name}", format::shortened(group, room)))
    }

    /// Whether it is of a comparison's earlier run alone.
    pub fn is_gone(&self, row: &Row) -> bool {
        self.survey.comparison.is_some() && specks::group(self.cx, row) == Some(BEFORE)
    }

    /// The same kernel in a comparison's earlier run.
    pub fn before(&self, row: &Row) -> Option<&Row> {
        self.survey.comparison.as_ref()?.before(row)
    }

    /// What is assumed of the peaks that these kernels need, on both chips.
    pub fn assumptions(&self) -> Vec<String> {
        let (mut kinds, mut notes) = (Vec::new(), Vec::new());
        for work in self.survey.rows.iter().map(|row| row.work).filter(|work| work.flops > 0.0) {
            kinds.extend(Some((work.unit, work.dtype)).filter(|kind| !kinds.contains(kind)));
        }
        for chip in self.survey.chips.map(|at| &self.cx.analysis.chips[at]) {
            kinds.iter().for_each(|&(unit, dtype)| add_new(&mut notes, engine_notes(chip, unit, dtype)));
        }
        notes
    }

    /// On the chip that they ran on.
    pub fn sheet(&self) -> Sheet {
        let cells = |row: &Row| {
            let (work, floor) = (row.work, row.floors[0]);
            vec![
                Cell::Name(specks::name(self.cx, row).into()),
                Cell::Name(self.cx.chip().0.name.clone()),
                Cell::Number(Some(work.flops)),
                Cell::Number(Some(work.bytes)),
                Cell::Number(work.seconds),
                Cell::Word(floor.map_or("", |floor| floor.limiter.id(self.cx.chip().0))),
                Cell::Number(floor.map(|floor| floor.seconds)),
                Cell::Word(work.dtype.name()),
                Cell::Word(work.unit.name()),
                Cell::Number(Some(work.calls)),
                Cell::flag(floor.is_some_and(|floor| floor.has_stand_in)),
                Cell::Number(work.cache_bytes[0]),
                Cell::Number(work.cache_bytes[1]),
                Cell::Number(work.cache_bytes[2]),
                specks::group(self.cx, row).map_or(Cell::Word(""), |group| Cell::Name(group.into())),
                Cell::Word(self.cx.scenario.per.name()),
            ]
        };
        let header = &[
            "name",
            "chip",
            "flops",
            "bytes",
            "seconds",
            "limiter",
            "floor_seconds",
            "dtype",
            "unit",
            "calls",
            "has_stand_in_peak",
            "l1_bytes",
            "l2_bytes",
            "l3_bytes",
            "group",
            "per",
        ];
        let rows = self.survey.rows.iter().flat_map(|row| self.before(row).into_iter().chain([row]));
        Sheet { header, rows: rows.map(cells).collect() }
    }
}

/// Where the file ran on another kind of chip than the one on show, no share of this roof means anything.
pub fn other_kind(cx: &Cx) -> Option<&'static str> {
    let (ran_on, family) = (cx.document.dataset.as_ref()?.profile.unlisted?, cx.chip().0.entry?.family);
    match ran_on {
        Processor::Cpu => (family != Family::Cpu).then_some("a CPU"),
        Processor::Gpu => (family == Family::Cpu || family.is_tpu()).then_some("a GPU"),
    }
}
