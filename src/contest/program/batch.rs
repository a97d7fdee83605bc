//! Runs one batch, and pins a failure on the case that causes it.
//!
//! How much a crashed program had printed proves nothing, since output is buffered. So blame is
//! only ever placed by running fewer cases.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Aborted, Judged, JudgedRun, Program, RunPlan, parts, weight};
use crate::campaign::{Examined, Suspect, catching};
use crate::cases::LIGHT;
use crate::contest::{AnyCase, AnySolver, SolverKind};
use crate::core::{Budget, Discrepancy, Score, Stopped, Verdict};

/// Cases that timed out together may pass in parts. They are then run together once more, for the
/// parts' total time, times their number, times this. That is twice what a program needs if it is
/// quadratic in the size of its input.
const TOGETHER_LEEWAY: u32 = 2;

/// The batch ends early. The `Examined` says why.
struct Done;

/// A case on its way to the program.
#[derive(Clone)]
struct Entry {
    /// Its place in the batch.
    place: usize,
    case: AnyCase,
    cost: u64,
    /// The right answer, once it is known.
    expected: Option<Score>,
    is_lightened: bool,
}

impl Entry {
    fn new(place: usize, case: AnyCase) -> Self {
        Self { place, cost: case.cost(), case, expected: None, is_lightened: false }
    }

    fn lightened(self, cap: u64) -> Self {
        Self { is_lightened: true, ..Self::new(self.place, self.case.lightened(cap)) }
    }
}

fn cases(entries: &[Entry]) -> Vec<AnyCase> {
    entries.iter().map(|entry| entry.case.clone()).collect()
}

pub struct BatchRun<'a> {
    program: &'a Program<'a>,
    budget: Budget<'a>,
    can_wait: &'a dyn Fn() -> bool,
    solver: AnySolver,
    examined: Examined<AnyCase>,
    /// The place in the batch after the last case that was counted.
    judged: usize,
    /// The runs that have timed out, each a part of the one before, on the way to the current one.
    overruns: u32,
    runs: u32,
    /// How many runs have timed out, and cases have been made lighter.
    setbacks: u32,
}

impl<'a> BatchRun<'a> {
    pub fn new(
        program: &'a Program<'a>,
        budget: Budget<'a>,
        can_wait: &'a dyn Fn() -> bool,
    ) -> Self {
        let (examined, judged, overruns, runs, setbacks) = Default::default();
        let solver = program.game.solver(SolverKind::Alphabeta);
        Self { program, budget, can_wait, solver, examined, judged, overruns, runs, setbacks }
    }

    pub fn through(mut self, batch: Vec<AnyCase>) -> Examined<AnyCase> {
        let size = batch.len();
        let entries = (0..).zip(batch).map(|(place, case)| Entry::new(place, case));
        if self.in_runs(entries.collect(), true).is_err() {
            self.examined.resume = Some(self.judged).filter(|&judged| judged < size);
        }
        self.examined
    }

    /// Judges cases in as few runs as suit the program, and gives their time if all pass.
    /// `is_first_try` says that they are not part of a run that failed.
    fn in_runs(
        &mut self,
        mut waiting: VecDeque<Entry>,
        is_first_try: bool,
    ) -> Result<Duration, Done> {
        let mut elapsed = Duration::ZERO;
        while !waiting.is_empty() {
            let run = self.next_run(&mut waiting)?;
            if !run.is_empty() {
                elapsed += self.judge(run, is_first_try)?;
            }
        }
        Ok(elapsed)
    }

