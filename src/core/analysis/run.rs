//! One op on one chip: each resource's time, and the longest of them.

use super::{Group, Handover, Placement, Transfer};
use crate::hardware::{Chip, Dtype, Engine, Spec, Tier, Unit, Wire};
use crate::keyword::Keyword;
use crate::units::{ByteRate, Bytes, FlopRate, Flops, Intensity, Seconds};
use crate::workload::{Cost, Op, Shape};

/// A tie is compute-bound, and must stay one when an efficiency rounds the two times apart.
pub(super) const TIE: f64 = 1.0 - 4.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limiter {
    Unit(Unit),
    Link(Tier),
    Network(Wire),
}

impl Limiter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Unit(unit) => unit.name(),
            Self::Link(tier) => tier.name(),
            Self::Network(wire) => wire.name(),
        }
    }

    pub fn is_compute(self) -> bool {
        matches!(self, Self::Unit(_))
    }

    pub fn bound(self) -> &'static str {
        match self {
            Self::Unit(_) => "compute",
            Self::Link(_) => "memory",
            Self::Network(_) => "network",
        }
    }

    /// Under the chip's own name for it.
    pub fn resource(self, chip: &Chip) -> &'static str {
        match self {
            Self::Unit(_) => "compute",
            Self::Link(tier) => chip.link_name(tier),
            Self::Network(wire) => chip.wire_name(wire),
        }
    }
}

/// What crosses the link between one tier and the next nearer one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    pub read: Bytes,
    pub written: Bytes,
    /// `None` when its bandwidth is not published.
    pub time: Option<Seconds>,
}

impl Link {
    /// The bytes that set its time, and their rate: one direction for SRAM and PCIe, both for the others.
    pub fn timed(&self, chip: &Chip, tier: Tier) -> Option<(Bytes, ByteRate)> {
        let rate = chip.rate(Chip::link_spec(tier))?;
        Some(match tier {
            Tier::Hbm | Tier::Disk => (self.bytes(), rate),
            _ if Some(self.read / rate) == self.time => (self.read, rate),
            Tier::Sram => (self.written, chip.rate(Spec::SramWrite)?),
            Tier::Host => (self.written, rate),
        })
    }

    pub fn bytes(&self) -> Bytes {
        self.read + self.written
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub engine: Engine,
    pub compute: Seconds,
    pub limiter: Limiter,
    /// The longest time plus the chip's overhead.
    pub seconds: Seconds,
    pub flop_rate: FlopRate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub cost: Cost,
    pub placement: Placement,
    /// By tier.
    pub links: [Link; 4],
    transfers: [Option<Transfer>; 2],
    /// `None` when the chip lacks the precision, or the chiplets.
    pub timing: Option<Timing>,
    pub fits: bool,
}

impl Run {
    pub fn link(&self, tier: Tier) -> &Link {
        &self.links[tier.index()]
    }

    pub fn bytes(&self) -> Bytes {
        self.link(Tier::Hbm).bytes()
    }

    /// What it sends to other chips.
    pub fn transfers(&self) -> impl Iterator<Item = Transfer> + use<> {
        self.transfers.into_iter().flatten()
    }

    /// The one of those that takes longest.
    pub fn slowest_transfer(&self) -> Option<Transfer> {
        self.transfers().reduce(|slowest, other| if other.time() > slowest.time() { other } else { slowest })
    }

    pub fn intensity(&self) -> Option<Intensity> {
        intensity(self.cost.flops, self.bytes())
    }

    pub fn limiter(&self) -> Option<Limiter> {
        self.timing.map(|timing| timing.limiter)
    }

    pub fn is_compute_bound(&self) -> bool {
        self.limiter().is_some_and(Limiter::is_compute)
    }

    /// The time if nothing overlapped.
    pub fn serial_seconds(&self, chip: &Chip) -> Option<Seconds> {
        let start = self.timing?.compute + chip.overhead;
        let sending = self.transfers().filter_map(|transfer| transfer.time());
        Some(
            self.links.iter().filter_map(|link| link.time).chain(sending).fold(start, |sum, time| sum + time),
        )
    }
}

pub(super) fn intensity(flops: Flops, bytes: Bytes) -> Option<Intensity> {
    (bytes.0 > 0.0).then(|| flops / bytes)
}

/// An operand crosses every link between its tier and the compute unit.
fn crossing(cost: &Cost, placement: Placement, link: Tier) -> Link {
    let all =
        cost.operands.iter().zip(placement).chain([(&cost.scratch, Tier::Hbm), (&cost.on_chip, Tier::Sram)]);
    all.filter(|&(_, tier)| tier >= link).fold(Link::default(), |sum, (traffic, _)| Link {
        read: sum.read + traffic.read,
        written: sum.written + traffic.written,
        time: None,
    })
}

pub(super) fn hbm_bytes(cost: &Cost, placement: Placement) -> Bytes {
    crossing(cost, placement, Tier::Hbm).bytes()
}

/// An op and a chip, with the look-ups done, so that many shapes and placements can be tried.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    pub op: &'a Op,
    pub chip: &'a Chip,
    pub shape: Shape,
    pub engine: Option<Engine>,
    /// `None` for an op on one chip.
    pub group: Option<Group>,
    handover: Handover,
    read_rates: [Option<ByteRate>; 4],
    sram_write_rate: Option<ByteRate>,
}

