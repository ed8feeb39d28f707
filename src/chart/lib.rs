//! Scales, marks, labels and hit-testing, and the painter. Nothing here knows what a roofline is.

mod geometry;
mod labels;
mod layout;
mod paint;
mod palette;
mod scale;
mod scene;
mod slider;
mod subject;
mod text;

pub use geometry::{Clip, Offset, Point, Rect, Size, within};
pub use labels::{Canvas, Label};
pub use layout::{Layout, SIDE_BY_SIDE};
pub use paint::{Brush, printable};
pub use palette::{Ink, Palette};
pub use scale::{Frame, LogScale};
pub use scene::{Align, Backdrop, Handle, Key, Kind, Mark, Scene};
pub use slider::Slider;
pub use subject::Subject;
pub use text::{Font, Measure, typical_width};
