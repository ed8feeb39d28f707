//! The scenario language: one flat set of text keys that describes a picture.
//!
//! Links, attributes, the API and the forms all come through here, so they accept and refuse the
//! same things in the same words.

mod chips;
mod error;
mod link;
mod model;
mod ops;
mod problem;
mod slice;
mod syntax;
mod value;

pub use chips::{chip_call, read_chip};
pub use error::{Error, SyntaxError, Unknown};
pub use model::{architecture_call, model_call, read_family, read_model};
pub use ops::{OpKey, built_in_ops, example_op, op_call, read_op};
pub use problem::{Fault, Problem, Problems, unknown};
pub use syntax::{Call, read_call};
pub use value::read_keyword;

use crate::analysis::Analysis;
use crate::hardware::topology::{Rules, SliceChoice};
use crate::hardware::{Chip, ChipChoice, Dtype, Figures, Per, catalogue};
use crate::keyword::Keyword;
use crate::workload::{self, Model, Op};
use std::fmt;
use strum::{IntoStaticStr, VariantArray, VariantNames};
use value::{check_count, read_name, read_word};

pub const MAX_TEXT: usize = 64 * 1024;
pub const MAX_CHIPS: usize = 32;
pub const MAX_OPS: usize = 256;
const MAX_LABEL: usize = 64;

pub const KEYS: &[&str] = &[
    "view", "chips", "ops", "dtype", "figures", "per", "fuse", "ridges", "focus", "slice", "slices", "topic",
    "model", "lesson", "seed",
];
const SWITCH: &[&str] = &["false", "true"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    Roofline,
    Generations,
    Memory,
    Network,
    Model,
    Measure,
    Lessons,
}

impl View {
    /// They stand side by side, or one above the other in a narrow column.
    pub fn has_two_charts(self) -> bool {
        matches!(self, Self::Generations | Self::Model)
    }
}

/// The precision at which the Generations view's timeline takes each chip's ridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Ridges {
    Dtype,
    Fastest,
}

/// Which of its pictures the Network view shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Topic {
    /// That of the selected op, or else the fabric.
    Auto,
    Fabric,
    Collective,
    Layer,
    Path,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub view: View,
    /// Never empty.
    pub chips: Vec<ChipChoice>,
    pub ops: Vec<Op>,
    pub dtype: Dtype,
    pub figures: Figures,
    pub per: Per,
    /// Whether what passes from each op to the next stays on chip.
    pub fuse: bool,
    pub ridges: Ridges,
    /// The chip that a view of one chip shows. Its key counts from 1.
    pub focus: usize,
    /// Every chip can form it.
    pub slice: Option<SliceChoice>,
    pub slices: u32,
    pub topic: Topic,
    pub model: Option<Box<Model>>,
    /// Which lesson, and which set of practice problems. Only the content files know what lessons there are.
    pub lesson: Option<String>,
    pub seed: Option<String>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            view: View::Roofline,
            chips: ["v5e", "v6e"]
                .into_iter()
                .filter_map(catalogue::find)
                .map(ChipChoice::listed)
                .collect::<Vec<_>>(),
            ops: vec![example_op(&workload::MATMUL)],
            dtype: Dtype::Bf16,
            figures: Figures::Vendor,
            per: Per::Chip,
            fuse: false,
            ridges: Ridges::Dtype,
            focus: 0,
            slice: None,
            slices: 1,
            topic: Topic::Auto,
            model: None,
            lesson: None,
            seed: None,
        }
    }
}

/// A key and its text. `None` puts the key back to its default.
pub type Setting = (String, Option<String>);

