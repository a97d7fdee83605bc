//! What a finding says, and what can be done with it.

use prunecheck::{Check, Game, Mismatch, Query, Score, Side, Verdict};

use crate::games::{Wide, negamax, right, says, wide};

fn check() -> Check<Wide> {
    Check::new(wide(30)).depth(2).cases(200).negamax()
}

/// Is wrong only for the second player, at depth 2, and seldom at the start.
fn wrong(game: &Wide, query: Query) -> Score {
    right(game, query)
        + Score::from(game.1 == Side::Second && query.depth == 2 && game.0.is_multiple_of(3))
}

#[test]
fn values_are_in_the_solvers_own_view_with_the_best_moves_and_the_best_line() {
    let mismatch = check().run(wrong).unwrap_err();
    let game = mismatch.position();
    let value = negamax(game, 2, -999, 999);
    assert_eq!(mismatch.expected().unwrap().to_i64(), Some(value.into()));
    assert_eq!(mismatch.actual(), Some((value + 1).into()));
    let is_best = |mv: &_| negamax(&game.play(mv), 1, -999, 999) == -value;
    let best = Vec::from_iter(game.moves().into_iter().filter(is_best));
    let listed = String::from_iter(best.iter().map(|mv| format!("{mv} → {value} (best), ")));
    says(mismatch.to_string(), &[&format!("{listed}and {} others", 30 - best.len())]);
    assert!(best.iter().any(|mv| format!("{mismatch:#}").contains(&format!("best line: [{mv}, "))));
    says(&mismatch, &[&format!("after:     [{}, ", mismatch.moves()[0])]);
}

#[test]
fn the_replay_line_asks_that_one_case() {
    let found = check().seed(3).run(wrong).unwrap_err();
    let message = found.to_string();
    let replay = check().replay(message.split('"').nth(1).unwrap());
    let mut asked = Vec::new();
    let passed = replay.run(|game, query| {
        asked.push((game.clone(), query.depth));
        right(game, query)
    });
    assert_eq!((passed.unwrap().compared, asked), (1, vec![(found.position().clone(), 2)]));
    let again: Mismatch<Wide> = replay.run(wrong).unwrap_err();
    assert_eq!((again.verdict(), again.moves()), (Some(Verdict::WrongAnswer), found.moves()));
}

#[test]
fn a_replay_line_that_does_not_fit_is_named() {
    for (case, why) in [
        ("", "nothing was compared"),
        ("abc", "not as a check prints it"),
        ("0aB/2/0", "not as a check prints it"),
        ("0a/2/6", "not as a check prints it"),
        ("7a/2/0", "no start 7"),
        ("0aCa/2/0", "move 2 cannot be played"),
        ("0a/0/0", "no move to search"),
    ] {
        says(check().replay(case).run(right).unwrap_err(), &["no verdict", why]);
    }
}

#[cfg(feature = "report")]
#[test]
fn a_run_is_saved_as_json_and_a_page_over_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let saving = check().save_to(folder.path());
    saving.run(right).unwrap();
    let mismatch = saving.run(wrong).unwrap_err();
    says(&mismatch, &["saved:", "check-Wide-2.html"]);
    says(read("check-Wide.json"), &["\"compared\": 200", "\"findings\": []"]);
    says(read("check-Wide-2.json"), &["\"verdict\": \"wrong-answer\"", ".replay("]);
    says(read("check-Wide-2.html"), &[&format!("{:?}", mismatch.position())]);

    let blocked = check().save_to(folder.path().join("check-Wide.json"));
    says(blocked.run(right).unwrap_err(), &["cannot write", "200 positions agree"]);
    says(blocked.run(wrong).unwrap_err(), &["wrong-answer", "not saved: cannot write"]);
}
