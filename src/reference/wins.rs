//! Who wins, and how soon.

use super::{Halt, LineMove, Mover, Node, Oracle, Play, Rules};
use crate::core::{MAX_PLIES, Number, Side};

/// What a win at the root would be worth in [`SoonestWin`]. Each move takes 1 off, and no win is 0.
const WIN: i64 = MAX_PLIES as i64 + 1;

/// A side wins by ending the game with a score of at least `prize`, in its own view.
#[derive(Clone, Copy)]
pub struct Victory {
    pub winner: Side,
    pub prize: Number,
}

/// A win that cannot be stopped.
pub struct Win {
    /// The moves from the root of the search to the end, against the longest defence.
    pub moves: usize,
    /// The place of the move that starts it, or that puts it off the longest.
    pub choice: Option<usize>,
}

impl<R: Rules> Oracle<'_, R> {
    /// The soonest way to force a victory within the node's depth, if there is one.
    pub fn win(self, node: &Node<R::Position>, victory: Victory) -> Result<Option<Win>, Halt> {
        let best = Oracle::new(&SoonestWin(self.rules, victory), self.budget).best(node)?;
        let worth = victory.winner.sees(best.value).to_i64().filter(|&worth| worth > 0);
        Ok(worth.map(|worth| Win { moves: (WIN - worth) as usize, choice: best.choice }))
    }

    /// The moves of that win.
    pub fn winning_line(
        self,
        root: &Node<R::Position>,
        victory: Victory,
    ) -> Vec<LineMove<R::Position, R::Move>> {
        Oracle::new(&SoonestWin(self.rules, victory), self.budget).line(root)
    }
}

/// The same game, in which all that counts is how soon the victory comes.
struct SoonestWin<'a, R>(&'a R, Victory);

impl<R: Rules> SoonestWin<'_, R> {
    fn has_prize(&self, node: &Node<R::Position>) -> Result<bool, Halt> {
        Ok(self.1.winner.sees(self.0.score(node)?) >= self.1.prize)
    }
}

impl<R: Rules> Rules for SoonestWin<'_, R> {
    type Position = R::Position;
    type Move = R::Move;

    const PLAYS_IN_BATCHES: bool = R::PLAYS_IN_BATCHES;

    fn at_once(&self) -> usize {
        self.0.at_once()
    }

    fn turn(&self, position: &R::Position) -> Result<(Mover, Vec<R::Move>), Halt> {
        self.0.turn(position)
    }

    fn play(&self, node: &Node<R::Position>, mv: &R::Move) -> Result<Node<R::Position>, Halt> {
        self.0.play(node, mv)
    }

    fn play_all(&self, plays: &[Play<Self>]) -> Result<Vec<Node<R::Position>>, Halt> {
        let nodes = self.0.play_all(plays)?;
        let hopeful = nodes.iter().filter(|node| self.has_prize(node).unwrap_or(false));
        self.0.prepare(&Vec::from_iter(hopeful.map(|node| &node.position)))?;
        Ok(nodes)
    }

    fn score(&self, node: &Node<R::Position>) -> Result<Number, Halt> {
        let is_won = self.has_prize(node)? && self.0.is_over(&node.position);
        let worth = if is_won { WIN - i64::from(node.at.ply) } else { 0 };
        Ok(self.1.winner.sees(worth.into()))
    }
}
