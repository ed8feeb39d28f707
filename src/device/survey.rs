//! The CPU's survey: pass after pass over every probe, on all the threads and then on one, until the time is up.

use crate::gpu::GpuSurvey;
use crate::levels::is_still_falling;
use crate::machine::{Clock, MIB, Machine, Plan};
use crate::repeats::Repeats;
use crate::report::{CpuFigures, WIDE_SPREAD};
use crate::team::Team;
use roofline_core::hardware::Measured;
use roofline_core::units::{Bytes, format};
use roofline_kernels::protocol::{Order, Outcome, Precision, Probe, Reply, Style};
use std::collections::VecDeque;

const SECONDS: [f64; 2] = [1.0, 120.0];
const USUAL_SECONDS: f64 = 10.0;
/// The share of the time that a GPU gets, where there is one.
const GPU_SHARE: f64 = 0.2;
/// With less memory than this, the largest working set could lie wholly in a cache.
const LEAST_BYTES: usize = 64 * MIB;
/// In milliseconds. A window is also at least so many ticks.
const LEAST_WINDOW: f64 = 2.0;
const LEAST_TICKS: f64 = 12.0;
/// A survey that has had no repeats, or nothing but interruptions, goes on past its time.
const LEAST_PASSES: usize = 2;
const MOST_EXTRA_PASSES: usize = 6;
/// Past this share of lost time, the reader is told.
const BUSY: f64 = 0.1;

#[derive(Clone, Copy)]
enum Step {
    Greet,
    Reserve,
    /// By the places of a team and of its probe.
    Warm(usize, usize),
    /// One that is not kept gives the engine time to optimise the kernel.
    Count {
        team: usize,
        probe: usize,
        is_kept: bool,
    },
}

pub struct Survey {
    machine: Machine,
    threads: usize,
    /// All that it was given, and the CPU's part of that.
    seconds: f64,
    millis: f64,
    clock: Clock,
    began: f64,
    pass_began: f64,
    pub(crate) has_fma: bool,
    /// All the threads, and then one if they are several.
    teams: Vec<Team>,
    steps: VecDeque<Step>,
    passes: usize,
}

impl Survey {
    pub fn new(
        machine: Machine,
        seconds: Option<f64>,
        threads: Option<f64>,
        has_gpu: bool,
    ) -> Result<Self, String> {
        let ([least, most], seconds) = (SECONDS, seconds.unwrap_or(USUAL_SECONDS));
        if !(least..=most).contains(&seconds) {
            return Err(format!(
                "seconds is a number from {} to {}.",
                format::count(least),
                format::count(most)
            ));
        }
        Ok(Self {
            machine,
            threads: machine.threads(threads)?,
            seconds,
            millis: 1000.0 * seconds * if has_gpu { 1.0 - GPU_SHARE } else { 1.0 },
            clock: Clock::default(),
            began: 0.0,
            pass_began: 0.0,
            has_fma: false,
            teams: Vec::new(),
            steps: [Step::Greet, Step::Reserve].into(),
            passes: 0,
        })
    }

    pub(crate) fn gpu_millis(&self) -> f64 {
        1000.0 * self.seconds - self.millis
    }

    pub(crate) fn machine(&self) -> Machine {
        self.machine
    }

    /// How far the whole measurement has got, from 0 to 1.
    pub fn share(&self, gpu: Option<&GpuSurvey>) -> f64 {
        let of_cpu =
            if self.steps.is_empty() { 1.0 } else { ((self.clock.now - self.began) / self.millis).min(0.98) };
        (of_cpu * self.millis + gpu.map_or(1.0, GpuSurvey::share).min(of_cpu.floor()) * self.gpu_millis())
            / (1000.0 * self.seconds)
    }

    /// Whether its next orders have no start to be late for.
    pub fn is_at_rest(&self) -> bool {
        !matches!(self.steps.front(), Some(Step::Count { .. }))
    }

    fn window(&self) -> f64 {
        (self.millis / 2000.0).max(LEAST_WINDOW).max(LEAST_TICKS * self.clock.tick)
    }

    /// Of each team that has got as far as a roof.
    pub(crate) fn figures(&self) -> Vec<CpuFigures> {
        self.teams.iter().map_while(|team| team.figures(self.clock.tick / self.window())).collect()
    }

    /// Each worker's memory. The first also sweeps alone, and so needs the most.
    fn reservations(&self) -> impl Iterator<Item = usize> {
        let most = self.machine.sweep_bytes();
        let each = (most / self.threads).max(most / 12) / MIB * MIB;
        [most].into_iter().chain(std::iter::repeat_n(each, self.threads - 1))
    }

