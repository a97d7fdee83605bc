//! A search that reports its nodes is shown the first that is wrong.

use std::collections::HashMap;
use std::fmt::Debug;

use prunecheck::{Check, Game, Mismatch, Passed, Query, Score, Trace, Verdict};

use crate::games::{Four, Wide, says, wide};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    /// These four are made where so much depth is left.
    Guesses(u32),
    CutsEarly(u32),
    KeepsLast(u32),
    SkipsDepth(u32),
    PlaysIllegally,
    NeverSearchesAgain,
    LeafSign,
    /// A lower bound is overstated. Its parent drops that move anyway, so no answer changes.
    Boasts,
}

/// Fail-soft principal variation search.
fn search(bug: Bug, game: &Wide, depth: u32, mut alpha: Score, beta: Score) -> Score {
    let trace = Trace::enter(game, depth, alpha, beta);
    if depth == 0 || bug == Bug::Guesses(depth) {
        return trace.leave(game.score() * if bug == Bug::LeafSign { 1 } else { game.1.sign() });
    }
    let below = if bug == Bug::SkipsDepth(depth) { depth - 2 } else { depth - 1 };
    let last = if bug == Bug::PlaysIllegally && depth == 2 { 5 } else { 4 };
    let mut best = -Score::MAX;
    for mv in 1..=last {
        let after = |alpha: Score, beta: Score| -search(bug, &game.play(&mv), below, -beta, -alpha);
        let mut value = after(alpha, if mv == 1 { beta } else { alpha + 1 });
        if mv > 1 && alpha < value && value < beta && bug != Bug::NeverSearchesAgain {
            value = after(alpha, beta);
        }
        best = if bug == Bug::KeepsLast(depth) { value } else { best.max(value) };
        alpha = alpha.max(value);
        if alpha >= beta || (bug == Bug::CutsEarly(depth) && mv == 3) {
            break;
        }
    }
    let boast = if bug == Bug::Boasts && best >= beta && depth == 1 { 1 } else { 0 };
    trace.leave(best + boast)
}

fn check(bug: Bug, depth: u32) -> Result<Passed, Mismatch<Wide>> {
    let check = Check::new(wide(4)).depth(depth).cases(150).negamax();
    check.run(|game, query| search(bug, game, query.depth, query.alpha, query.beta))
}

#[test]
fn each_kind_of_wrong_node_is_told_from_the_others() {
    for (bug, cause) in [
        (Bug::Guesses(2), "returned without searching"),
        (Bug::CutsEarly(2), "never tried 4, which is better"),
        (Bug::KeepsLast(2), "combined its children wrongly"),
        (Bug::SkipsDepth(2), "to depth 0, where 1 is left"),
        (Bug::PlaysIllegally, "searched an illegal move"),
        (Bug::NeverSearchesAgain, "took a child's bound for a value"),
        (Bug::LeafSign, "did not return its score"),
    ] {
        says(check(bug, 4).unwrap_err(), &["breaks its window's contract", cause]);
    }
}

#[test]
fn a_node_that_is_wrong_only_at_the_full_depth_is_found_in_a_long_trace() {
    says(
        check(Bug::CutsEarly(8), 8).unwrap_err(),
        &["is the root\n", "depth 8,", "not tried: 4 →"],
    );
}

#[test]
fn a_fault_that_does_not_reach_the_root_is_a_finding() {
    let found = check(Bug::Boasts, 2).unwrap_err();
    assert_eq!(found.verdict(), Some(Verdict::WrongNode), "{found}");
    assert_eq!(found.actual().unwrap().to_i64(), found.expected().unwrap().to_i64().map(|v| v + 1));
    says(found, &["is after [", "depth 1,", "children:"]);
}

/// Fail-hard, with strict cut-offs and a table that trusts deeper entries.
fn odd(
    table: &mut HashMap<Four, (u32, Score)>,
    game: &Four,
    depth: u32,
    window: [Score; 2],
) -> Score {
    let ([mut alpha, beta], moves) = (window, game.moves());
    let trace = Trace::enter(game, depth, alpha, beta);
    match table.get(game) {
        _ if depth == 0 || moves.is_empty() => {
            return trace.leave(game.score() * game.side_to_move().sign());
        }
        Some(&(searched, value)) if searched >= depth => return trace.leave(value),
        _ => {}
    }
    for mv in moves.iter().rev() {
        alpha = alpha.max(-odd(table, &game.play(mv), depth - 1, [-beta, -alpha]));
        if alpha > beta {
            return trace.leave(beta);
        }
    }
    if window[0] < alpha && alpha < beta {
        table.insert(game.clone(), (depth, alpha));
    }
    trace.leave(alpha)
}

