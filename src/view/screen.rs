//! One figure from frame to frame: what the pointer is doing, and easing between pictures.

use super::chart::Frame;
use super::data::record;
use super::geometry::{point, within};
use super::state::Grip;
use super::{Controls, Data, Ink, Kind, Measure, Point, Scene, State, Subject, describe, glossary, panel};
use crate::units::Intensity;

const EASE_MILLISECONDS: f64 = 200.0;
const MORPH_MILLISECONDS: f64 = 900.0;
/// Easing matches marks pair by pair, so a larger scene just changes at once.
const MOST_EASED_MARKS: usize = 800;
/// A press that moves less than this is a tap.
const SLOP: f64 = 3.0;

struct Drag {
    start: Grip,
    pressed_at: f64,
    /// From the pointer to the op, so that the op does not jump to the pointer.
    offset: f64,
    frame: Frame,
    has_moved: bool,
    /// Its first panel is whole, since the press may have selected another op.
    has_had_panel: bool,
}

struct Easing {
    from: Scene,
    /// The time of its first frame.
    began: Option<f64>,
    milliseconds: f64,
}

#[derive(Default)]
pub struct Screen {
    state: State,
    /// The picture of the state, and the one on screen, which may still be on its way there.
    target: Scene,
    shown: Scene,
    easing: Option<Easing>,
    is_stale: bool,
    /// With no controls, the handles are painted as in an exported picture.
    is_inert: bool,
    panel_is_stale: bool,
    drag: Option<Drag>,
    pointed: Option<(Subject, Point)>,
}

