//! Which ops change sides between the two chips, and what happens to their floors.

use crate::analysis::{Handover, OpAnalysis};
use crate::scenario::built_in_ops;
use crate::units::format;
use crate::view::data::record;
use crate::view::{Data, State, describe};
use crate::workload::Op;

/// In order of rising intensity, so that those which change sides stand together.
const GALLERY: &str = "\
    add(n=16Mi,name=Residual add);\
    attention(q_len=1,kv_len=8192,batch=8,heads=32,kv_heads=8,head_dim=128,name=Decode attention);\
    matmul(m=32,k=8192,n=8192,name=Batch-32 matmul);\
    matmul(m=144,k=8192,n=8192,name=Batch-144 matmul);\
    moe(tokens=768,d_model=4096,d_ff=14336,experts=8,top_k=2,name=Expert layer);\
    conv2d(batch=32,height=56,width=56,c_in=64,c_out=64,kernel=3,name=3×3 convolution);\
    square_matmul(n=1200,name=1200³ matmul);\
    attention(q_len=2048,heads=32,kv_heads=8,head_dim=128,causal=true,name=Prefill attention);\
    square_matmul(n=8192,name=Training matmul)";

pub fn gallery() -> Vec<Op> {
    built_in_ops(GALLERY)
}

fn row(op: &OpAnalysis, action: &str, at: usize) -> Option<Data> {
    let (before, after) = (op.on[0].timing?, op.on.get(1)?.timing?);
    // An unpublished wire adds no time, which is nothing to compare.
    (before.seconds.0 > 0.0 && after.seconds.0 > 0.0).then_some(())?;
    let (old, new) = (before.limiter.bound(), after.limiter.bound());
    let times = format!("{} → {}", format::seconds(before.seconds), format::seconds(after.seconds));
    let verb = if action == "select-op" { "Select" } else { "Add to the chart:" };
    Some(record! {
        action: action,
        at: at,
        name: describe::op_name(&op.op),
        title: format!("{verb} {}", op.op.name()),
        flips: old != new,
        verdict: if old == new { format!("{old}-bound on both") } else { format!("{old} → {new}-bound") },
        times: (!op.op.def.is_point()).then_some(times),
        change: describe::speed_change(before.seconds, after.seconds).unwrap_or("no change".into()),
    })
}

pub fn groups(state: &State) -> Vec<Data> {
    let analysis = &state.analysis;
    let own =
        analysis.ops.iter().enumerate().filter_map(|(at, op)| row(op, "select-op", at)).collect::<Vec<_>>();
    let mut everyday = Vec::new();
    for (at, op) in gallery().iter().enumerate().filter(|(_, op)| !state.scenario.ops.contains(op)) {
        let op =
            OpAnalysis::new(op, &analysis.chips[state.shown_chips()], analysis.dtype, Handover::default());
        everyday.extend(row(&op, "add-from-gallery", at));
    }
    let groups =
        [("Your ops", own), ("Everyday ops", everyday)].into_iter().filter(|(_, rows)| !rows.is_empty());
    groups.map(|(title, rows)| record! { title: title, rows: rows }).collect::<Vec<_>>()
}
