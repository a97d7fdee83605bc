//! The true value of a position, by whichever unpruned reference can find it.

use std::hash::Hash;

use super::{memo, minimax};
use crate::game::{Game, Score};
use crate::search::{Budget, Stopped};

/// Naive minimax is tried if the estimate of its tree is at most this many times its budget.
const ESTIMATE_ERROR: u64 = 2;
/// The budgets of memoised minimax and of the tuned solver, as multiples of naive minimax's.
const MEMO_TIMES: u64 = 4;
const TUNED_TIMES: u64 = 100;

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
        Self::patient(outer).budget(TUNED_TIMES)
    }

    /// Naive minimax's budget, multiplied by `times`.
    pub const fn budget(self, times: u64) -> Budget<'a> {
        self.outer.with_nodes(self.nodes * times)
    }

    /// The value. Naive minimax is not started if `cost`, an estimate of its tree, rules it out.
    pub fn value<G: Game + Eq + Hash>(
        self,
        position: &G,
        cost: u64,
    ) -> Result<(Score, Reference), Stopped> {
        if cost <= self.nodes * ESTIMATE_ERROR
            && let Ok(searched) = minimax(position, self.budget(1))
        {
            return Ok((searched.value, Reference::Minimax));
        }
        memo(position, self.budget(MEMO_TIMES)).map(|searched| (searched.value, Reference::Memo))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::tests::Fan;

    #[test]
    fn minimax_has_50_000_nodes_and_then_memo_has_200_000() {
        let judge = |nodes: u64, cost| {
            let judged = Oracle::quick(Budget::UNLIMITED).value(&Fan(nodes - 1), cost);
            judged.map(|(value, reference)| (value, reference.name()))
        };
        let (naive, memoised) = (Ok((7, "naive minimax")), Ok((7, "memoised minimax")));
        assert_eq!([judge(50_000, 50_000), judge(50_001, 1)], [naive, memoised]);
        assert_eq!([judge(200_000, 1), judge(200_001, 1)], [memoised, Err(Stopped::Nodes)]);
        // An estimate that is a little too high does not rule minimax out.
        assert_eq!([judge(9, 75_000), judge(9, u64::MAX)], [naive, memoised]);
    }
}