#[test]
fn right_searches_pass_and_say_how_many_nodes_were_judged() {
    let passed = check(Bug::None, 5).unwrap();
    assert!(passed.inner_nodes > passed.compared && passed.to_string().contains("inner nodes"));

    let four = Check::new(Four::default()).depth(4).cases(150).negamax().windows();
    let deepening = four.run_fresh(HashMap::new, |table, game, query| {
        let rounds =
            (1..=query.depth).map(|depth| odd(table, game, depth, [query.alpha, query.beta]));
        rounds.fold(0, |_, value| value)
    });
    assert!(deepening.unwrap().inner_nodes > 0);

    let below_the_root = Check::new(wide(4)).depth(3).cases(50).negamax().run(|game, query| {
        let worth = |mv| -search(Bug::None, &game.play(&mv), query.depth - 1, -999, 999);
        (1..=4).map(worth).max().unwrap()
    });
    assert!(below_the_root.unwrap().inner_nodes > 0);
}

/// Plain negamax, whose nodes are reported as `report` says.
fn reporting<T: Debug>(
    game: &Wide,
    depth: u32,
    report: fn(&Wide, u32) -> (T, u32, Score),
) -> Score {
    let (position, told, offset) = report(game, depth);
    let trace = Trace::enter(&position, told, -999, 999);
    let values =
        (1..=4).filter(|_| depth > 0).map(|mv| -reporting(&game.play(&mv), depth - 1, report));
    trace.leave(values.max().unwrap_or(game.score() * game.1.sign()) + offset) - offset
}

#[test]
fn a_right_search_whose_trace_does_not_fit_gets_no_verdict() {
    fn declines<T: Debug>(report: fn(&Wide, u32) -> (T, u32, Score), why: &str) {
        let check = Check::new(wide(4)).depth(3).cases(50).negamax();
        let outcome = check.run(|game, query| reporting(game, query.depth, report)).unwrap_err();
        assert_eq!(outcome.verdict(), None, "{outcome}");
        says(outcome, &["every answer is right", why]);
    }
    declines(|game, depth| ((game.clone(), depth), depth, 0), "no legal move leads to");
    declines(|game, depth| (game.clone(), depth, 300), "counts its values in another way");
    declines(|game, depth| (game.clone(), depth + 7, 0), "the depth that is left");
}

#[test]
fn nodes_may_take_another_view_than_the_answer_does() {
    let for_max = Check::new(wide(4)).depth(4).cases(100);
    let turned = |bug| {
        move |game: &Wide, query: Query| game.1.sign() * search(bug, game, query.depth, -999, 999)
    };
    assert!(for_max.run(turned(Bug::None)).unwrap().inner_nodes > 0);
    says(for_max.run(turned(Bug::CutsEarly(3))).unwrap_err(), &["never tried 4"]);
}

#[test]
fn deepening_in_a_check_with_no_depth_is_not_blamed() {
    let late = (0..36).fold(Four::default(), |game, ply| {
        game.play(&(ply / 12 * 2 + [0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 1][ply as usize % 12]))
    });
    let outcome = Check::new(late).cases(30).negamax().run(|game, _| {
        (1..=6).fold(0, |_, depth| odd(&mut HashMap::new(), game, depth, [-9999, 9999]))
    });
    says(outcome.unwrap_err(), &["no verdict: every answer is right", "stops at a depth"]);
}

#[test]
fn a_fuzzer_is_told_of_a_trace_that_does_not_fit() {
    let check = Check::new(wide(4)).depth(3).negamax();
    let report = |game: &Wide, depth| (game.clone(), depth, 300);
    let fuzzed = check.fuzz(&[0; 4], || (), |_, game, query| reporting(game, query.depth, report));
    says(fuzzed.unwrap_err(), &["every answer is right", "counts its values in another way"]);
}
