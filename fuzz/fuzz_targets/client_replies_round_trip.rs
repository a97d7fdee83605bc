#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    prunecheck_fuzz::client_replies_round_trip(bytes);
    prunecheck_fuzz::output_limits_hold(bytes);
});
