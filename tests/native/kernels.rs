//! The kernels that run on a reader's machine, by worked answers and on awkward shapes.

use proptest::prelude::*;
use roofline_kernels::matmul::{self, Blocks, Sides};
use roofline_kernels::protocol::*;
use roofline_kernels::vector::Number;
use roofline_kernels::{Worker, peak, stream};
use std::cell::Cell;

/// A worker whose clock moves on by `step` at each reading.
fn obey(worker: &mut Worker, order: Order, step: f64) -> Outcome {
    let time = Cell::new(0.0);
    worker.obey(order, &|| time.replace(time.get() + step)).outcome
}

#[test]
fn worked_answers() {
    let (ramp, ones): (Vec<_>, _) = ((1..=100).map(|at| at as f32).collect(), [1.0; 100]);
    let mut out = [0.0; 100];
    assert_eq!(stream::dot(&ramp, &ramp), 338_350.0);
    stream::triad(&mut out, &ones, &ramp, 2.0);
    assert_eq!((out[0], out[99], out.iter().sum()), (3.0, 201.0, 10_200.0));
    // On a ramp, each pair of neighbours adds up to twice the point: 0.5 x + 0.25 · 4 x.
    stream::stencil(&mut out[..80], &ramp, [1, 10]);
    assert_eq!(out[..80], ramp[10..90].iter().map(|x| 1.5 * x).collect::<Vec<_>>());
    let mut shares = [0.0; 5];
    stream::softmax(&mut shares, &[1.0f64, 2.0, 3.0, 4.0, 10.0].map(|weight| 1000.0 + weight.ln()));
    assert!(
        shares.iter().zip([0.05, 0.1, 0.15, 0.2, 0.5]).all(|(got, wanted)| (got - wanted).abs() < 1e-9),
        "{shares:?}"
    );
    let (x, w, sides) =
        ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], [7.0, 8.0, 9.0, 10.0, 11.0, 12.0], Sides { m: 2, k: 3, n: 2 });
    matmul::naive(&mut out[..4], &x, &w, sides);
    Blocks::new().unwrap().multiply(&mut out[4..8], &x, &w, sides);
    assert_eq!(out[..8], [58.0, 64.0, 139.0, 154.0, 58.0, 64.0, 139.0, 154.0]);
}

#[test]
fn a_peak_is_counted_from_its_own_results() {
    let rounds = 4096.0 * 4.0;
    assert_eq!(peak::multiply_adds::<f64, 12, false>(), 2.0 * 12.0 * rounds);
    assert_eq!(peak::multiply_adds::<<f32 as Number>::Vector, 24, true>(), 2.0 * 4.0 * 24.0 * rounds);
}

fn problems() -> impl Strategy<Value = Problem> {
    prop_oneof![
        (1..300usize).prop_map(|n| Problem::Triad { n }),
        (1..300usize).prop_map(|n| Problem::Dot { n }),
        (1..300usize, 1..9usize, 1..4usize).prop_map(|(points, side, dims)| Problem::Stencil {
            points,
            side,
            dims
        }),
        (1..4usize, 1..9000usize).prop_map(|(rows, cols)| Problem::Softmax { rows, cols }),
        (1..14usize, 1..600usize, 1..40usize).prop_map(|(m, k, n)| Problem::Matmul { m, k, n }),
        (100..140usize, 1..9usize, 1000..1100usize).prop_map(|(m, k, n)| Problem::Matmul { m, k, n }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_kernel_matches_its_reference_and_only_once_it_has_run(problem in problems(), is_naive: bool, is_wide: bool) {
        let (mut worker, precision) = (Worker::default(), if is_wide { Precision::Fp64 } else { Precision::Fp32 });
        obey(&mut worker, Order::Load(Share { problem, precision, is_naive }), 1.0);
        prop_assert_eq!(obey(&mut worker, Order::Check, 1.0), Outcome::WrongResult);
        obey(&mut worker, Order::Repeat { start: 0.0, times: 2 }, 1.0);
        prop_assert_eq!(obey(&mut worker, Order::Check, 1.0), Outcome::Done);
    }
}

#[test]
fn only_the_steps_that_end_in_the_window_count() {
    let mut worker = Worker::default();
    assert!(matches!(obey(&mut worker, Order::Greet, 0.125), Outcome::Greeting { tick: 0.125, .. }));
    obey(&mut worker, Order::Reserve(1 << 20), 1.0);
    obey(&mut worker, Order::Warm(Probe::Dot(32 << 10)), 1.0);
    let (count, step) = (Order::Count { window: [2.0, 6.0], tail: 1.0 }, f64::from(2 << 20));
    assert_eq!(
        obey(&mut worker, count, 0.5),
        Outcome::Counted { amount: 8.0 * step, stalled: 0.0, was_late: false }
    );
    assert_eq!(
        obey(&mut worker, count, 3.0),
        Outcome::Counted { amount: step, stalled: 4.0, was_late: false }
    );
}

#[test]
fn the_longest_messages_fit_the_mailbox() {
    let problem = Problem::Matmul { m: usize::MAX, k: usize::MAX, n: usize::MAX };
    let order = Order::Load(Share { problem, precision: Precision::Fp64, is_naive: true });
    let reply = Reply { outcome: Outcome::Counted { amount: 1.0, stalled: 1.0, was_late: true }, clock: 1.0 };
    assert!(encode(&order).len().max(encode(&reply).len()) <= MAILBOX);
    assert_eq!(decode(&encode(&order)), Some(order));
}
