//! Ops that chips do together: the collectives, and a matmul that is sharded over chips.

use super::{Cost, OpDef, Param, Shape, Traffic};
use crate::hardware::{Unit, Wire};
use crate::keyword::Keyword;
use crate::units::{Bytes, Flops, Quantity};
use strum::{IntoStaticStr, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Collective {
    AllGather,
    ReduceScatter,
    AllReduce,
    AllToAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Shard {
    None,
    Data,
    Fsdp,
    Tensor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exchange {
    pub kind: Collective,
    /// Of the whole array.
    pub bytes: Bytes,
}

pub const AXES: Param = Param::choice("axes", &["all", "x", "y", "z", "xy", "xz", "yz", "xyz"]);
pub const OVER: Param = Param::choice("over", Wire::NAMES);

/// `first` is the position of `axes`, which `over` follows.
pub fn axes_fault(shape: &Shape, first: usize) -> Option<&'static str> {
    (shape.values[first] > Some(0.0) && shape.values[first + 1] > Some(0.0))
        .then_some("Axes are those of one slice. Leave out axes, or over.")
}

/// One chip's part of a matmul whose whole, on one chip, costs `whole`.
pub fn sharded(whole: Cost, shard: Shard, shape: &Shape) -> Cost {
    let [x, w, out] = whole.operands;
    let part = shape.share / shape.members;
    let (kind, array, passes) = match shard {
        Shard::None => return whole,
        Shard::Data => (Collective::AllReduce, w, 2.0),
        Shard::Fsdp => (Collective::AllGather, w, 1.0),
        Shard::Tensor => (Collective::ReduceScatter, out, 1.0),
    };
    let parts = [(x, part), (w, if shard == Shard::Data { shape.share } else { part }), (out, part)];
    let operands = parts.map(|(traffic, part)| {
        let bytes = Bytes(traffic.held.0 * part);
        match shard {
            // The backward pass is two matmuls. It reads x and w, writes their gradients, and reads out's twice.
            Shard::Data if traffic.written.0 > 0.0 => Traffic::input(bytes.0).read_times(2.0),
            Shard::Data => Traffic { read: bytes, written: bytes, held: bytes },
            _ => Traffic {
                read: Bytes(traffic.read.0 * part),
                written: Bytes(traffic.written.0 * part),
                held: bytes,
            },
        }
    });
    let flops = Flops(passes * whole.flops.0 * part);
    Cost { flops, executed: flops, operands, exchange: Some(Exchange { kind, bytes: array.held }), ..whole }
}

fn cost(shape: &Shape, kind: Collective) -> Cost {
    let [bytes] = shape.dimensions();
    let held = bytes * shape.share / if kind == Collective::AllToAll { shape.members } else { 1.0 };
    Cost {
        exchange: Some(Exchange { kind, bytes: Bytes(bytes) }),
        scratch: Traffic::default().out_of(held),
        ..Cost::new(Unit::Vector, 0.0, &[])
    }
}

const PLAIN: OpDef = OpDef {
    example: "bytes=32MiB",
    params: &[
        Param::amount("bytes", Quantity::Bytes),
        Param { is_basic: true, ..AXES },
        Param { is_basic: true, ..OVER },
    ],
    operands: &[],
    fault: |shape| match shape.values[0] {
        Some(0.0) => Some("A collective needs more than 0 bytes."),
        _ => axes_fault(shape, 1),
    },
    ..OpDef::PLAIN
};

pub static ALL_GATHER: OpDef = OpDef {
    id: "all_gather",
    title: "All-gather",
    noun: "all-gather",
    summary: "Each chip has a piece of an array, and gets all of it",
    cost: |shape| cost(shape, Collective::AllGather),
    ..PLAIN
};

pub static REDUCE_SCATTER: OpDef = OpDef {
    id: "reduce_scatter",
    title: "Reduce-scatter",
    noun: "reduce-scatter",
    summary: "Each chip has an array, and gets a piece of their sum",
    cost: |shape| cost(shape, Collective::ReduceScatter),
    ..PLAIN
};

pub static ALL_REDUCE: OpDef = OpDef {
    id: "all_reduce",
    title: "All-reduce",
    noun: "all-reduce",
    summary: "Each chip has an array, and gets all of their sum",
    cost: |shape| cost(shape, Collective::AllReduce),
    ..PLAIN
};

pub static ALL_TO_ALL: OpDef = OpDef {
    id: "all_to_all",
    title: "All-to-all",
    noun: "all-to-all",
    summary: "Each chip has a piece of an array, and sends a part of it to each other chip",
    cost: |shape| cost(shape, Collective::AllToAll),
    ..PLAIN
};
