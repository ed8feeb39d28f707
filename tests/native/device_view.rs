//! The “Your machine” view, given the messages that the page would send.

use crate::common::played::{Played, QUIET};
use crate::common::{assert_has, draw, in_lines, panel, said, screen, send, texts};
use roofline_playground::app::Screen;
use roofline_playground::scenario::{chip_call, print_list};
use roofline_playground::views::device::{Device, DeviceMsg, EXAMPLE, judge_ridge};
use roofline_playground::{Picture, render_svg};

fn chips(played: Played) -> String {
    print_list(&mut played.survey().unwrap().chips(None).iter().map(chip_call), ',')
}

fn measured(link: &str) -> Screen {
    let mut screen = screen(link);
    send::<Device>(&mut screen, DeviceMsg::Measured(chips(QUIET)));
    screen
}

fn ran(screen: &mut Screen, time: &str, is_naive: bool) {
    let panel = panel::<Device>(screen);
    let op = panel.run.unwrap().op.replace(')', &format!(",seconds={time})"));
    send::<Device>(screen, DeviceMsg::Ran { op, is_naive, spread: 0.02, chip: panel.fingerprint.unwrap() });
}

fn names(screen: &Screen) -> Vec<String> {
    screen.app().cx().analysis.chips.iter().map(|chip| chip.short_name.clone()).collect()
}

#[test]
fn neither_the_example_nor_a_measurement_under_way_changes_the_link() {
    let mut screen = screen("view=device");
    let link = screen.app().link().to_owned();
    assert!(panel::<Device>(&screen).is_example && !link.contains("cpu"));
    for found in [String::new(), chips(QUIET)] {
        send::<Device>(&mut screen, DeviceMsg::Progress(found.clone()));
        assert_has(said(&screen), "not final");
        assert_eq!(
            texts(&draw(&mut screen)).iter().any(|(text, _)| text.contains("192 GFLOP/s")),
            !found.is_empty()
        );
    }
    send::<Device>(&mut screen, DeviceMsg::Stopped);
    assert_eq!(screen.app().link(), link);
    assert_has(said(&screen), "Example CPU");
}

#[test]
fn a_measurement_joins_the_chips_and_takes_the_place_of_the_last() {
    let mut screen = measured("view=device");
    assert_eq!(names(&screen), ["Measured CPU", "Measured core", "v5e", "v6e"]);
    // 2 · 64 · 1024² FLOPs at 192 GFLOP/s.
    assert_has(said(&screen), "compute-bound on Measured CPU, and takes an estimated 699 µs");
    ran(&mut screen, "1ms", false);
    let first = screen.app().link().to_owned();
    send::<Device>(&mut screen, DeviceMsg::Measured(chips(Played { lost: 0.5, ..QUIET })));
    assert_eq!((names(&screen).len(), panel::<Device>(&screen).runs.len()), (4, 0));
    assert_has(said(&screen), "This roof is rough: its spread is 50%.");
    screen.update(|app| app.undo());
    assert_eq!(screen.app().link(), first);
}

#[test]
fn runs_stay_on_the_chart_and_in_the_link() {
    let mut shown = measured("view=device&ops=square_matmul(n=512)");
    for (time, is_naive) in [("9s", true), ("139.8ms", true), ("2ms", false)] {
        ran(&mut shown, time, is_naive);
    }
    // 2 · 512³ FLOPs at 192 GFLOP/s take 1.398 ms.
    assert_has(
        said(&shown),
        "The naive run took 140 ms, 1% of the roof’s speed. The tuned run took 2.00 ms, 69.9% of",
    );
    let mut reopened = screen(shown.app().link());
    assert_eq!((said(&reopened), draw(&mut reopened)), (said(&shown), draw(&mut shown)));
    insta::assert_binary_snapshot!(
        "device.svg",
        in_lines(&render_svg(shown.app().link(), &Picture::default()).unwrap())
    );
    ran(&mut shown, "1ms", false);
    assert_has(panel::<Device>(&shown).remark.unwrap(), "can pass a measured roof");
    send::<Device>(&mut shown, DeviceMsg::Choose("triad".into()));
    assert!(!said(&shown).contains("run took") && panel::<Device>(&shown).runs.len() == 2);
    send::<Device>(&mut shown, DeviceMsg::ClearRuns);
    assert_has(shown.app().link(), "&ops=triad(n=20000000)&");
}

#[test]
fn a_measurement_says_that_it_has_set_the_precision_of_the_other_chips() {
    let remark = |screen: &Screen| panel::<Device>(screen).remark;
    let mut shown = measured("view=device&chips=h100");
    assert_has(shown.app().link(), "dtype=fp32");
    assert_has(remark(&shown).unwrap(), "fp32, so every view now uses it");
    ran(&mut shown, "1ms", false);
    assert_eq!(remark(&shown), None);
    assert_eq!(remark(&measured("view=device&chips=h100&dtype=fp64")), None);
    assert_eq!(remark(&screen(&format!("view=device&dtype=fp32&chips={EXAMPLE}"))), None);
}

#[test]
fn an_op_that_cannot_be_run_says_why() {
    assert_has(panel::<Device>(&measured("view=device&ops=fft(n=64)")).remark.unwrap(), "no kernel");
    let on_tpu = panel::<Device>(&screen(&format!("view=device&chips=v5e,{EXAMPLE}")));
    assert!(on_tpu.run.is_none() && on_tpu.remark.is_some());
}

#[test]
fn a_guess_at_the_ridge_is_compared_with_it() {
    let judged = |guess| judge_ridge(guess, "mine(fp32_peak=200G,bandwidth=50GB/s)");
    assert_eq!(judged("40").unwrap(), "You guessed 40. The ridge of mine is 4.00, which is 10× lower.");
    assert_has(judged("4,5").unwrap(), "close");
    assert_eq!([judged("0"), judged("lots")], [None, None]);
}
