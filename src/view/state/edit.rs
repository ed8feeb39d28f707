//! Typing into a form. A field's text goes into the item's call and through the scenario parser.

use super::{Action, Dialog, State};
use crate::hardware::{ChipChoice, ChipKey, Wire};
use crate::keyword::Keyword;
use crate::scenario::{
    Call, Fault, OpKey, Scenario, chip_call, model_call, op_call, read_chip, read_model, read_op,
};
use crate::units::tidy_typed_number;
use crate::view::{End, network};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Op(usize),
    Chip(usize),
    NewChip,
    /// The scenario's own keys.
    Keys,
    Model,
}

/// Text that is not in the scenario: it is wrong, or its chip has not been added yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub form: Form,
    pub key: String,
    pub text: String,
    pub error: Option<String>,
}

impl State {
    pub fn draft(&self, form: Form, key: &str) -> Option<&Draft> {
        self.drafts.iter().find(|draft| draft.form == form && draft.key == key)
    }

    fn keep_draft(&mut self, form: Form, key: &str, text: &str) {
        self.drafts.retain(|draft| draft.form != form || draft.key != key);
        self.drafts.push(Draft { form, key: key.into(), text: text.into(), error: None });
    }

    fn filled(&self, mut call: Call, drafts: &[Draft]) -> Call {
        for draft in drafts {
            let is_number = match draft.form {
                Form::Op(at) => {
                    let def = self.scenario.ops[at].def;
                    OpKey::named(def, &draft.key).and_then(|key| key.quantity(def)).is_some()
                }
                Form::Model => matches!(draft.key.as_str(), "batch" | "context" | "tensor"),
                _ => ChipKey::named(&draft.key).is_some(),
            };
            call.set(
                &draft.key,
                &if is_number { tidy_typed_number(&draft.text) } else { draft.text.trim().into() },
            );
        }
        call
    }

    fn edited(&self, form: Form, drafts: &[Draft]) -> Result<Scenario, Fault> {
        let mut scenario = self.scenario.clone();
        match form {
            Form::Op(at) => {
                scenario.ops[at] = read_op(&self.filled(op_call(&scenario.ops[at]), drafts))?;
                // With one slice there would be nothing to see.
                if scenario.ops[at].wire() == Some(Wire::Dcn)
                    && self.scenario.ops[at].wire() != Some(Wire::Dcn)
                {
                    scenario.slices = scenario.slices.max(2);
                }
            }
            Form::Chip(at) => {
                scenario.chips[at] = read_chip(&self.filled(chip_call(&scenario.chips[at]), drafts))?
            }
            Form::NewChip => scenario.chips.push(read_chip(&self.filled(Call::named("mine"), drafts))?),
            Form::Model => {
                let model = read_model(&self.filled(self.model_call(), drafts))?;
                scenario.widen_slice(model.tensor);
                scenario.model = Some(Box::new(model));
            }
            Form::Keys => {
                let setting = |draft: &Draft| {
                    (draft.key.clone(), Some(tidy_typed_number(&draft.text)).filter(|text| !text.is_empty()))
                };
                let settings = drafts.iter().map(setting).collect::<Vec<_>>();
                return scenario.with(&settings).map_err(Fault::from);
            }
        }
        scenario.checked().map_err(Fault::from)
    }

    fn model_call(&self) -> Call {
        self.model().map(|model| model_call(&model)).unwrap_or_default()
    }

    pub fn keys(&self) -> Call {
        let arguments = self.scenario.settings().into_iter().map(|(key, text)| (key.into(), text));
        Call { name: String::new(), arguments: arguments.collect::<Vec<_>>() }
    }

