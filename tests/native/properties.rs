//! What must hold for every scenario.

use crate::common::counted::check_counted;
use crate::common::generate::{self, ALL_HOMES, seeded};
use crate::common::{parse, report, run};
use proptest::prelude::*;
use proptest::sample::select;
use roofline_playground::analysis::{Case, Reach};
use roofline_playground::scenario::Scenario;
use roofline_playground::units::Intensity;

/// Checks the crossover against trying every value from the least up, and doublings beyond.
/// Says whether the op does cross over.
fn check_crossover(text: &str) -> Result<bool, TestCaseError> {
    let analysis = parse(text).unwrap().scenario.analyze();
    let (op, chip) = (&analysis.ops[0].op, &analysis.chips[0]);
    let Some(crossover) = analysis.case(0, 0).crossover() else { return Ok(false) };
    let passes = |value: f64| {
        Case::new(&op.with_varied(value), chip, analysis.dtype)
            .fused(analysis.ops[0].handover)
            .run()
            .is_compute_bound()
    };
    let (least, most) = op.varied_range();
    let end = crossover.value.map_or(most, |value| value - 1.0);
    let tried = (0..2500).map(|step| least.ceil() + f64::from(step));
    let tried = tried
        .chain((0..50).map(|back| end - f64::from(back)))
        .chain((0..160).map(|step| 1.19f64.powi(step).round()));
    for value in tried.filter(|value| (least..=end).contains(value) && end < 2f64.powi(53)) {
        prop_assert!(!passes(value), "{value} is compute-bound, before {crossover:?}");
    }
    prop_assert!(crossover.value.is_none_or(passes) && crossover.is_exact);
    Ok(crossover.value.is_some())
}

#[test]
fn the_crossover_is_the_smallest() {
    check_counted(400, 0.15, (generate::chip(), generate::op(ALL_HOMES)), |(chip, op)| {
        check_crossover(&format!("chips={chip}&ops={op}"))
    });
}

#[test]
fn the_crossover_is_the_smallest_when_fused() {
    let ops = [generate::op(&["hbm"]), generate::op(&["hbm"])];
    check_counted(400, 0.15, (generate::chip(), ops), |(chip, ops)| {
        check_crossover(&format!("chips={chip}&ops={}&fuse=true", ops.join(";")))
    });
}

#[test]
fn the_crossover_is_the_smallest_with_tiles_and_padding() {
    let chip = select(&["v4", "v5e", "v6e", "7x"][..]);
    let (shape, tile) = ([300..9000u32, 300..9000, 300..9000], [100..2000u32, 100..2000]);
    let cases = (chip, shape, tile, any::<bool>(), select(&["m", "k", "n"][..]));
    check_counted(400, 0.3, cases, |(chip, [m, k, n], [tile_m, tile_n], pad, vary)| {
        let tiles = format!("tile_m={tile_m},tile_n={tile_n},pad={pad}");
        let oblong =
            check_crossover(&format!("chips={chip}&ops=matmul(m={m},k={k},n={n},{tiles},vary={vary})"))?;
        let square = check_crossover(&format!("chips={chip}&ops=square_matmul(n=1,{tiles})"))?;
        Ok(oblong && square)
    });
}

#[test]
fn the_floor_is_never_below_any_one_time() {
    check_counted(400, 0.5, generate::scenario(), |text| {
        let mut has_floor = false;
        for run in report(&text).ops.iter().flat_map(|op| &op.on) {
            let Some(seconds) = run.seconds else { continue };
            prop_assert!(seconds.is_finite() && run.flop_rate.unwrap().is_finite());
            prop_assert!(run.times.0.iter().all(|(_, time)| *time <= seconds));
            prop_assert!(seconds <= run.serial_seconds.unwrap());
            has_floor = true;
        }
        Ok(has_floor)
    });
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn printing_and_parsing_round_trip(text in generate::scenario()) {
        let document = parse(&text).unwrap();
        prop_assert_eq!(parse(&document.to_string()).unwrap(), document);
    }

    #[test]
    fn attention_pairs_match_a_count(queries in 1..40u32, earlier in 0..40u32, window in 1..90u32) {
        let keys = queries + earlier;
        let sees = |query: u32, key: u32| key <= earlier + query && earlier + query - key < window;
        let pairs = (0..queries).map(|query| (0..keys).filter(|&key| sees(query, key)).count()).sum::<usize>();
        let read = (0..keys).filter(|&key| (0..queries).any(|query| sees(query, key))).count();
        let op = format!("ops=attention(q_len={queries},kv_len={keys},window={window},heads=1,head_dim=1,dtype=int8)");
        prop_assert_eq!(report(&op).ops[0].flops, Some(4.0 * pairs as f64));
        prop_assert_eq!(run(&op).bytes, Some(2.0 * f64::from(queries) + 2.0 * read as f64));
    }

    #[test]
    fn solving_gives_a_valid_op(op in generate::op(ALL_HOMES), power in -3.0..7.0f64) {
        let mut scenario = Scenario::parse(&format!("ops={op}")).unwrap();
        let (value, _) = Reach::new(scenario.analyze().case(0, 0)).solve(Intensity(10f64.powf(power)));
        scenario.ops[0] = scenario.ops[0].with_varied(value);
        prop_assert_eq!(Scenario::parse(&scenario.to_string()), Ok(scenario));
    }

    #[test]
    fn solving_lands_on_a_reachable_intensity(m in 1..3000u32, k in 512..9000u32, n in 512..9000u32) {
        let intensity = |m: f64| m * f64::from(k * n) / (m * f64::from(k + n) + f64::from(k * n));
        let analysis = Scenario::parse(&format!("ops=matmul(m=7,k={k},n={n})")).unwrap().analyze();
        let (value, limit) = Reach::new(analysis.case(0, 0)).solve(Intensity(intensity(f64::from(m))));
        prop_assert!(limit.is_none() && (intensity(value) / intensity(f64::from(m)) - 1.0).abs() < 0.005);
    }

    #[test]
    fn no_damaged_scenario_panics(
        text in generate::scenario(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[(),;=&%\"\\\\#0-9e.\\-é𝄞 ]{0,3}"), 1..4),
    ) {
        let mut chars: Vec<char> = text.chars().collect();
        for (place, cut, insert) in damage {
            let at = place.index(chars.len());
            chars.splice(at..(at + cut).min(chars.len()), insert.chars());
        }
        match roofline_playground::analyze(&chars.into_iter().collect::<String>()) {
            Ok(report) => prop_assert!(parse(&report.scenario).is_ok()),
            Err(problems) => prop_assert!(problems.0.iter().all(|problem| problem.message.len() > 10)),
        }
    }

    #[test]
    fn no_text_at_all_panics(key in select(&["", "chips=", "ops=add(n=", "chips=v5e(peak=", "dtype="][..]), text in "\\PC{0,30}") {
        let outcome = roofline_playground::analyze(&format!("{key}{text})"));
        prop_assert!(outcome.map_or_else(|problems| !problems.0.is_empty(), |report| !report.chips.is_empty()));
    }
}
