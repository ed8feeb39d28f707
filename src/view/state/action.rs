//! What the buttons and fields do.

use super::{Dialog, Form, State};
use crate::hardware::{ChipChoice, catalogue};
use crate::keyword::Keyword;
use crate::scenario::{Call, Scenario, Topic, View, example_op};
use crate::view::generations;
use crate::view::measure::Order;
use crate::workload::{self, Shard};
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Named as in the templates' `data-action`. Each takes an argument, and the text of its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    /// The argument is a scenario key.
    Set,
    Load,
    Reset,
    Dismiss,
    PickChip,
    PickOp,
    Embed,
    Export,
    Search,
    CloseDialog,
    /// The argument is a catalogue id.
    ToggleChip,
    AddAllTpus,
    /// The argument is a position in the scenario, as for the next two.
    RemoveChip,
    /// With no position it starts a new chip.
    EditChip,
    ShowChip,
    SelectOp,
    /// The argument is one of the chip's keys.
    ChipField,
    RestoreChip,
    SubmitChip,
    /// The argument is an op's id.
    AddOp,
    ReplaceOp,
    DuplicateOp,
    RemoveOp,
    /// The argument is one of the op's keys.
    OpField,
    /// The argument is a value for the varied dimension.
    Jump,
    /// The argument is a view's name, or else the text is.
    Show,
    /// The argument is 0 for the earlier chip of the pair and 1 for the later. The text is a place on the timeline.
    Compare,
    /// The argument is 0 for a step back and 1 for a step on.
    Step,
    Morph,
    /// The argument is a column of the specification table.
    Sort,
    /// The argument is a place on the timeline.
    ShowSources,
    /// The argument is a place in the gallery.
    AddFromGallery,
    /// The argument is an operand's position.
    Lift,
    /// The argument is an operand's position. The text is a tier, `nearer` or `farther`.
    Move,
    /// The argument is the tier for the lifted operand.
    Put,
    PlaceBest,
    /// The argument is `halve`, `double`, `suggested` or `none`.
    Tile,
    /// The argument is a key of the chip that the Memory view shows.
    FigureField,
    /// The argument is `chain` or `attention`.
    ToggleFusion,
    /// The argument is one of those two, or `small-batch`.
    Example,
    /// The argument is a topic of the Network view.
    Topic,
    /// The argument is a value of a matmul's `shard`.
    Shard,
    /// The argument is a scenario key that is typed, or `a` or `b` for an end of the fabric's path.
    KeyField,
    /// The text is a preset's id.
    Preset,
    /// The argument is one of the model's keys.
    ModelField,
    Paste,
    Reading,
    /// The argument is a column's number, or `decimal`. The text is what it is to be read as.
    Correct,
    CloseFile,
    Published,
    /// The argument is a place among the ops or the kernels.
    PickKernel,
    /// The argument is a column of the table.
    SortKernels,
    /// The argument is 0 for back and 1 for on.
    Page,
    /// The text is the place of the chip to compare with.
    Versus,
    /// The argument is 1 to apply it and 0 to take it away.
    Fit,
    /// The argument is a lesson, or empty for the contents. The text is a seed, or empty.
    Lesson,
    /// The text is a task's typed estimate, or the place of the option picked.
    Answer,
    Retry,
    GiveUp,
}

