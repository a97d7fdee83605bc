//! The two ways to solve a position of a user's game.

use super::expectiminimax::expectiminimax;
use super::levels::by_levels;
use super::passes::in_passes;
use super::pruned::pruned;
use super::{Halt, Node, Rules};
use crate::number::Number;
use crate::search::{Budget, Meter, Window};

/// A position's value for the first player, and how its player gets it.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub value: Number,
    /// The place among its moves of one that achieves the value, if a player is to move.
    pub choice: Option<usize>,
}

impl Best {
    pub(super) fn unchosen(value: Number) -> Self {
        Self { value, choice: None }
    }
}

/// A move of a line.
pub struct LineMove<P, M> {
    /// Its place among the legal moves.
    pub choice: usize,
    pub mv: M,
    pub after: Node<P>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Naive,
    Pruned,
}

impl Method {
    pub fn solve<R: Rules>(
        self,
        rules: &R,
        node: &Node<R::Position>,
        budget: Budget,
    ) -> Result<Best, Halt> {
        let meter = &mut Meter::new(budget);
        match self {
            Self::Naive if R::IS_REMOTE => by_levels(rules, node, meter),
            Self::Pruned if R::IS_REMOTE => in_passes(rules, node, meter),
            Self::Naive => expectiminimax(rules, node, meter),
            Self::Pruned => pruned(rules, node, Window::unbounded(), meter),
        }
    }

    /// The best moves in turn, up to the end, a move by chance, or a search that is too large.
    pub fn line<R: Rules>(
        self,
        rules: &R,
        root: Node<R::Position>,
        budget: Budget,
    ) -> Vec<LineMove<R::Position, R::Move>> {
        let best_move = |node: &Node<R::Position>| {
            let choice = self.solve(rules, node, budget).ok()?.choice?;
            let mv = rules.turn(&node.position).ok()?.1.into_iter().nth(choice)?;
            Some(LineMove { choice, after: rules.play(node, &mv).ok()?, mv })
        };
        std::iter::successors(best_move(&root), |played| best_move(&played.after)).collect()
    }
}