impl Scenario {
    /// Reads the one-string form, `chips=v5e&dtype=fp8`, or a whole link.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        Self::default().amended(text)
    }

    /// This scenario with the keys of the one-string form `text` set anew.
    pub fn amended(&self, text: &str) -> Result<Self, Problems> {
        check_length(text.len())?;
        self.with(&link::read(text)?)
    }

    /// This scenario with some keys set anew. Every bad key is reported, not only the first.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, Problems> {
        check_length(
            settings.iter().map(|(key, text)| key.len() + text.as_ref().map_or(0, String::len)).sum(),
        )?;
        let mut next = self.clone();
        let mut problems = Vec::new();
        let mut seen = Vec::new();
        for (key, text) in settings {
            let key = key.trim().to_ascii_lowercase();
            let outcome = match seen.contains(&key) {
                true => Err(format!("“{key}” is given twice. Keep one.")),
                false => next.set(&key, text.as_deref()),
            };
            match outcome {
                Ok(()) => seen.push(key),
                Err(message) if problems.len() < problem::MOST_REPORTED => {
                    problems.push(Problem { key, message })
                }
                Err(_) => break,
            }
        }
        let is_set = |key: &str| seen.iter().any(|seen| seen == key);
        if (is_set("lesson") && next.lesson.is_some() || is_set("seed") && next.seed.is_some())
            && !is_set("view")
        {
            next.view = View::Lessons;
        }
        if problems.is_empty() { next.checked() } else { Err(Problems(problems)) }
    }

    fn set(&mut self, key: &str, text: Option<&str>) -> Result<(), String> {
        let default = Self::default();
        match key {
            "view" => self.view = text.map_or(Ok(default.view), |text| read_keyword(text, "view"))?,
            "chips" => self.chips = text.map_or(Ok(default.chips), chips::read_list)?,
            "ops" => self.ops = text.map_or(Ok(default.ops), ops::read_list)?,
            "dtype" => self.dtype = text.map_or(Ok(default.dtype), |text| read_keyword(text, "precision"))?,
            "figures" => {
                self.figures =
                    text.map_or(Ok(default.figures), |text| read_keyword(text, "set of figures"))?
            }
            "per" => self.per = text.map_or(Ok(default.per), |text| read_keyword(text, "value of per"))?,
            "fuse" => self.fuse = text.map_or(Ok(0), |text| read_word(text, "value of fuse", SWITCH))? == 1,
            "ridges" => {
                self.ridges = text.map_or(Ok(default.ridges), |text| read_keyword(text, "value of ridges"))?
            }
            "focus" => self.focus = text.map_or(Ok(default.focus), read_focus)?,
            "slice" => self.slice = text.map(slice::read).transpose()?,
            "slices" => self.slices = text.map_or(Ok(default.slices), slice::read_count)?,
            "model" => self.model = text.map_or(Ok(None), model::read)?,
            "topic" => self.topic = text.map_or(Ok(default.topic), |text| read_keyword(text, "topic"))?,
            "lesson" => {
                self.lesson = text.map(|text| read_label(key, &text.to_ascii_lowercase())).transpose()?
            }
            "seed" => self.seed = text.map(|text| read_label(key, text)).transpose()?,
            _ if text.is_none() => {}
            "scenario" => {
                return Err(
                    "“scenario” is not a key. Give each of its keys by itself, as in chips=\"v5e\".".into()
                );
            }
            "width" | "height" => {
                return Err(format!(
                    "“{key}” is not a key. Size a figure in CSS, with width and --roofline-chart-height."
                ));
            }
            "src" => {
                return Err(
                    "“src” is an attribute of the element, and not a key: a link loads no file.".into()
                );
            }
            _ => return Err(problem::unknown("key", key, KEYS)),
        }
        Ok(())
    }

    /// Holds an edited scenario to the limits, so that whatever is on screen can be reopened from its link.
    pub fn checked(self) -> Result<Self, Problems> {
        check_count("chips", self.chips.len(), MAX_CHIPS)
            .map_err(|error| Problems::one("chips", error.into()))?;
        check_count("ops", self.ops.len(), MAX_OPS).map_err(|error| Problems::one("ops", error.into()))?;
        if self.focus >= self.chips.len() {
            let message = format!(
                "focus={} is past the last chip, which is number {}.",
                self.focus + 1,
                self.chips.len()
            );
            return Err(Problems::one("focus", message));
        }
        self.check_slice()?;
        self.check_model()?;
        if let Some((_, message)) = self.ops.iter().find_map(Op::fault) {
            return Err(Problems::one("ops", message));
        }
        check_length(self.to_string().len())?;
        Ok(self)
    }

    /// Each key that printing spells out, with its text. Chips and ops always are, so that a saved
    /// link survives a change of their defaults.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        if self.view != View::Roofline || self.lesson.is_some() || self.seed.is_some() {
            settings.push(("view", self.view.name().into()));
        }
        for (key, label) in [("lesson", &self.lesson), ("seed", &self.seed)] {
            settings.extend(label.clone().map(|label| (key, label)));
        }
        settings.push(("chips", syntax::print_list(&mut self.chips.iter().map(chip_call), ',')));
        settings.push(("ops", syntax::print_list(&mut self.ops.iter().map(op_call), ';')));
        for (key, name, is_default) in [
            ("dtype", self.dtype.name(), self.dtype == Dtype::Bf16),
            ("figures", self.figures.name(), self.figures == Figures::Vendor),
            ("per", self.per.name(), self.per == Per::Chip),
            ("fuse", SWITCH[usize::from(self.fuse)], !self.fuse),
            ("ridges", self.ridges.name(), self.ridges == Ridges::Dtype),
            ("focus", &(self.focus + 1).to_string(), self.focus == 0),
            ("slice", &self.slice.map(|slice| slice.to_string()).unwrap_or_default(), self.slice.is_none()),
            ("slices", &self.slices.to_string(), self.slices == 1),
            ("topic", self.topic.name(), self.topic == Topic::Auto),
        ] {
            if !is_default {
                settings.push((key, name.into()));
            }
        }
        settings.extend(self.model.as_ref().map(|model| ("model", model_call(model).to_string())));
        settings
    }

    pub fn resolve(&self, choice: &ChipChoice) -> Chip {
        choice.resolve(self.dtype, self.figures, self.per)
    }

    pub fn analyze(&self) -> Analysis {
        let in_slice = |choice: &ChipChoice| {
            let mut chip = self.resolve(choice);
            chip.slice = self.slice.map(|slice| Rules::of(choice.entry).form(slice));
            chip.slices = self.slices.into();
            chip
        };
        Analysis::new(self.chips.iter().map(in_slice).collect::<Vec<_>>(), &self.ops, self.dtype, self.fuse)
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&link::print(&self.settings()))
    }
}

pub fn check_length(bytes: usize) -> Result<(), Problems> {
    if bytes > MAX_TEXT {
        return Err(Problems::one("scenario", "The scenario is longer than the limit of 64 KiB.".into()));
    }
    Ok(())
}

fn read_focus(text: &str) -> Result<usize, String> {
    let position = text.trim().parse::<usize>().ok().and_then(|position| position.checked_sub(1));
    position.ok_or_else(|| "focus is a chip’s place in the list of chips, such as focus=2.".into())
}

fn read_label(key: &str, text: &str) -> Result<String, String> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    match is_plain && (1..=MAX_LABEL).contains(&text.len()) {
        true => Ok(text.into()),
        false => Err(format!("A {key} is 1 to {MAX_LABEL} letters, digits and hyphens, such as {key}=3.")),
    }
}
