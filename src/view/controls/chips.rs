//! The chips on screen, the picker and the chip form.

use super::field::Field;
use crate::hardware::catalogue::{self, Entry};
use crate::hardware::{Chip, ChipChoice, ChipKey, Per, Unit};
use crate::keyword::Keyword;
use crate::scenario::View;
use crate::units::format;
use crate::view::data::record;
use crate::view::state::{Dialog, Form};
use crate::view::{Action, Data, Ink, State, describe};

pub fn pills(state: &State) -> Vec<Data> {
    let chips = &state.analysis.chips;
    let mut pills = Vec::new();
    for (at, chip) in chips.iter().enumerate() {
        let is_idle = !state.shown_chips().contains(&at);
        // Where one chip is shown at a time, a press on another shows it.
        let is_switch = is_idle && state.scenario.view != View::Generations;
        pills.push(record! {
            at: at,
            action: if is_switch { Action::ShowChip } else { Action::EditChip }.name(),
            popup: (!is_switch).then_some("dialog"),
            name: if chips.len() > 4 { chip.short_name.clone() } else { format::shortened(&chip.name, 24) },
            shortName: &chip.short_name,
            ink: Ink::Series(at).css(),
            label: format!("{} {}", if is_switch { "Show" } else { "Edit" }, chip.name),
            removeLabel: format!("Remove {}", chip.name),
            isIdle: is_idle,
            canRemove: chips.len() > 1,
        });
    }
    pills
}

fn matches(entry: &Entry, search: &str) -> bool {
    search.split_whitespace().map(catalogue::folded).all(|word| {
        entry.names().chain([entry.family.name()]).any(|name| catalogue::folded(name).contains(&word))
    })
}

pub fn picker(state: &State) -> Option<Data> {
    state.dialog.filter(|dialog| *dialog == Dialog::ChipPicker)?;
    let scenario = &state.scenario;
    let mut found = Vec::new();
    for entry in catalogue::entries().filter(|entry| matches(entry, &state.search)) {
        let choice = ChipChoice::listed(entry);
        let (chip, is_shown) = (scenario.resolve(&choice), scenario.chips.contains(&choice));
        let engine = chip.engine(Unit::Matrix, scenario.dtype);
        let peak = engine.map_or_else(
            || format!("no {}", scenario.dtype.name()),
            |engine| format::peak(engine.peak) + &describe::peak_caveat(&engine, scenario.dtype),
        );
        found.push(record! {
            id: entry.id,
            name: entry.name,
            figures: format!("{peak} · {}", format::bandwidth(chip.bandwidth())),
            ridge: engine.map(|engine| format!("ridge {}", format::number(chip.ridge(&engine).0))),
            isShown: is_shown,
            isLast: is_shown && scenario.chips.len() == 1,
        });
    }
    Some(record! { search: &state.search, isEmpty: found.is_empty(), found: found })
}

/// A chip without its overrides. Forms are per chip whatever the chart shows, as the scenario's keys are.
fn unedited(state: &State, choice: &ChipChoice) -> Chip {
    let plain = ChipChoice { id: choice.id.clone(), entry: choice.entry, ..ChipChoice::default() };
    plain.resolve(state.scenario.dtype, state.scenario.figures, Per::Chip)
}

fn key_field(state: &State, choice: &ChipChoice, listed: &Chip, key: ChipKey) -> Field {
    let (label, placeholder) = match key.spec(state.scenario.dtype) {
        Some(spec) => {
            let is_needed = choice.entry.is_none() && key <= ChipKey::Bandwidth;
            let missing =
                if is_needed { ["e.g. 500 TFLOP/s", "e.g. 2 TB/s"][key.index()] } else { "unknown" };
            (listed.label(spec), listed.figure(spec).map_or(missing.into(), |figure| figure.text()))
        }
        None if key == ChipKey::Efficiency => ("Efficiency".into(), "100%".into()),
        None => ("Overhead an op".into(), "0 µs".into()),
    };
    let value = choice.get(key).map(|value| format::exact(value, key.quantity(), true)).unwrap_or_default();
    let warning = choice.get(key).and_then(|value| {
        Some(format!("That is {}", format::read_as(value, key.quantity(), key.likely_unit(value)?)))
    });
    Field { key: key.name().into(), label, value, placeholder, warning, ..Field::default() }
}

/// One figure of the chip that the Memory view shows. `example` stands in where the catalogue has none.
pub fn figure_field(state: &State, key: ChipKey, label: String, example: &str) -> Data {
    let (at, choice) = (state.scenario.focus, &state.scenario.chips[state.scenario.focus]);
    let mut field = Field { label, ..key_field(state, choice, &unedited(state, choice), key) };
    if field.placeholder == "unknown" {
        field.placeholder = format!("e.g. {example}");
    }
    field.in_form(state, Form::Chip(at), Action::FigureField)
}

pub fn form(state: &State) -> Option<Data> {
    let Some(Dialog::Chip(form)) = state.dialog else { return None };
    let (scenario, blank) = (&state.scenario, ChipChoice { id: "mine".into(), ..ChipChoice::default() });
    let choice = if let Form::Chip(at) = form { &scenario.chips[at] } else { &blank };
    let listed = unedited(state, choice);
    let name = Field {
        key: "name".into(),
        label: "Name".into(),
        value: choice.name.clone().unwrap_or_default(),
        placeholder: listed.name.clone(),
        ..Field::default()
    };
    let (mut basic, mut more) = (vec![name.in_form(state, form, Action::ChipField)], Vec::new());
    for &key in ChipKey::ALL {
        let field = key_field(state, choice, &listed, key).in_form(state, form, Action::ChipField);
        if key <= ChipKey::Capacity { &mut basic } else { &mut more }.push(field);
    }
    let is_new = form == Form::NewChip;
    Some(record! {
        title: if is_new { "Your own chip".into() } else { format!("Edit {}", listed.name) },
        hint: match choice.entry {
            Some(_) => "All figures are for a whole chip. An empty field keeps the catalogue’s.",
            None => "A peak and a bandwidth make a roof. Give dense figures, without sparsity.",
        },
        basic: basic,
        more: more,
        canRestore: choice.entry.is_some_and(|entry| *choice != ChipChoice::listed(entry)),
        isNew: is_new,
        submit: if is_new { "Add chip" } else { "Done" },
    })
}
