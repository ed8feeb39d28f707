//! Which unit of a chip runs an op at a given precision, and how fast.

use super::{Chip, Dtype, Figure, Spec, Status};
use crate::keyword::Keyword;
use crate::units::{FlopRate, Intensity};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Unit {
    Matrix,
    Vector,
}

/// The unit that ends up doing an op's arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Engine {
    pub unit: Unit,
    /// The precision that it runs at, which may be wider than the one asked for.
    pub dtype: Dtype,
    /// With the chip's efficiency applied.
    pub peak: FlopRate,
    pub figure: Figure,
}

impl Engine {
    pub fn is_provisional(&self) -> bool {
        self.figure.origin.status == Status::Provisional
    }

    /// Whether a matrix peak stands in for a vector peak that is not published.
    pub fn is_assumed(&self) -> bool {
        self.unit == Unit::Vector && matches!(self.figure.spec, Spec::Peak(_))
    }
}

impl Chip {
    /// `None` when the chip has no figure for this precision, nor for one that can stand in.
    pub fn engine(&self, unit: Unit, dtype: Dtype) -> Option<Engine> {
        match unit {
            Unit::Matrix => self.matrix_engine(dtype),
            Unit::Vector => self.vector_engine(dtype),
        }
    }

    /// The highest matrix peak that it has. Of equals, the widest precision.
    pub fn fastest_engine(&self) -> Option<Engine> {
        let engines = Dtype::ALL.iter().filter_map(|&dtype| self.native(dtype));
        engines.reduce(|best, engine| if engine.peak > best.peak { engine } else { best })
    }

    pub fn ridge(&self, engine: &Engine) -> Intensity {
        engine.peak / self.bandwidth()
    }

    fn engine_from(&self, spec: Spec, unit: Unit, dtype: Dtype) -> Option<Engine> {
        let figure = *self.figure(spec)?;
        Some(Engine { unit, dtype, peak: FlopRate(figure.value * self.efficiency), figure })
    }

    fn native(&self, dtype: Dtype) -> Option<Engine> {
        self.engine_from(Spec::Peak(dtype), Unit::Matrix, dtype)
    }

    // Where the catalogue has both a matrix and a vector figure at fp32 or fp64, the matrix one is
    // the faster, so trying it first takes the fastest unit.
    fn matrix_engine(&self, dtype: Dtype) -> Option<Engine> {
        self.native(dtype).or_else(|| match dtype {
            Dtype::Fp4 => self.matrix_engine(Dtype::Fp8),
            Dtype::Int4 => self.matrix_engine(Dtype::Int8),
            Dtype::Fp8 | Dtype::Int8 => self.matrix_engine(Dtype::Bf16),
            Dtype::Bf16 => self.native(Dtype::Fp16),
            Dtype::Fp16 => self.native(Dtype::Bf16),
            Dtype::Fp32 | Dtype::Tf32 if self.is_tpu() => self.native(Dtype::Bf16),
            Dtype::Tf32 => self.matrix_engine(Dtype::Fp32),
            Dtype::Fp32 => self.engine_from(Spec::VectorPeak, Unit::Vector, dtype),
            Dtype::Fp64 => self.engine_from(Spec::VectorPeakFp64, Unit::Vector, dtype),
        })
    }

    fn vector_engine(&self, dtype: Dtype) -> Option<Engine> {
        let from = |spec| self.engine_from(spec, Unit::Vector, dtype);
        if dtype == Dtype::Fp64 {
            return from(Spec::VectorPeakFp64).or_else(|| from(Spec::Peak(dtype)));
        }
        // No vector unit beats its chip's matrix unit, so that peak keeps the floor a floor.
        from(Spec::VectorPeak).or_else(|| from(Spec::Peak(Dtype::Bf16))).or_else(|| from(self.any_peak()?))
    }

    /// A custom chip has one peak, at whatever the scenario's precision is.
    fn any_peak(&self) -> Option<Spec> {
        Dtype::ALL.iter().map(|&dtype| Spec::Peak(dtype)).find(|&spec| self.figure(spec).is_some())
    }
}
