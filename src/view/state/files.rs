//! Opening a config or a profile. One that fails leaves what was loaded.

use super::{Dialog, State};
use crate::hardware::{ChipChoice, Per, Spec, Unit, catalogue};
use crate::import::{self, Choices, Decimal, Kernel, Loader, Profile};
use crate::keyword::Keyword;
use crate::scenario::{self, Call, MAX_OPS, Problems, Scenario, View};
use crate::units::{Bytes, Flops, Seconds, format};
use crate::view::measure::{Order, Survey};
use crate::workload::{self, Custom, Model, Op, transformer::Transformer};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    text: Rc<String>,
    pub choices: Choices,
    loader: Option<Loader>,
    /// Without its kernels.
    pub report: Profile,
    pub drawn: usize,
    pub undrawn: usize,
    /// The view to show it in.
    view: View,
}

#[derive(Clone, Debug)]
pub struct Files {
    /// Being read, or waiting for an answer.
    pub opening: Option<File>,
    pub open: Option<File>,
    /// Those of a profile that is too large for the scenario. A smaller one becomes its ops.
    pub kernels: Option<Rc<Vec<Kernel>>>,
    /// Which of those is selected.
    pub picked: usize,
    /// The table's column, and whether it runs from high to low.
    pub order: (Order, bool),
    pub versus: Option<usize>,
    pub survey: OnceCell<Survey>,
    /// The last config read, and the notes on it.
    config: Option<(Transformer, Vec<String>)>,
}

impl Default for Files {
    fn default() -> Self {
        let order = (Order::Saving, true);
        Self {
            opening: None,
            open: None,
            kernels: None,
            picked: 0,
            order,
            versus: None,
            survey: OnceCell::new(),
            config: None,
        }
    }
}

impl Files {
    pub fn config_notes(&self, model: Option<&Model>) -> Vec<String> {
        let read =
            self.config.as_ref().filter(|(shape, _)| model.is_some_and(|model| model.transformer == *shape));
        read.map(|(_, notes)| notes.clone()).unwrap_or_default()
    }

    /// Of the file being read: its name, and how far it has got.
    pub fn progress(&self) -> Option<(&str, f64)> {
        let file = self.opening.as_ref()?;
        Some((&file.name, file.loader.as_ref()?.progress()))
    }
}

fn as_op(kernel: &Kernel) -> Option<Op> {
    let (flops, bytes) = kernel.counts()?;
    let mut op =
        Op::blank(&workload::CUSTOM).with(Custom::flops(), Flops(flops)).with(Custom::bytes(), Bytes(bytes));
    op.set(Custom::unit(), kernel.unit.filter(|&unit| unit != Unit::Matrix));
    op.set(Custom::calls(), Some(kernel.calls).filter(|&calls| calls > 1.0));
    let name = Op::kernel_name(&kernel.name, kernel.is_undercounted);
    Some(Op {
        name: Some(name).filter(|name| !name.trim().is_empty()),
        dtype: kernel.dtype,
        measured: kernel.seconds.map(Seconds),
        ..op
    })
}

/// Puts a listed chip in focus, and adds it at the end, where the others keep their colours, if it is not there.
pub(super) fn focus_on(scenario: &mut Scenario, id: &str) {
    let Some(entry) = catalogue::find(id) else { return };
    scenario.focus = scenario.chips.iter().position(|chip| chip.id == entry.id).unwrap_or_else(|| {
        scenario.chips.push(ChipChoice::listed(entry));
        scenario.chips.len() - 1
    });
    scenario.refit_slice();
}

impl State {
    pub fn refuse_file(&mut self, name: &str, message: &str) {
        self.files.opening = None;
        self.dialog = self.dialog.filter(|dialog| *dialog == Dialog::Paste);
        self.refuse(Problems::one("file", format!("{}: {message}", format::shortened(name, 60))));
    }

