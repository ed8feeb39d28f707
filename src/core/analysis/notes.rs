//! The assumptions and fallbacks behind an analysis, in words.

use super::{Analysis, Claim, Link, OpAnalysis, Run, network_notes};
use crate::hardware::{
    Chip, ChipKey, Dtype, Engine, Figure, Level, Measured, Spec, Status, Tier, Unit, Wire,
};
use crate::keyword::Keyword;
use crate::units::{FlopRate, Quantity, Seconds, format};
use crate::workload::{MAX_SWEEP, Matmul, OpKind};
use std::ops::Range;

/// Every published vector unit does over 3.5 FLOPs for each byte of HBM bandwidth. An op that asks
/// for no more than this is memory-bound on any plausible one.
const SAFE_VECTOR_INTENSITY: f64 = 0.5;

/// An unpublished figure that could overturn a verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    VectorPeak,
    Link(Tier),
    Wire(Wire),
}

impl Doubt {
    pub fn subject(self, chip: &Chip) -> String {
        match self {
            Self::VectorPeak => "vector peak".into(),
            Self::Link(tier) if chip.read_rate(tier).is_some() => chip.label(Spec::Write(tier)),
            Self::Wire(wire) => format!("{} bandwidth", chip.wire_name(wire)),
            Self::Link(tier) => format!("{} bandwidth", chip.link_name(tier)),
        }
    }
}

impl Run {
    /// The unit that was probably meant, when a measured time is implausible in seconds.
    pub fn likely_unit(&self, measured: Seconds) -> Option<&'static str> {
        let slowdown = measured.0 / self.timing?.seconds.0;
        (measured.0 >= 1.0 && slowdown > 500.0).then_some(if slowdown > 5e5 { "us" } else { "ms" })
    }

    pub fn doubt(&self, chip: &Chip) -> Option<Doubt> {
        let timing = self.timing?;
        let hbm = self.link(Tier::Hbm);
        let is_unknown = |link: &&Link| {
            let has_write_rate = chip.level(link.tier).is_some_and(|level| level.write_rate.is_some());
            match link.tier < Tier::Hbm {
                // What only streams through a nearer level on its way from HBM cannot be slowed by it.
                true => {
                    link.read > hbm.read && link.time.is_none()
                        || link.written > hbm.written && !has_write_rate
                }
                false => link.time.is_none() && link.bytes().0 > 0.0,
            }
        };
        let link = match self.source() {
            // Only the level that serves it is in question: a nearer one is faster.
            cache if cache < Tier::Hbm => chip.read_rate(cache).is_none().then_some(cache),
            _ => self
                .links()
                .iter()
                .filter(|link| self.cost.counted_at(link.tier).is_none())
                .rfind(is_unknown)
                .map(|link| link.tier),
        };
        let asks_much = timing.flop_rate.0 > SAFE_VECTOR_INTENSITY * chip.bandwidth().0;
        let wire = self.transfers().find(|transfer| transfer.rate.is_none() && transfer.bytes.0 > 0.0);
        wire.map(|transfer| Doubt::Wire(transfer.wire)).or(link.map(Doubt::Link)).or((timing
            .engine
            .is_assumed()
            && asks_much)
            .then_some(Doubt::VectorPeak))
    }
}

