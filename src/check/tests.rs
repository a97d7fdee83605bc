//! What a check does about time and nodes, with limits that no user can set.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use super::Check;
use crate::campaign::Reply;
use crate::core::{Budget, Game, Score, Side, Verdict, combine, mix};
use crate::draw::Query;

/// An endless game of six moves a turn.
#[derive(Clone, Debug, Default)]
struct Six(u64, Side);

impl Game for Six {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.1
    }

    fn moves(&self) -> Vec<u64> {
        (0..6).collect()
    }

    fn play(&self, &mv: &u64) -> Self {
        Self(mix(combine(self.0, mv + 1)), !self.1)
    }

    fn score(&self) -> Score {
        (self.0 % 99) as Score
    }
}

fn negamax(game: &Six, depth: u32) -> Score {
    let values = (0..6).filter(|_| depth > 0).map(|mv| -negamax(&game.play(&mv), depth - 1));
    values.max().unwrap_or(game.score() * game.1.sign())
}

/// It takes at least `pause` at the full depth.
fn slow(pause: Duration) -> impl Fn(&Six, Query) -> Score {
    move |game, query| {
        sleep(pause * u32::from(query.depth == 4));
        negamax(game, query.depth)
    }
}

fn check() -> Check<Six> {
    Check::new(Six::default()).depth(4).negamax()
}

#[test]
fn overtime_gives_a_pass_what_it_needs_and_no_more() {
    let mut check = check().time(Duration::ZERO);
    assert!(check.run(slow(Duration::ZERO)).unwrap_err().to_string().contains("Raise `.time("));
    check.options.run.overtime = Duration::from_secs(3600);
    let [quick, slow] = [0, 5].map(|pause| check.run(slow(Duration::from_millis(pause))).unwrap());
    assert_eq!(quick, slow);
    assert!(quick.at_full_depth >= 20 && quick.compared < 120, "{quick}");
}

#[test]
fn overtime_goes_on_while_node_counts_are_in_doubt() {
    let mut check = check().time(Duration::ZERO);
    check.options.run.overtime = Duration::from_secs(3600);
    let found = check.run(|game, query| {
        let reply = Reply::<u64>::from(negamax(game, query.depth));
        if game.0 % 8 == 1 { reply.nodes(2000) } else { reply }
    });
    assert_eq!(found.unwrap_err().verdict(), Some(Verdict::LostPruning));
}

#[test]
fn overtime_that_cannot_do_is_given_up_early_with_an_option_that_will() {
    let mut check = check().time(Duration::ZERO);
    check.options.run.overtime = Duration::from_secs(10);
    let (search, mut slow_calls) = (slow(Duration::from_secs(1)), 0);
    let result = check.run(|game, query| {
        slow_calls += u32::from(query.depth == 4);
        search(game, query)
    });
    let message = result.unwrap_err().to_string();
    assert!(message.contains("Add `.cases(96)`") && slow_calls < 6, "{slow_calls}: {message}");
}

#[test]
fn the_references_budget_follows_the_search_unless_the_user_set_it() {
    let mut check = check().cases(24);
    check.rules.cost.full_depth_nodes = 200;
    let search = slow(Duration::from_millis(40));
    assert_eq!(check.run(&search).unwrap().at_full_depth, 24);
    let wrong = check.run(|game, query| search(game, query) + Score::from(query.depth == 4));
    assert_eq!(wrong.unwrap_err().depth(), Some(4));
    assert_eq!(check.budget(200).run(&search).unwrap_err().verdict(), None);
}

#[test]
fn an_interrupt_does_not_make_a_finding_read_as_random() {
    let interrupted_at = |call: u32| {
        let (stop, calls) = (&*Box::leak(Box::default()), AtomicU32::new(0));
        let mut check = check();
        (check.options.run.stop, check.options.run.jobs) = (Budget::UNLIMITED.until(stop), Some(1));
        let found = check.run(|game: &Six, query: Query| {
            stop.fetch_or(calls.fetch_add(1, Relaxed) == call, Relaxed);
            negamax(game, query.depth) + 1
        });
        let found = found.unwrap_err();
        assert!(!format!("{found:#}").contains("differently"), "{found:#}");
        found.verdict()
    };
    let mut verdicts = Vec::from_iter((0..20).map(interrupted_at));
    verdicts.dedup();
    assert_eq!(verdicts, [None, Some(Verdict::WrongAnswer)]);
}
