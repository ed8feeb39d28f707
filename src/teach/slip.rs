//! Ways to go wrong, each worked through the engine for one task. A slip is only ever named for the number that it gives.

use super::{Amount, Expression, Kind, Manner, Name, Value};
use roofline_core::analysis::{Analysis, Case, Run};
use roofline_core::hardware::topology::{Axes, Grid, Slice};
use roofline_core::hardware::{Tier, Unit};
use roofline_core::units::Bytes;
use roofline_core::workload::{Cost, Flow, OpKind, Operand};
use strum::VariantArray;

/// Of two that give the same number, the likelier comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Slip {
    ComputingOnly,
    MovingOnly,
    BothClocks,
    OtherClock,
    WholeChip,
    NoHostLink,
    Elements,
    Bits,
    OnePrecision,
    MultiplyAddAsOne,
    AddAsTwo,
    NoOutput,
    OneInput,
    WeightsOnly,
    Unmoved,
    WrongWay,
    PeakOnly,
    BandwidthOnly,
    NoWraparound,
    WholeRings,
    OneAxis,
    Inverted,
    Prefix,
}

/// One question, as far as its slips depend on it.
#[derive(Clone, Copy)]
pub struct Working<'a> {
    pub expression: &'a Expression,
    pub analysis: &'a Analysis,
    pub manner: Manner,
    pub answer: Amount,
}

impl Slip {
    /// The subject of "… gives 6 MB", and what is right. They use no word that the question's own reading does not need.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::ComputingOnly => {
                ("Going by the peak alone", "Moving the bytes takes time too, and the longer clock decides.")
            }
            Self::MovingOnly => {
                ("Going by the bytes alone", "Computing takes time too, and the longer clock decides.")
            }
            Self::BothClocks => {
                ("Adding the two clocks", "They run at the same time, so only the longer one counts.")
            }
            Self::OtherClock => ("The other clock", "FLOPs go with the peak, and bytes with the bandwidth."),
            Self::WholeChip => ("Using the whole chip’s numbers", "One device has only its share of them."),
            Self::NoHostLink => (
                "Using the chip’s own bandwidth for the host’s bytes",
                "They cross the link to the host, which is far slower.",
            ),
            Self::Elements => {
                ("Counting one byte for each element", "Multiply the elements by the bytes in one.")
            }
            Self::Bits => ("Counting bits for bytes", "A byte is eight bits."),
            Self::OnePrecision => ("Giving every array the same size of element", "Here they differ."),
            Self::MultiplyAddAsOne => {
                ("Counting a multiplication and its addition as one FLOP", "They are two.")
            }
            Self::AddAsTwo => {
                ("Counting two FLOPs for each element", "An add has no multiplication, so it is one.")
            }
            Self::NoOutput => ("Leaving out the result", "It has to be written, and those bytes count too."),
            Self::OneInput => ("Reading only one input", "There are two."),
            Self::WeightsOnly => {
                ("Counting only the weights’ bytes", "Here the inputs and the result matter too.")
            }
            Self::Unmoved => ("Leaving it where it was", "The change moves it."),
            Self::WrongWay => {
                ("Moving it the other way by the same factor", "The factor is right, but not the direction.")
            }
            Self::PeakOnly => ("Changing only the peak", "The bandwidth changed too."),
            Self::BandwidthOnly => ("Changing only the bandwidth", "The peak changed too."),
            Self::NoWraparound => {
                ("Going without the links that close each ring", "On a ring, the far end is your neighbour.")
            }
            Self::WholeRings => {
                ("Going all the way round each ring", "The farthest chip is only halfway round.")
            }
            Self::OneAxis => ("Going along one axis only", "The trip has to cover every axis."),
            Self::Inverted => ("Dividing the other way round", "Swap the top and the bottom."),
            Self::Prefix => {
                ("Slipping a prefix", "Each step of µ, m, one, k, M, G and T is a factor of a thousand.")
            }
        }
    }
}

