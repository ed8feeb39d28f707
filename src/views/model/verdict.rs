//! A step in a sentence.

use roofline_app::{Cx, Sentence, describe};
use roofline_chart::Ink;
use roofline_core::hardware::Tier;
use roofline_core::keyword::Keyword;
use roofline_core::step::{Deployment, Step};
use roofline_core::units::{Bytes, format};
use roofline_core::workload::{Model, Phase};

pub fn deployment<'a>(cx: &'a Cx<'a>, model: &'a Model, chip: usize) -> Deployment<'a> {
    Deployment { model, chip: &cx.analysis.chips[chip], dtype: cx.scenario.dtype }
}

/// Three significant digits, and a prefix from ten thousand.
pub fn rate(tokens: f64) -> String {
    if tokens < 9999.5 { format::number(tokens) } else { format::si(tokens, "") }
}

pub fn misfit(on: &Deployment, step: &Step) -> Option<String> {
    let tier = step.overfull?;
    let room = on.chip.capacity(tier).unwrap_or(Bytes(0.0));
    let place = if tier == Tier::Hbm { "HBM" } else { "host memory" };
    let excess = Bytes(on.held(&step.memory, tier).0 - room.0);
    Some(format!("it needs {} more than the {} of {place}", format::capacity(excess), format::capacity(room)))
}

pub fn sentence(cx: &Cx) -> Sentence {
    let (mut sentence, at) = (Sentence::default(), cx.focus);
    let Some(model) = cx.scenario.model.as_deref() else { return sentence };
    let on = deployment(cx, model, at);
    let (step, ink) = (on.step(model.batch), Ink::Series(at));
    let (Some(seconds), Some(tokens), Some((wait, _))) =
        (step.seconds, step.tokens_a_second, on.longest_wait(&step))
    else {
        sentence.plain(&format!(
            "There is no {} figure for {}.",
            cx.scenario.dtype.name(),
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
        format::shortened(
            if model.name.is_none() && model.preset.is_none() { "your model" } else { model.name() },
            24
        )
    ));
    sentence.strong(&format!("{} on {chips}", wait.name(on.chip)), ink);
    sentence.plain(&format!(": {}, or {} tokens a second.", describe::time(on.chip, seconds), rate(tokens)));
    match misfit(&on, &step) {
        Some(reason) => {
            sentence.plain(" ").strong("It does not fit", Ink::Warning).plain(&format!(": {reason}."))
        }
        None => sentence.plain(&describe::provisional(
            cx.analysis.engine(at).map(|engine| (on.chip, engine)).into_iter(),
        )),
    };
    if let Some(doubt) = step.doubt(on.chip) {
        sentence.plain(&describe::doubt_on(&doubt.subject(on.chip), &on.chip.short_name));
    }
    sentence
}
