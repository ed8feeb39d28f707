//! What a search found: in a sentence, as cost against speed, as a list and as a sheet.

use super::OnStep;
use super::params::Params;
use super::planner::{BriefForm, brief};
use super::verdict::{chips, name, rate};
use roofline_app::{Cell, Cx, Form, Sentence, Sheet, Tip, capitalized, look};
use roofline_chart::{Ink, Key, Subject};
use roofline_controls::{Choice, Field, Menu};
use roofline_core::keyword::Keyword;
use roofline_core::planning::{Brief, Found, Goal, Limit, Plan};
use roofline_core::units::format;
use roofline_core::workload::{Model, Phase};
use roofline_plot as plot;
use roofline_plot::{Curve, Dot, DotStyle, Span};
use serde::Serialize;
use ts_rs::TS;

const MOST_LISTED: usize = 5;
/// A plan within this factor of a better one on both axes is not drawn, since it would take that one's clicks.
const LEAST_GAP: f64 = 1.06;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlansPanel {
    pub goals: Menu,
    pub limits: Vec<Field>,
    pub hint: &'static str,
    pub is_searching: bool,
    /// The best on each chip, best first.
    pub rows: Vec<PlanRow>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanRow {
    pub place: usize,
    pub ink: Ink,
    pub title: String,
    pub layout: String,
    pub figures: String,
}

fn title(cx: &Cx, plan: &Plan) -> String {
    format!("{} × {}", format::count(plan.chips()), cx.analysis.chips[plan.chip].short_name)
}

/// Its speed, and its cost.
fn figures(plan: &Plan) -> [String; 2] {
    let outcome = &plan.outcome;
    let speed = match (outcome.days, outcome.output_token) {
        (Some(days), _) => format::days(days),
        (_, Some(token)) => format!("{} a token", format::seconds(token)),
        _ => format!("{} a step", format::seconds(plan.estimate.seconds)),
    };
    let cost = match (outcome.cost, outcome.chip_hours, outcome.cost_a_million) {
        (Some(cost), ..) => format::dollars(cost),
        (_, Some(hours), _) => format!("{} chip-hours", rate(hours)),
        (.., Some(cost)) => format!("{} a million tokens", format::dollars(cost)),
        _ => format!("{} chip-hours a million tokens", rate(outcome.chip_hours_a_million)),
    };
    [speed, cost]
}

/// The place of the best plan on each chip, best first.
fn leaders(found: &Found) -> impl Iterator<Item = usize> {
    (0..found.plans.len())
        .filter(|&at| found.plans[..at].iter().all(|earlier| earlier.chip != found.plans[at].chip))
}

pub fn sentence(params: &Params, cx: &Cx, model: &Model, found: Option<&Found>) -> Sentence {
    let (mut sentence, brief) = (Sentence::default(), brief(params, model));
    let Some(best) = found.and_then(|found| found.plans.first()) else {
        sentence.plain(
            found.and_then(|found| found.notes.first()).map_or("Searching for a plan…", String::as_str),
        );
        return sentence;
    };
    let limits: Vec<_> =
        Limit::ALL.iter().filter_map(|&limit| Some(limit.in_words(brief.limit(limit)?))).collect();
    let limits = format::list(&limits.iter().map(String::as_str).collect::<Vec<_>>(), "and");
    let way = ["cheapest", "fastest", "smallest"][brief.goal.index()];
    let job = match model.phase {
        Phase::Train => "train",
        Phase::Prefill => "prefill",
        Phase::Decode => "decode",
        Phase::Serve => "serve",
    };
    let (chip, [speed, cost]) = (&cx.analysis.chips[best.chip], figures(best));
    sentence.plain(&format!(
        "The {way} way found to {job} {}{}{limits} is ",
        name(model),
        if limits.is_empty() { "" } else { " within " }
    ));
    let whole = if best.chips() > 1.0 {
        format!("{} chips of {}", format::count(best.chips()), chip.short_name)
    } else {
        format!("one {}", chip.short_name)
    };
    sentence.strong(
        &if chip.is_part() && best.slice.is_none() { chips(1.0, chip) } else { whole },
        Ink::Series(best.chip),
    );
    sentence.plain(&format!(" ({}): an estimated {speed}, for {cost}.", best.in_words()));
    sentence
}

pub fn chart(cx: &Cx, model: &Model, found: Option<&Found>) -> plot::Plan {
    let empty = Found::default();
    let (found, has_budget) =
        (found.unwrap_or(&empty), model.phase == Phase::Train && model.tokens.is_some());
    let has_prices = found.plans.is_empty() || found.plans.iter().any(Plan::is_priced);
    let place = |plan: &Plan| {
        let (outcome, millions) =
            (&plan.outcome, model.tokens.filter(|_| has_budget).map_or(1.0, |tokens| tokens / 1e6));
        [
            outcome
                .days
                .or(outcome.output_token.map(|time| time.0.recip()))
                .unwrap_or(outcome.tokens_a_second),
            plan.cost() * millions,
        ]
    };
    let x_title = match model.phase.decodes() {
        _ if has_budget => "Estimated days to train",
        true => "Estimated tokens/s for each user",
        false => "Estimated tokens/s",
    };
    let y_title = format!(
        "{} {}",
        if has_prices { "US dollars" } else { "Chip-hours" },
        if has_budget { "in all" } else { "a million tokens" }
    );
    let mut chart = plot::Plan { x_title: x_title.into(), y_title, ..plot::Plan::default() };
    let named: Vec<_> = leaders(found).collect();
    let drawn = || found.plans.iter().enumerate().filter(|(_, plan)| plan.is_priced() == has_prices);
    let mut dots: Vec<_> = drawn().collect();
    // The best is named first, so that it gets the room, and so it is among the first drawn.
    dots.sort_by_key(|(at, _)| !named.contains(at));
    for (at, plan) in dots {
        let [intensity, rate] = place(plan);
        let is_near = |one: f64, other: f64| (one / other).max(other / one) < LEAST_GAP;
        let covers = |dot: &Dot| is_near(dot.intensity, intensity) && is_near(dot.rate, rate);
        if !named.contains(&at) && chart.landmarks.iter().any(covers) {
            continue;
        }
        let (style, label) = match at {
            0 => (DotStyle::Sized(8.0), format!("best: {}", title(cx, plan))),
            _ if named.contains(&at) => (DotStyle::Sized(5.0), title(cx, plan)),
            _ => (DotStyle::Sized(if found.frontier.contains(&at) { 4.0 } else { 2.5 }), String::new()),
        };
        let (key, ink, subject) =
            (Key::new("plan").at(at), Ink::Series(plan.chip), Subject::new(OnStep::Plan(at)));
        chart.landmarks.push(Dot { key, ink, subject, intensity, rate, style, label });
    }
    let mut points: Vec<_> = found.frontier.iter().map(|&at| place(&found.plans[at])).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    chart.curves.push(Curve {
        key: Key::new("frontier"),
        ink: Ink::Muted,
        points,
        name: "frontier".into(),
        is_faint: true,
    });
    let [x, y] = [0, 1].map(|axis| {
        let values = || drawn().map(|(_, plan)| place(plan)[axis]);
        let ends = values().reduce(f64::min).zip(values().reduce(f64::max));
        ends.map_or([1.0, 100.0], |(least, most)| [least / 1.5, (most * 1.5).max(least * 3.0)])
    });
    let span = Span { x, y, ticks: [|value| format::tick(value, ""); 2], is_tight: true };
    look::dress(plot::Plan { span: Some(span), ..chart }, cx)
}

pub fn identify(cx: &Cx, plan: &Plan) -> Tip {
    let [speed, cost] = figures(plan);
    let lines =
        vec![plan.in_words(), format!("an estimated {speed}, for {cost}"), "Click to open it.".into()];
    Tip { title: title(cx, plan), ink: Ink::Series(plan.chip), lines }
}

pub fn panel(params: &Params, cx: &Cx, model: &Model, found: Option<&Found>) -> PlansPanel {
    let brief = params.brief();
    let field = |&limit: &Limit| {
        let (label, scale) = [
            ("first token, ms", 1e3),
            ("output token, ms", 1e3),
            ("days at most", 1.0),
            ("chips at most", 1.0),
        ][limit.index()];
        let value =
            brief.limit(limit).map(|value| format::significant(value * scale, 12)).unwrap_or_default();
        let placeholder =
            if limit == Limit::MaxChips { format::count(Brief::USUAL_MAX_CHIPS) } else { "any".into() };
        Field::new(limit.name(), label, &value, &placeholder).in_form(cx, BriefForm.id())
    };
    let row = |found: &Found, place: usize| {
        let plan = &found.plans[place];
        PlanRow {
            place,
            ink: Ink::Series(plan.chip),
            title: title(cx, plan),
            layout: capitalized(&plan.in_words()),
            figures: figures(plan).join(", "),
        }
    };
    let goals = Goal::NAMES
        .iter()
        .zip(["Cheapest", "Fastest", "Fewest chips"])
        .map(|(name, label)| Choice::new(name, label));
    PlansPanel {
        goals: Menu::new(brief.goal.name(), goals),
        limits: Limit::ALL.iter().filter(|limit| limit.suits(model.phase)).map(field).collect(),
        hint: match (model.phase, model.tokens) {
            (Phase::Train, None) => {
                "Give the total tokens to train on, and the limit on days applies. The batch stays yours: a large run has about 4 million tokens a step."
            }
            (Phase::Train, _) => {
                "It tries the chips above, in every slice and split. The batch stays yours: a large run has about 4 million tokens a step."
            }
            (Phase::Decode, _) => {
                "It tries the chips above, in every slice, split and batch. Choose Serve to count the prompts too."
            }
            _ => "It tries the chips above, in every slice and split. Add more chips to compare them.",
        },
        is_searching: found.is_none(),
        rows: found
            .map(|found| leaders(found).take(MOST_LISTED).map(|place| row(found, place)).collect())
            .unwrap_or_default(),
    }
}

pub fn sheet(cx: &Cx, found: &Found) -> Sheet {
    let row = |(at, plan): (usize, &Plan)| {
        let (outcome, number) = (&plan.outcome, |value| Cell::Number(Some(value)));
        vec![
            Cell::Name(cx.analysis.chips[plan.chip].name.clone()),
            number(plan.chips()),
            Cell::Name(plan.in_words()),
            number(plan.estimate.seconds.0),
            number(outcome.tokens_a_second),
            Cell::Number(outcome.cost_a_million),
            Cell::Number(outcome.days),
            Cell::flag(found.frontier.contains(&at)),
        ]
    };
    Sheet {
        header: &[
            "chip",
            "chips",
            "layout",
            "estimated_seconds",
            "estimated_tokens_per_second",
            "estimated_cost_per_million_tokens",
            "estimated_days",
            "is_on_frontier",
        ],
        rows: found.plans.iter().enumerate().map(row).collect(),
    }
}
