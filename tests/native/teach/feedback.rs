//! A slip is named only where it gives the guess. What each one gives is worked out here by hand.

use super::course::{CourseTask, task, tasks};
use proptest::prelude::*;
use roofline_playground::teach::{self, Answer, Judgement, Manner, Slip};

const V5E: f64 = 197e12 / 819e9;
const V6E: f64 = 918e12 / 1638e9;
const X7: f64 = 2307e12 / 7380e9;

/// What a reader works from.
#[derive(Clone)]
struct Sums {
    flops: f64,
    /// Of each array that moves, with the result last.
    elements: Vec<f64>,
    sizes: Vec<f64>,
    peak: f64,
    bandwidth: f64,
}

impl Sums {
    /// `None` for an op that nobody counts.
    fn of(task: &CourseTask) -> Option<Self> {
        let (op, analysis) = (task.scenario.ops.first()?, task.scenario.analyze());
        let get = |key: &str| op.value(key).and_then(|value| value.number());
        let n = get("n").or(get("cols"))?;
        let (m, k) = (get("m").or(get("rows")).unwrap_or(n), get("k").unwrap_or(n));
        let passes = get("tile").map_or(1.0, |tile| n / tile);
        let (flops, elements) = match op.def.id {
            "matmul" | "square_matmul" => (2.0 * m * k * n, vec![m * k * passes, k * n * passes, m * n]),
            "add" => (n, vec![n, n, n]),
            "dot" => (2.0 * n - 1.0, vec![n, n, 1.0]),
            _ => (5.0 * m * n, vec![m * n, m * n]),
        };
        let mut sizes =
            vec![if task.scenario.to_string().contains("dtype=fp32") { 4.0 } else { 2.0 }; elements.len()];
        if task.scenario.to_string().contains("w_dtype=int8") {
            sizes[1] = 1.0;
        }
        let peak = analysis.ops[0].on[0].timing?.engine.peak.0;
        Some(Self { flops, elements, sizes, peak, bandwidth: analysis.chips[0].bandwidth().0 })
    }

    fn slipped(mut self, slip: Slip, op: &str, ask: &str) -> Option<f64> {
        let last = self.elements.len() - 1;
        match slip {
            Slip::Elements => self.sizes.fill(1.0),
            Slip::Bits => self.sizes.iter_mut().for_each(|size| *size *= 8.0),
            Slip::OnePrecision => self.sizes = vec![self.sizes[0]; self.sizes.len()],
            Slip::MultiplyAddAsOne if op.ends_with("matmul") || op == "dot" => self.flops /= 2.0,
            Slip::AddAsTwo if op == "add" => self.flops *= 2.0,
            Slip::NoOutput => self.elements[last] = 0.0,
            Slip::OneInput if op == "add" || op == "dot" => self.elements[0] = 0.0,
            Slip::WeightsOnly if op.ends_with("matmul") => (self.elements[0], self.elements[2]) = (0.0, 0.0),
            Slip::ComputingOnly | Slip::MovingOnly if ask == "time" || ask == "rate" => {}
            Slip::BothClocks if ask == "time" => {}
            _ => return None,
        }
        let bytes: f64 = self.elements.iter().zip(&self.sizes).map(|(count, size)| count * size).sum();
        let (computing, moving) = (self.flops / self.peak, bytes / self.bandwidth);
        let time = match slip {
            Slip::ComputingOnly => computing,
            Slip::MovingOnly => moving,
            Slip::BothClocks => computing + moving,
            _ => computing.max(moving),
        };
        let results = [
            ("bytes", bytes),
            ("intensity", self.flops / bytes),
            ("time", time),
            ("rate", self.flops / time),
        ];
        results.into_iter().find(|(name, _)| *name == ask).map(|(_, result)| result)
    }
}

