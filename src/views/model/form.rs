//! Choosing the model and its step.

use roofline_app::{Cx, Document, Draft, Form, FormId, capitalized};
use roofline_controls::{Choice, Field, Menu, choices, filled};
use roofline_core::hardware::Dtype;
use roofline_core::keyword::Keyword;
use roofline_core::scenario::{Call, Fault, Scenario, model_call, read_model};
use roofline_core::units::{Bytes, format};
use roofline_core::workload::transformer::{Dim, PRESETS};
use roofline_core::workload::{Model, Phase, Stored};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelFormPanel {
    pub presets: Menu,
    pub size: String,
    pub exact: String,
    pub phases: Menu,
    pub fields: Vec<Field>,
}

pub struct ModelForm;

impl Form for ModelForm {
    fn id(&self) -> FormId {
        FormId("model", 0)
    }

    fn apply(&self, document: &mut Document, drafts: &[Draft]) -> Result<(), Fault> {
        let call = document.scenario.model.as_deref().map(model_call).unwrap_or_default();
        let model = read_model(&filled(call, drafts, &|key| matches!(key, "batch" | "context" | "tensor")))?;
        document.scenario.widen_slice(model.tensor);
        document.scenario.model = Some(Box::new(model));
        Ok(())
    }
}

/// The step and the placement stay, and so does the width where it still divides the heads.
pub fn with_architecture(scenario: &Scenario, call: &Call) -> Result<Model, Fault> {
    let mut new = read_model(call)?;
    if let Some(old) = scenario.model.as_deref().cloned() {
        let dtypes = if new.preset.is_some() && old.preset.is_some() { old.dtypes } else { new.dtypes };
        new = Model { preset: new.preset, transformer: new.transformer, name: None, dtypes, ..old };
        new.tensor = if new.fault().is_some() { 1.0 } else { new.tensor };
    }
    Ok(new)
}

pub fn panel(cx: &Cx) -> Option<ModelFormPanel> {
    let (model, dtype) = (cx.scenario.model.as_deref()?, cx.scenario.dtype);
    let shape = &model.transformer;
    let field = |key: &str, label: &str, value: String, choices: Vec<Choice>| {
        let field = Field {
            key: key.into(),
            label: label.into(),
            value,
            choices,
            is_whole_number: true,
            is_varied: key == "batch",
            ..Field::default()
        };
        field.in_form(cx, ModelForm.id())
    };
    let precision = |stored: Stored, label: &str| {
        let default = if stored == Stored::Experts { "as weights" } else { dtype.name() };
        field(
            stored.name(),
            label,
            model.dtypes[stored.index()].map_or("", Keyword::name).into(),
            choices(default, Dtype::NAMES),
        )
    };
    let widths = (1..=256)
        .map(f64::from)
        .filter(|width| shape.get(Dim::Heads) % width == 0.0 && width.log2().fract() == 0.0);
    let widths =
        widths.chain((model.tensor.log2().fract() != 0.0 || model.tensor > 256.0).then_some(model.tensor));
    let widths =
        widths.map(|width| Choice::new(&format::count(width), &format::count(width))).collect::<Vec<_>>();
    let mut fields = vec![
        field("batch", "batch", format::count(model.batch), Vec::new()),
        field("context", "context", format::count(model.context), Vec::new()),
        field("tensor", "tensor-parallel", format::count(model.tensor), widths),
        precision(Stored::Weights, "weights"),
    ];
    fields.extend((model.phase != Phase::Train).then(|| precision(Stored::Cache, "KV cache")));
    fields.extend((shape.sparse_layers() > 0.0).then(|| precision(Stored::Experts, "experts")));
    let own = model.preset.is_none().then(|| Choice::new("", &format::shortened(model.name(), 30)));
    let (all, active) = (shape.parameters(), shape.active_parameters());
    let billions = |count: f64| {
        if count >= 1e9 {
            format!("{} billion", format::significant(count / 1e9, 3))
        } else {
            format!("{} million", format::significant(count / 1e6, 3))
        }
    };
    let active = if active < all { format!(", {} active", billions(active)) } else { String::new() };
    let cache = format::capacity(Bytes(shape.kv_bytes_a_token(model.dtype(Stored::Cache, dtype).size())));
    let presets = own.into_iter().chain(PRESETS.iter().map(|preset| Choice::new(preset.id, preset.name)));
    Some(ModelFormPanel {
        presets: Menu::new(model.preset.map_or("", |preset| preset.id), presets),
        size: format!("{} parameters{active}. {cache} of KV cache a token.", billions(all)),
        exact: format!("{} parameters", format::count(all)),
        phases: Menu::new(
            model.phase.name(),
            Phase::NAMES.iter().map(|phase| Choice::new(phase, &capitalized(phase))),
        ),
        fields,
    })
}
