//! Which calls of a search count against it, and what is said of one that does not repeat.

use std::time::Duration;

use prunecheck::{Check, Query, Reply, Verdict};

use crate::games::{Wide, right, says, verdict, wide};

fn check() -> Check<Wide> {
    Check::new(wide(3)).depth(4).negamax()
}

#[test]
fn a_right_answer_that_comes_after_the_timeout_fails() {
    let slow = |game: &_, query| {
        std::thread::sleep(Duration::from_millis(5));
        right(game, query)
    };
    let check = check().cases(1).timeout(Duration::from_millis(1));
    assert_eq!(verdict(check.run(slow)), Some(Verdict::TimeLimit));
}

#[test]
fn only_an_engines_first_call_has_its_nodes_weighed() {
    let counting = |first: u64, later: u64| {
        let search = move |calls: &mut u32, game: &Wide, query: Query| {
            *calls += 1;
            Reply::from(right(game, query)).nodes(if *calls == 1 { first } else { later })
        };
        verdict(check().windows().run_fresh(|| 0, search))
    };
    assert_eq!((counting(1, 2000), counting(2000, 1)), (None, Some(Verdict::LostPruning)));
}

#[test]
fn a_wrong_value_is_shown_in_place_of_the_wrong_bound_that_follows_from_it() {
    for seed in 0..8 {
        let found = check().windows().seed(seed).run(|game, query| right(game, query) + 999);
        assert_eq!(verdict(found), Some(Verdict::WrongAnswer));
    }
}

#[test]
fn a_failure_that_does_not_repeat_stands_and_says_so() {
    let mut error = 1;
    let once = check().run(|game, query| right(game, query) + std::mem::take(&mut error));
    let mismatch = once.unwrap_err();
    assert_eq!(mismatch.verdict(), Some(Verdict::WrongAnswer));
    says(mismatch, &["answered differently"]);
}

#[test]
fn a_crash_counts_where_the_position_is_too_large_for_the_reference() {
    let level = Check::new(wide(300)).score_by(|_, _| 0).depth(7).cases(12);
    let crashes = |_: &Wide, query: Query| {
        assert!(query.depth < 7, "too deep");
        0
    };
    assert_eq!(verdict(level.run(crashes)), Some(Verdict::Panic));
}
