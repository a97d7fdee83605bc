#![no_main]

use std::sync::LazyLock;

use prunecheck::internal::contest::AnyCase;
use prunecheck_fuzz::{pairs, program_output_round_trips};

static PAIRS: LazyLock<Vec<Vec<AnyCase>>> = LazyLock::new(pairs);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PAIRS
    .iter()
    .for_each(|cases| program_output_round_trips(bytes, cases)));
