//! Puts a series to a solver, and has each answer judged.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use Purpose::{Checking, Counting, Timing};

use super::dialect::Dialect;
use super::endings::Endings;
use super::outlook::Outlook;
use super::pace::Pace;
use super::plan::Plan;
use super::query::Query;
use super::question::{Call, Question, Role, Truth};
use super::series::{Place, Series};
use super::solver::{Answer, Memory, Solver, too_late};
use super::ties::Ties;
use super::tracing::Traces;
use super::walk::Playable;
use super::{fastest, nodes};
use crate::campaign::judge::{Standard, Worth};
use crate::campaign::{
    Coverage, Discrepancy, Examined, Lane, Reply, Rerun, Subject, Suspect, Verdict,
};
use crate::columns::seconds;
use crate::reference::{GamePanic, Halt, Method, Rules};
use crate::search::{Budget, Stopped};

/// The kinds of check that are counted.
pub const LARGE: &str = "typical, and of the full size";
pub const SLOW_WIN: &str = "passed up a faster win";
pub const FULL_DEPTH: &str = "to the full depth";
pub const CENSUS: &str = "of all the game's positions";
const FOLLOW_UP: &str = "followed another, as in a game";

/// Why a question did not simply pass.
pub enum Snag {
    Wrong(Discrepancy),
    Stopped(Stopped),
    /// The check cannot go on, for this reason.
    Unable(String),
    /// The same, since a call was late that may only be slow.
    Slow(String),
}

impl Snag {
    fn is_stall(&self) -> bool {
        matches!(self, Self::Slow(_) | Self::Wrong(Discrepancy { verdict: Verdict::TimeLimit, .. }))
    }
}

impl From<Discrepancy> for Snag {
    fn from(failure: Discrepancy) -> Self {
        Self::Wrong(failure)
    }
}

impl From<Halt> for Snag {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(why) => Self::Stopped(why),
            Halt::Misuse(why) => Self::Unable(why),
            Halt::Panic(panic) => Self::Wrong(fault_of_rules(*panic)),
        }
    }
}

fn fault_of_rules(GamePanic { is_remote, message, call, position }: GamePanic) -> Discrepancy {
    let (verdict, expected, whose) = match is_remote {
        true => {
            (Verdict::RuntimeError, "rules that raise no error", "the error is not the search's")
        }
        false => (Verdict::Panic, "rules that do not panic", "the panic is not the solver's"),
    };
    Discrepancy::new(verdict, expected, message)
        .noting(format!("{whose}: it is in {call}, at\n{position}"))
}

#[cfg(feature = "harness")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Right,
    Wrong,
}

/// What is wanted of a call, besides a right answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Checking,
    Counting,
    Timing,
}

/// The campaign's [`Subject`] in a check: a solver, with the means to judge it.
pub struct Examiner<'a, R: Rules, S> {
    pub plan: Plan<'a, R>,
    pub solver: &'a S,
    pub traces: Traces,
    pub ties: Ties,
    pace: Pace,
    /// The questions that were too large for the reference, and the large ones among those.
    skipped: AtomicU64,
    missed: AtomicU64,
    /// Whether a call was late, and in time when it was made again.
    pub has_stalled: AtomicBool,
    /// The fewest moves from a start to a compared position.
    pub earliest: AtomicU64,
    pub endings: Mutex<Endings>,
    pub outlook: Outlook,
}

impl<'a, R: Playable, S: Solver<R>> Examiner<'a, R, S> {
    pub fn new(plan: Plan<'a, R>, solver: &'a S) -> Self {
        let (skipped, missed, earliest) = (0.into(), 0.into(), u64::MAX.into());
        let (traces, ties, pace, has_stalled, endings) = Default::default();
        let outlook = Outlook::new(plan.layout.questions_before_large(), plan.large_needed());
        Self {
            plan,
            solver,
            traces,
            ties,
            pace,
            skipped,
            missed,
            has_stalled,
            earliest,
            endings,
            outlook,
        }
    }

    /// Goes through a series, up to the first call that is wrong.
    fn put(
        &self,
        series: &Series<R>,
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), (Place, Snag)> {
        self.put_and(series, coverage, budget, |_| Ok(()))
    }

