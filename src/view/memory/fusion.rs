//! Ops apart and ops fused, side by side.

use super::WORTHWHILE;
use crate::analysis::{Analysis, Total};
use crate::units::format;
use crate::view::data::record;
use crate::view::{Data, State, describe, roofline};
use crate::workload::{Attention, Op};

pub fn is_unfused(op: &Op) -> bool {
    op.get(Attention::fused()) == Some(false)
}

pub fn with_fusion(op: &Op, is_fused: bool) -> Op {
    let mut op = op.clone();
    op.set(Attention::fused(), (!is_fused).then_some(false));
    op
}

fn total(state: &State, ops: &[Op], is_fused: bool) -> Option<Total> {
    let chip = state.analysis.chips[state.scenario.focus].clone();
    Analysis::new(vec![chip], ops, state.scenario.dtype, is_fused).total(0)
}

/// The scenario's ops apart, and fused.
pub fn totals(state: &State) -> Option<[Total; 2]> {
    Some([total(state, &state.scenario.ops, false)?, total(state, &state.scenario.ops, true)?])
}

/// The two totals as bars, the one in force marked.
fn bars(labels: [&str; 2], [apart, fused]: [Total; 2], is_on: bool) -> Vec<Data> {
    let longest = apart.seconds.0.max(fused.seconds.0);
    vec![
        roofline::bar(labels[0], Some(apart.seconds), longest, !is_on),
        roofline::bar(labels[1], Some(fused.seconds), longest, is_on),
    ]
}

fn saving([apart, fused]: [Total; 2]) -> String {
    let (before, after) = (format::si(apart.bytes.0, "B"), format::si(fused.bytes.0, "B"));
    match fused.bytes < apart.bytes {
        true => format!("Fusing cuts HBM traffic from {before} to {after}."),
        false => "Nothing passes from one op to the next through HBM, so fusing saves none.".into(),
    }
}

fn chain(state: &State) -> Option<Data> {
    let (is_on, at) = (state.scenario.fuse, state.scenario.focus);
    let timed = || state.analysis.ops.iter().filter(|op| !op.op.def.is_point());
    timed().nth(1)?;
    let totals @ [apart, fused] = totals(state)?;
    let longest = apart.seconds.0.max(fused.seconds.0);
    let steps = timed().map(|op| {
        roofline::bar(
            &describe::op_name(&op.op),
            op.on[at].timing.map(|timing| timing.seconds),
            longest,
            false,
        )
    });
    let mut remark = saving(totals);
    if fused.bytes < apart.bytes && fused.seconds.0 > fused.overlapped.0 * WORTHWHILE {
        remark += &format!(
            " One kernel that also overlaps them could reach {}.",
            format::seconds(fused.overlapped)
        );
    }
    Some(record! {
        what: "chain",
        switch: "Keep what passes between ops on chip",
        isOn: is_on,
        steps: steps.collect::<Vec<_>>(),
        bars: bars(["total apart", "total fused"], totals, is_on),
        remark: remark,
    })
}

fn attention(state: &State) -> Option<Data> {
    let op = &state.op().filter(|op| op.op.def.takes(Attention::fused()))?.op;
    let [apart, fused] = [false, true].map(|is_fused| total(state, &[with_fusion(op, is_fused)], false));
    let (totals, is_on) = ([apart?, fused?], !is_unfused(op));
    Some(record! {
        what: "attention",
        switch: "Keep attention’s scores on chip",
        isOn: is_on,
        steps: Data::Nothing,
        bars: bars(["unfused", "fused"], totals, is_on),
        remark: saving(totals),
    })
}

pub fn sections(state: &State) -> Vec<Data> {
    [chain(state), attention(state)].into_iter().flatten().collect::<Vec<_>>()
}
