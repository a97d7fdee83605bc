//! What a game is.

use std::fmt::{self, Debug, Display};
use std::ops::{Not, RangeInclusive};

use super::Number;

/// A margin in favour of [`Side::First`]. Every `i32` is allowed, the least included.
pub type Score = i32;

/// One of the two players.
///
/// ```
/// use prunecheck::Side;
///
/// assert_eq!(!Side::First, Side::Second);
/// // A score of 3 for the first player is -3 as the second sees it.
/// assert_eq!(3 * Side::Second.sign(), -3);
/// ```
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

    /// A side of one game, in another that calls this player the first. It works both ways.
    pub(crate) fn calls(self, side: Self) -> Self {
        if self == Self::First { side } else { !side }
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
///
/// ```
/// use prunecheck::{Budget, Game, Score, Side, minimax};
///
/// /// Take one to three stones. Whoever takes the last wins.
/// #[derive(Clone)]
/// struct Nim { stones: u32, side: Side }
///
/// impl Game for Nim {
///     type Move = u32;
///     fn side_to_move(&self) -> Side { self.side }
///     fn moves(&self) -> Vec<u32> { (1..=self.stones.min(3)).collect() }
///     fn play(&self, take: &u32) -> Self { Nim { stones: self.stones - take, side: !self.side } }
///     // With no stones left, the side to move has lost.
///     fn score(&self) -> Score { -self.side.sign() }
/// }
///
/// let four = Nim { stones: 4, side: Side::First };
/// assert_eq!(minimax(&four, Budget::UNLIMITED).unwrap().value, -1);
/// ```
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
///
/// ```
#[doc = use_coins!(own)]
/// use prunecheck::{Check, Hints, Score};
///
/// impl Hints for Coins {
///     // The play from here on depends only on the coins that are left.
///     fn key(&self) -> Option<u64> { Some(self.digits()) }
///     // The coins already taken count too, but nothing can change them now.
///     fn banked(&self) -> Score { self.lead }
///     fn order(&self, moves: &mut Vec<usize>) { moves.sort_by_key(|&at| -self.row[at]) }
/// }
///
/// assert!(Check::new(Coins::default()).cases(50).hints().is_ok());
/// ```
pub trait Hints: Game {
    /// Identifies the position in a transposition table. Any number will do; it is mixed before use.
    ///
    /// Law: unfinished positions with equal keys are worth the same to their side to move, apart
    /// from any points that are [`banked`](Self::banked): already won, and safe from later moves.
    fn key(&self) -> Option<u64> {
        None
    }

    /// The points already won, which no move can change: the first player's less the second's.
    ///
    /// Give them here and leave them out of the key. Positions that differ only in who took which
    /// boxes or coins can then share one entry of the table, which holds what is still to be won.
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
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Budget, Limited, minimax};
///
/// let value = |depth| {
///     let limited = Limited::new(Coins::new(&[3, 9, 1, 2]), depth);
///     minimax(&limited, Budget::UNLIMITED).unwrap().value
/// };
/// // One move ahead, the 3 looks best. Two moves ahead, it is seen to give the 9 away.
/// assert_eq!([value(1), value(2), value(4)], [3, -1, 7]);
/// ```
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
        self.position.key().map(|key| super::combine(key, self.depth.into()))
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
