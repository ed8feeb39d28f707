#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if roofline_playground::import::read_model(text).is_ok() {
        roofline_playground_fuzz::open(text.as_bytes());
    }
});
