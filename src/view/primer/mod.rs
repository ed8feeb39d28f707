//! Two pictures that come before any roof: one op on one chip, as two clocks or as a count.

mod clocks;
mod counts;

use super::chart::{Canvas, Frame, Label};
use super::geometry::point;
use super::scene::Key;
use super::slider::{self, Slider};
use super::text::{Sentence, capitalized};
use super::{Align, Font, Handle, Ink, Kind, Mark, Measure, Rect, Scene, State, describe};
use crate::analysis::{Analysis, Reach, Run, Timing};
use crate::hardware::{Chip, Tier, Unit};
use crate::units::{Intensity, Seconds, format};
use crate::workload::Op;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// The handle's track runs between these multiples of the ridge.
const TRACK: [f64; 2] = [1.0 / 40.0, 2.0];
const INK: Ink = Ink::Series(0);

/// The element's `picture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Primer {
    Clocks,
    Counts,
}

/// The op in the picture, on the first chip.
struct Subject<'a> {
    op: &'a Op,
    chip: &'a Chip,
    run: &'a Run,
    timing: Timing,
    moving: Seconds,
    ridge: f64,
    reach: Reach<'a>,
}

impl<'a> Subject<'a> {
    fn of(analysis: &'a Analysis, at: usize) -> Option<Self> {
        let (op, chip) = (analysis.ops.get(at).filter(|op| !op.op.def.is_point())?, &analysis.chips[0]);
        let (run, reach) = (&op.on[0], Reach::new(analysis.case(at, 0)));
        let (timing, moving) = (run.timing?, run.link(Tier::Hbm).time?);
        let ridge = chip.ridge(&timing.engine).0;
        run.intensity().map(|_| Self { op: &op.op, chip, run, timing, moving, ridge, reach })
    }

    fn intensity(&self) -> f64 {
        self.run.intensity().unwrap_or_default().0
    }

    /// "v5e", or "v5e’s vector unit".
    fn worker(&self) -> String {
        let unit = if self.timing.engine.unit == Unit::Vector { "’s vector unit" } else { "" };
        format!("{}{unit}", self.chip.short_name)
    }

    /// The varied dimension at the right end of the track.
    fn largest(&self) -> f64 {
        self.reach.solve(Intensity(self.ridge * TRACK[1])).0
    }
}

fn fill(canvas: &mut Canvas, key: Key, rect: Rect, ink: Ink, alpha: f64) {
    canvas.marks.push(Mark::new(key, Kind::Polygon, &rect.corners(), ink).faded(alpha));
}

/// A bold word and what follows it, on the line at `y`. Of `texts`, the first that fits is used.
fn caption(canvas: &mut Canvas, y: f64, title: &str, texts: &[String]) {
    let (key, whole) = (Key::new(title), canvas.bounds);
    canvas.place(&Label::new(key, title, Font::HANDLE, Ink::Text), whole, &[(point(0.0, y), Align::Left)]);
    let spot = [(point((canvas.measure)(title, Font::HANDLE) + 8.0, y), Align::Left)];
    _ = texts
        .iter()
        .any(|text| canvas.place(&Label::new(key.at(1), text, Font::LABEL, Ink::Muted), whole, &spot));
}

pub fn scene(state: &State, primer: Primer, whole: Rect, measure: Measure) -> Scene {
    let mut canvas = Canvas::new(whole, measure);
    let mut scene = Scene { size: point(whole.right, whole.bottom), ..Scene::default() };
    let task = state.task().filter(|task| task.is_concealed());
    let posed = task.map(|task| (task.posed.analyze(), task.question.subject.first.op));
    let (analysis, at) =
        posed.as_ref().map_or((&state.analysis, state.selected), |(analysis, at)| (analysis, *at));
    if let Some(subject) = Subject::of(analysis, at) {
        match primer {
            Primer::Clocks => clocks::draw(&mut canvas, state, &subject, analysis.case(at, 0)),
            Primer::Counts => counts::draw(&mut canvas, state, &subject),
        }
        if task.is_none() {
            (scene.frame, scene.handles) = slider(&mut canvas, &subject, at);
        }
    }
    Scene { marks: canvas.marks, ..scene }
}

/// The op's handle, on a track of intensity that needs no labels.
fn slider(canvas: &mut Canvas, subject: &Subject, op: usize) -> (Frame, Vec<Handle>) {
    let text = describe::amount(subject.op.varied_param(), subject.op.varied_value());
    let text = match subject.op.varied_param().qualifier {
        Some(words) => format!("{text} {words}"),
        None => text,
    };
    let ends = TRACK.map(|multiple| subject.ridge * multiple);
    let least = subject.reach.intensity_at(subject.op.varied_range().0).min(ends[1] / 10.0);
    Slider { op, ends: [ends[0].max(least), ends[1]], value: subject.intensity(), text }
        .draw(canvas, canvas.bounds.bottom - slider::HEIGHT / 2.0)
}

pub fn sentence(state: &State, primer: Primer) -> Sentence {
    let mut sentence = Sentence::default();
    let Some(subject) = Subject::of(&state.analysis, state.selected) else {
        sentence.plain("This picture needs an op that moves bytes through HBM, on a chip that can run it.");
        return sentence;
    };
    let (phrase, is_compute) = (describe::op_phrase(subject.op), subject.timing.limiter.is_compute());
    sentence.plain(&match primer {
        Primer::Clocks => format!(
            "{} takes longer, so {phrase} is ",
            if is_compute { "Computing" } else { "Moving the bytes" }
        ),
        Primer::Counts => format!(
            "{} does {} FLOPs per byte where {} has time for {}, so it is ",
            capitalized(&phrase),
            format::number(subject.intensity()),
            subject.worker(),
            format::number(subject.ridge)
        ),
    });
    sentence.strong(&describe::verdict(subject.chip, subject.run), INK).plain(&match primer {
        Primer::Clocks => format!(" and takes {}.", describe::time(subject.chip, subject.timing.seconds)),
        Primer::Counts => ".".into(),
    });
    sentence
}
