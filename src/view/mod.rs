//! From a scenario to what is on screen, with no browser in sight.
//!
//! An [`Action`] or a gesture changes the [`State`]. The state gives a [`Scene`], which is painted,
//! and a panel of [`Data`], which is bound to the templates.

pub mod chart;
mod controls;
mod data;
mod describe;
mod geometry;
mod palette;
mod panel;
mod roofline;
mod scene;
mod screen;
mod state;
mod text;

pub use data::Data;
pub use geometry::{Point, Rect};
pub use palette::{Ink, Palette};
pub use panel::Controls;
pub use scene::{Align, Handle, Kind, Mark, Scene, Subject};
pub use screen::Screen;
pub use state::{Action, State};
pub use text::{Font, Measure, typical_width};

use crate::scenario::View;

/// The picture of `state`, `size` CSS pixels large. A drag passes the `frozen` axes that it began with.
pub fn scene(state: &State, size: Point, frozen: Option<chart::Frame>, measure: Measure) -> Scene {
    match state.scenario.view {
        View::Roofline => chart::draw(&roofline::plan(state), size, frozen, measure),
    }
}
