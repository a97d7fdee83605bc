//! A program as a subject.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::hunt::Hunt;
use super::pace::Pace;
use super::{Ending, Run, Runner};
use crate::game::Score;
use crate::harness::{
    Coverage, Examined, Failure, Oracle, Stated, Subject, Verdict, catching, first_failing_alone,
};
use crate::problem::{Generator, LIGHT, Layout, Problem, Scale, Solver, judge_value, printed};
use crate::search::{Budget, Stopped, minimax};

/// How often a failing input is run again, to see whether the program always does the same.
const REPEATS: usize = 6;

/// Tests whatever a [`Runner`] runs, many cases to a run.
pub struct Program<P, R> {
    runner: R,
    pub(super) timeout: Duration,
    pace: Mutex<Pace>,
    /// Carries the flag that interrupts the built-in solvers.
    budget: Budget,
    /// Whether cases are sent in the block format.
    pub blocks: bool,
    /// Whether output is compared by bytes, and not by tokens.
    pub exact: bool,
    /// The answers that came with the user's own cases. Such cases are sent as they are,
    /// and a time-out on one is a verdict.
    pub given: Option<Stated<P>>,
    /// The number of cases up to the end of each of the user's files. Each file goes to one run,
    /// as on a judge, so that one which fails only as a whole does fail.
    pub file_ends: Vec<u64>,
    /// Whether a finding may give way to a simpler one, which may have another cause.
    pub prefers_simplest: bool,
}

/// One run, judged.
pub(super) struct Trial {
    pub run: Run,
    /// The places of the wrong answers, or how the run failed to answer.
    pub wrong: Result<Vec<usize>, Failure>,
    /// How the run failed, in either way.
    pub failure: Option<Failure>,
}

impl<P: Problem, R: Runner<P>> Program<P, R> {
    /// A program that has `timeout` for each run.
    pub fn new(runner: R, timeout: Duration, budget: Budget) -> Self {
        let pace = Mutex::new(Pace::new(timeout));
        Self {
            runner,
            timeout,
            pace,
            budget,
            blocks: false,
            exact: false,
            given: None,
            file_ends: Vec::new(),
            prefers_simplest: true,
        }
    }

    /// How this many cases are laid out for the program.
    pub fn layout(&self, cases: usize) -> Layout {
        layout(self.blocks, cases)
    }

    /// The program's answer to each case, or `None` if it does not answer them all.
    pub fn answers(&self, cases: &[P], layout: &Layout) -> Option<Vec<Score>> {
        let run = self.runner.run(cases, layout, self.timeout).ok()?;
        let answers = run.answers::<P>(layout, &vec![0; cases.len()], self.exact).ok()?;
        (run.ending == Ending::Success).then(|| {
            self.pace().learn(cases.len().max(1) as u32, None, run.elapsed);
            answers
        })
    }

    /// How many cases suit one run.
    pub fn batch(&self) -> usize {
        self.pace().batch as usize
    }

    pub(super) fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the judge expects for a case.
    pub(super) fn value(&self, solver: &mut Solver<P>, case: &P) -> Result<Score, Stopped> {
        judge_value(solver, case, Oracle::judging(self.budget))
    }

    /// What the judge expects for each case, if the tuned solver can tell.
    pub fn values(&self, cases: &[P]) -> Option<Vec<Score>> {
        let mut solver = Solver::<P>::default();
        cases.iter().map(|case| catching(|| self.value(&mut solver, case)).ok()?.ok()).collect()
    }

    pub(super) fn trial(
        &self,
        cases: &[P],
        expected: &[Score],
        time: Duration,
    ) -> Result<Trial, String> {
        self.trial_in(&self.layout(cases.len()), cases, expected, time)
    }

    pub(super) fn trial_in(
        &self,
        layout: &Layout,
        cases: &[P],
        expected: &[Score],
        time: Duration,
    ) -> Result<Trial, String> {
        let run = self.runner.run(cases, layout, time)?;
        let differing = |answers: Vec<Score>| {
            (0..answers.len()).filter(|&place| answers[place] != expected[place]).collect()
        };
        let wrong: Result<Vec<usize>, Failure> =
            run.answers::<P>(layout, expected, self.exact).map(differing);
        let failure = match &wrong {
            Ok(wrong) => wrong.first().map(|first| {
                let mut failure = run.failure::<P>(Verdict::WrongAnswer, layout, expected);
                let place =
                    format!("the first wrong answer is to case {} of {}", first + 1, cases.len());
                failure.notes.extend((cases.len() > 1).then_some(place));
                failure
            }),
            Err(failure) => Some(failure.clone()),
        };
        Ok(Trial { run, wrong, failure })
    }

