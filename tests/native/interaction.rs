//! Drags, keys and forms, and the words that they bring up.

use crate::common::{NINE_TPUS, control, draw, panel, screen, sentence, show, type_op};
use roofline_playground::app::{Press, Screen};
use roofline_playground::chart::{Offset, Size, typical_width};
use roofline_playground::controls::ControlMsg;
use roofline_playground::views::lessons::Lessons;
use roofline_playground::views::memory::Memory;
use roofline_playground::views::roofline::Roofline;

const DECODE: &str = "attention(q_len=1,kv_len=8192,batch=8,heads=32,kv_heads=8,head_dim=128)";

fn ops(screen: &Screen) -> String {
    screen.app().link().split_once("ops=").unwrap().1.into()
}

/// Takes the first op's handle and moves it, without letting go, to each intensity in turn.
fn drag(op: &str, intensities: &[f64]) -> Screen {
    let mut screen = screen(&format!("ops={op}"));
    let scene = draw(&mut screen);
    let start = scene.frame.x.pinned(screen.app().cx().op().unwrap().intensity_on(0));
    let grip = scene.handles[0].rect.center().offset(20.0, 0.0);
    assert!(screen.grab(grip, Some(0), 12.0));
    for &intensity in intensities {
        screen.drag_to(grip.x + scene.frame.x.at(intensity) - start);
        assert_eq!(draw(&mut screen).frame, scene.frame, "the axes are frozen");
    }
    screen
}

#[test]
fn dragging_solves_for_the_chosen_dimension() {
    // m·4096 ÷ (m + 4096) = 124.1 at m = 128, and n ÷ 3 = 100 at n = 300.
    assert_eq!(ops(&drag("matmul(m=448,k=8192,n=8192)", &[124.1])), "matmul(m=128,k=8192,n=8192)");
    assert_eq!(ops(&drag("square_matmul(n=1200)", &[100.0])), "square_matmul(n=300)");
    assert_eq!(
        ops(&drag("matmul(m=8192,k=448,n=8192,vary=k)", &[124.1])),
        "matmul(m=8192,k=128,n=8192,vary=k)"
    );
    assert_eq!(
        ops(&drag("custom(flops=1G,bytes=10M,vary=bytes)", &[10.0])),
        "custom(flops=1GFLOP,bytes=100MB,vary=bytes)"
    );
    assert_eq!(ops(&drag("point(intensity=100)", &[12.34])), "point(intensity=12.3)");
}

