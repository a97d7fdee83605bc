//! What a search did.

use std::ops::AddAssign;

use super::Score;

/// Counts of a search's work. They depend on the position and the techniques alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Positions entered, the root included. One entered twice counts twice.
    pub nodes: u64,
    /// Nodes where the game was over, or was finished in closed form.
    pub leaves: u64,
    /// Nodes left early because a move was good enough.
    pub cutoffs: u64,
    /// The cut-offs that came from the first move tried.
    pub first_move_cutoffs: u64,
    /// Nodes answered by the table or cache.
    pub table_hits: u64,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.leaves = self.leaves.saturating_add(other.leaves);
        self.cutoffs += other.cutoffs;
        self.first_move_cutoffs += other.first_move_cutoffs;
        self.table_hits += other.table_hits;
    }
}

/// A position's value, and the work it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Searched {
    /// The score under best play.
    pub value: Score,
    /// The work done.
    pub stats: Stats,
}
