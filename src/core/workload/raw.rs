//! Ops that only move data, and those given directly as numbers.

use super::param::{choices, params};
use super::{Absent, Cost, Count, OpDef, OpKind, Operand, Traffic};
use crate::hardware::Unit;
use crate::units::{Bytes, Flops, Intensity};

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
        /// Only the Measure view reads it, to weigh the time that could be saved.
        calls: Count => or(Absent::One).setting(),
    }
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
        let Custom { flops, bytes, unit, .. } = Custom::of(shape);
        Cost::new(unit, flops.0, &[Traffic::input(bytes.0)])
    },
    formula: "as given",
    fault: |shape| {
        let Custom { flops, bytes, .. } = Custom::of(shape);
        (flops.0 == 0.0 && bytes.0 == 0.0).then_some("An op needs some flops or some bytes.")
    },
    ..OpDef::PLAIN
};

params! {
    pub struct Point {
        intensity: Intensity,
    }
}

pub static POINT: OpDef = OpDef {
    id: "point",
    title: "Bare point",
    noun: "point",
    summary: "An intensity with no shape, dragged freely",
    example: "intensity=100",
    kind: OpKind::Point,
    params: Point::PARAMS,
    operands: &[],
    // Costed as the work on one byte of HBM traffic, which gives the right rate and verdict.
    cost: |shape| {
        let Intensity(intensity) = Point::of(shape).intensity;
        Cost { scratch: Traffic::input(1.0).out_of(0.0), ..Cost::new(Unit::Matrix, intensity, &[]) }
    },
    ..OpDef::PLAIN
};
