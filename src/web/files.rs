//! Configs and profiles, which only the full module reads.

use super::figure::Figure;
use super::{to_error, to_js, to_settings};
use crate::import::{self, Choices, Loader};
use crate::scenario::{Problems, read_keyword};
use js_sys::Array;
use wasm_bindgen::prelude::*;

fn refusal(message: String) -> JsValue {
    to_error(Problems::one("file", message))
}

/// So that a file too large is refused before it is read.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(bytes: f64) -> Result<(), JsValue> {
    import::check_size(bytes).map_err(refusal)
}

#[wasm_bindgen(js_name = readModel)]
pub fn read_model(bytes: Vec<u8>) -> Result<JsValue, JsValue> {
    import::decode(bytes).and_then(|text| import::read_model(&text)).map(|file| to_js(&file)).map_err(refusal)
}

#[wasm_bindgen]
pub struct ProfileReader(Loader);

#[wasm_bindgen]
impl ProfileReader {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        decimal: Option<String>,
        #[wasm_bindgen(unchecked_param_type = "[string, string][]")] columns: &Array,
    ) -> Result<Self, JsValue> {
        let decimal = decimal
            .map(|mark| read_keyword(&mark, "decimal mark"))
            .transpose()
            .map_err(|error| refusal(error.into()))?;
        let columns = to_settings(columns)
            .into_iter()
            .map(|(column, reading)| (column, reading.unwrap_or_default()))
            .collect::<Vec<_>>();
        import::decode(bytes)
            .and_then(|text| Loader::new(text.into(), &Choices { decimal, columns }))
            .map(Self)
            .map_err(refusal)
    }

    /// The profile, or `undefined` while there is more to read.
    pub fn step(&mut self) -> Result<JsValue, JsValue> {
        let profile = self
            .0
            .step()
            .and_then(|profile| profile.map(|profile| profile.answered()).transpose())
            .map_err(refusal)?;
        Ok(profile.as_ref().map_or(JsValue::UNDEFINED, to_js))
    }
}

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&mut self, name: &str, bytes: Vec<u8>, keeps_view: bool) {
        self.screen.update(|state| state.open_file(name, bytes, keeps_view));
    }

    #[wasm_bindgen(js_name = refuseFile)]
    pub fn refuse_file(&mut self, name: &str, message: &str) {
        self.screen.update(|state| state.refuse_file(name, message));
    }

    /// Returns whether there is more to read.
    #[wasm_bindgen(js_name = readOn)]
    pub fn read_on(&mut self) -> bool {
        self.screen.update(|state| state.read_on())
    }
}