    /// The same, and tells `on_right` of each question that passes.
    fn put_and(
        &self,
        series: &Series<R>,
        coverage: &mut Coverage,
        budget: Budget,
        on_right: impl Fn(&Question<R>) -> Result<(), Snag>,
    ) -> Result<(), (Place, Snag)> {
        let mut engine = None;
        for (number, question) in series.questions.iter().enumerate() {
            if series.restarts_at(number) {
                drop(engine.take());
            }
            let engine = (&mut engine, || self.solver.engine());
            let put = || self.put_question(question, engine, coverage, budget);
            match self.watching(question, put) {
                Ok(()) => {
                    self.count(question, coverage);
                    on_right(question)
                        .map_err(|snag| (Place { question: number, call: 0 }, snag))?;
                }
                Err((_, Snag::Stopped(Stopped::Nodes | Stopped::Depth))) => {
                    coverage.skipped += 1;
                    self.missed.fetch_add((question.role == Role::Large).into(), Relaxed);
                }
                Err((_, Snag::Wrong(failure))) if self.is_excused(question, &failure) => {}
                Err((call, snag)) => return Err((Place { question: number, call }, snag)),
            }
        }
        Ok(())
    }

    /// A solver may stop where its own rule has ended the game. A replay is judged as it is given.
    fn is_excused(&self, question: &Question<R>, failure: &Discrepancy) -> bool {
        failure.verdict.is_wrong_result()
            && self.plan.settings.replay.is_none()
            && self.plan.rules.may_have_ended(&question.walk.position)
    }

    /// Does some work, and follows up the lines that the solver runs if the question is watched.
    fn watching<T>(&self, question: &Question<R>, work: impl FnOnce() -> T) -> T {
        if !question.is_watched {
            return work();
        }
        let (result, lines) = self.solver.watching(&question.walk.position, work);
        self.plan.leads.note(self.plan.rules, question, &lines, self.plan.settings.depth);
        result
    }

    /// As [`put`](Self::put), but it believes a late call only if that is late again.
    fn put_patiently(
        &self,
        series: &Series<R>,
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), (Place, Snag)> {
        loop {
            let had_stalled = self.has_stalled.load(Relaxed);
            let place = match self.put_and(series, coverage, budget, |one| self.go_on(one)) {
                Err((place, snag)) if snag.is_stall() => place,
                result => return result,
            };
            let so_far = series.until(place);
            let first = place.question + 1 - so_far.questions.len();
            self.put(&so_far, &mut Coverage::default(), self.plan.settings.stop).map_err(
                |(again, snag)| (Place { question: first + again.question, ..again }, snag),
            )?;
            self.forgive_stall(had_stalled).map_err(|snag| (place, snag))?;
            *coverage = Coverage::default();
        }
    }

    /// One stall may be the machine's, and then holds up every thread at once. A later one is not
    /// forgiven, since a search that hangs on every hundredth call looks the same.
    fn forgive_stall(&self, had_stalled: bool) -> Result<(), Snag> {
        self.has_stalled.store(true, Relaxed);
        if !had_stalled {
            return Ok(());
        }
        let dialect = self.plan.settings.dialect;
        Err(Snag::Unable(format!(
            "{} was late twice, and each time it answered when it was asked again. Either it hangs now and then, or the machine is busy. {} allows a call more time",
            dialect.solver(),
            dialect.option("timeout")
        )))
    }

    /// Makes a question's calls in turn. The error has the place of the first that did not pass.
    /// If there is no engine yet, one is made once the truth is known.
    fn put_question<E: FnMut(&R::Position, Query, Duration) -> Answer<R::Move>>(
        &self,
        question: &Question<R>,
        (engine, new_engine): (&mut Option<E>, impl Fn() -> E),
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), (usize, Snag)> {
        let mut make = |call| {
            budget.check().map_err(Snag::Stopped)?;
            let truth = self.truth(question, budget)?;
            let engine = engine.get_or_insert_with(&new_engine);
            self.examine_call(engine, (question, truth), (call, Checking), coverage, budget)
        };
        for (place, &call) in question.calls.iter().enumerate() {
            make(call).map_err(|snag| (place, snag))?;
        }
        Ok(())
    }

