//! An analysis as tables for a terminal.

use roofline_app::{App, Cx, describe};
use roofline_chart::printable;
use roofline_core::api::{CrossoverReport, PlansReport, Report};
use roofline_core::hardware::Chip;
use roofline_core::keyword::Keyword;
use roofline_core::units::{Seconds, format};

const MOST_PLANS: usize = 10;

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or("-".into())
}

/// A name must not move the cursor or colour the terminal.
fn harmless(text: &str) -> String {
    text.chars().map(printable).collect()
}

fn aligned<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<_> =
            row.iter().zip(widths).map(|(cell, width)| format!("{:width$}", harmless(cell))).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn seconds(value: Option<f64>, is_expectation: bool) -> String {
    or_dash(
        value.map(|value| format::seconds(Seconds(value)) + if is_expectation { " expected" } else { "" }),
    )
}

fn yes_or_no(fits: bool) -> String {
    if fits { "yes" } else { "no" }.into()
}

/// Results call every main memory `hbm`, and a reader should see the chip's own word.
fn limiter_on(chip: &Chip, limiter: Option<&str>) -> String {
    match limiter {
        Some("hbm") => chip.memory_name().to_lowercase(),
        other => other.unwrap_or("cannot run").into(),
    }
}

fn crossover(cx: &Cx, op: usize, chip: usize, found: &CrossoverReport) -> String {
    let (parameter, Some(value)) = (found.parameter, found.value) else { return "never".into() };
    match cx.analysis.case(op, chip).last_compute_bound() {
        Some(last) => format!("is so only up to {parameter}={last}"),
        None => format!("{parameter}={value}{}", if found.falls_back { ", then falls back" } else { "" }),
    }
}

fn of_ops(report: &Report, cx: &Cx, title: &str) -> String {
    let mut rows = Vec::new();
    for (place, (op, given)) in report.ops.iter().zip(&cx.scenario.ops).enumerate() {
        // The chips' peaks above are at the scenario's precision.
        let name = given.dtype.map_or(op.name.clone(), |dtype| format!("{} ({})", op.name, dtype.name()));
        for (at, (run, chip)) in
            op.on.iter().zip(&cx.analysis.chips).enumerate().filter(|&(at, _)| given.is_on(at))
        {
            // A point turns at the ridge, which is no whole number and is in the table above.
            let found = run.crossover.as_ref().filter(|_| !given.def.is_point());
            let limiter = limiter_on(chip, run.limiter);
            rows.push([
                name.clone(),
                chip.name.clone(),
                or_dash(run.intensity.map(format::number)),
                run.bound.map_or(limiter.clone(), |bound| format!("{bound} ({limiter})")),
                seconds(run.seconds, run.is_expectation),
                if !run.fits && given.may_reread() { "unknown".into() } else { yes_or_no(run.fits) },
                or_dash(found.map(|found| crossover(cx, place, at, found))),
            ]);
        }
    }
    aligned(["Op", "Chip", "FLOP/byte", "Bound by", title, "Fits", "Turns compute-bound"], rows.into_iter())
}

/// `None` where no op has a measured time.
fn of_runs(cx: &Cx) -> Option<String> {
    let mut rows = Vec::new();
    for op in &cx.analysis.ops {
        for (at, run) in op.drawn() {
            let cells = op.op.measured.zip(describe::share_of_roof(&op.op, run));
            rows.extend(cells.map(|(time, share)| {
                [op.op.name().into(), cx.analysis.chips[at].name.clone(), format::seconds(time), share]
            }));
        }
    }
    (!rows.is_empty()).then(|| aligned(["Measured", "Chip", "Took", "Which is"], rows.into_iter()))
}

/// `None` where no op is swept.
fn of_sweeps(report: &Report, cx: &Cx, title: &str) -> Option<String> {
    let mut rows = Vec::new();
    for (op, given) in report.ops.iter().zip(&cx.scenario.ops) {
        for (at, chip) in cx.analysis.chips.iter().enumerate().filter(|&(at, _)| given.is_on(at)) {
            rows.extend(op.sweep.iter().map(|stop| {
                let run = &stop.on[at];
                [
                    op.name.clone(),
                    chip.name.clone(),
                    format!("{}={}", given.varied_param().key, stop.value),
                    limiter_on(chip, run.limiter),
                    seconds(run.seconds, op.on[at].is_expectation),
                    or_dash(run.flop_rate.map(|rate| format::si(rate, "FLOP/s"))),
                    yes_or_no(run.fits),
                ]
            }));
        }
    }
    (!rows.is_empty())
        .then(|| aligned(["Sweep", "Chip", "At", "Bound by", title, "Speed", "Fits"], rows.into_iter()))
}

