//! A game that a player can be judged in.

use std::fmt::Debug;

use rand::seq::IndexedRandom;

use crate::boards::{AnyBoard, BoardMove, BuiltIn, Finish};
use crate::core::{Dialect, Game, Model, Random, Side};
use crate::draw::{Native, Playable, Walk, winner};
use crate::reference::{Halt, Mover, Node, Rules, Winnable};

/// Only a built-in game knows more than the defaults say.
pub trait Arena: Playable + Winnable {
    fn side_name(&self, side: Side, dialect: Dialect) -> String {
        dialect.side(side)
    }

    /// As a sentence has it.
    fn move_name(&self, mv: &Self::Move) -> String {
        format!("{mv:?}")
    }

    /// Whether moves of two positions are the same move.
    fn is_same(&self, one: &Self::Move, other: &Self::Move) -> bool {
        one == other
    }

    /// A player is not asked where this is its move.
    fn is_pass(&self, _mv: &Self::Move) -> bool {
        false
    }

    /// What shrinking lessens.
    fn pieces(&self, walk: &Walk<Self>) -> usize {
        walk.moves.len()
    }

    /// How a move ends the game.
    fn finish(&self, _position: &Self::Position, _mv: &Self::Move) -> Finish {
        Finish::default()
    }

    fn random_move(
        &self,
        _: &Self::Position,
        moves: &[Self::Move],
        random: &mut Random,
    ) -> Self::Move {
        moves.choose(random).expect("the game goes on").clone()
    }

    /// Games from the first start, to wins that random games seldom reach.
    fn rare_games(&self, _random: &mut Random) -> Vec<Vec<Self::Move>> {
        Vec::new()
    }

    /// Whether a player can be asked about every position.
    fn is_tiny(&self) -> bool {
        false
    }

    fn usual_depth(&self) -> u32 {
        USUAL_DEPTH
    }
}

/// Enough to see a win in one, and a loss in two.
const USUAL_DEPTH: u32 = 2;
/// The most cells of a board whose positions can all be asked about.
const TINY: usize = 9;

impl Arena for BuiltIn {
    fn side_name(&self, side: Side, _: Dialect) -> String {
        self.player(side)
    }

    fn move_name(&self, mv: &BoardMove) -> String {
        match mv {
            BoardMove::Column(column) => format!("column {column}"),
            BoardMove::Pass => "a pass".to_owned(),
            _ => format!("{mv:?}"),
        }
    }

    fn is_pass(&self, mv: &BoardMove) -> bool {
        *mv == BoardMove::Pass
    }

    fn pieces(&self, walk: &Walk<Self>) -> usize {
        walk.position.pieces()
    }

    fn finish(&self, board: &AnyBoard, mv: &BoardMove) -> Finish {
        board.finish(*mv)
    }

    fn random_move(&self, board: &AnyBoard, moves: &[BoardMove], random: &mut Random) -> BoardMove {
        board.random_move(moves, random)
    }

    fn rare_games(&self, random: &mut Random) -> Vec<Vec<BoardMove>> {
        self.start.rare_games(random)
    }

    fn is_tiny(&self) -> bool {
        self.size.cells().count() <= TINY
    }

    fn usual_depth(&self) -> u32 {
        if self.is_tiny() && self.model == Model::TicTacToe { TINY as u32 } else { USUAL_DEPTH }
    }
}

/// The winner is told by the sign of the last score.
impl<G: Game + Debug> Winnable for Native<G> {
    fn winner(&self, position: &G) -> Result<Option<Side>, Halt> {
        match self.turn(position)?.0 {
            Mover::Nobody => Ok(winner(self.score(&Node::root(position.clone(), 1))?)),
            _ => Ok(None),
        }
    }
}

impl<G: Game + Debug> Arena for Native<G> {}
