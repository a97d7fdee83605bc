//! Times a program beside the built-in solver.

use std::time::{Duration, Instant};

use super::trial::{Judged, Trial};
use super::{Aborted, Program, Runner};
use crate::campaign::{Discrepancy, Finding, Rerun, Subject, Suspect, Verdict};
use crate::cases::{Solver, lightened};
use crate::contest::{Packed, Problem, judge_value};
use crate::game::Score;
use crate::search::{Budget, Stopped};

/// After this many time-outs in a row, deeper cases would only time out too.
const HOPELESS: u32 = 3;
/// The start-up is the quickest of so many runs on a trivial case,
const START_UP_RUNS: usize = 3;
/// less the time for that case, which a run on so many more of it shows.
const EXTRA_CASES: u32 = 4;
/// No time below this can be told from the noise of starting a process.
const FINEST: Duration = Duration::from_millis(1);
/// As one file, the cases have this many times as long as they took alone, on top of the limit.
const TOGETHER_LEEWAY: u32 = 3;

/// One case, run alone.
#[derive(Clone, Debug)]
pub struct Lap<P> {
    /// The case's place in the race, from 0.
    pub index: usize,
    pub case: P,
    /// The right answer.
    pub value: Score,
    /// The program's time, without the cost of starting it.
    pub program: Duration,
    pub builtin: Duration,
    /// Whether it ran out of time twice.
    pub timed_out: bool,
}

/// What a race measured.
#[derive(Debug)]
pub struct Race<P> {
    /// What it costs to start the program.
    pub startup: Duration,
    /// A shorter time may be no more than the variation in that.
    pub resolution: Duration,
    /// The cases that there was time for, shallowest first.
    pub laps: Vec<Lap<P>>,
    /// The program's time and the built-in solver's on all the cases that were in time, as one file.
    pub together: Option<(Duration, Duration)>,
    /// The first confirmed failure with each verdict.
    pub findings: Vec<Finding<P>>,
    /// Whether it was stopped with work left to do.
    pub is_cut_short: bool,
}

/// Runs the cases one by one, shallowest first, and then as one file, for at most `time`.
/// `budget` interrupts it. The error says why the program would not start.
pub fn race<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    cases: &Packed<P>,
    is_users_file: bool,
    (time, budget): (Duration, Budget),
    on_lap: impl Fn(u64),
) -> Result<Race<P>, String> {
    let race = Race {
        startup: Duration::ZERO,
        resolution: FINEST,
        laps: Vec::new(),
        together: None,
        findings: Vec::new(),
        is_cut_short: false,
    };
    let (start, clock) = (Instant::now(), budget.ending_in(time));
    let mut racer = Racer { program, start, clock, budget, is_users_file, race };
    match racer.run(cases, on_lap) {
        Ok(()) => Ok(racer.race),
        Err(Aborted::Stopped) => Ok(Race { is_cut_short: true, ..racer.race }),
        Err(Aborted::CannotStart(reason)) => Err(reason),
    }
}

struct Racer<'a, P, R> {
    program: &'a Program<P, R>,
    start: Instant,
    /// Ends with the race's time. `budget` does not, so that a failure seen by then is confirmed.
    clock: Budget<'a>,
    budget: Budget<'a>,
    /// Whether the user put these cases in one file, and so answers for its size.
    is_users_file: bool,
    race: Race<P>,
}

