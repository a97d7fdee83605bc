//! Positions reached by playing moves. That is all the generating and shrinking that a game needs.

use std::ops::Range;

use super::{Cost, Reading, Scoring};
use crate::core::{Model, NO_LIMIT, Number, Side};
use crate::reference::{Halt, Mover, Node, Rules};

/// A line of the user's source, by a hash of its file and its number.
pub type SourceLine = u32;

/// Which questions a solver can be asked.
#[derive(Clone, Copy)]
pub struct Scope {
    /// The one side that it plays, if it does not play both.
    pub side: Option<Side>,
    pub least_depth: u32,
    /// Whether it always searches to that depth.
    pub is_depth_fixed: bool,
}

impl Scope {
    pub const ALL: Self = Self { side: None, least_depth: 1, is_depth_fixed: false };

    pub fn covers(self, mover: &Mover) -> bool {
        matches!(*mover, Mover::Player(side) if self.side.is_none_or(|only| only == side))
    }
}

/// Rules, with what else a check needs to know of a game.
pub trait Playable: Rules + Clone {
    fn cost(&self) -> &Cost {
        &Cost::CHEAP
    }

    /// How many starts were given one by one. They have the lowest numbers.
    fn listed_starts(&self) -> u64;

    /// Whether every higher number has a start too.
    fn has_generator(&self) -> bool;

    /// The numbers of positions that have a rare move or an ending in reach, and are otherwise
    /// not typical. They are asked about, but no game is played from them.
    fn puzzles(&self) -> Range<u64> {
        0..0
    }

    fn start(&self, number: u64) -> Result<Self::Position, String>;

    fn has_chance(&self) -> bool;

    /// Whether a position has one score, wherever in a search it lies.
    fn is_scored_plainly(&self) -> bool;

    /// How its score is read.
    fn scoring(&self) -> Scoring;

    /// The same game, as a search that keeps to these conventions sees it.
    fn read_as(&self, reading: &Reading) -> Self;

    /// Whether node counts are held against a search with a table.
    fn expects_table(&self) -> bool {
        false
    }

    /// The node's key in that table.
    fn key(&self, _node: &Node<Self::Position>) -> Option<u64> {
        None
    }

    fn show(&self, position: &Self::Position) -> String;

    /// The same for many, in case it is cheaper to find them at once.
    fn show_all(&self, positions: &[&Self::Position]) -> Vec<String> {
        positions.iter().map(|position| self.show(position)).collect()
    }

    /// The built-in game that it is, if that is known without being told.
    fn model(&self) -> Option<Model> {
        None
    }

    /// Whether some moves are free that the way of counting depth would not make so.
    fn has_extensions(&self) -> bool {
        false
    }

    /// Whether a course says what the solver must answer, so that it can have no feature of its own.
    fn is_specified(&self) -> bool {
        false
    }

    /// Whether the score is what the solver itself gives at depth 0.
    fn has_own_leaves(&self) -> bool {
        false
    }

    /// Whether one position may score otherwise at another depth.
    fn may_score_by_depth(&self) -> bool {
        !self.is_scored_plainly() || self.has_own_leaves()
    }

    fn scope(&self) -> Scope {
        Scope::ALL
    }

    /// Whether node counts are held against a search that does not prune on equality.
    fn spares_ties(&self) -> bool {
        false
    }

    /// Whether a right solver may take the game to be over, although these rules go on.
    fn may_have_ended(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether the move that led here is known to use up no depth.
    fn was_free(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Fails once the rules can no longer be reached. A failed call then says nothing of the solver.
    fn are_sound(&self) -> Result<(), Halt> {
        Ok(())
    }

    /// The position after a move, outside any search.
    fn after(&self, position: &Self::Position, mv: &Self::Move) -> Result<Self::Position, Halt> {
        Ok(self.play(&Node::root(position.clone(), NO_LIMIT), mv)?.position)
    }

    /// The score of a position that [`after`](Self::after) gave, if it has one.
    fn score_after(&self, position: &Self::Position) -> Option<Number> {
        self.score(&Node::root(position.clone(), 1)).ok()
    }

    /// For each move of a game from here, the lines that the rules run to list it and to play it.
    /// It is empty if they cannot be seen.
    fn lines_of(&self, _from: &Self::Position, _choices: &[usize]) -> Vec<Vec<SourceLine>> {
        Vec::new()
    }

    /// The legal moves, or none where the rules fail: the references report that.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move> {
        self.turn(position).map_or(Vec::new(), |(_, moves)| moves)
    }

    /// The same within a search, which has none at its horizon.
    fn moves_at(&self, node: &Node<Self::Position>) -> Vec<Self::Move> {
        if node.at.depth == 0 { Vec::new() } else { self.moves(&node.position) }
    }

    /// The nodes one move on, but for any at which the rules fail.
    fn successors(&self, node: &Node<Self::Position>) -> Vec<Node<Self::Position>> {
        let moves = self.moves_at(node);
        (self.play_all(&Vec::from_iter(moves.iter().map(|mv| (node, mv)))))
            .unwrap_or_else(|_| moves.iter().filter_map(|mv| self.play(node, mv).ok()).collect())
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

    /// After the legal move in this place, if there is one and it can be played.
    pub fn choosing(&self, rules: &R, choice: usize) -> Option<Self> {
        let moves = rules.moves(&self.position);
        let mv = moves.get(choice)?;
        Some(self.then(choice, mv, rules.after(&self.position, mv).ok()?))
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
