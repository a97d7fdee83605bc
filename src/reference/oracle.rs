//! What is true of a position: its value, a range that holds its value, or who wins.

use super::{Best, Halt, Node, Rules, back_up, by_levels, expectiminimax, in_passes, pruned};
use crate::core::{Budget, Meter, Number, Window};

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

/// Answers by one of the references. Each answer may take the whole budget.
pub struct Oracle<'a, R> {
    pub rules: &'a R,
    pub budget: Budget<'a>,
    pub method: Method,
}

impl<R> Clone for Oracle<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Oracle<'_, R> {}

impl<'a, R: Rules> Oracle<'a, R> {
    pub fn new(rules: &'a R, budget: Budget<'a>) -> Self {
        Self { rules, budget, method: Method::Pruned }
    }

    pub fn by(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn best(self, node: &Node<R::Position>) -> Result<Best, Halt> {
        self.search(node, Window::unbounded())
    }

    /// The value after a move.
    pub fn worth(self, node: &Node<R::Position>, mv: &R::Move) -> Result<Number, Halt> {
        Ok(self.best(&self.rules.play(node, mv)?)?.value)
    }

    /// A range that holds the value. It is that one value if that lies inside the window, and the
    /// narrower the window is, the less it costs.
    pub fn range(self, node: &Node<R::Position>, window: Window<Number>) -> Result<Values, Halt> {
        Ok(Values::proved(self.search(node, window)?.value, window))
    }

    /// The best moves in turn, up to the end, a move by chance, or a search that is too large.
    pub fn line(self, root: &Node<R::Position>) -> Vec<LineMove<R::Position, R::Move>> {
        let best_move = |node: &Node<R::Position>| {
            let tried = self.best(node).ok()?.choice?;
            let mv = self.rules.turn_at(node).ok()?.1.into_iter().nth(tried)?;
            let choice = self.rules.turn(&node.position).ok()?.1.iter().position(|it| *it == mv)?;
            Some(LineMove { choice, after: self.rules.play(node, &mv).ok()?, mv })
        };
        std::iter::successors(best_move(root), |played| best_move(&played.after)).collect()
    }

    fn search(self, node: &Node<R::Position>, window: Window<Number>) -> Result<Best, Halt> {
        let (rules, meter) = (self.rules, &mut Meter::new(self.budget));
        match self.method {
            Method::Naive if R::PLAYS_IN_BATCHES => {
                by_levels(rules, node, meter, &|node, mover, below: &[Best]| {
                    let values = Vec::from_iter(below.iter().map(|best| best.value));
                    back_up(rules, node, mover, &values)
                })
            }
            Method::Pruned if R::PLAYS_IN_BATCHES => in_passes(rules, node, window, meter),
            Method::Naive => expectiminimax(rules, node, meter),
            Method::Pruned => pruned(rules, node, window, meter),
        }
    }
}

/// The first player's value lies from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Values {
    pub least: Number,
    pub most: Number,
}

impl Values {
    pub const ALL: Self = Self { least: Number::MINUS_INFINITY, most: Number::INFINITY };

    pub fn just(value: Number) -> Self {
        Self { least: value, most: value }
    }

    /// What a search's result proves, by the contract of its window.
    pub fn proved(result: Number, window: Window<Number>) -> Self {
        let least = if result > window.alpha { result } else { Self::ALL.least };
        Self { least, most: if result < window.beta { result } else { Self::ALL.most } }
    }

    /// What the two prove together.
    pub fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Side;
    use crate::core::{combine, mix};
    use crate::reference::Mover;

    /// A position is a hash, which decides who moves, the moves and the score.
    struct Hashed<const BATCHES: bool>;

    const NEAR: Hashed<false> = Hashed;
    const FAR: Hashed<true> = Hashed;

    impl<const BATCHES: bool> Rules for Hashed<BATCHES> {
        type Position = u64;
        type Move = u64;

        const PLAYS_IN_BATCHES: bool = BATCHES;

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
        let near = Oracle::new(&NEAR, Budget::UNLIMITED);
        let far = Oracle::new(&FAR, Budget::UNLIMITED);
        let naive = |node: &Node<u64>| near.by(Method::Naive).best(node).unwrap().value;
        // The deepest trees have far more nodes on a level than go into one batch.
        for (seed, depth) in (0..450).zip((1..=9).cycle()) {
            let root = Node::root(mix(seed), depth);
            let expected = naive(&root);
            for (name, best) in [
                ("by levels", far.by(Method::Naive).best(&root)),
                ("in passes", far.best(&root)),
                ("pruned", near.best(&root)),
            ] {
                let best = best.unwrap();
                assert_eq!(best.value, expected, "{name} on seed {seed}");
                let is_players = matches!(FAR.turn(&root.position), Ok((Mover::Player(_), _)));
                let chosen = best.choice.map(|choice| FAR.play(&root, &(choice as u64)));
                assert_eq!(
                    chosen.map(|node| naive(&node.unwrap())),
                    is_players.then_some(expected)
                );
            }
            let window = Window { alpha: -3, beta: 3 }.map(Number::from);
            for Values { least, most } in
                [near.range(&root, window), far.range(&root, window)].map(Result::unwrap)
            {
                assert!(least <= expected && expected <= most, "seed {seed}");
                assert!(
                    least == most || most <= window.alpha || least >= window.beta,
                    "seed {seed}"
                );
            }
        }
    }
}