impl<P: Problem, R: Runner<P>> Racer<'_, P, R> {
    fn run(&mut self, cases: &Packed<P>, on_lap: impl Fn(u64)) -> Result<(), Aborted> {
        let depths =
            cases.iter().take_while(|_| self.clock.check().is_ok()).map(|case| case.depth());
        let mut order: Vec<(u64, usize)> = depths.zip(0..).collect();
        self.clock.check().map_err(|_| Aborted::Stopped)?;
        order.sort_unstable();
        let Some(&(_, first)) = order.first() else { return Ok(()) };
        self.time_start_up(lightened(cases.get(first), 0).within(self.program.form))?;
        for (_, index) in order {
            let last = self.race.laps.iter().rev().take_while(|lap| lap.timed_out);
            if last.count() as u32 == HOPELESS {
                break;
            }
            self.lap(index, cases.get(index).within(self.program.form))?;
            on_lap(self.race.laps.len() as u64);
        }
        self.as_one_file()
    }

    fn time_start_up(&mut self, trivial: P) -> Result<(), Aborted> {
        let time = |cases: u32| -> Result<Option<Duration>, Aborted> {
            let file = vec![trivial.clone(); cases as usize];
            let limit = self.program.timeout * cases;
            let trial = self.program.trial(&file, &vec![0; file.len()], limit, self.clock)?;
            Ok((!matches!(trial.judged, Judged::Broke(..))).then_some(trial.elapsed))
        };
        let mut alone = Vec::new();
        for _ in 0..START_UP_RUNS {
            alone.extend(time(1)?);
            // One stall is allowed for.
            if alone.is_empty() && time(1)?.inspect(|&time| alone.push(time)).is_none() {
                return Ok(());
            }
        }
        alone.sort();
        let (quickest, median) = (alone[0], alone[alone.len() / 2]);
        let many = [time(1 + EXTRA_CASES)?, time(1 + EXTRA_CASES)?].into_iter().flatten().min();
        let a_case = many.unwrap_or_default().saturating_sub(quickest) / EXTRA_CASES;
        self.race.startup = quickest.saturating_sub(a_case);
        // The noise is taken as a quarter of a run, or twice the spread seen if that is more.
        self.race.resolution = FINEST.max(quickest / 4).max((median - quickest) * 2);
        // Where the cases take the time, it is only the start that varies.
        self.race.resolution = self.race.resolution.min(FINEST.max(self.race.startup));
        Ok(())
    }

    /// A time-out counts only if a second run has one too.
    fn trial(&self, cases: &[P], expected: &[Score], limit: Duration) -> Result<Trial, Aborted> {
        let trial = || self.program.trial(cases, expected, limit, self.clock);
        trial().and_then(|first| if first.timed_out() { trial() } else { Ok(first) })
    }

    fn lap(&mut self, index: usize, case: P) -> Result<(), Aborted> {
        let clock = Instant::now();
        let value =
            match judge_value(&mut Solver::<P>::default(), &case, self.program.solving(self.clock))
            {
                Ok(value) => value,
                Err(Stopped::Time | Stopped::Interrupted) => return Err(Aborted::Stopped),
                Err(_) => return Ok(()),
            };
        let builtin = clock.elapsed();
        let trial = self.trial(std::slice::from_ref(&case), &[value], self.program.timeout)?;
        let (program, timed_out) =
            (trial.elapsed.saturating_sub(self.race.startup), trial.timed_out());
        if let Some(failure) = trial.failure() {
            self.report(Suspect::alone(index, case.clone(), failure))?;
        }
        self.race.laps.push(Lap { index, case, value, program, builtin, timed_out });
        Ok(())
    }

    fn as_one_file(&mut self) -> Result<(), Aborted> {
        let mut in_time: Vec<&Lap<P>> =
            self.race.laps.iter().filter(|lap| !lap.timed_out).collect();
        in_time.sort_by_key(|lap| lap.index);
        if !self.is_users_file {
            in_time.truncate(self.program.most_in_one_run(in_time.iter().map(|lap| &lap.case)));
        }
        let Some(last) = in_time.len().checked_sub(1) else { return Ok(()) };
        let input: Vec<P> = in_time.iter().map(|lap| lap.case.clone()).collect();
        let clock = Instant::now();
        let expected = self.program.values(&input, self.clock).ok_or(Aborted::Stopped)?;
        let builtin = clock.elapsed();
        let alone: Duration = in_time.iter().map(|lap| lap.program + self.race.startup).sum();
        let limit = self.program.timeout + alone * TOGETHER_LEEWAY;
        let trial = self.trial(&input, &expected, limit)?;
        self.race.together =
            (!matches!(trial.judged, Judged::Broke(..))).then_some((trial.elapsed, builtin));
        let (culprit, failure) = match trial.judged {
            Judged::Right => return Ok(()),
            Judged::Wrong(wrong, failure) => (wrong[0], failure),
            Judged::Broke(_, failure) => (last, failure),
        };
        self.report(Suspect {
            place: in_time[culprit].index,
            input,
            culprit,
            failure,
            patience: limit,
        })
    }

    /// Keeps a failure, once it is confirmed, if it is the first with its verdict.
    fn report(&mut self, suspect: Suspect<P>) -> Result<(), Aborted> {
        let verdict = suspect.failure.verdict;
        if self.race.findings.iter().any(|finding| finding.failure.verdict == verdict) {
            return Ok(());
        }
        let as_seen = |failure: Discrepancy| (suspect.input.clone(), failure);
        let (input, failure) = match verdict {
            Verdict::TimeLimit => {
                as_seen(suspect.failure.clone().noting("a second run timed out too"))
            }
            _ => match self.program.confirm(&suspect, self.budget) {
                Rerun::Failed((input, failure)) => {
                    match self.program.review(&input, &failure, self.budget) {
                        Rerun::Failed(reviewed) => (input, reviewed),
                        Rerun::Passed => (input, failure.unsteady()),
                        Rerun::Stopped => (input, failure),
                    }
                }
                Rerun::Passed => as_seen(suspect.failure.clone().unsteady()),
                Rerun::Stopped => return Err(Aborted::Stopped),
            },
        };
        let (index, after) = (suspect.place as u64, self.start.elapsed());
        self.race.findings.push(Finding { index, after, ..Finding::as_seen(input, failure) });
        Ok(())
    }
}
