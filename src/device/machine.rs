//! What is known of a machine before it is measured, and what any plan for its workers has.

use roofline_core::hardware::Measured;
use roofline_core::units::format;
use roofline_kernels::protocol::{Order, Outcome, Reply};
use serde::Deserialize;
use ts_rs::TS;

pub const MIB: usize = 1 << 20;
/// In milliseconds. With a coarser clock, there is no time for enough windows.
const COARSEST_TICK: f64 = 2.5;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Machine {
    /// As the system counts them.
    pub cores: u32,
    /// Whether it may have no more memory to spare than a phone.
    pub is_small: bool,
}

impl Machine {
    pub(crate) fn threads(self, asked: Option<f64>) -> Result<usize, String> {
        let most = Measured::MOST_THREADS;
        match asked {
            None => Ok(self.cores.clamp(1, most) as usize),
            Some(count) if (1.0..=most.into()).contains(&count) && count.fract() == 0.0 => Ok(count as usize),
            Some(_) => Err(format!("threads is a whole number from 1 to {most}.")),
        }
    }

    /// The largest working set of the sweep.
    pub(crate) fn sweep_bytes(self) -> usize {
        if self.is_small { 128 * MIB } else { 384 * MIB }
    }

    /// The most that an op's arrays may take.
    pub(crate) fn op_bytes(self) -> usize {
        if self.is_small { 256 * MIB } else { 1024 * MIB }
    }
}

/// Orders go to the first workers, one each, and all are answered before the next are given.
pub trait Plan {
    fn workers(&self) -> usize;

    /// None once it is finished.
    fn orders(&mut self) -> Vec<Order>;

    fn record(&mut self, replies: &[Reply]) -> Result<(), String>;
}

/// The workers' clock, and how far ahead of it a start must be set for the order to reach them all.
#[derive(Debug, Default)]
pub struct Clock {
    pub tick: f64,
    pub now: f64,
    lead: f64,
}

impl Clock {
    const LEADS: [f64; 2] = [0.75, 24.0];

    pub fn start(&self) -> f64 {
        self.now + self.lead.max(Self::LEADS[0]) + self.tick
    }

    /// Refuses what no plan can go on from.
    pub fn follow(&mut self, replies: &[Reply]) -> Result<(), String> {
        let mut lateness = None;
        for reply in replies {
            self.now = self.now.max(reply.clock);
            match reply.outcome {
                Outcome::Greeting { tick, .. } => self.tick = self.tick.max(tick),
                Outcome::Counted { was_late, .. } | Outcome::Repeated { was_late } => lateness = lateness.max(Some(was_late)),
                Outcome::NoMemory => return Err("This machine has too little free memory. Close some tabs, and try again.".into()),
                Outcome::WrongResult => return Err("The results were wrong, so no time is given. This is a fault in the browser or in our kernel.".into()),
                Outcome::Reserved(_) | Outcome::Done => {}
            }
        }
        let [least, most] = Self::LEADS;
        self.lead = (self.lead * lateness.map_or(1.0, |was_late| if was_late { 2.0 } else { 0.85 }))
            .clamp(least, most);
        match self.tick {
            ..=COARSEST_TICK => Ok(()),
            f64::INFINITY => Err("This browser’s clock stands still, so nothing can be timed.".into()),
            tick => Err(format!(
                "This browser’s clock moves in steps of {} ms, which is too coarse to time anything. A setting against fingerprinting usually does that.",
                format::significant(tick, 2)
            )),
        }
    }
}
