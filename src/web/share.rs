//! Exports, which only the full module has.

use super::canvas::Canvas;
use super::figure::Figure;
use super::{to_error, to_scenario};
use crate::export::{self, Picture};
use crate::view::State;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(js_name = renderSvg)]
pub fn render_svg(
    #[wasm_bindgen(unchecked_param_type = "string | [string, string | null][]")] scenario: &JsValue,
    width: Option<f64>,
    height: Option<f64>,
    is_dark: bool,
) -> Result<String, JsValue> {
    export::svg(&State::new(to_scenario(scenario)?), &Picture { width, height, is_dark }).map_err(to_error)
}

#[wasm_bindgen]
impl Figure {
    /// `format` is `svg`, `csv`, `snippet` or `iframe`. The last two refer to `address`.
    pub fn export(&self, format: &str, address: &str) -> String {
        let state = self.screen.state();
        match format {
            "svg" => export::svg(state, &self.picture()).unwrap_or_default(),
            "csv" => export::csv(state),
            "iframe" => export::iframe(state, address),
            _ => export::snippet(state, address),
        }
    }

    /// Paints the exported picture on another canvas, in this figure's font.
    #[wasm_bindgen(js_name = exportTo)]
    pub fn export_to(&self, canvas: HtmlCanvasElement) {
        let Some(mut canvas) = Canvas::new(canvas) else { return };
        canvas.set_font(self.canvas.font_family.clone());
        let picture = self.picture();
        if let Ok(scene) = picture.scene(self.screen.state(), &|text, font| canvas.measure(text, font)) {
            canvas.paint(&scene, false, &picture.palette(), 2.0);
        }
    }

    fn picture(&self) -> Picture {
        Picture { is_dark: self.is_dark, ..Picture::default() }
    }
}
