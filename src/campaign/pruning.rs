//! Tells lost pruning from another move order, by node counts.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::{Discrepancy, Verdict};
use crate::game::Game;
use crate::search::{AlphaBeta, Bare, Budget, Hinted, Stopped, Technique, Techniques, Window};

/// The evidence of lost pruning that makes a verdict. Each position that needs more nodes than
/// the yardstick adds 1, and each that needs fewer takes away [`WIN`]. A solver that wins as often
/// as it loses gets this far about twice in a million runs.
const ENOUGH_EVIDENCE: i64 = 20;
const WIN: i64 = 4;
/// So much is worth a word on a pass.
const SOME_EVIDENCE: i64 = 3;
/// Counts that differ by less than one part in so many are taken as equal.
const MARGIN: u64 = 16;

/// A position's key in a table, if it has one.
pub type Key<G> = fn(&G) -> Option<u64>;

/// Holds node counts against plain alpha-beta, and keeps the evidence.
pub struct Yardstick(AtomicI64);

impl Yardstick {
    /// If `is_convinced`, every position that takes too many nodes fails at once.
    pub fn new(is_convinced: bool) -> Self {
        Self(AtomicI64::new(if is_convinced { ENOUGH_EVIDENCE } else { 0 }))
    }

    pub fn is_convinced(&self) -> bool {
        self.0.load(Relaxed) >= ENOUGH_EVIDENCE
    }

    /// Whether the counts point to lost pruning, if not yet enough for a verdict.
    pub fn is_suspicious(&self) -> bool {
        self.0.load(Relaxed) >= SOME_EVIDENCE
    }

    /// Alpha-beta has a table wherever the `key` gives one.
    pub fn weigh<G: Game>(
        &self,
        nodes: u64,
        position: &G,
        key: Key<G>,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        let mut solver = AlphaBeta::<Hinted<Bare<G>>>::new(Techniques::of(&[Technique::Table]));
        // Once the yardstick has taken twice as many, it need not finish.
        let enough = nodes.saturating_add(1).saturating_mul(2);
        let capped = budget.with_nodes(enough.min(budget.node_limit()));
        let plain = match solver.value(&Bare(position.clone(), key), Window::FULL, capped) {
            Ok(searched) => searched.stats.nodes,
            Err(Stopped::Nodes) if enough <= budget.node_limit() => u64::MAX,
            Err(_) => return Ok(()),
        };
        let clearly_more = |a: u64, b: u64| a > b.saturating_add(b / MARGIN + 1);
        if clearly_more(plain, nodes) && !self.is_convinced() {
            self.0.fetch_sub(WIN, Relaxed);
        }
        if !clearly_more(nodes, plain) || self.0.fetch_add(1, Relaxed) + 1 < ENOUGH_EVIDENCE {
            return Ok(());
        }
        let table = if key(position).is_some() { " with a table" } else { "" };
        let expected = format!("about {plain} nodes, as alpha-beta{table} takes");
        Err(Discrepancy::new(Verdict::LostPruning, expected, format!("{nodes} nodes"))
            .noting("it takes more nodes on most of the positions where the two differ"))
    }
}
