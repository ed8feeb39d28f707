//! The numbers and verdicts of an analysis, by name: `ridge(chip=2)`, `time(op=1)`.

use super::choices::{self, Choice};
use super::step::{self, StepName};
use super::{Amount, Kind};
use roofline_core::analysis::{Analysis, OpAnalysis};
use roofline_core::hardware::{Chip, Engine, Spec, Unit};
use roofline_core::keyword::Keyword;
use roofline_core::scenario::{self, OpKey};
use roofline_core::units::{Quantity, format, read_number};
use roofline_core::workload::{self, Flow, Operand, Traffic};
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// Besides these, a reading can name a parameter of the op, a figure of `catalog()`, or a [`StepName`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Name {
    Chip,
    Peak,
    Bandwidth,
    Ridge,
    Shape,
    Chips,
    Diameter,
    Op,
    Summary,
    Formula,
    Operands,
    Flops,
    Bytes,
    Intensity,
    ComputeTime,
    MemoryTime,
    NetworkTime,
    Time,
    Rate,
    Measured,
    Share,
    Total,
    Crossover,
    Bound,
    Limiter,
    Crosses,
    Rates,
    OpRidge,
    TurnsAt,
    WorkingSet,
    Level,
    Ceiling,
    CeilingRate,
    MeasuredRate,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Amount(Amount),
    Choice(Choice),
    Text(String),
}

