//! Ops that only move data, and those given directly as numbers.

use super::param::{choices, params};
use super::{Absent, Cost, Count, Key, OpDef, OpKind, Operand, Traffic};
use crate::hardware::{Tier, Unit};
use crate::units::{Bytes, FlopRate, Flops, Intensity};
use strum::{IntoStaticStr, VariantArray, VariantNames};

params! {
    pub struct Embedding {
        tokens: Count,
        d_model: Count,
        vocab: Option<Count> => or(Absent::Means("rows read")).setting(),
    }
}

pub static EMBEDDING: OpDef = OpDef {
    id: "embedding",
    title: "Embedding lookup",
    noun: "lookup",
    summary: "One row of a table gathered for each token",
    example: "tokens=8192,d_model=4096",
    kind: OpKind::Lookup,
    params: Embedding::PARAMS,
    operands: &[Operand::W, Operand::OUT],
    cost: |shape| {
        let Embedding { tokens, d_model, vocab } = Embedding::of(shape);
        let [w, out, _] = shape.sizes;
        let table = vocab.unwrap_or(tokens) * d_model * w;
        let operands =
            [Traffic::input(tokens * d_model * w).out_of(table), Traffic::output(tokens * d_model * out)];
        Cost::new(Unit::Vector, 0.0, &operands)
    },
    ..OpDef::PLAIN
};

params! {
    pub struct Copied {
        bytes: Bytes => qualified("each way"),
    }
}

pub static COPY: OpDef = OpDef {
    id: "copy",
    title: "Copy",
    noun: "copy",
    summary: "Bytes read and written, with no arithmetic",
    example: "bytes=32MiB",
    kind: OpKind::Copy,
    params: Copied::PARAMS,
    cost: |shape| {
        let Bytes(bytes) = Copied::of(shape).bytes;
        Cost::new(Unit::Vector, 0.0, &[Traffic::input(bytes), Traffic::output(bytes)])
    },
    fault: |shape| (Copied::of(shape).bytes == Bytes(0.0)).then_some("A copy needs more than 0 bytes."),
    ..OpDef::PLAIN
};

choices!(Unit);

params! {
    pub struct Custom {
        flops: Flops,
        bytes: Bytes,
        unit: Unit,
        /// Only the Profile view reads it, to weigh the time that could be saved.
        calls: Count => or(Absent::One).setting(),
        l1_bytes: Option<Bytes> => or(Absent::Off).setting(),
        l2_bytes: Option<Bytes> => or(Absent::Off).setting(),
        l3_bytes: Option<Bytes> => or(Absent::Off).setting(),
    }
}

impl Custom {
    /// By [`Tier::CACHES`].
    pub const CACHE_KEYS: [Key<Bytes>; 3] = [Self::l1_bytes(), Self::l2_bytes(), Self::l3_bytes()];
}

pub static CUSTOM: OpDef = OpDef {
    id: "custom",
    title: "Custom op",
    noun: "op",
    summary: "Your own FLOP and byte counts",
    example: "flops=40GFLOP,bytes=100MB",
    kind: OpKind::Counts,
    params: Custom::PARAMS,
    operands: &[Operand::X],
    cost: |shape| {
        let Custom { flops, bytes, unit, l1_bytes, l2_bytes, l3_bytes, .. } = Custom::of(shape);
        Cost {
            counted: [l1_bytes, l2_bytes, l3_bytes],
            ..Cost::new(unit, flops.0, &[Traffic::input(bytes.0)])
        }
    },
    formula: "as given",
    fault: |shape| {
        let Custom { flops, bytes, .. } = Custom::of(shape);
        (flops.0 == 0.0 && bytes.0 == 0.0).then_some("An op needs some flops or some bytes.")
    },
    ..OpDef::PLAIN
};

/// The level whose bytes a point's intensity counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum PointLevel {
    Hbm,
    L1,
    L2,
    L3,
}

impl PointLevel {
    pub fn tier(self) -> Tier {
        [Tier::Hbm, Tier::L1, Tier::Sram, Tier::L3][self as usize]
    }
}

choices!(PointLevel);

params! {
    pub struct Point {
        intensity: Intensity,
        /// With one, it is drawn there and not on the roof.
        rate: Option<FlopRate> => or(Absent::Means("on the roof")).setting().basic(true),
        level: PointLevel,
    }
}

pub static POINT: OpDef = OpDef {
    id: "point",
    title: "Point",
    noun: "point",
    summary: "An intensity with no shape. With a rate, it is drawn as given",
    example: "intensity=100",
    kind: OpKind::Point,
    params: Point::PARAMS,
    operands: &[],
    // Costed as the work on one byte of traffic, which gives the right rate and verdict.
    cost: |shape| {
        let Point { intensity, level, .. } = Point::of(shape);
        let (scratch, scratch_in) = (Traffic::input(1.0).out_of(0.0), level.tier());
        Cost { scratch, scratch_in, ..Cost::new(Unit::Matrix, intensity.0, &[]) }
    },
    ..OpDef::PLAIN
};
