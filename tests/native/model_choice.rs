//! The Model view: what fits, and what is kept from one model to the next.

use crate::common::*;
use roofline_playground::app::Screen;
use roofline_playground::controls::{ControlMsg, Entry};
use roofline_playground::export::{csv, table};
use roofline_playground::views::model::ModelView;
use serde_json::json;

const CONFIG: &str = r#"{"model_type":"llama","hidden_size":2048,"num_hidden_layers":2}"#;
const QUANTIZED: &str =
    r#"{"model_type":"llama","hidden_size":1024,"quantization_config":{"quant_method":"awq","bits":4}}"#;
const BESIDE: &str = r#"{"producer":{"name":"modelopt"},"quantization":{"quant_algo":"FP8","kv_cache_quant_algo":"FP8","exclude_modules":["lm_head"]}}"#;

fn model(screen: &Screen) -> String {
    screen.app().link().split_once("&model=").unwrap().1.into()
}

fn memory(link: &str, holding: &str) -> f64 {
    *report(link).model.unwrap().on[0].memory.get(holding).unwrap()
}

#[test]
fn a_cache_has_eight_bits_unless_it_is_given_fewer() {
    let bytes = |link: &str| report(link).model.unwrap().kv_bytes_per_token;
    assert_eq!(bytes("dtype=fp4&model=llama-3.1-8b"), 65_536.0);
    assert_eq!(bytes("dtype=int4&model=llama-3.1-8b"), 65_536.0);
    assert_eq!(bytes("dtype=fp4&model=llama-3.1-8b(kv_dtype=fp4)"), 32_768.0);
}

#[test]
fn training_holds_the_weights_that_it_reads() {
    assert_eq!(memory("model=llama-3.1-8b(phase=train,w_dtype=int4)", "weights"), 8_030_261_248.0 / 2.0);
    assert_eq!(memory("dtype=fp32&model=llama-3.1-8b(phase=train)", "weights"), 8_030_261_248.0 * 4.0);
}

#[test]
fn what_does_not_fit_has_no_speed_or_price_and_a_way_to_fit() {
    let mut screen = screen("view=model&chips=v6e&model=llama-3.1-70b(batch=16)");
    assert_has(said(&screen), "It would fit on 8 chips, with tensor-parallel 8.");
    set(&mut screen, "slice", "8");
    assert_has(said(&screen), "each chip holds a whole copy");
    assert_has(said(&screen), "It would fit with tensor-parallel 8.");
    assert_lacks(said(&screen), "a second");
    assert_lacks(&shown::<ModelView>(&screen)["results"]["facts"], "$");
    assert!(csv(screen.app()).lines().nth(1).unwrap().ends_with(",false,,,,false,,,,,,,,chip"));
    tell::<ModelView>(&mut screen, json!("makeFit"));
    let step = report(screen.app().link()).model.unwrap().on.remove(0);
    assert_has(
        csv(screen.app()),
        &format!(
            ",true,{},{},{},",
            step.seconds.unwrap(),
            step.tokens_per_second.unwrap(),
            step.cost_per_million_tokens.unwrap()
        ),
    );
}

#[test]
fn the_command_answers_for_the_model() {
    let text = table(&app("chips=h100&model=llama-3.1-8b"));
    assert_has(&text, "Llama 3.1 8B, 8,030,261,248 parameters");
    assert_has(&text, "Tokens/s");
    assert_lacks(&text, "matmul ");
    assert_has(table(&app("chips=h100&model=llama-3.1-8b&ops=add(n=8)")), "add ");
}

#[test]
fn a_chip_that_cannot_form_the_slice_is_named() {
    let mut screen = screen("view=model&chips=h100&slice=2&model=llama-3.1-8b(tensor=2)");
    control(&mut screen, ControlMsg::ToggleChip("v5p".into()));
    assert_has(&screen.app().notice.as_ref().unwrap().problems, "TPU v5p cannot form a slice of 2");
}

#[test]
fn a_typed_slice_narrows_the_model_by_what_it_ends_as() {
    for (keystrokes, width) in [(&["4"][..], "tensor=4"), (&["1", "16"], "tensor=8")] {
        let mut screen = screen("view=network&chips=v5e&slice=8&model=llama-3.1-8b(tensor=8)");
        for text in keystrokes {
            control(&mut screen, ControlMsg::KeyField(Entry { key: "slice".into(), text: (*text).into() }));
        }
        assert_has(model(&screen), width);
        assert_has(screen.app().link(), &format!("slice={}&", keystrokes.last().unwrap()));
    }
}

