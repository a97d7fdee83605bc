//! Tells lost pruning from another move order, by node counts.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use crate::core::{Budget, Discrepancy, Stopped, Verdict};
use crate::reference::Halt;

/// The evidence of lost pruning that makes a verdict. Each position that needs more nodes than
/// alpha-beta adds 1, and each that needs fewer takes away [`WIN`]. A solver that wins as often
/// as it loses gets this far about twice in a million runs.
const ENOUGH_EVIDENCE: i64 = 20;
const WIN: i64 = 4;
/// With this much evidence, a pass warns that pruning may be lost.
const SOME_EVIDENCE: i64 = 3;
/// Counts that differ by less than one part in this many are taken as equal.
const MARGIN: u64 = 16;

/// Holds node counts against plain alpha-beta, and keeps the evidence.
pub struct NodeEvidence(AtomicI64);

impl NodeEvidence {
    /// If `is_convinced`, every position that takes too many nodes fails at once.
    pub fn new(is_convinced: bool) -> Self {
        Self(AtomicI64::new(if is_convinced { ENOUGH_EVIDENCE } else { 0 }))
    }

    pub fn is_convinced(&self) -> bool {
        self.0.load(Relaxed) >= ENOUGH_EVIDENCE
    }

    /// Whether the counts point to lost pruning, if not yet enough for a verdict.
    pub fn is_suspicious(&self) -> bool {
        self.0.load(Relaxed) >= SOME_EVIDENCE
    }

    /// Adds a solver's `nodes` on one position to the evidence. It fails if they are too many and the
    /// evidence is now enough. `count` gives the nodes of the search that has this `name`.
    pub fn weigh<'a>(
        &self,
        nodes: u64,
        name: &str,
        count: impl FnOnce(Budget<'a>) -> Result<u64, Halt>,
        budget: Budget<'a>,
    ) -> Result<(), Discrepancy> {
        // Once alpha-beta has taken twice as many, it need not finish.
        let enough = nodes.saturating_add(1).saturating_mul(2);
        let capped = budget.with_nodes(enough.min(budget.node_limit()));
        let plain = match count(capped) {
            Ok(plain) => plain,
            Err(Halt::Stopped(Stopped::Nodes)) if enough <= budget.node_limit() => u64::MAX,
            Err(_) => return Ok(()),
        };
        let clearly_more = |a: u64, b: u64| a > b.saturating_add(b / MARGIN + 1);
        if clearly_more(plain, nodes) && !self.is_convinced() {
            self.0.fetch_sub(WIN, Relaxed);
        }
        if !clearly_more(nodes, plain) || self.0.fetch_add(1, Relaxed) + 1 < ENOUGH_EVIDENCE {
            return Ok(());
        }
        let expected = format!("about {plain} nodes, as {name} takes");
        Err(Discrepancy::new(Verdict::LostPruning, expected, format!("{nodes} nodes"))
            .detailing("it takes more nodes on most of the positions where the two differ"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::NO_LIMIT;
    use crate::reference::tests::Fan;
    use crate::reference::{Counting, Node, Plain};

    /// The nodes that alpha-beta takes, and the most above that which count as equal.
    const PLAIN: u64 = 10 * MARGIN;
    const EQUAL: u64 = PLAIN + 10 + 1;

    fn weigh(evidence: &NodeEvidence, nodes: u64, budget: Budget) -> Result<(), Discrepancy> {
        let counting = Counting { rules: &Plain::RULES, key: &|_| None, spares_ties: false };
        let root = Node::root(Fan(PLAIN - 1), NO_LIMIT);
        evidence.weigh(nodes, counting.name(&root), |most| counting.nodes(&root, most), budget)
    }

    /// How many positions with too many nodes it takes to reach a verdict.
    fn losses_to_fail(evidence: &NodeEvidence) -> i64 {
        (1..100).find(|_| weigh(evidence, 2 * PLAIN, Budget::UNLIMITED).is_err()).unwrap()
    }

    #[test]
    fn a_few_losses_are_suspicious_and_enough_are_a_verdict() {
        let evidence = NodeEvidence::new(false);
        for losses in 1..=ENOUGH_EVIDENCE {
            let fails = weigh(&evidence, 2 * PLAIN, Budget::UNLIMITED).is_err();
            assert_eq!([fails, evidence.is_convinced()], [losses == ENOUGH_EVIDENCE; 2]);
            assert_eq!(evidence.is_suspicious(), losses >= SOME_EVIDENCE);
        }
    }

    #[test]
    fn a_count_within_the_margin_never_fails() {
        let evidence = NodeEvidence::new(true);
        assert_eq!(weigh(&evidence, EQUAL, Budget::UNLIMITED), Ok(()));
        let failure = weigh(&evidence, EQUAL + 1, Budget::UNLIMITED).unwrap_err();
        assert_eq!(failure.verdict, Verdict::LostPruning);
        assert_eq!(failure.expected, format!("about {PLAIN} nodes, as alpha-beta takes").into());
    }

    #[test]
    fn a_win_offsets_several_losses_unless_the_budget_hid_it() {
        for (nodes, budget, offset) in [
            (PLAIN - 1, Budget::UNLIMITED, 0),
            (PLAIN * 3 / 4, Budget::UNLIMITED, WIN),
            (10, Budget::UNLIMITED, WIN),
            (10, Budget::nodes(15), 0),
            (2 * PLAIN, Budget::nodes(15), 0),
        ] {
            let evidence = NodeEvidence::new(false);
            weigh(&evidence, nodes, budget).unwrap();
            assert_eq!(losses_to_fail(&evidence), ENOUGH_EVIDENCE + offset, "{nodes} {budget:?}");
        }
    }

    #[test]
    fn a_win_does_not_undo_a_verdict() {
        let evidence = NodeEvidence::new(true);
        weigh(&evidence, 10, Budget::UNLIMITED).unwrap();
        assert_eq!(losses_to_fail(&evidence), 1);
    }
}
