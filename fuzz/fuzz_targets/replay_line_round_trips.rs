#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    prunecheck_fuzz::replay_line_round_trips(&String::from_utf8_lossy(bytes));
});
