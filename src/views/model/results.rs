//! The answers for each chip, what could go to the host, and each op's time.

use super::budget::holding_name;
use super::verdict::{Answer, in_words, rate, remedy};
use roofline_app::{Cell, Cx, Sheet, capitalized, describe};
use roofline_chart::Ink;
use roofline_controls::{Bar, Facts};
use roofline_core::analysis::{Claim, add_new};
use roofline_core::api::{EstimateReport, Report};
use roofline_core::hardware::{Spec, Tier};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::Scenario;
use roofline_core::step::{Outcome, model_notes};
use roofline_core::units::{Seconds, format};
use roofline_core::workload::{Holding, Phase};
use serde::Serialize;
use ts_rs::TS;

const PRICE: &str = "$ a million tokens";

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelResults {
    pub ink: Ink,
    /// The label of a button, where the model does not fit and could.
    pub remedy: Option<String>,
    /// What is estimated, and what is not.
    pub estimates: Facts,
    pub limits: Facts,
    pub holdings: Vec<HoldingRow>,
    pub parts: Vec<Bar>,
}

/// One thing in memory, with a switch that moves it to the host.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct HoldingRow {
    pub bar: Bar,
    /// Of the model.
    pub key: &'static str,
    pub is_on_host: bool,
    pub switch_label: String,
}

fn answers<'a>(cx: &'a Cx<'a>) -> Vec<Answer<'a>> {
    (0..cx.analysis.chips.len()).filter_map(|chip| Answer::new(cx, chip)).collect()
}

pub fn results(cx: &Cx) -> Option<ModelResults> {
    let all = answers(cx);
    let answer = all.get(cx.focus)?;
    let parts = &answer.step.time.parts;
    let longest =
        parts.iter().filter_map(|part| part.seconds()).fold(0.0, |longest, time| time.0.max(longest));
    Some(ModelResults {
        ink: Ink::Series(cx.focus),
        remedy: remedy(cx).map(|remedy| format!("Make it fit {}", in_words(remedy))),
        estimates: estimates(cx, &all),
        limits: limits(cx, &all),
        holdings: Holding::ALL.iter().filter_map(|&holding| self::holding(answer, holding)).collect(),
        parts: parts
            .iter()
            .map(|part| Bar::new(part.name, part.seconds(), longest, !part.role.is_traffic()))
            .collect(),
    })
}

/// The label of the time that a phase is judged by, and that time from its step's.
fn headline(answer: &Answer) -> (&'static str, impl Fn(Seconds) -> String) {
    let model = answer.on.model;
    let (label, tokens) =
        if model.phase == Phase::Serve { ("Output token", model.tokens_a_sequence()) } else { ("Step", 1.0) };
    (label, move |step: Seconds| format::seconds(Seconds(step.0 / tokens)))
}

/// What cannot run has no speed and no price.
fn estimates(cx: &Cx, all: &[Answer]) -> Facts {
    let mut table = Facts::new(cx, "Estimates");
    let outcomes: Vec<_> = all
        .iter()
        .map(|Answer { on, step, estimate }| Some(on.outcome(step.batch, (*estimate)?.seconds)))
        .collect();
    let (label, time) = headline(&all[0]);
    table.row("Fits", &|at| Some(if all[at].step.overfull.is_none() { "yes" } else { "no" }.into()));
    table.row(label, &|at| Some(time(all[at].estimate?.seconds)));
    table.row("Likely from", &|at| Some(time(all[at].estimate?.low)));
    table.row("Likely up to", &|at| Some(time(all[at].estimate?.high)));
    table.row("First token", &|at| {
        all[at].estimate?.first_token.filter(|_| all[at].on.model.phase == Phase::Serve).map(format::seconds)
    });
    let mut row =
        |label: &str, cell: &dyn Fn(Outcome) -> Option<String>| table.row(label, &|at| cell(outcomes[at]?));
    row("Tokens/s in all", &|outcome| Some(rate(outcome.tokens_a_second)));
    row("Tokens/s for each user", &|outcome| Some(rate(outcome.output_token?.0.recip())));
    row(PRICE, &|outcome| Some(outcome.cost_a_million.map_or("no price".into(), format::dollars)));
    row("Time to train", &|outcome| outcome.days.map(format::days));
    row("Chip-hours", &|outcome| outcome.chip_hours.map(rate));
    row("Cost to train", &|outcome| outcome.cost.map(format::dollars));
    if let Some(prices) = table.rows.iter_mut().find(|row| row.label == PRICE) {
        prices.unpriced = (0..all.len())
            .filter(|&at| outcomes[at].is_some_and(|outcome| outcome.cost_a_million.is_none()))
            .collect();
    }
    table
}

