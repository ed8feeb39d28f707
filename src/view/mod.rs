//! From a scenario to what is on screen, with no browser in sight.
//!
//! An [`Action`] or a gesture changes the [`State`]. The state gives a [`Scene`], which is painted,
//! and a panel of [`Data`], which is bound to the templates.

pub mod chart;
mod controls;
mod data;
mod describe;
mod facts;
mod generations;
mod geometry;
pub mod glossary;
mod measure;
mod memory;
mod model;
mod network;
mod palette;
mod panel;
mod primer;
mod roofline;
mod scene;
mod screen;
mod slider;
mod state;
mod task;
mod text;

pub use data::Data;
pub use generations::SIDE_BY_SIDE;
pub use geometry::{Point, Rect};
pub use network::End;
pub use palette::{Ink, Palette};
pub use panel::Controls;
pub use primer::Primer;
pub use scene::{Align, Backdrop, Handle, Kind, Mark, Scene, Subject};
pub use screen::Screen;
pub use state::{Action, State};
pub use text::{Font, Measure, typical_width};

use crate::scenario::View;

/// The light module has only the Roofline view, and the element never gives it another.
fn shown(state: &State) -> View {
    if crate::IS_FULL { state.scenario.view } else { View::Roofline }
}

/// The picture of `state`, `size` CSS pixels large. A drag passes the `frozen` axes that it began with.
pub fn scene(state: &State, size: Point, frozen: Option<chart::Frame>, measure: Measure) -> Scene {
    let whole = Rect::of_size(size);
    if let Some(primer) = primer(state) {
        return primer::scene(state, primer, whole, measure);
    }
    let plan_of: fn(&State) -> chart::Plan = match shown(state) {
        View::Roofline | View::Lessons => roofline::plan,
        View::Generations => return generations::scene(state, whole, frozen, measure),
        View::Memory => memory::plan,
        View::Model => return model::scene(state, whole, measure),
        View::Measure => return measure::scene(state, whole, measure),
        View::Network => match network::plan_of(state) {
            Some(plan_of) => plan_of,
            None => return network::diagram(state, whole, measure),
        },
    };
    if let Some(task) = state.task() {
        return task::chart(state, task, plan_of, whole, frozen, measure);
    }
    let mut scene = chart::draw(&plan_of(state), whole, frozen, measure);
    // A small profile's kernels are ops. A large one's are there too, as the ground for the ops.
    if crate::IS_FULL && state.files.kernels.is_some() && shown(state) == View::Roofline {
        scene.backdrop = Some(measure::backdrop(state, scene.frame));
    }
    scene
}

fn primer(state: &State) -> Option<Primer> {
    state.primer.filter(|_| crate::IS_FULL)
}

/// The view's sentence, as plain text.
pub fn description(state: &State) -> String {
    Data::from(sentence(state)).words()
}

fn sentence(state: &State) -> text::Sentence {
    if let Some(primer) = primer(state) {
        return primer::sentence(state, primer);
    }
    match shown(state) {
        View::Roofline | View::Lessons => roofline::sentence(state),
        View::Generations => generations::sentence(state),
        View::Memory => memory::sentence(state),
        View::Network => network::sentence(state),
        View::Model => model::sentence(state),
        View::Measure => measure::sentence(state),
    }
}