#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    fn add(&mut self, note: String) {
        if !self.0.contains(&note) {
            self.0.push(note);
        }
    }

    fn status(&mut self, chip: &Chip, figure: &Figure) {
        let origin = figure.origin;
        if matches!(origin.status, Status::Provisional | Status::Assumed) {
            self.add(format!(
                "{}’s {} is {}: {}.",
                chip.name,
                chip.label(figure.spec),
                origin.status.name(),
                origin.note
            ));
        }
    }

    fn engine(&mut self, chip: &Chip, unit: Unit, dtype: Dtype) {
        let (name, asked) = (&chip.name, dtype.name());
        let Some(engine) = chip.engine(unit, dtype) else {
            return self
                .add(format!("{name} has no known {asked} peak, so nothing at {asked} is drawn for it."));
        };
        self.status(chip, &engine.figure);
        let used = engine.dtype.name();
        if engine.is_assumed() {
            self.add(format!(
                "{name}’s vector peak is unpublished. Its {} stands in, so the real time can only be longer.",
                chip.label(engine.figure.spec)
            ));
        } else if chip.is_tpu() && engine.dtype == Dtype::Bf16 && matches!(dtype, Dtype::Fp32 | Dtype::Tf32) {
            self.add(format!(
                "{name} runs {asked} matmuls as one bf16 pass. Operands keep their {asked} size."
            ));
        } else if engine.dtype != dtype {
            self.add(format!(
                "{name} has no {asked} peak, so it runs at {used}. Operands keep their {asked} size."
            ));
        } else if engine.unit != unit && !chip.has_one_unit() {
            self.add(format!(
                "{name} runs {asked} matmuls on its vector unit, the fastest that has {asked}."
            ));
        }
    }

    fn chip(&mut self, chip: &Chip, dtype: Dtype) {
        let name = &chip.name;
        self.engine(chip, Unit::Matrix, dtype);
        if chip.is_part() {
            self.add(format!(
                "{name} is shown as one of its {} devices, with that share of its peak, bandwidth and memory.",
                chip.devices
            ));
        }
        if chip
            .figure(Spec::Bandwidth)
            .is_some_and(|f| chip.entry.is_some_and(|e| e.textbook.iter().any(|t| t.origin == f.origin)))
        {
            self.add(format!(
                "{name} has the rounded numbers of “How to Scale Your Model”, not the vendor’s."
            ));
        }
        if let Some(measured) = &chip.measured {
            let (means, gap) = match measured.threads {
                Some(threads) => (
                    format!("WebAssembly on {}", Measured::team(threads)),
                    "Its vectors have 128 bits, so native code with wider ones can have a peak 2 to 4 times as high",
                ),
                None => ("WebGPU".into(), "Native code that uses matrix units can have a far higher peak"),
            };
            let spread = format::significant(measured.spread * 100.0, 2);
            self.add(format!("{name} is what a browser reached with {means}, at the best of several repeats, with a spread of {spread}%. So its times are estimates. {gap}."));
        } else if chip.is_cpu() {
            self.add(format!("{name}’s times are estimates: a CPU can run above the clock of its peak, and measured bandwidths can be beaten."));
        }
        if chip.is_derated() {
            let (percent, overhead) =
                (format::significant(chip.efficiency * 100.0, 3), format::seconds(chip.overhead));
            self.add(format!("{name} runs at {percent}% of its rates and adds {overhead} to each op, so its times are estimates, which a real run can beat."));
        }
        for (key, text) in &chip.in_bits {
            self.add(format!("{name}’s {} {}", key.name(), format::read_as_bits(text, key.quantity())));
        }
        self.units(chip, dtype);
    }

    fn units(&mut self, chip: &Chip, dtype: Dtype) {
        let name = &chip.name;
        let has_l2 = chip.tier_id(Tier::Sram) != Tier::Sram.name();
        let unused = ChipKey::SYNONYMS.map(|(sram, l2)| if has_l2 { sram } else { l2 });
        for &key in ChipKey::ALL.iter().filter(|key| !unused.contains(key)) {
            let given = key
                .spec(dtype)
                .and_then(|spec| chip.figure(spec))
                .filter(|f| f.origin.status == Status::Yours);
            let value = match key {
                ChipKey::Overhead => chip.overhead.0,
                _ => given.map_or(0.0, |figure| figure.value * chip.devices / chip.devices_shown),
            };
            if let Some(unit) = key.likely_unit(value) {
                self.add(format!(
                    "{name}’s {} is {}",
                    key.name(),
                    format::read_as(value, key.quantity(), unit)
                ));
            }
        }
    }

    fn op(&mut self, analysis: &OpAnalysis, chips: &[Chip]) {
        let (op, name) = (&analysis.op, analysis.op.name());
        add_new(&mut self.0, Vec::from_iter((op.def.note)(&op.bare_shape(), name)));
        if let Some(text) = &op.in_bits {
            self.add(format!("{name}’s size {}", format::read_as_bits(text, Quantity::Bytes)));
        }
        match op.def.kind {
            OpKind::Lookup => {
                let with_cores = chips.iter().filter(|chip| chip.value(Spec::SparseCores) > Some(0.0));
                let names = with_cores.map(|chip| chip.name.as_str()).collect::<Vec<_>>();
                let who =
                    if names.is_empty() { "none of these chips".into() } else { format::list(&names, "and") };
                self.add(format!(
                    "SparseCores can take embedding lookups on {who}. The {} traffic still sets the time.",
                    Chip::shared_memory_name(chips)
                ));
            }
            OpKind::Point if op.measured.is_some() => {
                self.add(format!("{name} has no FLOP count, so its measured time cannot be drawn."))
            }
            _ if op.def.is_given_in_bytes() && op.operands.iter().any(|operand| operand.dtype.is_some()) => {
                self.add(format!("{name} is given in bytes, so its operands’ precision changes nothing."));
            }
            _ => {}
        }
        if analysis.cost.on_chip.moved().0 > 0.0 {
            self.add(
                "Fused ops are assumed to work a piece at a time, so what passes between them needs no room."
                    .into(),
            );
        }
        if let Some((given, taken)) = analysis.handover.mismatch(op) {
            let (given, taken) = (format::count(given), format::count(taken));
            self.add(format!("{name} takes {taken} elements and the op before it gives {given}. Only the smaller number stays on chip."));
        }
    }

    fn engine_of_run(&mut self, name: &str, chip: &Chip, run: &Run, engine: Engine) {
        let is_narrow = engine.dtype.size() < 4.0 && !chip.is_tpu();
        if engine.figure.spec == Spec::VectorPeak
            && engine.figure.origin.status != Status::Yours
            && is_narrow
            && run.is_compute_bound()
        {
            self.add(format!(
                "{}’s vector peak is its fp32 one. At {} it may be higher.",
                chip.name,
                engine.dtype.name()
            ));
        }
        let needed = run.timing.map_or(FlopRate(0.0), |timing| timing.flop_rate);
        match run.doubt(chip) {
            Some(Doubt::VectorPeak) if !run.is_compute_bound() => self.add(format!(
                "{name} would be compute-bound on {} if its vector peak were under {}.",
                chip.name,
                format::si(needed.0, "FLOP/s")
            )),
            Some(doubt @ (Doubt::Link(_) | Doubt::Wire(_))) => self.add(format!(
                "{}’s {} is unpublished, so it adds no time. The real limit may be there.",
                chip.name,
                doubt.subject(chip)
            )),
            _ => {}
        }
    }

    fn memory(&mut self, analysis: &Analysis, op: usize, at: usize) {
        let (chip, run) = (&analysis.chips[at], &analysis.ops[op].on[at]);
        let name = analysis.ops[op].op.name();
        let homes = || chip.levels().iter().filter(|level| run.placement.contains(&level.tier()));
        if run.source() < Tier::Hbm && analysis.case(op, at).is_cached {
            self.add(
                "An op that fits in a cache is assumed to be there already, and spread over all the cores."
                    .into(),
            );
        }
        if analysis.ops[op].op.def.kind == OpKind::Formula && analysis.case(op, at).is_cached {
            self.add("A formula’s bytes are taken to be its working set. One that reads some again may fit in a nearer cache, and be faster.".into());
        }
        for (tier, _, cache) in Tier::CACHES {
            if run.cost.counted_at(tier).is_some() && chip.read_rate(tier).is_none() {
                self.add(format!(
                    "{}’s {cache} bandwidth is unknown, so that level has no roof and adds no time.",
                    chip.name
                ));
            }
        }
        for (&given, own) in analysis.ops[op].op.tiers().iter().zip(run.placement) {
            if given != Tier::Hbm && given != own {
                let [given, own] = [given, own].map(|tier| chip.tier_name(tier));
                self.add(format!("{} has no known {given}, so an operand put there is in {own}.", chip.name));
            }
        }
        for level in homes().filter(|level| level.tier() < run.source()) {
            let near = level.def.name;
            self.add(format!(
                "An operand in {near} is assumed to be there already: loading it is not counted."
            ));
        }
        if let Some(over) = analysis.case(op, at).overflow(&run.cost, run.placement) {
            let holder = over.holder(chip);
            let (needed, capacity) = (format::capacity(over.needed), format::capacity(over.capacity));
            let tier = chip.tier_name(over.tier);
            if analysis.ops[op].op.may_reread() {
                return self.add(format!(
                    "{name} moves {needed}, and {}’s {tier} holds {capacity}. It fits only if it reads some bytes again.",
                    chip.name
                ));
            }
            return self.add(format!(
                "{name} does not fit on {}: it needs {needed} of {holder}{tier}, which holds {capacity}.",
                chip.name
            ));
        }
        let is_unsized = |level: &&Level| level.capacity.is_none() && !level.def.is_unbounded;
        for level in homes().filter(is_unsized).filter(|level| level.tier() != Tier::Hbm) {
            self.add(format!(
                "The size of {}’s {} is unknown, so anything is taken to fit.",
                chip.name, level.def.name
            ));
        }
        if let Some(tier) = run.split_tier(chip) {
            let (pools, pool) = (chip.pools(tier), format::capacity(chip.pool(tier).unwrap_or_default()));
            self.add(format!(
                "{name} fits on {} only if it is split: its {} is {pools} separate pools of {pool}.",
                chip.name,
                chip.tier_name(tier)
            ));
        }
        let far_links = run.links().iter().filter(|link| link.tier > Tier::Hbm && link.bytes().0 > 0.0);
        for figure in far_links.filter_map(|link| chip.figure(Spec::Read(link.tier))) {
            self.status(chip, figure);
        }
    }

    fn run(&mut self, analysis: &Analysis, op: usize, at: usize) {
        let (chip, run) = (&analysis.chips[at], &analysis.ops[op].on[at]);
        self.memory(analysis, op, at);
        add_new(&mut self.0, network_notes::of_run(analysis, op, at));
        let op = &analysis.ops[op].op;
        let name = op.name();
        if !op.def.only_moves() {
            self.engine(chip, run.cost.unit, op.dtype.unwrap_or(analysis.dtype));
        }
        if op.get(Matmul::pad()) == Some(true) && chip.value(Spec::MatrixEdge).is_none() {
            self.add(format!("{}’s matrix unit has no known edge, so nothing is padded on it.", chip.name));
        }
        let Some(timing) = run.timing else { return };
        self.engine_of_run(name, chip, run, timing.engine);
        match op.measured_on(at).filter(|_| !op.def.is_point()) {
            Some(measured) if measured < timing.seconds && run.claim(chip) == Claim::Floor => self.add(format!(
                "{name}’s measured {} beats the {} that {} takes at best. Check the chip, the precision and where the operands lived.",
                format::seconds(measured),
                format::seconds(timing.seconds),
                chip.name
            )),
            Some(measured) => self.time_unit(name, run, measured),
            _ => {}
        }
    }

    fn time_unit(&mut self, name: &str, run: &Run, measured: Seconds) {
        if let Some(unit) = run.likely_unit(measured) {
            self.add(format!(
                "{name}’s measured time is {}",
                format::read_as(measured.0, Quantity::Seconds, unit)
            ));
        }
    }
}

