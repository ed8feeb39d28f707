//! Between JavaScript's values and ours.

use js_sys::{Array, Reflect};
use roofline_app::{Document, Refusal, Registry};
use roofline_core::scenario::{Problems, Setting};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A link, or its keys and their texts.
    #[wasm_bindgen(typescript_type = "string | [string, string | null][]")]
    pub type ScenarioInput;
}

pub fn to_js<T: Serialize>(value: &T) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

pub fn to_error(problems: Problems) -> JsValue {
    let error = js_sys::Error::new(&problems.to_string());
    _ = Reflect::set(&error, &"problems".into(), &to_js(&problems.0));
    error.into()
}

/// From `[key, text]` pairs. Any text that is not a string puts its key back to the default.
pub fn to_settings(pairs: &Array) -> Vec<Setting> {
    let setting = |pair: Array| (pair.get(0).as_string().unwrap_or_default(), pair.get(1).as_string());
    pairs.iter().map(|pair| setting(pair.unchecked_into())).collect()
}

pub fn to_document(registry: &Registry, input: &ScenarioInput) -> Result<Document, Refusal> {
    match input.as_string() {
        Some(text) => registry.parse(&text),
        None => registry.amended(Document::default(), &to_settings(input.unchecked_ref())),
    }
}

/// The analysis, or `"needsView"` where the registry lacks a view that the scenario names.
pub fn analyze(registry: &Registry, input: &ScenarioInput) -> Result<JsValue, JsValue> {
    match to_document(registry, input) {
        Ok(document) => Ok(to_js(&registry.report(&document))),
        Err(Refusal::NeedsView) => Ok(to_js(&roofline_app::Answer::NeedsView)),
        Err(Refusal::Problems(problems)) => Err(to_error(problems)),
    }
}
