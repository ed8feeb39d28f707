//! Choosing the two chips that the Generations view compares: the scenario's first two.

use super::State;
use crate::hardware::ChipChoice;
use crate::view::generations::{self, tpu_count};

impl State {
    /// Puts `pair` first. A chip that loses its place stays in the list, unless it is a listed TPU
    /// that only made up the pair, which the timeline shows anyway.
    fn set_pair(&mut self, pair: [ChipChoice; 2]) {
        let line_up = generations::line_up(self);
        self.change(&|scenario| {
            let is_long_list =
                scenario.chips.iter().skip(2).any(|chip| line_up[..tpu_count()].contains(chip));
            let mut chips = pair.to_vec();
            for chip in std::mem::take(&mut scenario.chips) {
                if !pair.contains(&chip) && (is_long_list || !line_up[..tpu_count()].contains(&chip)) {
                    chips.push(chip);
                }
            }
            scenario.chips = chips;
        });
        self.wants_morph = true;
    }

    /// Sets one side of the pair to a place on the timeline. Choosing the other side's chip swaps them.
    pub(super) fn compare_at(&mut self, is_later: bool, place: Option<usize>) {
        let Some(chip) = place.and_then(|place| generations::line_up(self).into_iter().nth(place)) else {
            return;
        };
        let (old, new) = (self.scenario.chips[0].clone(), self.scenario.chips.get(1).cloned());
        match new {
            Some(new) if chip == *if is_later { &old } else { &new } => self.set_pair([new, old]),
            Some(new) if !is_later => self.set_pair([chip, new]),
            None if chip == old => {}
            None if !is_later => self.set_pair([chip, old]),
            _ => self.set_pair([old, chip]),
        }
    }

    /// A tap on the timeline: the last chip picked becomes the earlier of the pair.
    pub fn compare_with(&mut self, place: usize) {
        let last = self.scenario.chips[self.shown_chips().end - 1].clone();
        if let Some(chip) = generations::line_up(self).into_iter().nth(place).filter(|chip| *chip != last) {
            self.set_pair([last, chip]);
        }
    }

    /// The neighbouring pair one step on or back along the timeline, if there is one.
    pub fn next_pair(&self, is_forward: bool) -> Option<[ChipChoice; 2]> {
        let line_up = generations::line_up(self);
        let from = &self.scenario.chips[if is_forward { self.shown_chips().end - 1 } else { 0 }];
        let at = line_up.iter().position(|chip| chip == from)?;
        let first = if is_forward { at } else { at.checked_sub(1)? };
        Some([line_up[first].clone(), line_up.get(first + 1)?.clone()])
    }

    pub(super) fn step(&mut self, is_forward: bool) {
        if let Some(pair) = self.next_pair(is_forward) {
            self.set_pair(pair);
        }
    }
}
