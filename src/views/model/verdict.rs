//! A step in a sentence.

use roofline_app::{Cx, Sentence, describe, verdict};
use roofline_chart::Ink;
use roofline_core::analysis::Claim;
use roofline_core::estimate::{Estimate, estimate};
use roofline_core::hardware::Chip;
use roofline_core::keyword::Keyword;
use roofline_core::scenario::Scenario;
use roofline_core::step::{Deployment, Remedy, Step, Wait};
use roofline_core::units::{Bytes, Seconds, format};
use roofline_core::workload::{Model, Phase, Stored, Width, Widths};

pub fn deployment<'a>(cx: &'a Cx<'a>, model: &'a Model, chip: usize) -> Deployment<'a> {
    Deployment::new(model, &cx.analysis.chips[chip], cx.scenario.dtype)
}

/// The model's step on one of the chips.
pub struct Answer<'a> {
    pub on: Deployment<'a>,
    pub step: Step,
    /// What does not fit has none.
    pub estimate: Option<Estimate>,
}

impl<'a> Answer<'a> {
    pub fn new(cx: &'a Cx<'a>, chip: usize) -> Option<Self> {
        let on = deployment(cx, cx.scenario.model.as_deref()?, chip);
        let step = on.step(on.model.batch);
        Some(Self { estimate: estimate(&on, &step).filter(|_| step.overfull.is_none()), on, step })
    }
}

/// Three significant digits, and a prefix from ten thousand.
pub fn rate(tokens: f64) -> String {
    if tokens < 9999.5 { format::number(tokens) } else { format::si(tokens, "") }
}

/// To stand inside a sentence.
pub fn name(model: &Model) -> String {
    format::shortened(
        if model.name.is_none() && model.preset.is_none() { "your model" } else { model.name() },
        24,
    )
}

pub fn chips(units: f64, chip: &Chip) -> String {
    if units > 1.0 {
        format!("{} {}s of {}", format::count(units), chip.noun(), chip.short_name)
    } else {
        describe::chip(chip)
    }
}

pub fn misfit(on: &Deployment, step: &Step) -> Option<String> {
    let tier = step.overfull?;
    let room = on.chip.capacity(tier).unwrap_or(Bytes(0.0));
    let (excess, room) =
        (format::capacity(Bytes(on.held(&step.memory, tier).0 - room.0)), format::capacity(room));
    let who = match on.replicas() > 1.0 && on.model.widths == Widths::ONE {
        true => format!("each {} holds a whole copy, and", on.chip.noun()),
        false if on.units() > 1.0 => format!("each {}", on.chip.noun()),
        false => "it".into(),
    };
    Some(format!("{who} needs {excess} more than the {room} of {}", on.chip.tier_name(tier)))
}

/// For the chip in focus, if the model does not fit there.
pub fn remedy(cx: &Cx) -> Option<Remedy> {
    let on = deployment(cx, cx.scenario.model.as_deref()?, cx.focus);
    (!on.fits(on.model.batch)).then(|| on.remedy(cx.scenario))?
}

/// All the chips share one slice, so another of them can force a larger one than this chip needs.
fn offer(cx: &Cx, on: &Deployment, remedy: Remedy) -> String {
    let chips_of = |remedy: &Remedy| if let Remedy::Slice(chips, _) = remedy { Some(*chips) } else { None };
    let fewer = chips_of(&remedy).filter(|_| cx.scenario.chips.len() > 1).and_then(|shared| {
        let alone = Scenario { chips: vec![cx.scenario.chips[cx.focus].clone()], ..cx.scenario.clone() };
        chips_of(&on.remedy(&alone)?).filter(|&own| own < shared)
    });
    let aside = fewer.map(|own| {
        format!(
            " Alone it needs only {}, but another chip here has no such slice.",
            format::count(own.into())
        )
    });
    format!(" It would fit {}.{}", in_words(remedy), aside.unwrap_or_default())
}

/// To follow "It would fit" or "Make it fit".
pub fn in_words(remedy: Remedy) -> String {
    let split = |width: Width, ways| match width {
        Width::Fsdp => format!("fully sharded {} ways", format::count(ways)),
        _ => format!("with {} {}", width.label(), format::count(ways)),
    };
    match remedy {
        Remedy::Split(width, ways) => split(width, ways),
        Remedy::Microbatches(count) => format!("in {} microbatches", format::count(count)),
        Remedy::Batch(batch) => format!("at batch {}", format::count(batch)),
        Remedy::Narrow(Stored::Experts, storage) => format!("with {storage} experts"),
        Remedy::Narrow(_, storage) => format!("with {storage} weights"),
        Remedy::Slice(chips, changes) => {
            let changes: String =
                changes.into_iter().map(|change| format!(", {}", in_words(change))).collect();
            format!("on {} chips{changes}", format::count(chips.into()))
        }
    }
}

pub fn warning(cx: &Cx) -> Option<String> {
    let model = cx.scenario.model.as_deref().filter(|_| !cx.is_concealed)?;
    let all = (0..cx.analysis.chips.len()).map(|at| deployment(cx, model, at));
    let overfull: Vec<_> =
        all.filter(|on| !on.fits(model.batch)).map(|on| on.chip.short_name.as_str()).collect();
    (!overfull.is_empty())
        .then(|| format!("At this batch the model does not fit on {}.", verdict::chips(&overfull)))
}

