//! From a suspect to a finding: confirm it, shrink it, and look at the result once more.

use std::time::Duration;

use super::{Coverage, Event, Failure, Finding, Observer, Rerun, Subject, Suspect, Verdict};
use crate::search::Budget;
use crate::shrink::{Probe, Shrink, Shrunk, shrink};

pub(super) struct Investigation<'a, S> {
    pub subject: &'a S,
    /// Carries the flag that interrupts it.
    pub budget: Budget,
    pub shrink_time: Duration,
}

impl<S> Investigation<'_, S> {
    pub fn of<C: Shrink>(
        &self,
        suspect: &Suspect<C>,
        observer: &mut impl Observer<C>,
    ) -> Rerun<Finding<C>>
    where
        S: Subject<C>,
    {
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
    fn shrink<C: Shrink>(&self, finding: &mut Finding<C>, budget: Budget) -> (bool, bool)
    where
        S: Subject<C>,
    {
        let verdict = finding.failure.verdict;
        // A candidate that fails among others may pass alone. That is rare, and slow to rule out,
        // so each step is checked only if the first result does not hold.
        for checks_each_step in [false, true] {
            let probe = SameVerdict { subject: self.subject, budget, verdict, checks_each_step };
            let shrunk = shrink(finding.input.clone(), &probe, budget);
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

/// Accepts the inputs that fail with one verdict.
struct SameVerdict<'a, S> {
    subject: &'a S,
    budget: Budget,
    verdict: Verdict,
    checks_each_step: bool,
}

impl<C, S: Subject<C>> Probe<C> for SameVerdict<'_, S> {
    type Failure = Failure;

    fn failure(&self, input: &[C]) -> Option<Failure> {
        let failure = self.subject.check(input, &mut Coverage::default(), self.budget).err();
        failure.filter(|failure| failure.verdict == self.verdict)
    }

    fn first_failing(&self, cases: &[C]) -> Option<(usize, Failure)> {
        let mut start = 0;
        loop {
            let (place, failure) =
                self.subject.first_failing(&cases[start..], self.verdict, self.budget)?;
            let place = start + place;
            if !self.checks_each_step {
                return Some((place, failure));
            } else if let Some(failure) = self.failure(&cases[place..=place]) {
                return Some((place, failure));
            }
            start = place + 1;
        }
    }

    fn promising(&self, sequences: &[Vec<C>]) -> Option<Vec<usize>> {
        self.subject.promising(sequences, self.verdict, self.budget)
    }

    fn breadth(&self) -> Option<usize> {
        self.subject.breadth()
    }

    fn is_worth_trying(&self, candidate: &C, case: &C) -> bool {
        self.subject.is_worth_trying(candidate, case)
    }

    fn unrelated(&self) -> Vec<C> {
        self.subject.small_cases()
    }
}
