//! What the judge expects for a case. The tuned solver says, and a reference confirms what is shown.

use std::time::Duration;

use super::{AnyCase, SolverKind};
use crate::campaign::catching;
use crate::core::{Budget, Discrepancy, Score, Stopped, Verdict};
use crate::reference::{PATIENT_NODES, QUICK_NODES};

/// The time for an unpruned reference to confirm the expected answers.
const REFERENCE_TIME: Duration = Duration::from_secs(3);
/// What the tuned solver may spend on the expected answer to a case that a person chose.
pub const JUDGING_NODES: u64 = 100_000_000;

const OWN_FAULT: &str = "This is a fault in prunecheck and not in the program: please report it";
const UNCONFIRMED: &str =
    "no unpruned reference could finish, so the expected answer rests on alpha-beta alone";

/// What the judge expects for each case, unless the tuned solver gives up or panics.
pub fn judge_values(cases: &[AnyCase], budget: Budget) -> Option<Vec<Score>> {
    let Some(mut solver) = cases.first().map(|case| case.game().solver(SolverKind::Alphabeta))
    else {
        return Some(Vec::new());
    };
    cases.iter().map(|case| catching(|| solver(case, budget)).ok()?.ok()).collect()
}

/// The answer to save beside a failing case. The tuned solver may be what failed, so it comes last.
pub fn trusted_value(case: &AnyCase, budget: Budget) -> Option<Score> {
    match case.unpruned(budget.with_nodes(QUICK_NODES)) {
        Ok((value, _)) => Some(case.printed(value)),
        Err(_) => judge_values(std::slice::from_ref(case), budget.with_nodes(JUDGING_NODES))?.pop(),
    }
}

/// Holds the expected answers against an unpruned reference.
pub fn second_opinion(
    input: &[AnyCase],
    expected: &[Score],
    failure: Discrepancy,
    budget: Budget,
) -> Discrepancy {
    let (budget, mut weakest) = (budget.ending_in(REFERENCE_TIME).with_nodes(PATIENT_NODES), None);
    for (case, &value) in input.iter().zip(expected) {
        match case.unpruned(budget) {
            Ok((truth, reference)) if case.printed(truth) != value => {
                let note = format!("{} and alpha-beta disagree. {OWN_FAULT}", reference.name());
                let (truth, value) = (case.answer(truth), case.answer(value));
                return Discrepancy::new(Verdict::OwnFault, truth, value).noting(note);
            }
            Ok((_, reference)) => weakest = weakest.max(Some(reference)),
            Err(Stopped::Interrupted) => return failure,
            Err(_) => return failure.noting(UNCONFIRMED),
        }
    }
    weakest.into_iter().fold(failure, |failure, reference| {
        failure.noting(format_args!("{} confirms the expected answer", reference.name()))
    })
}