/// For the tasks where nothing is counted. The first op of `precision` and `memory` is the reader's starting point.
fn listed(name: &str) -> Vec<(Slip, f64)> {
    use Slip::*;
    let moved = |start: f64, answer: f64| vec![(Unmoved, start), (WrongWay, start * start / answer)];
    let batch_16 = |w: f64| 16.0 * 8192.0 / (32.0 + w * 4096.0);
    let device = 2.0 * 16384f64.powi(3) / 1153.5e12;
    match name {
        "two-clocks/move" => vec![(OtherClock, 20e9 / 197e12)],
        "two-clocks/time" => vec![(MovingOnly, 200e-6), (BothClocks, 500e-6)],
        "roof/rate" => vec![(ComputingOnly, 197e12)],
        "roof/shift" => moved(V5E, V5E / 4.0),
        "generations/speed-up" => vec![(ComputingOnly, 918.0 / 197.0)],
        "generations/next" => {
            [moved(V6E, X7), vec![(PeakOnly, 2307e12 / 1638e9), (BandwidthOnly, 918e12 / 7380e9)]].concat()
        }
        "precision/int4" => moved(batch_16(2.0), batch_16(0.5)),
        "precision/crossover" => moved(256.0, 128.0),
        "memory/tiles" => moved(4096.0 / 65.0, 4096.0 / 33.0),
        "memory/fusion" => vec![(ComputingOnly, 1.0), (MovingOnly, 33.0)],
        "traps/device" => vec![(WholeChip, device / 2.0), (MovingOnly, 6.0 * 16384f64.powi(2) / 3690e9)],
        "network/wrapped" => vec![(NoWraparound, 30.0), (WholeRings, 32.0), (OneAxis, 8.0)],
        "ceilings/block" => vec![(ComputingOnly, 1.0)],
        _ => Vec::new(),
    }
}

/// Each slip that the task has room for, with what it gives.
fn by_hand(task: &CourseTask, answer: f64) -> Vec<(Slip, f64)> {
    use Slip::*;
    let mut slips = listed(&task.name);
    if let Some(sums) = Sums::of(task).filter(|_| slips.is_empty()) {
        let counted =
            [Elements, Bits, OnePrecision, MultiplyAddAsOne, AddAsTwo, NoOutput, OneInput, WeightsOnly];
        for slip in counted.into_iter().chain([ComputingOnly, MovingOnly, BothClocks]) {
            slips.extend(
                sums.clone()
                    .slipped(slip, task.scenario.ops[0].def.id, &task.ask)
                    .map(|result| (slip, result)),
            );
        }
    }
    let is_ratio = task.ask.contains('/');
    if is_ratio || task.ask.starts_with("ridge") || task.ask.starts_with("intensity") {
        slips.push((Inverted, 1.0 / answer));
    }
    if task.question.manner == Manner::Estimate
        && !is_ratio
        && !["diameter", "fewest_chips"].contains(&task.ask.as_str())
        && !task.ask.starts_with("crossover")
    {
        slips.extend([-9, -6, -3, 3, 6, 9].map(|power| (Prefix, answer * 10f64.powi(power))));
    }
    slips
}

/// Words, and the lesson that teaches each.
const TAUGHT: [(&str, usize); 13] = [
    ("intensity", 2),
    ("bf16", 2),
    ("element", 2),
    ("roof", 3),
    ("ridge", 3),
    ("int8", 6),
    ("dense", 8),
    ("device", 8),
    ("kernel", 9),
    ("hop", 10),
    ("floor", usize::MAX),
    ("crossover", usize::MAX),
    ("limiter", usize::MAX),
];

fn off(one: f64, other: f64) -> f64 {
    (one / other).max(other / one)
}

