//! A slider for the batch, the step's ops on the roof, and beside them its time and memory, or its curves.

use super::params::Chart;
use super::verdict::{Answer, misfit, rate};
use super::{OnStep, budget, curves};
use roofline_app::{Cx, Tip, describe, look, roofs};
use roofline_chart::{Canvas, Ink, Key, Layout, Mark, Measure, Rect, SIDE_BY_SIDE, Scene, Slider, Subject};
use roofline_core::analysis::{Along, Limiter};
use roofline_core::hardware::{Tier, Unit};
use roofline_core::scenario::Furniture;
use roofline_core::step::{Deployment, Part, Role, Timeline};
use roofline_core::units::format;
use roofline_core::workload::Phase;
use roofline_plot as plot;
use roofline_plot::{Dot, DotStyle, Plan};

/// A part with less of the time than this is not named, and one with no arithmetic is not drawn.
const WORTH_NAMING: f64 = 0.02;
/// In a narrower picture a dot has only its name, and the bars give its time.
const ROOM_FOR_SHARES: f64 = 500.0;

/// The slider's end. It does not depend on the batch, and so neither do the axes.
pub fn largest_shown(on: &Deployment) -> f64 {
    on.replicas() * if on.model.phase.decodes() { 4096.0 } else { 256.0 }
}

pub fn scene(cx: &Cx, chart: Chart, whole: Rect, measure: Measure) -> Scene {
    let Some(answer) = Answer::new(cx, cx.focus) else { return Scene::default() };
    let (on, model, mut canvas) = (&answer.on, answer.on.model, Canvas::new(whole, measure));
    // Where each of them is many rows, "batch" would pass for the matmuls' own.
    let text = match model.phase {
        Phase::Prefill => format::counted(model.batch, "prompt"),
        Phase::Train => format::counted(model.batch, "sequence"),
        Phase::Decode | Phase::Serve => format!("batch {}", format::count(model.batch)),
    };
    let (frame, handles) =
        Slider { op: 0, ends: [1.0, largest_shown(on)], value: model.batch, text }.draw(&mut canvas, 19.0);
    let (area, has_curves) =
        (Rect { y0: Slider::HEIGHT + 4.0, ..whole }, chart == Chart::Curves && !cx.is_concealed);
    let (first, second) = if whole.width() >= SIDE_BY_SIDE {
        let middle = (whole.width() * 0.56).round();
        (Rect { x1: middle - 14.0, ..area }, Rect { x0: middle + 14.0, ..area })
    } else {
        let middle = (area.y0 + area.height() * if has_curves { 0.54 } else { 0.47 }).round();
        (Rect { y1: middle - 4.0, ..area }, Rect { y0: middle + 4.0, ..area })
    };
    let has_room = whole.width() >= ROOM_FOR_SHARES;
    let plan = roof_plan(cx, &answer, has_room);
    let mut widest = plan.clone();
    for batch in [1.0, largest_shown(on)] {
        widest.landmarks.extend(dots(cx, &on.step(batch).time, has_room));
    }
    let layout = Layout { area: first, frozen: Some(plot::frame(&widest, first, measure)), measure };
    canvas.marks.extend(plot::draw(&plan, layout).marks);
    if has_curves {
        // The two charts name their axes alike, and easing must not take one's for the other's.
        let curves =
            plot::draw(&curves::plan(cx, model), Layout { area: second, frozen: None, measure }).marks;
        canvas.marks.extend(curves.into_iter().map(|mark| Mark { key: mark.key.and("curves"), ..mark }));
    } else {
        budget::draw(&mut canvas, cx, &answer, second);
    }
    Scene { size: whole.size(), marks: canvas.marks, handles, frame, ..Scene::default() }
}

