//! Matmuls, and the ops that are matmuls underneath.

use super::collective::{self, AXES, OVER};
use super::{Cost, OpDef, Param, Shape, Shard, Traffic};
use crate::hardware::Unit;
use crate::keyword::Keyword;
use crate::units::{Bytes, Flops};

const OPERANDS: &[&str] = &["x", "w", "out"];
const TILE_M: Param = Param::dimension("tile_m").or("all of m").setting();
const TILE_N: Param = Param::dimension("tile_n").or("all of n").setting();
const TILE_K: Param = Param::dimension("tile_k").or("all of k").setting();
const PAD: Param = Param::choice("pad", &["false", "true"]);
/// The accumulator tile is fp32 whatever the operands are.
const ACCUMULATOR_SIZE: f64 = 4.0;

/// A matmul's settings, which follow its dimensions in the parameter list.
struct Tiling {
    m: Option<f64>,
    n: Option<f64>,
    k: Option<f64>,
    pad_to: Option<f64>,
}

impl Tiling {
    fn of(shape: &Shape, first: usize) -> Self {
        let pad_to = shape.edge.filter(|_| shape.is_switched(first + 3));
        Self { m: shape.values[first], n: shape.values[first + 1], k: shape.values[first + 2], pad_to }
    }

    /// `at` gives the positions of m, k and n among the parameters.
    fn cost(&self, shape: &Shape, at: [usize; 3]) -> Cost {
        let dimensions: [f64; 3] = shape.dimensions();
        let [m, k, n] = at.map(|at| dimensions[at]);
        let [x, w, out] = shape.sizes;
        let passes = |at, tile: Option<f64>| tile.map_or(1.0, |tile| shape.passes(at, tile));
        let padded = |at| self.pad_to.map_or(dimensions[at], |edge| shape.blocks(at, edge) * edge);
        let operands = [
            Traffic::input(m * k * x).read_times(passes(at[2], self.n)),
            Traffic::input(k * n * w).read_times(passes(at[0], self.m)),
            Traffic::output(m * n * out),
        ];
        let mut cost = Cost::new(Unit::Matrix, 2.0 * m * k * n, &operands);
        cost.executed = Flops(2.0 * m * padded(at[1]) * padded(at[2]));
        if self.m.or(self.n).or(self.k).is_some() {
            let within = |length: f64, tile: Option<f64>| length.min(tile.unwrap_or(length));
            let (m, k, n) = (within(m, self.m), within(k, self.k), within(n, self.n));
            // Two of each tile, so that one loads while the other is used.
            cost.buffers = Bytes(2.0 * (m * k * x + k * n * w + m * n * out) + m * n * ACCUMULATOR_SIZE);
        }
        cost
    }
}

const SHARD: usize = 7;

fn shard(shape: &Shape) -> Shard {
    Shard::ALL[shape.values[SHARD].unwrap_or(0.0) as usize]
}

pub static MATMUL: OpDef = OpDef {
    id: "matmul",
    title: "Matmul",
    noun: "matmul",
    summary: "Inputs x [m × k] times weights w [k × n]",
    example: "m=448,k=8192,n=8192",
    params: &[
        Param::dimension("m").called("batch"),
        Param::dimension("k"),
        Param::dimension("n"),
        TILE_M,
        TILE_N,
        TILE_K,
        PAD,
        Param::choice("shard", Shard::NAMES),
        AXES,
        OVER,
    ],
    operands: OPERANDS,
    cost: |shape| collective::sharded(Tiling::of(shape, 3).cost(shape, [0, 1, 2]), shard(shape), shape),
    fault: |shape| {
        let is_given =
            |params: std::ops::Range<usize>| shape.values[params].iter().any(|value| *value > Some(0.0));
        match shard(shape) {
            Shard::None => is_given(SHARD + 1..SHARD + 3).then_some(
                "axes and over say where a sharded matmul runs. Give shard too, or leave them out.",
            ),
            _ if is_given(3..SHARD) => {
                Some("Tiles and padding are for a matmul on one chip. Leave them out, or shard.")
            }
            _ => collective::axes_fault(shape, SHARD + 1),
        }
    },
    factors: |shape| {
        let [m, k, n] = shape.dimensions();
        vec![if shard(shape) == Shard::Data { 4.0 } else { 2.0 }, m, k, n]
    },
    formula: "2 · m · k · n",
    steps: |shape, vary| {
        let tiling = Tiling::of(shape, 3);
        match vary {
            0 => [tiling.m, None, None],
            1 => [tiling.pad_to, None, None],
            _ => [tiling.n, tiling.pad_to, None],
        }
    },
    ..OpDef::PLAIN
};

