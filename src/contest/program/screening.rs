//! Tries many smaller cases in each run of a program, to shrink a failure.

use super::{Judged, JudgedRun, MOST_CASES, Program, parts};
use crate::campaign::{Probe, Sought};
use crate::cases::{LIGHT, Scale};
use crate::contest::AnyCase;
use crate::core::{Budget, Discrepancy, Verdict};

/// The candidates in a round of shrinking: as many as one run takes.
const BREADTH: usize = MOST_CASES;
/// A random candidate is tried if it costs at most this much,
const NEARLY_LIGHT: u64 = LIGHT * 8;
/// or the failing case's cost over this. A whole round of them then takes no longer than that case.
const FAR_LIGHTER: u64 = 4096;
/// The small cases that stand in for a failing one use up to this much of each range, in per cent.
const SMALL_PERCENT: u64 = 30;
const SMALL_COST: u64 = LIGHT / 8;

pub struct Screening<'a> {
    pub program: &'a Program<'a>,
    pub sought: Sought<'a>,
}

impl Probe<AnyCase> for Screening<'_> {
    type Failure = Discrepancy;

    fn failure(&self, input: &[AnyCase]) -> Option<Discrepancy> {
        let (program, Sought { verdict, budget, .. }) = (self.program, self.sought);
        program
            .failure_of(input, Some(verdict), budget)
            .filter(|failure| failure.verdict == verdict)
    }

    fn first_failing(&self, cases: &[AnyCase]) -> Option<(usize, Discrepancy)> {
        let mut start = 0;
        while start < cases.len() && self.sought.budget.check().is_ok() {
            let run = &cases[start..start + self.program.run_length(&cases[start..])];
            match self.first_in_run(run, true) {
                None => start += run.len(),
                Some((place, failure)) if !self.sought.is_careful => {
                    return Some((start + place, failure));
                }
                Some((place, _)) => match self.failure(&run[place..=place]) {
                    Some(failure) => return Some((start + place, failure)),
                    None => start += place + 1,
                },
            }
        }
        None
    }

    /// In one run each sequence meets the state that the others left, so this proves nothing.
    fn promising(&self, sequences: &[Vec<AnyCase>]) -> Option<Vec<usize>> {
        let [first, _, ..] = sequences else { return None };
        let trial = (self.sought.verdict == Verdict::WrongAnswer)
            .then(|| self.program.screen(&sequences.concat(), None, self.sought.budget))??;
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

    fn is_worth_trying(&self, candidate: &AnyCase, case: &AnyCase) -> bool {
        candidate.cost() <= NEARLY_LIGHT.max(case.cost() / FAR_LIGHTER)
    }

    fn unrelated(&self) -> Vec<AnyCase> {
        let tiny = |index: u64| {
            let scale = Scale { percent: (index % SMALL_PERCENT) as u32, cost: SMALL_COST };
            self.program.game.case_at(None, 0, index, scale).within(self.program.form)
        };
        let count = if self.program.prefers_simplest { BREADTH } else { 0 };
        (0..).map(tiny).filter(|case| case.cost() <= LIGHT).take(count).collect()
    }
}

impl Screening<'_> {
    /// The first of one run's cases that fails with this verdict.
    fn first_in_run(&self, cases: &[AnyCase], is_first_try: bool) -> Option<(usize, Discrepancy)> {
        let Sought { verdict, budget, .. } = self.sought;
        budget.check().ok()?;
        let printed =
            match self.program.screen(cases, Some(verdict), budget).map(|trial| trial.judged) {
                Some(Judged::Right) => return None,
                Some(Judged::Wrong(wrong, failure)) => {
                    return (verdict == Verdict::WrongAnswer).then(|| (wrong[0], failure));
                }
                Some(Judged::Broke(_, failure)) if cases.len() == 1 => {
                    let is_fair = verdict != Verdict::TimeLimit
                        || self.program.should_finish(&cases[0], budget);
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
            let (place, failure) = self.first_in_run(&cases[part.clone()], false)?;
            Some((part.start + place, failure))
        })
    }
}

impl Program<'_> {
    /// How exactly this input fails, unless it is merely slow.
    pub(super) fn failure_of(
        &self,
        input: &[AnyCase],
        sought: Option<Verdict>,
        budget: Budget,
    ) -> Option<Discrepancy> {
        self.screen(input, sought, budget)?.failure().filter(|failure| {
            failure.verdict != Verdict::TimeLimit
                || input.iter().all(|case| self.should_finish(case, budget))
        })
    }

    /// One of the many runs of shrinking. A case alone has the whole limit, so that a busy
    /// machine hides no failure, unless it is a time-out that is `sought`.
    fn screen(
        &self,
        cases: &[AnyCase],
        sought: Option<Verdict>,
        budget: Budget,
    ) -> Option<JudgedRun> {
        let expected = self.values(cases, budget)?;
        let is_patient =
            cases.len() == 1 && sought.is_some_and(|sought| sought != Verdict::TimeLimit);
        let limit = if is_patient { self.timeout } else { self.short_limit(cases) };
        self.trial(cases, &expected, limit, budget).ok()
    }
}
