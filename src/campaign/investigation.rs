//! From a suspect to a finding: confirm it, shrink it, and look at the result once more.

use std::time::Duration;

use super::shrink::{Shrink, Shrunk, shrink};
use super::{Event, Finding, Observer, Rerun, Sought, Subject, Suspect, Verdict};
use crate::search::Budget;

pub(super) struct Investigation<'a, C> {
    pub subject: &'a dyn Subject<C>,
    /// Carries the flag that interrupts it.
    pub budget: Budget<'a>,
    pub shrink_time: Duration,
}

impl<C: Shrink> Investigation<'_, C> {
    pub fn of(&self, suspect: &Suspect<C>, observer: &mut dyn Observer<C>) -> Rerun<Finding<C>> {
        let (input, failure) = match self.subject.confirm(suspect, self.budget) {
            Rerun::Failed(confirmed) => confirmed,
            Rerun::Passed => return Rerun::Passed,
            Rerun::Stopped => return Rerun::Stopped,
        };
        let mut finding = Finding::as_seen(input, failure);
        let budget = self.budget.ending_in(self.shrink_time);
        let (mut reviewed, mut cut_short) = (false, false);
        if !finding.failure.in_answer_file {
            observer.notice(Event::Shrinking(finding.failure.verdict, self.shrink_time));
            (reviewed, cut_short) = self.shrink(&mut finding, budget);
        }
        if !reviewed {
            finding.failure =
                match self.subject.review(&finding.input, &finding.failure, self.budget) {
                    Rerun::Failed(failure) => failure,
                    Rerun::Passed if finding.failure.verdict == Verdict::TimeLimit => {
                        return Rerun::Passed;
                    }
                    Rerun::Passed => finding.failure.unsteady(),
                    Rerun::Stopped => finding.failure,
                };
        }
        if cut_short {
            observer.notice(Event::ShrinkingCutShort);
            finding.failure.notes.push(match self.budget.check() {
                Ok(()) => format!(
                    "shrinking was cut short after {:?}, so a smaller case may fail too",
                    self.shrink_time
                ),
                Err(_) => "shrinking was interrupted, so a smaller case may fail too".to_owned(),
            });
        }
        Rerun::Failed(finding)
    }

    /// Says whether the finding now has a smaller input that is reviewed, and whether the budget
    /// ran out.
    fn shrink(&self, finding: &mut Finding<C>, budget: Budget) -> (bool, bool) {
        let verdict = finding.failure.verdict;
        // A candidate that fails among others may pass alone. That is rare, and slow to rule out,
        // so each step is checked only if the first result does not hold.
        for is_careful in [false, true] {
            let probe = self.subject.probe(Sought { verdict, budget, is_careful });
            let shrunk = shrink(finding.input.clone(), &*probe, budget);
            let cut_short = budget.check().is_err();
            let Some(Shrunk { origin, input, failure }) = shrunk else { return (false, cut_short) };
            if let Rerun::Failed(failure) = self.subject.review(&input, &failure, self.budget) {
                (finding.original, finding.input, finding.failure) = (origin, input, failure);
                return (true, cut_short);
            }
        }
        (false, budget.check().is_err())
    }
}
