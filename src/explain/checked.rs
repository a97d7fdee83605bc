//! Runs a check's campaign, and says what came of it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Convention, Features, Found, convention, diagnose_search, features};
use crate::campaign::{Cases, Coverage, End, Event, Failing, Observer, Queue, Summary};
use crate::core::{
    Claim, Dialect, Discrepancy, Feature, Options, Outcome, Told, Topic, Verdict, cores,
};
use crate::draw::{Extent, Plan, Playable, Series, Setup};
use crate::judge::{Account, Judge, Passed, Solver, Statement, Weight};
use crate::reference::Rules;

const NEVER_REPLACED: &str =
    "an infinite answer is usually what a best value started at, when no move replaced it";

const EVERY_DEPTH: &str = "these are the values at the least depth of its range. The answer is wrong at each of the others too";
const NOT_FURTHER: &str = "looking further, as quiescence and extensions do, cannot give this answer. Leaving moves out on purpose can, as reductions and futility pruning do. A search with those is checked as a player";

const AS_DECLARED: &str = "the reference follows just the noisy, forced and free moves that it was given, and all of them. A search that adds or skips some on purpose, as delta pruning does, will differ";

const RUNAWAY: &str = "early in a game it gives the same wrong value at two depths, gives no answer, or follows a line with no end. Does it use the depth that it is given?";

const REPLAYED: &str = "Only that one case was asked. If the code has not changed, its answer varies, or rests on what it keeps between calls";

/// A check that has been run.
pub struct Checked<R: Rules> {
    pub outcome: Outcome<Passed, Box<Found<R>>>,
    pub summary: Summary,
    pub time: Duration,
    /// What else goes with a pass.
    pub remarks: Vec<Statement>,
}

/// Keeps the first failure, and what failed only beside other engines.
struct FirstFailure<C> {
    begun: Instant,
    failing: Option<Failing<C>>,
    only_together: Option<Verdict>,
}

impl<C> FirstFailure<C> {
    fn new() -> Self {
        Self { begun: Instant::now(), failing: None, only_together: None }
    }
}

impl<C> Observer<C> for FirstFailure<C> {
    fn found(&mut self, failing: Failing<C>, so_far: &Coverage) -> ControlFlow<()> {
        self.failing.found(failing, so_far)
    }

    fn notice(&mut self, event: Event<C>) {
        if let Event::OneJob(verdict) = event {
            self.only_together = Some(verdict);
        }
    }
}

impl<R: Playable> Checked<R> {
    /// Runs on this thread.
    pub fn by(judge: &Judge<R>) -> Self {
        Self::of(judge, &*judge.plan)
    }

    /// The same, with another source of the plan's series.
    pub fn of<'a>(judge: &Judge<'a, R>, cases: &dyn Cases<Series<'a, R>>) -> Self {
        let mut first = FirstFailure::new();
        let summary = judge.plan.campaign().run(cases, judge, &mut first);
        (judge.plan.progress)("");
        Self::new(judge, first, summary)
    }

    /// Runs on several threads. `solver` is the judge's own, as a type that they can share.
    pub fn in_parallel<'a>(judge: &Judge<'a, R>, solver: &'a (dyn Solver<R> + Sync)) -> Self
    where
        R: Rules<Position: Send + Sync, Move: Send + Sync> + Sync,
    {
        let Judge { setup, plan, evidence, outlook, .. } = judge;
        let mut first = FirstFailure::new();
        let helper = |queue: &Queue<Series<'a, R>>| {
            let (plan, evidence, outlook) =
                (Arc::clone(plan), Arc::clone(evidence), Arc::clone(outlook));
            let judge = Judge { setup: *setup, solver, plan, evidence, outlook };
            queue.work(&*judge.plan, &judge, &mut |_| {});
        };
        // One client holds all the positions of a census.
        let jobs = if plan.has_census() { 1 } else { setup.options.run.jobs.unwrap_or_else(cores) };
        let summary = plan.campaign().run_in_parallel(jobs, &**plan, judge, &helper, &mut first);
        (plan.progress)("");
        Self::new(judge, first, summary)
    }

    /// One that ended before its campaign began.
    pub fn early(outcome: Outcome<Passed, Box<Found<R>>>, compared: u64, begun: Instant) -> Self {
        let summary =
            Summary { coverage: Coverage { compared, ..Coverage::default() }, end: End::Cases };
        Self::of_summary(outcome, summary, begun)
    }

    pub fn of_summary(
        outcome: Outcome<Passed, Box<Found<R>>>,
        summary: Summary,
        begun: Instant,
    ) -> Self {
        Self { outcome, summary, time: begun.elapsed(), remarks: Vec::new() }
    }

    /// A pass so far, for a replay that has nothing to ask of the campaign.
    pub fn of_one_position() -> Self {
        Self::early(Outcome::Passed(Passed::of(1)), 1, Instant::now())
    }

    fn new(judge: &Judge<R>, first: FirstFailure<Series<R>>, summary: Summary) -> Self {
        let outcome = match (first.failing, first.only_together) {
            (Some(failing), _) => Outcome::Failed(Found::of(judge.setup, failing)),
            (None, Some(verdict)) => Outcome::from(format!(
                "an engine failed ({verdict}) while others ran, and not when it ran again alone. Either the engines share something, or they do not answer alike each time. Check with `{}`",
                if judge.setup.dialect() == Dialect::Rust { ".threads(1)" } else { "--jobs 1" }
            )),
            (None, None) => judge.passed(&summary).map_or_else(Outcome::NoVerdict, Outcome::Passed),
        };
        Self::of_summary(outcome, summary, first.begun)
    }

    /// What a pass of this check has to tell.
    pub fn account(&self, passed: &Passed, options: &Options) -> Account {
        let mut account = passed.account(options.run.dialect);
        account.0.extend(self.remarks.iter().cloned());
        account.0.extend(options.replay.as_ref().map(|_| (Weight::Notice, REPLAYED.to_owned())));
        account
    }

    pub fn told(&self, options: &Options) -> Told {
        match &self.outcome {
            Outcome::Passed(passed) => {
                let account = self.account(passed, options);
                let (message, details) = (account.brief(), account.whole());
                Told { outcome: Outcome::Passed(()), message, details }
            }
            Outcome::Failed(found) => found.told(options),
            Outcome::NoVerdict(reason) => reason.clone().into(),
        }
    }

    /// Lets a finding stand only if no convention and no feature explains it, and then looks for
    /// its cause.
    pub fn explained(mut self, judge: &Judge<R>) -> Explained<R> {
        let (options, compared) = (judge.setup.options, self.summary.coverage.compared);
        let (Outcome::Failed(found), false) = (&mut self.outcome, options.run.is_bare) else {
            return Explained::Settled(self);
        };
        let ask_convention = |options: &Options| {
            let plan = Plan::new(Setup { options, ..judge.setup }, Extent::Whole);
            convention(&Judge::new(plan, judge.solver), found, compared)
        };
        // A convention gives every answer exactly, and so goes first. Once that has failed, the
        // search is known to be selective, and a further feature is the likelier cause.
        let first = options.run.leeway.is_empty().then(|| ask_convention(options));
        let convention = match first {
            Some(explains @ Some(Convention::Explains(_))) => explains,
            _ => match features(judge, found) {
                Features::Explain(options) => return Explained::Again(options),
                Features::Seen(options) => ask_convention(&options).or(first.flatten()),
                Features::Runaway => {
                    found.finding.tell(Topic::Remark, RUNAWAY);
                    first.flatten()
                }
                Features::None => first.unwrap_or_else(|| ask_convention(options)),
            },
        };
        match convention {
            // In Rust a convention is a note on the finding.
            Some(Convention::Explains(why)) if options.run.dialect != Dialect::Rust => {
                return Explained::Settled(Self { outcome: why.into(), ..self });
            }
            Some(Convention::Explains(note) | Convention::Helps(note)) => {
                found.finding.tell(Topic::Convention, note);
            }
            None => {}
        }
        found.tell_of_cause(judge);
        Explained::Settled(self)
    }
}

