//! Runs a check's campaign, and says what came of it.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use super::dialect::Dialect;
use super::enough::passed;
use super::examiner::Examiner;
use super::explain::Story;
use super::passed::Passed;
use super::plan::Plan;
use super::series::Series;
use super::settings::Settings;
use super::solver::Solver;
use super::walk::Playable;
use crate::campaign::{Campaign, Coverage, Event, Finding, Observer, Summary, Verdict};
use crate::reference::Rules;

pub enum Conclusion<R: Rules> {
    Passed(Passed),
    Found(Box<Story<R>>),
    NoVerdict(String),
}

pub struct Checked<R: Rules> {
    pub conclusion: Conclusion<R>,
    pub summary: Summary,
    pub time: Duration,
}

/// Keeps the first finding, and what failed only beside other engines.
struct Seen<C> {
    begun: Instant,
    finding: Option<Finding<C>>,
    only_together: Option<Verdict>,
}

impl<C> Seen<C> {
    fn new() -> Self {
        Self { begun: Instant::now(), finding: None, only_together: None }
    }
}

impl<C> Observer<C> for Seen<C> {
    fn found(&mut self, finding: Finding<C>, so_far: &Coverage) -> ControlFlow<()> {
        self.finding.found(finding, so_far)
    }

    fn notice(&mut self, event: Event<C>) {
        if let Event::OneJob(verdict) = event {
            self.only_together = Some(verdict);
        }
    }
}

impl<R: Playable> Checked<R> {
    /// Runs on this thread.
    pub fn of<S: Solver<R>>(plan: Plan<R>, solver: &S) -> Self {
        let (examiner, mut seen) = (Examiner::new(plan, solver), Seen::new());
        let summary = campaign(&examiner.plan).run(&examiner.plan, &examiner, &mut seen);
        Self::new(&examiner, seen, summary).located(&examiner)
    }

    pub fn in_parallel<S: Solver<R> + Sync>(plan: Plan<R>, solver: &S) -> Self
    where
        R: Rules<Position: Send + Sync, Move: Send + Sync> + Sync,
    {
        let examiner = Examiner::new(plan, solver);
        Self::by(&examiner).located(&examiner)
    }

    /// Runs in parallel, and does not yet look for where a bug is.
    pub fn by<S: Solver<R> + Sync>(examiner: &Examiner<R, S>) -> Self
    where
        R: Rules<Position: Send + Sync, Move: Send + Sync> + Sync,
    {
        let mut seen = Seen::new();
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let (jobs, plan) = (examiner.plan.settings.threads.unwrap_or_else(cores), &examiner.plan);
        let summary = campaign(plan).run_in_parallel(jobs, plan, examiner, &mut seen);
        (plan.progress)("");
        Self::new(examiner, seen, summary)
    }

    /// With where the bug is, if there is a finding and the check gives advice.
    pub fn located<S: Solver<R>>(mut self, examiner: &Examiner<R, S>) -> Self {
        if let Conclusion::Found(story) = &mut self.conclusion
            && examiner.plan.settings.gives_advice
        {
            story.locate(examiner);
        }
        self
    }

    fn new<'a, S: Solver<R>>(
        examiner: &Examiner<'a, R, S>,
        seen: Seen<Series<'a, R>>,
        summary: Summary,
    ) -> Self {
        let conclusion = match (seen.finding, seen.only_together) {
            (Some(finding), _) => {
                let mut story = Story::of(&examiner.plan, &finding);
                if examiner.plan.settings.gives_advice {
                    story.advise(examiner, &finding.input[0]);
                }
                Conclusion::Found(Box::new(story))
            }
            (None, Some(verdict)) => Conclusion::NoVerdict(format!(
                "an engine failed ({verdict}) while others ran, and not when it ran again alone. Either the engines share something, or they do not answer alike each time. Check with `{}`",
                match examiner.plan.settings.dialect {
                    Dialect::Rust => ".threads(1)",
                    _ => "--jobs 1",
                }
            )),
            (None, None) => {
                passed(examiner, &summary).map_or_else(Conclusion::NoVerdict, Conclusion::Passed)
            }
        };
        Self { conclusion, summary, time: seen.begun.elapsed() }
    }
}

pub fn campaign<R: Playable>(plan: &Plan<R>) -> Campaign<'static> {
    let &Settings { shard, time, overtime, stop, effort, .. } = plan.settings;
    Campaign { cases: plan.len(), shard, time, overtime, shrink_time: effort.shrink_time, stop }
}
