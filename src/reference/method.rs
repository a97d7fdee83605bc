//! The two ways to solve a position of a user's game.

use super::expectiminimax::{back_up, expectiminimax};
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
    /// If a player is to move: a move that achieves the value, by its place among the legal ones.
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
    /// Minimax over every line.
    Naive,
    /// Plain alpha-beta, for a tree that is too large for that.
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
            Self::Naive if R::IS_REMOTE => {
                by_levels(rules, node, meter, &|node, mover, below: &[Best]| {
                    let values = Vec::from_iter(below.iter().map(|best| best.value));
                    back_up(rules, node, mover, &values)
                })
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Side;
    use crate::mix::{combine, mix};
    use crate::reference::Mover;

    /// A position is a hash, which decides who moves, the moves and the score.
    struct Hashed<const IS_REMOTE: bool>;

    impl<const IS_REMOTE: bool> Rules for Hashed<IS_REMOTE> {
        type Position = u64;
        type Move = u64;
        const IS_REMOTE: bool = IS_REMOTE;

        fn turn(&self, &hash: &u64) -> Result<(Mover, Vec<u64>), Halt> {
            Ok(match hash % 16 {
                0 => (Mover::Nobody, Vec::new()),
                1 => (Mover::Chance(vec![0.25, 0.75]), vec![0, 1]),
                _ => {
                    let side = [Side::First, Side::Second][(hash >> 8) as usize % 2];
                    (Mover::Player(side), Vec::from_iter(0..=(hash >> 16) % 6))
                }
            })
        }

        fn play(&self, node: &Node<u64>, &mv: &u64) -> Result<Node<u64>, Halt> {
            Ok(Node { position: mix(combine(node.position, mv)), at: node.at.next(false) })
        }

        fn score(&self, node: &Node<u64>) -> Result<Number, Halt> {
            Ok(Number::from((node.position >> 32) as i32 % 20))
        }

        fn at_once(&self) -> usize {
            7
        }
    }

    #[test]
    fn pruning_and_playing_many_moves_at_once_change_no_value_and_the_move_chosen_achieves_it() {
        let naive = |node: &Node<u64>| {
            Method::Naive.solve(&Hashed::<false>, node, Budget::UNLIMITED).unwrap().value
        };
        // The deepest trees have far more nodes on a level than go into one batch.
        for (seed, depth) in (0..450).zip((1..=9).cycle()) {
            let root = Node::root(mix(seed), depth);
            let expected = naive(&root);
            for (name, best) in [
                ("by levels", Method::Naive.solve(&Hashed::<true>, &root, Budget::UNLIMITED)),
                ("in passes", Method::Pruned.solve(&Hashed::<true>, &root, Budget::UNLIMITED)),
                ("pruned", Method::Pruned.solve(&Hashed::<false>, &root, Budget::UNLIMITED)),
            ] {
                let best = best.unwrap();
                assert_eq!(best.value, expected, "{name} on seed {seed}");
                let is_players =
                    matches!(Hashed::<true>.turn(&root.position), Ok((Mover::Player(_), _)));
                let chosen = best.choice.map(|choice| Hashed::<true>.play(&root, &(choice as u64)));
                assert_eq!(
                    chosen.map(|node| naive(&node.unwrap())),
                    is_players.then_some(expected)
                );
            }
        }
    }
}
