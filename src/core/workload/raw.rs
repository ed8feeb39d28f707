//! Ops that only move data, and those given directly as numbers.

use super::{Cost, OpDef, Param, Traffic};
use crate::hardware::Unit;
use crate::keyword::Keyword;
use crate::units::Quantity;

pub static EMBEDDING: OpDef = OpDef {
    id: "embedding",
    title: "Embedding lookup",
    noun: "lookup",
    summary: "One row of a table gathered for each token",
    example: "tokens=8192,d_model=4096",
    params: &[
        Param::dimension("tokens"),
        Param::dimension("d_model"),
        Param::dimension("vocab").or("rows read").setting(),
    ],
    operands: &["w", "out"],
    cost: |shape| {
        let [tokens, d_model] = shape.dimensions();
        let [w, out, _] = shape.sizes;
        let table = shape.values[2].unwrap_or(tokens) * d_model * w;
        let operands =
            [Traffic::input(tokens * d_model * w).out_of(table), Traffic::output(tokens * d_model * out)];
        Cost::new(Unit::Vector, 0.0, &operands)
    },
    ..OpDef::PLAIN
};

pub static COPY: OpDef = OpDef {
    id: "copy",
    title: "Copy",
    noun: "copy",
    summary: "Bytes read and written, with no arithmetic",
    example: "bytes=32MiB",
    params: &[Param::amount("bytes", Quantity::Bytes)],
    cost: |shape| {
        let [bytes] = shape.dimensions();
        Cost::new(Unit::Vector, 0.0, &[Traffic::input(bytes), Traffic::output(bytes)])
    },
    fault: |shape| (shape.values[0] == Some(0.0)).then_some("A copy needs more than 0 bytes."),
    ..OpDef::PLAIN
};

pub static CUSTOM: OpDef = OpDef {
    id: "custom",
    title: "Custom op",
    noun: "op",
    summary: "Your own FLOP and byte counts",
    example: "flops=40GFLOP,bytes=100MB",
    params: &[
        Param::amount("flops", Quantity::Flops),
        Param::amount("bytes", Quantity::Bytes),
        Param::choice("unit", Unit::NAMES),
        // Only the Measure view reads it, to weigh the time that could be saved.
        Param::dimension("calls").or("1").setting(),
    ],
    operands: &["x"],
    cost: |shape| {
        let [flops, bytes] = shape.dimensions();
        Cost::new(
            if shape.is_switched(2) { Unit::Vector } else { Unit::Matrix },
            flops,
            &[Traffic::input(bytes)],
        )
    },
    formula: "as given",
    fault: |shape| (shape.dimensions() == [0.0; 2]).then_some("An op needs some flops or some bytes."),
    ..OpDef::PLAIN
};

pub static POINT: OpDef = OpDef {
    id: "point",
    title: "Bare point",
    noun: "point",
    summary: "An intensity with no shape, dragged freely",
    example: "intensity=100",
    params: &[Param::amount("intensity", Quantity::Intensity)],
    operands: &[],
    // Costed as the work on one byte of HBM traffic, which gives the right rate and verdict.
    cost: |shape| {
        let [intensity] = shape.dimensions();
        Cost { scratch: Traffic::input(1.0).out_of(0.0), ..Cost::new(Unit::Matrix, intensity, &[]) }
    },
    ..OpDef::PLAIN
};
