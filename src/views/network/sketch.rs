//! Chips, links and hops as marks.

use roofline_chart::{Align, Canvas, Font, Ink, Key, Kind, Label, Mark, Offset, Point, Subject};
use serde::Deserialize;
use std::f64::consts::TAU;
use ts_rs::TS;

/// Which end of the path a tap on a chip moves.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum End {
    From,
    To,
    /// Each in turn.
    Next,
}

/// What the three kinds of fabric draw with.
pub struct Sketch<'a> {
    pub canvas: Canvas<'a>,
    pub ink: Ink,
    /// Empty while a task hides it.
    pub route: Vec<u32>,
    pub ends: [u32; 2],
}

impl Sketch<'_> {
    /// Marks are named by their order, which is steady while the shape is.
    pub fn key(&self) -> Key {
        Key::new("fabric").at(self.canvas.marks.len())
    }

    pub fn link(&mut self, points: &[Point], alpha: f64) {
        self.canvas.marks.push(Mark::line(self.key(), points, Ink::Muted, 1.0).faded(alpha));
    }

    pub fn hop(&mut self, points: &[Point]) {
        self.canvas.marks.push(Mark::line(self.key(), points, Ink::Text, 2.5));
    }

    pub fn shade(&mut self, corners: &[Point], alpha: f64) {
        self.canvas.marks.push(Mark::new(self.key(), Kind::Polygon, corners, self.ink).faded(alpha));
    }

    pub fn chip(&mut self, at: Point, radius: f64, subject: Option<Subject>) {
        self.canvas.marks.push(Mark { subject, ..Mark::disc(self.key(), at, self.ink, radius) });
    }

    /// A chip on the path. Its two ends are lettered.
    pub fn stop(&mut self, at: Point, radius: f64, letter: &str) {
        let radius = if letter.is_empty() { radius } else { 9.0 };
        self.canvas.marks.push(Mark::disc(self.key(), at, Ink::Text, radius));
        if !letter.is_empty() {
            let kind =
                Kind::Text { text: letter.into(), font: Font::STRONG, align: Align::Centre, width: 8.0 };
            self.canvas.marks.push(Mark::new(self.key(), kind, &[at], Ink::Surface));
        }
    }

    pub fn letter(&self, chip: u32) -> &'static str {
        ["A", "B"].into_iter().zip(self.ends).find(|&(_, end)| end == chip).map_or("", |(letter, _)| letter)
    }

    /// Centred on `at`. Of `texts`, the first that fits is used.
    pub fn caption(&mut self, at: Point, font: Font, texts: &[&str]) {
        let (key, whole, ink) =
            (self.key(), self.canvas.bounds, if font.is_bold { Ink::Text } else { Ink::Muted });
        _ = texts
            .iter()
            .any(|text| self.canvas.place(&Label::new(key, text, font, ink), whole, &[(at, Align::Centre)]));
    }
}

/// Place `at` of `count` on a circle, clockwise from the top.
pub fn on_circle(centre: Point, radius: f64, at: f64, count: u32) -> Point {
    let angle = TAU * at / f64::from(count);
    centre.offset(radius * angle.sin(), -radius * angle.cos())
}

pub fn hops(count: usize) -> String {
    format!("{count} hop{}", if count == 1 { "" } else { "s" })
}
