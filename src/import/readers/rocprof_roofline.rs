//! The roofline.csv of ROCm Compute Profiler: a GPU's measured peaks, in billions a second.

use super::reader::{Job, Reader, Source};
use super::scan::{RowReader, scan};
use crate::data::{Decimal, Format, Objection, Peaks, Profile};
use crate::syntax::header::{TOOL_SCORE, column};
use crate::syntax::number::Written;
use crate::syntax::table::Row;
use roofline_core::hardware::{ChipKey, Dtype, Spec};

const BANDWIDTHS: [(&str, ChipKey); 4] = [
    ("HBMBw", ChipKey::Bandwidth),
    ("MALLBw", ChipKey::L3Bandwidth),
    ("L2Bw", ChipKey::L2Bandwidth),
    ("L1Bw", ChipKey::L1Bandwidth),
];
const PEAKS: [(&str, Spec); 10] = [
    ("MFMAF64Flops", Spec::Peak(Dtype::Fp64)),
    ("MFMAF32Flops", Spec::Peak(Dtype::Fp32)),
    ("MFMABF16Flops", Spec::Peak(Dtype::Bf16)),
    ("MFMAF16Flops", Spec::Peak(Dtype::Fp16)),
    ("MFMAF8Flops", Spec::Peak(Dtype::Fp8)),
    ("MFMAF4Flops", Spec::Peak(Dtype::Fp4)),
    ("MFMA_FLOPs_F6F4", Spec::Peak(Dtype::Fp4)),
    ("MFMAI8Ops", Spec::Peak(Dtype::Int8)),
    ("FP64Flops", Spec::VectorPeakFp64),
    ("FP32Flops", Spec::VectorPeak),
];

pub struct RocprofRoofline;

impl Reader for RocprofRoofline {
    fn score(&self, cells: &[String]) -> usize {
        if ["HBMBw", "L2Bw", "FP32Flops"].iter().all(|name| column(cells, name).is_some()) {
            TOOL_SCORE
        } else {
            0
        }
    }

    fn read(&self, source: &Source, job: &mut Job) -> Result<Option<Profile>, String> {
        let Source::Table(table) = source else { return Ok(None) };
        if self.score(&table.header) == 0 {
            return Ok(None);
        }
        let mut devices = Devices { first: Vec::new(), count: 0 };
        let mut profile = scan(table, Format::RocprofRoofline, &mut devices, job)?;
        let figure = |name: &str| {
            column(&table.header, name)
                .and_then(|at| devices.first.get(at))
                .map_or(0.0, |billions| billions * 1e9)
        };
        let mut peaks = Peaks::new("rocprof", Some("your GPU"), Some("HBM"));
        BANDWIDTHS.into_iter().for_each(|(name, key)| peaks.bandwidth(key, figure(name)));
        PEAKS
            .into_iter()
            .filter(|(name, _)| figure(name) > 0.0)
            .for_each(|(name, spec)| peaks.peak(spec, figure(name)));
        peaks.slope("LDS", figure("LDSBw"));
        peaks.flat("fp32 vector", figure("FP32Flops"));
        profile.own_chip = Some(peaks.finished(&[Dtype::Bf16, Dtype::Fp16])?);
        profile.notes.extend(
            (devices.count > 1)
                .then(|| format!("The numbers are those of the first of {} devices.", devices.count)),
        );
        Ok(Some(profile))
    }
}

struct Devices {
    first: Vec<f64>,
    count: usize,
}

impl RowReader for Devices {
    fn is_numeric(&self, _: usize) -> bool {
        true
    }

    fn read(&mut self, row: &Row, decimals: &[Decimal], _: &mut Profile) -> Result<(), Objection> {
        if self.count == 0 {
            self.first = row
                .cells
                .iter()
                .zip(decimals)
                .map(|(cell, &decimal)| Written::amount(cell, decimal).unwrap_or(0.0))
                .collect();
        }
        self.count += 1;
        Ok(())
    }
}
