//! A program, and how it is run and judged.

use std::marker::PhantomData;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::ceiling::{Ceiling, Persistence};
use super::pace::{Load, MOST_CASES, Pace};
use super::trial::{Judged, Trial};
use super::{Ending, Run, Runner};
use crate::cases::Form;
use crate::contest::{Layout, Problem, Stated, judge_values};
use crate::game::{Game, Score};
use crate::reference::{Oracle, minimax};
use crate::search::Budget;

/// The most text that generated cases put in one run.
const MOST_BYTES: usize = 4 << 20;
/// A program that parses all its input first may hold this many times its size. What it holds for
/// that reason is the harness's doing, and must not count against a memory limit.
const MEMORY_A_BYTE: u64 = 256;
/// The tuned solver's nodes for a generated case. One that needs more is not worth the wait.
const GENERATED_NODES: u64 = 10_000_000;
/// Naive minimax in any language visits a node in this time.
const SLOWEST_NODE: Duration = Duration::from_millis(1);
/// However long the time limit, a case with more nodes than this is not called easy.
const MOST_EASY_NODES: u64 = 100_000;
/// A time-out is called a hang if the program answers all the case's successors so many times
/// faster than the limit.
const QUICK_SUCCESSORS: u32 = 40;
/// They are not tried if together they may have more parts, such as nodes, than this.
const MOST_SUCCESSOR_PARTS: u64 = 100_000;

/// Tests whatever a [`Runner`] runs, many cases to a run.
pub struct Program<P, R> {
    runner: R,
    pub timeout: Duration,
    pace: Mutex<Pace>,
    ceiling: Mutex<Ceiling>,
    most_bytes: usize,
    /// Whether cases are sent in the block format.
    pub blocks: bool,
    /// Whether output is compared by bytes, and not by tokens.
    pub exact: bool,
    /// What the program takes for granted of its cases.
    pub form: Form,
    /// The answers that came with the user's own cases. Such cases are sent as they are,
    /// and a time-out on one is a verdict.
    pub given: Option<Stated>,
    /// The number of cases up to the end of each run that the user's files are to go in. A file
    /// goes to one run, as on a judge, so that one which fails only as a whole does fail.
    pub run_ends: Vec<u64>,
    /// Whether a finding may give way to a simpler one, which may have another cause.
    pub prefers_simplest: bool,
    problem: PhantomData<fn(P)>,
}

/// Why a run shows nothing.
#[derive(Debug)]
pub enum Aborted {
    /// The budget ran out.
    Stopped,
    CannotStart(String),
}

/// What a run holds so far.
#[derive(Default)]
pub(super) struct Plan {
    load: Load,
    text: String,
}

impl<P: Problem, R: Runner<P>> Program<P, R> {
    /// A program that has `timeout` for each run.
    pub fn new(runner: R, timeout: Duration) -> Self {
        Self {
            runner,
            timeout,
            pace: Mutex::new(Pace::new(timeout)),
            ceiling: Mutex::new(Ceiling::new(Persistence::Low)),
            most_bytes: MOST_BYTES,
            blocks: false,
            exact: false,
            form: Form::default(),
            given: None,
            run_ends: Vec::new(),
            prefers_simplest: true,
            problem: PhantomData,
        }
    }

    /// Keeps each run's input small beside a limit on the program's memory.
    pub fn fit_to_memory(&mut self, bytes: u64) {
        self.most_bytes = (bytes / MEMORY_A_BYTE).min(MOST_BYTES as u64) as usize;
    }

    /// Makes cases lighter only where the program can hardly ever answer them in time.
    pub fn persist(&mut self) {
        self.ceiling = Mutex::new(Ceiling::new(Persistence::High));
    }

    /// How this many cases are laid out for the program.
    pub fn layout(&self, cases: usize) -> Layout {
        Layout::of(cases, self.blocks)
    }

    /// The program's answer to each case, or `None` if it does not answer them all.
    pub fn answers(&self, cases: &[P], layout: &Layout, budget: Budget) -> Option<Vec<Score>> {
        let run = self.run(cases, layout, self.timeout, budget).ok()?;
        let answers = run.answers(layout, cases, &vec![0; cases.len()], self.exact).ok()?;
        self.pace().learn(&costs(cases), run.elapsed);
        Some(answers)
    }

    /// How many of these cases, from the first, suit one run.
    pub fn run_length(&self, cases: &[P]) -> usize {
        let mut plan = Plan::default();
        cases.iter().take_while(|case| self.admits(&mut plan, case, case.cost())).count()
    }