/// Tries each slip's own result, round multiples of the answer, and `factors` of it. Returns how many named a slip.
fn check(task: &CourseTask, factors: &[f64]) -> usize {
    let Answer::Amount { amount, tolerance } = task.question.answer else { return 0 };
    let (analysis, slips) = (task.scenario.analyze(), by_hand(task, amount.value));
    let near = if task.question.manner == Manner::Place { 1.121 } else { 1.051 };
    let multiples =
        [2.0, 0.5, 4.0, 0.25, 8.0, 0.125].iter().chain(factors).map(|factor| amount.value * factor);
    let mut named = 0;
    for guess in slips.iter().map(|&(_, result)| result).chain(multiples) {
        let Judgement { mistake, slips: found, cause, .. } = task.question.judge(guess, &analysis);
        let context = format!("{} in {}: {guess} gets {found:?}, “{cause}”", task.name, task.scenario);
        assert_eq!(mistake.is_some(), off(guess, amount.value) > 1.0 + tolerance, "{context}");
        for slip in &found {
            assert!(
                slips.iter().any(|(known, result)| known == slip && off(*result, guess) <= near),
                "{context}"
            );
        }
        let is_a_slips_result = slips.iter().any(|&(_, result)| result == guess);
        assert!(!(is_a_slips_result && mistake.is_some() && found.is_empty()), "{context}");
        assert_eq!(cause.contains(" gives "), !found.is_empty(), "{context}");
        for (word, lesson) in TAUGHT {
            assert!(lesson <= task.lesson || !cause.contains(word), "{context}");
        }
        named += usize::from(!found.is_empty());
    }
    named
}

proptest! {
    #![proptest_config(crate::common::generate::seeded(64))]

    #[test]
    fn a_slip_is_named_when_and_only_when_it_gives_the_guess(
        seed in "[a-z0-9]{1,6}",
        powers in prop::collection::vec(-5.0..5.0f64, 12),
    ) {
        let factors: Vec<_> = powers.into_iter().map(f64::exp2).collect();
        let named: usize = tasks(&seed).iter().map(|task| check(task, &factors)).sum();
        prop_assert!(named > 100, "{named}");
    }

    /// The reader's own sum, from the figures that the problem prints, gives the answer.
    #[test]
    fn a_problem_gives_the_peak_that_its_answer_uses(seed in "[a-z0-9]{1,6}") {
        let CourseTask { scenario, .. } = task("practice/floor", &seed);
        let read = |text: &str, exact: bool| teach::read(text, &scenario, exact).unwrap();
        let rates = read("rates", false);
        let teraflops = rates.split("peak of ").nth(1).unwrap().split(" TFLOP/s").next().unwrap();
        let peak = teraflops.replace(',', "").parse::<f64>().unwrap() * 1e12;
        let run = scenario.analyze().ops[0].on[0];
        prop_assert!(off(run.cost.flops.0 / peak, run.timing.unwrap().compute.0) < 1.01, "{rates}");
    }
}

fn cause(name: &str, guess: f64) -> String {
    let task = task(name, "1");
    task.question.judge(guess, &task.scenario.analyze()).cause
}

#[test]
fn a_factor_of_two_is_not_blamed_on_what_nobody_counted() {
    assert_eq!(
        cause("generations/speed-up", 1.0),
        "Find the longer clock in each case, and compare those two."
    );
    assert_eq!(cause("two-clocks/move", 1e-3), "Divide the bytes by the bandwidth.");
    assert_eq!(cause("roof/rate", 8.19e12), "Multiply the intensity by the bandwidth, and stop at the peak.");
    assert_eq!(cause("roof/ridge", 590.0), "The ridge is the peak divided by the bandwidth.");
    assert_eq!(
        cause("traps/device", 3.81e-3),
        "Using the whole chip’s numbers gives 3.81 ms. One device has only its share of them."
    );
    assert_eq!(
        cause("intensity/square", 50.0),
        "Counting a multiplication and its addition as one FLOP gives 50 FLOP/byte. They are two."
    );
}

#[test]
fn seed_3628_gives_its_vector_peak_and_calls_a_batch_a_batch() {
    let read = |name: &str, text: &str| teach::read(text, &task(name, "3628").scenario, false).unwrap();
    assert_eq!(read("practice/floor", "rates"), "a vector peak of 4.3 TFLOP/s and a bandwidth of 1,200 GB/s");
    assert_eq!(read("practice/reach", "turns_at"), "batch 95");
}
