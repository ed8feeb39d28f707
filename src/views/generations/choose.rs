//! Choosing the two chips that are compared: the scenario's first two.

use roofline_app::{Cx, Effect};
use roofline_core::hardware::{ChipChoice, catalogue};

type Pair = [ChipChoice; 2];

/// The timeline's chips: every TPU, oldest first, then the scenario's others.
pub fn line_up(cx: &Cx) -> Vec<ChipChoice> {
    let mut chips = catalogue::tpus().map(ChipChoice::listed).collect::<Vec<_>>();
    // In catalogue order, so that picking a pair does not shuffle the columns.
    let place = |chip: &ChipChoice| {
        (catalogue::entries().position(|entry| entry.id == chip.id).unwrap_or(usize::MAX), chip.id.clone())
    };
    for chip in &cx.scenario.chips {
        if !chips.contains(chip) {
            let at = tpu_count() + chips[tpu_count()..].partition_point(|other| place(other) <= place(chip));
            chips.insert(at, chip.clone());
        }
    }
    chips
}

/// Puts `pair` first. A chip that loses its place stays in the list, unless it is a listed TPU
/// that only made up the pair, which the timeline shows anyway.
pub fn show(pair: Option<Pair>) -> Vec<Effect> {
    let Some(pair) = pair else { return Vec::new() };
    let change = Effect::edit(|document| {
        let tpus: Vec<_> = catalogue::tpus().map(ChipChoice::listed).collect();
        let chips = &mut document.scenario.chips;
        let is_long_list = chips.iter().skip(2).any(|chip| tpus.contains(chip));
        chips.retain(|chip| !pair.contains(chip) && (is_long_list || !tpus.contains(chip)));
        chips.splice(0..0, pair);
    });
    vec![change, Effect::Morph]
}

/// With one side at a place on the timeline. Choosing the other side's chip swaps them.
pub fn with_side(cx: &Cx, is_later: bool, place: usize) -> Option<Pair> {
    let chip = line_up(cx).into_iter().nth(place)?;
    let (old, new) = (cx.scenario.chips[0].clone(), cx.scenario.chips.get(1).cloned());
    Some(match new {
        Some(new) if chip == *if is_later { &old } else { &new } => [new, old],
        Some(new) if !is_later => [chip, new],
        None if chip == old => return None,
        None if !is_later => [chip, old],
        _ => [old, chip],
    })
}

pub fn after_last(cx: &Cx, place: usize) -> Option<Pair> {
    let last = cx.scenario.chips[cx.shown_chips().end - 1].clone();
    let chip = line_up(cx).into_iter().nth(place).filter(|chip| *chip != last)?;
    Some([last, chip])
}

/// The neighbouring pair one step on or back along the timeline, if there is one.
pub fn next_pair(cx: &Cx, is_forward: bool) -> Option<Pair> {
    let line_up = line_up(cx);
    let from = &cx.scenario.chips[if is_forward { cx.shown_chips().end - 1 } else { 0 }];
    let at = line_up.iter().position(|chip| chip == from)?;
    let first = if is_forward { at } else { at.checked_sub(1)? };
    Some([line_up[first].clone(), line_up.get(first + 1)?.clone()])
}

/// The places on the timeline that are there whatever the scenario.
pub fn tpu_count() -> usize {
    catalogue::tpus().count()
}
