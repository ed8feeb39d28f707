//! The scenario language: one flat set of text keys that describes a picture.
//!
//! Links, attributes, the API and the forms all come through here, so they accept and refuse the
//! same things in the same words.

mod chips;
mod error;
mod lines;
mod link;
mod look;
mod measured;
mod model;
mod ops;
mod problem;
mod references;
mod roofs;
mod slice;
mod sweep;
mod syntax;
mod value;
mod widths;

pub use chips::{LISTED, chip_call, read_chip};
pub use error::{Error, SyntaxError, Unknown};
pub use lines::{Line, read as read_lines};
pub use link::{for_sharing, print as print_link, read as read_link};
pub use look::{Axis, Direction, Furniture, Look};
pub use model::{architecture_call, model_call, read_family, read_model};
pub use ops::{OpKey, blank_op, built_in_ops, example_op, op_call, read_op};
pub use problem::{Fault, Problem, Problems, unknown};
pub use roofs::{MAX_ROOFS, read_roof, roof_call};
pub use sweep::is_sweep;
pub use syntax::{Call, print_list, read_call, read_list};
pub use value::{read_dtype, read_keyword, read_switch};

use crate::analysis::Analysis;
use crate::hardware::topology::{Rules, SliceChoice};
use crate::hardware::{Ceiling, Chip, ChipChoice, Dtype, Figures, Per, catalogue};
use crate::keyword::Keyword;
use crate::workload::{self, Model, Op};
use std::fmt;
use value::{check_count, read_name, read_word};

pub const MAX_TEXT: usize = 64 * 1024;
pub const MAX_CHIPS: usize = 32;
pub const MAX_OPS: usize = 256;

pub const MODEL_KEY: &str = "model";
pub const KEYS: &[&str] = &[
    "chips", "ops", "dtype", "figures", "per", "fuse", "slice", "slices", MODEL_KEY, "roofs", "x", "y",
    "title", "hide",
];
const SWITCH: &[&str] = &["false", "true"];

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// Never empty.
    pub chips: Vec<ChipChoice>,
    pub ops: Vec<Op>,
    pub dtype: Dtype,
    pub figures: Figures,
    pub per: Per,
    /// Whether what passes from each op to the next stays on chip.
    pub fuse: bool,

    /// Every chip can form it.
    pub slice: Option<SliceChoice>,
    pub slices: u32,

    pub model: Option<Box<Model>>,

    pub roofs: Vec<Ceiling>,
    pub look: Look,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            chips: ["v5e", "v6e"].into_iter().filter_map(catalogue::find).map(ChipChoice::listed).collect(),
            ops: vec![example_op(&workload::MATMUL)],
            dtype: Dtype::Bf16,
            figures: Figures::Vendor,
            per: Per::Chip,
            fuse: false,

            slice: None,
            slices: 1,

            model: None,

            roofs: Vec::new(),
            look: Look::default(),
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
        self.with(&link::read(text, KEYS)?)
    }

    /// This scenario with some keys set anew.
    pub fn with(&self, settings: &[Setting]) -> Result<Self, Problems> {
        let mut next = self.clone();
        set_each(settings, KEYS, &mut |key, text| {
            next.set(key, text).or_else(|| (key == MODEL_KEY).then(|| next.set_model(text)))
        })?;
        next.checked()
    }

    /// This scenario with one key set anew, other than the model.
    pub fn with_key(&self, key: &str, text: Option<&str>) -> Result<Self, Problems> {
        let mut next = self.clone();
        next.set(key, text)
            .unwrap_or_else(|| Err(unknown_key(key, KEYS)))
            .map_err(|message| Problems::one(key, message))?;
        next.checked()
    }

    /// It is apart from [`Self::set`], so that a program which never calls it has no code for models.
    pub fn set_model(&mut self, text: Option<&str>) -> Result<(), String> {
        self.model = text.map_or(Ok(None), model::read)?;
        Ok(())
    }

    /// `None` for the model, and for a key that is not a scenario's.
    pub fn set(&mut self, key: &str, text: Option<&str>) -> Option<Result<(), String>> {
        (key != MODEL_KEY && KEYS.contains(&key)).then(|| self.set_known(key, text).map_err(String::from))
    }

    fn set_known(&mut self, key: &str, text: Option<&str>) -> Result<(), Error> {
        let default = Self::default();
        match key {
            "chips" => self.chips = text.map_or(Ok(default.chips), chips::read_list)?,
            "ops" => self.ops = text.map_or(Ok(default.ops), ops::read_list)?,
            "dtype" => self.dtype = text.map_or(Ok(default.dtype), read_dtype)?,
            "figures" => {
                self.figures =
                    text.map_or(Ok(default.figures), |text| read_keyword(text, "set of numbers"))?
            }
            "per" => self.per = text.map_or(Ok(default.per), |text| read_keyword(text, "value of per"))?,
            "fuse" => self.fuse = text.map_or(Ok(false), |text| read_switch(text, "value of fuse"))?,
            "slice" => self.slice = text.map(slice::read).transpose()?,
            "slices" => self.slices = text.map_or(Ok(default.slices), slice::read_count)?,
            "roofs" => self.roofs = text.map_or(Ok(default.roofs), roofs::read_list)?,
            _ => self.look.set(key, text.unwrap_or_default())?,
        }
        Ok(())
    }

    /// As a reader does from a menu: a peak that they set stays with the precision that they set it at.
    pub fn change_dtype(&mut self, dtype: Dtype) {
        self.chips.iter_mut().for_each(|chip| chip.change_dtype(self.dtype, dtype));
        self.dtype = dtype;
    }

    /// Holds an edited scenario to the limits and the rules that a typed one meets.
    pub fn checked(self) -> Result<Self, Problems> {
        check_count("chips", self.chips.len(), MAX_CHIPS)
            .map_err(|error| Problems::one("chips", error.into()))?;
        check_count("ops", self.ops.len(), MAX_OPS).map_err(|error| Problems::one("ops", error.into()))?;
        if let Some((key, other)) = self.chips.iter().find_map(|chip| chip.repeated_peak(self.dtype)) {
            let message = format!(
                "At {}, {} and {other} are the same number. Keep one.",
                self.dtype.name(),
                key.name()
            );
            return Err(Problems::one("chips", message));
        }
        check_count("roofs", self.roofs.len(), MAX_ROOFS)
            .map_err(|error| Problems::one("roofs", error.into()))?;
        self.check_references()?;
        self.check_slice()?;
        self.check_model()?;
        if let Some((_, message)) = self.ops.iter().find_map(Op::fault) {
            return Err(Problems::one("ops", message));
        }

        Ok(self)
    }

    /// Each key that printing spells out, with its text. Chips and ops always are, so that a saved
    /// link survives a change of their defaults.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        settings.push(("chips", syntax::print_list(&mut self.chips.iter().map(chip_call), ',')));
        settings.push(("ops", syntax::print_list(&mut self.ops.iter().map(op_call), ';')));
        for (key, name, is_default) in [
            ("dtype", self.dtype.name(), self.dtype == Dtype::Bf16),
            ("figures", self.figures.name(), self.figures == Figures::Vendor),
            ("per", self.per.name(), self.per == Per::Chip),
            ("fuse", SWITCH[usize::from(self.fuse)], !self.fuse),
            ("slice", &self.slice.map(|slice| slice.to_string()).unwrap_or_default(), self.slice.is_none()),
            ("slices", &self.slices.to_string(), self.slices == 1),
        ] {
            if !is_default {
                settings.push((key, name.into()));
            }
        }
        settings.extend(self.model.as_ref().map(|model| (MODEL_KEY, model_call(model).to_string())));
        let roofs = syntax::print_list(&mut self.roofs.iter().map(|roof| roof_call(roof, false)), ';');
        settings.extend((!roofs.is_empty()).then_some(("roofs", roofs)));
        settings.extend(self.look.settings());
        settings
    }

    pub fn resolve(&self, choice: &ChipChoice) -> Chip {
        choice.resolve(self.dtype, self.figures, self.per)
    }

    /// In the scenario's slice, or the nearest that it can form.
    pub fn in_slice(&self, choice: &ChipChoice) -> Chip {
        let mut chip = self.resolve(choice);
        chip.slice = self.slice_of(choice).map(|slice| Rules::of(choice.entry).form(slice));
        chip.slices = self.slices.into();
        chip
    }

    pub fn analyze(&self) -> Analysis {
        let chip = |(at, choice)| {
            let own = self.roofs.iter().filter(|roof| roof.chip.is_none_or(|chip| chip == at));
            let mut chip = self.in_slice(choice);
            chip.given_ceilings = own.cloned().collect();
            chip
        };
        let chips = self.chips.iter().enumerate().map(chip).collect();
        Analysis { model: self.model.clone(), ..Analysis::new(chips, &self.ops, self.dtype, self.fuse) }
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&link::print(&self.settings()))
    }
}

