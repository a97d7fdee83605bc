#![no_main]

use std::sync::LazyLock;

use prunecheck::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck_fuzz::{program_output_round_trips, two_cases};

static THREE_KINGDOM: LazyLock<Vec<ThreeKingdom>> = LazyLock::new(two_cases);
static TRIANGLE_WAR: LazyLock<Vec<TriangleWar>> = LazyLock::new(two_cases);
static CONNECT_FOUR: LazyLock<Vec<ConnectFour>> = LazyLock::new(two_cases);
static TREE: LazyLock<Vec<Tree>> = LazyLock::new(two_cases);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    program_output_round_trips(bytes, &THREE_KINGDOM);
    program_output_round_trips(bytes, &TRIANGLE_WAR);
    program_output_round_trips(bytes, &CONNECT_FOUR);
    program_output_round_trips(bytes, &TREE);
});