/// The largest first, so that the small ones stay in sight. Of each kind of op only the largest is named.
fn dots(cx: &Cx, time: &Timeline, has_room: bool) -> Vec<Dot> {
    let share = |part: &Part| time.share(&|other| std::ptr::eq(other, part));
    // Attention is the last to reach the flat, which then has room for no long label but its own.
    let is_crowded =
        time.parts.iter().any(|part| part.role == Role::Attention && part.run.is_compute_bound());
    let mut dots: Vec<(f64, Dot)> = Vec::new();
    for (at, part) in time.parts.iter().enumerate().filter(|(_, part)| !part.role.is_traffic()) {
        let (own, has_arithmetic) = (share(part), part.run.cost.flops.0 > 0.0);
        let Some(timing) = part.run.timing.filter(|_| own >= WORTH_NAMING || has_arithmetic) else {
            continue;
        };
        let is_larger =
            |(place, other): (usize, &Part)| other.role == part.role && (share(other), at) > (own, place);
        let is_largest = !time.parts.iter().enumerate().any(is_larger);
        let together = time.share(&|other| other.role == part.role);
        let name = match part.role {
            Role::Matmul => "matmuls",
            Role::Attention => "attention",
            Role::Linear => "linear attention",
            Role::Experts => "experts",
            Role::Norms => "norms",
            _ => "transfers",
        };
        let has_room = has_room && (!is_crowded || part.role == Role::Attention);
        let dot = Dot {
            key: Key::new(part.name),
            ink: Ink::Series(cx.focus),
            subject: Subject::new(OnStep::Part(at)),
            intensity: Along::Hbm.of(&part.run),
            rate: timing.flop_rate.0,
            style: DotStyle::Sized((20.0 * own.sqrt()).max(2.5)),
            label: match is_largest && (together >= WORTH_NAMING || part.role == Role::Attention) {
                false => String::new(),
                true if !has_room || cx.scenario.look.hides(Furniture::Shares) => name.into(),
                true => format!("{name}: {} of the ops’ time", describe::percent(together)),
            },
        };
        dots.insert(dots.partition_point(|other| other.0 >= own), (own, dot));
    }
    dots.into_iter().map(|(_, dot)| dot).collect()
}

fn roof_plan(cx: &Cx, Answer { on, step, .. }: &Answer, has_room: bool) -> Plan {
    let engine = on.top_engine();
    let is_usual = engine == on.chip.engine(Unit::Matrix, on.dtype);
    let dtype = engine.filter(|_| !is_usual).map_or(on.dtype, |engine| engine.dtype);
    let mut plan = Plan { y_title: roofs::y_title(cx, Some(dtype)), ..Plan::default() };
    plan.roofs.extend(engine.map(|engine| roofs::main_roof(cx, cx.focus, engine, dtype)));
    plan.band = plan.roofs.first().map(|roof| [roof.ridge(); 2]);
    plan.landmarks = if cx.is_concealed { Vec::new() } else { dots(cx, &step.time, has_room) };
    look::dress_roofline(plan, cx)
}

pub fn identify_whole(cx: &Cx, at: usize) -> Option<Tip> {
    let Answer { on, step, estimate } = Answer::new(cx, at)?;
    let lines = match misfit(&on, &step) {
        Some(reason) => vec![format!("It does not fit: {reason}.")],
        None => {
            let (floor, estimate) = (step.time.seconds?, estimate?);
            let [likely, low, high] = [estimate.seconds, estimate.low, estimate.high].map(format::seconds);
            vec![
                format!(
                    "{}, or {} tokens a second in all",
                    describe::time(on.claim(&step), floor),
                    rate(on.outcome(step.batch, floor).tokens_a_second)
                ),
                format!("an estimated {likely}, and likely from {low} to {high}"),
            ]
        }
    };
    Some(Tip {
        title: format!("Batch {} on {}", format::count(step.batch), on.chip.short_name),
        ink: Ink::Series(at),
        lines,
    })
}

/// One op of the step, on the chip in focus.
pub fn identify_part(cx: &Cx, place: usize) -> Option<Tip> {
    let Answer { on, step, .. } = Answer::new(cx, cx.focus)?;
    let part = step.time.parts.get(place)?;
    let intensity = part
        .run
        .intensity()
        .filter(|_| part.role != Role::Transfer && part.run.limiter() != Some(Limiter::Link(Tier::Host)));
    let lines = vec![
        describe::verdict(on.chip, &part.run)
            + &intensity.map(|each| format!(" at {} FLOP/byte", format::number(each.0))).unwrap_or_default(),
        format!(
            "{} × {} = {}",
            format::significant(part.count, 6),
            format::seconds(part.run.timing?.seconds),
            format::seconds(part.seconds()?)
        ),
    ];
    Some(Tip { title: part.name.into(), ink: Ink::Series(cx.focus), lines })
}
