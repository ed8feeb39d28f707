//! The Generations view.

use crate::common::{NINE_TPUS, draw, meaning, panel, scene, screen, send, sentence, texts};
use roofline_playground::app::{OnChart, Screen};
use roofline_playground::chart::{Kind, Mark, Scene};
use roofline_playground::views::generations::{Generations, GenerationsMsg, SpecColumn};

fn chips(screen: &Screen) -> String {
    screen.app().document().scenario.chips.iter().map(|chip| chip.id.as_str()).collect::<Vec<_>>().join(",")
}

fn labels(scenario: &str) -> Vec<String> {
    texts(&scene(&format!("view=generations&{scenario}"), 924.0, 510.0))
        .iter()
        .map(|(text, _)| text.to_string())
        .collect()
}

#[track_caller]
fn assert_labelled(scenario: &str, expected: &[&str]) {
    let labels = labels(scenario);
    for text in expected {
        assert!(labels.iter().any(|label| label == text), "{text} is not among {labels:?}");
    }
}

/// The specification table, as one line of text for each chip.
fn specs(screen: &Screen) -> Vec<String> {
    let lines = panel::<Generations>(screen).specs.rows.into_iter().map(|row| {
        let cells = row.cells.into_iter().map(|cell| cell.text + cell.mark);
        [row.name].into_iter().chain(cells).collect::<Vec<_>>().join(" | ")
    });
    lines.collect()
}

#[test]
fn the_timeline_shows_the_zigzag() {
    assert_labelled("", &["65.7", "137", "229", "241", "166", "560", "313", "153*", "128*"]);
    assert_labelled("", &["Each chip’s ridge (bf16): 4 rises, 4 falls", "low-cost TPUs", "large-pod TPUs"]);
    assert_labelled("dtype=fp8", &["560", "625", "916*", "1,024*"]);
    // 3,680 ÷ 1.638 and 12,600 ÷ 6.528.
    assert_labelled("ridges=fastest", &["2,247", "1,930", "int4", "fp4"]);
    assert_labelled("chips=v5e,v6e,h100", &["H100", "295"]);
}

#[test]
fn every_tpu_is_named_on_a_phone() {
    let scene = scene("view=generations", 292.0, 600.0);
    for id in NINE_TPUS.split(',') {
        assert!(texts(&scene).iter().any(|(text, _)| *text == id), "{id}");
    }
}

#[test]
fn a_shift_is_broken_into_its_causes() {
    assert_labelled("", &["peak ×4.66", "bandwidth ×2.00", "ridge ×2.33"]);
    assert_eq!(
        sentence("view=generations"),
        "From v5e to v6e, the peak grows 4.66× and bandwidth grows 2.00×, so the ridge rises 2.33×, to 560. This matmul turns memory-bound and still gets 3.4× faster."
    );
    assert!(
        sentence("view=generations&chips=v6e,v5e").ends_with("turns compute-bound and gets 3.4× slower.")
    );
}

#[test]
fn the_pair_is_at_the_selected_ops_precision() {
    // 393 ÷ 0.819 and 1,836 ÷ 1.638.
    assert_labelled("ops=matmul(m=448,k=8192,n=8192,dtype=int8)", &["ridge 480", "ridge 1,121"]);
}

#[test]
fn crossing_roofs_are_marked() {
    assert_labelled("chips=v5p,v6e", &["roofs cross at 280"]);
    for pair in ["v5p,v6e", "v6e,v5p"] {
        let said = panel::<Generations>(&screen(&format!("view=generations&chips={pair}")))
            .pair
            .unwrap()
            .crossing
            .unwrap();
        assert_eq!(said, "v5p is faster below 280 FLOP/byte, and v6e above.");
    }
    assert!(!labels("").iter().any(|label| label.contains("cross")));
}

