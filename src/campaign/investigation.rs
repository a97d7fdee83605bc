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

/// What came of shrinking a finding.
#[derive(Default)]
struct Shrinking {
    /// The finding now has a smaller input, and the subject has reviewed that.
    is_reviewed: bool,
    /// The budget ran out.
    was_cut_short: bool,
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
        let mut shrinking = Shrinking::default();
        if !finding.failure.in_answer_file {
            observer.notice(Event::Shrinking(finding.failure.verdict, self.shrink_time));
            shrinking = self.shrink(&mut finding, budget);
        }
        if !shrinking.is_reviewed {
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
        if shrinking.was_cut_short {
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

    fn shrink(&self, finding: &mut Finding<C>, budget: Budget) -> Shrinking {
        let verdict = finding.failure.verdict;
        // A candidate that fails among others may pass alone. That is rare, and slow to rule out,
        // so each step is checked only if the first result does not hold.
        for is_careful in [false, true] {
            let probe = self.subject.probe(Sought { verdict, budget, is_careful });
            let shrunk = shrink(finding.input.clone(), &*probe, budget);
            let was_cut_short = budget.check().is_err();
            let Some(Shrunk { origin, input, failure }) = shrunk else {
                return Shrinking { is_reviewed: false, was_cut_short };
            };
            if let Rerun::Failed(failure) = self.subject.review(&input, &failure, self.budget) {
                (finding.original, finding.input, finding.failure) = (origin, input, failure);
                return Shrinking { is_reviewed: true, was_cut_short };
            }
        }
        Shrinking { is_reviewed: false, was_cut_short: budget.check().is_err() }
    }
}
