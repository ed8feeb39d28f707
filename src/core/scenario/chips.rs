//! Between a call such as `v6e(bandwidth=2TB/s)` and the chip that it means.

use super::{Call, Fault, MAX_CHIPS, problem, read_name, syntax};
use crate::hardware::{ChipChoice, ChipKey, catalogue};
use crate::keyword::Keyword;
use crate::units::{format, read_number};

fn unknown_chip(name: &str) -> String {
    let names = catalogue::entries().flat_map(catalogue::Entry::names).collect::<Vec<_>>();
    let nearest = catalogue::find(problem::nearest(name, &names)).map_or("v5e", |entry| entry.id);
    problem::unknown_with("chip", name, nearest) + " A chip of your own needs a peak and a bandwidth."
}

fn set(chip: &mut ChipChoice, key: ChipKey, text: &str) -> Result<(), String> {
    let value = read_number(text, key.quantity())?;
    let may_be_zero = matches!(key, ChipKey::Overhead | ChipKey::SramCapacity | ChipKey::HostCapacity);
    if value == 0.0 && !may_be_zero {
        return Err(format!("It must be more than 0, such as {}.", key.quantity().example()));
    }
    chip.overrides[key.index()] = Some(value);
    Ok(())
}

pub fn read_chip(call: &Call) -> Result<ChipChoice, Fault> {
    let id = call.name.trim();
    let custom = || ChipChoice { id: id.into(), ..ChipChoice::default() };
    let mut chip = catalogue::find(id).map_or_else(custom, ChipChoice::listed);
    if id.is_empty() {
        return Err(Fault::at("name", "A chip needs a name, such as “mine”.".into()));
    }
    for (key, text) in &call.arguments {
        match ChipKey::named(key) {
            Some(known) => set(&mut chip, known, text),
            None if key == "name" => read_name(text).map(|name| chip.name = Some(name)),
            None => {
                return Err(Fault::whole(problem::unknown(
                    "chip key",
                    key,
                    &[ChipKey::NAMES, &["name"]].concat(),
                )));
            }
        }
        .map_err(|message| Fault::at(key, message))?;
    }
    match [ChipKey::Peak, ChipKey::Bandwidth].into_iter().find(|&key| chip.get(key).is_none()) {
        Some(key) if chip.entry.is_none() => {
            let message = format!("A chip of your own needs this, such as {}.", key.quantity().example());
            Err(Fault::at(key.name(), message))
        }
        _ => Ok(chip),
    }
}

pub fn read_list(text: &str) -> Result<Vec<ChipChoice>, String> {
    let calls = syntax::read_list(text, "chips", MAX_CHIPS)?;
    if calls.is_empty() {
        return Err("The list of chips is empty. Name at least one, such as v5e.".into());
    }
    let mut chips = Vec::new();
    for (at, call) in calls.iter().enumerate() {
        let is_described = call.get("peak").is_some() && call.get("bandwidth").is_some();
        if !is_described && catalogue::find(&call.name).is_none() {
            return Err(unknown_chip(&call.name));
        }
        chips.push(read_chip(call).map_err(|fault| fault.located(&call.name, at, 1))?);
    }
    Ok(chips)
}

pub fn chip_call(chip: &ChipChoice) -> Call {
    let mut call = Call::named(&chip.id);
    for &key in ChipKey::ALL {
        if let Some(value) = chip.get(key) {
            call.set(key.name(), &format::exact(value, key.quantity(), false));
        }
    }
    call.set("name", chip.name.as_deref().unwrap_or(""));
    call
}
