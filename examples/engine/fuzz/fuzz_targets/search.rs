#![no_main]

use engine::{Engine, Technique, check, search};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(4).fuzz(bytes, || Engine::new(&Technique::ALL), search).unwrap();
});
