//! One part of a run that is split among machines.

/// Every `count`th case, from case `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0, and below `count`.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// All the cases.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of the first `cases` cases are in the shard.
    pub fn share_of(self, cases: u64) -> u64 {
        cases.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The index of the shard's case that has `ordinal` others before it.
    pub fn case(self, ordinal: u64) -> u64 {
        ordinal * self.count + self.index
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}
