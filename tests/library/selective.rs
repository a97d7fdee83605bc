//! Searches that leave plain minimax on purpose. None of these can be watched, as one in Python can.

use prunecheck::{Check, Game, Mismatch, Passed, Query, Score, Trace, Verdict};

use crate::Endless;
use crate::games::says;

#[derive(Clone, Copy, Default)]
struct Search {
    /// The most long steps that it takes past its depth.
    noisy: u32,
    /// Whether a long step uses no depth, where it lands on a multiple of 3.
    extends: bool,
    bug: Option<Bug>,
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    WindowNotTurned,
    /// It tries one move alone.
    AtTheFullDepth,
    ChoosesTheWorst,
}

const DEPTH: u32 = 4;
const QUIESCENT: Search = Search { noisy: 2, extends: false, bug: None };

fn is_long(_: &Endless, step: &i32) -> bool {
    *step > 1
}

fn is_extended(game: &Endless, step: &i32) -> bool {
    *step == 5 && (game.0 + step) % 3 == 0
}

impl Search {
    fn value(self, game: &Endless, depth: u32, alpha: Score, beta: Score) -> Score {
        let trace = Trace::enter(game, depth, alpha, beta);
        let mut best = if depth == 0 { game.score() * game.1.sign() } else { -1000 };
        for step in game.moves() {
            if best >= beta || (depth == 0 && (self.noisy == 0 || !is_long(game, &step))) {
                continue;
            }
            let (alpha, beta) = match self.bug {
                Some(Bug::WindowNotTurned) if depth == 0 => (alpha, beta),
                _ => (-beta, -alpha.max(best)),
            };
            let below = Self { noisy: self.noisy - u32::from(depth == 0), ..self };
            let left = depth.saturating_sub((!(self.extends && is_extended(game, &step))).into());
            let value = -below.value(&game.play(&step), left, alpha, beta);
            best = match self.bug {
                Some(Bug::ChoosesTheWorst) if best > -1000 && depth > 0 => best.min(value),
                Some(Bug::AtTheFullDepth) if depth == DEPTH && step > 1 => best,
                _ => best.max(value),
            };
        }
        trace.leave(best)
    }

    fn with(self, bug: Bug) -> Self {
        Self { bug: Some(bug), ..self }
    }

    fn on(self, check: Check<Endless>) -> Result<Passed, Mismatch<Endless>> {
        check.run(|game, Query { depth, alpha, beta, .. }| self.value(game, depth, alpha, beta))
    }
}

fn check() -> Check<Endless> {
    Check::new(Endless::default()).depth(DEPTH).negamax().cases(200)
}

fn is_caught(result: Result<Passed, Mismatch<Endless>>) -> bool {
    result.is_err_and(|found| found.verdict().is_some())
}

#[test]
fn undeclared_quiescence_and_extensions_get_no_verdict() {
    for seed in 0..3 {
        for search in [QUIESCENT, Search { extends: true, ..Search::default() }] {
            let declined = search.on(check().seed(seed).windows()).unwrap_err();
            says(declined, &["no verdict", "`.noisy_moves(…)`", "`Check::player`", ".replay("]);
        }
    }
}

#[test]
fn a_bug_beside_undeclared_quiescence_is_caught() {
    for seed in 0..3 {
        assert!(is_caught(QUIESCENT.with(Bug::ChoosesTheWorst).on(check().seed(seed))));
    }
}

#[test]
fn a_bug_that_needs_depth_is_not_put_down_to_looking_further() {
    for seed in 0..3 {
        assert!(is_caught(Search::default().with(Bug::AtTheFullDepth).on(check().seed(seed))));
    }
}

#[test]
fn declared_quiescence_is_checked() {
    let declared = || check().noisy_moves(is_long).noisy_depth(2);
    assert!(QUIESCENT.on(declared().windows()).unwrap().inner_nodes > 0);
    assert!(is_caught(Search::default().on(declared())));
    assert!(is_caught(QUIESCENT.on(declared().forced(|game| game.0 % 4 == 0))));
    for seed in 0..3 {
        for bug in [Bug::WindowNotTurned, Bug::AtTheFullDepth] {
            assert!(is_caught(QUIESCENT.with(bug).on(declared().seed(seed))));
        }
    }
}

#[test]
fn declared_extensions_are_checked() {
    let search = Search { extends: true, ..Search::default() };
    search.on(check().free_moves(is_extended).windows()).unwrap();
}

#[test]
fn an_answer_may_be_from_any_depth_in_the_range() {
    let run = |check: Check<Endless>, error| {
        check.run(|game, query| {
            let depth = query.depth + game.0.unsigned_abs() % 3;
            Search::default().value(game, depth, -999, 999)
                + error * Score::from(depth == DEPTH + 2)
        })
    };
    says(run(check(), 0).unwrap_err(), &["no verdict", "`.extra_depth(0..=2)`"]);
    run(check().extra_depth(0..=2), 0).unwrap();
    assert_eq!(
        run(check().extra_depth(0..=2), 50).unwrap_err().verdict(),
        Some(Verdict::WrongAnswer)
    );
}
