//! Floors against measured times: a floor above a measurement is a wrong number.

use crate::common::run;
use std::collections::HashMap;
use std::path::PathBuf;

/// The rows of one of NVIDIA's H100 tables. They are not ours to ship, so they may be absent.
fn table(file: &str) -> Option<Vec<HashMap<String, f64>>> {
    let folder = std::env::var_os("ROOFLINE_TIMINGS")
        .map_or_else(|| "../shared/samples/timings".into(), PathBuf::from);
    if !folder.is_dir() {
        eprintln!("Skipped: there is no {}.", folder.display());
        return None;
    }
    let text = std::fs::read_to_string(folder.join(file)).unwrap();
    let mut lines = text.lines().map(|line| line.split(','));
    let header = lines.next().unwrap();
    let rows: Vec<_> = lines
        .map(|cells| header.clone().map(String::from).zip(cells.map(|cell| cell.parse().unwrap())).collect())
        .collect();
    assert!(rows.len() > 100);
    Some(rows)
}

#[test]
fn only_matmuls_that_fit_in_l2_beat_their_floor() {
    let Some(rows) = table("h100_gemm_bf16.csv") else { return };
    let mut faster = 0;
    for row in rows {
        let floor = run(&format!("chips=h100&ops=matmul(m={},k={},n={})", row["m"], row["k"], row["n"]));
        let measured = row["latency_ms"] / 1e3;
        assert!(*floor.times.get("matrix").unwrap() <= measured, "{row:?}");
        if floor.seconds.unwrap() > measured {
            assert!(floor.bytes.unwrap() <= 50.0 * 1024.0 * 1024.0, "{row:?}");
            faster += 1;
        }
    }
    assert_eq!(faster, 6);
}

#[test]
fn no_attention_beats_its_floor() {
    for file in ["h100_attention_prefill_bf16.csv", "h100_attention_decode_bf16.csv"] {
        for row in table(file).unwrap_or_default() {
            let lengths = match row.get("step") {
                Some(step) => format!("q_len=1,kv_len={}", row["isl"] + step),
                None => format!("q_len={},causal=true", row["isl"]),
            };
            let heads = format!("heads={},kv_heads={}", row["num_heads"], row["num_key_value_heads"]);
            let op = format!(
                "attention({lengths},{heads},batch={},head_dim={})",
                row["batch_size"], row["head_dim"]
            );
            assert!(run(&format!("chips=h100&ops={op}")).seconds.unwrap() <= row["latency_ms"] / 1e3, "{op}");
        }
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
