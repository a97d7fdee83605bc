//! Puts a series to a solver, and has each answer judged.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::query::Query;
use super::question::{Call, NAIVE, Question, Role, Truth};
use super::series::{Place, Series};
use super::solver::{Answer, Memory, Solver, too_late};
use super::walk::Playable;
use super::{fastest, nodes};
use crate::campaign::judge::{Standard, Worth};
use crate::campaign::{
    Coverage, Discrepancy, Examined, Lane, Reply, Rerun, Subject, Suspect, Verdict, Yardstick,
};
use crate::columns::seconds;
use crate::reference::{Halt, Method};
use crate::search::{Budget, Stopped};

/// The kinds of check that are counted.
pub const LARGE: &str = "typical, and of the full size";
pub const SLOW_WIN: &str = "passed up a faster win";
pub const FULL_DEPTH: &str = "to the full depth";
const FOLLOW_UP: &str = "followed another, as in a game";

/// A solver is slow once a call takes this long, and so many times as long as the reference.
const SLOW_TIME: Duration = Duration::from_millis(500);
const SLOW_RATIO: u32 = 100;

/// Why a question did not simply pass.
enum Snag {
    Wrong(Discrepancy),
    Stopped(Stopped),
    /// The check cannot go on, for this reason.
    Unable(String),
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
            Halt::Panic(panic) => Self::Wrong(
                Discrepancy::new(Verdict::Panic, "rules that do not panic", panic.message).noting(
                    format!(
                        "the panic is not the solver's: it is in {}, at\n{}",
                        panic.call, panic.position
                    ),
                ),
            ),
        }
    }
}

pub struct Examiner<'a, R, S> {
    pub plan: Plan<'a, R>,
    pub solver: &'a S,
    yardstick: Yardstick,
    skipped: AtomicU64,
    missed: AtomicU64,
    /// The fewest moves from a start to a compared position.
    pub earliest: AtomicU64,
}

impl<'a, R: Playable, S: Solver<R>> Examiner<'a, R, S> {
    pub fn new(plan: Plan<'a, R>, solver: &'a S) -> Self {
        let (skipped, missed, earliest) = (0.into(), 0.into(), u64::MAX.into());
        Self { plan, solver, yardstick: Yardstick::new(false), skipped, missed, earliest }
    }

    /// Goes through a series, up to the first call that is wrong.
    fn put(
        &self,
        series: &Series<R>,
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), (Place, Snag)> {
        let mut engine = None;
        for (number, question) in series.questions.iter().enumerate() {
            if series.restarts_at(number) {
                drop(engine.take());
            }
            let mut place = Place { question: number, call: 0 };
            let result = question.calls.iter().try_for_each(|&call| {
                budget.check().map_err(Snag::Stopped)?;
                let truth = question.truth(self.plan.rules, self.plan.settings, budget)?;
                let engine = engine.get_or_insert_with(|| self.solver.engine());
                self.examine_call(engine, (question, truth), call, coverage, budget)?;
                place.call += 1;
                Ok(())
            });
            match result {
                Ok(()) => self.count(question, coverage),
                Err(Snag::Stopped(Stopped::Nodes | Stopped::Depth)) => {
                    coverage.skipped += 1;
                    self.missed.fetch_add((question.role == Role::Large).into(), Relaxed);
                }
                Err(snag) => return Err((place, snag)),
            }
        }
        Ok(())
    }

    fn count(&self, question: &Question<R>, coverage: &mut Coverage) {
        match self.plan.settings.limit() {
            Some(_) => coverage.compare(&[("depth", question.depth.into())], false),
            None => coverage.compared += 1,
        }
        if self.plan.settings.limit() == Some(question.depth) {
            coverage.note(FULL_DEPTH);
        }
        match question.role {
            Role::Large => coverage.note(LARGE),
            Role::FollowUp => coverage.note(FOLLOW_UP),
            Role::Cheap => {}
        }
        self.earliest.fetch_min(question.walk.moves.len() as u64, Relaxed);
    }