fn of_model(report: &Report, cx: &Cx, title: &str) -> Option<String> {
    let (model, results) = (cx.scenario.model.as_deref()?, report.model.as_ref()?);
    let rows = results.on.iter().zip(&cx.analysis.chips).map(|(step, chip)| {
        let if_it_fits = |value: Option<f64>| value.filter(|_| step.fits);
        [
            chip.name.clone(),
            yes_or_no(step.fits),
            limiter_on(chip, step.limiter),
            seconds(if_it_fits(step.seconds), step.is_expectation),
            or_dash(if_it_fits(step.tokens_per_second).map(format::number)),
            or_dash(if_it_fits(step.cost_per_million_tokens).map(format::number)),
            or_dash(step.largest_batch.map(format::count)),
            or_dash(step.fewest_chips.map(format::count)),
        ]
    });
    let [parameters, batch, context] = [results.parameters, model.batch, model.context].map(format::count);
    let lead = format!(
        "{}, {parameters} parameters: {}, batch {batch}, context {context}",
        model.name(),
        model.phase.name()
    );
    let header =
        ["Chip", "Fits", "Bound by", title, "Tokens/s in all", "$/M tokens", "Largest batch", "Fewest chips"];
    let estimates =
        results.on.iter().zip(&report.chips).filter(|(step, _)| step.fits).filter_map(|(step, chip)| {
            let estimate = step.estimate.as_ref()?;
            let [likely, low, high] =
                [estimate.seconds, estimate.low, estimate.high].map(|time| seconds(Some(time), false));
            let measured = step.mfu.map(|mfu| format!("{}%", format::number(100.0 * mfu)));
            Some([
                chip.name.clone(),
                likely,
                format!("{low} to {high}"),
                seconds(estimate.first_token_seconds, false),
                format::number(estimate.tokens_per_second),
                or_dash(estimate.cost_per_million_tokens.map(format::number)),
                or_dash(estimate.days.map(format::number)),
                or_dash(measured),
            ])
        });
    let (estimates, mut text) =
        (estimates.collect::<Vec<_>>(), format!("{}\n{}", harmless(&lead), aligned(header, rows)));
    if !estimates.is_empty() {
        let header = [
            "Estimate for",
            "Step",
            "Likely range",
            "First token",
            "Tokens/s in all",
            "$/M tokens",
            "Days",
            "Measured MFU",
        ];
        text += &format!("\n\n{}", aligned(header, estimates.into_iter()));
    }
    Some(text)
}

/// The first few, and the scenario of the best.
pub fn of_plans(report: &PlansReport) -> String {
    let rows = report.plans.iter().enumerate().take(MOST_PLANS).map(|(at, plan)| {
        [
            plan.chip.clone(),
            format::count(plan.chips),
            seconds(plan.estimate.output_token_seconds.or(Some(plan.estimate.seconds)), false),
            seconds(plan.estimate.first_token_seconds, false),
            format::number(plan.tokens_per_second),
            or_dash(plan.cost_per_million_tokens.map(format::number)),
            or_dash(plan.estimate.days.map(format::number)),
            yes_or_no(report.frontier.contains(&at)),
            plan.layout.clone(),
        ]
    });
    let notes: Vec<_> = report.notes.iter().map(|note| format!("Note: {}", harmless(note))).collect();
    let Some(best) = report.plans.first() else { return notes.join("\n") };
    let time = if best.estimate.output_token_seconds.is_some() { "Output token" } else { "Step" };
    let header =
        ["Chip", "Chips", time, "First token", "Tokens/s in all", "$/M tokens", "Days", "Frontier", "Layout"];
    let lead =
        format!("Estimates for the best plans, of {} ways tried:", format::count(report.considered as f64));
    format!(
        "{lead}\n{}\n\nThe first is {}\n\n{}",
        aligned(header, rows),
        harmless(&best.scenario),
        notes.join("\n")
    )
}

pub fn table(app: &App) -> String {
    let (cx, report) = (app.cx(), app.registry().report(app.document()));
    let of_chips = report.chips.iter().map(|chip| {
        let peak = chip.peak.map(|peak| format::si(peak, "FLOP/s"));
        [
            chip.name.clone(),
            or_dash(peak),
            format::si(chip.bandwidth, "B/s"),
            or_dash(chip.ridge.map(format::number)),
        ]
    });
    let title =
        if cx.analysis.chips.iter().any(Chip::is_estimate) { "Estimated time" } else { "Time at best" };
    let model = of_model(&report, &cx, title);
    // Beside a model, the default op is nobody's question.
    let has_ops =
        model.is_none() || cx.scope.has_ops && !cx.document.has_default_ops() && !report.ops.is_empty();
    let notes: Vec<_> = report.notes.iter().map(|note| format!("Note: {}", harmless(note))).collect();
    let parts = [
        Some(aligned(
            ["Chip", &format!("Peak ({})", cx.scenario.dtype.name()), "Bandwidth", "Ridge"],
            of_chips,
        )),
        model,
        has_ops.then(|| of_ops(&report, &cx, title)),
        of_runs(&cx).filter(|_| has_ops),
        of_sweeps(&report, &cx, title),
        Some(notes.join("\n")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n").trim_end().into()
}
