//! A task's field or buttons, and its feedback.

use super::Task;
use crate::keyword::Keyword;
use crate::scenario::View;
use crate::teach::{Amount, Answer, Manner, Mistake};
use crate::view::data::record;
use crate::view::{Data, State};

pub fn panel(state: &State) -> Option<Data> {
    let task = state.task()?;
    let (manner, is_asking) = (task.question.manner, !task.is_revealed);
    let mut panel = record! {
        isAsking: is_asking,
        isRevealed: task.is_revealed,
        hint: task.question.hint(),
        hasField: is_asking && manner == Manner::Estimate,
        hasCheck: is_asking && manner != Manner::Pick,
        instruction: match manner {
            Manner::Place if is_asking => "Drag the handle to your guess.",
            Manner::Reach if is_asking => "Drag the handle, then check.",
            _ => "",
        },
        canGiveUp: is_asking && task.judgement.is_some(),
        error: task.error.as_ref(),
        isInvalid: task.error.is_some(),
        feedback: task.judgement.as_ref().map(|judgement| record! {
            isRight: judgement.mistake.is_none(),
            mistake: judgement.mistake.map_or("right", Keyword::name),
            broader: broader(task).map_or("none", Keyword::name),
            headline: &judgement.headline,
            cause: &judgement.cause,
            line: number_line(task),
        }),
        options: options(task),
    };
    if let Answer::Amount { amount, .. } = task.question.answer {
        panel.set("unit", amount.unit());
        panel.set("fieldLabel", format!("Your estimate {}", amount.unit()).trim());
    }
    Some(panel)
}

/// A small factor is often chance, so an author's word on too high or too low beats our guess at its cause.
fn broader(task: &Task) -> Option<Mistake> {
    let Answer::Amount { amount, .. } = task.question.answer else { return None };
    let is_small =
        matches!(task.judgement.as_ref()?.mistake?, Mistake::Double | Mistake::Half | Mistake::Eightfold);
    is_small.then_some(if task.guess? > amount.value { Mistake::High } else { Mistake::Low })
}

/// The sentence would give the answer away, or has no op to speak of.
pub fn has_sentence(state: &State) -> bool {
    !state.is_concealed() && (state.op().is_some() || state.scenario.view == View::Network)
}

fn options(task: &Task) -> Vec<Data> {
    let Answer::Choice(choice) = &task.question.answer else { return Vec::new() };
    let option = |(at, label): (usize, &String)| {
        let is_guess = task.is_revealed && task.guess == Some(at as f64);
        record! {
            at: at,
            label: crate::view::text::capitalized(label),
            isGuess: is_guess,
            isAnswer: task.is_revealed && at == choice.right,
            isLocked: task.is_revealed,
        }
    };
    choice.options.iter().enumerate().map(option).collect::<Vec<_>>()
}

/// A typed guess beside the answer, on a log scale that holds both.
fn number_line(task: &Task) -> Option<Data> {
    let Answer::Amount { amount, tolerance } = task.question.answer else { return None };
    let guess = task.guess.filter(|_| task.question.manner == Manner::Estimate)?;
    let distance = (guess / amount.value).log10();
    let reach = (distance.abs() * 1.5).max(0.6);
    Some(record! {
        guess: 0.5 + distance / reach / 2.0,
        margin: (1.0 + tolerance).log10() / reach / 2.0,
        guessText: format!("you: {}", Amount { value: guess, ..amount }.full_text()),
        answerText: amount.full_text(),
    })
}
