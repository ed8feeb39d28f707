use super::{Cost, OpDef, Param, Shape, Traffic};
use crate::hardware::Unit;
use crate::units::Bytes;

const Q_LEN: usize = 0;
const KV_LEN: usize = 1;
const BATCH: usize = 2;
const HEADS: usize = 3;
const KV_HEADS: usize = 4;
const CAUSAL: usize = 6;
const WINDOW: usize = 7;
const FUSED: usize = 8;

fn is_causal(shape: &Shape) -> bool {
    shape.is_switched(CAUSAL) || shape.values[WINDOW].is_some()
}

/// Query-key pairs, and the key positions that any query sees. The queries are the last of the keys.
fn pairs_and_keys(shape: &Shape) -> (f64, f64) {
    let [queries] = shape.dimensions();
    let keys = shape.values[KV_LEN].unwrap_or(queries);
    if !is_causal(shape) {
        return (queries * keys, keys);
    }
    let window = shape.values[WINDOW].unwrap_or(keys).min(keys);
    let earlier = keys - queries;
    // The first queries see every key so far, one more each; the rest see a full window.
    let growing = (window - earlier).max(0.0);
    let pairs = growing * earlier + growing * (growing + 1.0) / 2.0 + (queries - growing) * window;
    (pairs, keys.min(window + queries - 1.0))
}

fn cost(shape: &Shape) -> Cost {
    let [q_len, _, batch, heads, _, head_dim] = shape.dimensions();
    let kv_heads = shape.values[KV_HEADS].unwrap_or(heads);
    let [q, kv, out] = shape.sizes;
    let (pairs, keys) = pairs_and_keys(shape);
    let query_elements = batch * heads * q_len * head_dim;
    let operands = [
        Traffic::input(query_elements * q),
        Traffic::input(2.0 * batch * kv_heads * keys * head_dim * kv),
        Traffic::output(query_elements * out),
    ];
    let mut cost = Cost::new(Unit::Matrix, 4.0 * pairs * head_dim * heads * batch, &operands);
    let is_unfused = shape.is_switched(FUSED);
    if is_unfused {
        let both = Bytes(2.0 * pairs * heads * batch * shape.size);
        cost.scratch = Traffic { read: both, written: both, held: both };
    }
    cost
}

pub static ATTENTION: OpDef = OpDef {
    id: "attention",
    title: "Attention",
    noun: "attention",
    summary: "Queries against keys and values. Decode is q_len 1",
    example: "q_len=512,heads=32,kv_heads=8,head_dim=128",
    params: &[
        Param::dimension("q_len"),
        Param::dimension("kv_len").or("as q_len"),
        Param::dimension("batch").or("1"),
        Param::dimension("heads"),
        Param::dimension("kv_heads").or("as heads"),
        Param::dimension("head_dim"),
        Param::choice("causal", &["false", "true"]),
        Param { is_basic: false, ..Param::dimension("window").or("none") },
        Param::choice("fused", &["true", "false"]),
    ],
    operands: &["q", "kv", "out"],
    cost,
    factors: |shape| {
        let [_, _, batch, heads, _, head_dim] = shape.dimensions();
        vec![4.0, pairs_and_keys(shape).0, head_dim, heads, batch]
    },
    formula: "4 · pairs · head_dim · heads · batch",
    at_most: |shape| {
        if is_causal(shape) { &[(KV_HEADS, HEADS), (Q_LEN, KV_LEN)] } else { &[(KV_HEADS, HEADS)] }
    },
    default_vary: |shape| if shape.values[Q_LEN] == Some(1.0) { BATCH } else { Q_LEN },
    fault: |shape| {
        (shape.values[WINDOW].is_some() && shape.values[CAUSAL] == Some(0.0))
            .then_some("A window is always causal. Leave out the window, or causal=false.")
    },
    ..OpDef::PLAIN
};
