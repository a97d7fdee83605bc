//! `cargo test --release -- --nocapture`

use engine::{Engine, Technique, check, search, variants};
use proptest::proptest;
use proptest::test_runner::Config;

#[test]
fn each_technique_is_right_and_the_table_saves_nodes() {
    let gains = check(5).cases(100).gains(variants(), |on| Engine::new(on), search).unwrap();
    println!("{gains}");
    assert!(gains.nodes("+ Table").unwrap() < gains.nodes("+ MiddleFirst").unwrap());
}

proptest! {
    // A finding has its own line to replay it, so proptest need not save it.
    #![proptest_config(Config { failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_search_is_right(bytes in prunecheck::fuzz_bytes()) {
        check(4).fuzz(&bytes, || Engine::new(&Technique::ALL), search)?;
    }
}
