use crate::hardware::topology::Slice;
use crate::hardware::{Chip, Spec, Wire};
use serde::Serialize;
use ts_rs::TS;

/// One slice, of whole chips whatever `per` is. Null is unknown, or has no meaning on this fabric.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Slice")]
pub struct SliceReport {
    /// "4x4x8", "32 groups", "2 nodes of 8".
    pub shape: String,
    /// "3D torus", "2D mesh", "Boardfly", "switched".
    pub kind: &'static str,
    pub chips: f64,
    pub devices: f64,
    pub hosts: Option<f64>,
    /// Of 4x4x4 chips: 2x2x1 is 1/16.
    pub cubes: Option<f64>,
    /// For each axis. Empty where there are none.
    pub wraps: Vec<bool>,
    pub diameter: f64,
    pub mean_hops: f64,
    /// One way.
    pub bisection_bandwidth: Option<f64>,
    /// Of all its HBM.
    pub capacity: Option<f64>,
}

impl SliceReport {
    pub fn new(chip: &Chip, slice: Slice) -> Self {
        const CUBE: f64 = 64.0;
        let chips = f64::from(slice.chips());
        let wraps = match slice {
            Slice::Grid(grid) => grid.wraps[..grid.edges.axes].to_vec(),
            _ => Vec::new(),
        };
        let rate = |wire| chip.wire_rate(wire).map(|rate| rate.0);
        Self {
            shape: slice.shape(),
            kind: slice.kind(),
            chips,
            devices: chips * chip.devices,
            hosts: chip.value(Spec::HostChips).map(|each| (chips / each).ceil()),
            cubes: (wraps.len() == 3).then_some(chips / CUBE),
            wraps,
            diameter: slice.diameter().into(),
            mean_hops: slice.mean_hops(),
            bisection_bandwidth: slice.bisection(rate(Wire::Ici), rate(Wire::Dcn)),
            capacity: chip.value(Spec::Capacity).map(|each| each * chips * chip.devices / chip.devices_shown),
        }
    }
}