impl Working<'_> {
    /// What a reader who made `slip`, and no other, would answer. Empty where the task leaves no room for it.
    pub fn results(&self, slip: Slip) -> Vec<f64> {
        let Amount { value, kind } = self.answer;
        let has_prefix = !matches!(kind, Kind::Ratio | Kind::Share | Kind::Count);
        match slip {
            Slip::Prefix if has_prefix && self.manner == Manner::Estimate => {
                [1e3, 1e6, 1e9, 1e-3, 1e-6, 1e-9].map(|factor| value * factor).into()
            }
            _ => self.result(slip).filter(|result| result.is_normal()).into_iter().collect(),
        }
    }

    fn result(&self, slip: Slip) -> Option<f64> {
        use Name::*;
        let (name, answer) = (self.expression.name(), self.answer.value);
        let is_speed = self.expression.readings().all(|reading| matches!(reading.name(), Some(Time | Rate)));
        match slip {
            Slip::ComputingOnly if is_speed => self.with_cost(|cost| scale_bytes(cost, 0.0)),
            Slip::MovingOnly if is_speed => self.with_cost(|cost| cost.executed.0 = 0.0),
            Slip::BothClocks if name == Some(Time) => self.clocks().map(|(compute, moving)| compute + moving),
            Slip::OtherClock if name == Some(MemoryTime) => self.clocks().map(|(compute, _)| compute),
            Slip::OtherClock if name == Some(ComputeTime) => self.clocks().map(|(_, moving)| moving),
            Slip::WholeChip if matches!(name?, Time | Rate | ComputeTime | MemoryTime) => {
                let chip = &self.analysis.chips[self.expression.first.chip];
                let share = chip.devices_shown / chip.devices;
                self.with_cost(|cost| {
                    cost.executed.0 *= share;
                    scale_bytes(cost, share);
                })
            }
            Slip::NoHostLink if matches!(name?, Time | Rate) => self.with_run(|case| {
                let Run { cost, placement, .. } = case.run();
                case.run_placed(cost, placement.map(|tier| if tier == Tier::Host { Tier::Hbm } else { tier }))
            }),
            Slip::Unmoved => self.reference(),
            Slip::WrongWay => self.reference().map(|reference| reference * reference / answer),
            Slip::PeakOnly | Slip::BandwidthOnly if name == Some(Ridge) => {
                let [old, new] =
                    [0, self.expression.first.chip].map(|at| self.analysis.chips[at].bandwidth().0);
                let reference = self.reference()?;
                let (by_peak, by_bandwidth) = (answer * new / old, reference * old / new);
                // Where one figure stays, changing only that one is leaving the ridge where it was.
                let result = if slip == Slip::PeakOnly { by_peak } else { by_bandwidth };
                ((result / reference).ln().abs() > 1e-6).then_some(result)
            }
            Slip::NoWraparound | Slip::WholeRings | Slip::OneAxis if name == Some(Diameter) => {
                self.hops(slip)
            }
            Slip::Inverted => {
                let is_quotient = matches!(self.answer.kind, Kind::Ratio | Kind::Intensity | Kind::Share);
                is_quotient.then(|| answer.recip())
            }
            _ if self.is_counted() => self.miscounted(slip),
            _ => None,
        }
    }

    /// Whether the reader has to count FLOPs or bytes, which are neither given nor scaled from another op's.
    fn is_counted(&self) -> bool {
        use Name::*;
        let def = self.analysis.ops.get(self.expression.first.op).map(|op| op.op.def);
        matches!(
            self.expression.name(),
            Some(Flops | Bytes | Intensity | ComputeTime | MemoryTime | Time | Rate)
        ) && def.is_some_and(|def| def.kind != OpKind::Counts && !def.is_point())
            && self.reference().is_none()
    }

    fn miscounted(&self, slip: Slip) -> Option<f64> {
        let op = self.analysis.ops.get(self.expression.first.op)?;
        let def = op.op.def;
        let with_sizes = |size: &dyn Fn(f64, f64) -> f64| {
            self.with_run(|mut case| {
                let own = case.shape.size;
                (case.shape.sizes, case.shape.size) =
                    (case.shape.sizes.map(|each| size(each, own)), size(own, own));
                case.run()
            })
        };
        let with_flops = |factor: f64| {
            self.with_cost(|cost| {
                (cost.flops.0, cost.executed.0) = (cost.flops.0 * factor, cost.executed.0 * factor)
            })
        };
        match slip {
            Slip::Elements => with_sizes(&|_, _| 1.0),
            Slip::Bits => with_sizes(&|size, _| 8.0 * size),
            Slip::OnePrecision => with_sizes(&|_, own| own),
            Slip::MultiplyAddAsOne if op.cost.unit == Unit::Matrix || def.id == "dot" => with_flops(0.5),
            Slip::AddAsTwo if def.id == "add" => with_flops(2.0),
            Slip::NoOutput => {
                self.with_cost(|cost| cost.operands.iter_mut().for_each(|each| each.written = Bytes(0.0)))
            }
            Slip::OneInput => {
                let at = def.operands.iter().position(|operand| operand.flow == Flow::Input { arrays: 2 })?;
                self.with_cost(|cost| cost.operands[at].read.0 /= 2.0)
            }
            Slip::WeightsOnly if op.cost.unit == Unit::Matrix => {
                let at = def.operands.iter().position(|operand| *operand == Operand::W)?;
                self.with_cost(|cost| {
                    let weights = std::mem::take(&mut cost.operands)[at];
                    cost.operands[at] = weights;
                })
            }
            _ => None,
        }
    }

    /// The same reading of the first chip or op, where the task is to move on from that one.
    fn reference(&self) -> Option<f64> {
        let (mut start, ops) = (self.expression.first.clone(), &self.analysis.ops);
        let is_variant = match self.expression.name()? {
            Name::Ridge => start.chip > 0 && self.manner == Manner::Place,
            Name::Intensity | Name::Crossover => {
                start.op > 0 && ops.get(start.op)?.op.def.id == ops[0].op.def.id
            }
            _ => false,
        };
        *(if start.name() == Some(Name::Ridge) { &mut start.chip } else { &mut start.op }) = 0;
        number(start.value(self.analysis).ok().filter(|_| is_variant)?)
    }

    fn clocks(&self) -> Option<(f64, f64)> {
        let first = &self.expression.first;
        let run = self.analysis.ops.get(first.op)?.on.get(first.chip)?;
        Some((run.timing?.compute.0, run.link(Tier::Hbm).time?.0))
    }

    fn hops(&self, slip: Slip) -> Option<f64> {
        let Slice::Grid(grid) = self.analysis.chips[self.expression.first.chip].slice? else { return None };
        let flat = Grid { wraps: [false; 3], ..grid }.diameter(Axes::ALL);
        let rings = (0..3).filter(|&at| grid.wraps[at] && grid.edges.lengths[at] > 1).count();
        Some(f64::from(match slip {
            Slip::NoWraparound => flat,
            Slip::WholeRings => flat + rings as u32,
            _ => grid.diameter(Axes([true, false, false])),
        }))
    }

    fn with_cost(&self, change: impl Fn(&mut Cost)) -> Option<f64> {
        self.with_run(|case| {
            let Run { mut cost, placement, .. } = case.run();
            change(&mut cost);
            case.run_placed(cost, placement)
        })
    }

    /// The expression's value, with each run that it reads replaced.
    fn with_run(&self, run: impl Fn(Case) -> Run) -> Option<f64> {
        let mut slipped = self.analysis.clone();
        for reading in self.expression.readings() {
            let op = slipped.ops.get_mut(reading.op)?;
            let run = run(self.analysis.case(reading.op, reading.chip));
            (op.cost, op.on[reading.chip]) = (run.cost, run);
        }
        number(self.expression.value(&slipped).ok()?)
    }
}

fn scale_bytes(cost: &mut Cost, factor: f64) {
    for traffic in cost.operands.iter_mut().chain([&mut cost.scratch, &mut cost.on_chip]) {
        (traffic.read.0, traffic.written.0) = (traffic.read.0 * factor, traffic.written.0 * factor);
    }
}

fn number(value: Value) -> Option<f64> {
    if let Value::Amount(amount) = value { Some(amount.value) } else { None }
}
