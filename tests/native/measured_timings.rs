//! Floors against measured times: a floor above a measurement is a wrong number.

use crate::common::run;

/// The ops of one kind in the table of H100 timings, each with its measured seconds.
fn h100_timings(kind: &str) -> Vec<(&'static str, f64)> {
    let rows = include_str!("../fixtures/h100-timings.tsv").lines().filter(|row| row.starts_with(kind));
    let cells = rows.map(|row| row.split_once('\t').unwrap());
    cells.map(|(op, microseconds)| (op, microseconds.parse::<f64>().unwrap() * 1e-6)).collect()
}

#[test]
fn only_matmuls_that_fit_in_l2_beat_their_floor() {
    let timings = h100_timings("matmul");
    let mut faster = 0;
    for (op, measured) in &timings {
        let floor = run(&format!("chips=h100&ops={op}"));
        assert!(floor.times.get("matrix").unwrap() <= measured, "{op}");
        if floor.seconds.unwrap() > *measured {
            assert!(floor.bytes.unwrap() <= 50.0 * 1024.0 * 1024.0, "{op}");
            faster += 1;
        }
    }
    assert_eq!((timings.len(), faster), (24, 6));
}

#[test]
fn no_attention_beats_its_floor() {
    let timings = h100_timings("attention");
    assert_eq!(timings.len(), 24);
    for (op, measured) in timings {
        assert!(run(&format!("chips=h100&ops={op}")).seconds.unwrap() <= measured, "{op}");
    }
}

/// From JAX's Pallas matmul tutorial and the microbenchmarks of AI-Hypercomputer/tpu-recipes.
#[test]
fn no_published_tpu_timing_beats_its_floor() {
    for (chip, op, microseconds) in [
        ("v5e", "square_matmul(n=4096)", 827.3),
        ("v5e", "square_matmul(n=8192)", 6047.0),
        ("v5e", "square_matmul(n=4096,tile_m=128,tile_n=128,tile_k=128)", 11_772.0),
        ("v5e", "square_matmul(n=4096,tile_m=512,tile_n=1024,tile_k=1024)", 889.1),
        ("v6e", "square_matmul(n=8192)", 1328.8),
        ("v6e", "copy(bytes=32MiB)", 49.36),
        ("7x", "square_matmul(n=4096)", 153.9),
        ("7x", "square_matmul(n=16384)", 9258.0),
    ] {
        let share =
            run(&format!("chips={chip}&per=device&ops={op}")).seconds.unwrap() / (microseconds * 1e-6);
        assert!((0.2..=1.0).contains(&share), "{op} on {chip}: {share}");
    }
}
