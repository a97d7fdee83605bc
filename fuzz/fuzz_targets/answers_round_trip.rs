#![no_main]

use std::sync::LazyLock;

use prunecheck::internal::contest::AnyCase;
use prunecheck_fuzz::{answers_round_trip, pairs};

static PAIRS: LazyLock<Vec<Vec<AnyCase>>> = LazyLock::new(pairs);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PAIRS
    .iter()
    .for_each(|cases| answers_round_trip(bytes, cases)));
