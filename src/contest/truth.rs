//! What the judge expects for a case. The tuned solver says, and a reference confirms what is shown.

use std::time::Duration;

use super::Format;
use crate::campaign::{Discrepancy, Verdict, catching};
use crate::cases::Solver;
use crate::game::Score;
use crate::reference::Oracle;
use crate::search::{Budget, Stopped};

/// The time for an unpruned reference to confirm the expected answers.
const REFERENCE_TIME: Duration = Duration::from_secs(3);
/// Where no reference finishes, the tuned solver has this many times their budget.
const TUNED: u64 = 1000;

const OWN_FAULT: &str = "This is a fault in prunecheck and not in the program: please report it";
const UNCONFIRMED: &str =
    "no unpruned reference could finish, so the expected answer rests on alpha-beta alone";

/// What the judge expects for a case, by the tuned solver.
pub fn judge_value<P: Format>(
    solver: &mut Solver<P>,
    case: &P,
    budget: Budget,
) -> Result<Score, Stopped> {
    Ok(case.printed(solver.value(&case.position(), case.told_apart(), budget)?.value))
}

/// The same for each case, unless the tuned solver gives up or panics.
pub fn judge_values<P: Format>(cases: &[P], budget: Budget) -> Option<Vec<Score>> {
    let mut solver = Solver::<P>::default();
    cases
        .iter()
        .map(|case| catching(|| judge_value(&mut solver, case, budget)).ok()?.ok())
        .collect()
}

/// The answer to save beside a failing case. The tuned solver may be what failed, so it comes last.
pub fn trusted_value<P: Format>(case: &P, budget: Budget) -> Option<Score> {
    let oracle = Oracle::quick(budget);
    match oracle.value(&case.position(), case.cost()) {
        Ok((value, _)) => Some(case.printed(value)),
        Err(_) => judge_values(std::slice::from_ref(case), oracle.budget(TUNED))?.pop(),
    }
}

/// Holds the expected answers against an unpruned reference.
pub fn second_opinion<P: Format>(
    input: &[P],
    expected: &[Score],
    failure: Discrepancy,
    budget: Budget,
) -> Discrepancy {
    let (oracle, mut weakest) = (Oracle::patient(budget.ending_in(REFERENCE_TIME)), None);
    for (case, &value) in input.iter().zip(expected) {
        match oracle.value(&case.position(), case.cost()) {
            Ok((truth, reference)) if case.printed(truth) != value => {
                let note = format!("{} and alpha-beta disagree. {OWN_FAULT}", reference.name());
                let (truth, value) = (case.answer(truth, 1), case.answer(value, 1));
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
