//! The Profile view: measured kernels under the roof of the chip that they ran on.

mod advice;
mod comparison;
mod example;
mod file;
mod kernels;
mod open;
mod panel;
mod params;
mod picture;
mod table;
mod verdict;

pub use params::KernelColumn;

use comparison::Side;
use kernels::{Kernels, Survey};
use panel::MeasurePanel;
use params::Params;
use roofline_app::specks::{Cloud, KernelAt};
use roofline_app::{
    Chips, Cx, Dataset, Document, Effect, FIRST_VIEW, File, Job, Origin, Scope, Sentence, Sheet, Tip, View,
    by_name, specks,
};
use roofline_chart::{Layout, Scene};
use roofline_controls::Sort;
use roofline_core::analysis::survey::Fit;
use roofline_core::hardware::ChipKey;
use roofline_core::keyword::Keyword;
use roofline_core::scenario::{MAX_OPS, Problems};
use roofline_core::units::format;
use roofline_core::workload::Op;
use roofline_import::{Choices, Decimal, Opened};
use serde::Deserialize;
use std::cell::RefCell;
use std::rc::Rc;
use table::PAGE;
use ts_rs::TS;

#[derive(Default)]
pub struct Measure {
    /// It is kept until the kernels, the chips or the order change.
    survey: RefCell<Option<(Inputs, Rc<Survey>)>>,
    cloud: Cloud,
    /// A profile that cannot be loaded until the reader answers a question about it.
    waiting: Option<Dataset>,
    is_reading_open: bool,
    /// Those that a file is being read again with. A second answer may come before that is done.
    answers: Option<Choices>,
}

type Inputs = (u64, Option<usize>, Sort<KernelColumn>);

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum MeasureMsg {
    Example,
    /// By its place among the ops, or in a large profile.
    Pick(usize),
    Sort(
        #[serde(deserialize_with = "by_name")]
        #[ts(as = "String")]
        KernelColumn,
    ),
    Page {
        is_forward: bool,
    },
    /// The place of the chip to compare with.
    Versus(usize),
    /// Gives the chip in focus the fitted `efficiency` and `overhead`, or takes them away.
    Fit(bool),
    /// Opens or closes the dialog that says how the file was read.
    Reading(bool),
    /// What a column, by its number from 1, is to be read as.
    Column {
        number: usize,
        reading: String,
    },
    /// Empty text leaves the mark to be found.
    Decimal(String),
    /// The name of the sheet of a workbook to read.
    Sheet(String),
    /// The id of the chip that it ran on, among those of the family that the file names.
    RanOn(String),
    /// These two are for a comparison.
    Swap,
    StopComparing,
    CloseFile,
}

impl Measure {
    fn kernels<'a>(&self, params: &Params, cx: &'a Cx<'a>) -> Kernels<'a> {
        let (mut kept, inputs) = (self.survey.borrow_mut(), (cx.revision, params.versus, params.rank));
        kept.take_if(|(known, _)| *known != inputs);
        let (_, survey) = kept.get_or_insert_with(|| (inputs, Rc::new(Survey::new(params, cx))));
        Kernels {
            cx,
            survey: survey.clone(),
            wanted: cx.document.large_dataset().map_or(Some(cx.selected), |_| params.kernel),
        }
    }

    /// The one that the dialog is about.
    fn dataset<'a>(&'a self, cx: &Cx<'a>) -> Option<&'a Dataset> {
        self.waiting.as_ref().or(cx.document.dataset.as_deref())
    }

    fn read_again(&mut self, cx: &Cx, answer: impl FnOnce(&mut Choices)) -> Option<Effect> {
        let (file, known) =
            self.dataset(cx).map(|dataset| (dataset.file, dataset.profile.choices.clone()))?;
        let choices = self.answers.get_or_insert(known);
        answer(choices);
        Some(Effect::Start(Job::Read { file, choices: choices.clone() }))
    }

    /// By its place in the table. The page on show is always the selected kernel's.
    fn pick_row(&self, params: &mut Params, cx: &Cx, place: usize) -> Option<Effect> {
        let at = self.kernels(params, cx).survey.rows.get(place)?.at;
        pick(params, cx, at)
    }