    /// A config is read at once. A profile then needs [`Self::read_on`] until it is done.
    /// Either is shown in its own view unless the view is to be kept.
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>, keeps_view: bool) {
        let view = |own: View| if keeps_view { self.scenario.view } else { own };
        let outcome = match import::decode(bytes) {
            Ok(text)
                if import::is_config(&text)
                    || self.scenario.view == View::Model
                        && text.trim_start().starts_with('{')
                        && !text.contains("flops") =>
            {
                self.open_config(&text, view(View::Model))
            }
            Ok(text) => {
                let (choices, report) = Default::default();
                let file = File {
                    name: name.into(),
                    text: Rc::new(text),
                    choices,
                    loader: None,
                    report,
                    drawn: 0,
                    undrawn: 0,
                    view: view(View::Measure),
                };
                self.start_reading(file)
            }
            Err(message) => Err(message),
        };
        if let Err(message) = outcome {
            self.refuse_file(name, &message);
        }
    }

    fn open_config(&mut self, text: &str, view: View) -> Result<(), String> {
        let file = import::read_model(text)?;
        self.leave_for(view);
        let scenario = self
            .with_architecture(&scenario::read_call(&file.model)?)
            .map_err(|problems| problems.to_string())?;
        self.files.config = scenario.model.as_ref().map(|model| (model.transformer.clone(), file.notes));
        self.files.opening = None;
        self.replace(Ok(Scenario { view, ..scenario }), None);
        Ok(())
    }

    /// The step and the placement stay, and so does the width where it still divides the heads.
    pub(super) fn with_architecture(&self, call: &Call) -> Result<Scenario, Problems> {
        let mut new =
            scenario::read_model(call).map_err(|fault| Problems::one("model", fault.error.to_string()))?;
        if let Some(old) = self.model() {
            let dtypes = if new.preset.is_some() && old.preset.is_some() { old.dtypes } else { new.dtypes };
            new = Model { preset: new.preset, transformer: new.transformer, name: None, dtypes, ..old };
            new.tensor = if new.fault().is_some() { 1.0 } else { new.tensor };
        }
        Scenario { model: Some(Box::new(new)), ..self.scenario.clone() }.checked()
    }

    fn start_reading(&mut self, mut file: File) -> Result<(), String> {
        file.loader = Some(Loader::new(file.text.clone(), &file.choices)?);
        self.files.opening = Some(file);
        Ok(())
    }

    /// Reads a little more. Returns whether there is more to read.
    pub fn read_on(&mut self) -> bool {
        let Some(mut file) = self.files.opening.take_if(|file| file.loader.is_some()) else { return false };
        match file.loader.as_mut().map_or(Ok(None), Loader::step) {
            Ok(None) => self.files.opening = Some(file),
            Ok(Some(report)) => self.finish_reading(File { loader: None, report, ..file }),
            Err(message) => self.refuse_file(&file.name, &message),
        }
        self.files.progress().is_some()
    }

    fn finish_reading(&mut self, mut file: File) {
        let kernels = std::mem::take(&mut file.report.kernels);
        file.drawn = kernels.iter().filter(|kernel| kernel.counts().is_some()).count();
        file.undrawn = kernels.len() - file.drawn;
        let can_be_corrected = !file.report.columns.is_empty() || file.report.is_decimal_open;
        if file.drawn == 0 && file.report.question.is_none() {
            let told = file
                .report
                .notes
                .iter()
                .filter(|note| note.contains("kernels"))
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(" ");
            file.report.question = Some(if told.is_empty() {
                "No kernel has both a count of FLOPs and a count of bytes.".into()
            } else {
                told
            });
        }
        if let Some(question) = &file.report.question {
            self.refuse_file(&file.name, question);
            if can_be_corrected {
                (self.files.opening, self.dialog) = (Some(file), Some(Dialog::Reading));
            }
            return;
        }
        self.leave_for(file.view);
        let mut scenario = Scenario { view: file.view, fuse: false, ..self.scenario.clone() };
        file.report.chip.into_iter().for_each(|id| focus_on(&mut scenario, id));
        // XProf's rates are for one core, which on these chips is one device.
        let devices = scenario.chips[scenario.focus].entry.and_then(|entry| entry.figure(Spec::Devices));
        if file.report.format.starts_with("xprof") && devices.is_some_and(|devices| devices.value > 1.0) {
            scenario.per = Per::Device;
        }
        let as_ops = (file.drawn <= MAX_OPS).then(|| Scenario {
            ops: kernels.iter().filter_map(as_op).collect::<Vec<_>>(),
            ..scenario.clone()
        });
        let linked = as_ops.and_then(|scenario| scenario.checked().ok());
        let is_large = linked.is_none();
        let asks = self.dialog == Some(Dialog::Reading)
            || file.report.columns.iter().any(|column| column.doubt.is_some());
        if self.replace(linked.map_or_else(|| scenario.checked(), Ok), None) {
            (self.files.kernels, self.files.open) = (is_large.then(|| Rc::new(kernels)), Some(file));
            self.dialog = asks.then_some(Dialog::Reading);
            self.pick_row(0);
        }
    }

    /// Reads the file again, with the user's answer about a column, by its number, or about the decimal mark.
    pub(super) fn correct(&mut self, what: &str, answer: &str) {
        let Some(mut file) = self.files.opening.take().or(self.files.open.clone()) else { return };
        if what == "decimal" {
            file.choices.decimal = Decimal::named(answer);
        } else {
            file.choices.columns.retain(|(column, _)| column != what);
            file.choices.columns.push((what.into(), answer.into()));
        }
        let name = file.name.clone();
        if let Err(message) = self.start_reading(file) {
            self.refuse_file(&name, &message);
        }
    }

    pub(super) fn close_file(&mut self) {
        self.files = Files { config: self.files.config.take(), ..Files::default() };
    }
}
