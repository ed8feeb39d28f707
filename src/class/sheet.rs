//! A student's problems as the page shows them. No answer leaves here before its time.

use crate::bank::Chart;
use crate::problem::{Problem, answer_of, problems};
use crate::set::{Reveal, Set};
use roofline_teach::Answer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const CONVENTIONS: &str = "Unless a problem says otherwise, elements are bf16, which is 2 bytes, and each array is read or written once. A typed answer is right within 15%, and a count of hops must be exact.";

/// What a student has done, which is all that is stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
pub struct Answers {
    /// For each problem, as it was typed, or the words of the option that was picked.
    pub guesses: Vec<Option<String>>,
    /// The places of those that have been checked, in a set that shows its answers at once.
    pub checked: Vec<usize>,
    /// When it was handed in, in ISO 8601.
    pub handed_in: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ProblemSheet")]
pub struct Sheet {
    pub conventions: &'static str,
    pub checks_at_once: bool,
    pub problems: Vec<ProblemPanel>,
    pub answered: usize,
    /// Once every answer is on show.
    pub score: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProblemPanel {
    pub question: String,
    /// The scenario of a chart that is part of the question.
    pub chart: Option<String>,
    /// Of a typed answer. It is empty for a plain number.
    pub unit: String,
    /// Of a pick.
    pub options: Vec<String>,
    pub guess: String,
    /// Why the guess cannot be read.
    pub error: Option<String>,
    pub solution: Option<Solution>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    pub is_right: bool,
    pub headline: String,
    /// The slip that gives the guess, if one does, and then the working.
    pub working: String,
    /// The answer alone, for a key.
    pub answer: String,
    /// The scenario of a chart that shows it.
    pub chart: Option<String>,
}

fn solution(problem: &Problem, guess: &str) -> Solution {
    let (judgement, answer) = (problem.judge(guess).ok(), answer_of(&problem.question));
    let is_cause =
        |judgement: &&roofline_teach::Judgement| !judgement.slips.is_empty() || !problem.options().is_empty();
    let cause = judgement.as_ref().filter(is_cause).map_or("", |judgement| &judgement.cause);
    let lack = if guess.trim().is_empty() { "Not answered." } else { "Your answer could not be read." };
    Solution {
        is_right: judgement.as_ref().is_some_and(|judgement| judgement.mistake.is_none()),
        working: format!("{cause} {}", problem.working()).trim().into(),
        headline: judgement.map_or(format!("{lack} The answer: {answer}"), |judgement| judgement.headline),
        answer,
        chart: (problem.kind.chart == Chart::WithAnswer).then(|| problem.scenario.to_string()),
    }
}

impl Sheet {
    pub fn new(set: &Set, student: &str, answers: &Answers) -> Result<Self, String> {
        let checks_at_once = set.reveal() == Reveal::Now;
        let panel = |(at, problem): (usize, &Problem)| {
            let guess = answers.guesses.get(at).cloned().flatten().unwrap_or_default();
            let (error, is_checked) =
                (problem.judge(&guess).err(), checks_at_once && answers.checked.contains(&at));
            let is_due = answers.handed_in.is_some() || is_checked && error.is_none();
            ProblemPanel {
                question: problem.text(),
                chart: (problem.kind.chart == Chart::WithQuestion).then(|| problem.scenario.to_string()),
                unit: if let Answer::Amount { amount, .. } = problem.question.answer {
                    amount.unit()
                } else {
                    String::new()
                },
                options: problem.options().to_vec(),
                solution: is_due.then(|| solution(problem, &guess)),
                error: error.filter(|_| !guess.trim().is_empty()),
                guess,
            }
        };
        let problems: Vec<_> = problems(set, student)?.iter().enumerate().map(panel).collect();
        let answered = problems
            .iter()
            .filter(|problem| problem.error.is_none() && !problem.guess.trim().is_empty())
            .count();
        let score = problems
            .iter()
            .map(|problem| problem.solution.as_ref().map(|solution| usize::from(solution.is_right)))
            .sum();
        Ok(Self { conventions: CONVENTIONS, checks_at_once, problems, answered, score })
    }
}