    fn effect(&mut self, params: &mut Params, msg: MeasureMsg, cx: &Cx) -> Option<Effect> {
        match msg {
            MeasureMsg::Example => return Some(Effect::Example(Some(example::NAME))),
            MeasureMsg::Pick(at) => return pick(params, cx, at),
            MeasureMsg::Sort(column) => {
                let shown = self.kernels(params, cx).survey.rank;
                params.rank = Sort { column, is_falling: column != KernelColumn::Name }.after(Some(shown));
                return self.pick_row(params, cx, 0);
            }
            MeasureMsg::Page { is_forward } => {
                let page = self.kernels(params, cx).picked().map_or(0, |(place, _)| place / PAGE);
                return self.pick_row(
                    params,
                    cx,
                    PAGE * if is_forward { page + 1 } else { page.saturating_sub(1) },
                );
            }
            MeasureMsg::Fit(is_on) => {
                return Some(apply_fit(self.kernels(params, cx).survey.fit.filter(|_| is_on)));
            }
            MeasureMsg::Column { number, reading } => {
                return self.read_again(cx, |choices| {
                    choices.columns.retain(|(column, _)| *column != number.to_string());
                    choices.columns.push((number.to_string(), reading));
                });
            }
            MeasureMsg::Decimal(mark) => {
                return self.read_again(cx, |choices| choices.decimal = Decimal::named(&mark));
            }
            MeasureMsg::Sheet(name) => {
                // What was said of one sheet's columns does not hold for another's.
                return self.read_again(cx, |choices| {
                    *choices = Choices { sheet: Some(name), ..Choices::default() }
                });
            }
            MeasureMsg::RanOn(id) => return Some(Effect::edit(move |document| document.focus_on(&id))),
            MeasureMsg::Swap | MeasureMsg::StopComparing => {
                let shown = cx.document.dataset.as_deref().filter(|dataset| dataset.compared.is_some())?;
                let mut dataset = match msg {
                    MeasureMsg::Swap => Side::of(shown, 1).followed_by(Side::of(shown, 0), shown),
                    _ => Side::of(shown, 1).alone(shown),
                };
                // The chip on show stays, whichever the reader has chosen.
                (dataset.profile.chip, params.kernel) = (None, None);
                return Some(Effect::edit(move |document| {
                    *document = open::with_dataset(document.clone(), dataset)
                }));
            }
            MeasureMsg::CloseFile => {
                params.kernel = None;
                return Some(Effect::edit(|document| (document.dataset, document.profile) = (None, None)));
            }
            MeasureMsg::Versus(chip) => params.versus = (chip < cx.scenario.chips.len()).then_some(chip),
            MeasureMsg::Reading(is_open) => {
                self.is_reading_open = is_open;
                // One that still waits for an answer is given up, and the reason stays on show.
                let dataset = self.waiting.take_if(|_| !is_open)?;
                let message =
                    format!("{}: {}", format::shortened(&dataset.name, 60), dataset.profile.obstacle()?);
                return Some(Effect::Refuse(Problems::one("file", message)));
            }
        }
        None
    }
}

fn pick(params: &mut Params, cx: &Cx, at: usize) -> Option<Effect> {
    let large = cx.document.large_dataset();
    params.kernel = large.filter(|dataset| at < dataset.profile.kernels.len()).map(|_| at);
    large.is_none().then(|| Effect::edit(move |document| document.selected = Some(at)))
}

fn apply_fit(fit: Option<Fit>) -> Effect {
    Effect::edit(move |document| {
        let overrides = &mut document.scenario.chips[document.focus].overrides;
        overrides[ChipKey::Efficiency.index()] = fit.map(|fit| fit.efficiency);
        overrides[ChipKey::Overhead.index()] =
            fit.map(|fit| fit.overhead.0).filter(|&overhead| overhead > 0.0);
    })
}