    fn form_teams(&mut self, replies: &[Reply]) -> Result<(), String> {
        let got: Vec<_> = replies
            .iter()
            .map(|reply| if let Outcome::Reserved(bytes) = reply.outcome { bytes } else { 0 })
            .collect();
        let (alone, each) = (got.first().copied().unwrap_or(0), got.iter().copied().min().unwrap_or(0));
        if alone.min(each * self.threads) < LEAST_BYTES {
            return Err("This machine has too little free memory to get past its caches. Close some tabs, and try again.".into());
        }
        let teams = [(self.threads, each), (1, alone)].into_iter().take(self.threads.min(2));
        self.teams = teams
            .map(|(threads, bytes)| Team::new(threads, bytes, self.has_fma, self.seconds < 4.0))
            .collect();
        let is_of_new_kernel =
            |probe| !matches!(probe, Probe::Triad(size) | Probe::Dot(size) if size > 16 << 10);
        for (probe, _) in
            self.teams[0].probes.iter().enumerate().filter(|(_, (probe, _))| is_of_new_kernel(*probe))
        {
            self.steps.extend([Step::Warm(0, probe), Step::Count { team: 0, probe, is_kept: false }]);
        }
        Ok(())
    }

    /// Another pass is begun if most of it will fit.
    fn plan_pass(&mut self) -> Result<(), String> {
        let (now, is_whole) = (self.clock.now, self.teams.iter().all(Team::is_whole));
        let is_in_time = now + 0.6 * (now - self.pass_began) < self.began + self.millis;
        match (self.passes >= LEAST_PASSES && !is_in_time, is_whole) {
            (true, true) => return Ok(()),
            (true, false) if self.passes >= LEAST_PASSES + MOST_EXTRA_PASSES => {
                return Err(
                    "This machine is too busy to be measured. Close other programs, and try again.".into()
                );
            }
            _ => (self.passes, self.pass_began) = (self.passes + 1, now),
        }
        for (team, Team { probes, .. }) in self.teams.iter().enumerate() {
            for probe in 0..probes.len() {
                self.steps.extend([Step::Warm(team, probe), Step::Count { team, probe, is_kept: true }]);
            }
        }
        Ok(())
    }

    fn keep(&mut self, team: usize, probe: usize, replies: &[Reply]) {
        let (window, team) = (self.window(), &mut self.teams[team]);
        let (mut work, mut lost) = (0.0, 0.0);
        for reply in replies {
            if let Outcome::Counted { amount, stalled, .. } = reply.outcome {
                (work, lost) = (work + amount, lost + stalled);
            }
        }
        team.probes[probe].1.0.push(work / window * 1000.0);
        team.lost.push(lost / window / team.threads as f64);
    }

    /// What made these figures less sure than they might be.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let Some((all, figures)) = self.teams.first().zip(self.figures().into_iter().next()) else {
            return Vec::new();
        };
        let (lost, largest) = (all.lost_share(), all.bytes * all.threads);
        let mut warnings = Vec::new();
        if lost > BUSY {
            warnings.push(format!(
                "The machine was busy: the {} lost {}% of the time to other work. Its real roof may be higher.",
                if all.threads == 1 { "thread" } else { "threads" },
                format::count((lost * 100.0).round())
            ));
        } else if all.peak(Precision::Fp32, &[Style::Simd, Style::Fused]).is_some_and(Repeats::has_slowed) {
            warnings.push(
                "The machine slowed down as it ran, as a hot one does. These are its speeds before that."
                    .into(),
            );
        } else if figures.spread > WIDE_SPREAD {
            warnings.push("The repeats disagreed, so take these numbers as rough. Close other programs, and measure again.".into());
        }
        if largest < self.machine.sweep_bytes() / 4 * 3 || is_still_falling(&figures.samples) {
            warnings.push(format!(
                "The sweep ended at {}, which may not be past every cache. Main memory may be slower than it seems.",
                format::capacity(Bytes(largest as f64))
            ));
        }
        if self.threads < self.machine.cores as usize && self.threads == Measured::MOST_THREADS as usize {
            warnings.push(format!("Only {} of its {} threads were used.", self.threads, self.machine.cores));
        }
        warnings
    }
}

impl Plan for Survey {
    fn workers(&self) -> usize {
        self.threads
    }

    fn orders(&mut self) -> Vec<Order> {
        match self.steps.front() {
            None => Vec::new(),
            Some(Step::Greet) => vec![Order::Greet; self.threads],
            Some(Step::Reserve) => self.reservations().map(Order::Reserve).collect(),
            Some(&Step::Warm(team, probe)) => {
                vec![Order::Warm(self.teams[team].probes[probe].0); self.teams[team].threads]
            }
            Some(&Step::Count { team, .. }) => {
                let start = self.clock.start();
                // The workers' clocks can be a tick apart, and none may stop while another still counts.
                vec![
                    Order::Count { window: [start, start + self.window()], tail: self.clock.tick };
                    self.teams[team].threads
                ]
            }
        }
    }

    fn record(&mut self, replies: &[Reply]) -> Result<(), String> {
        self.clock.follow(replies)?;
        match self.steps.pop_front() {
            Some(Step::Greet) => {
                self.began = self.clock.now;
                self.has_fma = replies
                    .iter()
                    .all(|reply| matches!(reply.outcome, Outcome::Greeting { has_fma: true, .. }));
            }
            Some(Step::Reserve) => self.form_teams(replies)?,
            Some(Step::Count { team, probe, is_kept: true }) => self.keep(team, probe, replies),
            Some(_) => {}
            None => return Ok(()),
        }
        if self.steps.is_empty() { self.plan_pass() } else { Ok(()) }
    }
}
