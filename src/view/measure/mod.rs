//! The Measure view: measured kernels under the roof of the chip that they ran on.

mod file;
mod panel;
mod picture;

pub use file::{dialog, summary};
pub use panel::{PAGE, results, table};
pub use picture::{backdrop, identify, scene};

use super::chart::Frame;
use super::scene::Backdrop;
use super::text::Sentence;
use super::{Ink, State, describe};
use crate::analysis::survey::{self, Caveat, Fit, Row, Work};
use crate::hardware::{Chip, Unit};
use crate::keyword::Keyword;
use crate::units::{Seconds, format};
use std::cell::RefCell;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// The table's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Order {
    #[strum(serialize = "Kernel")]
    Name,
    #[strum(serialize = "Of the roof")]
    Share,
    #[strum(serialize = "Could save")]
    Saving,
    #[strum(serialize = "Limiter")]
    Limiter,
    #[strum(serialize = "Measured")]
    Time,
    #[strum(serialize = "Floor")]
    Floor,
    #[strum(serialize = "Calls")]
    Calls,
    #[strum(serialize = "Floor on")]
    Other,
}

/// All that is worked out from the kernels. It is kept until they or the chips change.
#[derive(Clone, Debug)]
pub struct Survey {
    /// In the table's order.
    pub rows: Vec<Row>,
    pub fit: Option<Fit>,
    /// Whether most kernels beat the roof, which a slip in one of them cannot explain.
    pub is_wrong_chip: bool,
    /// The kernels as last drawn, and the axes that they were drawn on.
    cloud: RefCell<Option<(Frame, Backdrop)>>,
}

/// Larger for a later row. The order of positive floats is that of their bits.
fn sort_key(state: &State, row: &Row, order: Order) -> u128 {
    let name = state.kernel_name(row);
    let floor = |side: usize| row.floors[side].map(|floor| floor.seconds);
    let number = match order {
        Order::Name => {
            return (0..12).fold(0, |key, at| {
                key << 8 | u128::from(name.as_bytes().get(at).map_or(0, u8::to_ascii_lowercase))
            });
        }
        Order::Calls => Some(row.work.calls),
        Order::Time => row.work.seconds,
        Order::Floor => floor(0),
        Order::Share => row.share(),
        Order::Limiter => row.floors[0].map(|floor| f64::from(floor.limiter.is_compute())),
        Order::Saving => row.saving().filter(|_| state.caveat(row).is_none()),
        Order::Other => floor(1),
    };
    number.map_or(0, |number| u128::from(number.abs().to_bits()) + 1)
}

impl State {
    /// The chip that the kernels ran on, and the one to compare it with, which is the same if it is alone.
    pub fn surveyed_chips(&self) -> [usize; 2] {
        let (at, count) = (self.scenario.focus, self.analysis.chips.len());
        [at, self.files.versus.filter(|&other| other < count && other != at).unwrap_or((at + 1) % count)]
    }

    pub fn kernel_name(&self, row: &Row) -> &str {
        self.files
            .kernels
            .as_ref()
            .map_or_else(|| self.scenario.ops[row.at].name(), |kernels| &kernels[row.at].name)
    }

    fn caveat(&self, row: &Row) -> Option<Caveat> {
        let name = self.kernel_name(row);
        let is_undercounted = self.files.kernels.as_ref().map_or_else(
            || self.scenario.ops[row.at].is_undercounted(),
            |kernels| kernels[row.at].is_undercounted,
        );
        // An op that is a collective, or sharded, has its network in its floor.
        let is_only_counts = self.files.kernels.is_some() || self.scenario.ops[row.at].wire().is_none();
        Caveat::of_name(name).filter(|_| is_only_counts).or(is_undercounted.then_some(Caveat::Undercounted))
    }

    /// Of a profile too large for the scenario, or else of the scenario's ops.
    pub fn survey(&self) -> &Survey {
        self.files.survey.get_or_init(|| {
            let chips = self.surveyed_chips();
            let rows = match &self.files.kernels {
                Some(kernels) => {
                    let works = kernels.iter().enumerate().filter_map(|(at, kernel)| {
                        let ((flops, bytes), dtype) =
                            (kernel.counts()?, kernel.dtype.unwrap_or(self.scenario.dtype));
                        Some((
                            at,
                            Work {
                                flops,
                                bytes,
                                seconds: kernel.seconds,
                                calls: kernel.calls,
                                unit: kernel.unit.unwrap_or(Unit::Matrix),
                                dtype,
                            },
                        ))
                    });
                    survey::rows_of_kernels(
                        works.collect::<Vec<_>>(),
                        chips.map(|at| &self.analysis.chips[at]),
                    )
                }
                None => survey::rows_of_ops(&self.analysis, chips),
            };
            let (order, is_descending) = self.files.order;
            let key = |(place, row): (usize, &Row)| {
                let key = sort_key(self, row, order);
                (if is_descending { !key } else { key }) << 32 | place as u128
            };
            let rows = std::collections::BTreeSet::from_iter(rows.iter().enumerate().map(key))
                .into_iter()
                .map(|key| rows[key as u32 as usize])
                .collect::<Vec<_>>();
            let sound = rows
                .iter()
                .filter(|row| row.share().is_some() && self.caveat(row).is_none())
                .collect::<Vec<_>>();
            let above = sound.iter().filter(|row| row.is_above_roof()).count();
            let is_wrong_chip = above > 1 && 2 * above > sound.len();
            let fit = survey::fit(&mut sound.into_iter()).filter(|_| !is_wrong_chip);
            Survey { rows, fit, is_wrong_chip, cloud: RefCell::default() }
        })
    }

