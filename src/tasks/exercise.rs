//! The element's `picture` and `task`, and the student's answers.

use crate::task::Task;
use crate::{Primer, picture, primer};
use roofline_app::{AnyView, App, Cx, Document, Lens, Sentence, Tasks, collective};
use roofline_chart::{Layout, Scene};
use roofline_core::scenario::Problems;
use roofline_teach::{Answer, Judgement, Manner, Mistake, Question};
use serde::Deserialize;
use std::rc::Rc;
use ts_rs::TS;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TaskMsg {
    /// A typed estimate. A placed guess and a goal are read off the chart, and need no text.
    Check(String),
    /// An option, by its place.
    Pick(usize),
    Retry,
    GiveUp,
}

#[derive(Clone, Default)]
pub struct Exercise {
    primer: Option<Primer>,
    pub(crate) task: Option<Task>,
    /// The reader's document, with no example in it, as the task found it.
    document: Document,
}

impl Lens for Exercise {
    fn scene(&self, view: &dyn AnyView, cx: &Cx, layout: Layout) -> Scene {
        let task = self.task.as_ref();
        match self.primer {
            Some(primer) => primer::scene(cx, task, primer, layout),
            None => task
                .and_then(|task| picture::chart(view, cx, task, layout))
                .unwrap_or_else(|| view.scene(cx, layout)),
        }
    }

    fn sentence(&self, view: &dyn AnyView, cx: &Cx) -> Sentence {
        self.primer.map_or_else(|| view.sentence(cx), |primer| primer::sentence(cx, primer))
    }

    fn posed(&self) -> Option<&Document> {
        self.task.as_ref().map(|_| &self.document)
    }
}

impl Exercise {
    /// Ends any task, and shows `primer` or else the view's own picture.
    pub fn new(app: &mut App, primer: Option<Primer>) -> Self {
        app.look_through(None, None);
        let exercise = Self { primer, task: None, document: app.document().clone() };
        exercise.show(app);
        exercise
    }

    fn show(&self, app: &mut App) {
        app.look_through(Some(Box::new(self.clone())), self.task.as_ref().and_then(Task::stand_in));
    }

    /// Makes a task of the document. Returns whether that was possible.
    pub fn pose(&mut self, app: &mut App, manner: &str, ask: &str, within: &str) -> bool {
        // A refused scenario key stays on show. A refused task is judged afresh.
        let is_of_task = |key: &str| matches!(key, "task" | "ask" | "within");
        let notice = app
            .notice
            .take()
            .filter(|notice| !notice.problems.0.iter().any(|problem| is_of_task(&problem.key)));
        match Question::new(manner, ask, within, app.cx().analysis)
            .and_then(|question| self.allowed(app, question))
        {
            Ok(question) => {
                app.select(question.subject.first.op);
                self.document = app.document().clone();
                let posed = Rc::new(app.shown().clone());
                self.task = Some(Task {
                    question,
                    posed,
                    guess: None,
                    judgement: None,
                    is_revealed: false,
                    error: None,
                });
                self.show(app);
            }
            Err(problems) => app.refuse(problems),
        }
        app.notice = notice.or(app.notice.take());
        self.task.is_some()
    }

    fn allowed(&self, app: &App, question: Question) -> Result<Question, Problems> {
        let needed = match question.manner {
            Manner::Estimate | Manner::Pick => Tasks::Asked,
            Manner::Reach => Tasks::Dragged,
            Manner::Place => Tasks::Placed,
        };
        let is_allowed =
            needed <= app.view().tab().tasks && !(needed == Tasks::Placed && self.primer.is_some());
        let refusal =
            || Problems::one("task", "This task needs the roofs. Leave out view and picture.".into());
        is_allowed.then_some(question).ok_or_else(refusal)
    }

    pub fn update(&mut self, app: &mut App, msg: TaskMsg) {
        let Some(task) = &mut self.task else { return };
        match msg {
            TaskMsg::Check(text) => answer(task, &app.cx(), &text, None),
            TaskMsg::Pick(at) => answer(task, &app.cx(), "", Some(at)),
            TaskMsg::GiveUp => give_up(task, app),
            TaskMsg::Retry => {
                task.guess.take_if(|_| task.question.manner != Manner::Place);
                (task.judgement, task.is_revealed) = (None, false);
                app.look_through(None, None);
            }
        }
        self.show(app);
    }
}

fn answer(task: &mut Task, cx: &Cx, text: &str, option: Option<usize>) {
    if task.is_revealed {
        return;
    }
    let guess = match (&task.question.answer, task.question.manner) {
        (Answer::Amount { amount, .. }, Manner::Estimate) => amount.read_guess(text).map(|guess| guess.value),
        (Answer::Choice(_), _) => Ok(option.unwrap_or(0) as f64),
        _ => Ok(cx.op().map_or(1.0, |op| op.intensity_on(0))),
    };
    task.error = guess.clone().err();
    let Ok(guess) = guess else { return };
    let is_goal = task.question.manner == Manner::Reach;
    let judgement = task.question.judge(guess, if is_goal { cx.analysis } else { &task.posed.analysis });
    task.is_revealed = !is_goal || judgement.mistake.is_none();
    (task.guess, task.judgement) = (Some(guess), Some(judgement));
}

/// Drags the op to a goal on the student's behalf.
fn give_up(task: &mut Task, app: &mut App) {
    let (Answer::Goal(goal), at) = (&task.question.answer, task.question.subject.first.op) else { return };
    let headline = match goal.solution(app.cx().analysis) {
        Some(op) => {
            let amount = collective::amount(&app.cx().analysis.case(at, 0), op.varied_value());
            app.edit(move |document| (document.scenario.ops[at], document.selected) = (op, Some(at)));
            format!("One answer is {amount}.")
        }
        None => "Dragging cannot reach this goal.".into(),
    };
    task.judgement = Some(Judgement { mistake: Some(Mistake::Wrong), headline, cause: String::new() });
    task.is_revealed = true;
}
