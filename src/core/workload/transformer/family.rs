//! The architectures that are counted exactly, compiled from `data/families.toml`.

use super::Dim;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// A way in which an architecture departs from Llama's, that no key of its config tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// One learned logit for each head.
    AttentionSinks,
    /// On every projection and every norm.
    BiasesThroughout,
    /// On the router too.
    ExpertBiases,
    /// With no width given, the MLP is four times the hidden size.
    FourfoldMlp,
    LearnedPositions,
    /// A norm after the attention and the MLP, as well as before.
    PostNorms,
    QkvBias,
    QueryKeyNorms,
    UngatedMlp,
}

struct Architecture {
    global_period: Option<u32>,
    traits: &'static [Trait],
    defaults: &'static [(Dim, u32)],
}

include!(concat!(env!("OUT_DIR"), "/families.rs"));

impl Family {
    pub fn has(self, wanted: Trait) -> bool {
        self.architecture().traits.contains(&wanted)
    }

    /// `None` for a dimension that this family's code does not read.
    pub fn default(self, dim: Dim) -> Option<f64> {
        dim.among(self.architecture().defaults)
    }

    /// One layer in this many sees all the keys. With no such period, every layer has the window.
    pub fn global_period(self) -> Option<f64> {
        self.architecture().global_period.map(f64::from)
    }

    pub(super) fn sliding_layers(self, layers: f64) -> f64 {
        layers - self.global_period().map_or(0.0, |period| (layers / period).floor())
    }
}
