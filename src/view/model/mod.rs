//! The Model view: a transformer's step as its ops, on each chip.

mod form;
mod picture;
mod results;

pub use form::form;
pub use picture::{identify, scene};
pub use results::{notes, results};

use super::text::Sentence;
use super::{Ink, State, describe};
use crate::hardware::Tier;
use crate::keyword::Keyword;
use crate::scenario::{read_call, read_model};
use crate::step::{Deployment, Step};
use crate::units::{Bytes, format};
use crate::workload::{Model, Phase};

/// Small enough to fit on both default chips.
const EXAMPLE: &str = "llama-3.1-8b(batch=16,context=512)";

impl State {
    /// The scenario's model, or an example until it has one.
    pub fn model(&self) -> Option<Model> {
        self.scenario.model.as_deref().cloned().or_else(|| read_model(&read_call(EXAMPLE).ok()?).ok())
    }
}

fn deployment<'a>(state: &'a State, model: &'a Model, chip: usize) -> Deployment<'a> {
    Deployment { model, chip: &state.analysis.chips[chip], dtype: state.scenario.dtype }
}

/// Three significant digits, and a prefix from ten thousand.
fn rate(tokens: f64) -> String {
    if tokens < 9999.5 { format::number(tokens) } else { format::si(tokens, "") }
}

fn misfit(on: &Deployment, step: &Step) -> Option<String> {
    let tier = step.overfull?;
    let room = on.chip.capacity(tier).unwrap_or(Bytes(0.0));
    let place = if tier == Tier::Hbm { "HBM" } else { "host memory" };
    let excess = Bytes(on.held(&step.memory, tier).0 - room.0);
    Some(format!("it needs {} more than the {} of {place}", format::capacity(excess), format::capacity(room)))
}

pub fn sentence(state: &State) -> Sentence {
    let (mut sentence, at) = (Sentence::default(), state.scenario.focus);
    let Some(model) = state.model() else { return sentence };
    let on = deployment(state, &model, at);
    let (step, ink) = (on.step(model.batch), Ink::Series(at));
    let (Some(seconds), Some(tokens), Some((wait, _))) =
        (step.seconds, step.tokens_a_second, on.longest_wait(&step))
    else {
        sentence.plain(&format!(
            "There is no {} figure for {}.",
            state.scenario.dtype.name(),
            on.chip.short_name
        ));
        return sentence;
    };
    let doing = match model.phase {
        Phase::Prefill => "prefill",
        Phase::Decode => "decode step",
        Phase::Train => "training step",
    };
    let chips = if on.units() > 1.0 {
        format!("{} {}s of {}", format::count(on.units()), on.chip.noun(), on.chip.short_name)
    } else {
        describe::chip(on.chip)
    };
    sentence.plain(&format!(
        "A {doing} of {} waits on ",
        format::shortened(&model.name().replace("Your model", "your model"), 24)
    ));
    sentence.strong(&format!("{} on {chips}", wait.name(on.chip)), ink);
    sentence.plain(&format!(": {}, or {} tokens a second.", describe::time(on.chip, seconds), rate(tokens)));
    match misfit(&on, &step) {
        Some(reason) => {
            sentence.plain(" ").strong("It does not fit", Ink::Warning).plain(&format!(": {reason}."))
        }
        None => sentence.plain(&describe::provisional(
            state.analysis.engine(at).map(|engine| (on.chip, engine)).into_iter(),
        )),
    };
    if let Some(doubt) = step.doubt(on.chip) {
        sentence.plain(&describe::doubt_on(&doubt.subject(on.chip), &on.chip.short_name));
    }
    sentence
}
