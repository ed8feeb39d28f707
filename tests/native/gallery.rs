//! The gallery's figures: their snapshots, their labels at every size, and their numbers against their sources.

use crate::common::collision::{collision, crossed_label};
use crate::common::{app, assert_rounds_to, in_lines, report, texts};
use roofline_playground::chart::{Kind, Scene, typical_width};
use roofline_playground::{Picture, Still, Theme, render_still};
use serde_json::Value;

/// Each one's id and scenario.
fn figures() -> Vec<(String, String)> {
    let all: Vec<Value> = serde_json::from_str(include_str!("../../www/gallery/figures.json")).unwrap();
    let setting = |(key, value): (&String, &Value)| match value {
        Value::Array(items) => {
            format!("{key}={}", items.iter().map(|item| item.as_str().unwrap()).collect::<Vec<_>>().join(";"))
        }
        text => format!("{key}={}", text.as_str().unwrap()),
    };
    let link = |figure: &Value| {
        figure["keys"].as_object().unwrap().iter().map(setting).collect::<Vec<_>>().join("&")
    };
    all.iter().map(|figure| (figure["id"].as_str().unwrap().into(), link(figure))).collect()
}

fn figure(id: &str) -> String {
    figures().into_iter().find(|(known, _)| known == id).unwrap().1
}

fn still(width: f64, font_size: f64) -> Still {
    Still::from(Picture { width: Some(width), ..Picture::default() }).with_font_size(font_size)
}

fn drawn(link: &str, still: Still) -> Scene {
    still.scene(&app(link), &typical_width).unwrap()
}

#[track_caller]
fn assert_labels(id: &str, wanted: &[&str]) {
    let scene = drawn(&figure(id), still(800.0, 12.0));
    let labels: Vec<_> = texts(&scene).into_iter().map(|(text, _)| text).collect();
    for text in wanted {
        assert!(labels.contains(text), "no “{text}” in {labels:?}");
    }
}

#[test]
fn snapshots() {
    for (id, link) in figures() {
        insta::assert_binary_snapshot!(
            &format!("{id}.svg"),
            in_lines(&render_still(&link, &still(800.0, 12.0)).unwrap())
        );
    }
    let paper = still(340.0, 9.0).with_theme(Theme::Print);
    insta::assert_binary_snapshot!(
        "in_print.svg",
        in_lines(&render_still(&figure("tpu-v1"), &paper).unwrap())
    );
}

#[test]
fn no_label_collides_or_is_lost_on_a_phone_in_a_paper_or_on_a_slide() {
    let profile = ("profile".into(), "view=measure&example=matmuls".into());
    for (id, link) in figures().into_iter().chain([profile]) {
        for (width, font_size) in [
            (360.0, 12.0),
            (340.0, 9.0),
            (680.0, 11.0),
            (800.0, 12.0),
            (800.0, 18.0),
            (1280.0, 20.0),
            (1920.0, 32.0),
        ] {
            let scene = drawn(&link, still(width, font_size));
            assert_eq!(collision(&scene), None, "{id} at {width}, {font_size}");
            // On a phone these two have no clear way left for their last leaders.
            let is_full = width == 360.0 && ["tpu-v1", "classics"].contains(&id.as_str());
            assert_eq!(crossed_label(&scene).is_some(), is_full, "{id} at {width}, {font_size}");
            assert!(
                texts(&scene).iter().all(|(text, _)| !text.ends_with("unlabelled")),
                "{id} at {width}, {font_size}"
            );
        }
    }
}

#[test]
fn no_leader_passes_under_a_label_as_a_models_batch_is_dragged() {
    let mut crossed = Vec::new();
    for (chip, phase) in [("v5p", "train"), ("v5e", "prefill"), ("h100", "train"), ("v5e", "decode")] {
        for (batch, width) in [1, 4, 64, 512].into_iter().flat_map(|batch| [(batch, 760.0), (batch, 924.0)]) {
            let link = format!(
                "view=model&chips={chip}&model=llama-3.2-1b(phase={phase},batch={batch},context=1024)"
            );
            let scene = drawn(&link, still(width, 12.0));
            crossed.extend(crossed_label(&scene).map(|label| format!("{link} at {width}: {label}")));
        }
    }
    assert_eq!(crossed, [""; 0]);
}

#[test]
fn a_measurement_that_touches_its_dot_keeps_its_label_near() {
    let scene = drawn("chips=v5e&ops=square_matmul(n=4096,seconds=827.3us)", still(343.0, 12.0));
    let label = scene
        .marks
        .iter()
        .find(|mark| matches!(&mark.kind, Kind::Text { text, .. } if text.starts_with("measured")));
    // The op is at 1,365 FLOP/byte, and the ridge at 241.
    assert!(label.unwrap().text_box().unwrap().x1 > scene.frame.x.at(241.0));
}

#[test]
fn the_first_roofline_has_five_ceilings_on_axes_in_powers_of_two() {
    let ceilings = [
        "mul/add imbalance · 8.8 GFLOP/s",
        "no ILP or SIMD · 2.2 GFLOP/s",
        "no prefetch · 11 GB/s",
        "no affinity · 4.8 GB/s",
        "unit stride only · 2.7 GB/s",
    ];
    assert_labels("opteron", &[&ceilings[..], &["DRAM · 15 GB/s", "1/8", "1/2", "16", "128 G"]].concat());
}

#[test]
fn the_hierarchical_charts_label_every_level() {
    assert_labels(
        "hierarchical",
        &["L1 · 14.336 TB/s", "L2 · 2,997 GB/s", "HBM · 829 GB/s", "no FMA · 3.536 TFLOP/s", "nw=1", "nw=6"],
    );
    assert_labels(
        "rocprof",
        &["HBM · 6,237 GB/s", "L3 · 8,497 GB/s", "L2 · 34.514 TB/s", "L1 · 38.008 TB/s", "LDS · 54.161 TB/s"],
    );
}

#[test]
fn the_first_tpu_has_the_papers_ridge_and_every_point_has_its_name() {
    // The paper says 1,350 multiply-adds.
    assert_rounds_to(report(&figure("tpu-v1")).chips[0].ridge.unwrap() / 2.0, "1.35e3");
    let scene = drawn(&figure("tpu-v1"), still(800.0, 12.0));
    for name in ["MLP0", "MLP1", "LSTM0", "LSTM1", "CNN0", "CNN1"] {
        assert_eq!(texts(&scene).iter().filter(|(text, _)| *text == name).count(), 3, "{name}");
    }
}

#[test]
fn measured_kernels_are_at_their_published_rates() {
    let rates = |id| report(&figure(id)).ops.iter().map(|op| op.measured_rate.unwrap()).collect::<Vec<_>>();
    assert_eq!((rates("sgemm").len(), rates("sgemm")[0], rates("sgemm")[7]), (8, 309e9, 23_249.6e9));
    assert_rounds_to(rates("flash-attention")[0], "1.597e12");
    assert_rounds_to(rates("flash-attention")[1], "10.30e12");
}

#[test]
fn the_books_curves_reach_the_peak_where_its_formula_does() {
    for (op, width) in report(&figure("scaling-book")).ops.iter().zip([4096.0, 1024.0]) {
        assert_eq!(op.sweep.len(), 511);
        for stop in &op.sweep {
            let (flops, bytes) = (2.0 * stop.value * width * width, 4.0 * stop.value * width + width * width);
            let rate = flops / f64::max(flops / 1.97e14, bytes / 8.2e11);
            assert!((stop.on[0].flop_rate.unwrap() / rate - 1.0).abs() < 1e-9, "{stop:?}");
        }
    }
}
