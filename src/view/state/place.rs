//! What the Memory view's controls do: placement, tiles and fusion.

use super::State;
use crate::analysis::{Tile, TileAdvice};
use crate::hardware::{Spec, Tier};
use crate::keyword::Keyword;
use crate::scenario::built_in_ops;
use crate::units::MAX_DIMENSION;
use crate::view::memory;
use crate::workload::Home;

const CHAIN: &str = "matmul(m=8192,k=1024,n=4096);bias(rows=8192,cols=4096);activation(rows=8192,cols=4096)";
const SMALL_BATCH: &str = "matmul(m=64,k=4096,n=4096,w_in=host)";
const ATTENTION: &str = "attention(q_len=4096,heads=32,head_dim=128,fused=false)";
/// Where halving and doubling start on a chip whose matrix unit has no known edge.
const FIRST_TILE: f64 = 128.0;

impl State {
    /// `to` is a tier, `nearer` or `farther`.
    pub(super) fn move_operand(&mut self, operand: Option<usize>, to: &str) {
        let (op, at) = (&self.analysis.ops[self.selected], self.scenario.focus);
        let Some(operand) = operand.filter(|&operand| operand < op.op.def.operands.len()) else { return };
        let (tiers, now) = (memory::tiers(self), op.on[at].placement[operand].index());
        let tier = match to {
            "nearer" => tiers.get(now.wrapping_sub(1)).copied(),
            "farther" => tiers.get(now + 1).copied(),
            _ => Tier::named(to),
        };
        let Some(tier) = tier else { return };
        // The other operands stay where `auto` had put them, or one move would shuffle them all.
        let mut placement = op.on[at].placement;
        placement[operand] = tier;
        self.change_op(&|op| {
            for (setting, tier) in op.operands.iter_mut().zip(placement) {
                setting.home = (tier != Tier::Hbm).then_some(Home::In(tier));
            }
        });
    }

    pub(super) fn tile(&mut self, how: &str) {
        let case = self.analysis.case(self.selected, self.scenario.focus);
        let now = Tile::KEYS.map(|key| case.op.get(key));
        let first = case.chip.value(Spec::MatrixEdge).unwrap_or(FIRST_TILE);
        let scaled = |factor: f64| {
            now.map(|size| Some(size.map_or(first, |size| (size * factor).ceil().min(MAX_DIMENSION))))
        };
        let sizes = match how {
            "halve" => scaled(0.5),
            "double" => scaled(2.0),
            "suggested" => match case.tile_advice() {
                Some(TileAdvice::Use(tile)) => tile.sizes.map(Some),
                _ => return,
            },
            "none" => [None; 3],
            _ => return,
        };
        self.change_op(&|op| Tile::KEYS.into_iter().zip(sizes).for_each(|(key, size)| op.set(key, size)));
    }

    pub(super) fn toggle_fusion(&mut self, what: &str) {
        match what {
            "attention" => self.change_op(&|op| *op = memory::with_fusion(op, memory::is_unfused(op))),
            _ => _ = self.change(&|scenario| scenario.fuse = !scenario.fuse),
        }
    }

    pub(super) fn load_example(&mut self, name: &str) {
        self.change(&|scenario| {
            scenario.ops = built_in_ops(match name {
                "attention" => ATTENTION,
                "small-batch" => SMALL_BATCH,
                _ => CHAIN,
            });
            scenario.fuse = false;
        });
        self.selected = 0;
    }
}
