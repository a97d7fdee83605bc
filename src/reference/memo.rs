//! Minimax with a cache of whole positions. It never prunes and has no keys that could collide.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::game::{Game, Score};
use crate::search::{Budget, Meter, Searched, Stats, Stopped};

/// The cap on the cache's own bytes. Growing the map briefly takes half as much again.
const CACHE_BYTES: usize = 128 << 20;

/// The value of a position by minimax with a cache, which is capped at 128 MiB.
///
/// The cap counts the positions themselves, and not what they hold on the heap.
///
/// # Errors
///
/// [`Stopped`] if the budget runs out.
pub fn memo<G: Game + Eq + Hash>(position: &G, budget: Budget) -> Result<Searched, Stopped> {
    Memo::default().solve(position, budget)
}

/// The nodes and leaves that naive minimax would visit, counted without visiting them all.
/// If the budget runs out, the error holds a lower bound.
pub fn count_tree<G: Game + Eq + Hash>(position: &G, budget: Budget) -> Result<Stats, Stats> {
    let mut memo = Memo::default();
    match memo.solve(position, budget) {
        Ok(_) if memo.unfolded.nodes < u64::MAX => Ok(memo.unfolded),
        _ => Err(memo.unfolded),
    }
}

/// A cache that may be kept from one position to the next.
#[derive(Debug)]
pub struct Memo<G> {
    cache: FxHashMap<G, Subtree>,
    capacity: usize,
    /// The size of the tree that the visited nodes stand for.
    unfolded: Stats,
}

#[derive(Clone, Copy, Debug)]
struct Subtree {
    value: Score,
    nodes: u64,
    leaves: u64,
}

impl<G> Default for Memo<G> {
    fn default() -> Self {
        // The map's slots are a power of two, and it fills seven in eight of them.
        let slots = 1 << (CACHE_BYTES / (size_of::<(G, Subtree)>() + 1)).max(8).ilog2();
        Self { cache: FxHashMap::default(), capacity: slots / 8 * 7, unfolded: Stats::default() }
    }
}

impl<G: Game + Eq + Hash> Memo<G> {
    /// The value of a position.
    pub fn solve(&mut self, position: &G, budget: Budget) -> Result<Searched, Stopped> {
        let mut meter = Meter::new(budget);
        self.unfolded = Stats::default();
        let value = self.value(position, 0, &mut meter)?;
        Ok(Searched { value, stats: meter.stats })
    }

    fn value(&mut self, position: &G, ply: usize, meter: &mut Meter) -> Result<Score, Stopped> {
        meter.visit(ply)?;
        if let Some(&Subtree { value, nodes, leaves }) = self.cache.get(position) {
            meter.stats.table_hits += 1;
            self.unfolded += Stats { nodes, leaves, ..Stats::default() };
            return Ok(value);
        }
        let before = self.unfolded;
        self.unfolded += Stats { nodes: 1, ..Stats::default() };
        let mut best: Option<Score> = None;
        for mv in position.moves() {
            let next = self.value(&position.play(&mv), ply + 1, meter)?;
            best = position.side_to_move().best([next, best.unwrap_or(next)]);
        }
        let Some(value) = best else {
            meter.stats.leaves += 1;
            self.unfolded += Stats { leaves: 1, ..Stats::default() };
            return Ok(position.score());
        };
        if self.cache.len() >= self.capacity {
            self.cache.clear();
        }
        let nodes = self.unfolded.nodes - before.nodes;
        let leaves = self.unfolded.leaves - before.leaves;
        self.cache.insert(position.clone(), Subtree { value, nodes, leaves });
        Ok(value)
    }
}
