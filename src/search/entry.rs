//! What the table keeps of one position, in one word or in two. Each game says which it needs.
//!
//! Threads read and write entries with no lock, and one word is always read whole. Two words may
//! come from different writes. So the key is stored mixed with the other word, and a torn entry
//! then belongs to no position. That is Robert Hyatt and Timothy Mann's lockless hashing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::MoveCode;
use crate::core::{Bounds, Value};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knowledge {
    pub bounds: Bounds,
    pub best: Option<MoveCode>,
}

/// Some bits of a word.
#[derive(Clone, Copy)]
pub struct Field {
    start: u32,
    len: u32,
}

impl Field {
    const fn then(self, len: u32) -> Self {
        Self { start: self.start + self.len, len }
    }

    const fn largest(self) -> u64 {
        (1 << self.len) - 1
    }

    const fn read(self, word: u64) -> u64 {
        word >> self.start & self.largest()
    }

    const fn holding(self, number: u64) -> u64 {
        number << self.start
    }
}

/// How much search an entry stands for: the bit length of its node count. Zero marks an empty slot.
const EFFORT: Field = Field { start: 0, len: 5 };
/// The search that stored it.
const AGE: Field = EFFORT.then(2);
const IS_LOWER: Field = AGE.then(1);
const IS_UPPER: Field = IS_LOWER.then(1);

/// A place for one entry.
pub trait Slot: Default + Send + Sync + Sized {
    /// The places that one key may take. They lie in one cache line.
    type Bucket: AsRef<[Self]> + Default + Send + Sync;

    const VALUE: Field;
    const MOVE: Field;

    /// The key and the entry that are here.
    fn load(&self) -> (u64, Entry);
    fn store(&self, key: u64, entry: Entry);
}

/// Eight bytes: a key below 2⁴⁹ that stands for one position alone, a value from −32 to 31, and no move.
#[derive(Debug, Default)]
pub struct Narrow(AtomicU64);

#[derive(Debug, Default)]
#[repr(align(16))]
pub struct NarrowBucket([Narrow; 2]);

impl AsRef<[Narrow]> for NarrowBucket {
    fn as_ref(&self) -> &[Narrow] {
        &self.0
    }
}

impl Narrow {
    const KEY: Field = Self::MOVE.then(49);
}

impl Slot for Narrow {
    type Bucket = NarrowBucket;

    const VALUE: Field = IS_UPPER.then(6);
    const MOVE: Field = Self::VALUE.then(0);

    #[inline]
    fn load(&self) -> (u64, Entry) {
        let word = self.0.load(Relaxed);
        (Self::KEY.read(word), Entry(word))
    }

    #[inline]
    fn store(&self, key: u64, Entry(word): Entry) {
        assert!(key <= Self::KEY.largest(), "the key needs a wide entry");
        self.0.store(Self::KEY.holding(key) | word, Relaxed);
    }
}

/// Sixteen bytes: any well-mixed key, a value of 34 bits, and a move.
#[derive(Debug, Default)]
pub struct Wide {
    check: AtomicU64,
    entry: AtomicU64,
}

#[derive(Debug, Default)]
#[repr(align(32))]
pub struct WideBucket([Wide; 2]);

impl AsRef<[Wide]> for WideBucket {
    fn as_ref(&self) -> &[Wide] {
        &self.0
    }
}

impl Slot for Wide {
    type Bucket = WideBucket;

    const VALUE: Field = IS_UPPER.then(34);
    const MOVE: Field = Self::VALUE.then(21);

    #[inline]
    fn load(&self) -> (u64, Entry) {
        let word = self.entry.load(Relaxed);
        (self.check.load(Relaxed) ^ word, Entry(word))
    }

    #[inline]
    fn store(&self, key: u64, Entry(word): Entry) {
        self.check.store(key ^ word, Relaxed);
        self.entry.store(word, Relaxed);
    }
}

/// All of an entry but its key: one bound or an exact value, a move, and what it is worth keeping.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u64);

impl Entry {
    /// Of two different bounds it keeps the lower. A value or move that does not fit is forgotten.
    #[inline]
    pub fn new<S: Slot>(Knowledge { bounds, best }: Knowledge, nodes: u64, age: u8) -> Self {
        let is_lower = bounds.lower > Bounds::NONE.lower / 2;
        let value = if is_lower { bounds.lower } else { bounds.upper };
        let raised = (value + Self::zero::<S>()) as u64;
        let bound = IS_LOWER.holding(is_lower.into())
            | IS_UPPER.holding((value == bounds.upper).into())
            | S::VALUE.holding(raised);
        let mv = best.map_or(0, |mv| u64::from(mv.0) + 1);
        Self(
            EFFORT.holding(u64::from((nodes | 1).ilog2() + 1).min(EFFORT.largest()))
                | AGE.holding(u64::from(age) & AGE.largest())
                | if raised <= S::VALUE.largest() { bound } else { 0 }
                | if mv <= S::MOVE.largest() { S::MOVE.holding(mv) } else { 0 },
        )
    }

    /// Values are stored raised by this, so that none is negative.
    const fn zero<S: Slot>() -> Value {
        1 << (S::VALUE.len - 1)
    }

    #[inline]
    pub fn knowledge<S: Slot>(self) -> Knowledge {
        let value = S::VALUE.read(self.0) as Value - Self::zero::<S>();
        let bound = |flag: Field, none| if flag.read(self.0) != 0 { value } else { none };
        Knowledge {
            bounds: Bounds {
                lower: bound(IS_LOWER, Bounds::NONE.lower),
                upper: bound(IS_UPPER, Bounds::NONE.upper),
            },
            best: S::MOVE.read(self.0).checked_sub(1).map(|code| MoveCode(code as u32)),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.effort() == 0
    }

    #[inline]
    fn effort(self) -> u64 {
        EFFORT.read(self.0)
    }

    /// The entry that is worth least gives way: an empty one, then one of an earlier search, then a cheap one.
    #[inline]
    pub fn worth(self, age: u8) -> u64 {
        let is_recent = AGE.read(self.0) == u64::from(age) & AGE.largest();
        self.effort() << (EFFORT.len * u32::from(is_recent))
    }

    /// This in place of an `old` entry of the same position, whose effort was not wasted.
    #[inline]
    pub fn over(self, old: Self) -> Self {
        Self(self.0 - self.effort() + self.effort().max(old.effort()))
    }
}
