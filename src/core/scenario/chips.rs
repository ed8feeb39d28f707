//! Between a call such as `v6e(bandwidth=2TB/s)` and the chip that it means.

use super::{Call, Error, Fault, MAX_CHIPS, Unknown, problem, read_name, syntax};
use crate::hardware::{ChipChoice, ChipKey, catalogue};
use crate::keyword::Keyword;
use crate::units::{format, read_number};

fn unknown_chip(name: &str) -> Error {
    let names = catalogue::entries().flat_map(catalogue::Entry::names).collect::<Vec<_>>();
    let nearest = catalogue::find(problem::nearest(name, &names)).map_or("v5e", |entry| entry.id);
    Error::UnknownChip(Unknown::suggesting("chip", name, nearest))
}

fn set(chip: &mut ChipChoice, key: ChipKey, text: &str) -> Result<(), Error> {
    let value = read_number(text, key.quantity())?;
    let may_be_zero = matches!(key, ChipKey::Overhead | ChipKey::SramCapacity | ChipKey::HostCapacity);
    if value == 0.0 && !may_be_zero {
        return Err(Error::Zero(key.quantity()));
    }
    chip.overrides[key.index()] = Some(value);
    Ok(())
}

pub fn read_chip(call: &Call) -> Result<ChipChoice, Fault> {
    let id = call.name.trim();
    let custom = || ChipChoice { id: id.into(), ..ChipChoice::default() };
    let mut chip = catalogue::find(id).map_or_else(custom, ChipChoice::listed);
    if id.is_empty() {
        return Err(Fault::at("name", Error::UnnamedChip));
    }
    for (key, text) in &call.arguments {
        match ChipKey::named(key) {
            Some(known) => set(&mut chip, known, text),
            None if key == "name" => read_name(text).map(|name| chip.name = Some(name)),
            None => {
                let keys = [ChipKey::NAMES, &["name"]].concat();
                return Err(Fault::whole(Unknown::among("chip key", key, &keys).into()));
            }
        }
        .map_err(|error| Fault::at(key, error))?;
    }
    match [ChipKey::Peak, ChipKey::Bandwidth].into_iter().find(|&key| chip.get(key).is_none()) {
        Some(key) if chip.entry.is_none() => Err(Fault::at(key.name(), Error::MissingFigure(key.quantity()))),
        _ => Ok(chip),
    }
}

pub fn read_list(text: &str) -> Result<Vec<ChipChoice>, Error> {
    let calls = syntax::read_list(text, "chips", MAX_CHIPS)?;
    if calls.is_empty() {
        return Err(Error::NoChips);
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
