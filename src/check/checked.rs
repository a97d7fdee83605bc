//! Runs a check's campaign, and says what came of it.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::dialect::Dialect;
use super::examiner::{Examiner, FULL_DEPTH, LARGE, SLOW_WIN};
use super::explain::Story;
use super::passed::Passed;
use super::plan::Plan;
use super::series::Series;
use super::settings::Settings;
use super::solver::Solver;
use super::walk::Playable;
use crate::campaign::{
    Campaign, Coverage, End, Event, Finding, Observer, Summary, Verdict, Yardstick,
};
use crate::columns::grouped;
use crate::reference::Rules;

pub const NOTHING_COMPARED: &str =
    "nothing was compared: there were no cases, or no move to search";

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
struct Watch<C> {
    begun: Instant,
    finding: Option<Finding<C>>,
    only_together: Option<Verdict>,
}

impl<C> Watch<C> {
    fn new() -> Self {
        Self { begun: Instant::now(), finding: None, only_together: None }
    }
}

impl<C> Observer<C> for Watch<C> {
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
        let (examiner, mut watch) = (Examiner::new(plan, solver), Watch::new());
        let summary = campaign(&examiner.plan).run(&examiner.plan, &examiner, &mut watch);
        Self::new(&examiner, watch, summary).located(&examiner)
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
        let mut watch = Watch::new();
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let (jobs, plan) = (examiner.plan.settings.threads.unwrap_or_else(cores), &examiner.plan);
        let summary = campaign(plan).run_in_parallel(jobs, plan, examiner, &mut watch);
        Self::new(examiner, watch, summary)
    }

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
        watch: Watch<Series<'a, R>>,
        summary: Summary,
    ) -> Self {
        let conclusion = match (watch.finding, watch.only_together) {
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
        Self { conclusion, summary, time: watch.begun.elapsed() }
    }
}

pub fn campaign<R: Playable>(plan: &Plan<R>) -> Campaign<'static> {
    let &Settings { shard, time, stop, effort, .. } = plan.settings;
    Campaign { cases: plan.len(), shard, time, shrink_time: effort.shrink_time, stop }
}

/// What a run with no finding has reached, or why that is too little.
fn passed<R: Playable, S>(examiner: &Examiner<R, S>, summary: &Summary) -> Result<Passed, String> {
    let (plan, Coverage { compared, skipped, checks, largest, .. }) =
        (&examiner.plan, &summary.coverage);
    let count = |check| checks.get(check).copied().unwrap_or(0);
    let (large, needed) = (count(LARGE), plan.large_here() - plan.most_misses());
    let depth = largest.get("depth").map(|&depth| depth as u32);
    match &summary.end {
        End::Halted(why) => return Err(why.clone()),
        End::Interrupted => return Err("the check was interrupted".into()),
        End::Time if large < needed.max(1) && (plan.is_whole() || *compared == 0) => {
            return Err(out_of_time(plan.settings, *compared, large, needed));
        }
        _ if compared + skipped == 0 => return Err(NOTHING_COMPARED.into()),
        _ if *compared == 0 => return Err(plan.too_large(*skipped)),
        _ => {}
    }
    let missed = if large < needed { plan.large_here() - large } else { 0 };
    plan.shortfall(missed, *skipped, compared + skipped).map_or(Ok(()), Err)?;
    examiner.traces.doubt(plan.len() > 1).map_or(Ok(()), Err)?;
    Ok(Passed {
        compared: *compared,
        skipped: *skipped,
        depth,
        at_full_depth: count(FULL_DEPTH),
        earliest: examiner.earliest.load(Relaxed),
        slow_wins: count(SLOW_WIN),
        inner_nodes: examiner.traces.kept.load(Relaxed),
        may_lose_pruning: examiner.yardstick.as_ref().is_some_and(Yardstick::is_suspicious),
    })
}

fn out_of_time(settings: &Settings, compared: u64, large: u64, needed: u64) -> String {
    let [time, depth, budget] =
        ["time", "depth", "budget"].map(|name| settings.dialect.option(name));
    let estimate = settings.time.filter(|_| compared > 0).map_or(String::new(), |time| {
        let seconds =
            time.as_secs_f64() * needed.saturating_sub(large) as f64 / large.max(1) as f64;
        let (compared, about) = (grouped(compared), if large > 0 { "about" } else { "perhaps" });
        format!(
            ". All {compared} answers so far are right. The rest take {about} {} s more",
            seconds.ceil()
        )
    });
    let lower = settings.limit().map_or(budget.clone(), |_| format!("{depth} or {budget}"));
    format!(
        "the time ran out with {large} positions of the full size compared, and {needed} are needed{estimate}. Raise {time}, or lower {lower}"
    )
}
