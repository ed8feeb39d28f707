//! From the name that a file gives its device to a chip of the catalogue.

use super::Profile;
use roofline_core::hardware::catalogue::{self, Entry, Family};
use roofline_core::units::format;
use serde::{Deserialize, Serialize};

pub const UNNAMED_GPU: &str =
    "The file does not name its GPU. Check that the chip shown is the one that it ran on.";

/// XProf names a GPU by its architecture, and counts Ada's as Ampere's. The likeliest is first.
const FAMILIES: [(&str, &[&str]); 8] = [
    ("(Volta)", &["v100"]),
    ("(Turing)", &["t4"]),
    ("(Ampere)", &["a100", "rtx3090", "rtx3060", "l4", "l40s", "rtx4090"]),
    ("(Ada", &["l4", "l40s", "rtx4090"]),
    ("(Hopper)", &["h100", "h200", "gh200", "h800", "h20"]),
    ("(Blackwell)", &["b200", "gb200", "b300", "gb300", "rtxpro6000", "rtx5090", "dgx-spark"]),
    ("gfx942", &["mi300x", "mi325x"]),
    ("gfx950", &["mi355x"]),
];

/// Words that set a product apart from the catalogue's chip of that number.
const VARIANTS: [&str; 10] = ["PCIe", "PCIE", "Laptop", "NVL", "40GB", "16GB", "D", "Ti", "SUPER", "Max"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Processor {
    Cpu,
    Gpu,
}

fn words(device: &str) -> Vec<&str> {
    device.split([' ', '-']).filter(|word| !word.is_empty()).take(12).collect()
}

/// By the whole name, or else by the longest run of its words that the catalogue knows.
fn find(device: &str, processor: Processor) -> Option<&'static Entry> {
    let words = words(device);
    let runs = (1..=3).rev().flat_map(|length| words.windows(length)).map(|run| run.concat());
    // A Grace Hopper is named after its CPU too, but no GPU's or TPU's profile ran on that.
    let is_of_kind = |entry: &&Entry| (entry.family == Family::Cpu) == (processor == Processor::Cpu);
    [device.to_owned()].into_iter().chain(runs).find_map(|name| catalogue::find(&name).filter(is_of_kind))
}

impl Profile {
    /// From a name such as `TPU v6 Lite`, `NVIDIA H100 80GB HBM3` or `Nvidia GPU (Hopper)`.
    pub(crate) fn name_device(&mut self, device: &str) {
        let shown = format::shortened(device, 60);
        if let Some((_, members)) = FAMILIES.iter().find(|(mark, _)| device.contains(mark)) {
            self.candidates = members.iter().map(|&id| id.into()).collect();
            self.chip = self.candidates.first().cloned();
            let guess = catalogue::find(members[0]).map_or("", |entry| entry.name);
            return self.warnings.push(format!(
                "It ran on “{shown}”, which is a family of chips. {guess} is a guess: check it, or choose another."
            ));
        }
        let entry = match device.trim().to_ascii_lowercase().as_str() {
            "cpu" => return self.name_cpu(""),
            "tpu v5" => catalogue::find("v5p"),
            "tpu v7x" => catalogue::find("7x"),
            "tpu v4 lite" => None,
            _ => find(device, Processor::Gpu),
        };
        let Some(entry) = entry else {
            self.unlisted = (!device.contains("TPU")).then_some(Processor::Gpu);
            return self.warn_of_unlisted(&shown);
        };
        self.chip = Some(entry.id.into());
        let (own_words, words) = (words(entry.name), words(device));
        if words.contains(&"MIG") {
            self.warnings.push(format!(
                "It ran on “{shown}”, which is only a part of one {}. The roof is the whole chip’s: edit its peak and bandwidth to match.",
                entry.name
            ));
        } else if VARIANTS.iter().any(|mark| words.contains(mark) && !own_words.contains(mark)) {
            self.warnings.push(format!(
                "It ran on “{shown}”, whose numbers differ from the catalogue’s {}. Edit the chip to match.",
                entry.name
            ));
        }
    }

    /// `name` is empty where the file gives none.
    pub(crate) fn name_cpu(&mut self, name: &str) {
        self.chip = find(&name.replace("(R)", ""), Processor::Cpu).map(|entry| entry.id.into());
        self.unlisted = self.chip.is_none().then_some(Processor::Cpu);
        if name.is_empty() {
            self.warn_of_chip("It ran on a CPU that the file does not name. Choose one, add your own, or measure this machine.".into());
        } else if self.chip.is_none() {
            self.warn_of_unlisted(&format::shortened(name, 60));
        }
    }

    fn warn_of_unlisted(&mut self, name: &str) {
        self.warn_of_chip(format!(
            "It ran on “{name}”, which is not in the catalogue. Add it as a chip of your own, with its peak and bandwidth."
        ));
    }
}
