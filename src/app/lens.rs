//! How a task, or a simpler picture, comes between the reader and the view.

use crate::{AnyView, Cx, Document, Sentence};
use roofline_chart::{Layout, Scene};
use roofline_core::workload::Op;

pub trait Lens {
    fn scene(&self, view: &dyn AnyView, cx: &Cx, layout: Layout) -> Scene;

    fn sentence(&self, view: &dyn AnyView, cx: &Cx) -> Sentence;

    /// The document of a task as its author gave it, which comes back when the task ends.
    fn posed(&self) -> Option<&Document>;
}

/// Shown, and dragged, in place of a document that holds an answer. So no label, tip or table can give it away.
#[derive(Clone, Debug)]
pub struct StandIn {
    pub document: Document,
    /// The op in question.
    pub withheld: Option<Op>,
    /// The one op that can be moved.
    pub movable: Option<usize>,
}
