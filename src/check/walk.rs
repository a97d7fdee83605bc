//! Positions reached by playing moves. That is all the generating and shrinking that a game needs.

use crate::reference::{Halt, Mover, NO_LIMIT, Node, Rules};

/// Rules, with what else a check needs to know of a game.
pub trait Playable: Rules + Clone {
    /// How many starts were given one by one. They have the lowest numbers.
    fn listed_starts(&self) -> u64;

    /// Whether every higher number has a start too.
    fn has_generator(&self) -> bool;

    fn start(&self, number: u64) -> Result<Self::Position, String>;

    fn has_chance(&self) -> bool;

    /// Whether a position has one score, wherever in a search it lies.
    fn is_scored_plainly(&self) -> bool;

    /// The node's key, if node counts are held against a search with a table.
    fn key(&self, node: &Node<Self::Position>) -> Option<u64>;

    fn show(&self, position: &Self::Position) -> String;

    /// The position after a move, outside any search.
    fn after(&self, position: &Self::Position, mv: &Self::Move) -> Result<Self::Position, Halt> {
        Ok(self.play(&Node::root(position.clone(), NO_LIMIT), mv)?.position)
    }

    /// The legal moves, or none where the rules fail: the references report that.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move> {
        self.turn(position).map_or(Vec::new(), |(_, moves)| moves)
    }

    /// The same within a search, which has none at its horizon.
    fn moves_at(&self, node: &Node<Self::Position>) -> Vec<Self::Move> {
        self.turn_at(node).map_or(Vec::new(), |(_, moves)| moves)
    }

    /// The nodes one move on, but for any at which the rules fail.
    fn successors(&self, node: &Node<Self::Position>) -> Vec<Node<Self::Position>> {
        self.moves_at(node).iter().filter_map(|mv| self.play(node, mv).ok()).collect()
    }

    fn is_over(&self, position: &Self::Position) -> bool {
        matches!(self.turn(position), Ok((Mover::Nobody, _)))
    }
}

/// A position, and how it was reached.
#[derive(Clone)]
pub struct Walk<R: Rules> {
    /// The number of the start.
    pub start: u64,
    /// The place of each move among the legal ones.
    pub choices: Vec<usize>,
    pub moves: Vec<R::Move>,
    pub position: R::Position,
}

impl<R: Playable> Walk<R> {
    pub fn at_start(rules: &R, start: u64) -> Result<Self, String> {
        Ok(Self { start, choices: Vec::new(), moves: Vec::new(), position: rules.start(start)? })
    }

    /// One move on, at the position that the move leads to.
    pub fn then(&self, choice: usize, mv: &R::Move, position: R::Position) -> Self {
        Self {
            start: self.start,
            choices: [&self.choices[..], &[choice]].concat(),
            moves: self.moves.iter().chain([mv]).cloned().collect(),
            position,
        }
    }
}
