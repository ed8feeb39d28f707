//! The Model view: a transformer's step as its ops, on each chip.

mod batch;
mod form;
mod picture;
mod results;
mod verdict;

use batch::BatchSteering;
use form::{ModelForm, ModelFormPanel};
use results::ModelResults;
use roofline_app::{
    Chips, Cx, Document, Effect, File, LinkKeys, Scope, Sentence, Sheet, SliceMenu, Steering, Tip, View,
};
use roofline_chart::{Layout, Scene};
use roofline_controls::{Extras, Workings, workings};
use roofline_core::hardware::Spec;
use roofline_core::scenario::{Call, Problems, Scenario, print_list, read_call, read_list, read_model};
use roofline_core::workload::Op;
use roofline_import::Opened;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Small enough to fit on both default chips.
const EXAMPLE: &str = "llama-3.1-8b(batch=16,context=512)";
const MOST_NOTES: usize = 64;

#[derive(Default)]
pub struct ModelView;

#[derive(Default)]
pub struct Params {
    /// What was assumed in reading the config that the model came from.
    notes: Vec<String>,
}

impl LinkKeys for Params {
    const KEYS: &'static [&'static str] = &["notes"];

    fn set(&mut self, _: &str, text: Option<&str>) -> Result<(), String> {
        let notes = read_list(text.unwrap_or(""), "notes", MOST_NOTES)?;
        if notes.iter().any(|note| !note.arguments.is_empty()) {
            return Err("Put each of the notes in double quotes.".into());
        }
        self.notes = notes.into_iter().map(|note| note.name).filter(|note| !note.is_empty()).collect();
        Ok(())
    }

    fn get(&self, _: &str) -> Option<String> {
        (!self.notes.is_empty())
            .then(|| print_list(&mut self.notes.iter().map(|note| Call::named(note)), ';'))
    }

    fn fit(&mut self, scenario: &Scenario) {
        if scenario.model.as_ref().is_none_or(|model| model.preset.is_some()) {
            self.notes.clear();
        }
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ModelMsg {
    /// By its id.
    Preset(String),
    /// One of the model's keys.
    Field { key: String, text: String },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelPanel {
    pub form: Option<ModelFormPanel>,
    pub results: Option<ModelResults>,
    pub workings: Workings,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnStep {
    /// One op of the step, on the chip in focus.
    Part(usize),
    /// The whole step, on this chip.
    Whole(usize),
}

fn with_example(document: &Document) -> Option<Document> {
    let mut example = document.scenario.model.is_none().then(|| document.clone())?;
    example.scenario.model = Some(Box::new(read_model(&read_call(EXAMPLE).ok()?).ok()?));
    Some(example)
}

impl View for ModelView {
    const ID: &'static str = "model";
    const TITLE: &'static str = "Model";
    const HAS_TWO_CHARTS: bool = true;

    type Params = Params;
    type Msg = ModelMsg;
    type Panel = ModelPanel;
    type Subject = OnStep;

    fn scope(_: &Params, _: &Document, _: Option<&Op>) -> Scope {
        Scope { chips: Chips::Focused, has_ops: false, slice: SliceMenu::OrOneDevice, ..Scope::default() }
    }

    fn example(_: &Params, document: &Document) -> Option<Document> {
        with_example(document)
    }

    fn sentence(&self, _: &Params, cx: &Cx) -> Sentence {
        verdict::sentence(cx)
    }

    fn panel(&self, params: &Params, cx: &Cx) -> ModelPanel {
        let mut notes = params.notes.clone();
        results::add_notes(cx, &mut notes);
        let extras = Extras { notes, figures: &[Spec::HostBandwidth, Spec::Price], ..Extras::default() };
        ModelPanel { form: form::panel(cx), results: results::results(cx), workings: workings(cx, extras) }
    }

    fn scene(&self, _: &Params, cx: &Cx, layout: Layout) -> Scene {
        picture::scene(cx, layout.area, layout.measure)
    }

    fn update(&mut self, _: &mut Params, msg: ModelMsg, cx: &Cx) -> Vec<Effect> {
        vec![match msg {
            ModelMsg::Field { key, text } => Effect::Type { form: Box::new(ModelForm), key, text },
            ModelMsg::Preset(id) => match form::with_architecture(cx.scenario, &Call::named(&id)) {
                Ok(model) => Effect::edit(|document| document.scenario.model = Some(Box::new(model))),
                Err(fault) => Effect::Refuse(Problems::one("model", fault.error.to_string())),
            },
        }]
    }

    fn steering(_: &Params, _: &Cx) -> Box<dyn Steering> {
        Box::new(BatchSteering)
    }

    fn identify(&self, _: &Params, subject: OnStep, cx: &Cx) -> Option<Tip> {
        picture::identify(cx, subject)
    }

    fn sheet(&self, _: &Params, cx: &Cx) -> Option<Sheet> {
        Some(results::sheet(cx))
    }

    fn reads(contents: &Opened) -> bool {
        matches!(contents, Opened::Config(_))
    }

    fn open(&mut self, file: File, document: Document) -> Result<Document, String> {
        let Opened::Config(config) = file.contents else { return Ok(document) };
        let mut document = with_example(&document).unwrap_or(document);
        let model = form::with_architecture(&document.scenario, &read_call(&config.model)?)
            .map_err(|fault| fault.error.to_string())?;
        document.scenario.model = Some(Box::new(model));
        document.set_params::<Self>(&Params { notes: config.notes });
        Ok(document)
    }
}
