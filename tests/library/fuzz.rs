//! A fuzzer's bytes, as cases of a check.

use std::fmt::Debug;

use prunecheck::{Check, Game, Mismatch, Query, Score, Trace, Verdict};

use crate::games::{Four, Wide, negamax, right, says, wide};

/// Seeded inputs of every length up to 60.
fn inputs() -> impl Iterator<Item = Vec<u8>> {
    let mut state = wide(1);
    let mut byte = move || {
        state = state.play(&1);
        state.score() as u8
    };
    (0..240).map(move |length| Vec::from_iter((0..length % 60).map(|_| byte())))
}

/// The search is told how many calls its engine has had before.
fn fuzz<G: Game + Debug>(
    check: &Check<G>,
    search: impl Fn(u32, &G, Query) -> Score + Copy,
) -> Result<(), Mismatch<G>> {
    inputs().try_for_each(|bytes| once(check, &bytes, search))
}

fn once<G: Game + Debug>(
    check: &Check<G>,
    bytes: &[u8],
    search: impl Fn(u32, &G, Query) -> Score,
) -> Result<(), Mismatch<G>> {
    check.fuzz(bytes, || 0.., |calls, game, query| search(calls.next().unwrap(), game, query))
}

fn check() -> Check<Four> {
    Check::new(Four::default()).depth(4).negamax().windows()
}

#[test]
fn right_searches_pass_on_any_bytes() {
    fuzz(&check(), |_, game, query| right(game, query)).unwrap();
    let to_the_end = Check::new(Four::default()).negamax().budget(300);
    fuzz(&to_the_end, |_, game, query| right(game, query)).unwrap();
    let wide = Check::new(wide(300)).depth(2).negamax().budget(400);
    let made = wide.generate(|seed| Wide(seed, Default::default(), 300));
    fuzz(&made, |_, game, query| {
        Trace::enter(game, query.depth, query.alpha, query.beta).leave(right(game, query))
    })
    .unwrap();
}

#[test]
fn the_bytes_reach_the_full_depth_narrow_windows_late_positions_and_later_calls() {
    type IsWrong = fn(u32, &Four, Query) -> bool;
    let bugs: [(IsWrong, &str); 4] = [
        (|_, _, query| query.depth == 4, "at depth 4"),
        (|_, _, query| query.beta < Score::MAX, "Under the window"),
        (|_, game, _| game.moves().len() < 6, "replay:"),
        (|calls, _, _| calls == 5, "earlier:"),
    ];
    for (is_wrong, shown) in bugs {
        let search = |calls, game: &Four, query| {
            right(game, query) + 5000 * Score::from(is_wrong(calls, game, query))
        };
        let found = fuzz(&check(), search).unwrap_err().to_string();
        says(&found, &["wrong-", shown, "as a test: check.replay(\""]);

        let replay = check().replay(found.rsplit('"').nth(1).unwrap());
        assert!(once(&replay, &[], search).unwrap_err().verdict().is_some());
        once(&replay, &[], |_, game, query| right(game, query)).unwrap();
    }
}

#[test]
fn each_last_byte_is_one_move() {
    let wanted = [6, 6, 0, 3].iter().fold(Four::default(), |game, column| game.play(column));
    let search =
        |_, game: &Four, query| if *game == wanted { panic!("found") } else { right(game, query) };
    let found = once(&check(), &[&[0; 4][..], &[6, 13, 0, 3]].concat(), search).unwrap_err();
    assert_eq!(
        (found.verdict(), found.position(), found.depth()),
        (Some(Verdict::Panic), &wanted, Some(1))
    );
}

#[test]
fn bytes_that_could_never_be_compared_are_no_pass() {
    let endless = Check::new(wide(4));
    says(once(&endless, &[], |_, _, _| 0).unwrap_err(), &["no verdict", ".depth("]);
    let over = Check::new(wide(0));
    says(once(&over, &[1, 2], |_, _, _| 0).unwrap_err(), &["no verdict", "nothing was compared"]);
}

#[test]
fn a_search_that_looks_deeper_than_it_is_told_is_told_at_least_one() {
    let deeper = |_, game: &Four, query: Query| {
        assert!(query.depth > 0);
        negamax(game, query.depth + 2, query.alpha, query.beta)
    };
    fuzz(&check().depth(2).extra_depth(2..=2), deeper).unwrap();
}
