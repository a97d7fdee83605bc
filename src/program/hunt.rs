//! Runs one batch, and pins a failure on the case that causes it.
//!
//! How much a crashed program had printed says nothing, since output is buffered. So blame is
//! only ever placed by running fewer cases.

use std::ops::Range;
use std::time::Duration;

use super::subject::Trial;
use super::{Ending, Program, Runner};
use crate::game::Score;
use crate::harness::{Examined, Failure, Suspect, Verdict, catching};
use crate::problem::{Problem, Solver, lightened};
use crate::search::Stopped;

/// Why the search through a batch ends before its last case.
enum Stop {
    /// A suspect was recorded, the program would not start, or the user interrupted.
    Done,
    /// The case at this place is just too large for the program.
    TooSlow(usize),
}

pub struct Hunt<'a, P, R> {
    program: &'a Program<P, R>,
    examined: Examined<P>,
    /// The cases as they are sent, each one's expected answer, and its place in the batch.
    cases: Vec<P>,
    expected: Vec<Score>,
    places: Vec<usize>,
    lightened: Vec<bool>,
    /// The place in the batch after the last case that was counted.
    judged: usize,
}

impl<'a, P: Problem, R: Runner<P>> Hunt<'a, P, R> {
    pub fn new(program: &'a Program<P, R>) -> Self {
        Self {
            program,
            examined: Examined::default(),
            cases: Vec::new(),
            expected: Vec::new(),
            places: Vec::new(),
            lightened: Vec::new(),
            judged: 0,
        }
    }

    pub fn through(mut self, batch: Vec<P>) -> Examined<P> {
        let mut start = 0;
        while let cap = self.prepare(&batch, start)
            && !self.cases.is_empty()
        {
            match self.whole(cap) {
                Err(Stop::TooSlow(place)) => {
                    self.examined.coverage.note("too slow at first, so made lighter");
                    self.program.pace().back_off(self.cases[place].cost());
                    start = self.places[place];
                }
                Ok(()) | Err(Stop::Done) => break,
            }
        }
        self.examined
    }

    /// Fits the batch from `start` on to the program's pace, solves it, and gives the cap used.
    fn prepare(&mut self, batch: &[P], start: usize) -> u64 {
        let (pace, mut solver) = (*self.program.pace(), Solver::<P>::default());
        (self.cases, self.expected, self.places, self.lightened) = Default::default();
        for (place, original) in batch.iter().enumerate().skip(start) {
            let cap = if self.program.given.is_some() { u64::MAX } else { pace.cap_at(place) };
            let case = lightened(original.clone(), cap);
            let value = match catching(|| self.program.value(&mut solver, &case)) {
                Ok(Ok(value)) => value,
                Ok(Err(stopped)) => {
                    self.examined.coverage.skipped += u64::from(stopped != Stopped::Interrupted);
                    continue;
                }
                Err(panic) => {
                    let failure = Failure { verdict: Verdict::OwnFault, ..panic };
                    self.examined.suspects.push(Suspect { place, input: vec![case], failure });
                    continue;
                }
            };
            if let Some(given) = &self.program.given
                && let Err(failure) = given.check(&case, value, &mut self.examined.coverage)
            {
                self.examined.suspects.push(Suspect { place, input: vec![case.clone()], failure });
            }
            self.lightened.push(case != *original);
            self.cases.push(case);
            self.expected.push(value);
            self.places.push(place);
        }
        pace.cap
    }

    fn whole(&mut self, cap: u64) -> Result<(), Stop> {
        let all = 0..self.cases.len();
        let trial = self.trial(all.clone(), self.program.timeout)?;
        if trial.wrong.is_ok() {
            let held_back = self.lightened.contains(&true).then_some(cap);
            self.program.pace().learn(all.len() as u32, held_back, trial.run.elapsed);
        }
        self.narrow(all, trial, true).map(drop)
    }