impl Screen {
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Changes the state from outside the chart. The picture eases to its new form.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut State) -> T) -> T {
        self.drag = None;
        self.pointed = None;
        self.easing = Some(Easing { from: self.shown.clone(), began: None, milliseconds: EASE_MILLISECONDS });
        self.invalidate();
        change(&mut self.state)
    }

    pub fn invalidate(&mut self) {
        (self.is_stale, self.panel_is_stale) = (true, true);
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Identifies what is within `reach` of the pointer, if anything.
    pub fn point_at(&mut self, at: Option<Point>, reach: f64) {
        let term = |at| glossary::term_at(&self.target, at).map(Subject::Term);
        self.pointed = at.and_then(|at| Some((self.target.subject_at(at, reach).or_else(|| term(at))?, at)));
    }

    /// Ends an entry and takes down the remark, as when attention moves elsewhere.
    pub fn calm(&mut self) {
        if !self.is_dragging() {
            if crate::IS_FULL {
                self.state.finish_typing();
            }
            self.state.remark = None;
        }
        self.invalidate();
    }

    /// A press on the handle of the op `handle`, or on the canvas. Returns whether it took hold of an op.
    pub fn grab(&mut self, at: Point, handle: Option<usize>, reach: f64) -> bool {
        self.calm();
        self.point_at(handle.is_none().then_some(at), reach);
        let pointed = self.pointed.and_then(|(subject, _)| self.op_of(subject));
        let Some(op) = handle.or(pointed) else { return false };
        let Some((start, position)) = self.state.grip(op) else { return false };
        let held_lane = self.target.handles.iter().find(|handle| handle.op == op).map(|handle| handle.lane);
        let frame = Frame { held_lane, ..self.target.frame };
        let offset = frame.x.pinned(position) - at.x;
        self.drag =
            Some(Drag { start, pressed_at: at.x, offset, frame, has_moved: false, has_had_panel: false });
        self.state.select(op);
        self.easing = None;
        self.invalidate();
        true
    }

    /// The op that dragging `subject` moves.
    fn op_of(&self, subject: Subject) -> Option<usize> {
        match subject {
            Subject::Guess => self.state.task()?.placed_op(),
            _ => subject.op().filter(|&op| self.state.is_movable(op)),
        }
    }

    /// A press and release that held no op. On the timeline or in a fabric, it picks a chip.
    pub fn tap(&mut self, at: Point, reach: f64) {
        match self.target.subject_at(at, reach).filter(|_| crate::IS_FULL && !self.is_inert) {
            Some(Subject::Generation(place)) => self.update(|state| state.compare_with(place)),
            Some(Subject::Kernel(at)) => {
                self.state.pick_kernel(at);
                self.invalidate();
            }
            Some(Subject::Node { chip, end }) => {
                self.update(|state| state.choose_end(end, chip));
                self.easing = None;
            }
            _ => {}
        }
    }

    pub fn drag_to(&mut self, x: f64) {
        let Some(drag) = &mut self.drag else { return };
        drag.has_moved |= (x - drag.pressed_at).abs() >= SLOP;
        if drag.has_moved {
            // A pixel past each end lets an op whose limit is the axis itself find that it is there.
            let [left, right] = drag.frame.x.pixels;
            let spare = f64::from(matches!(&drag.start, Grip::Op(op) if !op.def.is_point()));
            let target = drag.frame.x.value(within(x + drag.offset, left - spare, right + spare));
            self.state.drag_to(&drag.start, Intensity(target));
            self.pointed = None;
            self.invalidate();
        }
    }

    /// Ends a drag, and lets the axes fit again. A cancelled one puts the op back.
    pub fn release(&mut self, is_cancelled: bool) {
        let Some(drag) = self.drag.take() else { return };
        let pointed = self.pointed;
        self.update(|state| {
            if is_cancelled {
                state.put_back(drag.start);
            } else {
                state.keep_within_limit(drag.start);
            }
        });
        self.pointed = pointed;
    }

    /// A key on the handle of `op`. Returns whether it was used.
    pub fn press(&mut self, op: usize, key: &str, is_fine: bool) -> bool {
        if key == "Escape" {
            let was_busy = self.is_dragging() || self.pointed.is_some() || self.state.remark.is_some();
            self.release(true);
            self.pointed = None;
            self.calm();
            return was_busy;
        }
        let axis = self.target.frame.x;
        !self.is_dragging()
            && self.update(|state| {
                state.select(op);
                let (start, is_used) = (state.grip(op), state.press(key, is_fine, &axis));
                start.into_iter().for_each(|(start, _)| state.keep_within_limit(start));
                is_used
            })
    }

    /// The picture at the time `now`, in milliseconds. With no time, nothing eases.
    pub fn scene(&mut self, size: Point, now: Option<f64>, measure: Measure) -> &Scene {
        if size != self.target.size {
            self.pointed = None;
            self.release(false);
            self.easing = None;
            self.is_stale = true;
        }
        if std::mem::take(&mut self.is_stale) {
            self.target = super::scene(&self.state, size, self.drag.as_ref().map(|drag| drag.frame), measure);
            if self.is_inert {
                self.target = std::mem::take(&mut self.target).with_handles_drawn();
            }
        }
        if crate::IS_FULL && std::mem::take(&mut self.state.wants_morph) && !self.target.origins.is_empty() {
            let from = self.target.before_morph(Ink::Series(1));
            self.easing = Some(Easing { from, began: None, milliseconds: MORPH_MILLISECONDS });
        }
        let target = &self.target;
        let eased =
            self.easing.as_mut().zip(now).and_then(|(Easing { from: old, began, milliseconds }, now)| {
                let share = (now - *began.get_or_insert(now - 16.0)) / *milliseconds;
                let is_worthwhile = share < 1.0
                    && target.marks.len().max(old.marks.len()) <= MOST_EASED_MARKS
                    && old != target;
                is_worthwhile.then(|| target.eased_from(old, 1.0 - (1.0 - share).powi(3)))
            });
        if eased.is_none() {
            self.easing = None;
        }
        self.shown = eased.unwrap_or_else(|| target.clone());
        self.emphasise();
        &self.shown
    }

    fn emphasise(&mut self) {
        let Some((subject, _)) = self.pointed else { return };
        for mark in self.shown.marks.iter_mut().filter(|mark| mark.subject == Some(subject)) {
            mark.alpha = 1.0;
            if let Kind::Line { width: size, .. } | Kind::Disc { radius: size } = &mut mark.kind {
                *size += 1.5;
            }
        }
    }

    /// `None` when the state is as it was last time.
    pub fn panel(&mut self, controls: Controls) -> Option<Data> {
        self.is_inert = controls == Controls::None;
        std::mem::take(&mut self.panel_is_stale).then(|| {
            let is_partial =
                self.drag.as_mut().is_some_and(|drag| std::mem::replace(&mut drag.has_had_panel, true));
            panel::build(&self.state, controls, is_partial)
        })
    }

    /// What lies over the canvas, for the scene last drawn.
    pub fn overlay(&self) -> Data {
        let mut data =
            record! { handles: panel::handles(&self.state, &self.shown), isEasing: self.easing.is_some() };
        data.set("wide", self.shown.size.x);
        data.set("high", self.shown.size.y);
        data.set("tip", self.tip());
        data.set("remark", self.state.remark.as_deref().unwrap_or(""));
        let cursor = match self.pointed {
            Some((Subject::Generation(_) | Subject::Node { .. } | Subject::Kernel(_), _)) => "pointer",
            Some((subject, _)) if self.op_of(subject).is_some() => "grab",
            Some((Subject::Term(_), _)) => "help",
            _ => "auto",
        };
        data.set("cursor", if self.is_dragging() { "grabbing" } else { cursor });
        data
    }

    /// One bubble serves both: what is pointed at, or else the remark at the selected handle.
    fn tip(&self) -> Data {
        let (at, title, ink, lines) = match (self.pointed, &self.state.remark) {
            (Some((subject, at)), _) => {
                let (title, ink, lines) = describe::subject(&self.state, subject);
                (at, title, ink, lines)
            }
            (None, Some(remark)) => {
                let Some(handle) = self.shown.handles.iter().find(|handle| handle.op == self.state.selected)
                else {
                    return Data::Nothing;
                };
                let dots = self
                    .shown
                    .marks
                    .iter()
                    .filter(|mark| mark.subject.and_then(Subject::op) == Some(handle.op));
                let top = dots.fold(handle.rect.top, |top, dot| top.min(dot.centre().y));
                (point(handle.rect.centre().x, top), String::new(), Ink::Text, vec![remark.clone()])
            }
            (None, None) => return Data::Nothing,
        };
        let lines = lines.iter().map(|line| record! { text: line }).collect::<Vec<_>>();
        let across = at.x / self.shown.size.x.max(1.0);
        record! { x: at.x, y: at.y, across: across, isBelow: at.y < 110.0, title: title, ink: ink.css(), lines: lines }
    }
}
