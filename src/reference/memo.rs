//! Minimax with a cache of whole positions. It never prunes and has no keys that could collide.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::core::{Budget, Game, Meter, Score, Searched, Stats, Stopped};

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::MAX_PLIES;
    use crate::core::Side;
    use crate::reference::minimax;

    /// Take one or two stones. Whoever takes the last wins.
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Nim(u32, Side);

    impl Game for Nim {
        type Move = u32;

        fn side_to_move(&self) -> Side {
            self.1
        }

        fn moves(&self) -> Vec<u32> {
            (1..=self.0.min(2)).collect()
        }

        fn play(&self, take: &u32) -> Self {
            Self(self.0 - take, !self.1)
        }

        fn score(&self) -> Score {
            -self.1.sign()
        }
    }

    #[test]
    fn the_largest_cache_takes_over_half_of_128_mib_and_no_more_than_all() {
        fn mib<G>() -> usize {
            let full = FxHashMap::<G, Subtree>::with_capacity_and_hasher(
                Memo::<G>::default().capacity,
                Default::default(),
            );
            (full.capacity() * size_of::<(G, Subtree)>() / 7 * 8).div_ceil(1 << 20)
        }
        for mib in [mib::<u64>(), mib::<[u64; 4]>(), mib::<[u64; 500]>()] {
            assert!((64..=128).contains(&mib), "{mib}");
        }
    }

    #[test]
    fn a_full_cache_is_emptied_and_no_value_or_count_changes() {
        for stones in 0..15 {
            let nim = Nim(stones, Side::First);
            let mut memo = Memo { capacity: 4, ..Memo::default() };
            let naive = minimax(&nim, Budget::UNLIMITED).unwrap();
            assert_eq!(memo.solve(&nim, Budget::UNLIMITED).unwrap().value, naive.value);
            assert_eq!(memo.unfolded, naive.stats);
            assert!(memo.cache.len() <= 4);
        }
    }

    #[test]
    fn a_position_that_is_met_again_is_a_hit() {
        // Taking 1 and then 2 leaves what taking 2 and then 1 does.
        let stats = memo(&Nim(4, Side::First), Budget::UNLIMITED).unwrap().stats;
        assert_eq!((stats.nodes, stats.leaves, stats.table_hits), (11, 4, 1));
    }

    #[test]
    fn both_references_stop_at_a_line_that_is_too_long() {
        // The first line that they follow takes one stone at a time.
        let (nim, budget) = (Nim(MAX_PLIES as u32 + 1, Side::First), Budget::nodes(10_000));
        assert_eq!([minimax(&nim, budget), memo(&nim, budget)], [Err(Stopped::Depth); 2]);
    }

    #[test]
    fn a_tree_too_large_to_count_has_only_a_lower_bound() {
        let counted = count_tree(&Nim(4, Side::First), Budget::UNLIMITED);
        assert_eq!(counted.map(|stats| (stats.nodes, stats.leaves)), Ok((12, 5)));
        let counted = count_tree(&Nim(120, Side::First), Budget::UNLIMITED);
        assert_eq!(counted.map_err(|stats| stats.nodes), Err(u64::MAX));
    }
}