impl Analysis {
    /// Only the notes on numbers that seem to lack their units, and of measured times only the first.
    pub fn likely_slips(&self) -> Vec<String> {
        let (mut notes, mut times) = (Notes::default(), Notes::default());
        self.chips.iter().for_each(|chip| notes.units(chip, self.dtype));
        for op in self.ops.iter().filter(|op| !op.op.def.is_point()) {
            let timed = op.drawn().next().zip(op.op.measured);
            timed.into_iter().for_each(|((_, run), measured)| times.time_unit(op.op.name(), run, measured));
        }
        notes.0.into_iter().chain(times.0.into_iter().take(1)).collect()
    }

    /// The notes on some of the ops and some of the chips.
    pub fn notes(&self, ops: Range<usize>, chips: Range<usize>) -> Vec<String> {
        let mut notes = Notes::default();
        for chip in &self.chips[chips.clone()] {
            notes.chip(chip, self.dtype);
        }
        let slices =
            self.chips[chips.clone()].iter().filter_map(|chip| network_notes::of_slice(chip, chip.slice?));
        network_notes::of_slices(&self.chips).into_iter().chain(slices).for_each(|note| notes.add(note));
        for op in ops {
            notes.op(&self.ops[op], &self.chips[chips.clone()]);
            if self.ops[op].op.sweep.is_some() && self.values_a_range() < MAX_SWEEP {
                notes.add(format!(
                    "With so many sweeps and chips, a range has at most {} values.",
                    self.values_a_range()
                ));
            }
            for chip in chips.clone().filter(|&chip| self.ops[op].op.is_on(chip)) {
                notes.run(self, op, chip);
            }
        }
        notes.0
    }
}

/// What is assumed of a chip's peak for some kind of work.
pub fn engine_notes(chip: &Chip, unit: Unit, dtype: Dtype) -> Vec<String> {
    let mut notes = Notes::default();
    notes.engine(chip, unit, dtype);
    notes.0
}

/// From a list of conditions and the notes that they call for.
pub fn those_that_hold(cases: Vec<(bool, String)>) -> Vec<String> {
    cases.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect()
}

pub fn add_new(notes: &mut Vec<String>, more: Vec<String>) {
    for note in more {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