/// What came of explaining a check.
pub enum Explained<R: Rules> {
    Settled(Checked<R>),
    /// A feature explains its finding, so it must run again with these options.
    Again(Options),
}

impl<R: Playable> Explained<R> {
    pub fn or_else(self, rules: &R, run: impl FnOnce(Plan<R>) -> Checked<R>) -> Checked<R> {
        match self {
            Self::Settled(checked) => checked,
            Self::Again(options) => {
                run(Plan::new(Setup { rules, options: &options }, Extent::Whole))
            }
        }
    }
}

impl<R: Playable> Found<R> {
    fn tell_of_cause(&mut self, judge: &Judge<R>) {
        let Setup { rules, options } = judge.setup;
        self.tell_of_memory(judge);
        let Discrepancy { expected, actual, said, .. } = &self.finding.failure;
        let is_infinite = |claim: &Claim| claim.number().map(|it| it.to_f64().is_infinite());
        let was_never_replaced =
            (is_infinite(expected), is_infinite(actual)) == (Some(false), Some(true));
        let has_range = options.extra_depth.spread() > 0;
        let is_selective =
            options.run.leeway.has(Feature::SomeLines) || options.run.leeway.has(Feature::Clock);
        for (applies, remark) in [
            (was_never_replaced, NEVER_REPLACED),
            (said.is_some() && has_range, EVERY_DEPTH),
            (said.is_some() && is_selective, NOT_FURTHER),
            (said.is_some() && (rules.has_quiescence() || rules.has_extensions()), AS_DECLARED),
        ] {
            self.finding.tell(Topic::Remark, if applies { remark } else { "" });
        }
        self.tell_of_calls(judge);
        // The known faults are those of a plain search.
        if !(options.replay.is_some() || has_range || rules.has_quiescence())
            && [Verdict::WrongAnswer, Verdict::WrongMove].contains(&self.verdict())
            && let Some(diagnosis) = diagnose_search(judge, self.question())
        {
            diagnosis.add_to(&mut self.finding);
        }
    }

    /// Keeps the search's own calls, and names the first that is wrong.
    fn tell_of_calls(&mut self, &Judge { setup, solver, ref evidence, .. }: &Judge<R>) {
        let is_named = self.verdict() == Verdict::WrongNode;
        let is_wanted = is_named || self.verdict().is_wrong_result();
        match is_wanted.then(|| evidence.traces.of_finding(setup, solver, &self.series)).flatten() {
            Some(Ok(calls)) => {
                let wrong = calls.wrong.iter().filter(|_| !is_named);
                self.finding.failure.notes.extend(wrong.flat_map(|it| it.notes(setup.dialect())));
                self.calls = Some(calls);
            }
            Some(Err(why)) if !is_named => self.finding.tell(Topic::Node, why),
            _ => {}
        }
    }
}