    /// An end of the fabric's path is no part of the scenario, but is refused in the same way.
    pub(super) fn type_end(&mut self, key: &str, text: &str) {
        let chips = network::slice_of(&self.analysis.chips[self.scenario.focus]).chips();
        self.drafts.retain(|draft| draft.form != Form::Keys || draft.key != key);
        match tidy_typed_number(text).parse::<u32>().ok().filter(|&chip| chip < chips) {
            Some(chip) => self.choose_end(if key == "a" { End::From } else { End::To }, chip),
            None => {
                let error = Some(format!("The chips are numbered from 0 to {}.", chips - 1));
                self.drafts.push(Draft { form: Form::Keys, key: key.into(), text: text.into(), error });
            }
        }
    }

    fn take_drafts(&mut self, form: Form) -> Vec<Draft> {
        self.drafts
            .extract_if(.., |draft| draft.form == form && !matches!(draft.key.as_str(), "a" | "b"))
            .collect()
    }

    pub(super) fn edit(&mut self, form: Form, key: &str, text: &str) {
        if !self.before_typing.as_ref().is_some_and(|before| before.form == form && before.key == key) {
            let call = match form {
                Form::Op(at) => op_call(&self.scenario.ops[at]),
                Form::Chip(at) => chip_call(&self.scenario.chips[at]),
                Form::NewChip => Call::default(),
                Form::Keys => self.keys(),
                Form::Model => self.model_call(),
            };
            self.before_typing = Some(Draft {
                form,
                key: key.into(),
                text: call.get(key).unwrap_or_default().into(),
                error: None,
            });
        }
        self.keep_draft(form, key, text);
        let drafts = self.take_drafts(form);
        // Together first: raising `experts` can mend an earlier `top_k`.
        if let Ok(scenario) = self.edited(form, &drafts) {
            return self.show(scenario);
        }
        for mut draft in drafts {
            match self.edited(form, std::slice::from_ref(&draft)) {
                Ok(scenario) => self.show(scenario),
                Err(fault) => {
                    draft.error = Some(fault.error.to_string());
                    self.drafts.push(draft);
                }
            }
        }
    }

    /// An entry that ends wrong undoes its own first keystrokes: `1e30` must not leave 1e3 behind.
    pub fn finish_typing(&mut self) {
        let Some(before) = self.before_typing.take() else { return };
        if self.draft(before.form, &before.key).is_some()
            && let Ok(scenario) = self.edited(before.form, &[before])
        {
            self.show(scenario);
        }
    }

    pub(super) fn update_chip_form(&mut self, action: Action, key: &str, text: &str) {
        let Some(Dialog::Chip(form)) = self.dialog else { return };
        match (action, form) {
            (Action::ChipField, Form::NewChip) => {
                self.keep_draft(form, key, text);
                // A catalogue chip takes every key and needs none, so it judges the one field alone.
                let last = self.drafts.len() - 1;
                let fault = read_chip(&self.filled(Call::named("v5e"), &self.drafts[last..])).err();
                self.drafts[last].error = fault.map(|fault| fault.error.to_string());
            }
            (Action::ChipField, _) => self.edit(form, key, text),
            (Action::RestoreChip, Form::Chip(at)) => {
                if let Some(entry) = self.scenario.chips[at].entry {
                    self.change(&|scenario| scenario.chips[at] = ChipChoice::listed(entry));
                    self.dialog = Some(Dialog::Chip(form));
                }
            }
            _ => self.submit(form),
        }
    }

    /// Closes the form, unless one of its fields is wrong or missing.
    fn submit(&mut self, form: Form) {
        let drafts = self.take_drafts(form);
        match self.edited(form, &drafts) {
            Ok(scenario) => _ = self.replace(Ok(scenario), None),
            Err(fault) => {
                self.drafts.extend(drafts);
                let key = if fault.key.is_empty() { "name" } else { &fault.key };
                let text = self.draft(form, key).map(|draft| draft.text.clone()).unwrap_or_default();
                self.keep_draft(form, key, &text);
                let last = self.drafts.len() - 1;
                self.drafts[last].error = Some(fault.error.to_string());
            }
        }
    }
}
