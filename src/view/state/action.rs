//! What the buttons and fields do.

use super::{Dialog, Form, State};
use crate::hardware::{ChipChoice, catalogue};
use crate::keyword::keywords;
use crate::scenario::example_op;
use crate::workload;

keywords! {
    /// Named as in the templates' `data-action`. Each takes an argument, and the text of its field.
    pub enum Action {
        /// The argument is a scenario key.
        Set = "set",
        Load = "load",
        Reset = "reset",
        Dismiss = "dismiss",
        PickChip = "pick-chip",
        PickOp = "pick-op",
        Search = "search",
        CloseDialog = "close-dialog",
        /// The argument is a catalogue id.
        ToggleChip = "toggle-chip",
        AddAllTpus = "add-all-tpus",
        /// The argument is a position in the scenario, as for the next two.
        RemoveChip = "remove-chip",
        /// With no position it starts a new chip.
        EditChip = "edit-chip",
        SelectOp = "select-op",
        /// The argument is one of the chip's keys.
        ChipField = "chip-field",
        RestoreChip = "restore-chip",
        SubmitChip = "submit-chip",
        /// The argument is an op's id.
        AddOp = "add-op",
        ReplaceOp = "replace-op",
        DuplicateOp = "duplicate-op",
        RemoveOp = "remove-op",
        /// The argument is one of the op's keys.
        OpField = "op-field",
        /// The argument is a value for the varied dimension.
        Jump = "jump",
    }
}

impl State {
    pub fn update(&mut self, action: Action, argument: &str, text: &str) {
        let position = argument.parse::<usize>().ok();
        let chip = position.filter(|&at| at < self.scenario.chips.len());
        match action {
            Action::Set => {
                _ = self.replace(self.scenario.with(&[(argument.into(), Some(text.into()))]), None)
            }
            Action::Load => _ = self.load(text),
            Action::Reset => _ = self.replace(Ok(self.home.clone()), None),
            Action::Dismiss => self.notice = None,
            Action::PickChip => self.open(Some(Dialog::ChipPicker)),
            Action::PickOp => self.open(Some(Dialog::OpPicker)),
            Action::Search => self.search = text.into(),
            Action::CloseDialog => self.open(None),
            Action::ToggleChip => self.toggle_chip(argument),
            Action::AddAllTpus => self.add_all_tpus(),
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
                    let at = self.selected;
                    self.change(&|scenario| scenario.ops[at] = example_op(def));
                }
            }
            Action::DuplicateOp => {
                self.insert_op(self.selected + 1, self.scenario.ops[self.selected].clone())
            }
            Action::RemoveOp => {
                let at = self.selected;
                self.change(&|scenario| _ = scenario.ops.remove(at));
            }
            Action::OpField => self.edit(Form::Op(self.selected), argument, text),
            Action::Jump => {
                if let Some(value) = crate::units::read_decimal(argument) {
                    self.move_to(&self.scenario.ops[self.selected].clone(), value);
                }
            }
        }
    }

    fn open(&mut self, dialog: Option<Dialog>) {
        self.drafts.retain(|draft| matches!(draft.form, Form::Op(_)));
        self.search.clear();
        self.dialog = dialog;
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
            let tpus = catalogue::entries().filter(|entry| entry.family.is_tpu()).map(ChipChoice::listed);
            let mut chips: Vec<_> = tpus.collect();
            for chip in std::mem::take(&mut scenario.chips) {
                if !chips.contains(&chip) {
                    chips.push(chip);
                }
            }
            scenario.chips = chips;
        });
    }
}
