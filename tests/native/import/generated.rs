//! Seeded properties, on generated and damaged files.

use super::*;

/// `value` ÷ 10^`shift`, with its digits written out.
fn written(value: u64, shift: usize, point: &str, grouping: &str) -> String {
    let digits = format!("{value:0>width$}", width = shift + 1);
    let (whole, fraction) = digits.split_at(digits.len() - shift);
    let groups: Vec<_> =
        whole.as_bytes().rchunks(3).rev().map(|group| std::str::from_utf8(group).unwrap()).collect();
    format!("{}{point}{fraction}0", groups.join(grouping))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_locale_and_order_give_the_same_numbers(
        rows in prop::collection::vec([1..1u64 << 39, 1..1u64 << 39, 1..1u64 << 30], 1..5),
        separator in select(&[",", ";", "\t", "|"][..]),
        (point, grouping) in select(&[(".", ""), (".", ","), (",", "."), (",", "\u{a0}"), (",", ""), (".", "'")][..]),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        is_upper: bool,
    ) {
        let line = |cells: [String; 4]| order.map(|at| format!("\"{}\"", cells[at])).join(separator) + "\n";
        let header = line(["Name", "MFLOP", "Bytes (kB)", "Time (ms)"].map(String::from));
        let mut text = format!("My kernels\n\n{}", if is_upper { header.to_uppercase() } else { header });
        for &[flops, bytes, nanoseconds] in &rows {
            text += &line(["k".into(), written(flops, 6, point, grouping), written(bytes, 3, point, grouping), written(nanoseconds, 6, point, grouping)]);
        }
        let expected: Vec<_> = rows.iter().map(|[flops, bytes, nanoseconds]| format!("{flops} {bytes} {}", *nanoseconds as f64 / 1e9)).collect();
        prop_assert_eq!(numbers(&read(text)), expected);
    }

    #[test]
    fn no_damaged_file_panics_or_gives_a_wild_number(
        name in select(&FIXTURES[..]),
        damage in prop::collection::vec((any::<Index>(), 0..30usize, "[\\[\\]{}:,;\"'\\\\\n\r\t0-9eE.\\-é𝄞 ]{0,4}"), 1..4),
    ) {
        let mut bytes = fixture(name).into_bytes();
        for (place, cut, insert) in damage {
            let at = place.index(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), insert.bytes());
        }
        if let Ok(file) = read_model(&String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(crate::common::report(&format!("model={}", file.model)).model.unwrap().parameters, file.parameters);
        }
        match read_profile(bytes, &Choices::default()) {
            Ok(profile) => prop_assert!(profile.kernels.iter().flat_map(|each| [each.flops, each.bytes, each.seconds]).flatten().all(|value| (0.0..=1e30).contains(&value))),
            Err(message) => prop_assert!(message.len() > 15),
        }
    }
}
