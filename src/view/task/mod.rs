//! Predict, then see: a figure that holds its answer back until the student has guessed.
//!
//! While it waits, the state shows a stand-in scenario without the op in question. So no label,
//! tooltip or table can give the answer away, and a guess is dragged like any bare point.

mod panel;
mod picture;

pub use panel::{has_sentence, panel};
pub use picture::chart;

use super::State;
use crate::scenario::{Problems, Scenario, View, built_in_ops};
use crate::teach::{Answer, Judgement, Manner, Name, Question};

#[derive(Clone, Debug)]
pub struct Task {
    pub question: Question,
    /// As the author gave it.
    pub posed: Scenario,
    /// A value, or the place of an option. For a goal, the intensity at which it was checked.
    pub guess: Option<f64>,
    pub judgement: Option<Judgement>,
    /// Whether the answer is on show.
    pub is_revealed: bool,
    /// Why a typed guess could not be read.
    pub error: Option<String>,
}

impl Task {
    pub fn is_about_ridge(&self) -> bool {
        self.question.subject.first.name() == Some(Name::Ridge)
    }

    /// Whether the state shows a stand-in.
    pub fn is_concealed(&self) -> bool {
        !self.is_revealed && self.question.manner != Manner::Reach
    }

    /// The place in the stand-in of the point that is the guess, while there is one.
    pub fn placed_op(&self) -> Option<usize> {
        let at = if self.is_about_ridge() { 0 } else { self.question.subject.first.op };
        (self.is_concealed() && self.question.manner == Manner::Place).then_some(at)
    }

    /// Where a guess starts: on the reference that the author drew beside it, and never near the answer.
    fn start(&self) -> f64 {
        let (analysis, subject) = (self.posed.analyze(), &self.question.subject.first);
        let reference = match self.is_about_ridge() {
            true => analysis.engine(0).map(|engine| analysis.chips[0].ridge(&engine).0),
            false => analysis.ops.first().map(|op| op.intensity_on(subject.chip)),
        };
        let Answer::Amount { amount, tolerance } = self.question.answer else { return 1.0 };
        let is_wrong =
            |start: &f64| start.is_normal() && (start / amount.value).ln().abs() > 2.0 * tolerance.ln_1p();
        reference.into_iter().chain([10.0]).find(is_wrong).unwrap_or(100.0)
    }

    fn stand_in(&self) -> Scenario {
        let mut scenario = self.posed.clone();
        let at = self.question.subject.first.op;
        match (self.is_concealed(), self.is_about_ridge()) {
            (false, _) => {}
            (true, true) => scenario.ops.clear(),
            (true, false) if at < scenario.ops.len() => _ = scenario.ops.remove(at),
            (true, false) => {}
        }
        if let Some(at) = self.placed_op() {
            let start = crate::units::format::round_to(self.guess.unwrap_or_else(|| self.start()), 3);
            scenario.ops.splice(at..at, built_in_ops(&format!("point(intensity={start:e})")));
        }
        scenario
    }
}

impl State {
    /// The scenario that the figure stands for, which is not the stand-in.
    pub fn public_scenario(&self) -> &Scenario {
        self.task().filter(|task| task.is_concealed()).map_or(&self.scenario, |task| &task.posed)
    }

    pub fn task(&self) -> Option<&Task> {
        self.task.as_deref().filter(|_| crate::IS_FULL)
    }

    pub fn is_concealed(&self) -> bool {
        self.task().is_some_and(Task::is_concealed)
    }

    /// Whether a pointer or a key may move this op.
    pub fn is_movable(&self, op: usize) -> bool {
        self.task().is_none_or(|task| !task.is_concealed() || task.placed_op() == Some(op))
    }

    /// Ends any task, and puts its scenario back.
    pub fn withdraw(&mut self) {
        if let Some(task) = self.task.take().filter(|_| crate::IS_FULL) {
            self.show(task.posed);
        }
    }

