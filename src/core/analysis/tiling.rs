//! The smallest tile that keeps a matmul compute-bound.

use super::{Case, search};
use crate::hardware::Tier;
use crate::units::Bytes;
use crate::workload::{Count, Key, Matmul};
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// `tile_m`, `tile_n` and `tile_k`.
    pub sizes: [f64; 3],
    /// What it needs of one core's SRAM.
    pub footprint: Bytes,
}

impl Tile {
    pub const KEYS: [Key<Count>; 3] = [Matmul::tile_m(), Matmul::tile_n(), Matmul::tile_k()];
    /// The dimension that each of those cuts.
    pub const DIMENSIONS: [Key<Count>; 3] = [Matmul::m(), Matmul::n(), Matmul::k()];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileAdvice {
    Use(Tile),
    /// The smallest compute-bound tile, which does not fit in the SRAM that is left.
    TooLarge(Tile),
    /// Even with each operand read once.
    AlwaysMemoryBound,
    UnknownEdge,
}

/// Past this many rows of tiles, the search widens its step. No listed chip gets near it.
const MOST_EXACT_ROWS: f64 = 2048.0;

impl Case<'_> {
    /// In multiples of the matrix unit's edge, and smallest by footprint. `None` for an op without tiles.
    pub fn tile_advice(&self) -> Option<TileAdvice> {
        self.engine.filter(|_| self.op.def.takes(Matmul::tile_m()) && self.group.is_none())?;
        let Some(edge) = self.shape.edge else { return Some(TileAdvice::UnknownEdge) };
        let placement = self.run().placement;
        let trial = RefCell::new(self.op.clone());
        // tile_k changes no traffic, so one edge is always best for it.
        let run = |rows: f64, columns: f64| {
            let mut op = trial.borrow_mut();
            for (key, edges) in Tile::KEYS.into_iter().zip([rows, columns, 1.0]) {
                op.set(key, Some(edges * edge));
            }
            let case = self.with_op(&op);
            case.run_placed(case.cost(), placement)
        };
        let edges = |key| (self.op.side(key).unwrap_or(1.0) / edge).ceil();
        let (all_rows, all_columns) = (edges(Matmul::m()), edges(Matmul::n()));
        if !run(all_rows, all_columns).is_compute_bound() {
            return Some(TileAdvice::AlwaysMemoryBound);
        }
        // A larger tile never adds traffic, so for each height the narrowest width can be bisected.
        let narrowest =
            |rows| search::bisect(0.0, all_columns, &|columns| run(rows, columns).is_compute_bound());
        let least_columns = narrowest(all_rows);
        let mut rows = search::bisect(0.0, all_rows, &|rows| run(rows, all_columns).is_compute_bound());
        let mut best = (rows, narrowest(rows));
        let footprint = |(rows, columns)| run(rows, columns).cost.buffers;
        while rows < all_rows && footprint((rows, least_columns)) < footprint(best) {
            rows = (rows + (rows / MOST_EXACT_ROWS).ceil()).min(all_rows);
            let tile = (rows, narrowest(rows));
            if footprint(tile) < footprint(best) {
                best = tile;
            }
        }
        let cost = run(best.0, best.1).cost;
        let tile = Tile { sizes: [best.0 * edge, best.1 * edge, edge], footprint: cost.buffers };
        let overflows = self.overflow_of(&cost, placement, Tier::Sram).is_some();
        Some(if overflows { TileAdvice::TooLarge(tile) } else { TileAdvice::Use(tile) })
    }
}
