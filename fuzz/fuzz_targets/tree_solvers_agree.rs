#![no_main]

use prunecheck::internal::games::Tree;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| prunecheck_fuzz::solvers_agree::<Tree>(bytes));