impl<'a> Case<'a> {
    pub fn new(op: &'a Op, chip: &'a Chip, dtype: Dtype) -> Self {
        let shape = op.shape(dtype, chip.value(Spec::MatrixEdge));
        let cost = (op.def.cost)(&shape);
        // Moving bytes needs no arithmetic unit of their precision.
        let precision = if op.def.only_moves() { Dtype::Bf16 } else { op.dtype.unwrap_or(dtype) };
        let mut read_rates = std::array::from_fn(|at| chip.rate(Chip::link_spec(Tier::ALL[at])));
        if op.def.is_point() {
            read_rates[Tier::Sram.index()] = None;
        }
        let (engine, sram_write_rate) = (chip.engine(cost.unit, precision), chip.rate(Spec::SramWrite));
        Self {
            op,
            chip,
            shape,
            engine,
            group: None,
            handover: Handover::default(),
            read_rates,
            sram_write_rate,
        }
        .among(Group::of(op, chip))
    }

    /// The same op, run together by `group`.
    pub fn among(self, group: Option<Group>) -> Self {
        let Some(Group { members, share, .. }) = group else { return self };
        let engine = self.engine.filter(|_| group.is_some_and(|group| group.can_run()));
        Self { group, engine, shape: Shape { members, share, ..self.shape }, ..self }
    }

    fn transfers(&self, cost: &Cost) -> [Option<Transfer>; 2] {
        let pair = self.group.zip(cost.exchange);
        pair.map_or([None; 2], |(group, exchange)| group.transfers(exchange))
    }

    pub fn fused(self, handover: Handover) -> Self {
        Self { handover, ..self }
    }

    /// The same chip and neighbours, for `op`, which differs in its values or its placement.
    pub fn with_op<'b>(&self, op: &'b Op) -> Case<'b>
    where
        'a: 'b,
    {
        Case { op, shape: Shape { values: op.values, ..self.shape }, ..*self }
    }

    /// The same, with the varied parameter at `value`.
    pub fn at(&self, value: f64) -> Self {
        let mut case = *self;
        case.shape.values[self.op.varied()] = Some(value);
        case
    }

    pub(super) fn smoothed_at(&self, value: f64) -> Self {
        let mut case = self.at(value);
        case.shape.smoothed = Some(self.op.varied());
        case
    }

    pub fn cost(&self) -> Cost {
        self.handover.cost(self.op.def, &self.shape)
    }

    pub fn run(&self) -> Run {
        let cost = self.cost();
        self.run_placed(cost, self.placement(&cost))
    }

    fn links(&self, cost: &Cost, placement: Placement) -> [Link; 4] {
        std::array::from_fn(|at| {
            let link = crossing(cost, placement, Tier::ALL[at]);
            let time = self.read_rates[at].map(|rate| {
                let longer_way = |written: Seconds| Seconds((link.read / rate).0.max(written.0));
                match Tier::ALL[at] {
                    Tier::Sram => {
                        longer_way(self.sram_write_rate.map(|rate| link.written / rate).unwrap_or_default())
                    }
                    Tier::Host => longer_way(link.written / rate),
                    Tier::Hbm | Tier::Disk => link.bytes() / rate,
                }
            });
            Link { time, ..link }
        })
    }

    /// Compute time over the slowest link's: at least 1 when compute-bound.
    pub(super) fn margin(&self, placement: Placement) -> f64 {
        let cost = self.cost();
        match self.engine {
            Some(engine) if cost.executed.0 > 0.0 => {
                (cost.executed / engine.peak).0
                    / slowest(&self.links(&cost, placement), &self.transfers(&cost)).1.0
            }
            _ => 0.0,
        }
    }

    pub fn run_placed(&self, cost: Cost, placement: Placement) -> Run {
        let (links, transfers) = (self.links(&cost, placement), self.transfers(&cost));
        let timing = self.engine.map(|engine| {
            let overhead = if self.op.def.is_point() { Seconds(0.0) } else { self.chip.overhead };
            let compute = cost.executed / engine.peak;
            let (limiter, longest) = longest(engine.unit, compute, slowest(&links, &transfers));
            let seconds = longest + overhead;
            let flop_rate = if cost.flops.0 > 0.0 { cost.flops / seconds } else { FlopRate(0.0) };
            Timing { engine, compute, limiter, seconds, flop_rate }
        });
        Run { cost, placement, links, transfers, timing, fits: self.overflow(&cost, placement).is_none() }
    }
}

/// The slowest link or wire. Of equals it is the farthest that carries anything.
fn slowest(links: &[Link; 4], transfers: &[Option<Transfer>; 2]) -> (Limiter, Seconds) {
    let used = Tier::ALL.iter().zip(links).filter(|(_, link)| link.bytes().0 > 0.0);
    let wires = transfers.iter().flatten().map(|transfer| (Limiter::Network(transfer.wire), transfer.time()));
    let all = used.map(|(&tier, link)| (Limiter::Link(tier), link.time)).chain(wires);
    all.fold((Limiter::Link(Tier::Hbm), Seconds(0.0)), |slowest, (limiter, time)| {
        let time = time.unwrap_or_default();
        if time >= slowest.1 { (limiter, time) } else { slowest }
    })
}

fn longest(unit: Unit, compute: Seconds, (limiter, moving): (Limiter, Seconds)) -> (Limiter, Seconds) {
    let is_compute_bound = compute.0 > 0.0 && compute.0 / moving.0 >= TIE;
    (if is_compute_bound { Limiter::Unit(unit) } else { limiter }, Seconds(compute.0.max(moving.0)))
}
