//! Screen space, in CSS pixels from the top left.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

/// Like `f64::clamp`, but `low` wins where the bounds cross, as they do in a very small chart.
pub fn within(value: f64, low: f64, high: f64) -> f64 {
    value.min(high).max(low)
}

impl Point {
    pub fn towards(self, other: Self, share: f64) -> Self {
        point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)
    }

    pub fn offset(self, x: f64, y: f64) -> Self {
        point(self.x + x, self.y + y)
    }

    pub fn distance(self, other: Self) -> f64 {
        let (x, y) = (self.x - other.x, self.y - other.y);
        (x * x + y * y).sqrt()
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = (self.x - from.x) * (to.x - from.x) + (self.y - from.y) * (to.y - from.y);
        let length = from.distance(to).max(1e-9);
        self.distance(from.towards(to, within(along / (length * length), 0.0, 1.0)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self { left: centre.x, top: centre.y, right: centre.x, bottom: centre.y }
            .grown(width / 2.0, height / 2.0)
    }

    pub fn of_size(size: Point) -> Self {
        Self { left: 0.0, top: 0.0, right: size.x, bottom: size.y }
    }

    pub fn grown(self, x: f64, y: f64) -> Self {
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y }
    }

    /// The smallest that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        point((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn corners(self) -> Vec<Point> {
        let Self { left, top, right, bottom } = self;
        vec![point(left, top), point(right, top), point(right, bottom), point(left, bottom)]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    /// The shares of the way from `from` to `to` at which the segment enters and leaves.
    pub fn crossing(self, from: Point, to: Point) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0f64, 1f64);
        for (start, end, low, high) in
            [(from.x, to.x, self.left, self.right), (from.y, to.y, self.top, self.bottom)]
        {
            if start != end {
                let (a, b) = ((low - start) / (end - start), (high - start) / (end - start));
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if start < low || start > high {
                return None;
            }
        }
        (enter < leave).then_some((enter, leave))
    }

    /// The part inside of a path that enters at most once. plotters would clamp its points, which bends a slope.
    pub fn clip(self, path: &[Point]) -> Vec<Point> {
        let mut inside = Vec::new();
        for pair in path.windows(2) {
            if let Some((enter, leave)) = self.crossing(pair[0], pair[1]) {
                if inside.is_empty() {
                    inside.push(pair[0].towards(pair[1], enter));
                }
                inside.push(pair[0].towards(pair[1], leave));
            }
        }
        inside
    }
}
