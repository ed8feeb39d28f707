//! One element's half in Rust. No method calls back into the page, so none can be re-entered.

use super::canvas::Canvas;
use super::{to_error, to_js, to_settings};
use crate::keyword::Keyword;
use crate::view::{Action, Controls, Data, Ink, Palette, Point, Screen};
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, KeyboardEvent, PointerEvent};

/// How near a mark a mouse, or a finger, must be.
const MOUSE_REACH: f64 = 12.0;
const TOUCH_REACH: f64 = 22.0;

#[wasm_bindgen]
pub struct Figure {
    pub(super) screen: Screen,
    pub(super) canvas: Canvas,
    /// Lies over the canvas during a drag, with what moves.
    strip: Canvas,
    pub(super) is_dark: bool,
    palette: Palette,
    size: Point,
    /// The pointer that holds the op. Other fingers are ignored.
    pointer: i32,
}

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: HtmlCanvasElement, strip: HtmlCanvasElement) -> Result<Self, JsError> {
        let (canvas, strip) = Canvas::new(canvas)
            .zip(Canvas::new(strip))
            .ok_or_else(|| JsError::new("This browser gave no 2D canvas."))?;
        Ok(Self {
            screen: Screen::default(),
            canvas,
            strip,
            is_dark: false,
            palette: Palette::LIGHT,
            size: Point::default(),
            pointer: 0,
        })
    }

    pub fn scenario(&self) -> String {
        self.screen.state().public_scenario().to_string()
    }

    pub fn analysis(&self) -> JsValue {
        to_js(&crate::Report::new(self.screen.state().public_scenario()))
    }

    /// The error that is on show, or `undefined`.
    pub fn error(&self) -> JsValue {
        self.screen
            .state()
            .notice
            .as_ref()
            .map_or(JsValue::UNDEFINED, |notice| to_error(notice.problems.clone()))
    }

    pub fn load(&mut self, text: &str) -> bool {
        self.screen.update(|state| state.load(text))
    }

    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "[string, string | null][]")] pairs: &Array,
    ) -> bool {
        self.screen.update(|state| state.configure(&to_settings(pairs)))
    }

    pub fn act(&mut self, action: &str, argument: &str, text: &str) {
        if let Some(action) = Action::named(action).filter(|_| crate::IS_FULL) {
            self.screen.update(|state| state.update(action, argument, text));
        }
    }

    /// The names of the palette's colours, in the order that `dress` takes them.
    pub fn inks() -> String {
        Ink::all().map(Ink::name).collect::<Vec<_>>().join(" ")
    }

    /// `colours` has 0xRRGGBB for each that the page sets, and -1 for the rest. Returns the palette, as
    /// the text of a `style` attribute.
    pub fn dress(&mut self, is_dark: bool, font_family: String, colours: &[i32]) -> String {
        self.is_dark = is_dark;
        self.palette = if self.is_dark { Palette::DARK } else { Palette::LIGHT };
        for (ink, &colour) in Ink::all().zip(colours).filter(|(_, colour)| **colour >= 0) {
            self.palette.set(ink, colour as u32);
        }
        self.strip.set_font(font_family.clone());
        self.canvas.set_font(font_family);
        self.screen.invalidate();
        let variable = |ink: Ink| {
            let [red, green, blue] = self.palette.rgb(ink);
            format!("--{}:rgb({red},{green},{blue});", ink.name())
        };
        Ink::all().map(variable).collect()
    }

    /// `handle` is the op whose handle the event came from. Returns whether an op is being dragged.
    pub fn pointer(&mut self, event: &PointerEvent, handle: Option<usize>) -> bool {
        let bounds = self.canvas.element.get_bounding_client_rect();
        // The ratio is not 1 inside a scaled slide.
        let ratio = self.size.x / bounds.width().max(1.0);
        let at = Point {
            x: (f64::from(event.client_x()) - bounds.left()) * ratio,
            y: (f64::from(event.client_y()) - bounds.top()) * ratio,
        };
        let is_touch = event.pointer_type() == "touch";
        let reach = if is_touch { TOUCH_REACH } else { MOUSE_REACH };
        match (event.type_().as_str(), self.screen.is_dragging()) {
            (_, true) if event.pointer_id() != self.pointer => {}
            ("pointermove", true) => self.screen.drag_to(at.x),
            ("pointerup" | "lostpointercapture", true) => self.screen.release(false),
            ("pointercancel", true) => self.screen.release(true),
            ("pointerdown", false) if event.button() == 0 => {
                self.pointer = event.pointer_id();
                self.screen.grab(at, handle, reach);
            }
            ("pointerup", false) if event.button() == 0 => self.screen.tap(at, reach),
            ("pointermove", false) if !is_touch => {
                self.screen.point_at(handle.is_none().then_some(at), reach)
            }
            // A finger leaves as soon as it lifts, and what it tapped should stay identified.
            ("pointerleave", false) if !is_touch => self.screen.point_at(None, reach),
            ("pointercancel", false) => self.screen.point_at(None, reach),
            _ => {}
        }
        self.screen.is_dragging()
    }

    /// Returns whether the key was used.
    pub fn key(&mut self, event: &KeyboardEvent, handle: usize) -> bool {
        let is_shortcut = event.alt_key() || event.ctrl_key() || event.meta_key();
        !is_shortcut && self.screen.press(handle, &event.key(), event.shift_key())
    }

    pub fn focus(&mut self, handle: usize) {
        if handle != self.screen.state().selected {
            self.screen.update(|state| state.select(handle));
        }
    }

    pub fn blur(&mut self) {
        self.screen.calm();
    }

    pub fn selected(&self) -> usize {
        self.screen.state().selected
    }

    /// What the templates show, or `undefined` if that has not changed.
    pub fn panel(&mut self, controls: &str) -> JsValue {
        self.screen
            .panel(Controls::named(controls).unwrap_or(Controls::Minimal))
            .as_ref()
            .map_or(JsValue::UNDEFINED, to_js)
    }

    /// Paints, and returns what lies over the canvas. Nothing eases when `now` is left out.
    pub fn paint(&mut self, width: f64, height: f64, pixel_ratio: f64, now: Option<f64>) -> JsValue {
        self.size = Point { x: width, y: height };
        let is_dragging = self.screen.is_dragging();
        let scene = self.screen.scene(self.size, now, &|text, font| self.canvas.measure(text, font));
        let strip =
            if is_dragging { self.strip.paint_strip(scene, &self.palette, pixel_ratio) } else { None };
        self.canvas.paint(scene, strip.is_some(), &self.palette, pixel_ratio);
        let mut overlay = self.screen.overlay();
        overlay.set(
            "strip",
            strip.map(|rect| [rect.left, rect.top, rect.width(), rect.height()].map(Data::from).to_vec()),
        );
        to_js(&overlay)
    }
}
