//! Times a program beside the built-in solver.

use std::time::{Duration, Instant};

use super::{Ending, Program, Runner};
use crate::game::Score;
use crate::harness::{Failure, Finding, Subject, Verdict};
use crate::problem::{Problem, Solver};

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
    pub timed_out: bool,
}

/// What a race measured.
#[derive(Debug)]
pub struct Race<P> {
    /// What it costs to start the program.
    pub startup: Duration,
    /// The cases that there was time for, shallowest first.
    pub laps: Vec<Lap<P>>,
    /// The program's time and the built-in solver's on all the cases that were in time, as one file.
    pub together: Option<(Duration, Duration)>,
    /// The first failure with each verdict.
    pub findings: Vec<Finding<P>>,
}

/// Runs the cases one by one, shallowest first, while `go_on` allows, and then as one file.
/// The error says why the program would not start.
pub fn race<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    cases: &[P],
    mut go_on: impl FnMut() -> bool,
) -> Result<Race<P>, String> {
    let start = Instant::now();
    let mut race = Race {
        startup: startup(program, cases)?,
        laps: Vec::new(),
        together: None,
        findings: Vec::new(),
    };
    let mut order: Vec<(usize, &P)> = cases.iter().enumerate().collect();
    order.sort_by_cached_key(|(_, case)| case.depth());
    let mut failures: Vec<(usize, Vec<P>, Failure)> = Vec::new();
    let mut timeouts_in_a_row = 0;

    for (index, case) in order {
        // Deeper cases would only time out too.
        if timeouts_in_a_row == 3 || !go_on() {
            break;
        }
        let clock = Instant::now();
        let Ok(value) = program.value(&mut Solver::<P>::default(), case) else { continue };
        let builtin = clock.elapsed();
        let trial = program.trial(std::slice::from_ref(case), &[value], program.timeout)?;
        if trial.run.ending == Ending::Interrupted {
            break;
        }
        let timed_out = trial.run.ending == Ending::TimedOut;
        timeouts_in_a_row = if timed_out { timeouts_in_a_row + 1 } else { 0 };
        let time = trial.run.elapsed.saturating_sub(race.startup);
        race.laps.push(Lap { index, case: case.clone(), value, program: time, builtin, timed_out });
        failures.extend(trial.failure.map(|failure| (index, vec![case.clone()], failure)));
    }

    let mut in_time: Vec<&Lap<P>> = race.laps.iter().filter(|lap| !lap.timed_out).collect();
    in_time.sort_by_key(|lap| lap.index);
    let file: Vec<P> = in_time.iter().map(|lap| lap.case.clone()).collect();
    let clock = Instant::now();
    if let Some(expected) = program.values(&file).filter(|_| !file.is_empty()) {
        let builtin = clock.elapsed();
        let alone: Duration = in_time.iter().map(|lap| lap.program).sum();
        let up_to =
            |end: usize| program.trial(&file[..end], &expected[..end], program.timeout + alone * 3);
        let (mut end, mut trial) = (file.len(), up_to(file.len())?);
        race.together = (trial.wrong.is_ok() && trial.run.ending == Ending::Success)
            .then_some((trial.run.elapsed, builtin));
        // A finding shows its last case, so that should be the wrong one.
        if let Ok(&[first, ..]) = trial.wrong.as_deref()
            && let shorter = up_to(first + 1)?
            && shorter.failure.is_some()
        {
            (end, trial) = (first + 1, shorter);
        }
        failures.extend(
            trial.failure.map(|failure| (in_time[end - 1].index, file[..end].to_vec(), failure)),
        );
    }

    for (index, input, failure) in failures {
        if race.findings.iter().all(|finding| finding.failure.verdict != failure.verdict) {
            // A time-out here was already a run alone, with the full limit.
            let confirmed = if failure.verdict == Verdict::TimeLimit {
                Some(failure)
            } else {
                program.confirm(&input, failure)
            };
            race.findings.extend(confirmed.map(|failure| Finding {
                index: index as u64,
                original: input.clone(),
                input,
                failure,
                after: start.elapsed(),
            }));
        }
    }
    Ok(race)
}

/// The quickest of a few runs on the lightest case there is.
fn startup<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    cases: &[P],
) -> Result<Duration, String> {
    let trivial: Vec<P> =
        cases.iter().take(1).map(|case| crate::problem::lightened(case.clone(), 0)).collect();
    let mut quickest: Option<Duration> = None;
    for _ in 0..3 {
        let run = program.trial(&trivial, &vec![0; trivial.len()], program.timeout)?.run;
        if run.ending != Ending::Success {
            break;
        }
        quickest = Some(quickest.map_or(run.elapsed, |quickest| quickest.min(run.elapsed)));
    }
    Ok(quickest.unwrap_or_default())
}