    fn examine_call(
        &self,
        engine: &mut impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move>,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        call: Call,
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Snag> {
        let Plan { rules, settings, .. } = self.plan;
        let view = settings.view(truth.mover);
        let value = view.sees(truth.value);
        let query = question.query(call, value);
        let reply = self.ask(engine, (question, truth), query, budget)?;

        let standard =
            Standard { window: query.narrow, tolerance: settings.tolerance, ..Standard::of(value) };
        standard.judge(&reply)?;
        if query.narrow.is_some() {
            return Ok(());
        }
        let budget = settings.budget(Method::Pruned, budget);
        if let Some(Some(mv)) = &reply.best {
            let chosen = match truth.moves.iter().position(|legal| legal == mv) {
                None => Worth::Illegal,
                Some(choice) if choice == truth.choice => Worth::Known(value),
                Some(_) => {
                    Worth::Known(view.sees(question.worth(rules, mv, truth.method, budget)?))
                }
            };
            Standard { chosen, ..standard }.judge(&reply)?;
            match fastest::slow_win(rules, question, truth, mv, budget) {
                Ok(Some(slow)) if settings.fastest => return Err(slow.into()),
                Ok(Some(_)) => coverage.note(SLOW_WIN),
                Err(halt) if settings.fastest => return Err(halt.into()),
                _ => {}
            }
        } else if settings.fastest {
            return Err(Snag::Unable("`.fastest()` needs the solver to return its move".into()));
        }
        match reply.nodes {
            // A count says little once the engine has seen the position before.
            Some(_) if question.role == Role::FollowUp || question.calls[0] != call => Ok(()),
            Some(count) => {
                Ok(nodes::weigh(&self.yardstick, rules, (question, truth), count, budget)?)
            }
            None if settings.expects_table => {
                Err(Discrepancy::new(Verdict::LostPruning, "a node count", "none")
                    .noting("`.expect_table()` needs the solver to return `Reply::nodes`")
                    .into())
            }
            None => Ok(()),
        }
    }

    fn ask(
        &self,
        engine: &mut impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move>,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        query: Query,
        budget: Budget,
    ) -> Result<Reply<R::Move>, Snag> {
        let Plan { rules, settings, .. } = self.plan;
        let (patience, begun) = (settings.patience(truth.time), Instant::now());
        let answer = engine(&question.walk.position, query, patience);
        let time = begun.elapsed();
        if time > SLOW_TIME.max(truth.time * SLOW_RATIO) {
            self.plan.is_solver_slow.store(true, Relaxed);
        }
        let mut failure = match answer {
            Ok(_) if settings.timeout.is_some_and(|timeout| time > timeout) => too_late(patience),
            Ok(reply) => return Ok(reply),
            Err(failure) => failure,
        };
        if failure.verdict == Verdict::Panic {
            failure.expected = settings.view(truth.mover).sees(truth.value).into();
        }
        // Only on a small tree is a late answer surely a hang, and not a slow search.
        let is_small = || question.with_methods(NAIVE).truth(rules, settings, budget).is_ok();
        if failure.verdict == Verdict::TimeLimit && settings.timeout.is_none() && !is_small() {
            let depth =
                settings.limit().map_or(String::new(), |_| format!(" at depth {}", query.depth));
            return Err(Snag::Unable(format!(
                "the solver gave no answer{depth} within {}, where plain alpha-beta took {}. If it is only slow, allow it more with `.timeout(…)`, or lower `.depth(…)` or `.budget(…)`. The position is\n{}",
                seconds(patience.as_secs_f64()),
                seconds(truth.time.as_secs_f64()),
                rules.show(&question.walk.position)
            )));
        }
        Err(failure.into())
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
        match self.put(series, &mut examined.coverage, budget) {
            Ok(()) => {
                let skipped = examined.coverage.skipped;
                let skipped = self.skipped.fetch_add(skipped, Relaxed) + skipped;
                let (missed, planned) = (self.missed.load(Relaxed), self.plan.settings.cases);
                examined.halt =
                    examined.halt.or_else(|| self.plan.shortfall(missed, skipped, planned));
            }
            Err((_, Snag::Stopped(_))) => examined.resume = Some(0),
            Err((_, Snag::Unable(why))) => examined.halt = Some(why),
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
        let is_bound = failure.verdict == Verdict::WrongBound;
        let plainer =
            is_bound.then(|| self.failure_of(&series.alone(Call::Full), budget)).flatten();
        let confirmed = plainer.or_else(|| match S::MEMORY {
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
        match (self.check(input, &mut Coverage::default(), budget), S::MEMORY) {
            (Err(again), _) if again.verdict == failure.verdict => Rerun::Failed(again),
            (_, Memory::Fresh) => Rerun::Passed,
            (_, Memory::Kept) => Rerun::Failed(
                failure.clone().noting("asked the same again, the solver answered differently"),
            ),
        }
    }
}