    fn trial(&mut self, range: Range<usize>, time: Duration) -> Result<Trial, Stop> {
        match self.program.trial(&self.cases[range.clone()], &self.expected[range], time) {
            Ok(trial) if trial.run.ending == Ending::Interrupted => Err(Stop::Done),
            Ok(trial) => Ok(trial),
            Err(reason) => {
                self.examined.halt = Some(reason);
                Err(Stop::Done)
            }
        }
    }

    /// Accounts for a run on some cases, and gives the work that they took if all pass.
    /// `patient` says that the run had the full time limit.
    fn narrow(
        &mut self,
        range: Range<usize>,
        trial: Trial,
        patient: bool,
    ) -> Result<Duration, Stop> {
        let timed_out = trial.run.ending == Ending::TimedOut;
        match (trial.wrong, trial.failure) {
            (_, None) => {
                self.count(range);
                Ok(self.program.pace().work(trial.run.elapsed))
            }
            (Ok(wrong), Some(failure)) => {
                self.count(range.clone());
                wrong.iter().for_each(|_| self.examined.coverage.note("answered wrongly"));
                let first = range.start + wrong[0];
                for part in [first..first + 1, range.start..first + 1] {
                    if part != range
                        && let Ok(again) = self.trial(part.clone(), self.program.timeout)
                        && let Some(failure) =
                            again.failure.filter(|again| again.verdict == failure.verdict)
                    {
                        return self.accuse(part, failure);
                    }
                }
                self.accuse(range, failure)
            }
            (Err(_), Some(_)) if range.len() == 1 && timed_out && !patient => {
                let trial = self.trial(range.clone(), self.program.timeout)?;
                self.narrow(range, trial, true)
            }
            (Err(_), Some(failure)) if range.len() == 1 => {
                if timed_out && !self.program.should_finish(&self.cases[range.start]) {
                    return Err(Stop::TooSlow(range.start));
                }
                self.count(range.clone());
                self.accuse(range, failure)
            }
            (Err(_), Some(failure)) => self.halve(range, failure, patient),
        }
    }

    fn halve(
        &mut self,
        range: Range<usize>,
        failure: Failure,
        patient: bool,
    ) -> Result<Duration, Stop> {
        let timed_out = failure.verdict == Verdict::TimeLimit;
        let limit =
            if timed_out { self.program.pace().short_limit() } else { self.program.timeout };
        let (middle, mut work) = (range.start.midpoint(range.end), Duration::ZERO);
        for half in [range.start..middle, middle..range.end] {
            let trial = match self.trial(half.clone(), limit) {
                // An interrupt must not lose a crash that was already seen.
                Err(_) if !timed_out => return self.accuse(range, failure),
                trial => trial?,
            };
            work += self.narrow(half, trial, !timed_out)?;
        }
        // Both halves pass, so it takes them together to fail, unless their times merely add up.
        if !timed_out || (patient && self.program.pace().has_room_for(work * 2)) {
            return self.accuse(range, failure);
        }
        if patient {
            self.program.pace().split_batches(range.len() as u64);
            range.for_each(|_| self.examined.coverage.note("too slow together, so run in parts"));
        }
        Ok(work)
    }

    fn count(&mut self, range: Range<usize>) {
        for place in range {
            self.judged = self.places[place] + 1;
            self.examined.coverage.compare(self.cases[place].dimensions());
            self.examined.coverage.note("output, against alpha-beta");
            if self.lightened[place] {
                self.examined.coverage.note("made lighter to suit the program");
            }
        }
    }

    fn accuse(&mut self, range: Range<usize>, failure: Failure) -> Result<Duration, Stop> {
        let (place, input) = (self.places[range.end - 1], self.cases[range].to_vec());
        self.examined.suspects.push(Suspect { place, input, failure });
        self.examined.resume = Some(self.judged.max(place + 1));
        Err(Stop::Done)
    }
}
