//! A program, and how it is run and judged.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::{Ceiling, Judged, JudgedRun, MOST_CASES, Pace, Persistence, Runner, Sent, weight};
use crate::campaign::Shrink;
use crate::cases::Form;
use crate::contest::{AnyCase, AnyGame, JUDGING_NODES, Layout, Stated, judge_values};
use crate::core::{Budget, Score, locked};
use crate::process::Ending;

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
/// A time-out is called a hang if the program answers all the case's successors this many times
/// faster than the limit.
const QUICK_SUCCESSORS: u32 = 40;
/// They are not tried if together they may have more parts, such as nodes, than this.
const MOST_SUCCESSOR_PARTS: u64 = 100_000;

/// Tests whatever a [`Runner`] runs, many cases to a run.
pub struct Program<'a> {
    pub game: &'static dyn AnyGame,
    runner: &'a dyn Runner,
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
pub struct RunPlan {
    weight: u64,
    cases: usize,
    text: String,
}

impl<'a> Program<'a> {
    /// A program that has `timeout` for each run.
    pub fn new(game: &'static dyn AnyGame, runner: &'a dyn Runner, timeout: Duration) -> Self {
        Self {
            game,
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
    pub fn answers(
        &self,
        cases: &[AnyCase],
        layout: &Layout,
        budget: Budget,
    ) -> Option<Vec<Score>> {
        let run = self
            .run(Sent { layout, cases, expected: &vec![0; cases.len()] }, self.timeout, budget)
            .ok()?;
        Some(run.answers).filter(|answers| !answers.is_empty())
    }

    /// How many of these cases, from the first, suit one run.
    pub fn run_length(&self, cases: &[AnyCase]) -> usize {
        let mut plan = RunPlan::default();
        cases.iter().take_while(|case| self.admits(&mut plan, case, case.cost())).count()
    }

    /// How many of these cases, from the first, a run may have, however long they take.
    pub(super) fn most_in_one_run<'b>(&self, cases: impl Iterator<Item = &'b AnyCase>) -> usize {
        let mut text = String::new();
        cases.take(MOST_CASES).take_while(|case| self.has_room(&mut text, case)).count()
    }

    fn has_room(&self, text: &mut String, case: &AnyCase) -> bool {
        let is_first = text.is_empty();
        case.write(text);
        is_first || text.len() <= self.most_bytes
    }

    /// Adds a case to a plan, and says whether that still suits one run. The first case always does.
    pub(super) fn admits(&self, plan: &mut RunPlan, case: &AnyCase, cost: u64) -> bool {
        (plan.cases, plan.weight) = (plan.cases + 1, plan.weight + weight(cost));
        let fits = plan.cases <= MOST_CASES && plan.weight <= self.pace().allowance;
        self.has_room(&mut plan.text, case) && (fits || plan.cases == 1)
    }

    pub(super) fn pace(&self) -> MutexGuard<'_, Pace> {
        locked(&self.pace)
    }

    pub(super) fn ceiling(&self) -> MutexGuard<'_, Ceiling> {
        locked(&self.ceiling)
    }

    /// What the tuned solver may spend on the right answer to a case.
    pub(super) fn solving<'b>(&self, budget: Budget<'b>) -> Budget<'b> {
        budget.with_nodes(if self.given.is_some() { JUDGING_NODES } else { GENERATED_NODES })
    }

    /// What the judge expects for each case, if the tuned solver can tell.
    pub fn values(&self, cases: &[AnyCase], budget: Budget) -> Option<Vec<Score>> {
        judge_values(cases, self.solving(budget))
    }

    /// Runs for at most `limit`, and learns the program's pace. A run that the budget ends sooner
    /// has not timed out.
    pub(super) fn run(
        &self,
        sent: Sent,
        limit: Duration,
        budget: Budget,
    ) -> Result<JudgedRun, Aborted> {
        budget.check().map_err(|_| Aborted::Stopped)?;
        let time = limit.min(budget.time_left());
        let finished =
            self.runner.run(sent.cases, sent.layout, time).map_err(Aborted::CannotStart)?;
        if finished.ending == Ending::Interrupted
            || (matches!(finished.ending, Ending::TimedOut(_)) && time < limit)
        {
            return Err(Aborted::Stopped);
        }
        let run = JudgedRun::of(&finished, sent, self.exact);
        if !run.answers.is_empty() {
            let weight = weight_of(sent.cases);
            self.pace().learn(weight, sent.cases.len(), run.elapsed);
        }
        Ok(run)
    }

    /// The same, in the program's own layout.
    pub(super) fn trial(
        &self,
        cases: &[AnyCase],
        expected: &[Score],
        limit: Duration,
        budget: Budget,
    ) -> Result<JudgedRun, Aborted> {
        self.run(Sent { layout: &self.layout(cases.len()), cases, expected }, limit, budget)
    }

    /// How long these cases are waited for, where a time-out is no finding.
    pub(super) fn short_limit(&self, cases: &[AnyCase]) -> Duration {
        let weight = weight_of(cases);
        self.pace().short_limit(weight)
    }

    /// Whether a time-out on this case is the program's fault, and not just the case's size.
    pub(super) fn should_finish(&self, case: &AnyCase, budget: Budget) -> bool {
        self.given.is_some() || self.is_easy(case) || self.has_quick_successors(case, budget)
    }

    /// Whether any right program solves the case in time, as the slowest naive minimax would.
    fn is_easy(&self, case: &AnyCase) -> bool {
        let nodes = (self.timeout.div_duration_f64(SLOWEST_NODE) as u64).min(MOST_EASY_NODES);
        case.lighter().is_none() || case.is_within(nodes)
    }

    /// Whether the program quickly answers every case that is one move on. To search a case is no
    /// more work than to search those, so it should be quick too. But the time to read a case may
    /// be quadratic in its size, so one of the successors must be over half as large.
    fn has_quick_successors(&self, case: &AnyCase, budget: Budget) -> bool {
        let parts = case.size()[0];
        if case.width() as u64 * parts > MOST_SUCCESSOR_PARTS {
            return false;
        }
        let successors = case.successors();
        if successors.iter().all(|next| next.size()[0] * 2 <= parts) {
            return false;
        }
        // Only the time matters here, so any answers will do.
        let (any_answers, limit) = (vec![0; successors.len()], self.short_limit(&[]));
        // The start-up is read first, or this very run might be taken for it.
        let quick = self.pace().known_start_up() + self.timeout / QUICK_SUCCESSORS;
        self.trial(&successors, &any_answers, limit, budget)
            .is_ok_and(|trial| !matches!(trial.judged, Judged::Broke(..)) && trial.elapsed < quick)
    }
}

pub fn weight_of(cases: &[AnyCase]) -> u64 {
    cases.iter().map(|case| weight(case.cost())).sum()
}
