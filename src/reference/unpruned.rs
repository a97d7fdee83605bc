//! The value of a shipped game's position, by whichever reference without pruning can find it.

use std::hash::Hash;

use super::{Oracle, Plain, memo, minimax};
use crate::core::{Game, Score, Stopped};

/// Naive minimax's nodes for most generated cases, with which it is quick to give up on the rest,
pub const QUICK_NODES: u64 = 50_000;
/// and for a case that a person chose or will be shown. That takes up to a few seconds.
pub const PATIENT_NODES: u64 = 1_000_000;
/// Naive minimax is tried if the estimate of its tree is at most this many times its budget.
const ESTIMATE_ERROR: u64 = 2;
/// Memoised minimax gets this many times that budget.
const MEMO_TIMES: u64 = 4;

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

impl<G: Game + Eq + Hash> Oracle<'_, Plain<G>> {
    /// Naive minimax is not started if `cost`, an estimate of its tree, rules it out.
    pub fn unpruned(self, position: &G, cost: u64) -> Result<(Score, Reference), Stopped> {
        let nodes = self.budget.node_limit();
        if cost <= nodes * ESTIMATE_ERROR
            && let Ok(searched) = minimax(position, self.budget)
        {
            return Ok((searched.value, Reference::Minimax));
        }
        Ok((memo(position, self.budget.with_nodes(nodes * MEMO_TIMES))?.value, Reference::Memo))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Budget;
    use crate::reference::tests::Fan;

    #[test]
    fn minimax_has_50_000_nodes_and_then_memo_has_200_000() {
        let judge = |nodes: u64, cost| {
            let judged = Oracle::new(&Plain::RULES, Budget::nodes(QUICK_NODES))
                .unpruned(&Fan(nodes - 1), cost);
            judged.map(|(value, reference)| (value, reference.name()))
        };
        let (naive, memoised) = (Ok((7, "naive minimax")), Ok((7, "memoised minimax")));
        assert_eq!([judge(50_000, 50_000), judge(50_001, 1)], [naive, memoised]);
        assert_eq!([judge(200_000, 1), judge(200_001, 1)], [memoised, Err(Stopped::Nodes)]);
        // An estimate that is a little too high does not rule minimax out.
        assert_eq!([judge(9, 75_000), judge(9, u64::MAX)], [naive, memoised]);
    }
}
