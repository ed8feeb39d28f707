//! Meshes and tori, in closed form.

use std::fmt;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// A 2D shape has a third length of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edges {
    pub lengths: [u32; 3],
    pub axes: usize,
}

impl Edges {
    pub fn chips(&self) -> u32 {
        self.lengths.iter().product()
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, length) in self.lengths[..self.axes].iter().enumerate() {
            write!(out, "{}{length}", if at > 0 { "x" } else { "" })?;
        }
        Ok(())
    }
}

/// Which of x, y and z are chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes(pub [bool; 3]);

impl Axes {
    pub const ALL: Self = Self([true; 3]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub edges: Edges,
    pub wraps: [bool; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum GridKind {
    Mesh,
    /// Flat, and wrapped along one axis only.
    Cylinder,
    Torus,
}

impl Grid {
    pub fn kind(&self) -> GridKind {
        match (self.edges.axes, self.wraps.iter().filter(|&&wraps| wraps).count()) {
            (_, 0) => GridKind::Mesh,
            (2, 1) => GridKind::Cylinder,
            _ => GridKind::Torus,
        }
    }

    /// Each chosen axis that has more than one chip: its length, and 2 if it wraps or else 1.
    fn lines(&self, axes: Axes) -> impl Iterator<Item = (u32, u32)> {
        let Self { edges: Edges { lengths, .. }, wraps } = *self;
        (0..3)
            .filter(move |&at| axes.0[at] && lengths[at] > 1)
            .map(move |at| (lengths[at], 1 + u32::from(wraps[at])))
    }

    pub fn members(&self, axes: Axes) -> u32 {
        self.lines(axes).map(|(length, _)| length).product()
    }

    pub fn diameter(&self, axes: Axes) -> u32 {
        self.lines(axes).map(|(length, ways)| if ways == 2 { length / 2 } else { length - 1 }).sum()
    }

    /// The links over which the worst-placed chip can receive.
    pub fn inlets(&self, axes: Axes) -> u32 {
        self.lines(axes).map(|(_, ways)| ways).sum()
    }

    /// The links across the narrowest cut into halves.
    pub fn bisection(&self, axes: Axes) -> u32 {
        self.lines(axes).map(|(length, ways)| self.members(axes) / length * ways).min().unwrap_or(0)
    }

    pub fn mean_hops(&self) -> f64 {
        // The mean along one axis, a chip with itself included. A ring's length is always even.
        let along = |(length, ways): (u32, u32)| {
            let length = f64::from(length);
            if ways == 2 { length / 4.0 } else { (length * length - 1.0) / (3.0 * length) }
        };
        let chips = f64::from(self.edges.chips());
        self.lines(Axes::ALL).map(along).fold(0.0, |sum, hops| sum + hops) * chips / (chips - 1.0).max(1.0)
    }

    /// x counts fastest.
    pub fn place(&self, chip: u32) -> [u32; 3] {
        let [x, y, _] = self.edges.lengths;
        [chip % x, chip / x % y, chip / (x * y)]
    }

    pub fn chip(&self, [x, y, z]: [u32; 3]) -> u32 {
        x + self.edges.lengths[0] * (y + self.edges.lengths[1] * z)
    }

    /// The chip farthest from the first.
    pub fn farthest(&self) -> u32 {
        self.chip(std::array::from_fn(|at| self.diameter(Axes(std::array::from_fn(|axis| axis == at)))))
    }

    /// Along x, then y, then z, and round the wraparound only where that is shorter.
    pub fn route(&self, from: u32, to: u32) -> Vec<u32> {
        let (mut here, end) = (self.place(from), self.place(to));
        let mut route = vec![from];
        for at in 0..3 {
            let length = self.edges.lengths[at];
            let goes_round = self.wraps[at] && 2 * here[at].abs_diff(end[at]) > length;
            let step = if (end[at] > here[at]) != goes_round { 1 } else { length - 1 };
            while here[at] != end[at] {
                here[at] = (here[at] + step) % length;
                route.push(self.chip(here));
            }
        }
        route
    }
}
