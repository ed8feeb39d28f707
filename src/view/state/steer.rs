//! Moving the selected op along its varied dimension, by drag or by key.

use super::{Form, State};
use crate::analysis::{Handover, Limit, OpAnalysis, Reach};
use crate::units::{Intensity, MAX_AMOUNT, format};
use crate::view::chart::LogScale;
use crate::view::describe;
use crate::workload::Op;

/// The next value on a ladder of eight rungs a doubling, so that keys land on round shapes.
fn rung(value: f64, is_up: bool) -> f64 {
    let step = |value: f64| 2f64.powi(value.max(8.0).log2().floor() as i32 - 3);
    if is_up {
        ((value / step(value)).floor() + 1.0) * step(value)
    } else {
        let step = step(value * 0.99);
        ((value / step).ceil() - 1.0) * step
    }
}

impl State {
    /// `start` as it moves on the first chip shown. Chips differ only where an operand is `auto`.
    fn reach<'a>(&'a self, start: &'a Op) -> Reach<'a> {
        Reach::along(self.analysis.case(self.selected, self.shown_chips().start).with_op(start), self.along())
    }

    /// Makes the selected op `start`, with its varied dimension at `value`.
    pub(super) fn move_to(&mut self, start: &Op, value: f64) {
        let (least, most) = start.varied_range();
        let value = if start.def.is_point() { value } else { value.round() }.min(most).max(least);
        let mut op = start.clone();
        self.remark = None;
        if value != start.varied_value() {
            op = start.with_varied(value);
            if op.measured.take().is_some() {
                self.remark = Some("The measured time is gone: it belonged to the old shape.".into());
            }
        }
        self.place(op);
    }

    /// Replaces the selected op and analyses it alone, which is all that a drag frame needs unless ops are fused.
    pub fn place(&mut self, op: Op) {
        let (at, key) = (self.selected, op.varied_param().key);
        self.drafts.retain(|draft| draft.form != Form::Op(at) || draft.key != key);
        self.scenario.ops[at] = op;
        if self.scenario.fuse {
            self.analysis = self.scenario.analyze();
        } else {
            let (op, analysis) = (&self.scenario.ops[at], &mut self.analysis);
            analysis.ops[at] = OpAnalysis::new(op, &analysis.chips, analysis.dtype, Handover::default());
        }
    }

    /// Solves from `start`, the op as the drag found it, so that dragging back restores it.
    pub fn drag_to(&mut self, start: &Op, target: Intensity) {
        let (value, limit) = self.reach(start).solve(target);
        self.move_to(start, value);
        self.explain(limit);
    }

    fn explain(&mut self, limit: Option<Limit>) {
        if let (Some(limit), Some(op)) = (limit, self.op()) {
            self.remark = Some(describe::limit(&op.op, self.position(op), limit));
        }
    }

    /// Left and right follow the screen; up and down follow the value. Returns whether the key is ours.
    pub fn press(&mut self, key: &str, is_fine: bool, axis: &LogScale) -> bool {
        let Some(op) = self.op().map(|op| op.op.clone()) else { return false };
        let (reach, now, (least, most)) = (self.reach(&op), op.varied_value(), op.varied_range());
        let step = |is_up: bool| match (op.def.is_point(), is_fine) {
            (true, _) => format::round_to(
                now * if is_fine { 1.01f64 } else { 1.12 }.powi(if is_up { 1 } else { -1 }),
                3,
            ),
            (false, true) => now + if is_up { 1.0 } else { -1.0 },
            (false, false) => rung(now, is_up),
        };
        let (value, mut limit) = match key {
            "ArrowUp" | "ArrowDown" => (step(key == "ArrowUp"), None),
            "ArrowRight" | "ArrowLeft" => (step((key == "ArrowRight") != reach.is_falling), None),
            "PageUp" => (now * 2.0, None),
            "PageDown" => (now / 2.0, None),
            "Home" | "End" if op.def.is_point() => {
                reach.solve(Intensity(axis.value(axis.pixels[usize::from(key == "End")])))
            }
            "Home" => (least, None),
            "End" => reach.solve(Intensity(if reach.is_falling { 0.0 } else { MAX_AMOUNT })),
            _ => return false,
        };
        if reach.is_flat() {
            limit = Some(Limit::Flat);
        } else if !(least..=most).contains(&value) {
            limit = Some(if value < least { Limit::Least } else { Limit::Most });
        }
        self.move_to(&op, value);
        self.explain(limit);
        true
    }
}
