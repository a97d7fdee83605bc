//! The true value of a position, by whichever unpruned reference can find it.

use std::hash::Hash;

use super::{memo, minimax};
use crate::game::{Game, Score};
use crate::search::{Budget, Stopped};

/// A solver that never prunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reference {
    Minimax,
    Memo,
}

impl Reference {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minimax => "naive minimax",
            Self::Memo => "memoised minimax",
        }
    }
}

/// How hard the references try.
#[derive(Clone, Copy, Debug)]
pub struct Oracle<'a> {
    nodes: u64,
    outer: Budget<'a>,
}

impl<'a> Oracle<'a> {
    /// Enough for most generated cases, and quick to give up on the rest.
    pub const fn quick(outer: Budget<'a>) -> Self {
        Self { nodes: 50_000, outer }
    }

    /// Up to a few seconds, for a case that a person chose or will be shown.
    pub const fn patient(outer: Budget<'a>) -> Self {
        Self { nodes: 1_000_000, outer }
    }

    /// What the tuned solver may spend on the expected answer to a case.
    pub const fn judging(outer: Budget<'a>) -> Budget<'a> {
        Self::patient(outer).budget(100)
    }

    /// A budget some times as large as naive minimax's.
    pub const fn budget(self, times: u64) -> Budget<'a> {
        self.outer.with_nodes(self.nodes * times)
    }

    /// The value. Naive minimax is not started if `cost`, an estimate of its tree, rules it out.
    pub fn value<G: Game + Eq + Hash>(
        self,
        position: &G,
        cost: u64,
    ) -> Result<(Score, Reference), Stopped> {
        if cost <= self.nodes * 2
            && let Ok(searched) = minimax(position, self.budget(1))
        {
            return Ok((searched.value, Reference::Minimax));
        }
        memo(position, self.budget(4)).map(|searched| (searched.value, Reference::Memo))
    }
}