impl View for Measure {
    const ID: &'static str = "measure";
    // It measures nothing itself, unlike the view beside it.
    const LABEL: &'static str = "Profile";
    const TITLE: &'static str = "Measurements";
    const EXAMPLES: &'static [&'static str] = &[example::NAME];

    type Params = Params;
    type Msg = MeasureMsg;
    type Panel = MeasurePanel;
    type Subject = KernelAt;

    fn scope(_: &Params, document: &Document, _: Option<&Op>) -> Scope {
        Scope {
            chips: Chips::Focused,
            has_fixed_focus: example::is_published(&document.scenario.ops)
                && document.scenario.chips[document.focus].id == example::CHIP,
            has_ops: document.large_dataset().is_none(),
            ..Scope::default()
        }
    }

    fn example(_: &Params, document: &Document) -> Option<Document> {
        example::example(document)
    }

    fn opening(document: &Document) -> Option<&'static str> {
        example::has_nothing_to_time(document).then_some(example::NAME)
    }

    fn warning(cx: &Cx) -> Option<String> {
        specks::missing(cx)
    }

    fn sentence(&self, params: &Params, cx: &Cx) -> Sentence {
        verdict::sentence(&self.kernels(params, cx))
    }

    fn panel(&self, params: &Params, cx: &Cx) -> MeasurePanel {
        let reading = self.dataset(cx).filter(|_| self.is_reading_open).map(file::reading);
        let is_published = cx.scope.has_ops && example::is_published(&cx.scenario.ops);
        panel::panel(&self.kernels(params, cx), is_published, reading)
    }

    fn scene(&self, params: &Params, cx: &Cx, layout: Layout) -> Scene {
        picture::scene(&self.kernels(params, cx), &self.cloud, layout)
    }

    fn update(&mut self, params: &mut Params, msg: MeasureMsg, cx: &Cx) -> Vec<Effect> {
        Vec::from_iter(self.effect(params, msg, cx))
    }

    fn identify(&self, _: &Params, kernel: KernelAt, cx: &Cx) -> Option<Tip> {
        specks::identify(cx, kernel)
    }

    fn pick(KernelAt(at): KernelAt) -> Option<MeasureMsg> {
        Some(MeasureMsg::Pick(at))
    }

    fn sheet(&self, params: &Params, cx: &Cx) -> Option<Sheet> {
        cx.document.large_dataset().map(|_| self.kernels(params, cx).sheet())
    }

    fn reads(contents: &Opened) -> bool {
        matches!(contents, Opened::Profile(_))
    }

    fn open(&mut self, file: File, document: Document) -> Result<Document, String> {
        let Opened::Profile(mut profile) = file.contents else { return Ok(document) };
        let is_read_again = self.answers.take().is_some() && self.waiting.is_none();
        if let Some(own) = profile.own_chip.as_ref().filter(|_| profile.is_only_a_chip()) {
            return Ok(open::with_only_a_chip(document, own, file.origin == Origin::AuthorWithView));
        }
        for kernel in &mut profile.kernels {
            (kernel.name, kernel.shape, kernel.boost) = (kernel.label(), None, None);
        }
        let name = format::shortened(file.name.trim(), 60);
        let mut dataset = Dataset { name, file: file.number, profile, compared: None, ops: None };
        if let Some(obstacle) = dataset.profile.obstacle() {
            let profile = &dataset.profile;
            if !file.origin.is_reader()
                || profile.columns.is_empty() && !profile.is_decimal_open && profile.sheets.len() < 2
            {
                return Err(obstacle);
            }
            (self.waiting, self.is_reading_open) = (Some(dataset), true);
            return Ok(document);
        }
        let is_first_reading = dataset.profile.choices == Choices::default();
        self.is_reading_open |= file.origin.is_reader()
            && is_first_reading
            && dataset.profile.columns.iter().any(|column| column.doubt.is_some());
        self.waiting = None;
        if let Some(shown) = document.dataset.as_deref().filter(|_| file.origin == Origin::Comparison) {
            let earlier = Side::of(shown, usize::from(!is_read_again));
            if shown.profile.chip.is_some()
                && dataset.profile.chip.is_some()
                && shown.profile.chip != dataset.profile.chip
            {
                dataset
                    .profile
                    .warnings
                    .push("The two ran on different chips. The roof is the later one’s.".into());
            }
            dataset = earlier.followed_by(Side::of(&dataset, 1), &dataset);
        }
        let is_points = dataset.profile.kernels.iter().all(|kernel| kernel.counts().is_none());
        let mut document = open::with_dataset(document, dataset);
        if is_points && document.large_dataset().is_some() {
            return Err(format!(
                "It has only intensities and rates, and a chart holds {MAX_OPS} such points. Keep fewer, or add a column of times."
            ));
        }
        // Points have no times to rank, and the first view draws them as given.
        if is_points && file.origin != Origin::AuthorWithView {
            document.view = FIRST_VIEW;
        }
        Ok(document)
    }
}
