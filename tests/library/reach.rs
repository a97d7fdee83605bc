//! A check tests what it was asked to, or gives no verdict.

use std::time::Duration;

use prunecheck::{Check, Game, Reply, Score, Side, Verdict};

use crate::games::{Four, Wide, right, says, verdict, wide};

fn deep() -> Check<Wide> {
    Check::new(wide(12)).depth(5).cases(100).negamax()
}

#[test]
fn the_full_depth_is_compared_where_naive_minimax_cannot_reach() {
    let mut asked = 0;
    let passed = deep().budget(100_000).run(|game, query| {
        asked += u64::from(query.depth == 5);
        right(game, query)
    });
    let passed = passed.unwrap();
    assert_eq!((passed.depth, passed.at_full_depth, asked), (Some(5), asked, asked.max(24)));
    says(passed, &[&format!("100 positions agree, {asked} of them at the full depth of 5.")]);
}

#[test]
fn a_fault_at_the_full_depth_alone_is_caught_and_its_reference_named() {
    let wrong = |game: &_, query| right(game, query) + Score::from(query.depth == 5);
    let mismatch = deep().budget(100_000).run(wrong).unwrap_err();
    assert_eq!((mismatch.verdict(), mismatch.depth()), (Some(Verdict::WrongAnswer), Some(5)));
    says(mismatch, &["plain alpha-beta's"]);
}

#[test]
fn a_rare_fault_at_any_one_depth_is_caught() {
    for (seed, depth) in (0..).zip([4, 5, 6, 6, 6, 6]) {
        let rarely = |game: &Wide, query: prunecheck::Query| {
            right(game, query) + Score::from(query.depth == depth && game.0 % 29 == 1)
        };
        let check = Check::new(wide(4)).depth(6).negamax().seed(seed);
        assert_eq!(check.run(rarely).unwrap_err().depth(), Some(depth));
    }
}

#[test]
fn a_false_bound_at_the_full_depth_alone_is_caught() {
    let overstates = |game: &_, query| {
        let value = right(game, query);
        value + if query.depth == 5 && value >= query.beta { 999 } else { 0 }
    };
    assert_eq!(verdict(deep().windows().run(overstates)), Some(Verdict::WrongBound));
}

#[test]
fn a_depth_past_the_budget_gives_no_verdict() {
    let mismatch = deep().budget(500).run(right).unwrap_err();
    assert_eq!(mismatch.verdict(), None);
    says(mismatch, &["no verdict: depth 5", "20 typical", "500 nodes", ".depth(", ".budget("]);
}

#[test]
fn time_that_ends_before_the_full_depth_gives_no_verdict() {
    let mismatch = deep().time(Duration::ZERO).run(right).unwrap_err();
    assert_eq!(mismatch.verdict(), None);
    says(mismatch, &["the time ran out", ".time("]);
}

#[test]
fn time_that_ends_after_the_full_depth_is_a_pass() {
    let check = Check::new(wide(2)).depth(2).cases(u64::MAX).negamax();
    assert!(check.time(Duration::from_secs(2)).run(right).unwrap().at_full_depth >= 24);
}

#[test]
fn without_a_depth_positions_are_as_early_as_the_budget_allows() {
    let check = Check::new(Four::default()).cases(120).negamax();
    let [small, large] =
        [2000, 100_000].map(|nodes| check.clone().budget(nodes).run(right).unwrap());
    assert_eq!((small.compared + small.skipped, large.skipped), (120, 1));
    assert!(small.skipped < 6 && large.earliest < small.earliest, "{small:?} {large:?}");
    says(large, &["119 positions agree, the earliest after", "1 skipped"]);
}

#[test]
fn as_many_positions_are_compared_as_were_asked_for() {
    for cases in [1, 2, 23, 25, 49, 199, 200, 331] {
        let limited = Check::new(Four::default()).depth(2).cases(cases).negamax().run(right);
        let solved = Check::new(Pile(5, Side::First)).cases(cases).negamax().run(right);
        assert_eq!([limited.unwrap().compared, solved.unwrap().compared], [cases; 2]);
    }
}

/// Take one or two. Who cannot move loses.
#[derive(Clone, Debug)]
struct Pile(u64, Side);

impl Game for Pile {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.1
    }

    fn moves(&self) -> Vec<u64> {
        (1..=self.0.min(2)).collect()
    }

    fn play(&self, take: &u64) -> Self {
        Self(self.0 - take, !self.1)
    }

    fn score(&self) -> Score {
        -self.1.sign()
    }
}

