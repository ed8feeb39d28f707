//! A seeded random walk through everything that a user can do.

use crate::common::generate::{self, seeded};
use crate::common::{act, draw, panel, screen};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use roofline_playground::keyword::Keyword;
use roofline_playground::scenario::{Scenario, View};
use roofline_playground::view::{Action, Point, Screen, typical_width};

const NUMBERS: &str = "|0|1|2|3|8|64|4096|0.5|1e12|1e30|x";
const DTYPES: &str = "|fp64|fp32|bf16|int8|fp4";
const TIERS: &str = "sram|hbm|host|disk|auto|nearer|farther";
const KEYS: &[&str] = &["ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End", "Escape"];
const FILES: &[&str] = &["sheet.csv", "xprof.json", "ncu-long.csv", "ncu-wide.csv", "config.json"];
const TASKS: &[[&str; 2]] =
    &[["place", "intensity"], ["place", "ridge"], ["estimate", "seconds"], ["pick", "bound"]];

/// Arguments and texts that mean something to an action, in pairs of lists. Noise alone would mostly be refused.
fn vocabulary(action: Action) -> &'static [[&'static str; 2]] {
    match action {
        Action::Set | Action::KeyField => &[
            ["slice", "|1|4|8|64|4x4|2x2x1|4x4x8|1152|9600|7x"],
            ["slices|focus|a|b", NUMBERS],
            ["dtype", DTYPES],
            ["per|figures|ridges", "|device|textbook|fastest"],
        ],
        Action::OpField => &[
            ["m|k|n|bytes|flops|seconds|window|tile_m|calls|name", NUMBERS],
            ["dtype|w_dtype", DTYPES],
            ["w_in|x_in", TIERS],
            ["vary|shard|axes|over", "|k|n|data|fsdp|tensor|x|xy|z|dcn|d2d"],
        ],
        Action::ModelField => &[
            ["batch|context|tensor", NUMBERS],
            ["phase", "prefill|decode|train"],
            ["w_dtype|kv_dtype|expert_dtype", DTYPES],
            ["weights_in|kv_in|optimizer_in|activations_in", "|host"],
        ],
        Action::ChipField | Action::FigureField => {
            &[["peak|bandwidth|capacity|name|efficiency|overhead|sram_capacity|link_bandwidth", NUMBERS]]
        }
        Action::Show => &[["roofline|generations|memory|network|model|measure|lessons", ""]],
        Action::Load => &[["", "|view=model|view=measure|chips=v9|ops="]],
        Action::ToggleChip => &[["v2|v4|v5e|7x|8t|8i|h100|l4|mi300x|trainium2", ""]],
        Action::AddOp | Action::ReplaceOp => {
            &[["point|attention|copy|moe|all_to_all|custom", "point|attention|copy|all_reduce|matmul"]]
        }
        Action::Move | Action::Put => &[["0|1|2", TIERS], [TIERS, ""]],
        Action::Tile => &[["halve|double|suggested|none", ""]],
        Action::ToggleFusion | Action::Example => &[["chain|attention|small-batch", ""]],
        Action::Topic => &[["fabric|collective|layer|path", ""]],
        Action::Shard => &[["data|fsdp|tensor", ""]],
        Action::Preset => &[["", "mixtral-8x7b|deepseek-v3|gpt2-large|llama-3.1-70b|x"]],
        Action::Correct => &[["1|2|3|decimal", "ignored|GFLOP|ns|calls|m|comma"]],
        _ => &[[NUMBERS, NUMBERS]],
    }
}