    /// Whether any right program solves the case in time: naive minimax at a node a millisecond would.
    pub(super) fn is_easy(&self, case: &P) -> bool {
        let nodes = self.timeout.as_millis().min(100_000) as u64;
        case.lighter().is_none() || minimax(&case.position(), Budget::nodes(nodes)).is_ok()
    }

    /// Whether a time-out on this case is the program's fault, and not just the case's size.
    /// It is if the program solves all the successors at once, since the case is no more than those.
    pub(super) fn should_finish(&self, case: &P) -> bool {
        let successors_are_quick = || {
            let successors = case.successors();
            let limit = self.pace().short_limit();
            let run = self.runner.run(&successors, &self.layout(successors.len()), limit);
            run.is_ok_and(|run| {
                run.ending == Ending::Success && self.pace().work(run.elapsed) < self.timeout / 40
            })
        };
        self.given.is_some() || self.is_easy(case) || successors_are_quick()
    }

    /// Holds the expected answers against an unpruned reference.
    fn second_opinion(&self, input: &[P], expected: &[Score], failure: Failure) -> Failure {
        let mut references = Vec::new();
        for (case, &value) in input.iter().zip(expected) {
            match Oracle::patient(self.budget).value(&case.position(), case.cost()) {
                Ok((truth, reference)) if printed::<P>(truth) != value => {
                    let note = format!("{} and alpha-beta disagree. This is a fault in prunecheck and not in the program: please report it", reference.name());
                    return Failure::new(Verdict::OwnFault, P::answer(truth, 1), P::answer(value, 1)).noting(note);
                }
                Ok((_, reference)) => references.push(reference),
                Err(_) => return failure.noting("no unpruned reference could finish, so the expected answer rests on alpha-beta alone"),
            }
        }
        match references.into_iter().max() {
            Some(reference) => {
                failure.noting(format_args!("{} confirms the expected answer", reference.name()))
            }
            None => failure,
        }
    }

    /// What else is worth knowing about a failure that was seen again.
    fn remarks(&self, input: &[P], expected: &[Score], verdict: Verdict) -> Vec<String> {
        let limit = self.pace().short_limit();
        let passes = |layout: &Layout, cases: &[P], expected: &[Score]| {
            self.trial_in(layout, cases, expected, limit)
                .is_ok_and(|trial| trial.run.ending == Ending::Success && trial.failure.is_none())
        };
        let mut remarks = Vec::new();
        let mut alone = input.chunks(1).zip(expected.chunks(1)).take(8);
        if input.len() > 1 && alone.all(|(case, expected)| passes(&self.layout(1), case, expected))
        {
            let cause = match verdict {
                Verdict::BadOutput => "see how the program numbers, separates and counts answers",
                _ => "the program carries state from one case to the next",
            };
            remarks.push(format!("these cases pass alone and fail together: {cause}"));
        }
        // In the wrong layout an answer is right by luck about half the time, so more than one is asked for.
        if P::HAS_BLOCKS && input.len() == 1 {
            let (cases, expected) = (vec![input[0].clone(); 3], [expected[0]; 3]);
            if passes(&layout(!self.blocks, 3), &cases, &expected) {
                let (format, flag) =
                    if self.blocks { ("plain", "leave out") } else { ("block", "add") };
                remarks.push(format!("the program seems to expect the {format} format, in which it passes: {flag} `--format blocks`"));
            }
        }
        remarks
    }
}

/// Several blocks, so that a program must number each block's games anew.
fn layout(blocks: bool, cases: usize) -> Layout {
    match cases {
        _ if !blocks => Layout::Plain,
        0..=2 => Layout::Blocks(vec![cases]),
        _ => Layout::Blocks(vec![cases / 2, cases - cases / 2]),
    }
}

