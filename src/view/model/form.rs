//! Choosing the model and its step.

use crate::hardware::Dtype;
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::controls::{Field, option, options};
use crate::view::data::record;
use crate::view::state::Form;
use crate::view::text::capitalized;
use crate::view::{Action, Data, State};
use crate::workload::transformer::{Dim, PRESETS};
use crate::workload::{Phase, Stored};

pub fn form(state: &State) -> Option<Data> {
    let (model, dtype) = (state.model()?, state.scenario.dtype);
    let shape = &model.transformer;
    let field = |key: &str, label: &str, value: String, options: Vec<Data>| {
        let field = Field {
            key: key.into(),
            label: label.into(),
            value,
            options,
            is_whole_number: true,
            is_varied: key == "batch",
            ..Field::default()
        };
        field.in_form(state, Form::Model, Action::ModelField)
    };
    let precision = |stored: Stored, label: &str| {
        let default = if stored == Stored::Experts { "as weights" } else { dtype.name() };
        field(
            stored.name(),
            label,
            model.dtypes[stored.index()].map_or("", Keyword::name).into(),
            options(default, Dtype::NAMES),
        )
    };
    let widths = (1..=256)
        .map(f64::from)
        .filter(|width| shape.get(Dim::Heads) % width == 0.0 && width.log2().fract() == 0.0);
    let widths =
        widths.chain((model.tensor.log2().fract() != 0.0 || model.tensor > 256.0).then_some(model.tensor));
    let widths = widths.map(|width| option(&format::count(width), &format::count(width))).collect::<Vec<_>>();
    let mut fields = vec![
        field("batch", "batch", format::count(model.batch), Vec::new()),
        field("context", "context", format::count(model.context), Vec::new()),
        field("tensor", "tensor-parallel", format::count(model.tensor), widths),
        precision(Stored::Weights, "weights"),
    ];
    fields.extend((model.phase != Phase::Train).then(|| precision(Stored::Cache, "KV cache")));
    fields.extend((shape.sparse_layers() > 0.0).then(|| precision(Stored::Experts, "experts")));
    let own = model.preset.is_none().then(|| option("", &format::shortened(model.name(), 30)));
    let (all, active) = (shape.parameters(), shape.active_parameters());
    let billions = |count: f64| {
        if count >= 1e9 {
            format!("{} billion", format::significant(count / 1e9, 3))
        } else {
            format!("{} million", format::significant(count / 1e6, 3))
        }
    };
    let active = if active < all { format!(", {} active", billions(active)) } else { String::new() };
    let cache = format::capacity(crate::units::Bytes(
        shape.kv_bytes_a_token(model.dtype(Stored::Cache, dtype).size()),
    ));
    let phase = |&phase: &Phase| record! { value: phase.name(), label: capitalized(phase.name()), isCurrent: phase == model.phase };
    Some(record! {
        preset: model.preset.map_or("", |preset| preset.id),
        presets: own.into_iter().chain(PRESETS.iter().map(|preset| option(preset.id, preset.name))).collect::<Vec<_>>(),
        size: format!("{} parameters{active}. {cache} of KV cache a token.", billions(all)),
        exact: format!("{} parameters", format::count(all)),
        phases: Phase::ALL.iter().map(phase).collect::<Vec<_>>(),
        fields: fields,
    })
}
