#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut screen = roofline_playground::view::Screen::default();
    if screen.update(|state| state.load(text)) {
        roofline_playground_fuzz::check(&mut screen);
        assert!(roofline_playground::analyze(text).is_ok());
    }
});