impl<P: Problem, R: Runner<P>> Subject<P> for Program<P, R> {
    fn check(&self, input: &[P], _: &mut Coverage) -> Result<(), Failure> {
        let limit = self.pace().short_limit();
        let failure = self
            .values(input)
            .and_then(|expected| self.trial(input, &expected, limit).ok()?.failure);
        let merely_slow = |failure: &Failure| {
            failure.verdict == Verdict::TimeLimit
                && !input.iter().all(|case| self.should_finish(case))
        };
        failure.filter(|failure| !merely_slow(failure)).map_or(Ok(()), Err)
    }

    fn batch_size(&self, done: u64) -> u64 {
        match self.file_ends.get(self.file_ends.partition_point(|&end| end <= done)) {
            Some(end) => end - done,
            None => self.pace().batch.min(done.max(1)),
        }
    }

    fn batches_a_round(&self) -> usize {
        2
    }

    fn examine(&self, cases: Vec<P>) -> Examined<P> {
        Hunt::new(self).through(cases)
    }

    /// One run screens all the candidates. Only those that look wrong in it are run alone.
    fn first_failing(
        &self,
        cases: &[P],
        verdict: Verdict,
        deadline: Instant,
    ) -> Option<(usize, Failure)> {
        if cases.len() <= 2 || verdict == Verdict::TimeLimit || Instant::now() >= deadline {
            return first_failing_alone(self, cases, verdict, deadline);
        }
        let among = |start: usize, end: usize| {
            self.first_failing(&cases[start..end], verdict, deadline)
                .map(|(place, failure)| (start + place, failure))
        };
        // Many heavy cases may time out together, and one of the first few usually fails.
        let few = cases.len() / 4;
        let start = if cases.iter().any(|case| case.cost() > LIGHT) { few } else { 0 };
        if let Some(found) = among(0, start) {
            return Some(found);
        }
        let (rest, limit) = (&cases[start..], self.pace().short_limit());
        match self.trial(rest, &self.values(rest)?, limit).ok()?.wrong {
            Ok(wrong) => wrong
                .into_iter()
                .filter(|_| verdict == Verdict::WrongAnswer)
                .find_map(|place| among(start + place, start + place + 1)),
            Err(_) => {
                let middle = start.midpoint(cases.len());
                among(start, middle).or_else(|| among(middle, cases.len()))
            }
        }
    }

    fn small_cases(&self) -> Vec<P> {
        let generator = Generator::<P>::mixed(0);
        let tiny = |index: u64| {
            generator.case_at(index, Scale { percent: index as u32 % 30, cost: LIGHT / 8 })
        };
        let count = if self.prefers_simplest { 2 * self.pace().batch } else { 0 };
        (0..count).map(tiny).collect()
    }

    fn confirm(&self, input: &[P], failure: Failure) -> Option<Failure> {
        let unconfirmed = |failure: Failure| {
            Some(failure.noting("the run was stopped before this could be confirmed"))
        };
        if failure.verdict == Verdict::OwnFault {
            return Some(failure);
        }
        let Some(expected) = self.values(input) else { return unconfirmed(failure) };
        if failure.in_answer_file {
            return Some(self.second_opinion(input, &expected, failure));
        }

        let (start, mut seen) = (Instant::now(), Vec::new());
        while seen.is_empty() || (seen.len() < REPEATS && start.elapsed() < self.timeout / 2) {
            match self.trial(input, &expected, self.timeout) {
                Ok(trial) if trial.run.ending != Ending::Interrupted => seen.push(trial.failure),
                _ => return unconfirmed(failure),
            }
        }
        if failure.verdict == Verdict::TimeLimit && seen.iter().all(Option::is_none) {
            return None;
        }
        // Where a crash or a time-out cuts the output short is no part of the answer.
        let gist = |failure: &Failure| {
            (
                failure.verdict,
                matches!(failure.verdict, Verdict::WrongAnswer | Verdict::BadOutput)
                    .then(|| failure.actual.clone()),
            )
        };
        let steady = seen.iter().all(|other| other.as_ref().map(gist) == Some(gist(&failure)));
        let mut failure = seen
            .into_iter()
            .flatten()
            .find(|again| again.verdict == failure.verdict)
            .unwrap_or(failure);
        if steady {
            failure.notes.extend(self.remarks(input, &expected, failure.verdict));
        } else {
            failure = failure.noting("the program is not deterministic: this same input gave different results, so it may take several runs to fail again");
        }
        Some(if failure.verdict == Verdict::WrongAnswer {
            self.second_opinion(input, &expected, failure)
        } else {
            failure
        })
    }
}
