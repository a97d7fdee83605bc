//! Checks a small chess engine, as it stands and with each of three bugs:
//! `cargo run --example chess [SEED]`

mod engine;
mod position;

use std::time::Instant;

use engine::{Bug, Engine, NOISY_DEPTH};
use position::{Chess, MATE};
use prunecheck::{Check, Mismatch, Passed, Reply};

/// Random play from the opening seldom comes to a bare ending.
const ROOK_ENDING: &str = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1";

fn check(bug: Option<Bug>, seed: u64) -> Result<Passed, Mismatch<Chess>> {
    let check = Check::new(Chess::default()).starts([Chess::from_fen(ROOK_ENDING)]).seed(seed);
    let check = check.noisy_moves(|chess, &mv| chess.gain(mv) > 0).forced(Chess::is_in_check);
    let check = check.noisy_depth(NOISY_DEPTH);
    check.cases(300).depth(5).negamax().windows().wins_from_root(MATE).run_in_place(
        move || Engine::new(bug),
        |engine, chess, query| {
            let (value, best) = engine.search(chess, (query.depth, 0), query.window());
            Reply::new(value).best(best)
        },
    )
}

fn main() {
    let seed = std::env::args().nth(1).map_or(0, |seed| seed.parse().expect("a seed is a number"));
    for bug in [None, Some(Bug::AllExact), Some(Bug::UnadjustedMates), Some(Bug::WindowNotTurned)] {
        let begun = Instant::now();
        let result = check(bug, seed);
        let name = bug.map_or("no bug".to_owned(), |bug| format!("the bug {bug:?}"));
        println!("With {name}, after {:.1?}:", begun.elapsed());
        match &result {
            Ok(passed) => println!("{passed}\n"),
            Err(mismatch) => println!("{mismatch}\n"),
        }
        let is_caught = result.as_ref().is_err_and(|mismatch| mismatch.verdict().is_some());
        assert!(
            if bug.is_some() { is_caught } else { result.is_ok() },
            "that is the wrong verdict"
        );
    }
}
