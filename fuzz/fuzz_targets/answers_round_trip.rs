#![no_main]

use std::sync::LazyLock;

use prunecheck::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck_fuzz::{answers_round_trip, two_cases};

static THREE_KINGDOM: LazyLock<Vec<ThreeKingdom>> = LazyLock::new(two_cases);
static TRIANGLE_WAR: LazyLock<Vec<TriangleWar>> = LazyLock::new(two_cases);
static CONNECT_FOUR: LazyLock<Vec<ConnectFour>> = LazyLock::new(two_cases);
static TREE: LazyLock<Vec<Tree>> = LazyLock::new(two_cases);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    answers_round_trip(bytes, &THREE_KINGDOM);
    answers_round_trip(bytes, &TRIANGLE_WAR);
    answers_round_trip(bytes, &CONNECT_FOUR);
    answers_round_trip(bytes, &TREE);
});