#[test]
fn the_readers_precisions_and_their_model_outlast_a_preset() {
    let mut screen = screen("view=model");
    tell::<ModelView>(&mut screen, json!({ "field": { "key": "w_dtype", "text": "int8" } }));
    drop_file(&mut screen, "config.json", CONFIG);
    let own = screen.app().link().to_owned();
    assert!(model(&screen).contains("hidden_size=2048") && model(&screen).contains("w_dtype=int8"));
    tell::<ModelView>(&mut screen, json!({ "preset": "qwen3-8b" }));
    assert_has(model(&screen), "qwen3-8b(w_dtype=int8");
    assert_lacks(&shown::<ModelView>(&screen)["workings"], "The config leaves");
    let mut reloaded = crate::common::screen(screen.app().link());
    tell::<ModelView>(&mut reloaded, json!({ "preset": "" }));
    assert_eq!(reloaded.app().link(), own);
}

#[test]
fn a_files_precisions_go_with_the_file() {
    let (mut direct, mut roundabout) = (screen("view=model"), screen("view=model"));
    drop_file(&mut roundabout, "config.json", QUANTIZED);
    let quantized = model(&roundabout);
    tell::<ModelView>(&mut roundabout, json!({ "preset": "qwen3-8b" }));
    assert_lacks(model(&roundabout), "dtype");
    tell::<ModelView>(&mut roundabout, json!({ "preset": "" }));
    assert_eq!(model(&roundabout), quantized);
    for screen in [&mut direct, &mut roundabout] {
        drop_file(screen, "config.json", CONFIG);
    }
    assert_eq!(direct.app().link(), roundabout.app().link());
}

#[test]
fn a_quantisation_is_dropped_before_or_after_its_config() {
    let (mut before, mut after) = (screen("view=model"), screen("view=model"));
    for (screen, files) in [(&mut before, [BESIDE, CONFIG]), (&mut after, [CONFIG, BESIDE])] {
        files.into_iter().for_each(|text| drop_file(screen, "a.json", text));
    }
    assert_has(model(&after), "dtype=fp8,w_dtype=fp8,head_dtype=bf16");
    assert_eq!(before.app().link(), after.app().link());
}

#[test]
fn notes_go_when_an_author_gives_another_model() {
    let mut screen = screen("view=model");
    drop_file(&mut screen, "config.json", CONFIG);
    let other = model(&screen).replace("hidden_size=2048", "hidden_size=4096");
    screen.update(|app| app.configure(&[("model".into(), Some(other))]));
    assert_lacks(screen.app().link(), "notes=");
}

#[test]
fn a_slice_that_another_chip_forces_is_said_to_be() {
    // 141 GB of weights fit two H100s of 80 GiB, and the least slice of 7x is four chips.
    let said_on = |chips| {
        said(&screen(&format!("view=model&chips={chips}&model=llama-3.1-70b(batch=16,context=1024)")))
    };
    assert_has(said_on("h100,7x"), "It would fit on 4 chips, with tensor-parallel 2. Alone it needs only 2,");
    assert_has(said_on("h100,a100"), "It would fit on 2 chips");
    assert_lacks(said_on("h100,a100"), "Alone");
}

#[test]
fn the_way_to_fit_is_one_that_people_would_take() {
    for (keys, way) in [
        ("chips=m4max&model=llama-3.1-70b", "with q8_0 weights."),
        ("chips=h100&model=gpt-oss-120b", "with mxfp4 experts."),
        ("chips=h200&model=deepseek-v3(tensor=8)", "with fp8 weights."),
        (
            "chips=h100&model=llama-3.1-70b(phase=train,batch=512,context=8192)",
            "on 16 chips, fully sharded 16 ways, in ",
        ),
        // 128 chips hold its weights once, but not each chip's copy of the latent projections too.
        ("chips=v5e&model=kimi-k2", "on 256 chips, with tensor-parallel 64, with pipeline"),
    ] {
        let mut screen = screen(&format!("view=model&{keys}"));
        assert_has(said(&screen), &format!("It would fit {way}"));
        tell::<ModelView>(&mut screen, json!("makeFit"));
        assert!(report(screen.app().link()).model.unwrap().on[0].fits, "{keys}");
    }
}
