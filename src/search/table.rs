//! The transposition table, which the threads of one search share.
//!
//! It starts small and doubles as one search fills it, so easy positions stay in the processor's
//! cache. Keys stand for whole positions, so it is never cleared: old entries just give way first.
//!
//! Entries hold their whole key. Those of Triangle War and Connect Four never collide. With hashed
//! keys, a full table has 4.2 million entries, so a probe meets a wrong one about once in 4 × 10¹²
//! times. The references use no hashed key, so a collision cannot make a confirmed finding false.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::{Apart, Entry, Knowledge, Slot};

const FIRST_BYTES: usize = 1 << 10;
/// A larger table leaves the processor's cache, which costs more than losing the cheapest entries.
/// So from this size on, it grows only once it has been filled [`REFILLS`] times over.
const CACHED_BYTES: usize = 2 << 20;
const REFILLS: usize = 6;

/// A key's place among so many. When they double, place `n` splits into `2n` and `2n + 1`.
#[inline(always)]
pub fn spread(key: u64, places: usize) -> usize {
    ((u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * places as u128) >> 64) as usize
}

/// One thread's hold on the table.
pub struct Table<S: Slot> {
    buckets: Arc<Apart<Vec<S::Bucket>>>,
    most_buckets: usize,
    /// How many more entries this search may add before the table is due to grow.
    room: isize,
    age: u8,
}

impl<S: Slot> Table<S> {
    /// A table that grows to at most `bytes`, and has at least one bucket.
    pub fn new(bytes: usize) -> Self {
        let most_buckets = 1 << (bytes / size_of::<S::Bucket>()).max(1).ilog2();
        let first = most_buckets.min(FIRST_BYTES / size_of::<S::Bucket>());
        let buckets = Arc::new(Apart((0..first).map(|_| Default::default()).collect()));
        let mut table = Self { buckets, most_buckets, room: 0, age: 0 };
        table.room = table.capacity();
        table
    }

    /// The same entries, for another thread. Neither grows while both exist.
    pub fn shared(&self) -> Self {
        Self { buckets: Arc::clone(&self.buckets), room: isize::MAX, ..*self }
    }

