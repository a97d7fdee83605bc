#![no_main]

use prunecheck::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck_fuzz::program_output_round_trips;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    program_output_round_trips::<ThreeKingdom>(bytes);
    program_output_round_trips::<TriangleWar>(bytes);
    program_output_round_trips::<ConnectFour>(bytes);
    program_output_round_trips::<Tree>(bytes);
});
