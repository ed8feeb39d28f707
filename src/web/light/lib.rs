//! The entry point of an embedded Roofline figure.

use roofline_views::first_view;
use roofline_web_figure::{Figure, ScenarioInput};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(js_name = createFigure)]
pub fn create_figure(canvas: HtmlCanvasElement, strip: HtmlCanvasElement) -> Result<Figure, JsError> {
    Figure::new(first_view(), canvas, strip)
}

#[wasm_bindgen(unchecked_return_type = "import('#results').Analysis | 'needsView'")]
pub fn analyze(scenario: &ScenarioInput) -> Result<JsValue, JsValue> {
    roofline_web_figure::analyze(&first_view(), scenario)
}
