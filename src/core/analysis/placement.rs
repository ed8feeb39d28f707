//! What fits where, and the fastest placement that does.

use super::{Case, Run};
use crate::hardware::{Chip, Spec, Tier};
use crate::keyword::Keyword;
use crate::units::Bytes;
use crate::workload::{Cost, Home, MAX_OPERANDS};

/// Each operand's tier.
pub type Placement = [Tier; MAX_OPERANDS];

/// `auto` leaves the rest of SRAM free for buffers.
pub const AUTO_SRAM_SHARE: f64 = 0.75;

/// A tier that is asked to hold more than it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overflow {
    pub tier: Tier,
    pub needed: Bytes,
    pub capacity: Bytes,
    /// Whether the tiles alone are too large for one core.
    pub is_tiles: bool,
}

impl Overflow {
    /// What goes before the tier's name. A GPU's L2 belongs to no one core.
    pub fn holder(&self, chip: &Chip) -> &'static str {
        if self.is_tiles && chip.is_tpu() { "one core’s " } else { "" }
    }
}

impl Run {
    /// The nearest tier that holds more than one of its pools can.
    pub fn split_tier(&self, chip: &Chip) -> Option<Tier> {
        let is_split =
            |&tier: &Tier| chip.pool(tier).is_some_and(|pool| self.cost.held(self.placement, tier) > pool);
        Tier::ALL.iter().copied().find(is_split).filter(|_| self.fits)
    }
}

fn resident(cost: &Cost, placement: Placement, tier: Tier) -> Bytes {
    let there = cost.operands.iter().zip(placement).filter(|&(_, home)| home == tier);
    there.fold(Bytes(0.0), |sum, (traffic, _)| sum + traffic.held)
}

impl Cost {
    /// All that a tier holds: its operands, with the tiles in SRAM and the intermediates in HBM.
    pub fn held(&self, placement: Placement, tier: Tier) -> Bytes {
        let extra = [self.buffers, self.scratch.held].get(tier.index()).copied().unwrap_or_default();
        resident(self, placement, tier) + extra
    }
}

impl Case<'_> {
    /// The nearest tier that overflows.
    pub fn overflow(&self, cost: &Cost, placement: Placement) -> Option<Overflow> {
        Tier::ALL.iter().find_map(|&tier| self.overflow_of(cost, placement, tier))
    }

    /// A tier of unknown capacity never overflows.
    pub fn overflow_of(&self, cost: &Cost, placement: Placement, tier: Tier) -> Option<Overflow> {
        let (capacity, pool) = (self.chip.capacity(tier)?, self.chip.pool(tier)?);
        if tier == Tier::Sram && cost.buffers > pool {
            return Some(Overflow { tier, needed: cost.buffers, capacity: pool, is_tiles: true });
        }
        let needed = cost.held(placement, tier);
        (needed > capacity).then_some(Overflow { tier, needed, capacity, is_tiles: false })
    }

    fn is_auto(&self, operand: usize) -> bool {
        self.op.operands[operand].home == Some(Home::Auto)
    }

    /// Every placement that the op allows on this chip, the one with `auto` as HBM first.
    pub(super) fn placements(&self) -> Vec<Placement> {
        let mut placements = vec![self.op.tiers()];
        let is_open = |tier: &Tier| match tier {
            Tier::Sram => self.chip.capacity(Tier::Sram).is_some(),
            Tier::Disk => self.chip.value(Spec::DiskBandwidth).is_some(),
            _ => *tier == Tier::Host,
        };
        for operand in (0..MAX_OPERANDS).filter(|&operand| self.is_auto(operand)) {
            for mut placement in placements.clone() {
                for &tier in Tier::ALL.iter().filter(|tier| is_open(tier)) {
                    placement[operand] = tier;
                    placements.push(placement);
                }
            }
        }
        placements
    }

    /// Whether `auto` may choose this placement.
    pub(super) fn admits(&self, cost: &Cost, placement: Placement) -> bool {
        let fills_sram =
            (0..MAX_OPERANDS).any(|operand| self.is_auto(operand) && placement[operand] == Tier::Sram);
        let room = self.chip.capacity(Tier::Sram).unwrap_or_default().0 * AUTO_SRAM_SHARE;
        (!fills_sram || resident(cost, placement, Tier::Sram).0 <= room)
            && self.overflow(cost, placement).is_none()
    }

    /// The scenario's placement, with each `auto` settled. Where nothing fits they stay in HBM.
    pub(super) fn placement(&self, cost: &Cost) -> Placement {
        let mut best = (self.op.tiers(), [f64::INFINITY; 4]);
        if !self.op.has_auto() {
            return best.0;
        }
        for placement in self.placements().into_iter().filter(|&placement| self.admits(cost, placement)) {
            let run = self.run_placed(*cost, placement);
            let seconds = run.timing.map_or(0.0, |timing| timing.seconds.0);
            // A tie goes to HBM: first fewer bytes beyond it, then fewer operands out of it, then smaller ones.
            let moved = placement.iter().filter(|&&tier| tier != Tier::Hbm).count() as f64;
            let beyond = run.link(Tier::Host).bytes() + run.link(Tier::Disk).bytes();
            let rank = [seconds, beyond.0, moved, resident(cost, placement, Tier::Sram).0];
            if rank < best.1 {
                best = (placement, rank);
            }
        }
        best.0
    }
}
