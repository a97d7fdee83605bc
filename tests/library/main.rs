//! The public interface, used as its users do: nothing here names a hidden module.

#[expect(dead_code)]
#[path = "../../examples/dots_and_boxes.rs"]
mod dots_and_boxes;
#[expect(dead_code)]
#[path = "../../examples/tic_tac_toe.rs"]
mod tic_tac_toe;

mod calls;
mod causes;
mod check;
mod engines;
mod fuzz;
mod games;
mod hints;
mod make_undo;
mod message;
mod players;
mod published;
mod reach;
mod released;
mod searches;
mod selective;
mod solvers;
mod trace;
mod variants;
mod whole_game;

use prunecheck::{Game, Score, Side};

/// A game that never ends: each move pushes a counter, and the evaluation is erratic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Endless(i32, Side);

impl Game for Endless {
    type Move = i32;

    fn side_to_move(&self) -> Side {
        self.1
    }

    fn moves(&self) -> Vec<i32> {
        vec![1, 2, 5]
    }

    fn play(&self, step: &i32) -> Self {
        Self(self.0 + step, !self.1)
    }

    fn score(&self) -> Score {
        self.0 * self.0 % 23 - 11
    }
}

impl prunecheck::Hints for Endless {}
