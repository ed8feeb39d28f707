//! Tasks, readings and the glossary, which only the full module has.

use super::figure::Figure;
use super::{to_error, to_js, to_scenario};
use crate::keyword::Keyword;
use crate::view::{Primer, glossary};
use wasm_bindgen::prelude::*;

/// A number or a verdict of a scenario, as text.
#[wasm_bindgen]
pub fn reading(
    expression: &str,
    #[wasm_bindgen(unchecked_param_type = "string | [string, string | null][]")] scenario: &JsValue,
    exact: bool,
) -> Result<String, JsValue> {
    crate::teach::read(expression, &to_scenario(scenario)?, exact).map_err(to_error)
}

/// The scenario keys of one practice problem.
#[wasm_bindgen(unchecked_return_type = "[string, string][]")]
pub fn deal(seed: &str, position: usize, task: &str, ask: &str) -> Result<JsValue, JsValue> {
    let scenario = crate::teach::deal(seed, position, task, ask).map_err(to_error)?;
    Ok(to_js(&scenario.settings()))
}

#[wasm_bindgen(unchecked_return_type = "[title: string, spellings: string[], meaning: string][]")]
pub fn glossary() -> JsValue {
    to_js(&[glossary::TERMS, glossary::MORE_TERMS].concat())
}

#[wasm_bindgen]
impl Figure {
    /// Sets the `picture`, and poses the `task` unless there is none. Returns whether that was possible.
    pub fn pose(&mut self, picture: &str, task: Option<String>, ask: &str, within: &str) -> bool {
        self.screen.update(|state| {
            state.withdraw();
            state.primer = Primer::named(picture);
            task.is_none_or(|task| state.pose(&task, ask, within))
        })
    }
}