    /// Makes a task of the scenario. Returns whether that was possible.
    pub fn pose(&mut self, manner: &str, ask: &str, within: &str) -> bool {
        self.withdraw();
        // A refused scenario key stays on show. A refused task is judged afresh.
        let is_of_task = |key: &str| matches!(key, "task" | "ask" | "within");
        let notice = self
            .notice
            .take()
            .filter(|notice| !notice.problems.0.iter().any(|problem| is_of_task(&problem.key)));
        let question = Question::new(manner, ask, within, &self.analysis).and_then(|question| {
            let is_dragged = matches!(question.manner, Manner::Place | Manner::Reach);
            match self.scenario.view {
                View::Roofline if self.primer.is_none() || question.manner != Manner::Place => Ok(question),
                View::Memory if !is_dragged => Ok(question),
                View::Network if question.manner != Manner::Place => Ok(question),
                _ => Err(Problems::one(
                    "task",
                    "This task needs the roofs. Leave out view and picture.".into(),
                )),
            }
        });
        match question {
            Ok(question) => {
                let posed = self.scenario.clone();
                let task =
                    Task { question, posed, guess: None, judgement: None, is_revealed: false, error: None };
                self.set_task(task);
            }
            Err(problems) => self.refuse(problems),
        }
        self.notice = notice.or(self.notice.take());
        self.task.is_some()
    }

    fn set_task(&mut self, task: Task) {
        self.show(task.stand_in());
        self.select(task.placed_op().unwrap_or(task.question.subject.first.op));
        self.task = Some(Box::new(task));
    }

    /// `text` is a typed estimate or an option's place. A placed guess and a goal are read off the chart.
    pub(super) fn answer(&mut self, text: &str) {
        let Some(mut task) = self.task().filter(|task| !task.is_revealed).cloned() else { return };
        let on_chart = self.op().map_or(1.0, |op| op.intensity_on(0));
        let guess = match (&task.question.answer, task.question.manner) {
            (Answer::Amount { amount, .. }, Manner::Estimate) => {
                amount.read_guess(text).map(|guess| guess.value)
            }
            (Answer::Choice(_), _) => Ok(text.parse::<usize>().map_or(0.0, |at| at as f64)),
            _ => Ok(on_chart),
        };
        task.error = guess.clone().err();
        let Ok(guess) = guess else { return self.task = Some(Box::new(task)) };
        task.guess = Some(guess);
        if task.question.manner == Manner::Reach {
            let judgement = task.question.judge(guess, &self.analysis);
            task.is_revealed = judgement.mistake.is_none();
            task.judgement = Some(judgement);
            return self.task = Some(Box::new(task));
        }
        task.judgement = Some(task.question.judge(guess, &task.posed.analyze()));
        task.is_revealed = true;
        self.set_task(task);
    }

    pub(super) fn retry(&mut self) {
        if let Some(task) = self.task().cloned() {
            let guess = task.guess.filter(|_| task.question.manner == Manner::Place);
            self.set_task(Task { guess, judgement: None, is_revealed: false, ..task });
        }
    }

    /// Drags the op to a goal on the student's behalf.
    pub(super) fn give_up(&mut self) {
        let Some(mut task) = self.task().cloned() else { return };
        let Answer::Goal(goal) = &task.question.answer else { return };
        let headline = match goal.solution(&self.analysis) {
            Some(op) => {
                self.select(task.question.subject.first.op);
                let amount = super::network::amount(&self.analysis.case(self.selected, 0), op.varied_value());
                self.place(op);
                format!("One answer is {amount}.")
            }
            None => "Dragging cannot reach this goal.".into(),
        };
        task.judgement =
            Some(Judgement { mistake: Some(crate::teach::Mistake::Wrong), headline, cause: String::new() });
        task.is_revealed = true;
        self.task = Some(Box::new(task));
    }
}
