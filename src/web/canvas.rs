//! The canvas: its resolution, its font and its painting.

use crate::paint::Brush;
use crate::view::{Backdrop, Font, Mark, Palette, Scene};
use plotters_canvas::CanvasBackend;
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Characters are measured once, at this size, and scaled.
const MEASURED_SIZE: f64 = 100.0;
/// Browsers refuse or blank a canvas with many more pixels than this.
const MOST_PIXELS: f64 = 16e6;

pub struct Canvas {
    pub element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    pub font_family: String,
    widths: RefCell<Vec<(char, bool, f64)>>,
    /// A backdrop as last painted, off screen.
    layer: RefCell<Option<(Backdrop, Palette, HtmlCanvasElement)>>,
}

impl Canvas {
    pub fn new(element: HtmlCanvasElement) -> Option<Self> {
        let context = element.get_context("2d").ok()??.unchecked_into();
        Some(Self {
            element,
            context,
            font_family: "sans-serif".into(),
            widths: RefCell::default(),
            layer: RefCell::default(),
        })
    }

    pub fn set_font(&mut self, family: String) {
        self.font_family = family;
        self.widths.get_mut().clear();
    }

    /// plotters measures by inserting a `<span>`, which is slow, and wrong under a strict CSP.
    pub fn measure(&self, text: &str, font: Font) -> f64 {
        let mut widths = self.widths.borrow_mut();
        let mut width_of = |c: char| {
            if let Some(known) = widths.iter().find(|known| (known.0, known.1) == (c, font.is_bold)) {
                return known.2;
            }
            let weight = if font.is_bold { "bold" } else { "normal" };
            self.context.set_font(&format!("{weight} {MEASURED_SIZE}px {}", self.font_family));
            let width = self
                .context
                .measure_text(c.encode_utf8(&mut [0; 4]))
                .map_or(MEASURED_SIZE, |metrics| metrics.width());
            widths.push((c, font.is_bold, width));
            width
        };
        text.chars().map(&mut width_of).sum::<f64>() * font.size / MEASURED_SIZE
    }

    pub fn paint(&self, scene: &Scene, palette: &Palette, pixel_ratio: f64) {
        // plotters has whole coordinates only, so draw at twice the CSS pixels or more. A whole
        // multiple of the screen's ratio scales down without blur.
        let wanted = pixel_ratio * (2.0 / pixel_ratio).ceil();
        let scale = wanted.min((MOST_PIXELS / (scene.size.x * scene.size.y)).sqrt());
        let (width, height) = ((scene.size.x * scale).round(), (scene.size.y * scale).round());
        if (self.element.width(), self.element.height()) != (width as u32, height as u32) {
            self.element.set_width(width as u32);
            self.element.set_height(height as u32);
        }
        self.context.clear_rect(0.0, 0.0, width, height);
        let brush = Brush { palette, font_family: &self.font_family, scale, font_scale: scale };
        let paint = |canvas: &HtmlCanvasElement, marks: &[Mark]| {
            CanvasBackend::with_canvas_object(canvas.clone())
                .map(|mut backend| brush.paint(marks, &mut backend))
        };
        let Some(backdrop) = scene.backdrop.as_ref().filter(|_| crate::IS_FULL) else {
            self.layer.take();
            paint(&self.element, &scene.marks);
            return;
        };
        let (ground, rest) = scene.marks.split_at(scene.ground());
        let kept = self.layer.take().filter(|(known, colours, layer)| {
            (known, colours, layer.width()) == (backdrop, palette, width as u32)
        });
        let layer = kept.map(|(.., layer)| layer).or_else(|| {
            let layer = self.element.clone_node().ok()?.unchecked_into();
            paint(&layer, &backdrop.0).map(|_| layer)
        });
        paint(&self.element, ground);
        if let Some(layer) = layer {
            _ = self.context.draw_image_with_html_canvas_element(&layer, 0.0, 0.0);
            self.layer.replace(Some((backdrop.clone(), *palette, layer)));
        }
        paint(&self.element, rest);
    }
}
