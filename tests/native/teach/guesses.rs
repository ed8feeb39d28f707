//! Guesses as people type them.

use proptest::prelude::*;
use roofline_playground::teach::{Amount, Kind};

const SIX_MB: Amount = Amount { value: 6e6, kind: Kind::Bytes };
const MICROSECONDS: Amount = Amount { value: 501e-6, kind: Kind::Seconds };
const TWICE: Amount = Amount { value: 2.0, kind: Kind::Ratio };
const BATCH: Amount = Amount { value: 128.0, kind: Kind::Count };
const RIDGE: Amount = Amount { value: 241.0, kind: Kind::Intensity };
const RATE: Amount = Amount { value: 4.095e12, kind: Kind::Rate };

#[test]
fn words_around_a_number_are_understood() {
    let cases: &[(Amount, f64, &[&str])] = &[
        (
            SIX_MB,
            6e6,
            &["6", "6 million", "6 Million bytes", "six million", "6 megabytes", "6M", "6 MB.", "6 x 10^6"],
        ),
        (SIX_MB, 6e6, &["6,000,000", "6 000 000 bytes", "6\u{a0}MB", "about 6 MB in all", "6,000 kB", "6e6"]),
        (SIX_MB, 1.5e9, &["1.5 billion", "1,5 billion bytes", "1.5 gigabytes"]),
        (SIX_MB, 1e6, &["a million"]),
        (Amount { value: 135e3, ..SIX_MB }, 135e3, &["135", "135000", "135 thousand"]),
        (
            MICROSECONDS,
            500e-6,
            &["500 microseconds", "about 500", "~500", "≈ 500 µs", "roughly 500 usec", "500."],
        ),
        (
            MICROSECONDS,
            500e-6,
            &["0.5 milliseconds", "0.5 msec", "500ish", "500 or so", "500 us at best", "t = 500"],
        ),
        (
            MICROSECONDS,
            500e-6,
            &["0.0005 seconds", "Approx. 500", "500 micro-seconds", "1/2 ms", "five hundred"],
        ),
        (
            TWICE,
            2.0,
            &[
                "2X",
                "2x",
                "x2",
                "×2",
                "2 times",
                "2 times faster",
                "twice",
                "twice as fast",
                "2-fold",
                "200%",
            ],
        ),
        (TWICE, 2.0, &["a factor of 2", "About 2×."]),
        (
            BATCH,
            128.0,
            &["batch 128", "k=128", "m = 128", "at a batch of 128", "Batch size: 128", "128 rows"],
        ),
        (BATCH, 16.0, &["16 hops", "sixteen"]),
        (RIDGE, 240.0, &["240 FLOP/byte", "240 FLOPs per byte", "ridge 240", "240 flops a byte"]),
        (RIDGE, 0.25, &["1/4 FLOP/byte", "1 / 4", ".25", "0,25"]),
        (RATE, 4.1e12, &["4.1", "4.1 teraflops", "4.1 trillion", "4.1 TFLOPs per second", "4,100 GFLOP/s"]),
        (Amount { value: 0.8, kind: Kind::Share }, 0.4, &["40%", "40", "40 percent"]),
    ];
    for &(answer, value, texts) in cases {
        for text in texts {
            let guess = answer.read_guess(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!((guess.value / value - 1.0).abs() < 1e-9 && guess.note.is_none(), "{text}: {guess:?}");
        }
    }
}

#[test]
fn bits_are_read_as_bits_and_said_to_be() {
    for (text, unit) in [("6 Mb", "Mb"), ("6Mbit", "Mbit"), ("6 megabits", "megabits")] {
        let guess = SIX_MB.read_guess(text).unwrap();
        let note = format!("“{unit}” was read as bits, so your answer is 750 kB. A capital B is bytes.");
        assert_eq!((guess.value, guess.note), (750e3, Some(note)));
    }
}

#[test]
fn what_has_no_one_meaning_is_refused() {
    for text in [
        "",
        "lots",
        "about",
        "minus 5",
        "not 500",
        "-5",
        "0",
        "1/0",
        "400-500",
        "5 MB",
        "500 or 600",
        "1.2.3",
    ] {
        assert!(MICROSECONDS.read_guess(text).is_err(), "{text}");
    }
    assert_eq!(MICROSECONDS.read_guess("5 MB").err().unwrap(), "“MB” is not a unit for this. Try µs.");
}

proptest! {
    #![proptest_config(crate::common::generate::seeded(512))]

    #[test]
    fn any_text_is_a_number_above_zero_or_an_error(text in "(about |k=|[0-9.,/e ]|10\\^|million|µ|İ|×|\\PC){0,12}") {
        for answer in [SIX_MB, MICROSECONDS, TWICE, RATE] {
            match answer.read_guess(&text) {
                Ok(guess) => prop_assert!(guess.value.is_normal() && guess.value > 0.0),
                Err(error) => prop_assert!(!error.is_empty()),
            }
        }
    }
}
