//! Ops apart and ops fused, side by side.

use super::WORTHWHILE;
use crate::analysis::{Analysis, Total};
use crate::units::format;
use crate::view::data::record;
use crate::view::{Data, State, describe, roofline};
use crate::workload::Op;

pub fn is_unfused(op: &Op) -> bool {
    op.get("fused") == Some(1.0)
}

pub fn with_fusion(op: &Op, is_fused: bool) -> Op {
    let mut op = op.clone();
    op.set("fused", (!is_fused).then_some(1.0));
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

fn comparison(what: &str, switch: &str, is_on: bool, apart: Total, fused: Total) -> Data {
    let bar = |label, total: Total, is_current| {
        roofline::bar(label, Some(total.seconds), apart.seconds.0.max(fused.seconds.0), is_current)
    };
    let (before, after) = (format::si(apart.bytes.0, "B"), format::si(fused.bytes.0, "B"));
    let remark = match fused.bytes < apart.bytes {
        true => format!("Fusing cuts HBM traffic from {before} to {after}."),
        false => "Nothing passes from one op to the next through HBM, so fusing saves none.".into(),
    };
    let labels = if what == "chain" { ["total apart", "total fused"] } else { ["unfused", "fused"] };
    record! { what: what, switch: switch, isOn: is_on, bars: vec![bar(labels[0], apart, !is_on), bar(labels[1], fused, is_on)], remark: remark, steps: Data::Nothing }
}

fn chain(state: &State) -> Option<Data> {
    let (scenario, at) = (&state.scenario, state.scenario.focus);
    let timed = || state.analysis.ops.iter().filter(|op| !op.op.def.is_point());
    timed().nth(1)?;
    let [apart, fused] = totals(state)?;
    let mut section =
        comparison("chain", "Keep what passes between ops on chip", scenario.fuse, apart, fused);
    let longest = apart.seconds.0.max(fused.seconds.0);
    let steps = timed().map(|op| {
        roofline::bar(
            &describe::op_name(&op.op),
            op.on[at].timing.map(|timing| timing.seconds),
            longest,
            false,
        )
    });
    section.set("steps", steps.collect::<Vec<_>>());
    if fused.bytes < apart.bytes && fused.seconds.0 > fused.overlapped.0 * WORTHWHILE {
        let overlapped = format::seconds(fused.overlapped);
        section.set(
            "remark",
            format!(
                "{} One kernel that also overlaps them could reach {overlapped}.",
                section.get("remark").words()
            ),
        );
    }
    Some(section)
}

fn attention(state: &State) -> Option<Data> {
    let op = &state.op().filter(|op| op.op.def.param("fused").is_some())?.op;
    let [apart, fused] = [false, true].map(|is_fused| total(state, &[with_fusion(op, is_fused)], false));
    Some(comparison("attention", "Keep attention’s scores on chip", !is_unfused(op), apart?, fused?))
}

pub fn sections(state: &State) -> Vec<Data> {
    [chain(state), attention(state)].into_iter().flatten().collect()
}
