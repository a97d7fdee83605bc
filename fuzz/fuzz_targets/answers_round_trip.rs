#![no_main]

use prunecheck::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck_fuzz::answers_round_trip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    answers_round_trip::<ThreeKingdom>(bytes);
    answers_round_trip::<TriangleWar>(bytes);
    answers_round_trip::<ConnectFour>(bytes);
    answers_round_trip::<Tree>(bytes);
});
