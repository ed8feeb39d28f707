//! Moving the selected op along its varied dimension, by drag or by key.

use super::{Form, State};
use crate::analysis::{Handover, Limit, OpAnalysis, Reach};
use crate::scenario::{View, check_length};
use crate::units::{Intensity, MAX_AMOUNT, MAX_DIMENSION, format};
use crate::view::chart::LogScale;
use crate::view::describe;
use crate::view::geometry::within;
use crate::workload::{Model, Op};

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

/// What a drag holds, as it found it.
#[derive(Clone, Debug)]
pub enum Grip {
    Op(Box<Op>),
    /// The model's, which is `None` while the example stands in.
    Batch(Option<f64>),
}

impl State {
    /// What dragging the handle of `op` would move, and where that is on the x axis.
    pub fn grip(&self, op: usize) -> Option<(Grip, f64)> {
        if crate::view::shown(self) == View::Model {
            return Some((
                Grip::Batch(self.scenario.model.as_ref().map(|model| model.batch)),
                self.model()?.batch,
            ));
        }
        self.analysis.ops.get(op).map(|op| (Grip::Op(Box::new(op.op.clone())), self.position(op)))
    }

    pub fn put_back(&mut self, grip: Grip) {
        match grip {
            Grip::Op(op) => self.place(*op),
            Grip::Batch(Some(batch)) => self.set_batch(batch),
            Grip::Batch(None) => self.scenario.model = None,
        }
        self.remark = None;
    }

    /// A longer number could be what takes the link past its limit.
    pub fn keep_within_limit(&mut self, start: Grip) {
        if let Err(problems) = check_length(self.scenario.to_string().len()) {
            self.put_back(start);
            self.remark = Some(problems.to_string());
        }
    }

    fn set_batch(&mut self, batch: f64) {
        if crate::IS_FULL {
            self.drafts.retain(|draft| draft.form != Form::Model || draft.key != "batch");
            self.scenario.model = self
                .model()
                .map(|model| Box::new(Model { batch: within(batch.round(), 1.0, MAX_DIMENSION), ..model }));
        }
    }

    fn press_batch(&mut self, key: &str, is_fine: bool, axis: &LogScale) -> Option<()> {
        let now = self.model()?.batch;
        let step =
            |is_up: bool| if is_fine { now + if is_up { 1.0 } else { -1.0 } } else { rung(now, is_up) };
        self.set_batch(match key {
            "ArrowUp" | "ArrowRight" => step(true),
            "ArrowDown" | "ArrowLeft" => step(false),
            "PageUp" => now * 2.0,
            "PageDown" => now / 2.0,
            "Home" | "End" => axis.value(axis.pixels[usize::from(key == "End")]),
            _ => return None,
        });
        Some(())
    }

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
    pub fn drag_to(&mut self, start: &Grip, target: Intensity) {
        let Grip::Op(start) = start else { return self.set_batch(format::round_to(target.0, 2)) };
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
        if crate::view::shown(self) == View::Model {
            return self.press_batch(key, is_fine, axis).is_some();
        }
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
