use strum::{IntoStaticStr, VariantArray, VariantNames};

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

/// Which slices of a torus have wraparound links, and whether the maker says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrapping {
    /// In 2D an axis that spans the pod, and in 3D a slice of whole cubes.
    Published,
    AssumedWholePod,
    AssumedWholeCubes,
}
