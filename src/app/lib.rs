//! A figure with no browser in sight: its document, its history, and the trait that every view has.
//!
//! A message or a gesture changes the [`Document`]. The view on show turns that into a scene, which
//! is painted, and a typed panel, which its template renders.

mod app;
pub mod ceilings;
pub mod collective;
mod context;
mod dataset;
pub mod describe;
mod document;
mod erased;
mod example;
mod files;
pub mod glossary;
mod handoff;
mod history;
mod lens;
mod link;
pub mod look;
pub mod marks;
mod opening;
mod overlay;
mod pace;
mod panel;
mod rail;
mod registry;
pub mod roofs;
mod screen;
mod sentence;
mod sheet;
pub mod specks;
mod steering;
pub mod sweeps;
mod tip;
mod typing;
mod undoing;
pub mod verdict;
mod view;

pub use app::{App, Notice};
pub use context::{Cx, Shown, Steady};
pub use dataset::Dataset;
pub use document::{Document, FIRST_VIEW};
pub use erased::AnyView;
pub use files::{File, Origin};
pub use handoff::Handoff;
pub use lens::{Lens, StandIn};
pub use link::{LinkKeys, Refusal, by_name, read_keyword_or, read_place};
pub use opening::Answer;
pub use overlay::{Glide, Overlay};
pub use pace::Due;
pub use panel::FigurePanel;
pub use rail::Rail;
pub use registry::{Registrar, Registry, Tab};
pub use screen::Screen;
pub use sentence::{Sentence, capitalized};
pub use sheet::{Cell, Sheet};
pub use steering::{Move, OpSteering, Press, Spoken, Steering};
pub use tip::{OnChart, Tip};
pub use typing::{Draft, Drafts, Form, FormId};
pub use view::{Chips, Effect, Job, PerMenu, Scope, SliceMenu, Tasks, View};
