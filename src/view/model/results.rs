//! The answers for each chip, what is in memory, and where the time goes.

use super::{deployment, rate};
use crate::analysis::add_new;
use crate::hardware::{Spec, Tier};
use crate::keyword::Keyword;
use crate::step::{Deployment, Step, model_notes};
use crate::units::{Bytes, format};
use crate::view::data::record;
use crate::view::{Data, Ink, State, describe, facts, roofline};
use crate::workload::Holding;

pub fn results(state: &State) -> Option<Data> {
    let (model, at) = (state.model()?, state.scenario.focus);
    let all = (0..state.analysis.chips.len())
        .map(|chip| deployment(state, &model, chip))
        .map(|on| (on, on.step(model.batch)))
        .collect::<Vec<_>>();
    let (on, step) = &all[at];
    let longest =
        step.parts.iter().filter_map(|part| part.seconds()).fold(0.0, |longest, time| time.0.max(longest));
    Some(record! {
        ink: Ink::Series(at).css(),
        facts: answers(state, &all),
        memoryTitle: format!("Memory of one {}{}", on.chip.short_name, if on.chip.is_part() { " device" } else { "" }),
        tiers: [Tier::Hbm, Tier::Host].into_iter().filter_map(|tier| usage(on, step, tier)).collect::<Vec<_>>(),
        holdings: Holding::ALL.iter().filter_map(|&holding| self::holding(on, step, holding)).collect::<Vec<_>>(),
        parts: step.parts.iter().map(|part| roofline::bar(part.name, part.seconds(), longest, true)).collect::<Vec<_>>(),
    })
}

fn answers(state: &State, all: &[(Deployment, Step)]) -> Data {
    let estimates = all.iter().filter(|(on, _)| on.chip.is_estimate()).count();
    let [least, most] = if estimates > 0 { ["about"; 2] } else { ["at least", "at most"] };
    // Beside an estimate, a chip that has none must still show its figure as a bound.
    let mark =
        |on: &Deployment, sign: &'static str| if estimates > 0 && !on.chip.is_estimate() { sign } else { "" };
    let mut table = facts::Table::new(state);
    let mut row = |label: &str, cell: &dyn Fn(&Deployment, &Step) -> Option<String>| {
        table.row(label, &|at| cell(&all[at].0, &all[at].1))
    };
    row(if estimates > 0 { "Step time, about" } else { "Floor of a step" }, &|on, step| {
        Some(format!("{}{}", mark(on, "≥ "), format::seconds(step.seconds?)))
    });
    row(&format!("Tokens/s, {most}"), &|on, step| {
        Some(format!("{}{}", mark(on, "≤ "), rate(step.tokens_a_second?)))
    });
    row(&format!("$ a million tokens, {least}"), &|on, step| {
        Some(
            on.cost(step)
                .map_or("no price".into(), |cost| format!("{}${}", mark(on, "≥ "), format::number(cost))),
        )
    });
    row("Waits on", &|on, step| {
        on.longest_wait(step).map(|(wait, share)| {
            let wait = wait.name(on.chip);
            if share < 0.9 { format!("{wait} {}", describe::percent(share)) } else { wait.into() }
        })
    });
    row("Fits", &|_, step| Some(if step.overfull.is_none() { "yes" } else { "no" }.into()));
    row("Largest batch, at most", &|on, _| {
        Some(on.largest_batch().map_or("unknown".into(), |batch| {
            if batch == 0.0 { "none".into() } else { format::count(batch) }
        }))
    });
    let units = if all.iter().any(|(on, _)| on.chip.is_part()) { "Devices" } else { "Chips" };
    row(&format!("{units} to hold it, at least"), &|on, step| {
        Some(on.fewest_chips(step.batch).map_or("unknown".into(), format::count))
    });
    table.finish(match estimates {
        0 => "Bounds, not forecasts",
        count if count < all.len() => "Estimates and bounds",
        _ => "Estimates",
    })
}

fn usage(on: &Deployment, step: &Step, tier: Tier) -> Option<Data> {
    let (held, room) = (
        Some(on.held(&step.memory, tier)).filter(|held| held.0 > 0.0 || tier == Tier::Hbm)?,
        on.chip.capacity(tier),
    );
    let text = match room {
        Some(room) if held > room => {
            format!("{} over {}", format::capacity(Bytes(held.0 - room.0)), format::capacity(room))
        }
        room => format!(
            "{} of {}",
            format::capacity(held),
            room.map_or("an unknown size".into(), format::capacity)
        ),
    };
    let full = held.0.max(room.unwrap_or(held).0).max(1.0);
    Some(record! {
        label: if tier == Tier::Hbm { "HBM" } else { "Host" },
        text: text,
        fill: held.0 / full,
        tick: room.unwrap_or(held).0 / full,
        isBad: room.is_some_and(|room| held > room),
    })
}

fn holding(on: &Deployment, step: &Step, holding: Holding) -> Option<Data> {
    let size = Some(step.memory[holding.index()]).filter(|size| size.0 > 0.0)?;
    let scale = step
        .memory
        .iter()
        .fold(on.chip.capacity(Tier::Hbm).unwrap_or(Bytes(0.0)).0, |most, size| size.0.max(most));
    let (label, is_on_host) = (
        ["Weights", "KV cache", "Activations", "Gradients", "Optimizer"][holding.index()],
        on.model.offloads(holding),
    );
    Some(record! {
        label: label,
        text: format::capacity(size),
        fill: size.0 / scale,
        key: holding.name(),
        toggled: if is_on_host { "" } else { "host" },
        isOnHost: is_on_host,
        switchLabel: format!("{label} on the host{}", on.chip.rate(Spec::HostBandwidth).map(|rate| format!(", over PCIe at {}", format::bandwidth(rate))).unwrap_or_default()),
    })
}

pub fn notes(state: &State) -> Vec<String> {
    let mut notes = state.files.config_notes(state.scenario.model.as_deref());
    if let Some(model) = state.model() {
        for on in (0..state.analysis.chips.len()).map(|chip| deployment(state, &model, chip)) {
            add_new(&mut notes, model_notes(&on, &on.step(model.batch)));
        }
    }
    add_new(&mut notes, state.analysis.notes(0..0, 0..state.analysis.chips.len()));
    notes
}
