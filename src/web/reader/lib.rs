//! The reading worker's entry point: bytes in, and bytes or JSON out, which cross between threads cheaply.
//!
//! A file that cannot be read throws its message, as a string.

use js_sys::Function;
use roofline_core::scenario::read_keyword;
use roofline_import::{self as import, Choices, ModelReport, ProfileReport};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

/// [`Choices`] as a caller wrote them, so that a misspelt mark gets a suggestion.
#[derive(Default, Deserialize)]
#[serde(default)]
struct GivenChoices {
    decimal: Option<String>,
    columns: Vec<(String, String)>,
}

fn read_choices(json: &str) -> Result<Choices, String> {
    let GivenChoices { decimal, columns } =
        serde_json::from_str(json).map_err(|error| format!("The choices cannot be read: {error}."))?;
    let decimal = decimal.map(|mark| read_keyword(&mark, "decimal mark")).transpose()?;
    Ok(Choices { decimal, columns })
}

fn telling(on_progress: &Function) -> impl FnMut(f64) {
    |share| _ = on_progress.call1(&JsValue::NULL, &share.into())
}

fn to_json(report: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(report).map_err(|error| error.to_string())
}

/// A packed `Opened`, for the page's own wasm.
#[wasm_bindgen]
pub fn open(
    bytes: &[u8],
    choices: &str,
    expects_config: bool,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: &Function,
) -> Result<Vec<u8>, String> {
    Ok(import::open(bytes, &read_choices(choices)?, expects_config, &mut telling(on_progress))?.pack())
}

#[wasm_bindgen(js_name = readProfile)]
pub fn read_profile(
    bytes: &[u8],
    choices: &str,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] on_progress: &Function,
) -> Result<String, String> {
    let profile = import::read_profile(bytes, &read_choices(choices)?, &mut telling(on_progress))?;
    to_json(&ProfileReport::from(profile))
}

#[wasm_bindgen(js_name = readModel)]
pub fn read_model(bytes: &[u8]) -> Result<String, String> {
    to_json(&ModelReport::from(import::read_model(&import::decode(bytes)?)?))
}