    /// How many of these cases, from the first, a run may have, however long they take.
    pub(super) fn most_in_one_run<'a>(&self, cases: impl Iterator<Item = &'a P>) -> usize {
        let mut text = String::new();
        cases.take(MOST_CASES).take_while(|case| self.has_room(&mut text, case)).count()
    }

    fn has_room(&self, text: &mut String, case: &P) -> bool {
        let is_first = text.is_empty();
        case.write(text);
        is_first || text.len() <= self.most_bytes
    }

    /// Adds a case to a plan, and says whether that still suits one run.
    pub(super) fn admits(&self, plan: &mut Plan, case: &P, cost: u64) -> bool {
        self.has_room(&mut plan.text, case) && self.pace().admits(&mut plan.load, cost)
    }

    pub(super) fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn ceiling(&self) -> MutexGuard<'_, Ceiling> {
        self.ceiling.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the tuned solver may spend on the right answer to a case.
    pub(super) fn solving<'a>(&self, budget: Budget<'a>) -> Budget<'a> {
        if self.given.is_some() {
            Oracle::judging(budget)
        } else {
            budget.with_nodes(GENERATED_NODES)
        }
    }

    /// What the judge expects for each case, if the tuned solver can tell.
    pub fn values(&self, cases: &[P], budget: Budget) -> Option<Vec<Score>> {
        judge_values(cases, self.solving(budget))
    }

    /// Runs for at most `limit`. A run that the budget ends sooner has not timed out.
    fn run(
        &self,
        cases: &[P],
        layout: &Layout,
        limit: Duration,
        budget: Budget,
    ) -> Result<Run, Aborted> {
        budget.check().map_err(|_| Aborted::Stopped)?;
        let time = limit.min(budget.time_left());
        let run = self.runner.run(cases, layout, time).map_err(Aborted::CannotStart)?;
        match run.ending {
            Ending::Interrupted => Err(Aborted::Stopped),
            Ending::TimedOut if time < limit => Err(Aborted::Stopped),
            _ => Ok(run),
        }
    }

    pub(super) fn trial(
        &self,
        cases: &[P],
        expected: &[Score],
        limit: Duration,
        budget: Budget,
    ) -> Result<Trial, Aborted> {
        self.trial_in(&self.layout(cases.len()), cases, expected, limit, budget)
    }

    pub(super) fn trial_in(
        &self,
        layout: &Layout,
        cases: &[P],
        expected: &[Score],
        limit: Duration,
        budget: Budget,
    ) -> Result<Trial, Aborted> {
        let run = self.run(cases, layout, limit, budget)?;
        Ok(Trial::of(&run, layout, cases, expected, self.exact))
    }

    /// Whether a time-out on this case is the program's fault, and not just the case's size.
    pub(super) fn should_finish(&self, case: &P, budget: Budget) -> bool {
        self.given.is_some() || self.is_easy(case) || self.has_quick_successors(case, budget)
    }

    /// Whether any right program solves the case in time, as the slowest naive minimax would.
    fn is_easy(&self, case: &P) -> bool {
        let nodes = (self.timeout.div_duration_f64(SLOWEST_NODE) as u64).min(MOST_EASY_NODES);
        case.lighter().is_none() || minimax(&case.position(), Budget::nodes(nodes)).is_ok()
    }

    /// Whether the program quickly answers every case that is one move on. To search a case is no
    /// more work than to search those, so it should be quick too. But the time to read a case may
    /// be quadratic in its size, so one of the successors must be over half as large.
    fn has_quick_successors(&self, case: &P, budget: Budget) -> bool {
        let parts = case.size()[0];
        if case.position().moves().len() as u64 * parts > MOST_SUCCESSOR_PARTS {
            return false;
        }
        let successors = case.successors();
        if successors.iter().all(|next| next.size()[0] * 2 <= parts) {
            return false;
        }
        // Only the time matters here, so any answers will do.
        let (any_answers, limit) = (vec![0; successors.len()], self.pace().short_limit(&[]));
        self.trial(&successors, &any_answers, limit, budget).is_ok_and(|trial| {
            !matches!(trial.judged, Judged::Broke(..))
                && self.pace().work(trial.elapsed) < self.timeout / QUICK_SUCCESSORS
        })
    }
}

pub(super) fn costs<P: Problem>(cases: &[P]) -> Vec<u64> {
    cases.iter().map(P::cost).collect()
}