impl Value {
    pub fn text(&self) -> String {
        match self {
            Self::Amount(amount) => amount.text(),
            Self::Choice(choice) => choice.options[choice.right].clone(),
            Self::Text(text) => text.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub word: String,
    /// Places in the scenario, from 0. The text counts from 1.
    pub op: usize,
    pub chip: usize,
}

impl Reading {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let call = scenario::read_call(text)?;
        let mut reading = Self { word: call.name, op: 0, chip: 0 };
        for (key, text) in &call.arguments {
            let place = (read_number(text, Quantity::Count)? - 1.0) as usize;
            match key.as_str() {
                "op" => reading.op = place,
                "chip" => reading.chip = place,
                _ => return Err(scenario::unknown("argument", key, &["op", "chip"])),
            }
        }
        Ok(reading)
    }

    pub fn name(&self) -> Option<Name> {
        Name::named(&self.word)
    }

    fn chip<'a>(&self, analysis: &'a Analysis) -> Result<&'a Chip, String> {
        analysis.chips.get(self.chip).ok_or_else(|| format!("There is no chip number {}.", self.chip + 1))
    }

    fn op<'a>(&self, analysis: &'a Analysis) -> Result<&'a OpAnalysis, String> {
        analysis.ops.get(self.op).ok_or_else(|| format!("There is no op number {}.", self.op + 1))
    }

    fn missing(&self, chip: &Chip) -> String {
        format!("“{}” has no value here on {}.", self.word, chip.name)
    }

    pub fn value(&self, analysis: &Analysis) -> Result<Value, String> {
        let chip = self.chip(analysis)?;
        let engine = analysis.engine(self.chip);
        let (value, kind) = match self.name() {
            None => return self.given(analysis, chip),
            Some(Name::Chip) => return Ok(Value::Text(chip.name.clone())),
            Some(Name::Shape) => {
                return chip.slice.map(|slice| Value::Text(slice.shape())).ok_or_else(|| self.missing(chip));
            }
            Some(Name::Chips) => (Some(chip.slice.map_or(1, |slice| slice.chips()).into()), Kind::Count),
            Some(Name::Diameter) => (chip.slice.map(|slice| slice.diameter().into()), Kind::Count),
            Some(Name::Peak) => (engine.map(|engine| engine.peak.0), Kind::Peak),
            Some(Name::Bandwidth) => (Some(chip.bandwidth().0), Kind::Bandwidth),
            Some(Name::Ridge) => (engine.map(|engine| chip.ridge(&engine).0), Kind::Intensity),
            Some(Name::Total) => (analysis.total(self.chip).map(|total| total.seconds.0), Kind::Seconds),
            Some(name) => return self.of_op(name, analysis, chip),
        };
        self.amount(value, kind, chip)
    }

    fn amount(&self, value: Option<f64>, kind: Kind, chip: &Chip) -> Result<Value, String> {
        value.map(|value| Value::Amount(Amount { value, kind })).ok_or_else(|| self.missing(chip))
    }

    /// A plain number, a parameter of the op or a figure of the chip.
    fn given(&self, analysis: &Analysis, chip: &Chip) -> Result<Value, String> {
        if let Ok(value) = read_number(&self.word, Quantity::Intensity) {
            return self.amount(Some(value), Kind::Ratio, chip);
        }
        if let Some(name) = StepName::named(&self.word) {
            return step::read(name, analysis, chip).ok_or_else(|| self.missing(chip));
        }
        let op = analysis.ops.get(self.op).map(|op| &op.op);
        let params = op.map_or(&[][..], |op| op.def.params);
        if let Some(param) = params.iter().find(|param| param.key == self.word) {
            // A flag or a choice reads as the place of its word.
            let number = |value: workload::Value| {
                value.number().or(param.kind.place_of(value).map(|place| place as f64))
            };
            return self.amount(
                op.and_then(|op| number(op.value(param.key)?)),
                Kind::of(param.quantity()),
                chip,
            );
        }
        match Spec::FIELDS.iter().find(|row| row.1.eq_ignore_ascii_case(&self.word)) {
            Some(row) => self.amount(chip.value(row.0), Kind::of(row.0.quantity()), chip),
            None => {
                let keys = params.iter().map(|param| param.key).chain(Spec::FIELDS.iter().map(|row| row.1));
                let names = Name::NAMES
                    .iter()
                    .chain(StepName::NAMES)
                    .copied()
                    .chain(keys.filter(|key| !Name::NAMES.contains(key)))
                    .collect::<Vec<_>>();
                Err(scenario::unknown("reading", &self.word, &names))
            }
        }
    }

    fn of_op(&self, name: Name, analysis: &Analysis, chip: &Chip) -> Result<Value, String> {
        let op = self.op(analysis)?;
        let run = &op.on[self.chip];
        let timing = run.timing.ok_or_else(|| self.missing(chip))?;
        let sized = |value: f64| (!op.op.def.is_point()).then_some(value);
        let measured = op.op.measured.map(|seconds| seconds.0);
        let crossover =
            || analysis.case(self.op, self.chip).crossover().and_then(|crossover| crossover.value);
        let (value, kind) = match name {
            Name::Op => return Ok(Value::Text(in_words(op))),
            Name::Operands => {
                let part = |(name, traffic): (&Operand, &Traffic)| {
                    let bytes = format::si(traffic.moved().0, "B");
                    match name.flow {
                        Flow::Input { arrays: 2 } => format!("{bytes} for the two inputs"),
                        _ if *name == Operand::OUT => format!("{bytes} for the result"),
                        _ => format!("{bytes} for {name}"),
                    }
                };
                let parts = op.op.def.operands.iter().zip(&run.cost.operands).map(part).collect::<Vec<_>>();
                return Ok(Value::Text(parts.join(" + ")));
            }
            Name::Summary => return Ok(Value::Text(op.op.def.summary.into())),
            Name::Formula => return Ok(Value::Text(op.op.def.formula.into())),
            Name::Rates => return Ok(Value::Text(rates(chip, &timing.engine))),
            Name::TurnsAt => {
                let size = crossover().ok_or_else(|| self.missing(chip))?;
                return Ok(Value::Text(size_in_words(op, size)));
            }
            Name::OpRidge => (Some(chip.ridge(&timing.engine).0), Kind::Intensity),
            Name::Bound => return Ok(Value::Choice(choices::bound(op, self.chip, chip, timing))),
            Name::Limiter => return Ok(Value::Choice(choices::limiter(op, self.chip, chip, timing))),
            Name::Level => {
                return choices::level(op, self.chip, chip)
                    .map(Value::Choice)
                    .ok_or_else(|| self.missing(chip));
            }
            Name::Ceiling => {
                return choices::ceiling(analysis, op, self.chip, timing)
                    .map(Value::Choice)
                    .ok_or_else(|| self.missing(chip));
            }
            Name::CeilingRate => {
                let next = analysis
                    .next_ceiling(op, self.chip)
                    .map(|next| next.height.at(op.intensity_on(self.chip)));
                (op.measured_rate().map(|_| next.unwrap_or(timing.flop_rate.0)), Kind::Rate)
            }
            Name::MeasuredRate => (op.measured_rate().map(|rate| rate.0), Kind::Rate),
            Name::WorkingSet => (sized(run.cost.working_set().0), Kind::Bytes),
            Name::Crosses => return Ok(Value::Choice(choices::crosses(op, chip, crossover()))),
            Name::Flops => (sized(op.cost.flops.0), Kind::Flops),
            Name::Bytes => (sized(run.bytes().0), Kind::Bytes),
            Name::Intensity => (run.intensity().map(|intensity| intensity.0), Kind::Intensity),
            Name::ComputeTime => (sized(timing.compute.0), Kind::Seconds),
            Name::MemoryTime => (run.link(run.source()).time.and_then(|time| sized(time.0)), Kind::Seconds),
            Name::NetworkTime => (
                run.slowest_transfer().and_then(|transfer| transfer.time()).map(|time| time.0),
                Kind::Seconds,
            ),
            Name::Rate => (Some(timing.flop_rate.0), Kind::Rate),
            Name::Measured => (measured, Kind::Seconds),
            Name::Share => (measured.map(|measured| timing.seconds.0 / measured), Kind::Share),
            Name::Crossover => (crossover(), Kind::of(op.op.varied_param().quantity())),
            _ => (sized(timing.seconds.0), Kind::Seconds),
        };
        self.amount(value, kind, chip)
    }
}