#[test]
fn an_op_that_can_go_no_further_says_why() {
    let said = [
        ("add(n=1024)", 100.0),
        (DECODE, 100.0),
        ("copy(bytes=1MB)", 100.0),
        ("matmul(m=448,k=1024,n=1024)", 5000.0),
        ("matmul(m=448,k=8192,n=8192)", 0.5),
        ("moe(tokens=64,d_model=4096,d_ff=4096,experts=8,top_k=2,vary=top_k)", 5000.0),
    ]
    .map(|(op, intensity)| {
        let screen = drag(op, &[intensity]);
        format!("{op} → {}\n    {}", ops(&screen), screen.app().remark.as_ref().expect(op))
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn dragging_attention_down_to_one_query_keeps_its_dimension() {
    let screen = drag("attention(q_len=64,kv_len=8192,heads=8,head_dim=128)", &[0.5]);
    assert_eq!(ops(&screen), "attention(q_len=1,kv_len=8192,heads=8,head_dim=128,vary=q_len)");
}

#[test]
fn a_measurement_goes_with_its_shape_and_comes_back_with_it() {
    let op = "square_matmul(n=300,seconds=1ms)";
    assert_eq!(ops(&drag(op, &[200.0])), "square_matmul(n=600)");
    assert_eq!(ops(&drag(op, &[200.0, 100.0])), op);
    let mut cancelled = drag(op, &[200.0]);
    cancelled.release(true);
    assert_eq!(ops(&cancelled), op);
}

#[test]
fn keys_step_along_round_shapes() {
    let mut screen = screen("");
    let steps = [
        ("ArrowRight", false),
        ("ArrowUp", false),
        ("ArrowRight", true),
        ("ArrowLeft", false),
        ("ArrowDown", false),
        ("PageDown", false),
        ("Home", false),
        ("ArrowLeft", false),
    ];
    let batches = steps.map(|(key, is_fine)| {
        assert!(screen.press(0, Press::of_key(key).unwrap(), is_fine, false));
        screen.app().document().scenario.ops[0].varied_value()
    });
    assert_eq!(batches, [480.0, 512.0, 513.0, 512.0, 480.0, 240.0, 1.0, 1.0]);
    assert_eq!(Press::of_key("Tab"), None);
}

#[test]
fn a_refused_field_keeps_its_text_and_applies_once_it_can() {
    let mut screen = screen("ops=moe(tokens=1,d_model=1,d_ff=1,experts=8,top_k=2)");
    type_op(&mut screen, "top_k", "16");
    type_op(&mut screen, "tokens", "1,024");
    assert_eq!(ops(&screen), "moe(tokens=1024,d_model=1,d_ff=1,experts=8,top_k=2)");
    let field = panel::<Roofline>(&screen).op.unwrap().form.unwrap().basic.remove(4);
    assert_eq!(field.value, "16");
    assert!(field.error.unwrap().contains("cannot be more than experts"));
    type_op(&mut screen, "experts", "64");
    assert_eq!(ops(&screen), "moe(tokens=1024,d_model=1,d_ff=1,experts=64,top_k=16)");
    assert!(screen.app().drafts.all().is_empty());
}

#[test]
fn an_entry_that_ends_wrong_undoes_its_first_keystrokes() {
    let mut screen = screen("");
    for (typed, batch) in [(["1", "1e", "1e3", "1e30"], 448), (["1", "1e", "1e2", "1e2"], 100)] {
        typed.into_iter().for_each(|text| type_op(&mut screen, "m", text));
        screen.calm();
        assert_eq!(ops(&screen), format!("matmul(m={batch},k=8192,n=8192)"));
    }
}

#[test]
fn a_number_that_lacks_its_unit_is_queried_at_its_field() {
    let panel = panel::<Memory>(&screen("view=memory&chips=v6e(disk_bandwidth=2)"));
    let field = panel.tiers[3].link.field.clone().unwrap();
    assert_eq!(field.error.unwrap(), "That is read as 2 B/s. Did you mean 2GB/s?");
}

#[test]
fn a_button_that_would_break_a_limit_says_so() {
    let mut screen = screen(&format!("chips={}", ["v5e"; 32].join(",")));
    control(&mut screen, ControlMsg::ToggleChip("v6e".into()));
    assert_eq!(screen.app().document().scenario.chips.len(), 32);
    assert!(screen.app().notice.as_ref().unwrap().problems.to_string().contains("limit is 32"));
}

#[test]
fn sentences() {
    let scenarios = [
        "",
        "chips=v6e,v5e",
        "chips=v5e",
        "chips=v5p,v6e&ops=point(intensity=200)",
        "ops=matmul(m=8,k=8192,n=8192,name=qkv)",
        "ops=square_matmul(n=8192)",
        "chips=v5e,v5e",
        "chips=v5e,v6e,7x",
        &format!("chips={NINE_TPUS}"),
        "ops=add(n=16Mi)",
        "ops=softmax(rows=4096,cols=4096)",
        "ops=copy(bytes=20GB)",
        "chips=v5e,h100&dtype=fp64",
        "dtype=fp64",
        "chips=v6e&ops=matmul(m=64,k=4096,n=4096,w_in=host)",
        "chips=v4&ops=matmul(m=64,k=1024,n=1024,w_in=vmem)",
        "chips=v6e(efficiency=0.8)",
        "ops=custom(flops=1T,bytes=0)",
        "ops=",
        "chips=v6e,7x&per=device",
        "chips=8t",
        "view=generations&chips=7x,8t&per=device",
        "view=generations&ops=matmul(m=448,k=8192,n=8192,dtype=int8)",
    ];
    insta::assert_snapshot!(scenarios.map(|text| format!("{text}\n    {}", sentence(text))).join("\n"));
}

#[test]
fn a_held_handle_never_leaps() {
    let (mut screen, size) = (screen("view=memory"), Size::new(347.0, 330.0));
    let handle = |screen: &mut Screen| screen.scene(size, None, &typical_width).handles[0].rect.center();
    let mut last = handle(&mut screen);
    screen.grab(last, Some(0), 22.0);
    for x in (40..last.x as u32).rev() {
        screen.drag_to(x.into());
        let now = handle(&mut screen);
        assert!((now.y - last.y).abs() < 20.0, "{last:?} to {now:?}");
        last = now;
    }
}

#[test]
fn the_course_keeps_its_place_through_another_view() {
    let mut screen = screen("lesson=roof");
    for (view, lesson) in [("model", None), ("lessons", Some("roof")), ("lessons", None)] {
        show(&mut screen, view);
        assert_eq!(screen.app().document().params::<Lessons>().lesson.as_deref(), lesson);
    }
}

#[test]
fn the_form_follows_an_op_that_a_drag_selects() {
    let mut screen = screen("ops=add(n=8);square_matmul(n=512)");
    let at = draw(&mut screen).handles[1].rect.center();
    screen.grab(at, Some(1), 12.0);
    screen.drag_to(at.x + 50.0);
    assert!(!screen.panel().unwrap().is_mid_drag, "the first panel of a drag is whole");
    assert_eq!(panel::<Roofline>(&screen).op.unwrap().form.unwrap().kinds.unwrap().value, "square_matmul");
}
