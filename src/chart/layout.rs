//! The room that a picture is drawn in.

use crate::{Frame, Measure, Rect};

/// From this width two charts stand side by side. The style sheets set the height to match.
pub const SIDE_BY_SIDE: f64 = 700.0;

#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub area: Rect,
    /// During a drag, the axes that it began with.
    pub frozen: Option<Frame>,
    pub measure: Measure<'a>,
}