    /// The selected kernel, and its place in the table.
    pub fn picked(&self) -> Option<(usize, &Row)> {
        let (rows, wanted) = (
            &self.survey().rows,
            if self.files.kernels.is_some() { self.files.picked } else { self.selected },
        );
        rows.iter().enumerate().find(|(_, row)| row.at == wanted).or(rows.iter().enumerate().next())
    }
}

fn focus(state: &State) -> (&Chip, Ink) {
    (&state.analysis.chips[state.scenario.focus], Ink::Series(state.scenario.focus))
}

fn seconds(value: f64) -> String {
    format::seconds(Seconds(value))
}

fn share(row: &Row) -> Option<String> {
    row.share().map(|share| {
        if row.is_above_roof() {
            format!("{}× above", format::factor(share))
        } else {
            format!("{}%", format::significant(share * 100.0, 3))
        }
    })
}

pub fn sentence(state: &State) -> Sentence {
    let (mut sentence, (chip, ink)) = (Sentence::default(), focus(state));
    let picked = state.picked().map(|(_, row)| row).filter(|row| row.work.seconds.is_some());
    let Some(row) = picked else {
        let floor =
            state.picked().and_then(|(_, row)| Some((state.kernel_name(row), row.floors[0]?.seconds)));
        if let Some((name, floor)) = floor {
            sentence
                .plain(&format!("“{}” has a floor of ", format::shortened(name, 24)))
                .strong(&format!("{} on {}", seconds(floor), describe::chip(chip)), ink)
                .plain(". ");
        }
        sentence.plain("How near do you get? Open a profile, or type a measured time.");
        return sentence;
    };
    if state.survey().is_wrong_chip {
        let roof = format!("above the roof of {}", describe::chip(chip));
        sentence.plain("Most of these kernels are ").strong(&roof, Ink::Warning);
        sentence.plain(". Choose the chip that they ran on, or check their units.");
        return sentence;
    }
    let at = state.scenario.focus;
    let run = state.analysis.ops.get(row.at).filter(|_| state.files.kernels.is_none()).map(|op| &op.on[at]);
    let obstacle = |run| super::network::obstacle(state, &state.analysis.case(row.at, at), run);
    if let Some(obstacle) = run.filter(|_| row.floors[0].is_none()).and_then(obstacle) {
        sentence.plain(&obstacle);
        return sentence;
    }
    sentence.plain(&format!("“{}” ", format::shortened(state.kernel_name(row), 24)));
    let (Some(floor), Some(share)) = (row.floors[0], share(row)) else {
        sentence.plain(&format!(
            "runs in {}, which {} has no figure for. Choose the chip that it ran on.",
            row.work.dtype.name(),
            chip.short_name
        ));
        return sentence;
    };
    if let Some([fact, effect]) = state.caveat(row).filter(|_| !row.is_above_roof()).map(Caveat::words) {
        sentence.plain(&format!("{fact}, so ")).strong(effect, Ink::Warning).plain(".");
    } else if row.is_above_roof() {
        sentence.plain("is ").strong(&format!("{share} the roof of {}", describe::chip(chip)), Ink::Warning);
        let cause = row.cause(state.kernel_name(row), chip).map(|cause| cause.brief());
        sentence.plain(&format!(". {}.", cause.unwrap_or_default()));
    } else {
        sentence.plain("reaches ").strong(&format!("{share} of the roof on {}", describe::chip(chip)), ink);
        let calls = row.work.calls;
        let over = if calls > 1.0 { format!(" over {} calls", format::count(calls)) } else { String::new() };
        sentence.plain(&format!(
            ". It is {}-bound, and at its floor would save {}{over}.",
            floor.limiter.bound(),
            seconds(row.saving().unwrap_or(0.0))
        ));
        if let Some(doubt) = run.and_then(|run| run.doubt(chip)) {
            sentence.plain(&describe::doubt_on(&doubt.subject(chip), &chip.short_name));
        }
    }
    sentence.plain(&describe::provisional(
        chip.engine(row.work.unit, row.work.dtype).map(|engine| (chip, engine)).into_iter(),
    ));
    sentence
}