    /// Marks each question of a series. Unlike [`put`](Self::put), it goes on past a wrong answer.
    /// It ends at a call that is late, or that cannot be judged.
    #[cfg(feature = "harness")]
    pub fn marks(&self, series: &Series<R>, budget: Budget) -> Vec<Mark> {
        let (mut engine, mut marks) = (None, Vec::new());
        for (number, question) in series.questions.iter().enumerate() {
            if series.restarts_at(number) {
                drop(engine.take());
            }
            let engine = (&mut engine, || self.solver.engine());
            match self.put_question(question, engine, &mut Coverage::default(), budget) {
                Ok(()) => marks.push(Mark::Right),
                Err((_, Snag::Wrong(failure))) => {
                    marks.push(Mark::Wrong);
                    if failure.verdict == Verdict::TimeLimit {
                        break;
                    }
                }
                Err(_) => break,
            }
        }
        marks
    }

    /// A fresh engine's reply under the full window, if it is right.
    pub fn reply(&self, question: &Question<R>, purpose: Purpose) -> Result<Reply<R::Move>, Snag> {
        let Plan { rules, settings, .. } = self.plan;
        settings.stop.check().map_err(Snag::Stopped)?;
        let asked = (question, question.truth(rules, settings, settings.stop)?);
        let ask = || {
            let (engine, coverage) = (&mut self.solver.engine(), &mut Coverage::default());
            self.examine_call(engine, asked, (Call::Full, purpose), coverage, settings.stop)
        };
        match ask() {
            Err(snag) if snag.is_stall() => {
                let reply = ask()?;
                self.forgive_stall(self.has_stalled.load(Relaxed)).map(|()| reply)
            }
            result => result,
        }
    }

    fn count(&self, question: &Question<R>, coverage: &mut Coverage) {
        let depth = self.plan.settings.told(question.depth);
        match self.plan.settings.limit() {
            Some(_) => coverage.compare(&[("depth", depth.into())], false),
            None => coverage.compared += 1,
        }
        if self.plan.settings.limit() == Some(question.depth) {
            coverage.note(FULL_DEPTH);
        }
        match question.role {
            Role::Large => coverage.note(LARGE),
            Role::FollowUp => coverage.note(FOLLOW_UP),
            Role::Census => coverage.note(CENSUS),
            Role::Cheap => {}
        }
        self.earliest.fetch_min(question.walk.moves.len() as u64, Relaxed);
    }

