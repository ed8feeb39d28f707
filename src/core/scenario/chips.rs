//! Between a call such as `v6e(bandwidth=2TB/s)` and the chip that it means.

use super::{Call, Error, Fault, MAX_CHIPS, Unknown, measured, problem, read_name, read_switch, syntax};
use crate::hardware::{ChipChoice, ChipKey, Spec, catalogue};
use crate::keyword::{Keyword, folded};
use crate::units::{Quantity, format, is_in_bits, read_number};

/// Another series or another number is another product, and not a slip of the finger: `gh200`, `h20`.
fn unknown_chip(name: &str) -> Error {
    let bare = |name: &str| folded(name).replace("tpu", "").replace("nvidia", "");
    let series = |name: &str| name.rfind(|c: char| c.is_ascii_digit()).map(|last| name[..=last].to_owned());
    let typed = bare(name);
    let names: Vec<_> = catalogue::entries().flat_map(catalogue::Entry::names).map(bare).collect();
    let alike: Vec<_> =
        names.iter().map(String::as_str).filter(|known| series(known) == series(&typed)).collect();
    let nearest = problem::nearest(&typed, &alike).and_then(catalogue::find).map(|entry| entry.id);
    Error::UnknownChip(Unknown::suggesting("chip", name, nearest))
}

fn read_figure(text: &str, quantity: Quantity, may_be_zero: bool) -> Result<Option<f64>, Error> {
    let value = read_number(text, quantity)?;
    if value == 0.0 && !may_be_zero { Err(Error::Zero(quantity)) } else { Ok(Some(value)) }
}

fn set(chip: &mut ChipChoice, key: ChipKey, text: &str) -> Result<(), Error> {
    let may_be_zero = matches!(key, ChipKey::Overhead | ChipKey::SramCapacity | ChipKey::HostCapacity);
    chip.overrides[key.index()] = read_figure(text, key.quantity(), may_be_zero)?;
    if is_in_bits(text) {
        chip.in_bits
            .insert(chip.in_bits.partition_point(|(other, _)| *other < key), (key, text.trim().into()));
    }
    Ok(())
}

/// People will take this key for the capacity.
fn read_memory(text: &str) -> Result<String, Error> {
    match read_number(text, Quantity::Bytes) {
        Ok(_) => {
            Err(Error::Inconsistent("This is the memory’s name, such as DRAM. Its size is capacity.".into()))
        }
        _ if text.chars().count() > 24 => {
            Err(Error::Inconsistent("This name is limited to 24 characters.".into()))
        }
        _ => read_name(text),
    }
}

fn has_own_roof(call: &Call) -> bool {
    call.get("bandwidth").is_some()
        && call.arguments.iter().any(|(key, _)| key.ends_with("peak") && !key.contains("vector"))
}

/// The key that keeps a chip the catalogue's, where a roof of its own would otherwise make it the user's.
pub const LISTED: &str = "listed";

/// A chip with a roof of its own may be called `H100 SXM`, and is then not the catalogue's.
fn entry_of(call: &Call) -> Option<&'static catalogue::Entry> {
    let is_listed = call.get(LISTED).is_some_and(|text| read_switch(text, LISTED) == Ok(true));
    match has_own_roof(call) {
        true => catalogue::find(&call.name).filter(|entry| is_listed || !entry.yields_to_own),
        false => catalogue::find_described(&call.name),
    }
}

pub fn read_chip(call: &Call) -> Result<ChipChoice, Fault> {
    let id = call.name.trim();
    let custom = || ChipChoice { id: id.into(), ..ChipChoice::default() };
    let mut chip = entry_of(call).map_or_else(custom, ChipChoice::listed);
    if id.is_empty() {
        return Err(Fault::at("name", Error::UnnamedChip));
    }
    for (key, text) in &call.arguments {
        match (ChipKey::named(key), Spec::PEAKS.iter().position(|(_, name)| name == key)) {
            (Some(known), _) => set(&mut chip, known, text),
            (_, Some(at)) => read_figure(text, Quantity::FlopRate, false).map(|peak| chip.peaks[at] = peak),
            _ if key == "name" => read_name(text).map(|name| chip.name = Some(name)),
            _ if key == "memory" => read_memory(text).map(|name| chip.memory = Some(name)),
            _ if measured::is_key(key) => measured::set(chip.measured.get_or_insert_default(), key, text),
            _ if key == LISTED => read_switch(text, "value").map(drop),
            _ => {
                let keys = [ChipKey::NAMES, &["name", "memory"], &Spec::PEAKS.map(|(_, name)| name)].concat();
                return Err(Fault::whole(Unknown::among("chip key", key, &keys).into()));
            }
        }
        .map_err(|error| Fault::at(key, error))?;
    }
    if let Some((sram, l2)) =
        ChipKey::SYNONYMS.into_iter().find(|&(a, b)| chip.get(a).and(chip.get(b)).is_some())
    {
        let rule = format!("It is the same number as {}. Keep one.", sram.name());
        return Err(Fault::at(l2.name(), Error::Inconsistent(rule)));
    }
    if chip.entry.is_some() && chip.measured.is_some() {
        let rule = "A measured chip needs a name that is not in the catalogue, such as cpu.";
        return Err(Fault::whole(Error::Inconsistent(rule.into())));
    }
    let missing = if chip.sets_matrix_peak() { ChipKey::Bandwidth } else { ChipKey::Peak };
    match chip.entry.is_some() || has_own_roof(call) {
        true => Ok(chip),
        false => Err(Fault::at(missing.name(), Error::MissingFigure(missing.quantity()))),
    }
}

pub fn read_list(text: &str) -> Result<Vec<ChipChoice>, Error> {
    let calls = syntax::read_list(text, "chips", MAX_CHIPS)?;
    if calls.is_empty() {
        return Err(Error::NoChips);
    }
    let mut chips = Vec::new();
    for (at, call) in calls.iter().enumerate() {
        if !has_own_roof(call) && entry_of(call).is_none() {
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
            let written = chip.in_bits.iter().find(|(other, _)| *other == key).map(|(_, text)| text.clone());
            call.set(key.name(), &written.unwrap_or_else(|| format::exact(value, key.quantity(), false)));
        }
    }
    for ((_, key), peak) in Spec::PEAKS.into_iter().zip(chip.peaks) {
        call.set(key, &peak.map(|peak| format::exact(peak, Quantity::FlopRate, false)).unwrap_or_default());
    }
    if chip.entry.is_some_and(|entry| entry.yields_to_own) && has_own_roof(&call) {
        call.set(LISTED, "true");
    }
    call.set("memory", chip.memory.as_deref().unwrap_or(""));
    call.set("name", chip.name.as_deref().unwrap_or(""));
    measured::print(chip, &mut call);
    call
}