pub static SQUARE_MATMUL: OpDef = OpDef {
    id: "square_matmul",
    title: "Square matmul",
    noun: "matmul",
    summary: "[n × n] · [n × n]: all three dimensions grow together",
    example: "n=1200",
    params: &[Param::dimension("n"), TILE_M, TILE_N, TILE_K, PAD],
    operands: OPERANDS,
    cost: |shape| Tiling::of(shape, 1).cost(shape, [0; 3]),
    factors: |shape| {
        let [n] = shape.dimensions();
        vec![2.0, n, n, n]
    },
    formula: "2 · n · n · n",
    steps: |shape, _| {
        let tiling = Tiling::of(shape, 1);
        [tiling.m, tiling.n, tiling.pad_to]
    },
    ..OpDef::PLAIN
};

/// The expected number of experts that at least one token picks, under uniform routing.
fn experts_touched(tokens: f64, experts: f64, top_k: f64) -> f64 {
    if tokens == 1.0 {
        return top_k;
    }
    // E · (1 − (1 − k/E)^tokens), in a form that keeps its digits when k/E is tiny.
    -experts * (tokens * (-top_k / experts).ln_1p()).exp_m1()
}

pub static MOE: OpDef = OpDef {
    id: "moe",
    title: "Mixture of experts",
    noun: "expert layer",
    summary: "Gated MLPs, of which each token uses top_k, routed uniformly",
    example: "tokens=1024,d_model=4096,d_ff=14336,experts=8,top_k=2",
    params: &[
        Param::dimension("tokens"),
        Param::dimension("d_model"),
        Param::dimension("d_ff"),
        Param::dimension("experts"),
        Param::dimension("top_k"),
    ],
    operands: OPERANDS,
    cost: |shape| {
        let [tokens, d_model, d_ff, experts, top_k] = shape.dimensions();
        let [x, w, out] = shape.sizes;
        let expert = 3.0 * d_model * d_ff;
        let operands = [
            Traffic::input(tokens * d_model * x),
            Traffic::input(experts_touched(tokens, experts, top_k) * expert * w).out_of(experts * expert * w),
            Traffic::output(tokens * d_model * out),
        ];
        Cost::new(Unit::Matrix, 2.0 * tokens * top_k * expert, &operands)
    },
    factors: |shape| {
        let [tokens, d_model, d_ff, _, top_k] = shape.dimensions();
        vec![6.0, tokens, top_k, d_model, d_ff]
    },
    formula: "6 · tokens · top_k · d_model · d_ff",
    at_most: |_| &[(4, 3)],
    ..OpDef::PLAIN
};

fn conv_outputs(shape: &Shape) -> f64 {
    let [batch, _, _, _, c_out, _, stride] = shape.dimensions();
    batch * shape.blocks(1, stride) * shape.blocks(2, stride) * c_out
}

pub static CONV2D: OpDef = OpDef {
    id: "conv2d",
    title: "2D convolution",
    noun: "convolution",
    summary: "A square kernel over images, with “same” padding",
    example: "batch=2,height=14,width=14,c_in=512,c_out=512,kernel=3",
    params: &[
        Param::dimension("batch"),
        Param::dimension("height"),
        Param::dimension("width"),
        Param::dimension("c_in"),
        Param::dimension("c_out"),
        Param::dimension("kernel"),
        Param { is_basic: false, ..Param::dimension("stride").or("1") },
    ],
    operands: OPERANDS,
    cost: |shape| {
        let [batch, height, width, c_in, c_out, kernel] = shape.dimensions();
        let [x, w, out] = shape.sizes;
        let (outputs, taps) = (conv_outputs(shape), kernel * kernel * c_in);
        let operands = [
            Traffic::input(batch * height * width * c_in * x),
            Traffic::input(taps * c_out * w),
            Traffic::output(outputs * out),
        ];
        Cost::new(Unit::Matrix, 2.0 * outputs * taps, &operands)
    },
    factors: |shape| {
        let [_, _, _, c_in, _, kernel] = shape.dimensions();
        vec![2.0, conv_outputs(shape), kernel, kernel, c_in]
    },
    formula: "2 · outputs · kernel · kernel · c_in",
    steps: |shape, vary| [shape.values[6].filter(|_| matches!(vary, 1 | 2)), None, None],
    ..OpDef::PLAIN
};
