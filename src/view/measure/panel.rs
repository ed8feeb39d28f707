//! The table of kernels, the selected one in full, and the fit.

use super::{Order, focus, seconds, share};
use crate::analysis::survey::{Caveat, Row};
use crate::keyword::Keyword;
use crate::units::format;
use crate::view::controls::{focus_menu, option};
use crate::view::data::record;
use crate::view::{Data, State, describe};

/// The table's rows on one page.
pub const PAGE: usize = 25;

fn saving(state: &State, row: &Row) -> Option<String> {
    row.saving().filter(|_| !row.is_above_roof() && state.caveat(row).is_none()).map(seconds)
}

/// With the other chip's `efficiency` and `overhead`, where it has them.
fn on_other(row: &Row) -> Option<String> {
    Some(format::seconds(row.floors[1]?.estimate))
}

fn other_title(state: &State) -> Option<String> {
    let [own, other] = state.surveyed_chips();
    let chip = Some(&state.analysis.chips[other]).filter(|_| other != own)?;
    Some(format!("{} on {}", if chip.is_estimate() { "Estimate" } else { "Floor" }, chip.short_name))
}

pub fn table(state: &State) -> Option<Data> {
    let (rows, (picked, _), other) = (&state.survey().rows, state.picked()?, other_title(state));
    let (first, (order, is_descending)) = (picked / PAGE * PAGE, state.files.order);
    let columns = &Order::ALL[..Order::ALL.len() - usize::from(other.is_none())];
    let heading = |&column: &Order| {
        record! {
            at: column.index(),
            name: if column == Order::Other { other.as_deref().unwrap_or("") } else { column.name() },
            order: (column == order).then_some(if is_descending { "descending" } else { "ascending" }),
        }
    };
    let line = |(place, row): (usize, &Row)| {
        let (floor, name) = (row.floors[0], state.kernel_name(row));
        let texts = [
            share(row),
            saving(state, row),
            Some(match floor {
                None if row.work.flops == 0.0
                    || focus(state).0.engine(row.work.unit, row.work.dtype).is_some() =>
                {
                    "unknown".into()
                }
                None => format!("no {}", row.work.dtype.name()),
                Some(_) if state.caveat(row) == Some(Caveat::Collective) => "network".into(),
                Some(floor) => floor.limiter.resource(focus(state).0).into(),
            }),
            row.work.seconds.map(seconds),
            floor.map(|floor| seconds(floor.seconds)),
            Some(format::count(row.work.calls)),
            on_other(row),
        ];
        let cells = columns[1..].iter().zip(texts).map(|(&column, text)| record! { text: text.as_deref().unwrap_or("–"), isBad: column == Order::Share && row.is_above_roof() });
        record! { at: row.at, name: format::shortened(name, 120), title: format::shortened(name, 1000), isPicked: place == picked, cells: cells.collect::<Vec<_>>() }
    };
    let (last, [own, versus]) = ((first + PAGE).min(rows.len()), state.surveyed_chips());
    let others = state
        .analysis
        .chips
        .iter()
        .enumerate()
        .filter(|(at, _)| *at != own)
        .map(|(at, chip)| option(&at.to_string(), &chip.name))
        .collect::<Vec<_>>();
    Some(record! {
        headings: columns.iter().map(heading).collect::<Vec<_>>(),
        rows: rows.iter().enumerate().skip(first).take(PAGE).map(line).collect::<Vec<_>>(),
        versus: (others.len() > 1).then(|| record! { value: versus, options: others }),
        pages: (rows.len() > PAGE).then(|| record! {
            text: format!("{} to {} of {}", format::count(first as f64 + 1.0), format::count(last as f64), format::count(rows.len() as f64)),
            isFirst: first == 0,
            isLast: last == rows.len(),
        }),
    })
}

fn kernel(state: &State, row: &Row) -> Data {
    let (chip, name, work) = (focus(state).0, state.kernel_name(row), row.work);
    let floor = row.floors[0];
    let facts = [
        (
            "Work".into(),
            Some(format!(
                "{} in {}, {}",
                format::si(work.flops, "FLOP"),
                work.dtype.name(),
                format::si(work.bytes, "B")
            )),
        ),
        (
            "Measured".into(),
            work.seconds.map(|time| {
                if work.calls > 1.0 {
                    format!("{} × {}", format::count(work.calls), seconds(time))
                } else {
                    seconds(time)
                }
            }),
        ),
        (
            format!("Floor on {}", describe::chip(chip)),
            floor.map(|floor| format!("{}, by {}", seconds(floor.seconds), floor.limiter.resource(chip))),
        ),
        (
            format!("Estimate on {}", describe::chip(chip)),
            floor.filter(|_| chip.is_estimate()).map(|floor| format::seconds(floor.estimate)),
        ),
        (other_title(state).unwrap_or_default(), other_title(state).and(on_other(row))),
    ];
    let caveat =
        state.caveat(row).map(Caveat::words).map(|[fact, effect]| format!("It {fact}, so {effect}."));
    let warning = row.cause(name, chip).map(|cause| cause.to_string()).or(caveat);
    record! {
        name: name,
        facts: facts.into_iter().filter_map(|(label, text): (String, _)| Some(record! { label: label, text: text? })).collect::<Vec<_>>(),
        warning: warning,
    }
}

fn fit(state: &State) -> Option<Data> {
    let (fit, chip) = (state.survey().fit?, focus(state).0);
    let is_applied = (chip.efficiency, chip.overhead) == (fit.efficiency, fit.overhead);
    let figures = format!(
        "an efficiency of {}% and {} overhead",
        format::significant(fit.efficiency * 100.0, 3),
        if fit.overhead.0 > 0.0 { format!("{} of", format::seconds(fit.overhead)) } else { "no".into() }
    );
    let basis = match fit.kernels {
        1 => "One kernel cannot tell the two apart".into(),
        count => format!(
            "That misses these {} kernels by {} on average",
            format::count(count as f64),
            describe::percent(fit.error)
        ),
    };
    Some(record! {
        text: format!("{} {} {figures}. {basis}.", chip.short_name, if is_applied { "now has" } else { "fits best with" }),
        canApply: !is_applied && (fit.efficiency, fit.overhead.0) != (1.0, 0.0),
        canClear: chip.is_estimate(),
    })
}

pub fn results(state: &State) -> Data {
    let above = state.survey().rows.iter().filter(|row| row.is_above_roof()).count();
    record! {
        ink: focus(state).1.css(),
        focus: focus_menu(state),
        file: super::summary(state),
        isEmpty: state.files.open.is_none() && !state.shows_published_timings(),
        isPublished: state.shows_published_timings(),
        above: (above > 0).then(|| format!("{} above the roof. Sort by “Of the roof”, and select one for the likely cause.", format::count(above as f64))),
        kernel: state.picked().map(|(_, row)| kernel(state, row)),
        fit: fit(state),
    }
}