    /// Takes the cases for one run, each within the program's ceiling and with its right answer.
    fn next_run(&mut self, waiting: &mut VecDeque<Entry>) -> Result<Vec<Entry>, Done> {
        let (mut run, mut plan) = (Vec::new(), RunPlan::default());
        while let Some(mut entry) = waiting.pop_front() {
            let cap = self.program.ceiling().cap_for(entry.cost);
            if let Some(cap) = cap {
                entry = entry.lightened(cap);
                self.setbacks += 1;
            }
            if self.program.given.is_none()
                && !self.program.admits(&mut plan, &entry.case, entry.cost)
            {
                waiting.push_front(entry);
                break;
            }
            if entry.expected.is_none() {
                entry.expected = self.solve(&entry)?;
            }
            run.extend(entry.expected.map(|_| entry));
        }
        Ok(run)
    }

    /// The right answer, unless the tuned solver cannot give one.
    fn solve(&mut self, &Entry { place, ref case, .. }: &Entry) -> Result<Option<Score>, Done> {
        let Examined { coverage, suspects, .. } = &mut self.examined;
        match catching(|| (self.solver)(case, self.program.solving(self.budget))) {
            Ok(Ok(value)) => {
                if let Some(Err(failure)) =
                    self.program.given.as_ref().map(|given| given.check(case, value, coverage))
                {
                    suspects.push(Suspect::alone(place, case.clone(), failure));
                }
                return Ok(Some(value));
            }
            Ok(Err(Stopped::Time | Stopped::Interrupted)) => return Err(Done),
            Ok(Err(stopped)) => coverage.skip(stopped),
            Err(panic) => {
                let failure = Discrepancy { verdict: Verdict::OwnFault, ..panic };
                suspects.push(Suspect::alone(place, case.clone(), failure));
            }
        }
        Ok(None)
    }

    fn trial(&mut self, run: &[Entry], limit: Duration) -> Result<JudgedRun, Done> {
        if (self.can_wait)() {
            return Err(Done);
        }
        self.runs += 1;
        let expected: Vec<Score> = run.iter().filter_map(|entry| entry.expected).collect();
        self.program.trial(&cases(run), &expected, limit, self.budget).map_err(|aborted| {
            if let Aborted::CannotStart(reason) = aborted {
                self.examined.halt = Some(reason.into());
            }
            Done
        })
    }

    fn judge(&mut self, run: Vec<Entry>, is_first_try: bool) -> Result<Duration, Done> {
        let (program, weight) = (self.program, run.iter().map(|entry| weight(entry.cost)).sum());
        let is_patient = run.len() == 1 || (is_first_try && program.given.is_some());
        let limit = if is_patient { program.timeout } else { program.pace().short_limit(weight) };
        let trial = self.trial(&run, limit)?;
        let timed_out = trial.timed_out();
        self.setbacks += u32::from(timed_out);
        if timed_out && is_first_try && run.len() > 1 {
            program.pace().learn_overrun(weight);
        }
        match trial.judged {
            Judged::Right => {
                self.count(&run);
                Ok(trial.elapsed)
            }
            Judged::Wrong(wrong, failure) => {
                self.count(&run);
                wrong
                    .iter()
                    .for_each(|_| self.examined.coverage.note("answered wrongly at the first try"));
                self.accuse(&run, wrong[0], failure)
            }
            Judged::Broke(_, failure) if run.len() == 1 => {
                if timed_out && !program.should_finish(&run[0].case, self.budget) {
                    self.examined.coverage.timed_out += 1;
                    let cap = program.ceiling().timed_out(run[0].cost, run[0].is_lightened);
                    let lighter = run.into_iter().map(|entry| entry.lightened(cap)).collect();
                    return Ok(limit + self.in_runs(lighter, true)?);
                }
                self.count(&run);
                self.accuse(&run, 0, failure)
            }
            Judged::Broke(printed, failure) => {
                self.narrow(&run, is_first_try.then_some(printed), failure)
            }
        }
    }

