#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| prunecheck_fuzz::shrink_steps_are_legal(bytes));
