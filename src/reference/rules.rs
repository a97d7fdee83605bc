//! A user's game, as the references see it. Unlike [`Game`](crate::Game), it has chance, values of
//! any type, and calls that can fail.

use std::fmt::Debug;

use crate::core::{Discrepancy, Meter, NO_LIMIT, Number, Side, Stopped, Verdict};

/// Where in a search a position is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leaf {
    /// The moves from the root of the search.
    pub ply: u32,
    /// The depth that is left: 0 at the horizon, and `u32::MAX` if there is no limit.
    pub depth: u32,
    /// The moves that were played past the depth.
    pub(crate) past: u32,
}

impl Leaf {
    /// One move on. A free move uses up no depth.
    pub(crate) fn next(self, is_free: bool) -> Self {
        let cost = u32::from(!is_free && self.depth != NO_LIMIT);
        self.then(self.depth.saturating_sub(cost))
    }

    /// One move on, with this depth left.
    pub(crate) fn then(self, depth: u32) -> Self {
        Self { ply: self.ply + 1, depth, past: self.past + u32::from(self.depth == 0) }
    }
}

/// A position within a search.
#[derive(Clone)]
pub struct Node<P> {
    pub position: P,
    pub at: Leaf,
}

impl<P> Node<P> {
    pub fn root(position: P, depth: u32) -> Self {
        Self { position, at: Leaf { ply: 0, depth, past: 0 } }
    }
}

/// Who chooses the next move.
#[derive(Clone, Debug, PartialEq)]
pub enum Mover {
    Player(Side),
    /// Past the depth: this player may take the score in place of a move.
    Unforced(Side),
    /// Has the odds of each move, which add up to 1.
    Chance(Vec<f64>),
    /// The game is over, or the search has reached its horizon.
    Nobody,
}

impl Mover {
    /// The turn of chance, if the weights are odds. Moves that cannot happen are then taken out.
    pub fn by_weights<M>(moves: &mut Vec<M>, weights: &[f64]) -> Option<Self> {
        let total: f64 = weights.iter().sum();
        if !total.is_normal() || weights.iter().any(|&weight| weight < 0.0) {
            return None;
        }
        let mut is_possible = weights.iter().map(|&weight| weight > 0.0);
        moves.retain(|_| is_possible.next() == Some(true));
        let possible = weights.iter().filter(|&&weight| weight > 0.0);
        Some(Self::Chance(possible.map(|weight| weight / total).collect()))
    }

    pub fn side(&self) -> Option<Side> {
        if let Self::Player(side) | Self::Unforced(side) = *self { Some(side) } else { None }
    }
}

/// Why a reference has no value.
#[derive(Clone, Debug)]
pub enum Halt {
    Stopped(Stopped),
    /// The game's own code panicked, or raised an error.
    Broken(Box<Discrepancy>),
    /// The game or the check is not described rightly, in the way that this says.
    Misuse(String),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// The most moves that a search plays in one call.
pub const BATCH: usize = 512;

/// A move to play, and where.
pub type Play<'a, R> = (&'a Node<<R as Rules>::Position>, &'a <R as Rules>::Move);

pub trait Rules {
    type Position: Clone;
    type Move: Clone + PartialEq + Debug;

    /// Whether a call costs far more than a move, so that a search should play many in each.
    const PLAYS_IN_BATCHES: bool = false;

    /// Who moves, and their moves. Only [`Mover::Nobody`] has none.
    fn turn(&self, position: &Self::Position) -> Result<(Mover, Vec<Self::Move>), Halt>;

    /// Whose turn it is, or would be if the game went on, as far as that is known.
    fn side(&self, _position: &Self::Position) -> Option<Side> {
        None
    }

    fn play(
        &self,
        node: &Node<Self::Position>,
        mv: &Self::Move,
    ) -> Result<Node<Self::Position>, Halt>;

    /// Plays several moves of one search.
    fn play_all(&self, plays: &[Play<Self>]) -> Result<Vec<Node<Self::Position>>, Halt> {
        plays.iter().map(|&(node, mv)| self.play(node, mv)).collect()
    }

    /// How many moves to play between two looks at the clock. It may vary, and changes no result.
    fn at_once(&self) -> usize {
        BATCH
    }

    /// As [`Rules::play_all`], but slow rules are stopped when the time is up.
    fn play_in_time(
        &self,
        plays: &[Play<Self>],
        meter: &Meter,
    ) -> Result<Vec<Node<Self::Position>>, Halt> {
        let mut nodes = Vec::with_capacity(plays.len());
        for some in plays.chunks(self.at_once()) {
            meter.check()?;
            nodes.append(&mut self.play_all(some)?);
        }
        Ok(nodes)
    }

    /// The score, as the first player sees it.
    fn score(&self, node: &Node<Self::Position>) -> Result<Number, Halt>;

    /// Is told of positions whose turns will be asked for, in case it is cheaper to find them at once.
    fn prepare(&self, _positions: &[&Self::Position]) -> Result<(), Halt> {
        Ok(())
    }

    fn is_over(&self, position: &Self::Position) -> bool {
        matches!(self.turn(position), Ok((Mover::Nobody, _)))
    }

    /// Whether some moves are still tried past the depth.
    fn has_quiescence(&self) -> bool {
        false
    }

    /// Those moves, at a node that has no depth left.
    fn noisy_turn(&self, _node: &Node<Self::Position>) -> Result<(Mover, Vec<Self::Move>), Halt> {
        Ok((Mover::Nobody, Vec::new()))
    }

    /// The turn as a search sees it.
    fn turn_at(&self, node: &Node<Self::Position>) -> Result<(Mover, Vec<Self::Move>), Halt> {
        if node.at.depth == 0 { self.noisy_turn(node) } else { self.turn(&node.position) }
    }

    /// What the mover can have with no move, if it need not make one.
    fn standing(&self, node: &Node<Self::Position>, mover: &Mover) -> Result<Option<Number>, Halt> {
        matches!(mover, Mover::Unforced(_)).then(|| self.score(node)).transpose()
    }
}

/// What is expected where the rules fail.
pub const SOUND_RULES: &str = "rules that do not fail";

impl Halt {
    /// The rules failed with this `message`, in a `call` that was given a `position`.
    pub fn broken(verdict: Verdict, message: String, call: &str, position: &str) -> Self {
        let failure = Discrepancy::new(verdict, SOUND_RULES, message);
        let note = format!("the fault is not the search's: it is in {call}, at\n{position}");
        Self::Broken(Box::new(failure.noting(note)))
    }
}

/// A position's value for the first player, and how its player gets it.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub value: Number,
    /// If a player is to move: a move that achieves the value, by its place among those tried.
    pub choice: Option<usize>,
}

impl Best {
    pub fn unchosen(value: Number) -> Self {
        Self { value, choice: None }
    }
}