    /// Runs in parts the cases that broke a run together.
    fn narrow(
        &mut self,
        run: &[Entry],
        likely: Option<usize>,
        failure: Discrepancy,
    ) -> Result<Duration, Done> {
        let (timed_out, last) = (failure.verdict == Verdict::TimeLimit, run.len() - 1);
        let (runs, setbacks) = (self.runs, self.setbacks);
        self.overruns += u32::from(timed_out);
        let in_parts: Result<Duration, Done> = parts(run.len(), likely)
            .map(|part| self.in_runs(run[part].iter().cloned().collect(), false))
            .sum();
        self.overruns -= u32::from(timed_out);
        let elapsed = match in_parts {
            Ok(elapsed) => elapsed,
            Err(Done) if timed_out => return Err(self.leave_unsettled(run, failure)),
            Err(Done) if self.is_cut_short() => return self.accuse(run, last, failure),
            Err(Done) => return Err(Done),
        };
        // Every part passes, so it takes them together to fail, unless their times merely add up.
        if !timed_out {
            return self.accuse(run, last, failure);
        } else if self.setbacks == setbacks {
            let together = self.try_together(run, elapsed * (self.runs - runs) * TOGETHER_LEEWAY);
            together.map_err(|Done| self.leave_unsettled(run, failure))?;
        }
        if self.program.given.is_some() && likely.is_some() {
            run.iter()
                .for_each(|_| self.examined.coverage.note("too slow together, so run in parts"));
        }
        Ok(elapsed)
    }

    /// Runs cases that timed out together once more, with time enough for any right program.
    fn try_together(&mut self, run: &[Entry], enough: Duration) -> Result<(), Done> {
        let timeout = self.program.timeout;
        // For a program whose times are known to add up, a longer wait would mostly be wasted.
        if enough > timeout && self.program.pace().adds_up {
            return Ok(());
        }
        let (patience, last) = (enough.max(timeout), run.len() - 1);
        let trial = self.trial(run, patience)?;
        let Some((culprit, failure)) = trial.judged.culprit(last) else {
            self.program.pace().adds_up |= enough > timeout;
            return Ok(());
        };
        self.examined.suspects.push(Suspect { patience, ..suspect(run, culprit, failure) });
        Err(Done)
    }

    fn is_cut_short(&self) -> bool {
        self.budget.check().is_err() && self.examined.suspects.is_empty()
    }

    /// Keeps a time-out from passing unnoticed, if the budget ran out while it was looked into.
    fn leave_unsettled(&mut self, run: &[Entry], failure: Discrepancy) -> Done {
        if self.is_cut_short() && self.looks_like_a_hang(run) {
            self.examined.unsettled.get_or_insert(suspect(run, run.len() - 1, failure));
        }
        Done
    }

    /// Whether a time-out that was not settled may hide a hang. In the user's own file it may.
    /// Otherwise this run must be part of another that timed out, its cases must all be light, and
    /// a larger run must have passed.
    fn looks_like_a_hang(&self, run: &[Entry]) -> bool {
        self.program.given.is_some()
            || (self.overruns > 0
                && run.iter().all(|entry| entry.cost <= LIGHT)
                && run.len() < self.program.pace().largest_run)
    }

    fn count(&mut self, run: &[Entry]) {
        for entry in run {
            self.judged = entry.place + 1;
            self.program.ceiling().answered(entry.cost);
            self.examined.coverage.compare(&entry.case.dimensions(), entry.case.is_full());
            self.examined.coverage.note("output, against alpha-beta");
            if entry.is_lightened {
                self.examined.coverage.note("made lighter to suit the program");
            }
        }
    }

    fn accuse(
        &mut self,
        run: &[Entry],
        culprit: usize,
        failure: Discrepancy,
    ) -> Result<Duration, Done> {
        self.judged = self.judged.max(run[culprit].place + 1);
        self.examined.suspects.push(suspect(run, culprit, failure));
        Err(Done)
    }
}

fn suspect(run: &[Entry], culprit: usize, failure: Discrepancy) -> Suspect<AnyCase> {
    Suspect {
        place: run[culprit].place,
        input: cases(run),
        culprit,
        failure,
        patience: Duration::ZERO,
    }
}
