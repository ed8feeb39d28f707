//! The built-in chips. A figure that is not listed is unknown.

mod others;
mod sources;
mod tpus;

pub(super) use sources::V8;

use super::{Figure, Origin, Spec};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Family {
    /// v2 and v3, from before the TPU line split in two.
    #[strum(serialize = "early TPU")]
    EarlyTpu,
    #[strum(serialize = "efficiency TPU")]
    EfficiencyTpu,
    #[strum(serialize = "large-pod TPU")]
    PodTpu,
    #[strum(serialize = "NVIDIA GPU")]
    Nvidia,
    #[strum(serialize = "AMD GPU")]
    Amd,
    #[strum(serialize = "AWS accelerator")]
    Aws,
}

/// How the chips of a pod are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Fabric {
    #[strum(serialize = "2D torus")]
    Torus2d,
    #[strum(serialize = "3D torus")]
    Torus3d,
    #[strum(serialize = "Boardfly")]
    Boardfly,
    Switched,
    #[strum(serialize = "full mesh")]
    FullMesh,
}

impl Family {
    pub fn is_tpu(self) -> bool {
        self <= Self::PodTpu
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    pub id: &'static str,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub family: Family,
    pub fabric: Option<Fabric>,
    /// How the chips of one host are arranged. Empty where it is unknown.
    pub host_shape: &'static str,
    /// What a reader could get wrong about this part. May be empty.
    pub remark: &'static str,
    pub figures: &'static [Figure],
    /// The rounded figures that courses quote, which replace their namesakes above.
    pub textbook: &'static [Figure],
}

impl Entry {
    pub fn figure(&self, spec: Spec) -> Option<&'static Figure> {
        self.figures.iter().find(|figure| figure.spec == spec)
    }

    /// The id, the name and the aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.id, self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

const fn figure(spec: Spec, value: f64, origin: &'static Origin) -> Figure {
    Figure { spec, value, origin }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    tpus::ENTRIES.iter().chain(others::ENTRIES)
}

/// A chip's name without case or separators, so that `TPU v5e` and `tpu-v5e` compare equal.
pub fn folded(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_ascii_lowercase()).collect()
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let wanted = folded(name);
    entries().find(|entry| {
        let prefix = if entry.family.is_tpu() { "tpu" } else { "" };
        let wanted = wanted.strip_prefix(prefix).unwrap_or(&wanted);
        entry.names().map(folded).any(|known| known.strip_prefix(prefix).unwrap_or(&known) == wanted)
    })
}

/// The first entries are the TPUs, oldest first.
pub const TPU_COUNT: usize = tpus::ENTRIES.len();
