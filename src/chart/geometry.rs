//! What charts need beyond kurbo, in CSS pixels from the top left.

pub use kurbo::{Point, Rect, Size};

/// Like `f64::clamp`, but `low` wins where the bounds cross, as they do in a very small chart.
pub fn within(value: f64, low: f64, high: f64) -> f64 {
    value.min(high).max(low)
}

pub trait Offset {
    fn offset(self, x: f64, y: f64) -> Self;
}

impl Offset for Point {
    fn offset(self, x: f64, y: f64) -> Self {
        self + (x, y)
    }
}

pub trait Clip {
    fn corners(self) -> [Point; 4];
    /// Unlike kurbo's `overlaps`, two that only touch do not.
    fn collides(self, other: Self) -> bool;
    /// The shares of the way from `from` to `to` at which the segment enters and leaves.
    fn crossing(self, from: Point, to: Point) -> Option<(f64, f64)>;
    /// The part inside of a path that enters at most once. plotters would clamp its points, which bends a slope.
    fn clip(self, path: &[Point]) -> Vec<Point>;
}

impl Clip for Rect {
    fn corners(self) -> [Point; 4] {
        let Self { x0, y0, x1, y1 } = self;
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
    }

    fn collides(self, other: Self) -> bool {
        self.x0 < other.x1 && other.x0 < self.x1 && self.y0 < other.y1 && other.y0 < self.y1
    }

    fn crossing(self, from: Point, to: Point) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0f64, 1f64);
        for (start, end, low, high) in [(from.x, to.x, self.x0, self.x1), (from.y, to.y, self.y0, self.y1)] {
            if start != end {
                let (a, b) = ((low - start) / (end - start), (high - start) / (end - start));
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if start < low || start > high {
                return None;
            }
        }
        (enter < leave).then_some((enter, leave))
    }

    fn clip(self, path: &[Point]) -> Vec<Point> {
        let mut inside = Vec::new();
        for pair in path.windows(2) {
            if let Some((enter, leave)) = self.crossing(pair[0], pair[1]) {
                if inside.is_empty() {
                    inside.push(pair[0].lerp(pair[1], enter));
                }
                inside.push(pair[0].lerp(pair[1], leave));
            }
        }
        inside
    }
}
