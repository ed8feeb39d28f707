//! Undo and redo: what is one step, what is none, and what restarts or carries the history.

use crate::common::{app, control, draw, open_file, press, screen, send, set, sheet, show, type_op};
use roofline_playground::app::{Answer, App, Document, Press, Screen};
use roofline_playground::controls::ControlMsg;
use roofline_playground::import::Choices;
use roofline_playground::views::first_view;
use roofline_playground::views::network::{Network, NetworkMsg, Topic};

fn with_batch(m: u32) -> String {
    format!("chips=v5e,v6e&ops=matmul(m={m},k=8192,n=8192)")
}

/// Every link that undoing passes through, oldest first and the present last. It then redoes them.
fn past(screen: &mut Screen) -> Vec<String> {
    let mut links = vec![screen.app().link().to_owned()];
    while screen.app().can_undo() {
        screen.update(App::undo);
        links.insert(0, screen.app().link().into());
    }
    for link in &links[1..] {
        screen.update(App::redo);
        assert_eq!(screen.app().link(), link);
    }
    links
}

/// Moves the handle by each of these many pixels from where it was, and does not let go.
fn drag(screen: &mut Screen, moves: &[f64]) {
    let grip = draw(screen).handles[0].rect.center();
    assert!(screen.grab(grip, Some(0), 12.0));
    for pixels in moves {
        let before = screen.app().link().to_owned();
        screen.drag_to(grip.x + pixels);
        assert_ne!(screen.app().link(), before);
    }
}

#[test]
fn a_drag_is_one_step() {
    let (mut screen, mut links) = (screen(""), vec![with_batch(448)]);
    for _ in 0..2 {
        drag(&mut screen, &[-20.0, -60.0, -40.0]);
        screen.release(false);
        links.push(screen.app().link().into());
    }
    assert_eq!(past(&mut screen), links);
}

#[test]
fn a_held_key_is_one_step_and_each_stroke_is_another() {
    let mut screen = screen("");
    for is_repeat in [false, true, true, false, false, true] {
        assert!(screen.press(0, Press::Halve, false, is_repeat));
    }
    assert_eq!(past(&mut screen), [448, 56, 28, 7].map(with_batch));
}

#[test]
fn a_spell_of_typing_is_one_step() {
    let mut screen = screen("");
    ["1", "12", "128"].into_iter().for_each(|text| type_op(&mut screen, "m", text));
    screen.calm();
    ["", "6", "64"].into_iter().for_each(|text| type_op(&mut screen, "m", text));
    ["5", "51"].into_iter().for_each(|text| type_op(&mut screen, "k", text));
    let last = "chips=v5e,v6e&ops=matmul(m=64,k=51,n=8192)".into();
    assert_eq!(past(&mut screen), [with_batch(448), with_batch(128), with_batch(64), last]);
}

#[test]
fn what_changes_nothing_costs_no_redo() {
    let nothings: [fn(&mut Screen); 7] = [
        |screen| {
            drag(screen, &[-50.0]);
            screen.release(true);
        },
        |screen| {
            drag(screen, &[-50.0]);
            assert!(screen.escape());
        },
        |screen| {
            ["1", "1e3", "1e30"].into_iter().for_each(|text| type_op(screen, "m", text));
            screen.calm();
        },
        |screen| set(screen, "slice", "7x"),
        |screen| assert_eq!(screen.update(|app| app.mend("chips=v9")), Answer::Refused),
        |screen| open_file(screen, "empty.csv", b"", &Choices::default()),
        |screen| show(screen, "roofline"),
    ];
    for (at, nothing) in nothings.into_iter().enumerate() {
        let mut screen = screen("");
        press(&mut screen, 0, "PageUp");
        screen.update(App::undo);
        nothing(&mut screen);
        let app = screen.app();
        assert_eq!((app.link(), app.can_undo(), app.can_redo()), (&*with_batch(448), false, true), "{at}");
        screen.update(App::redo);
        assert_eq!(screen.app().link(), with_batch(896), "{at}");
    }
}