    /// Makes one call, and judges all of its reply: the value, the move, the nodes and the trace.
    fn examine_call(
        &self,
        engine: &mut impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move>,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        (call, purpose): (Call, Purpose),
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<Reply<R::Move>, Snag> {
        let settings = self.plan.settings;
        let value = settings.view(truth.mover).sees(truth.value);
        let traced_nodes = if purpose == Timing { 0 } else { settings.effort.traced_nodes };
        let wants_nodes = purpose == Counting || self.plan.yardstick.is_some();
        let query = Query { traced_nodes, wants_nodes, ..question.query(call, value) };
        let reply = self.ask(engine, (question, truth), query)?;
        self.traces.note(&reply.trace);

        let standard =
            Standard { window: query.narrow, tolerance: settings.tolerance, ..Standard::of(value) };
        standard.judge(&reply)?;
        if query.narrow.is_none() {
            self.examine_move((question, truth), (standard, &reply), coverage, budget)?;
            self.examine_nodes((question, truth), call, reply.nodes, budget)?;
            self.ties.note(&self.plan, (question, truth), &reply, budget);
        }
        self.traces.judge(&self.plan, (question, &reply.trace), budget)?;
        Ok(reply)
    }

    fn examine_move(
        &self,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        (standard, reply): (Standard, &Reply<R::Move>),
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Snag> {
        let Plan { rules, settings, .. } = self.plan;
        let (view, value) = (settings.view(truth.mover), standard.value);
        let budget = question.budget(settings, Method::Pruned, budget);
        let side_nodes = settings.effort.side_nodes;
        if let Some(Some(mv)) = &reply.best {
            let chosen = match truth.moves.iter().position(|legal| legal == mv) {
                None => Worth::Illegal,
                Some(choice) if choice == truth.choice => Worth::Known(value),
                Some(choice) => Worth::Known(view.sees(match &truth.worths {
                    Some(worths) => worths[choice],
                    None => question.worth(rules, mv, truth.method, budget)?,
                })),
            };
            Standard { chosen, ..standard }.judge(reply)?;
            let slow_win = |budget| fastest::slow_win(rules, question, truth, mv, budget);
            if settings.fastest {
                slow_win(budget)?.map_or(Ok(()), Err)?;
            } else if question.role != Role::Census
                && let Ok(Some(_)) =
                    slow_win(budget.with_nodes(side_nodes.min(budget.node_limit())))
            {
                coverage.note(SLOW_WIN);
            }
        } else if settings.fastest {
            let (fastest, solver) = (settings.dialect.switch("fastest"), settings.dialect.solver());
            return Err(Snag::Unable(format!("{fastest} needs {solver} to return its move")));
        }
        Ok(())
    }

    fn examine_nodes(
        &self,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        call: Call,
        count: Option<u64>,
        budget: Budget,
    ) -> Result<(), Snag> {
        let Plan { rules, settings, .. } = self.plan;
        let Some(yardstick) = &self.plan.yardstick else { return Ok(()) };
        let budget = question.budget(settings, Method::Pruned, budget);
        match count {
            Some(count) if count > settings.effort.side_nodes || question.role == Role::Census => {
                Ok(())
            }
            // A count says little once the engine has seen the position before.
            Some(_) if question.role == Role::FollowUp || question.calls[0] != call => Ok(()),
            Some(count) => Ok(nodes::weigh(yardstick, rules, (question, truth), count, budget)?),
            None if settings.expects_table => {
                Err(Discrepancy::new(Verdict::LostPruning, "a node count", "none")
                    .noting("`.expect_table()` needs the solver to return `Reply::nodes`")
                    .into())
            }
            None => Ok(()),
        }
    }

    /// Calls the engine. A late answer is a finding only if it passed the user's own timeout or
    /// looks like a hang. A solver that may be merely slow gets no verdict.
    fn ask(
        &self,
        engine: &mut impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move>,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        query: Query,
    ) -> Result<Reply<R::Move>, Snag> {
        let Plan { rules, settings, .. } = self.plan;
        let (patience, begun) = (self.pace.patience::<R>(settings, truth.time), Instant::now());
        let answer = engine(&question.walk.position, query, patience);
        let time = begun.elapsed();
        if time > settings.effort.slow_time.max(truth.time * settings.effort.slow_ratio) {
            self.plan.is_solver_slow.store(true, Relaxed);
        }
        // The Python package times its own search, since only it can see a pause in a debugger.
        let timeout = settings.timeout.filter(|_| settings.dialect != Dialect::Python);
        let mut failure = match answer {
            Ok(_) if timeout.is_some_and(|timeout| time > timeout) => too_late(patience),
            Ok(reply) => {
                self.pace.answered(time, truth.time);
                return Ok(reply);
            }
            Err(failure) => failure,
        };
        // The signal that stops the check may be what ended the solver.
        settings.stop.check().map_err(Snag::Stopped)?;
        rules.are_sound()?;
        if [Verdict::Panic, Verdict::RuntimeError].contains(&failure.verdict) {
            failure.expected = settings.view(truth.mover).sees(truth.value).into();
        }
        let is_hang = || self.pace.is_hang((rules, settings), (question, truth), patience);
        if failure.verdict != Verdict::TimeLimit || settings.timeout.is_some() || is_hang() {
            return Err(failure.into());
        }
        let depth = settings.told(query.depth);
        let depth = settings.limit().map_or(String::new(), |_| format!(" at depth {depth}"));
        let [timeout, lower, budget] =
            ["timeout", "depth", "budget"].map(|name| settings.dialect.option(name));
        let notes: String = failure.notes.iter().map(|note| format!("\n{note}")).collect();
        Err(Snag::Slow(format!(
            "{} gave no answer{depth} within {}, where plain alpha-beta took {}. If it is only slow, allow it more with {timeout}, or lower {lower} or {budget}. The position is\n{}{notes}",
            settings.dialect.solver(),
            seconds(patience.as_secs_f64()),
            seconds(truth.time.as_secs_f64()),
            rules.show(&question.walk.position)
        )))
    }

    /// The series up to its first wrong call, if it has one.
    pub fn failure_of<'b>(
        &self,
        series: &Series<'b, R>,
        budget: Budget,
    ) -> Option<(Vec<Series<'b, R>>, Discrepancy)> {
        match self.put(series, &mut Coverage::default(), budget) {
            Err((place, Snag::Wrong(failure))) => Some((vec![series.until(place)], failure)),
            _ => None,
        }
    }
}

impl<'a, R: Playable, S: Solver<R>> Subject<Series<'a, R>> for Examiner<'a, R, S> {
    /// Only a failure of the last call counts, so that a finding holds no call after it.
    fn check(
        &self,
        input: &[Series<'a, R>],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        match self.put(&input[0], coverage, budget) {
            Err((place, Snag::Wrong(failure))) if place == input[0].last_place() => Err(failure),
            _ => Ok(()),
        }
    }

