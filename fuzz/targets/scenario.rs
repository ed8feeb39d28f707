#![no_main]

use roofline_playground::app::{Answer, Screen};
use roofline_playground::views::every_view;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut screen = Screen::new(every_view());
    if screen.update(|app| app.load(text)) == Answer::Accepted {
        roofline_playground_fuzz::check(&mut screen);
        assert!(roofline_playground::analyze(text).is_ok());
    }
});
