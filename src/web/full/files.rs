//! What the reading worker has made of a file, into a figure.

use roofline_app::File;
use roofline_import::Opened;
use roofline_web_figure::{Figure, from_js};
use wasm_bindgen::prelude::*;

/// `number` comes back in any job that asks for the file again. Returns whether it was taken.
#[wasm_bindgen(js_name = showFile)]
pub fn show_file(
    figure: &mut Figure,
    name: String,
    number: u32,
    packed: &[u8],
    #[wasm_bindgen(unchecked_param_type = "import('#panels').Origin")] origin: JsValue,
) -> Result<bool, JsValue> {
    let contents = Opened::unpack(packed)
        .ok_or_else(|| JsError::new("The page and its reader are of different versions."))?;
    let file = File { name, number, contents, origin: from_js(origin)? };
    Ok(figure.update(|app| app.open_file(file)))
}

#[wasm_bindgen(js_name = refuseFile)]
pub fn refuse_file(figure: &mut Figure, name: &str, message: &str) {
    figure.update(|app| app.refuse_file(name, message));
}
