//! What the Measure view's controls do: its example, its table and its fit.

use super::State;
use super::files::focus_on;
use crate::hardware::{ChipKey, Dtype, Per};
use crate::keyword::Keyword;
use crate::scenario::{Scenario, built_in_ops};
use crate::view::measure::{Order, PAGE};

/// By the microbenchmarks of AI-Hypercomputer/tpu-recipes, on one 7x device in bf16.
const PUBLISHED: &str = "\
    square_matmul(n=512,seconds=2.555us,name=512³);square_matmul(n=1024,seconds=6.14us,name=1024³);\
    square_matmul(n=2048,seconds=25.29us,name=2048³);square_matmul(n=4096,seconds=153.9us,name=4096³);\
    square_matmul(n=16384,seconds=9258us,name=16384³)";

impl State {
    pub(super) fn show_published_timings(&mut self) {
        let mut scenario = Scenario {
            ops: built_in_ops(PUBLISHED),
            per: Per::Device,
            dtype: Dtype::Bf16,
            fuse: false,
            ..self.scenario.clone()
        };
        focus_on(&mut scenario, "7x");
        if self.replace(scenario.checked(), None) {
            self.close_file();
            self.select(3);
        }
    }

    pub fn shows_published_timings(&self) -> bool {
        self.files.kernels.is_none() && self.scenario.ops == built_in_ops(PUBLISHED)
    }

    /// By its place among the ops or the kernels.
    pub fn pick_kernel(&mut self, at: usize) {
        if self.files.kernels.is_some() { self.files.picked = at } else { self.select(at) }
    }

    /// By its place in the table. The page on show is always the selected kernel's.
    pub(super) fn pick_row(&mut self, place: usize) {
        if let Some(row) = self.survey().rows.get(place) {
            self.pick_kernel(row.at);
        }
    }

    pub(super) fn turn_page(&mut self, is_forward: bool) {
        let page = self.picked().map_or(0, |(place, _)| place / PAGE);
        self.pick_row(PAGE * if is_forward { page + 1 } else { page.saturating_sub(1) });
    }

    pub(super) fn sort_kernels(&mut self, order: Order) {
        let first_way = order != Order::Name;
        self.files.order = (order, first_way != (self.files.order == (order, first_way)));
        self.files.survey.take();
        self.pick_row(0);
    }

    /// Gives the chip in focus the fitted `efficiency` and `overhead`, or takes them away.
    pub(super) fn apply_fit(&mut self, is_on: bool) {
        let fit = self.survey().fit.filter(|_| is_on);
        self.change(&|scenario| {
            let overrides = &mut scenario.chips[scenario.focus].overrides;
            overrides[ChipKey::Efficiency.index()] = fit.map(|fit| fit.efficiency);
            overrides[ChipKey::Overhead.index()] =
                fit.map(|fit| fit.overhead.0).filter(|&overhead| overhead > 0.0);
        });
    }
}