/// What follows the verdict: the estimate, the floor beside it, and what the estimate comes to.
fn times(on: &Deployment, step: &Step, floor: Seconds, estimate: &Estimate) -> String {
    let (model, outcome) = (on.model, on.outcome(step.batch, estimate.seconds));
    let (likely, least) = match model.phase {
        Phase::Serve => (
            outcome.output_token.unwrap_or_default(),
            on.outcome(step.batch, floor).output_token.unwrap_or_default(),
        ),
        _ => (estimate.seconds, floor),
    };
    let floor = match on.claim(step) {
        Claim::Floor => format!(" ({} at best)", format::seconds(least)),
        Claim::Expectation => format!(" ({} expected at the peaks)", format::seconds(least)),
        Claim::Estimate => String::new(),
    };
    let (likely, each) = (format::seconds(likely), rate(outcome.tokens_a_second / step.batch));
    match (estimate.first_token, outcome.days.zip(model.tokens)) {
        (Some(first), _) if model.phase == Phase::Serve => {
            format!(
                "an estimated {likely} for each output token{floor}, after {} for the first",
                format::seconds(first)
            )
        }
        (_, Some((days, tokens))) => format!(
            "an estimated {likely}{floor}, or {} for {} tokens",
            format::days(days),
            format::tally(tokens)
        ),
        _ if model.phase == Phase::Decode && step.batch > 1.0 => {
            format!(
                "an estimated {likely}{floor}, or {each} tokens a second for each of {} users",
                format::count(step.batch)
            )
        }
        _ => format!("an estimated {likely}{floor}, or {} tokens a second", rate(outcome.tokens_a_second)),
    }
}

/// Where a measured step lies.
fn measured(on: &Deployment, step: &Step, floor: Seconds, estimate: &Estimate) -> Option<String> {
    let time = on.measured_step()?;
    let place = match time {
        _ if time < floor && on.claim(step) == Claim::Floor => {
            "faster than any run can be, so check the set-up"
        }
        _ if time < estimate.low => "faster than the estimate’s range",
        _ if time > estimate.high => "slower than the estimate’s range",
        _ => "within the estimate’s range",
    };
    Some(format!(
        " Your {} is {} MFU, and {place}.",
        format::seconds(on.model.measured?),
        describe::percent(on.mfu(step.batch, time)?)
    ))
}

pub fn sentence(cx: &Cx) -> Sentence {
    let mut sentence = Sentence::default();
    let Some(Answer { on, step, estimate }) = Answer::new(cx, cx.focus) else { return sentence };
    let (Some(floor), Some((wait, _))) = (step.time.seconds, step.time.longest_wait(on.chip)) else {
        sentence.plain(&format!("There is no known {} peak for {}.", on.dtype.name(), on.chip.short_name));
        return sentence;
    };
    let doing = match on.model.phase {
        Phase::Prefill => "A prefill of",
        Phase::Decode => "A decode step of",
        Phase::Serve => "Serving",
        Phase::Train => "A training step of",
    };
    let (chips, ink) = (chips(on.units(), on.chip), Ink::Series(cx.focus));
    sentence.plain(&format!("{doing} {} ", name(on.model)));
    if step.overfull.is_none() && on.lacks_host_link(&step.memory) {
        sentence.plain("fits on ").strong(&chips, ink);
        sentence.plain(" with its host’s help. The link to the host has an unpublished bandwidth, so there is no estimate until you give the chip one.");
        return sentence;
    }
    // What cannot run has no speed.
    let Some(estimate) = estimate else {
        sentence.strong("does not fit", Ink::Warning).plain(" on ").strong(&chips, ink);
        sentence.plain(&format!(": {}.", misfit(&on, &step).unwrap_or_default()));
        sentence.plain(&remedy(cx).map(|remedy| offer(cx, &on, remedy)).unwrap_or_default());
        return sentence;
    };
    let bound = match wait {
        Wait::Resource(limiter) => describe::bound(on.chip, limiter),
        Wait::Overhead => "bound by overhead".into(),
    };
    sentence.plain("is ").strong(&bound, Ink::Text).plain(" on ").strong(&chips, ink);
    sentence.plain(&format!(": {}.", times(&on, &step, floor, &estimate)));
    // The verdict is of the decode step, which may be the lesser part.
    let prompts = estimate.breakdown.prefills / estimate.seconds.0;
    if prompts > 0.5 {
        sentence.plain(&format!(
            " Other users’ prompts take {} of each token’s time.",
            describe::percent(prompts)
        ));
    }
    sentence.plain(&measured(&on, &step, floor, &estimate).unwrap_or_default());
    sentence.plain(&describe::provisional(on.top_engine().map(|engine| (on.chip, engine)).into_iter()));
    if let Some(doubt) = step.time.doubt(on.chip) {
        sentence.plain(&describe::doubt_on(&doubt.subject(on.chip), &on.chip.short_name));
    }
    sentence
}
