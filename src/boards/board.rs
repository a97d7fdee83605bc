//! What a built-in game must say of a position.

use std::fmt::{self, Debug};
use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::Cell;
use crate::core::{Grid, Random, Side};
use crate::reference::Aim;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardMove {
    Column(u8),
    Cell(Cell),
    Pass,
    /// As UCI has it, so a king that castles moves two squares.
    #[cfg(feature = "chess")]
    Chess(cozy_chess::Move),
}

/// As a player returns it.
impl Debug for BoardMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Column(column) => write!(f, "{column}"),
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Pass => f.write_str("pass"),
            #[cfg(feature = "chess")]
            Self::Chess(mv) => write!(f, "{mv}"),
        }
    }
}

/// What a win may share with others. It follows "the win", as in "the win is on a diagonal".
pub type Feature = &'static str;

/// How a move ends a game.
#[derive(Clone, Default)]
pub struct Finish {
    /// Such as "on the rising diagonal from the bottom of column 1". It may be empty.
    pub words: String,
    pub features: Vec<Feature>,
}

pub type AnyBoard = Arc<dyn Board>;

pub trait Board: Send + Sync {
    fn mover(&self) -> Side;

    /// A replay line counts on their order. There are none once the game is over.
    fn moves(&self) -> Vec<BoardMove>;

    fn play(&self, mv: BoardMove) -> AnyBoard;

    /// There is none in a draw, or while the game goes on.
    fn winner(&self) -> Option<Side>;

    fn is_over(&self) -> bool;

    /// Whether a right program may call it a draw, although there are moves.
    fn may_be_drawn(&self) -> bool {
        false
    }

    fn identity(&self) -> u64;

    /// The stones or the pieces on it.
    fn pieces(&self) -> usize;

    /// For a person.
    fn grid(&self) -> Grid;

    /// For a program: the rows with slashes between them, and then whose turn it is.
    fn line(&self) -> String;

    /// The move must end the game.
    fn finish(&self, mv: BoardMove) -> Finish;

    /// The move of this name, in a game whose moves are not numbers. It need not be legal.
    fn move_named(&self, _name: &str, _is_algebraic: bool) -> Option<BoardMove> {
        None
    }

    /// The likeliest moves first, less any that cannot change whether the aim is reached.
    fn worth_trying(&self, _aim: Aim) -> Vec<BoardMove> {
        self.moves()
    }

    /// One of the legal `moves`, such that random games come to an end.
    fn random_move(&self, moves: &[BoardMove], random: &mut Random) -> BoardMove {
        *moves.choose(random).expect("the game goes on")
    }

    /// Games from this start that end in the wins that random games seldom reach.
    fn rare_games(&self, _random: &mut Random) -> Vec<Vec<BoardMove>> {
        Vec::new()
    }
}
