//! What a game is.

use std::fmt::{self, Debug, Display};
use std::ops::{Not, RangeInclusive};

use crate::number::Number;

/// A margin in favour of [`Side::First`]. Every `i32` is allowed, the least included.
pub type Score = i32;

/// One of the two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    /// The player who wants the score high.
    #[default]
    First,
    /// The player who wants the score low.
    Second,
}

impl Side {
    /// `1` for the first player and `-1` for the second.
    pub const fn sign(self) -> Score {
        match self {
            Self::First => 1,
            Self::Second => -1,
        }
    }

    /// A value for the first player, as this player sees it.
    #[inline]
    pub(crate) fn sees(self, value: Number) -> Number {
        if self == Self::First { value } else { -value }
    }

    /// The score that this player likes best.
    pub(crate) fn best(self, scores: impl IntoIterator<Item = Score>) -> Option<Score> {
        match self {
            Self::First => scores.into_iter().max(),
            Self::Second => scores.into_iter().min(),
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A position of a two-player, zero-sum game without hidden information.
///
/// The side to move is part of the position and a pass is a move, so extra turns need no tricks.
/// Only a [`Check`](crate::Check::chance) knows of chance.
pub trait Game: Clone {
    /// One turn of one player.
    type Move: Clone + PartialEq + Debug;

    /// Who moves now.
    fn side_to_move(&self) -> Side;

    /// Every legal move, in the same order each time. None means that the game is over.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position after one of [`moves`](Self::moves).
    fn play(&self, mv: &Self::Move) -> Self;

    /// The result for [`Side::First`] if the game is over, and otherwise your evaluation.
    /// Only a depth-limited search asks for an evaluation.
    fn score(&self) -> Score;
}

/// What a game knows that can speed up its search. Every method is optional.
///
/// A wrong hint gives wrong values, so [`Check::hints`](crate::Check::hints) tests each as a law.
pub trait Hints: Game {
    /// Identifies the position in a transposition table. Any number will do; it is mixed before use.
    ///
    /// Law: unfinished positions with equal keys are worth the same to their side to move, once
    /// [`banked`](Self::banked) is taken off.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The part of the score that is settled and left out of the key, such as boxes already taken.
    fn banked(&self) -> Score {
        0
    }

    /// The worst and best outcome still possible, for [`Side::First`].
    ///
    /// Law: the position's value lies in the range.
    fn bounds(&self) -> RangeInclusive<Score> {
        Score::MIN..=Score::MAX
    }

    /// Puts the most promising moves first.
    ///
    /// Law: no move is lost or added.
    fn order(&self, _moves: &mut Vec<Self::Move>) {}
}

/// A game that stops after some more moves and is then worth its [`score`](Game::score).
///
/// Solving it is a depth-limited search of the game inside.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Limited<G> {
    pub(crate) position: G,
    pub(crate) depth: u32,
}

impl<G> Limited<G> {
    /// Stops `depth` moves after `position`. An extra turn counts as a move.
    /// A depth of `u32::MAX` is no limit.
    pub fn new(position: G, depth: u32) -> Self {
        Self { position, depth }
    }
}

impl<G: Game> Game for Limited<G> {
    type Move = G::Move;

    fn side_to_move(&self) -> Side {
        self.position.side_to_move()
    }

    fn moves(&self) -> Vec<G::Move> {
        if self.depth == 0 { Vec::new() } else { self.position.moves() }
    }

    fn play(&self, mv: &G::Move) -> Self {
        let depth = if self.depth == u32::MAX { u32::MAX } else { self.depth.saturating_sub(1) };
        Self::new(self.position.play(mv), depth)
    }

    fn score(&self) -> Score {
        self.position.score()
    }
}

impl<G: Hints> Hints for Limited<G> {
    fn key(&self) -> Option<u64> {
        self.position.key().map(|key| crate::mix::combine(key, self.depth.into()))
    }

    fn banked(&self) -> Score {
        self.position.banked()
    }

    fn bounds(&self) -> RangeInclusive<Score> {
        self.position.bounds()
    }

    fn order(&self, moves: &mut Vec<G::Move>) {
        self.position.order(moves);
    }
}

impl Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "the first player",
            Self::Second => "the second player",
        })
    }
}
