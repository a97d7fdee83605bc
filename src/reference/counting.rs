//! The nodes that a textbook's alpha-beta takes, in the order of the game's own moves.

use rustc_hash::FxHashMap;

use super::{Halt, Mover, Node, Rules, Values};
use crate::core::{Budget, Meter, Number, Side, Window};

/// A node's key in a table, if it has one.
pub type NodeKey<'a, P> = &'a dyn Fn(&Node<P>) -> Option<u64>;

/// The search that a solver's node counts are held against.
pub struct Counting<'a, R: Rules> {
    pub rules: &'a R,
    pub key: NodeKey<'a, R::Position>,
    /// Whether it does not prune on equality, as some courses ask.
    pub spares_ties: bool,
}

/// The bounds that are known, for the side to move.
type Table = FxHashMap<u64, Values>;

impl<R: Rules> Counting<'_, R> {
    pub fn name(&self, root: &Node<R::Position>) -> &'static str {
        match (self.key)(root) {
            Some(_) => "alpha-beta with a table",
            None if self.spares_ties => "alpha-beta with no pruning on equality",
            None => "alpha-beta",
        }
    }

    pub fn nodes(&self, root: &Node<R::Position>, budget: Budget) -> Result<u64, Halt> {
        let mut meter = Meter::new(budget);
        self.value(root, Side::First, Window::unbounded(), &mut Table::default(), &mut meter)?;
        Ok(meter.stats.nodes)
    }

    /// The window and the result are as `view` sees them.
    fn value(
        &self,
        node: &Node<R::Position>,
        view: Side,
        window: Window<Number>,
        table: &mut Table,
        meter: &mut Meter,
    ) -> Result<Number, Halt> {
        meter.visit(node.at.ply as usize)?;
        let (mover, moves) = self.rules.turn_at(node)?;
        let side = match mover {
            Mover::Player(side) | Mover::Unforced(side) => side,
            // A textbook's root has no cutoff, so even an infinite score must lie inside its window.
            Mover::Nobody => {
                let score = self.rules.score(node)?.clamp(f64::MIN.into(), f64::MAX.into());
                return Ok(view.sees(score));
            }
            Mover::Chance(_) => return Err(Halt::Misuse("alpha-beta knows no chance".into())),
        };
        let seen = |value| view.sees(side.sees(value));
        let Window { alpha, beta } = window.seen_by(view).seen_by(side);
        let key = (self.key)(node);
        let known = key.and_then(|key| table.get(&key)).copied().unwrap_or(Values::ALL);
        let window = Window { alpha: alpha.max(known.least), beta: beta.min(known.most) };
        if known != Values::ALL && window.alpha >= window.beta {
            return Ok(seen(if known.most <= alpha { known.most } else { known.least }));
        }
        let is_cut_off = |best| best > window.beta || (best == window.beta && !self.spares_ties);
        let standing = self.rules.standing(node, &mover)?;
        let mut best = standing.map_or(Number::MINUS_INFINITY, |score| side.sees(score));
        for mv in &moves {
            if is_cut_off(best) {
                break;
            }
            let below = Window { alpha: window.alpha.max(best), ..window };
            best = best.max(self.value(&self.rules.play(node, mv)?, side, below, table, meter)?);
        }
        table.extend(key.map(|key| (key, known.and(Values::proved(best, window)))));
        Ok(seen(best))
    }
}
