#![no_main]

use roofline_playground::import::{Opened, read_model};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(config) = read_model(text) {
        roofline_playground_fuzz::open(Opened::Config(config));
    }
});