    fn is_short(&self, so_far: &Coverage) -> bool {
        self.plan.is_short(so_far) || self.plan.is_pruning_in_doubt()
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }

    fn examine(
        &self,
        cases: Vec<Series<'a, R>>,
        budget: Budget,
        _: &dyn Fn() -> bool,
    ) -> Examined<Series<'a, R>> {
        let series = &cases[0];
        let mut examined = Examined { halt: series.error.clone(), ..Examined::default() };
        match self.put_patiently(series, &mut examined.coverage, budget) {
            Ok(()) => {
                let skipped = examined.coverage.skipped;
                let skipped = self.skipped.fetch_add(skipped, Relaxed) + skipped;
                let (missed, planned) = (self.missed.load(Relaxed), self.plan.settings.cases);
                examined.halt =
                    examined.halt.or_else(|| self.plan.shortfall(missed, skipped, planned));
            }
            Err((_, Snag::Stopped(_))) => examined.resume = Some(0),
            Err((_, Snag::Unable(why) | Snag::Slow(why))) => examined.halt = Some(why),
            Err((place, Snag::Wrong(failure))) => {
                examined.coverage.compared += 1;
                let mut series = series.until(place);
                // Each further hang would leave a thread running.
                series.is_frozen |= failure.verdict == Verdict::TimeLimit;
                examined.suspects.push(Suspect::alone(0, series, failure));
            }
        }
        examined
    }

    fn confirm(
        &self,
        Suspect { input, failure, .. }: &Suspect<Series<'a, R>>,
        budget: Budget,
    ) -> Rerun<(Vec<Series<'a, R>>, Discrepancy)> {
        let series = &input[0];
        if series.is_frozen {
            return Rerun::Failed((input.clone(), failure.clone()));
        }
        // A wrong value is easier to read than the wrong bound that follows from it.
        let is_bound = [Verdict::WrongBound, Verdict::PositionChanged].contains(&failure.verdict)
            && series.last_call() != Call::Full;
        let plainer =
            is_bound.then(|| self.failure_of(&series.alone(Call::Full), budget)).flatten();
        let confirmed = plainer.or_else(|| match self.solver.memory() {
            Memory::Fresh => self.failure_of(series, budget),
            Memory::Kept => Some((vec![series.alone(series.last_call())], failure.clone())),
        });
        confirmed.map_or(Rerun::Passed, Rerun::Failed)
    }

    fn review(
        &self,
        input: &[Series<'a, R>],
        failure: &Discrepancy,
        budget: Budget,
    ) -> Rerun<Discrepancy> {
        if input[0].is_frozen {
            return Rerun::Failed(failure.clone());
        }
        match (self.check(input, &mut Coverage::default(), budget), self.solver.memory()) {
            (Err(again), _) if again.verdict == failure.verdict => Rerun::Failed(again),
            (_, Memory::Fresh) => Rerun::Passed,
            (_, Memory::Kept) => Rerun::Failed(failure.clone().noting(format_args!(
                "asked the same again, {} answered differently",
                self.plan.settings.dialect.solver()
            ))),
        }
    }
}
