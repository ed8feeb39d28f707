//! Which picture is on show, and the two ends of the fabric's path.

use roofline_app::{Cx, LinkKeys, read_keyword_or};
use roofline_core::analysis::OpAnalysis;
use roofline_core::hardware::Chip;
use roofline_core::hardware::topology::{Rules, Slice, SliceChoice};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::Scenario;
use roofline_core::workload::Op;
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Every chip can form it. It stands in for a picture of one chip, which would show nothing.
pub const EXAMPLE: SliceChoice = SliceChoice::Chips(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    /// That of the selected op, or else the fabric.
    #[default]
    Auto,
    Fabric,
    Collective,
    Layer,
    Path,
}

impl Topic {
    /// Whether `op` is one that the topic's chart can show.
    pub fn shows(self, op: &Op) -> bool {
        match self {
            Self::Collective => op.def.is_collective(),
            Self::Layer => op.shard().is_some(),
            _ => false,
        }
    }

    pub fn has_op(self) -> bool {
        matches!(self, Self::Collective | Self::Layer)
    }

    /// The selected op, if the topic can show it.
    pub fn op<'a>(self, cx: &Cx<'a>) -> Option<&'a OpAnalysis> {
        cx.op().filter(|op| self.shows(&op.op))
    }
}

#[derive(Default)]
pub struct Params {
    pub topic: Topic,
    /// Chips of the slice, by their numbers.
    pub ends: Option<[u32; 2]>,
}

pub fn slice_of(chip: &Chip) -> Slice {
    chip.slice.unwrap_or_else(|| Rules::of(chip.entry).form(EXAMPLE))
}

/// Passes a chip of the slice on show.
pub fn check_end(scenario: &Scenario, chip: Option<u32>) -> Result<u32, String> {
    let chips = scenario.slice.unwrap_or(EXAMPLE).chips();
    chip.filter(|&chip| chip < chips)
        .ok_or_else(|| format!("The chips are numbered from 0 to {}.", chips - 1))
}

impl Params {
    /// The one on show when `op` is selected. It is never `Auto`.
    pub fn topic(&self, op: Option<&Op>) -> Topic {
        let of_op = || {
            [Topic::Collective, Topic::Layer].into_iter().find(|topic| op.is_some_and(|op| topic.shows(op)))
        };
        if self.topic == Topic::Auto { of_op().unwrap_or(Topic::Fabric) } else { self.topic }
    }

    /// The two chips chosen, or else two that are farthest apart.
    pub fn ends(&self, chip: &Chip) -> [u32; 2] {
        let slice = slice_of(chip);
        self.ends
            .filter(|ends| ends.iter().all(|&end| end < slice.chips()))
            .unwrap_or_else(|| slice.farthest_pair())
    }
}

fn read_ends(text: &str) -> Result<[u32; 2], String> {
    let ends = text
        .split_once(',')
        .and_then(|(from, to)| Some([from.trim().parse().ok()?, to.trim().parse().ok()?]));
    ends.ok_or_else(|| "ends is the numbers of two chips of the slice, such as ends=0,5.".into())
}

impl LinkKeys for Params {
    const KEYS: &'static [&'static str] = &["topic", "ends"];

    fn set(&mut self, key: &str, text: Option<&str>) -> Result<(), String> {
        match key {
            "topic" => self.topic = read_keyword_or(text, "topic", Topic::Auto)?,
            _ => self.ends = text.map(read_ends).transpose()?,
        }
        Ok(())
    }

    fn get(&self, key: &str) -> Option<String> {
        match key {
            "topic" => (self.topic != Topic::Auto).then(|| self.topic.name().into()),
            _ => self.ends.map(|[from, to]| format!("{from},{to}")),
        }
    }

    fn fit(&mut self, scenario: &Scenario) {
        self.ends.take_if(|ends| ends.iter().any(|&end| check_end(scenario, Some(end)).is_err()));
    }
}
