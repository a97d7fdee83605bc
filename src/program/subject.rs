//! A program as the subject of a campaign.

use super::hunt::Hunt;
use super::judge::costs;
use super::pace::MOST_CASES;
use super::trial::{Judged, Trial, parts};
use super::{Program, Runner};
use crate::harness::{Coverage, Examined, Failure, Lane, Rerun, Subject, Suspect, Verdict};
use crate::problem::{Generator, LIGHT, Problem, Scale};
use crate::search::Budget;

/// The candidates in a round of shrinking: as many as one run takes.
const BREADTH: usize = MOST_CASES;
/// A random candidate is tried if it costs at most this much,
const NEARLY_LIGHT: u64 = LIGHT * 8;
/// or so much less than the failing case that a whole round of them takes no longer than that does.
const FAR_LIGHTER: u64 = 4096;
/// The small cases that stand in for a failing one use up to this much of each range, in per cent.
const SMALL_PERCENT: u64 = 30;

impl<P: Problem, R: Runner<P>> Subject<P> for Program<P, R> {
    fn check(&self, input: &[P], _: &mut Coverage, budget: Budget) -> Result<(), Failure> {
        let failure = self.screen(input, None, budget).and_then(Trial::failure);
        let merely_slow = |failure: &Failure| {
            failure.verdict == Verdict::TimeLimit
                && !input.iter().all(|case| self.should_finish(case, budget))
        };
        failure.filter(|failure| !merely_slow(failure)).map_or(Ok(()), Err)
    }

    fn batch_size(&self, lane: Lane, done: u64) -> u64 {
        match self.run_ends.get(self.run_ends.partition_point(|&end| end <= done)) {
            Some(end) => end - done,
            None => self.pace().batch_size(lane),
        }
    }

    fn examine(&self, cases: Vec<P>, budget: Budget, can_wait: &dyn Fn() -> bool) -> Examined<P> {
        Hunt::new(self, budget, can_wait).through(cases)
    }

    fn confirm(&self, suspect: &Suspect<P>, budget: Budget) -> Rerun<(Vec<P>, Failure)> {
        self.isolate(suspect, budget)
    }

    fn first_failing(
        &self,
        cases: &[P],
        verdict: Verdict,
        budget: Budget,
    ) -> Option<(usize, Failure)> {
        let mut start = 0;
        while start < cases.len() && budget.check().is_ok() {
            let run = &cases[start..start + self.run_length(&cases[start..])];
            if let Some((place, failure)) = self.first_in_run(run, verdict, true, budget) {
                return Some((start + place, failure));
            }
            start += run.len();
        }
        None
    }

    /// In one run each sequence meets the state that the others left, so this proves nothing.
    fn promising(
        &self,
        sequences: &[Vec<P>],
        verdict: Verdict,
        budget: Budget,
    ) -> Option<Vec<usize>> {
        let [first, _, ..] = sequences else { return None };
        let trial = (verdict == Verdict::WrongAnswer)
            .then(|| self.screen(&sequences.concat(), None, budget))??;
        let wrong = match trial.judged {
            Judged::Right => Vec::new(),
            Judged::Wrong(wrong, _) => wrong,
            Judged::Broke(..) => return None,
        };
        let mut places: Vec<usize> = wrong.into_iter().map(|place| place / first.len()).collect();
        places.dedup();
        Some(places)
    }

    fn breadth(&self) -> Option<usize> {
        Some(BREADTH)
    }

    fn is_worth_trying(&self, candidate: &P, case: &P) -> bool {
        candidate.cost() <= NEARLY_LIGHT.max(case.cost() / FAR_LIGHTER)
    }

    fn small_cases(&self) -> Vec<P> {
        let generator = Generator::<P>::mixed(0);
        let tiny = |index: u64| {
            let scale = Scale { percent: (index % SMALL_PERCENT) as u32, cost: LIGHT / 8 };
            generator.case_at(index, scale)
        };
        let count = if self.prefers_simplest { BREADTH } else { 0 };
        (0..).map(tiny).filter(|case| case.cost() <= LIGHT).take(count).collect()
    }

    fn review(&self, input: &[P], failure: &Failure, budget: Budget) -> Rerun<Failure> {
        self.last_look(input, failure, budget)
    }
}

impl<P: Problem, R: Runner<P>> Program<P, R> {
    /// One of the many runs of shrinking. A case alone has the whole limit, so that a busy
    /// machine hides no failure, unless it is a time-out that is `sought`.
    fn screen(&self, cases: &[P], sought: Option<Verdict>, budget: Budget) -> Option<Trial> {
        let (costs, expected) = (costs(cases), self.values(cases, budget)?);
        let is_patient =
            cases.len() == 1 && sought.is_some_and(|sought| sought != Verdict::TimeLimit);
        let limit = if is_patient { self.timeout } else { self.pace().short_limit(&costs) };
        let trial = self.trial(cases, &expected, limit, budget).ok()?;
        match trial.judged {
            Judged::Right | Judged::Wrong(..) => self.pace().learn(&costs, trial.elapsed),
            Judged::Broke(..) => {}
        }
        Some(trial)
    }

    /// The first of one run's cases that fails with this verdict.
    fn first_in_run(
        &self,
        cases: &[P],
        verdict: Verdict,
        is_first_try: bool,
        budget: Budget,
    ) -> Option<(usize, Failure)> {
        budget.check().ok()?;
        let printed = match self.screen(cases, Some(verdict), budget).map(|trial| trial.judged) {
            Some(Judged::Right) => return None,
            Some(Judged::Wrong(wrong, failure)) => {
                return (verdict == Verdict::WrongAnswer).then(|| (wrong[0], failure));
            }
            Some(Judged::Broke(_, failure)) if cases.len() == 1 => {
                let is_fair =
                    verdict != Verdict::TimeLimit || self.should_finish(&cases[0], budget);
                return (failure.verdict == verdict && is_fair).then_some((0, failure));
            }
            Some(Judged::Broke(printed, _)) => Some(printed).filter(|_| is_first_try),
            None if cases.len() == 1 => return None,
            // The tuned solver gave up on one of them.
            None => None,
        };
        // The cases that were answered did not crash.
        let answered =
            printed.filter(|&printed| verdict == Verdict::RuntimeError && printed < cases.len());
        parts(cases.len(), printed).filter(|part| Some(part.end) != answered).find_map(|part| {
            let (place, failure) =
                self.first_in_run(&cases[part.clone()], verdict, false, budget)?;
            Some((part.start + place, failure))
        })
    }
}