/// "matmul with m = 64, k = 4,096 and n = 4,096".
fn in_words(op: &OpAnalysis) -> String {
    let def = op.op.def;
    let part = |key: OpKey| match (key, key.text(&op.op, true)?) {
        (OpKey::Param(_), text) => Some(format!("{}\u{a0}=\u{a0}{text}", key.name(def))),
        (OpKey::OperandDtype(at), text) => Some(format!("{} stored as {text}", def.operands[at])),
        _ => None,
    };
    let parts = OpKey::all(def).into_iter().filter_map(part).collect::<Vec<_>>();
    let parts = parts.iter().map(String::as_str).collect::<Vec<_>>();
    format!("{} with {}", def.title.to_ascii_lowercase(), format::list(&parts, "and"))
}

/// "batch 256", or "n = 938". A bare number would pass for an intensity.
pub fn size_in_words(op: &OpAnalysis, value: f64) -> String {
    let param = op.op.varied_param();
    let size = Amount { value, kind: Kind::of(param.quantity()) }.full_text();
    match param.quantity() {
        Quantity::Count if param.word.len() == 1 => format!("{}\u{a0}=\u{a0}{size}", param.word),
        Quantity::Count => format!("{} {size}", param.word),
        _ => size,
    }
}

/// The two figures that an op's time rests on. The peak is that of the unit which runs it.
fn rates(chip: &Chip, engine: &Engine) -> String {
    let (peak, bandwidth) = (format::peak(engine.peak), format::bandwidth(chip.bandwidth()));
    let peak = match engine.unit {
        Unit::Vector if engine.is_assumed() => format!("peak of {peak} (its vector peak is unpublished)"),
        Unit::Vector => format!("vector peak of {peak}"),
        Unit::Matrix => format!("peak of {peak}"),
    };
    format!("a {peak} and a bandwidth of {bandwidth}")
}
