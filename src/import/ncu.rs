//! Nsight Compute's CSV: long, with a metric in each row, or wide, with a kernel in each.

use super::number::{Clue, Decimal, Written};
use super::sheet::{self, read_unit};
use super::{Kernel, MAX_ROWS, Profile};
use roofline_core::hardware::{Dtype, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::units::format;

const TENSOR_INSTRUCTIONS: &str = "inst_executed_pipe_tensor";
const COLLECT: &str = "ncu --csv --page raw --set roofline YOUR_PROGRAM";

/// An instruction, the precision that it counts towards, and its FLOPs. Half precision works in pairs.
const INSTRUCTIONS: [(&str, Dtype, f64); 12] = [
    ("dadd", Dtype::Fp64, 1.0),
    ("dmul", Dtype::Fp64, 1.0),
    ("dfma", Dtype::Fp64, 2.0),
    ("fadd", Dtype::Fp32, 1.0),
    ("fmul", Dtype::Fp32, 1.0),
    ("ffma", Dtype::Fp32, 2.0),
    ("fadd2", Dtype::Fp32, 2.0),
    ("fmul2", Dtype::Fp32, 2.0),
    ("ffma2", Dtype::Fp32, 4.0),
    ("hadd", Dtype::Fp16, 2.0),
    ("hmul", Dtype::Fp16, 2.0),
    ("hfma", Dtype::Fp16, 4.0),
];

/// A metric's name in lower case, without the `sm__` or `smsp__` that makes no difference to a sum.
/// `None` for the many that are not needed.
fn shortened(metric: &str) -> Option<String> {
    // Blackwell renames the DRAM counters, and counts three precisions as one, at fp8's rate.
    let lower = metric.to_ascii_lowercase().replace("bytes_op_", "bytes_").replace("fp4_fp6_fp8", "fp8");
    let name = lower.strip_prefix("smsp__").or(lower.strip_prefix("sm__")).unwrap_or(&lower);
    let is_count =
        [".sum", ".sum.per_cycle_elapsed", ".sum.per_second"].iter().any(|end| name.ends_with(end));
    let is_share = name.contains(".avg.pct_of_peak");
    let is_needed = match name.split('.').next()? {
        "gpu__time_duration" | "dram__bytes" | "dram__bytes_read" | "dram__bytes_write" => is_count,
        "cycles_elapsed" => name.ends_with(".avg") || name.ends_with(".avg.per_second"),
        "duration" | "device__attribute_display_name" => true,
        base if base.starts_with("pipe_tensor") => is_share,
        base if base.starts_with(TENSOR_INSTRUCTIONS) => is_count || is_share,
        base => {
            is_count
                && (base.starts_with("ops_path_tensor") || base.starts_with("sass_thread_inst_executed_op"))
        }
    };
    is_needed.then(|| name.replace("sass_thread_inst_executed_op_", "").replace("_pred_on", ""))
}

/// In base units. Counts and clock rates take prefixes too: `Ghz`, `cycle/nsecond`.
fn value(cell: &str, unit: &str, decimal: Decimal) -> Option<f64> {
    let (top, bottom) = unit.split_once('/').unwrap_or((unit, ""));
    let is_count = ["", "%", "hz", "inst", "cycle", "thread", "op", "ops"]
        .contains(&top.trim_start_matches(['K', 'M', 'G', 'T']).to_ascii_lowercase().as_str());
    (is_count || read_unit(top).is_some()).then_some(())?;
    let prefix =
        top.chars().next().and_then(|first| "KMGT".find(first)).map_or(0, |step| 3 * (step as i32 + 1));
    let power =
        read_unit(top).map_or(prefix, |unit| unit.power) - read_unit(bottom).map_or(0, |time| time.power);
    let number = Written::new(cell).filter(|number| number.unit.is_empty())?;
    let decimal = match number.clue() {
        // These come whole, so 4.512 of them is in the thousands.
        Some(Clue::Either(mark)) if ["byte", "inst", "ns", "nsecond"].contains(&unit) => mark.other(),
        _ => decimal,
    };
    number.value(decimal, power).filter(|&value| value >= 0.0)
}

#[derive(Clone, Debug, Default)]
struct Launch {
    row: usize,
    /// Its process and its name, which tell apart launches of one number in joined files.
    identity: [String; 2],
    metrics: Vec<(String, f64)>,
    has_failed: bool,
}

impl Launch {
    fn get(&self, name: &str) -> Option<f64> {
        self.metrics.iter().find(|(known, _)| known == name).map(|(_, value)| *value)
    }

    fn seconds(&self) -> Option<f64> {
        let by_cycles = || Some(self.get("cycles_elapsed.avg")? / self.get("cycles_elapsed.avg.per_second")?);
        self.get("gpu__time_duration.sum")
            .or(self.get("duration"))
            .or_else(by_cycles)
            .filter(|seconds| seconds.is_finite())
    }

    /// Whether it is stored as a sum, or as a rate a second or a cycle.
    fn total(&self, name: &str) -> Option<f64> {
        let by_cycle = || {
            Some(
                self.get(&format!("{name}.sum.per_cycle_elapsed"))?
                    * self.get("cycles_elapsed.avg.per_second")?,
            )
        };
        self.get(&format!("{name}.sum")).or_else(|| {
            Some(self.get(&format!("{name}.sum.per_second")).or_else(by_cycle)? * self.seconds()?)
        })
    }

    fn bytes(&self) -> Option<f64> {
        let ways = || Some(self.total("dram__bytes_read")? + self.total("dram__bytes_write")?);
        let is_counted = self.get("dram__bytes_read.sum").is_some();
        self.get("dram__bytes.sum")
            .or(ways().filter(|_| is_counted))
            .or(self.total("dram__bytes"))
            .or_else(ways)
    }

    /// The tensor counters nest: a name that extends another is a part of it, and those for one
    /// instruction (`op_…`) are parts of those for none.
    fn tensor_flops(&self, dtype: Dtype) -> Option<f64> {
        let source = format!("src_{}", dtype.name());
        let mut names = self
            .metrics
            .iter()
            .filter_map(|(name, _)| name.split('.').next())
            .filter(|name| name.contains(&source))
            .collect::<Vec<_>>();
        let all = names.clone();
        names.retain(|name| {
            !all.iter().any(|other| name.strip_prefix(other).is_some_and(|rest| rest.starts_with('_')))
        });
        let sum = |of_one_op: bool| {
            let own = names
                .iter()
                .enumerate()
                .filter(|&(at, name)| name.contains("_op_") == of_one_op && !names[..at].contains(name));
            own.filter_map(|(_, name)| self.total(name)).fold(0.0, |sum, count| sum + count)
        };
        (!names.is_empty()).then(|| sum(false).max(sum(true)))
    }

    fn kernel(&self) -> Kernel {
        let mut kernel = Kernel {
            bytes: self.bytes(),
            seconds: self.seconds(),
            ..Kernel::named(self.identity[1].clone())
        };
        // Precisions are kept apart, and the one with most work is reported.
        for &dtype in Dtype::ALL {
            let counts = INSTRUCTIONS
                .iter()
                .filter(|row| row.1 == dtype)
                .filter_map(|&(name, _, flops)| Some(self.total(name)? * flops));
            for (unit, flops) in [
                (Unit::Vector, counts.reduce(|sum, flops| sum + flops)),
                (Unit::Matrix, self.tensor_flops(dtype)),
            ] {
                if flops > kernel.flops {
                    (kernel.flops, kernel.dtype, kernel.unit) = (flops, Some(dtype), Some(unit));
                }
            }
        }
        if kernel.flops == Some(0.0) {
            kernel.dtype = Some(Dtype::Fp32);
        }
        // A warp's tensor instruction is at least this many FLOPs. A few stray ones run in any kernel.
        let counters = self.metrics.iter().filter(|(name, _)| name.starts_with(TENSOR_INSTRUCTIONS));
        let least =
            512.0 * counters.filter_map(|(name, _)| self.total(name.split('.').next()?)).fold(0.0, f64::max);
        let is_busy =
            self.metrics.iter().any(|(name, percent)| name.contains(".pct_of_peak") && *percent > 1.0);
        kernel.is_undercounted = kernel.unit == Some(Unit::Vector)
            && (is_busy || Some(least * 20.0) > kernel.flops && least > 0.0);
        kernel
    }
}

#[derive(Clone, Debug)]
pub struct Ncu {
    /// The columns of ID, Process ID and Kernel Name.
    keys: [Option<usize>; 3],
    /// Of a long table: the columns of a metric's name, unit and value.
    long: Option<[usize; 3]>,
    /// Of a wide table: each needed column, its metric and its unit.
    wide: Vec<(usize, String, String)>,
    launches: Vec<Launch>,
    /// For each ID, its place in `launches`.
    places: Vec<usize>,
    /// The first of `launches` since the last header.
    run_start: usize,
    /// The launches that made no kernel.
    refused: usize,
    device: String,
}

impl Ncu {
    /// `None` when the header is not Nsight Compute's.
    pub fn new(header: &[String]) -> Option<Self> {
        let find = |name: &str| super::text::column(header, name);
        let keys = [find("ID"), find("Process ID"), find("Kernel Name")];
        let long = (|| Some([find("Metric Name")?, find("Metric Unit")?, find("Metric Value")?]))();
        let wide = header
            .iter()
            .enumerate()
            .filter_map(|(at, cell)| Some((at, shortened(cell)?, String::new())))
            .collect::<Vec<_>>();
        let is_ncu = keys[0].and(keys[1]).is_some()
            || keys[2].is_some()
                && (long.is_some() || !wide.is_empty() && header.iter().any(|cell| cell.contains("__")));
        is_ncu.then_some(Self {
            keys,
            long,
            wide,
            launches: Vec::new(),
            places: Vec::new(),
            run_start: 0,
            refused: 0,
            device: String::new(),
        })
    }

    pub fn is_numeric(&self, column: usize) -> bool {
        self.long.map_or_else(|| self.wide.iter().any(|wide| wide.0 == column), |[.., value]| value == column)
    }

    pub fn format(&self) -> &'static str {
        if self.long.is_some() { "ncu-long" } else { "ncu-wide" }
    }

    /// After a repeated header, the IDs are those of another run.
    pub fn begin_run(&mut self) {
        self.run_start = self.launches.len();
    }

    pub fn add(&mut self, row: usize, cells: &[String], decimals: &[Decimal]) -> Result<(), String> {
        let cell = |at: usize| cells.get(at).map_or("", String::as_str);
        let [id, process, name] = self.keys.map(|at| at.map_or("", cell));
        if name.is_empty() {
            if self.long.is_some() || !id.is_empty() {
                return Err("it names no kernel".into());
            }
            self.wide.iter_mut().for_each(|(at, _, unit)| *unit = cell(*at).into());
            return Ok(());
        }
        let id = Written::new(id)
            .and_then(|id| id.value(Decimal::Point, 0))
            .map_or(0, |id| id as usize % MAX_ROWS);
        self.places.resize(self.places.len().max(id + 1), usize::MAX);
        if self.long.is_none()
            || self.places[id] < self.run_start
            || self.launches.get(self.places[id]).is_none_or(|launch| launch.identity != [process, name])
        {
            self.places[id] = self.launches.len();
            self.launches.push(Launch { row, identity: [process.into(), name.into()], ..Launch::default() });
        }
        let launch = &mut self.launches[self.places[id]];
        let mut record = |metric: &str, unit: &str, at: usize| match value(
            cell(at),
            unit,
            decimals.get(at).copied().unwrap_or(Decimal::Point),
        ) {
            _ if metric.starts_with("device__") => self.device = cell(at).into(),
            // There are not this many of interest, and the cap keeps a search of them short.
            Some(value) if launch.metrics.len() < 200 && (value > 0.0 || !metric.starts_with("ops_path")) => {
                launch.metrics.push((metric.into(), value))
            }
            Some(_) => {}
            None => launch.has_failed |= cell(at).eq_ignore_ascii_case("nan"),
        };
        match self.long {
            Some([metric, unit, at]) => {
                shortened(cell(metric)).into_iter().for_each(|metric| record(&metric, cell(unit), at))
            }
            None => self.wide.iter().for_each(|(at, metric, unit)| record(metric, unit, *at)),
        }
        Ok(())
    }

    /// Turns up to `most` more launches into kernels. Returns whether any are left.
    pub fn convert(&mut self, profile: &mut Profile, most: usize) -> bool {
        let done = profile.kernels.len() + self.refused;
        for launch in self.launches.iter().skip(done).take(most) {
            let kernel = launch.kernel();
            // One with no numbers is kept, so that the caller sees what ran.
            let is_blank = [kernel.flops, kernel.bytes, kernel.seconds] == [None; 3];
            match if is_blank { Ok(kernel) } else { sheet::check(kernel) } {
                Ok(kernel) => profile.kernels.push(kernel),
                Err(reason) => {
                    profile.skip(launch.row, &reason);
                    self.refused += 1;
                }
            }
        }
        done + most < self.launches.len()
    }

    pub fn describe(&self, profile: &mut Profile) {
        match self.device.as_str() {
            "" => profile.warn([
                "The file does not name its GPU. Check that the chip shown is the one that it ran on.".into(),
            ]),
            device => profile.name_device(device),
        }
        let count =
            |test: &dyn Fn(&Kernel) -> bool| profile.kernels.iter().filter(|kernel| test(kernel)).count();
        let of_all = |count: usize| {
            format!("{} of {}", format::count(count as f64), format::count(self.launches.len() as f64))
        };
        let failed = self.launches.iter().filter(|launch| launch.has_failed).count();
        let (lacking, undercounted) = (
            count(&|kernel| kernel.flops.zip(kernel.bytes).zip(kernel.seconds).is_none()),
            count(&|kernel| kernel.is_undercounted),
        );
        let cases = vec![
            (
                failed > 0,
                format!(
                    "The run failed for {} kernels: their metrics are nan. Look for ==ERROR== in the file, and profile again.",
                    of_all(failed)
                ),
            ),
            (
                lacking > 0,
                format!(
                    "There are no FLOP, byte or time counters for {} kernels. Collect them with: {COLLECT}",
                    of_all(lacking)
                ),
            ),
            (
                undercounted > 0,
                format!(
                    "{} kernels used tensor cores with no sm__ops_path_tensor counter, so their FLOPs are a gross undercount. Collect it with: {COLLECT}",
                    of_all(undercounted)
                ),
            ),
        ];
        profile.warn(roofline_core::analysis::those_that_hold(cases));
        profile.notes.push("A kernel’s FLOPs are those of the precision that has most. Nsight Compute lowers the clocks unless told not to.".into());
    }
}