impl State {
    pub fn update(&mut self, action: Action, argument: &str, text: &str) {
        let position = argument.parse::<usize>().ok();
        let chip = position.filter(|&at| at < self.scenario.chips.len());
        match action {
            Action::Set => self.set_key(argument, text),
            Action::Load => _ = self.load(text),
            Action::Reset => {
                self.close_file();
                _ = self.replace(Ok(Scenario { view: self.scenario.view, ..self.home.clone() }), None)
            }
            Action::Show => self.switch_view(if argument.is_empty() { text } else { argument }),
            Action::Topic => self.open_topic(Topic::named(argument).unwrap_or(Topic::Fabric)),
            Action::Shard => self.set_shard(
                Shard::named(argument).filter(|&shard| shard != Shard::None).unwrap_or(Shard::Data),
            ),
            Action::KeyField if matches!(argument, "a" | "b") => self.type_end(argument, text),
            Action::KeyField => self.edit(Form::Keys, argument, text),
            Action::Preset => _ = self.replace(self.with_architecture(&Call::named(text)), None),
            Action::ModelField => self.edit(Form::Model, argument, text),
            Action::Paste => {
                self.notice = None;
                self.open(Some(Dialog::Paste));
            }
            Action::Reading => self.open(Some(Dialog::Reading)),
            Action::Correct => self.correct(argument, text),
            Action::CloseFile => self.close_file(),
            Action::Published => self.show_published_timings(),
            Action::PickKernel => self.pick_kernel(position.unwrap_or(0)),
            Action::SortKernels => self
                .sort_kernels(position.and_then(|at| Order::ALL.get(at)).copied().unwrap_or(Order::Saving)),
            Action::Page => self.turn_page(position == Some(1)),
            Action::Versus => {
                self.files.versus = text.parse().ok();
                self.files.survey.take();
            }
            Action::Fit => self.apply_fit(position == Some(1)),
            Action::Lesson => self.go_to("lessons", argument, text),
            Action::Answer => self.answer(text),
            Action::Retry => self.retry(),
            Action::GiveUp => self.give_up(),
            Action::Compare => self.compare_at(position == Some(1), text.parse().ok()),
            Action::Step => self.step(position == Some(1)),
            Action::Morph => self.wants_morph = true,
            Action::Sort => self.sort = position.map(|column| (column, self.sort != Some((column, true)))),
            Action::ShowSources => self.open(position.map(Dialog::Sources)),
            Action::AddFromGallery => {
                if let Some(op) = position.and_then(|at| generations::gallery().into_iter().nth(at)) {
                    self.insert_op(self.scenario.ops.len(), op);
                }
            }
            Action::FigureField => self.edit(Form::Chip(self.scenario.focus), argument, text),
            Action::Example => self.load_example(argument),
            Action::Dismiss => self.notice = None,
            Action::PickChip => self.open(Some(Dialog::ChipPicker)),
            Action::PickOp => self.open(Some(Dialog::OpPicker)),
            Action::Embed => self.open(Some(Dialog::Embed)),
            Action::Export => self.open(Some(Dialog::Export)),
            Action::Search => self.search = text.into(),
            Action::CloseDialog => self.open(None),
            Action::ToggleChip => self.toggle_chip(argument),
            Action::AddAllTpus => self.add_all_tpus(),
            Action::ShowChip => self.set_key("focus", &(chip.unwrap_or(0) + 1).to_string()),
            Action::RemoveChip => self.remove_chip(chip),
            Action::EditChip => self.open(Some(Dialog::Chip(chip.map_or(Form::NewChip, Form::Chip)))),
            Action::SelectOp => self.select(position.unwrap_or(self.selected)),
            Action::ChipField | Action::RestoreChip | Action::SubmitChip => {
                self.update_chip_form(action, argument, text)
            }
            Action::AddOp => {
                if let Some(def) = workload::find(argument) {
                    self.insert_op(self.scenario.ops.len(), example_op(def));
                }
            }
            _ if self.op().is_none() => {}
            Action::ReplaceOp => {
                if let Some(def) = workload::find(text) {
                    self.change_op(&|op| *op = example_op(def));
                }
            }
            Action::DuplicateOp => {
                self.insert_op(self.selected + 1, self.scenario.ops[self.selected].clone())
            }
            Action::RemoveOp => {
                let at = self.selected;
                self.change(&|scenario| _ = scenario.ops.remove(at));
            }
            Action::Lift => self.lifted = position.filter(|&operand| self.lifted != Some(operand)),
            Action::Move => self.move_operand(position, text),
            Action::Put => self.move_operand(self.lifted, argument),
            Action::PlaceBest => self.change_op(&|op| op.set_all_auto()),
            Action::Tile => self.tile(argument),
            Action::ToggleFusion => self.toggle_fusion(argument),
            Action::OpField => self.edit(Form::Op(self.selected), argument, text),
            Action::Jump => {
                if let Some(value) = crate::units::read_decimal(argument) {
                    self.move_to(&self.scenario.ops[self.selected].clone(), value);
                }
            }
        }
    }