#[test]
fn stepping_walks_the_timeline_and_keeps_other_makers_chips() {
    let mut screen = screen("view=generations&chips=v6e,7x,h100");
    let pairs = [true, true, true, true, false].map(|is_forward| {
        send::<Generations>(&mut screen, GenerationsMsg::Step { is_forward });
        chips(&screen)
    });
    assert_eq!(pairs, ["7x,8t,h100", "8t,8i,h100", "8i,h100", "8i,h100", "8t,8i,h100"]);
}

#[test]
fn picking_a_pair_loses_no_chip_of_a_long_list() {
    let mut screen = screen(&format!("view=generations&chips={NINE_TPUS}"));
    send::<Generations>(&mut screen, GenerationsMsg::Compare { is_later: true, chip: 5 });
    assert_eq!(chips(&screen), "v2,v6e,v3,v4,v5e,v5p,7x,8t,8i");
    send::<Generations>(&mut screen, GenerationsMsg::Compare { is_later: false, chip: 5 });
    assert!(chips(&screen).starts_with("v6e,v2,"));
}

#[test]
fn a_morph_starts_on_the_earlier_roof() {
    let end = draw(&mut screen("view=generations"));
    let roof = |scene: &Scene, wanted: usize| {
        let is_roof =
            |mark: &&Mark| matches!(meaning(mark), Some(OnChart::Roof { chip, .. }) if chip == wanted);
        scene.marks.iter().find(is_roof).unwrap().points.clone()
    };
    let start = end.before_morph().unwrap();
    assert_eq!(roof(&start, 1), roof(&end, 0));
    let halfway = roof(&end.eased_from(&start, 0.5), 1)[2].y;
    assert!(roof(&end, 1)[2].y < halfway && halfway < roof(&end, 0)[2].y);
    assert!(
        !start.marks.iter().any(|mark| matches!(&mark.kind, Kind::Text { text, .. } if text.contains("918")))
    );
}

#[test]
fn the_gallery_shows_floors_before_and_after() {
    let rows =
        panel::<Generations>(&screen("view=generations")).sides.into_iter().flat_map(|group| group.rows);
    let lines: Vec<_> = rows
        .map(|row| [row.name, row.verdict, row.times.unwrap_or_default(), row.change].join(" | "))
        .collect();
    assert_eq!(lines.len(), 10);
    for expected in [
        "matmul | compute → memory-bound | 305 µs → 90.9 µs | 3.4× faster",
        "1200³ matmul | compute → memory-bound | 17.5 µs → 5.27 µs | 3.3× faster",
        "Residual add | memory-bound on both | 123 µs → 61.5 µs | 2× faster",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected} is not among {lines:#?}");
    }
}

#[test]
fn the_specification_table() {
    let rows = specs(&screen("view=generations"));
    // An hour of v5e costs $1.20, and holds 3,600 s ÷ 305.2 µs runs.
    assert_eq!(
        rows[3],
        "TPU v5e | 2023 | 197 | 788 int4 | 819 | 241 | 16 GiB | 128 MiB | 1 | 1 | 0 | 4x2 | 4 × 50 | $1.20† | 305 µs | 9.83 M"
    );
    assert!(rows[8].starts_with("TPU 8i | 2026 | 1,101* | 10,100 fp4 | 8,601 | 128* | 288 GiB | 2 × 192 MiB | 2 | 2 | 0 | – | 6 × 200‡ | – |"));
    let halved = specs(&screen("view=generations&per=device"));
    assert!(
        halved[6]
            .starts_with("TPU 7x | 2025 | 1,153.5 | 2,307 fp8 | 3,690 | 313 | 96 GiB | 64 MiB | 1 | 2 | 2 |")
    );
}

#[test]
fn sorting_puts_unknowns_last_both_ways() {
    let mut screen = screen("view=generations");
    for expected in ["7x v5p v4 v6e v5e v2 v3 8t 8i", "v5e v6e v4 v5p 7x v2 v3 8t 8i"] {
        send::<Generations>(&mut screen, GenerationsMsg::Sort(SpecColumn::Price));
        let order: Vec<_> =
            specs(&screen).iter().map(|row| row.split(' ').nth(1).unwrap().to_owned()).collect();
        assert_eq!(order.join(" "), expected);
    }
}
