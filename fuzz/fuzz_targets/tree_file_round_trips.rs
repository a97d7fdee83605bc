#![no_main]

use prunecheck::internal::games::{TicTacToe, Tree};
use prunecheck_fuzz::file_round_trips;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    file_round_trips::<Tree>(bytes);
    // The format of a game that has only its rules is too small for a target of its own.
    file_round_trips::<TicTacToe>(bytes);
});
