#![no_main]

use prunecheck::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck_fuzz::shrink_steps_are_legal;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    shrink_steps_are_legal::<ThreeKingdom>(bytes);
    shrink_steps_are_legal::<TriangleWar>(bytes);
    shrink_steps_are_legal::<ConnectFour>(bytes);
    shrink_steps_are_legal::<Tree>(bytes);
});