#[test]
fn a_fault_that_needs_another_start_is_found_from_a_list_or_a_generator() {
    let wrong_at_11 = |pile: &Pile, query| right(pile, query) + Score::from(pile.0 == 11);
    for check in [Check::new(Pile(5, Side::First)), Check::new(Pile(5, Side::First)).depth(3)] {
        let check = check.negamax();
        check.run(wrong_at_11).unwrap();
        let listed = check.clone().starts([0, 3, 11].map(|size| Pile(size, Side::Second)));
        for check in [listed, check.generate(|number| Pile(number % 16, Side::First))] {
            check.run(right).unwrap();
            assert_eq!(check.run(wrong_at_11).unwrap_err().position().0, 11);
        }
    }
}

#[test]
fn a_generator_that_panics_is_named() {
    let check = Check::new(Pile(5, Side::First)).negamax().generate(|_| panic!("no luck"));
    says(check.run(right).unwrap_err(), &["no verdict: the generator", "no luck"]);
}

#[test]
fn a_finished_start_or_a_depth_of_zero_is_no_pass() {
    for check in [Check::new(Pile(0, Side::First)), Check::new(Pile(5, Side::First)).depth(0)] {
        says(check.cases(30).run(right).unwrap_err(), &["nothing was compared"]);
    }
}

#[test]
fn a_solver_that_prunes_nothing_is_led_up_to_large_trees_in_small_steps() {
    for seed in 0..4 {
        let check = Check::new(Four::default()).cases(60).budget(20_000).negamax().seed(seed);
        let whole_tree_is_small = |game: &Four, query| {
            prunecheck::minimax(game, prunecheck::Budget::nodes(20_000_000)).unwrap();
            right(game, query)
        };
        check.run(whole_tree_is_small).unwrap();
    }
}

/// Take one to three stones. The flag makes the mistake of scoring for the side to move, who has lost.
#[derive(Clone, Debug)]
struct Nim(u32, Side, bool);

impl Game for Nim {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        self.1
    }

    fn moves(&self) -> Vec<u32> {
        (1..=self.0.min(3)).collect()
    }

    fn play(&self, take: &u32) -> Self {
        Self(self.0 - take, !self.1, self.2)
    }

    fn score(&self) -> Score {
        if self.2 { -1 } else { -self.1.sign() }
    }
}

#[test]
fn moves_alone_give_no_verdict_where_every_move_is_as_good_as_any() {
    let mistaken = Check::new(Nim(10, Side::First, true)).cases(100);
    let mismatch = mistaken.run(|_, _| Reply::choice(1)).unwrap_err();
    assert_eq!(mismatch.verdict(), None);
    says(mismatch, &["every move was as good as any other", "`score`"]);
    // A value can be wrong even there.
    assert_eq!(mistaken.run(|_, _| Reply::new(-1).best(1)).unwrap().compared, 100);

    let sound = Check::new(Nim(10, Side::First, false)).cases(100);
    assert_eq!(sound.run(|nim, _| Reply::choice((nim.0 % 4).max(1))).unwrap().compared, 100);
    assert_eq!(verdict(sound.run(|_, _| Reply::choice(1))), Some(Verdict::WrongMove));
}

/// This side's first move wins 10. Its second lets the opponent draw at once, or start a huge game.
#[derive(Clone, Debug)]
struct Trap(Side, Vec<u8>);

impl Game for Trap {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        [self.0, !self.0][self.1.len() % 2]
    }

    fn moves(&self) -> Vec<u8> {
        match self.1[..] {
            [0] | [1, 0] => Vec::new(),
            _ => Vec::from_iter((0..2).filter(|_| self.1.len() < 60)),
        }
    }

    fn play(&self, &mv: &u8) -> Self {
        Self(self.0, [&self.1[..], &[mv]].concat())
    }

    fn score(&self) -> Score {
        if self.1 == [0] { 10 * self.0.sign() } else { 0 }
    }
}

#[test]
fn a_move_that_is_proved_worse_is_wrong_though_its_exact_worth_is_past_the_budget() {
    for (side, bound) in [(Side::First, "at most 0"), (Side::Second, "at least 0")] {
        let playing = |mv: u8| {
            let check = Check::new(Trap(side, Vec::new())).budget(1000).replay("0/end/0");
            check.run(move |_, _| Reply::new(10 * side.sign()).best(mv))
        };
        assert_eq!(playing(0).unwrap().compared, 1);
        let mismatch = playing(1).unwrap_err();
        assert_eq!(mismatch.verdict(), Some(Verdict::WrongMove));
        says(mismatch, &[&format!("1, which is worth {bound}"), "The best is move 0"]);
    }
}
