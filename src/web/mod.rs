//! The browser's side: JavaScript values and events in, canvas and plain data out. No arithmetic.

mod canvas;
mod figure;
#[cfg(feature = "full")]
mod files;
mod math;
#[cfg(feature = "full")]
mod share;
#[cfg(feature = "full")]
mod teach;

use crate::scenario::{Problems, Scenario, Setting};
use js_sys::{Array, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn to_js<T: Serialize>(value: &T) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

fn to_error(problems: Problems) -> JsValue {
    let error = js_sys::Error::new(&problems.to_string());
    _ = Reflect::set(&error, &"problems".into(), &to_js(&problems.0));
    error.into()
}

/// From `[key, text]` pairs. Any text that is not a string puts its key back to the default.
fn to_settings(pairs: &Array) -> Vec<Setting> {
    let setting = |pair: Array| (pair.get(0).as_string().unwrap_or_default(), pair.get(1).as_string());
    pairs.iter().map(|pair| setting(pair.unchecked_into())).collect()
}

fn to_scenario(input: &JsValue) -> Result<Scenario, JsValue> {
    match input.as_string() {
        Some(text) => Scenario::parse(&text),
        None => Scenario::default().with(&to_settings(input.unchecked_ref())),
    }
    .map_err(to_error)
}

#[wasm_bindgen]
pub fn analyze(
    #[wasm_bindgen(unchecked_param_type = "string | [string, string | null][]")] scenario: &JsValue,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&crate::Report::new(&to_scenario(scenario)?)))
}

#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn catalog() -> JsValue {
    to_js(&crate::catalog())
}