/// Reads one key's text into whatever is being built. `None` for a key that it does not have.
pub type Setter<'a> = &'a mut dyn FnMut(&str, Option<&str>) -> Option<Result<(), String>>;

/// Passes each setting to `set`, which has these `keys`. Every bad one is reported, not only the first.
pub fn set_each(settings: &[Setting], keys: &[&str], set: Setter) -> Result<(), Problems> {
    check_length(settings.iter().map(|(key, text)| key.len() + text.as_ref().map_or(0, String::len)).sum())?;
    let (mut problems, mut seen) = (Vec::new(), Vec::new());
    for (key, text) in settings {
        let key = key.trim().to_ascii_lowercase();
        let outcome = match seen.contains(&key) {
            true => Err(format!("“{key}” is given twice. Keep one.")),
            false => set(&key, text.as_deref().map(syntax::unwrapped))
                .unwrap_or_else(|| text.as_ref().map_or(Ok(()), |_| Err(unknown_key(&key, keys)))),
        };
        match outcome {
            Ok(()) => seen.push(key),
            Err(message) if problems.len() < problem::MOST_REPORTED => {
                problems.push(Problem { key, message })
            }
            Err(_) => break,
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
}

fn unknown_key(key: &str, keys: &[&str]) -> String {
    match key {
        "scenario" => "“scenario” is not a key. Give each of its keys by itself, as in chips=\"v5e\".".into(),
        "width" | "height" => {
            format!("“{key}” is not a key. Size a figure in CSS, with width and --roofline-chart-height.")
        }
        "src" => "“src” is an attribute of the element, and not a key: a link loads no file.".into(),
        _ => problem::unknown("key", key, keys),
    }
}

pub fn check_length(bytes: usize) -> Result<(), Problems> {
    if bytes > MAX_TEXT {
        return Err(Problems::one("scenario", "The scenario is longer than the limit of 64 KiB.".into()));
    }
    Ok(())
}
