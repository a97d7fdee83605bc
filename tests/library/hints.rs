//! Each hint is a law, with a verdict of its own.

use std::ops::RangeInclusive;

use prunecheck::{Check, Game, Hints, Score, Side, Verdict};

use crate::dots_and_boxes::Boxes;

/// Dots and Boxes, with one law broken or none.
#[derive(Clone, Debug)]
struct Flawed(Boxes, Option<Verdict>);

impl Game for Flawed {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    fn moves(&self) -> Vec<u32> {
        self.0.moves()
    }

    fn play(&self, edge: &u32) -> Self {
        Self(self.0.play(edge), self.1)
    }

    fn score(&self) -> Score {
        self.0.score()
    }
}

impl Hints for Flawed {
    fn key(&self) -> Option<u64> {
        self.0.key().map(|key| if self.1 == Some(Verdict::KeyLaw) { key >> 16 } else { key })
    }

    fn banked(&self) -> Score {
        self.0.banked()
    }

    fn bounds(&self) -> RangeInclusive<Score> {
        let (worst, best) = self.0.bounds().into_inner();
        worst..=best - Score::from(self.1 == Some(Verdict::BoundsLaw))
    }

    fn order(&self, moves: &mut Vec<u32>) {
        self.0.order(moves);
        if self.1 == Some(Verdict::OrderLaw) {
            moves.truncate(3);
        }
    }
}

#[test]
fn right_hints_pass_and_each_wrong_one_is_named() {
    for flaw in [None, Some(Verdict::KeyLaw), Some(Verdict::BoundsLaw), Some(Verdict::OrderLaw)] {
        let result = Check::new(Flawed(Boxes::default(), flaw)).cases(100).budget(5000).hints();
        assert_eq!(result.err().map(|mismatch| mismatch.verdict().unwrap()), flaw);
    }
}

#[test]
fn a_broken_law_is_told_alike_whatever_the_solver_s_habits_are() {
    let check = || Check::new(Flawed(Boxes::default(), Some(Verdict::BoundsLaw))).budget(5000);
    for seed in 0..4 {
        let [plain, negamax] =
            [check(), check().negamax()].map(|check| check.seed(seed).hints().unwrap_err());
        assert_eq!(format!("{plain:#}"), format!("{negamax:#}"));
    }
}
