//! The one transform between data and screen.

use crate::{Point, Rect, within};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LogScale {
    /// The powers of ten at the two ends.
    pub powers: [f64; 2],
    pub pixels: [f64; 2],
}

impl LogScale {
    pub fn pixels_a_decade(&self) -> f64 {
        (self.pixels[1] - self.pixels[0]) / (self.powers[1] - self.powers[0])
    }

    pub fn at(&self, value: f64) -> f64 {
        self.pixels[0] + (value.log10() - self.powers[0]) * self.pixels_a_decade()
    }

    /// The same, but at the nearer end for a value off the scale.
    pub fn pinned(&self, value: f64) -> f64 {
        let [start, end] = self.pixels;
        within(self.at(value), start.min(end), start.max(end))
    }

    pub fn value(&self, pixel: f64) -> f64 {
        10f64.powf(self.powers[0] + (pixel - self.pixels[0]) / self.pixels_a_decade())
    }

    /// Whole powers of ten, thinned until they are `apart` pixels from each other.
    pub fn decades(&self, apart: f64) -> impl Iterator<Item = i32> {
        let stride = (apart / self.pixels_a_decade().abs()).ceil().max(1.0) as i32;
        (self.powers[0].ceil() as i32..=self.powers[1].floor() as i32)
            .filter(move |power| power % stride == 0)
    }
}

/// A chart's axes, and the choices of layout that must hold still during a drag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frame {
    pub x: LogScale,
    pub y: LogScale,
    /// Which of each line's names to use.
    pub name_length: usize,
    /// Whether the names stand in a column right of the plot, for want of room on the lines.
    pub has_gutter: bool,
    /// During a drag, the [`Handle::lane`](crate::Handle) of the pill that is held.
    pub held_lane: Option<usize>,
}

impl Frame {
    pub fn plot(&self) -> Rect {
        Rect { x0: self.x.pixels[0], y0: self.y.pixels[1], x1: self.x.pixels[1], y1: self.y.pixels[0] }
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        Point::new(self.x.at(x), self.y.at(y))
    }
}