#[test]
fn a_change_after_an_undo_ends_the_redo() {
    let mut screen = screen("");
    press(&mut screen, 0, "PageUp");
    screen.update(App::undo);
    press(&mut screen, 0, "PageDown");
    assert!(!screen.app().can_redo());
    screen.update(App::redo);
    assert_eq!(past(&mut screen), [448, 224].map(with_batch));
}

#[test]
fn undoing_a_wrong_entry_takes_back_that_entry_alone() {
    let mut screen = screen("");
    press(&mut screen, 0, "PageUp");
    ["1", "1e30"].into_iter().for_each(|text| type_op(&mut screen, "m", text));
    screen.update(App::undo);
    assert_eq!((screen.app().link(), screen.app().drafts.all()), (&*with_batch(896), &[][..]));
}

#[test]
fn a_tab_a_views_key_and_reset_are_steps() {
    let mut screen = screen("");
    press(&mut screen, 0, "PageUp");
    show(&mut screen, "network");
    send::<Network>(&mut screen, NetworkMsg::Topic(Topic::Path));
    control(&mut screen, ControlMsg::Reset);
    let network = |m| format!("view=network&{}", with_batch(m));
    let expected =
        [with_batch(448), with_batch(896), network(896), network(896) + "&topic=path", network(448)];
    assert_eq!(past(&mut screen), expected);
}

#[test]
fn undo_brings_back_a_profile() {
    let mut screen = screen("");
    open_file(&mut screen, "large.csv", sheet(300).as_bytes(), &Choices::default());
    control(&mut screen, ControlMsg::Reset);
    let kernels =
        |screen: &Screen| screen.app().document().large_dataset().map(|set| set.profile.kernels.len());
    assert_eq!(kernels(&screen), None);
    screen.update(App::undo);
    assert_eq!(kernels(&screen), Some(300));
}

#[test]
fn the_page_and_the_author_restart_the_history_and_the_reader_does_not() {
    type Opening = fn(&mut App) -> Answer;
    let openings: [(Opening, bool); 4] = [
        (|app| app.load("dtype=fp8"), false),
        (|app| app.configure(&[("dtype".into(), Some("fp8".into()))]), false),
        (|app| app.mend("dtype=fp8"), true),
        (|app| app.load(&with_batch(896)), true),
    ];
    for (at, (opening, can_undo)) in openings.into_iter().enumerate() {
        let mut screen = screen("");
        press(&mut screen, 0, "PageUp");
        assert_eq!((screen.update(opening), screen.app().can_undo()), (Answer::Accepted, can_undo), "{at}");
    }
}

#[test]
fn the_last_two_hundred_steps_are_kept() {
    let mut screen = screen(&with_batch(1));
    (0..205).for_each(|_| assert!(screen.press(0, Press::Up, true, false)));
    screen.calm();
    assert_eq!(past(&mut screen), (6..=206).map(with_batch).collect::<Vec<_>>());
}

#[test]
fn another_entry_point_takes_over_the_past_the_future_and_the_home() {
    let mut light = Screen::new(first_view());
    light.update(|app| app.configure(&[("ops".into(), Some("matmul(m=1,k=8192,n=8192)".into()))]));
    (0..3).for_each(|_| press(&mut light, 0, "PageUp"));
    light.update(App::undo);
    // By way of plain data, as between two wasm modules.
    let handoff = serde_json::to_string(&light.update(App::hand_off)).unwrap();
    let mut full = screen("");
    assert_eq!(full.update(|app| app.take_over(serde_json::from_str(&handoff).unwrap())), Some(()));
    assert_eq!(full.app().link(), with_batch(4));
    full.update(App::redo);
    assert_eq!(past(&mut full), [1, 2, 4, 8].map(with_batch));
    control(&mut full, ControlMsg::Reset);
    assert_eq!(full.app().link(), with_batch(1));
}

#[test]
fn a_handoff_that_makes_no_sense_changes_nothing() {
    for handoff in [
        r#"{"home":"","steps":[],"present":0}"#,
        r#"{"home":"","steps":["dtype=fp8"],"present":1}"#,
        r#"{"home":"","steps":["dtype=fp8","chips=v9"],"present":0}"#,
    ] {
        let mut app = app("");
        assert_eq!(app.take_over(serde_json::from_str(handoff).unwrap()), None, "{handoff}");
        assert_eq!(*app.document(), Document::default());
    }
}
