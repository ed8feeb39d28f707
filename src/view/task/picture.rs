//! A task's chart: without the answer at first, and then with the guess as a ghost beside it.

use super::Task;
use crate::scenario::View;
use crate::teach::{Manner, Name};
use crate::units::format;
use crate::view::chart::{self, Dot, DotStyle, Frame, Plan, Roof};
use crate::view::scene::Key;
use crate::view::{Ink, Measure, Rect, Scene, State, Subject};

/// Every placing task has this much axis, so that the axis is no clue.
const LEAST_SPAN: [f64; 2] = [0.13, 2400.0];

/// `plan_of` gives the chart that the view would draw.
pub fn chart(
    state: &State,
    task: &Task,
    plan_of: fn(&State) -> Plan,
    area: Rect,
    frozen: Option<Frame>,
    measure: Measure,
) -> Scene {
    let mut plan = plan_of(state);
    let frame = frozen.unwrap_or_else(|| {
        let mut whole =
            if task.is_concealed() { plan_of(&State::new(task.posed.clone())) } else { plan.clone() };
        if task.question.manner == Manner::Place && !task.is_about_ridge() {
            whole.landmarks.extend(LEAST_SPAN.map(|intensity| ghost(intensity, 0.0, "")));
        }
        chart::frame(&whole, area, measure)
    });
    match task.guess {
        _ if task.is_concealed() => conceal(&mut plan, state, task),
        Some(_) if state.scenario.view != View::Roofline => {}
        Some(guess) => add_ghost(&mut plan, state, task, guess),
        None => {}
    }
    chart::draw(&plan, area, Some(frame), measure)
}

fn ghost(intensity: f64, rate: f64, label: &str) -> Dot {
    let (key, subject, style) = (Key::new("ghost"), Subject::Guess, DotStyle::Ring);
    Dot { key, ink: Ink::Muted, subject, intensity, rate, style, label: label.into() }
}

fn asked_roof(plan: &Plan, task: &Task) -> Option<usize> {
    let asked = task.question.subject.first.chip;
    plan.roofs.iter().position(|roof| matches!(roof.subject, Subject::Roof { chip, .. } if chip == asked))
}

/// `roof` with its slope slid along to meet the flat at `ridge`.
fn guessed_roof(roof: &Roof, ridge: f64) -> Roof {
    let (bandwidth, subject) = (roof.peak / ridge, Subject::Guess);
    Roof { bandwidth, subject, slope_label: String::new(), ridge_label: String::new(), ..roof.clone() }
}

fn conceal(plan: &mut Plan, state: &State, task: &Task) {
    // The other ops are there for reference, and have no handles.
    for rider in plan.riders.extract_if(.., |rider| !state.is_movable(rider.op)) {
        let name = state.scenario.ops[rider.op].name();
        plan.landmarks.extend(rider.dots.into_iter().map(|dot| Dot { label: name.into(), ..dot }));
    }
    let asked = asked_roof(plan, task).filter(|_| task.is_about_ridge());
    if let Some(rider) = plan.riders.first_mut() {
        let guess = format::significant(rider.intensity, 3);
        rider.handle =
            if asked.is_some() { format!("ridge {guess}?") } else { format!("{guess} FLOP/byte?") };
        if let Some(at) = asked {
            plan.roofs[at] = guessed_roof(&plan.roofs[at], rider.intensity);
            rider.dots =
                vec![Dot { ink: plan.roofs[at].ink, rate: plan.roofs[at].peak, ..rider.dots[0].clone() }];
        }
        for dot in &mut rider.dots {
            (dot.style, dot.subject) = (DotStyle::Ring, Subject::Guess);
        }
    } else if let Some(at) = asked {
        plan.roofs.remove(at);
    }
    if asked.is_some() {
        plan.captions = Default::default();
        plan.band = plan.roofs.first().map(|roof| [roof.ridge(); 2]);
    }
}

fn add_ghost(plan: &mut Plan, state: &State, task: &Task, guess: f64) {
    let Some(roof) = asked_roof(plan, task).map(|at| plan.roofs[at].clone()) else { return };
    let on_roof = |intensity: f64| (intensity, roof.peak.min(roof.bandwidth * intensity));
    let (subject, posed) = (&task.question.subject, task.posed.analyze());
    let op = posed.ops.get(subject.first.op).map(|op| (op.intensity_on(subject.first.chip), op.cost.flops.0));
    let (intensity, rate) = match (task.question.manner, subject.name(), op) {
        (Manner::Pick, ..) => return,
        (Manner::Reach, ..) if state.op().is_some_and(|op| op.intensity_on(0) == guess) => return,
        (Manner::Reach, ..) | (_, Some(Name::Intensity), _) => on_roof(guess),
        (_, Some(Name::Ridge), _) => {
            let ridge_label = format!("you: {}", format::number(guess));
            let (key, names) = (Key::new("ghost"), Vec::new());
            let ghost = Roof {
                key,
                names,
                ridge_label,
                ink: Ink::Muted,
                is_dimmed: true,
                ..guessed_roof(&roof, guess)
            };
            return plan.roofs.push(ghost);
        }
        (_, Some(Name::Rate), Some((intensity, _))) => (intensity, guess),
        (_, Some(Name::Time | Name::Measured), Some((intensity, flops))) => (intensity, flops / guess),
        _ => return,
    };
    plan.landmarks.push(ghost(intensity, rate, "your guess"));
}
