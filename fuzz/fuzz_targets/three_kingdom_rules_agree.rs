#![no_main]

use prunecheck::internal::games::ThreeKingdom;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| prunecheck_fuzz::rules_agree::<ThreeKingdom>(bytes));