fn limits(cx: &Cx, all: &[Answer]) -> Facts {
    let (mut table, (label, time)) = (Facts::new(cx, "Limits"), headline(&all[0]));
    let mut row =
        |label: &str, cell: &dyn Fn(&Answer) -> Option<String>| table.row(label, &|at| cell(&all[at]));
    for (claim, words) in [
        (Claim::Floor, "at best"),
        (Claim::Expectation, "expected at the peaks"),
        (Claim::Estimate, "at the peaks"),
    ] {
        let is_so = |answer: &Answer| answer.estimate.filter(|_| answer.on.claim(&answer.step) == claim);
        row(&format!("{label}, {words}"), &|answer| is_so(answer).and(answer.step.time.seconds).map(&time));
    }
    row("With no overlap", &|Answer { step, estimate, .. }| {
        estimate.filter(|_| !step.time.links.is_empty()).and(step.time.serial_seconds()).map(&time)
    });
    row("Bound by", &|Answer { on, step, estimate }| {
        estimate.and(step.time.longest_wait(on.chip)).map(|(wait, share)| {
            let wait = wait.name(on.chip);
            if share < 0.9 { format!("{wait} {}", describe::percent(share)) } else { wait.into() }
        })
    });
    row("Largest batch that fits", &|answer| {
        Some(answer.on.largest_batch().map_or("unknown".into(), |batch| {
            if batch == 0.0 { "none".into() } else { format::count(batch) }
        }))
    });
    let units = if all.iter().any(|answer| answer.on.chip.is_part()) { "Devices" } else { "Chips" };
    row(&format!("{units} to hold it, at least"), &|answer| {
        Some(answer.on.fewest_chips(answer.step.batch).map_or("unknown".into(), format::count))
    });
    table
}

fn holding(Answer { on, step, .. }: &Answer, holding: Holding) -> Option<HoldingRow> {
    let size = Some(step.memory[holding]).filter(|size| size.0 > 0.0)?;
    let scale = step
        .memory
        .held
        .iter()
        .fold(on.chip.capacity(Tier::Hbm).unwrap_or_default().0, |most, size| size.0.max(most));
    let label = capitalized(holding_name(holding));
    let link = on
        .chip
        .rate(Spec::HostBandwidth)
        .map(|rate| format!(", over {} at {}", on.chip.link_name(Tier::Host), format::bandwidth(rate)));
    Some(HoldingRow {
        key: holding.name(),
        is_on_host: on.model.is_on_host[holding.index()],
        switch_label: format!("{label} on the host{}", link.unwrap_or_default()),
        bar: Bar { label, text: format::capacity(size), fill: size.0 / scale, limits: true },
    })
}

pub fn add_notes(cx: &Cx, notes: &mut Vec<String>) {
    let all = answers(cx);
    let bases = all.iter().filter_map(|answer| {
        Some(format!(
            "Estimates on {}: {}",
            answer.on.chip.short_name,
            answer.estimate?.basis(answer.on.chip)
        ))
    });
    add_new(notes, bases.collect());
    for Answer { on, step, .. } in &all {
        add_new(notes, model_notes(on, step));
    }
    add_new(notes, cx.analysis.notes(0..0, 0..all.len()));
}

/// Each op of a step, on each chip, and then the whole step's answers.
pub fn sheet(cx: &Cx) -> Sheet {
    let (mut rows, report) = (Vec::new(), Report::new(&Scenario { ops: Vec::new(), ..cx.scenario.clone() }));
    for (chip, step) in report.chips.iter().zip(report.model.iter().flat_map(|model| &model.on)) {
        let estimated = |figure: fn(&EstimateReport) -> Option<f64>| {
            Cell::Number(step.estimate.as_ref().filter(|_| step.fits).and_then(figure))
        };
        rows.extend(step.parts.iter().map(|part| {
            vec![
                Cell::Name(part.name.into()),
                Cell::Name(chip.name.clone()),
                Cell::Number(Some(part.flops)),
                Cell::Number(Some(part.bytes)),
                Cell::Word(part.limiter.unwrap_or_default()),
                Cell::Number(part.seconds),
                Cell::flag(step.fits),
                Cell::Number(step.seconds.filter(|_| step.fits)),
                Cell::Number(step.tokens_per_second.filter(|_| step.fits)),
                Cell::Number(step.cost_per_million_tokens.filter(|_| step.fits)),
                Cell::flag(step.is_expectation),
                estimated(|estimate| Some(estimate.seconds)),
                estimated(|estimate| Some(estimate.low)),
                estimated(|estimate| Some(estimate.high)),
                estimated(|estimate| estimate.first_token_seconds),
                estimated(|estimate| Some(estimate.tokens_per_second)),
                estimated(|estimate| estimate.days),
                estimated(|estimate| estimate.cost),
                Cell::Word(cx.scenario.per.name()),
            ]
        }));
    }
    Sheet {
        header: &[
            "name",
            "chip",
            "flops",
            "bytes",
            "limiter",
            "floor_seconds",
            "fits",
            "step_seconds",
            "tokens_per_second",
            "cost_per_million_tokens",
            "is_expectation",
            "estimated_seconds",
            "estimated_low_seconds",
            "estimated_high_seconds",
            "estimated_first_token_seconds",
            "estimated_tokens_per_second",
            "estimated_days",
            "estimated_cost",
            "per",
        ],
        rows,
    }
}
