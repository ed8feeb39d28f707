//! A chip whose figures come from a file.

use super::by_name;
use roofline_core::hardware::{Ceiling, ChipChoice, ChipKey, Dtype, Height, Spec};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::{MAX_ROOFS, chip_call, print_list, read_chip, read_roof, roof_call};
use roofline_core::units::{ByteRate, FlopRate, format};
use serde::{Deserialize, Serialize};

/// As a scenario spells it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnChip {
    /// An item of `chips`.
    pub call: String,
    /// A value for `roofs`, which may be empty.
    pub roofs: String,
    /// The precision to show it at.
    #[serde(with = "by_name")]
    pub dtype: Option<Dtype>,
}

/// The figures of a chip, as a reader comes upon them. One that is not above zero was not measured.
pub struct Peaks {
    chip: ChipChoice,
    ceilings: Vec<Ceiling>,
}

fn measured(value: f64) -> Option<f64> {
    (value > 0.0).then(|| format::round_to(value, 9))
}

impl Peaks {
    /// `tool` is the chip's id, so that it never passes for one of the catalogue's.
    pub fn new(tool: &str, name: Option<&str>, memory: Option<&str>) -> Self {
        let (name, memory) =
            (name.map(|name| format::shortened(name, 40)), memory.map(|name| format::shortened(name, 24)));
        Self {
            chip: ChipChoice { id: tool.into(), name, memory, ..ChipChoice::default() },
            ceilings: Vec::new(),
        }
    }

    pub fn bandwidth(&mut self, key: ChipKey, value: f64) {
        self.chip.overrides[key.index()] = measured(value);
    }

    /// Of several for one precision the highest is the roof, and the rest are ceilings.
    pub fn peaks(&mut self, spec: Spec, mut peaks: Vec<(String, f64)>) {
        peaks.sort_by(|a, b| a.1.total_cmp(&b.1));
        if let Some(at) = Spec::PEAKS.iter().position(|(known, _)| *known == spec) {
            self.chip.peaks[at] = peaks.pop().and_then(|(_, value)| measured(value));
        }
        peaks.into_iter().rev().for_each(|(name, value)| self.flat(&name, value));
    }

    pub fn peak(&mut self, spec: Spec, value: f64) {
        self.peaks(spec, vec![(String::new(), value)]);
    }

    /// For peaks that were measured on the vector unit, and so hold for any op.
    pub fn run_all_on_one_unit(&mut self) {
        for (dtype, vector) in [(Dtype::Fp64, Spec::VectorPeakFp64), (Dtype::Fp32, Spec::VectorPeak)] {
            self.peak(vector, self.peak_at(dtype).unwrap_or(0.0));
        }
    }

    fn peak_at(&self, dtype: Dtype) -> Option<f64> {
        Spec::PEAKS.iter().zip(self.chip.peaks).find(|((spec, _), _)| *spec == Spec::Peak(dtype))?.1
    }

    pub fn flat(&mut self, name: &str, value: f64) {
        self.ceiling(name, measured(value).map(|value| Height::Peak(FlopRate(value))));
    }

    pub fn slope(&mut self, name: &str, value: f64) {
        self.ceiling(name, measured(value).map(|value| Height::Bandwidth(ByteRate(value))));
    }

    fn ceiling(&mut self, name: &str, height: Option<Height>) {
        let height = height.filter(|_| self.ceilings.len() < MAX_ROOFS / 2);
        self.ceilings.extend(height.map(|height| Ceiling {
            name: format::shortened(name, 40),
            height,
            chip: None,
        }));
    }

    /// It is shown at the first of `dtypes` that it has a peak for.
    pub fn finished(self, dtypes: &[Dtype]) -> Result<OwnChip, String> {
        let dtype = dtypes.iter().chain(Dtype::ALL).copied().find(|&dtype| self.peak_at(dtype).is_some());
        if dtype.is_none() || self.chip.get(ChipKey::Bandwidth).is_none() {
            return Err(
                "A chip needs a peak and a main memory’s bandwidth, and the file lacks one of them.".into()
            );
        }
        let call = chip_call(&self.chip);
        let roofs: Vec<_> = self.ceilings.iter().map(|ceiling| roof_call(ceiling, false)).collect();
        if read_chip(&call).is_err() || roofs.iter().any(|roof| read_roof(roof).is_err()) {
            return Err("One of the chip’s numbers is outside the limits of 1e-15 and 1e30.".into());
        }
        Ok(OwnChip { call: call.to_string(), roofs: print_list(&mut roofs.into_iter(), ';'), dtype })
    }
}
