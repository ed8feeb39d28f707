//! What a profile holds, whatever its format.

use roofline_core::hardware::{Dtype, Unit, catalogue};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;
use serde::{Serialize, Serializer};

/// For one call. `None` where the file does not say.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Kernel {
    pub name: String,
    pub flops: Option<f64>,
    pub bytes: Option<f64>,
    pub seconds: Option<f64>,
    pub calls: f64,
    #[serde(serialize_with = "by_name")]
    pub dtype: Option<Dtype>,
    #[serde(serialize_with = "by_name")]
    pub unit: Option<Unit>,
    /// Whether it did work that the file has no counter for.
    #[serde(rename = "isUndercounted")]
    pub is_undercounted: bool,
}

fn by_name<K: Keyword, S: Serializer>(word: &Option<K>, serializer: S) -> Result<S::Ok, S::Error> {
    word.map(K::name).serialize(serializer)
}

impl Kernel {
    pub fn named(name: String) -> Self {
        Self {
            name,
            flops: None,
            bytes: None,
            seconds: None,
            calls: 1.0,
            dtype: None,
            unit: None,
            is_undercounted: false,
        }
    }

    /// Its FLOPs and bytes, when those are enough to put it on a chart.
    pub fn counts(&self) -> Option<(f64, f64)> {
        self.flops.zip(self.bytes).filter(|(flops, bytes)| flops + bytes > 0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Skipped {
    /// As a spreadsheet would number it.
    pub row: usize,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Column {
    pub header: String,
    /// Its first value.
    pub sample: String,
    /// One of [`super::READINGS`], or another unit.
    pub read_as: String,
    /// Why that is only a guess.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Profile {
    pub format: &'static str,
    /// A catalogue id, where the file names a chip that has one.
    pub chip: Option<&'static str>,
    pub kernels: Vec<Kernel>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<String>,
    /// How many of the first notes are warnings about this file, and not remarks on its format.
    #[serde(skip)]
    pub warnings: usize,
    /// Of a spreadsheet. Other formats fix what their columns mean.
    pub columns: Vec<Column>,
    /// What must be answered before the kernels can be trusted.
    #[serde(skip)]
    pub question: Option<String>,
    /// Whether some number could be read with either decimal mark.
    #[serde(skip)]
    pub is_decimal_open: bool,
}

impl Profile {
    /// For a caller that cannot be asked.
    pub fn answered(mut self) -> Result<Self, String> {
        self.question.take().map_or(Ok(self), Err)
    }

    pub(super) fn warn(&mut self, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            self.notes.insert(self.warnings, note);
            self.warnings += 1;
        }
    }

    pub(super) fn skip(&mut self, row: usize, reason: &str) {
        self.skipped.push(Skipped { row, reason: reason.into() });
    }

    /// From a name such as `TPU v6 Lite` or `NVIDIA H100 80GB HBM3`.
    pub(super) fn name_device(&mut self, device: &str) {
        let words = device.split([' ', '-']).take(12).collect::<Vec<_>>();
        let pairs = words.windows(2).map(|pair| pair.concat());
        let entry = [device.into()]
            .into_iter()
            .chain(pairs)
            .chain(words.iter().map(|&word| word.into()))
            .find_map(|name: String| catalogue::find(&name));
        let is_variant =
            ["PCIe", "PCIE", "Laptop", "NVL", "40GB", "16GB", "D"].iter().any(|mark| words.contains(mark));
        let device = format::shortened(device, 60);
        self.chip = entry.map(|entry| entry.id);
        self.warn(match entry {
            None => Some(format!("It ran on “{device}”, which is not in the catalogue. Add it as a chip of your own, with its peak and bandwidth.")),
            Some(entry) => is_variant.then(|| format!("It ran on “{device}”, whose figures differ from the catalogue’s {}. Edit the chip to match.", entry.name)),
        });
    }
}
