//! Times a program beside the built-in solver.

use std::time::{Duration, Instant};

use super::{Aborted, Judged, JudgedRun, Program};
use crate::campaign::{Cases, Confirmation, Failing, Rerun, Suspect};
use crate::contest::{AnyCase, SolverKind};
use crate::core::{Budget, Score, Stopped, Verdict};

/// After this many time-outs in a row, deeper cases would only time out too.
const HOPELESS: usize = 3;
/// The start-up is the quickest of this many runs on a trivial case,
const START_UP_RUNS: usize = 3;
/// less the time for that case, which a run on this many more of it shows.
const EXTRA_CASES: u32 = 4;
/// No time below this can be told from the noise of starting a process.
const FINEST: Duration = Duration::from_millis(1);
/// As one file, the cases have this many times as long as they took alone, on top of the limit.
const TOGETHER_LEEWAY: u32 = 3;

/// One case, run alone.
#[derive(Clone, Debug)]
pub struct Lap {
    /// The case's place in the race, from 0.
    pub index: usize,
    pub case: AnyCase,
    /// The right answer.
    pub value: Score,
    /// The program's time, without the cost of starting it.
    pub program: Duration,
    pub builtin: Duration,
    /// Whether it ran out of time twice.
    pub timed_out: bool,
}

/// What a race measured.
#[derive(Debug, Default)]
pub struct Race {
    /// What it costs to start the program.
    pub startup: Duration,
    /// A shorter time may be no more than the variation in that.
    pub resolution: Duration,
    /// The cases that there was time for, shallowest first.
    pub laps: Vec<Lap>,
    /// The program's time and the built-in solver's on all the cases that were in time, as one file.
    pub together: Option<(Duration, Duration)>,
    /// The first confirmed failure with each verdict.
    pub findings: Vec<Failing<AnyCase>>,
    /// Whether it was stopped with work left to do.
    pub is_cut_short: bool,
}

/// A race under way.
pub struct Racer<'a> {
    pub program: &'a Program<'a>,
    /// Ends with the race's time. `budget` does not, so that a failure seen by then is confirmed.
    pub clock: Budget<'a>,
    pub budget: Budget<'a>,
    /// Whether the user put these cases in one file, and so answers for its size.
    pub is_users_file: bool,
    pub race: Race,
}

impl Racer<'_> {
    /// Runs `count` cases one by one, shallowest first, and then as one file. The error says why the
    /// program would not start.
    pub fn race(
        mut self,
        cases: &dyn Cases<AnyCase>,
        count: usize,
        on_lap: &dyn Fn(u64),
    ) -> Result<Race, String> {
        let form = self.program.form;
        self.race.resolution = FINEST;
        match self.run(&|index| cases.case(index as u64).within(form), count, on_lap) {
            Ok(()) => Ok(self.race),
            Err(Aborted::Stopped) => Ok(Race { is_cut_short: true, ..self.race }),
            Err(Aborted::CannotStart(reason)) => Err(reason),
        }
    }

    fn run(
        &mut self,
        case: &dyn Fn(usize) -> AnyCase,
        count: usize,
        on_lap: &dyn Fn(u64),
    ) -> Result<(), Aborted> {
        let in_time = (0..count).take_while(|_| self.clock.check().is_ok());
        let mut order = Vec::from_iter(in_time.map(|index| (case(index).depth(), index)));
        self.clock.check().map_err(|_| Aborted::Stopped)?;
        order.sort_unstable();
        let Some(&(_, first)) = order.first() else { return Ok(()) };
        self.time_start_up(case(first).lightened(0).within(self.program.form))?;
        for (_, index) in order {
            if self.race.laps.iter().rev().take_while(|lap| lap.timed_out).count() == HOPELESS {
                break;
            }
            self.lap(index, case(index))?;
            on_lap(self.race.laps.len() as u64);
        }
        self.as_one_file()
    }

    fn time_start_up(&mut self, trivial: AnyCase) -> Result<(), Aborted> {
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
    fn trial(
        &self,
        cases: &[AnyCase],
        expected: &[Score],
        limit: Duration,
    ) -> Result<JudgedRun, Aborted> {
        let trial = || self.program.trial(cases, expected, limit, self.clock);
        trial().and_then(|first| if first.timed_out() { trial() } else { Ok(first) })
    }

    fn lap(&mut self, index: usize, case: AnyCase) -> Result<(), Aborted> {
        let (clock, mut solver) = (Instant::now(), self.program.game.solver(SolverKind::Alphabeta));
        let value = match solver(&case, self.program.solving(self.clock)) {
            Ok(value) => value,
            Err(Stopped::Time | Stopped::Interrupted) => return Err(Aborted::Stopped),
            Err(_) => return Ok(()),
        };
        let builtin = clock.elapsed();
        let trial = self.trial(std::slice::from_ref(&case), &[value], self.program.timeout)?;
        let program = trial.elapsed.saturating_sub(self.race.startup);
        let timed_out = trial.timed_out();
        if let Some(failure) = trial.failure() {
            self.report(Suspect::alone(index, case.clone(), failure))?;
        }
        self.race.laps.push(Lap { index, case, value, program, builtin, timed_out });
        Ok(())
    }

    fn as_one_file(&mut self) -> Result<(), Aborted> {
        let mut in_time: Vec<&Lap> = self.race.laps.iter().filter(|lap| !lap.timed_out).collect();
        in_time.sort_by_cached_key(|lap| lap.index);
        if !self.is_users_file {
            in_time.truncate(self.program.most_in_one_run(in_time.iter().map(|lap| &lap.case)));
        }
        let Some(last) = in_time.len().checked_sub(1) else { return Ok(()) };
        let input: Vec<AnyCase> = in_time.iter().map(|lap| lap.case.clone()).collect();
        let clock = Instant::now();
        let expected = self.program.values(&input, self.clock).ok_or(Aborted::Stopped)?;
        let builtin = clock.elapsed();
        let alone: Duration = in_time.iter().map(|lap| lap.program + self.race.startup).sum();
        let limit = self.program.timeout + alone * TOGETHER_LEEWAY;
        let trial = self.trial(&input, &expected, limit)?;
        self.race.together =
            (!matches!(trial.judged, Judged::Broke(..))).then_some((trial.elapsed, builtin));
        let Some((culprit, failure)) = trial.judged.culprit(last) else { return Ok(()) };
        self.report(Suspect {
            place: in_time[culprit].index,
            input,
            culprit,
            failure,
            patience: limit,
        })
    }

    /// Keeps a failure, once it is confirmed, if it is the first with its verdict.
    fn report(&mut self, suspect: Suspect<AnyCase>) -> Result<(), Aborted> {
        let verdict = suspect.failure.verdict;
        if self.race.findings.iter().any(|finding| finding.failure.verdict == verdict) {
            return Ok(());
        }
        let as_seen = |failure| Failing::as_seen(suspect.input.clone(), failure);
        let confirmation = Confirmation {
            subject: self.program,
            budget: self.budget,
            shrink_time: Duration::ZERO,
        };
        let failing =
            match (verdict != Verdict::TimeLimit).then(|| confirmation.of(&suspect, &mut None)) {
                None => as_seen(suspect.failure.clone().noting("a second run timed out too")),
                Some(Rerun::Failed(failing)) => failing,
                Some(Rerun::Passed) => as_seen(suspect.failure.clone().unsteady()),
                Some(Rerun::Stopped) => return Err(Aborted::Stopped),
            };
        self.race.findings.push(Failing { index: suspect.place as u64, ..failing });
        Ok(())
    }
}
