//! What a wrong solver's answers are said to be like.

use std::fmt::Debug;

use prunecheck::{Check, Game, Query, Reply, Score, Side};

use crate::games::{Wide, negamax, right, says, wide};

fn finding<R: Into<Reply<u64>>>(solver: impl FnMut(&Wide, Query) -> R) -> String {
    let check = Check::new(wide(4)).depth(4).cases(500).negamax();
    check.run(solver).unwrap_err().to_string()
}

fn worths<G: Game + Debug>(game: &G, depth: u32) -> Vec<Score> {
    game.moves().iter().map(|mv| -negamax(&game.play(mv), depth - 1, -999, 999)).collect()
}

/// The solver is right on two positions in three, so that no known fault fits.
fn at_times(wrong: fn(&Wide, u32) -> Score) -> String {
    finding(
        |game, query| if game.0 % 3 == 0 { wrong(game, query.depth) } else { right(game, query) },
    )
}

/// Minimax in which min keeps its first move.
fn stuck(game: &Wide, depth: u32) -> Score {
    let mut values = (1..=4).map(|mv| stuck(&game.play(&mv), depth - 1));
    match game.1 {
        _ if depth == 0 => game.score(),
        Side::First => values.max().unwrap(),
        Side::Second => values.next().unwrap(),
    }
}

#[test]
fn a_known_fault_is_named_on_any_game_but_not_with_a_second_bug() {
    let found = finding(|game, query| stuck(game, query.depth) * game.1.sign());
    says(found, &["matches `min-keeps-first` on all", "Replace the minimiser's"]);

    let found = finding(|game, query| {
        stuck(game, query.depth) * game.1.sign() + Score::from(game.0 % 9 == 1)
    });

    assert!(!found.contains("matches"), "{found}");
}

#[test]
fn nothing_is_said_of_a_bug_that_is_like_none() {
    let second_best = |game: &Wide, depth| {
        let mut worths = worths(game, depth);
        worths.sort_unstable();
        worths[2]
    };
    for found in
        [at_times(second_best), at_times(|game, depth| negamax(game, depth, -999, 999) + 1)]
    {
        assert!(!found.contains("pattern:"), "{found}");
    }
}

#[test]
fn an_infinite_answer_is_explained_and_no_other() {
    let hint = "what a best value started at";
    says(finding(|_, _| f64::NEG_INFINITY), &[hint]);
    assert!(!finding(|_, _| -9999.0).contains(hint));
}

#[test]
fn a_convention_that_explains_a_finding_is_named() {
    let found = finding(|game, query| right(game, query) * game.1.sign());
    says(found, &["convention:", "drop `.negamax()`"]);
}
