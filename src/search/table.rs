//! The transposition table.
//!
//! It starts small and doubles as one search fills it, so easy positions stay in the processor's
//! cache. Keys stand for whole positions, so it is never cleared: old entries just give way first.

use super::MoveCode;
use crate::core::{Bounds, Value};

const WAYS: usize = 3;
const FIRST_BUCKETS: usize = 16;
/// A larger table leaves the processor's cache, which costs more than losing the cheapest entries.
/// So from this size on, it grows only once it has been filled [`REFILLS`] times over.
const CACHED_BUCKETS: usize = (256 << 10) / size_of::<Bucket>();
const REFILLS: usize = 6;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knowledge {
    pub bounds: Bounds,
    pub best: Option<MoveCode>,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
struct Entry {
    key: u64,
    lower: i32,
    upper: i32,
    best: u16,
    /// How much search it stands for: the bit length of its node count. That is never zero, so
    /// zero marks an empty slot, and no key has to be set aside for that.
    effort: u8,
    age: u8,
}

impl Entry {
    const NO_MOVE: u16 = u16::MAX;

    fn holds(&self, key: u64) -> bool {
        self.key == key && self.effort != 0
    }
}

/// One cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

#[derive(Debug)]
pub struct Table {
    buckets: Vec<Bucket>,
    most_buckets: usize,
    /// Entries added since the current search began.
    added: usize,
    age: u8,
}

impl Table {
    /// A table that grows to at most `bytes`, and has at least one bucket.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = 1 << (bytes / size_of::<Bucket>()).max(1).ilog2();
        let buckets = vec![Bucket::default(); FIRST_BUCKETS.min(most_buckets)];
        Self { buckets, most_buckets, added: 0, age: 0 }
    }

    /// Marks what is stored as old.
    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
        self.added = 0;
    }

    /// Starts to fetch a key's bucket from memory, so that a later probe need not wait for it.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.buckets, self.index(key));
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Knowledge> {
        let entry = self.buckets[self.index(key)].0.iter().find(|entry| entry.holds(key))?;
        let widen = |bound: i32, none: Value| match bound {
            i32::MIN | i32::MAX => none,
            _ => bound.into(),
        };
        Some(Knowledge {
            bounds: Bounds {
                lower: widen(entry.lower, Bounds::NONE.lower),
                upper: widen(entry.upper, Bounds::NONE.upper),
            },
            best: (entry.best != Entry::NO_MOVE).then_some(MoveCode(entry.best.into())),
        })
    }

    /// Stores what `nodes` nodes of search found. A bound or move too large to store is forgotten.
    #[inline]
    pub fn store(&mut self, key: u64, knowledge: Knowledge, nodes: u64) {
        let buckets = self.buckets.len();
        let refills = if buckets < CACHED_BUCKETS { 1 } else { REFILLS };
        if self.added >= buckets * WAYS * refills && buckets < self.most_buckets {
            self.grow();
        }
        let narrow = |bound: Value| i32::try_from(bound).unwrap_or(i32::MAX);
        self.insert(Entry {
            key,
            lower: narrow(knowledge.bounds.lower),
            upper: narrow(knowledge.bounds.upper),
            best: knowledge.best.and_then(|mv| mv.0.try_into().ok()).unwrap_or(Entry::NO_MOVE),
            effort: nodes.max(1).ilog2() as u8 + 1,
            age: self.age,
        });
    }

    fn insert(&mut self, new: Entry) {
        let (index, age) = (self.index(new.key), self.age);
        let entries = &mut self.buckets[index].0;
        if let Some(old) = entries.iter_mut().find(|old| old.holds(new.key)) {
            *old = Entry { effort: old.effort.max(new.effort), ..new };
        } else if let Some(old) =
            entries.iter_mut().min_by_key(|old| (old.effort != 0 && old.age == age, old.effort))
        {
            *old = new;
            self.added += 1;
        }
    }

    /// In place, so that the old table and the new one are never in memory together.
    #[cold]
    fn grow(&mut self) {
        let (buckets, added) = (self.buckets.len(), self.added);
        self.buckets.resize(buckets * 2, Bucket::default());
        for index in 0..buckets {
            let Bucket(entries) = std::mem::take(&mut self.buckets[index]);
            entries
                .into_iter()
                .filter(|entry| entry.effort != 0)
                .for_each(|entry| self.insert(entry));
        }
        self.added = added;
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exactly(value: Value) -> Knowledge {
        Knowledge { bounds: Bounds { lower: value, upper: value }, best: Some(MoveCode(7)) }
    }

    #[test]
    fn key_zero_does_not_match_an_empty_slot() {
        let mut table = Table::new(64);
        assert_eq!(table.probe(0), None);
        table.store(0, exactly(-5), 0);
        assert_eq!(table.probe(0), Some(exactly(-5)));
    }

    #[test]
    fn what_does_not_fit_is_forgotten_and_not_truncated() {
        let mut table = Table::new(64);
        for value in [1 << 31, -(1 << 31), 1 << 33] {
            table.store(1, Knowledge { best: Some(MoveCode(1 << 16)), ..exactly(value) }, 1);
            assert_eq!(table.probe(1), Some(Knowledge { bounds: Bounds::NONE, best: None }));
        }
    }

    #[test]
    fn old_entries_give_way_first_and_then_cheap_ones() {
        let mut table = Table::new(64);
        table.store(1, exactly(1), 1000);
        table.begin_search();
        for (key, nodes) in [(2, 100), (3, 1), (4, 100), (5, 100)] {
            table.store(key, exactly(0), nodes);
        }
        let kept: Vec<u64> = (1..=5).filter(|&key| table.probe(key).is_some()).collect();
        assert_eq!(kept, [2, 4, 5]);
    }

    #[test]
    fn it_leaves_the_cache_only_after_many_refills() {
        let (mut table, due) = (Table::new(1 << 30), (CACHED_BUCKETS * WAYS * REFILLS) as u64);
        (0..due).for_each(|key| table.store(key, exactly(0), 1));
        assert_eq!(table.buckets.len(), CACHED_BUCKETS);
        table.store(due, exactly(0), 1);
        assert_eq!(table.buckets.len(), 2 * CACHED_BUCKETS);
    }

    #[test]
    fn it_grows_to_its_cap_and_keeps_its_entries() {
        let mut table = Table::new(64 * 256);
        (0..700).for_each(|key| table.store(key, exactly(key as Value), 1));
        assert_eq!(table.buckets.len(), 256);
        assert!((0..700).all(|key| table.probe(key) == Some(exactly(key as Value))));
    }
}
