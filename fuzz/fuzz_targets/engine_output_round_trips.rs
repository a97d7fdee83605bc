#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    prunecheck_fuzz::engine_output_round_trips(&text);
    prunecheck_fuzz::transcript_round_trips(&text);
});