#[derive(Clone, Debug)]
enum Step {
    Act(Action, [Index; 3]),
    Show(&'static str),
    Press(&'static str, bool),
    Drag(Index, f64, bool),
    Touch(Index),
    Open(&'static str),
}

fn step() -> impl Strategy<Value = Step> {
    let fields = [Action::Set, Action::OpField, Action::ModelField];
    prop_oneof![
        12 => (select(Action::ALL), any::<[Index; 3]>()).prop_map(|(action, picks)| Step::Act(action, picks)),
        4 => (select(fields.to_vec()), any::<[Index; 3]>()).prop_map(|(action, picks)| Step::Act(action, picks)),
        2 => select(View::NAMES).prop_map(Step::Show),
        3 => (select(KEYS), any::<bool>()).prop_map(|(key, is_fine)| Step::Press(key, is_fine)),
        3 => (any::<Index>(), -50.0..950.0, any::<bool>()).prop_map(|(handle, x, undo)| Step::Drag(handle, x, undo)),
        3 => any::<Index>().prop_map(Step::Touch),
        1 => select(FILES).prop_map(Step::Open),
    ]
}

fn check(screen: &mut Screen, size: Point) {
    let marks = screen.scene(size, None, &typical_width).marks.clone();
    let shown = format!("{marks:?} {:?} {:?}", panel(screen), screen.overlay());
    let wild = ["NaN", "(inf)", "\"inf", " inf ", " inf,", " inf\""].iter().find_map(|word| shown.find(word));
    assert_eq!(
        wild.map(|at| String::from_utf8_lossy(&shown.as_bytes()[at.saturating_sub(200)..at + 3])),
        None
    );
    let scenario = screen.state().public_scenario();
    assert_eq!(Scenario::parse(&scenario.to_string()).as_ref(), Ok(scenario));
}

fn take(screen: &mut Screen, step: Step, size: Point) {
    let scene = screen.scene(size, None, &typical_width).clone();
    let is_of_task =
        |action| matches!(action, Action::Answer | Action::Retry | Action::GiveUp | Action::Load);
    let has_task = screen.state().task().is_some();
    match step {
        // A task shows no other controls.
        Step::Act(action, _) if has_task && !is_of_task(action) => {}
        Step::Show(_) | Step::Open(_) if has_task => {}
        Step::Act(action, [pair, argument, text]) => {
            let word = |list: &'static str, pick: Index| *pick.get(&list.split('|').collect::<Vec<_>>());
            let [arguments, texts] = *pair.get(vocabulary(action));
            act(screen, action, word(arguments, argument), word(texts, text));
        }
        Step::Show(view) => act(screen, Action::Show, view, ""),
        Step::Press(key, is_fine) => _ = screen.press(screen.state().selected, key, is_fine),
        Step::Drag(handle, x, is_undone) if !scene.handles.is_empty() => {
            let handle = handle.get(&scene.handles);
            screen.grab(handle.rect.centre(), Some(handle.op), 12.0);
            screen.drag_to(x);
            check(screen, size);
            screen.release(is_undone);
        }
        Step::Touch(mark) if !scene.marks.is_empty() => {
            let at = mark.get(&scene.marks).centre();
            screen.point_at(Some(at), 22.0);
            check(screen, size);
            screen.tap(at, 22.0);
        }
        Step::Open(name) => screen.update(|state| {
            state.open_file(name, std::fs::read(format!("tests/fixtures/{name}")).unwrap(), false);
            while state.read_on() {}
        }),
        Step::Drag(..) | Step::Touch(_) => {}
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_run_of_actions_breaks_the_screen_or_its_link(
        start in prop_oneof![Just(String::new()), generate::scenario()],
        size in select(&[Point { x: 900.0, y: 600.0 }, Point { x: 300.0, y: 330.0 }][..]),
        task in prop::option::weighted(0.15, select(TASKS)),
        steps in prop::collection::vec(step(), 1..40),
    ) {
        let mut screen = screen(&start);
        if let Some([manner, ask]) = task {
            screen.update(|state| state.pose(manner, ask, ""));
        }
        for step in steps {
            take(&mut screen, step, size);
            check(&mut screen, size);
        }
    }
}

#[test]
fn a_handle_cannot_take_a_scenario_past_its_limit() {
    for moved in ["ops=add(n=9)", "view=model&model=gpt2-large(batch=9)"] {
        let named = |length: usize| format!("chips=v5e(name={})&{moved}", "x".repeat(length));
        let spare = 65_536 - Scenario::parse(&named(1)).unwrap().to_string().len();
        let mut screen = screen(&named(1 + spare));
        let before = screen.state().scenario.clone();
        screen.press(0, "PageUp", false);
        draw(&mut screen);
        assert_eq!(screen.state().scenario, before);
        assert!(screen.state().remark.as_ref().unwrap().contains("64 KiB"));
    }
}