    fn set_key(&mut self, key: &str, text: &str) {
        let mut base = self.scenario.clone();
        // A wider model widens the slice, so a smaller slice narrows the model.
        let model = base.model.take_if(|_| key == "slice");
        let outcome =
            base.with(&[(key.into(), (!text.is_empty()).then(|| text.into()))]).map(|mut scenario| {
                scenario.model = model.or(scenario.model);
                scenario.narrow_model();
                scenario
            });
        self.replace(outcome.and_then(Scenario::checked), None);
    }

    fn switch_view(&mut self, view: &str) {
        let (was_course, is_course) = (self.scenario.view == View::Lessons, view == View::Lessons.name());
        if was_course {
            self.bookmark =
                [&self.scenario.lesson, &self.scenario.seed].map(|label| label.clone().unwrap_or_default());
        }
        self.leave_for(View::named(view).unwrap_or(View::Roofline));
        let [lesson, seed] =
            if is_course && !was_course { self.bookmark.clone() } else { Default::default() };
        self.go_to(view, &lesson, &seed);
        self.wants_morph = true;
    }

    fn go_to(&mut self, view: &str, lesson: &str, seed: &str) {
        let keys = [("view", view), ("lesson", lesson), ("seed", seed)];
        let settings = keys.map(|(key, text)| (key.into(), (!text.is_empty()).then(|| text.into())));
        self.replace(self.scenario.with(&settings), None);
        self.arrive();
    }

    fn open(&mut self, dialog: Option<Dialog>) {
        self.drafts.retain(|draft| matches!(draft.form, Form::Op(_) | Form::Keys | Form::Model));
        // A file that still waits for an answer is given up.
        self.files.opening.take_if(|file| file.report.question.is_some());
        self.search.clear();
        self.dialog = dialog;
    }

    pub(super) fn change_op(&mut self, change: &dyn Fn(&mut workload::Op)) {
        let at = self.selected;
        self.change(&|scenario| change(&mut scenario.ops[at]));
    }

    fn insert_op(&mut self, at: usize, op: workload::Op) {
        if self.change(&|scenario| scenario.ops.insert(at, op.clone())) {
            self.selected = at;
        }
    }

    fn remove_chip(&mut self, chip: Option<usize>) {
        if let Some(at) = chip.filter(|_| self.scenario.chips.len() > 1) {
            self.change(&|scenario| _ = scenario.chips.remove(at));
        }
    }

    /// An edited copy of the chip is left alone, so that a tick cannot throw away typed figures.
    fn toggle_chip(&mut self, id: &str) {
        let Some(choice) = catalogue::find(id).map(ChipChoice::listed) else { return };
        match self.scenario.chips.iter().position(|chip| *chip == choice) {
            None => _ = self.change(&|scenario| scenario.chips.push(choice.clone())),
            shown => self.remove_chip(shown),
        }
        self.dialog = self.notice.is_none().then_some(Dialog::ChipPicker);
    }

    fn add_all_tpus(&mut self) {
        self.change(&|scenario| {
            let tpus = catalogue::tpus().map(ChipChoice::listed);
            let mut chips = tpus.collect::<Vec<_>>();
            for chip in std::mem::take(&mut scenario.chips) {
                if !chips.contains(&chip) {
                    chips.push(chip);
                }
            }
            scenario.chips = chips;
        });
    }
}