    /// Marks what is stored as old.
    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
        self.room = self.capacity();
    }

    /// How many entries one search adds before the table grows.
    fn capacity(&self) -> isize {
        let bytes = size_of_val(self.buckets.0.as_slice());
        let refills = if bytes < CACHED_BYTES { 1 } else { REFILLS };
        if self.buckets.0.len() == self.most_buckets {
            return isize::MAX;
        }
        (bytes / size_of::<S>() * refills) as isize
    }

    /// Starts to fetch a key's bucket from memory, so that a later probe need not wait for it.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(
            self.buckets.0.as_slice(),
            spread(key, self.buckets.0.len()),
        );
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[S] {
        self.buckets.0[spread(key, self.buckets.0.len())].as_ref()
    }

    /// An empty slot says nothing, so it does not matter which key it seems to hold.
    #[inline(always)]
    pub fn probe(&self, key: u64) -> Knowledge {
        let entries = self.bucket(key).iter().rev().map(S::load);
        let pick = |other, (held, entry)| select_unpredictable(held == key, entry, other);
        entries.fold(Entry::default(), pick).knowledge::<S>()
    }

    /// Stores what `nodes` nodes of search found.
    #[inline(always)]
    pub fn store(&mut self, key: u64, knowledge: Knowledge, nodes: u64) {
        self.room -= isize::from(self.insert(key, Entry::new::<S>(knowledge, nodes, self.age)));
        self.grow_if_due();
    }

    /// Says whether the key is a new one.
    #[inline(always)]
    fn insert(&self, key: u64, new: Entry) -> bool {
        let bucket = self.bucket(key);
        let claim = |(place, slot): (usize, &S)| {
            let (held, entry) = slot.load();
            select_unpredictable(held == key, 0, entry.worth(self.age) + 1) << 8 | place as u64
        };
        let least = bucket.iter().enumerate().map(claim).fold(u64::MAX, u64::min);
        let slot = &bucket[least as usize % bucket.len()];
        let (held, old) = slot.load();
        slot.store(key, select_unpredictable(held == key, new.over(old), new));
        held != key
    }

    pub fn is_due_to_grow(&self) -> bool {
        self.room < 0
    }

    #[inline(always)]
    pub fn grow_if_due(&mut self) {
        if self.is_due_to_grow() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let (before, len) = (self.capacity(), self.buckets.0.len());
        let Some(Apart(buckets)) = Arc::get_mut(&mut self.buckets) else { return };
        // In place, so that the old table and the new one are never in memory together.
        buckets.resize_with(2 * len, Default::default);
        for place in (0..len).rev() {
            let old = std::mem::take(&mut buckets[place]);
            for (key, entry) in old.as_ref().iter().map(S::load).filter(|held| !held.1.is_empty()) {
                let slots = buckets[spread(key, 2 * len)].as_ref();
                slots.iter().find(|slot| slot.load().1.is_empty()).inspect(|s| s.store(key, entry));
            }
        }
        self.room = self.capacity() - before;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Bounds, Value, mix};
    use crate::search::{MoveCode, Narrow, Wide};

    const NOTHING: Knowledge = Knowledge { bounds: Bounds::NONE, best: None };

    fn exactly(value: Value) -> Knowledge {
        Knowledge { bounds: Bounds { lower: value, upper: value }, best: None }
    }

    /// What a table of one bucket gives back.
    fn kept<S: Slot>(key: u64, knowledge: Knowledge) -> Knowledge {
        let mut table = Table::<S>::new(0);
        assert_eq!(table.probe(key), NOTHING);
        table.store(key, knowledge, 0);
        assert_eq!(table.probe(key ^ 1), NOTHING);
        table.probe(key)
    }

    #[test]
    fn each_kind_of_bound_is_kept_up_to_the_ends_of_its_range() {
        let each = |value| {
            let only =
                [Bounds { lower: value, ..Bounds::NONE }, Bounds { upper: value, ..Bounds::NONE }];
            [exactly(value).bounds, only[0], only[1]].map(|bounds| Knowledge { bounds, best: None })
        };
        for (knowledge, key) in
            [-32, 0, 31].into_iter().flat_map(each).zip([0, (1 << 49) - 1].into_iter().cycle())
        {
            assert_eq!(kept::<Narrow>(key, knowledge), knowledge);
        }
        for (knowledge, key) in [-(1 << 33), 0, (1 << 33) - 1]
            .into_iter()
            .flat_map(each)
            .zip([0, u64::MAX].into_iter().cycle())
        {
            let knowledge = Knowledge { best: Some(MoveCode(key as u32 % 1000)), ..knowledge };
            assert_eq!(kept::<Wide>(key, knowledge), knowledge);
        }
    }

    #[test]
    fn what_does_not_fit_is_forgotten_and_not_truncated() {
        let with_move = |value, code| Knowledge { best: Some(MoveCode(code)), ..exactly(value) };
        for value in [32, -33] {
            assert_eq!(kept::<Narrow>(1, with_move(value, 0)), NOTHING);
        }
        for value in [1 << 33, -(1 << 33) - 1] {
            assert_eq!(kept::<Wide>(1, with_move(value, 1 << 21)), NOTHING);
        }
    }

    #[test]
    fn old_entries_give_way_first_and_then_cheap_ones() {
        let mut table = Table::<Narrow>::new(0);
        table.store(1, exactly(1), 1000);
        table.begin_search();
        for (key, nodes) in [(2, 100), (3, 1), (4, 100)] {
            table.store(key, exactly(0), nodes);
        }
        assert_eq!(Vec::from_iter((1..=4).filter(|&key| table.probe(key) != NOTHING)), [2, 4]);
    }

    #[test]
    fn it_grows_to_its_cap_and_loses_no_entry_by_that() {
        let (mut table, bytes) =
            (Table::<Wide>::new(16 << 10), |it: &Table<Wide>| size_of_val(it.buckets.0.as_slice()));
        (0..60).for_each(|key| table.store(mix(key), exactly(key as Value), 1));
        let held = |table: &Table<Wide>| Vec::from_iter((0..60).map(|key| table.probe(mix(key))));
        let before = held(&table);
        table.grow();
        assert_eq!((held(&table), bytes(&table)), (before, 2 * FIRST_BYTES));
        (0..10_000).for_each(|key| table.store(mix(key), exactly(0), 1));
        assert_eq!(bytes(&table), 16 << 10);
    }

    #[test]
    fn threads_that_write_one_bucket_never_read_another_keys_value() {
        let table = Table::<Wide>::new(0);
        std::thread::scope(|scope| {
            for first in 0..8 {
                let mut table = table.shared();
                scope.spawn(move || {
                    for value in (first..200_000).map(|step| step % 5) {
                        table.store(mix(value), exactly(value as Value), 1);
                        let other = (value + 3) % 5;
                        assert!(
                            [NOTHING, exactly(other as Value)].contains(&table.probe(mix(other)))
                        );
                    }
                });
            }
        });
    }
}
