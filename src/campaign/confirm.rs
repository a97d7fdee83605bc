//! From a suspect to a failing input: run it again, shrink it, and run the result again.

use std::time::{Duration, Instant};

use super::{Event, Failing, Observer, Rerun, Shrink, Shrunk, Sought, Subject, Suspect, shrink};
use crate::core::{Budget, Discrepancy, Topic, Verdict};

/// An input is run up to this many times, within the subject's [time](Subject::repeat_time).
const REPEATS: usize = 3;

pub struct Confirmation<'a, C> {
    pub subject: &'a dyn Subject<C>,
    /// Carries the flag that interrupts it.
    pub budget: Budget<'a>,
    pub shrink_time: Duration,
}

impl<C: Shrink> Confirmation<'_, C> {
    pub fn of(&self, suspect: &Suspect<C>, observer: &mut dyn Observer<C>) -> Rerun<Failing<C>> {
        let Suspect { input, failure, patience, .. } = suspect;
        // To run the subject again would show nothing of a fault that is not its own.
        if failure.in_answer_file || failure.verdict == Verdict::OwnFault {
            let failure = self.subject.review(input, failure.clone(), true, self.budget);
            return Rerun::Failed(Failing::as_seen(input.clone(), failure));
        }
        let mut failing = match self.isolate(suspect) {
            Rerun::Failed(failing) => failing,
            Rerun::Passed => return Rerun::Passed,
            Rerun::Stopped => return Rerun::Stopped,
        };
        let (verdict, budget) = (failing.failure.verdict, self.budget.ending_in(self.shrink_time));
        observer.notice(Event::Shrinking(verdict, self.shrink_time));
        let (shrunk, has_ended) = self.shrink(&failing, budget);
        let was_cut_short = !self.shrink_time.is_zero() && !has_ended;
        match shrunk.ok_or_else(|| self.repeat(&failing.input, &failing.failure, *patience)) {
            Ok(shrunk) => failing = shrunk,
            Err(Rerun::Failed(failure)) => failing.failure = failure,
            Err(Rerun::Passed) if verdict == Verdict::TimeLimit => return Rerun::Passed,
            Err(Rerun::Passed) => failing.failure = failing.failure.unsteady(),
            Err(Rerun::Stopped) => {}
        }
        if was_cut_short {
            observer.notice(Event::ShrinkingCutShort);
            let how = match self.budget.check() {
                Ok(()) => format!("cut short after {:?}", self.shrink_time),
                Err(_) => "interrupted".to_owned(),
            };
            let note = format!("shrinking was {how}, so a smaller case may fail too");
            failing.failure.add(Topic::Detail, note);
        }
        Rerun::Failed(failing)
    }

    /// The least of a suspect's input that fails again.
    fn isolate(&self, suspect: &Suspect<C>) -> Rerun<Failing<C>> {
        let Suspect { input, failure, patience, .. } = suspect;
        for part in self.subject.parts(suspect, self.budget) {
            if let Rerun::Failed(again) = self.subject.rerun(&part, failure, *patience, self.budget)
            {
                return Rerun::Failed(Failing::as_seen(part, again));
            }
        }
        let mut result = Rerun::Stopped;
        for run in self.reruns(input, failure, *patience) {
            match run {
                Rerun::Failed(again) => {
                    return Rerun::Failed(Failing::as_seen(input.clone(), again));
                }
                Rerun::Passed => result = Rerun::Passed,
                Rerun::Stopped => break,
            }
        }
        result
    }

    /// A smaller input that fails again, if one is found, and whether the search for it ended in time.
    fn shrink(&self, failing: &Failing<C>, budget: Budget) -> (Option<Failing<C>>, bool) {
        // A candidate that fails among others may pass alone. That is rare, and slow to rule out,
        // so each step is checked only if the first result does not hold.
        for is_careful in [false, true] {
            let sought = Sought { verdict: failing.failure.verdict, budget, is_careful };
            let shrunk = shrink(failing.input.clone(), &*self.subject.probe(sought), budget);
            let has_ended = budget.check().is_ok();
            let Some(Shrunk { origin, input, failure }) = shrunk else { return (None, has_ended) };
            if let Rerun::Failed(failure) = self.repeat(&input, &failure, Duration::ZERO) {
                return (
                    Some(Failing { original: origin, ..Failing::as_seen(input, failure) }),
                    has_ended,
                );
            }
        }
        (None, budget.check().is_ok())
    }

    /// Sees whether exactly this input always fails alike, and has the subject review it.
    fn repeat(&self, input: &[C], first: &Discrepancy, patience: Duration) -> Rerun<Discrepancy> {
        let runs = self.reruns(input, first, patience).map_while(|run| match run {
            Rerun::Failed(failure) => Some(Some(failure)),
            Rerun::Passed => Some(None),
            Rerun::Stopped => None,
        });
        let runs = Vec::from_iter(runs);
        let Some(same) = runs.iter().flatten().find(|again| again.verdict == first.verdict) else {
            return match runs.first() {
                _ if runs.contains(&None) => Rerun::Passed,
                // What seemed to hang may die just before the limit. That is no pass.
                Some(Some(other)) => Rerun::Failed(other.clone()),
                _ => Rerun::Stopped,
            };
        };
        let is_alike =
            |again: &Discrepancy| (again.verdict, again.gist) == (same.verdict, same.gist);
        let is_steady = runs.iter().all(|run| run.as_ref().is_some_and(is_alike));
        let failure = if is_steady { same.clone() } else { same.clone().unsteady() };
        Rerun::Failed(self.subject.review(input, failure, is_steady, self.budget))
    }

    fn reruns(
        &self,
        input: &[C],
        first: &Discrepancy,
        patience: Duration,
    ) -> impl Iterator<Item = Rerun<Discrepancy>> {
        let (begun, time) = (Instant::now(), self.subject.repeat_time());
        let in_time = (0..REPEATS).take_while(move |&run| run == 0 || begun.elapsed() < time);
        in_time.map(move |_| self.subject.rerun(input, first, patience, self.budget))
    }
}
