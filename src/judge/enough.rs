//! Whether a check that found nothing wrong compared enough to pass. If not, it has no verdict.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{AskError, FULL_DEPTH, Judge, LARGE, Outlook, Passed, SLOW_WIN, span};
use crate::campaign::{Coverage, End, Summary};
use crate::core::{MAX_PLIES, Reason, counted, grouped, locked};
use crate::draw::{Extent, Plan, Playable, Question, Role};
use crate::reference::Method;

pub const NOTHING_COMPARED: &str =
    "nothing was compared: there were no cases, or no move to search";

/// A check that has run this long tells how far it has got.
const LONG: Duration = Duration::from_secs(10);
/// Besides the starts, one question in this many may be skipped.
pub const SKIP_ONE_IN: u64 = 20;
/// One large question in this many may be past the budget. Of 24, that leaves 20.
const MISS_ONE_IN: u64 = 6;

impl<R: Playable> Judge<'_, R> {
    /// What a run with no finding has reached, or why that is too little.
    pub fn passed(&self, summary: &Summary) -> Result<Passed, Reason> {
        let (plan, evidence) = (&self.plan, &self.evidence);
        let Coverage { compared, skipped, checks, largest, .. } = &summary.coverage;
        let count = |check| checks.get(check).copied().unwrap_or(0);
        let (large, needed) = (count(LARGE), plan.large_needed());
        let depth = largest.get("depth").map(|&depth| depth as u32);
        let missed = if large < needed { plan.large_here() - large } else { 0 };
        let too_little = match &summary.end {
            End::Interrupted => return Err(Reason::Interrupted),
            _ if !self.setup.options.run.leeway.is_empty() => {
                Some(evidence.excused.why_no_pass(self.setup, *compared))
            }
            End::Halted(reason) => return Err(reason.clone()),
            End::Time if *compared == 0 || plan.is_short(&summary.coverage) => {
                Some(plan.out_of_time(*compared, &self.outlook))
            }
            _ if compared + skipped == 0 => Some(NOTHING_COMPARED.into()),
            _ if *compared == 0 => Some(plan.too_large(*skipped)),
            _ => (plan.shortfall(missed, *skipped, compared + skipped))
                .or_else(|| evidence.traces.why_no_pass())
                .or_else(|| {
                    evidence.traces.why_too_few(self.solver.is_traced()).filter(|_| plan.len() > 1)
                })
                .or_else(|| evidence.ties.why_no_pass()),
        };
        too_little.map(Reason::TooLittle).map_or(Ok(()), Err)?;
        Ok(Passed {
            skipped: *skipped,
            depth,
            at_full_depth: count(FULL_DEPTH),
            earliest: evidence.earliest.load(Relaxed),
            slow_wins: count(SLOW_WIN),
            inner_nodes: evidence.traces.kept.load(Relaxed),
            endings: *locked(&evidence.endings),
            has_toured: plan.layout.tour > 0,
            has_stalled: evidence.has_stalled.load(Relaxed),
            may_lose_pruning: plan.is_pruning_in_doubt.load(Relaxed),
            ..Passed::of(*compared)
        })
    }

    /// Takes stock after a right answer. It fails once the overtime is seen to be too short.
    pub(super) fn go_on(&self, question: &Question<R>) -> Result<(), AskError> {
        if let Some(end) = question.end {
            locked(&self.evidence.endings).add(end);
        }
        self.outlook.note(question.role == Role::Large);
        if self.outlook.elapsed() >= LONG {
            (self.plan.progress)(&self.outlook.progress());
        }
        self.plan.hopeless(&self.outlook).map_or(Ok(()), |why| Err(AskError::Unable(why)))
    }
}

impl<R: Playable> Plan<'_, R> {
    /// Whether a pass needs more than this. Of all that it needs, the large questions come last.
    pub fn is_short(&self, so_far: &Coverage) -> bool {
        let large = so_far.checks.get(LARGE).copied().unwrap_or(0);
        self.is_whole() && large < self.large_needed().max(1)
    }

    /// Why to give up now, if the time is up and the overtime will not do either.
    fn hopeless(&self, outlook: &Outlook) -> Option<String> {
        let (time, overtime) = (self.setup.options.run.time?, self.setup.options.run.overtime);
        let left = (time + overtime).saturating_sub(outlook.elapsed());
        let is_hopeless = !overtime.is_zero() && left < overtime && outlook.time_needed() > left;
        is_hopeless.then(|| self.out_of_time(outlook.answered(), outlook))
    }

    fn out_of_time(&self, compared: u64, outlook: &Outlook) -> String {
        let dialect = self.setup.dialect();
        let is_default = !self.setup.options.run.overtime.is_zero();
        let (what, advice) = if is_default {
            let cases = dialect.setting("cases", self.layout.fewest_cases);
            ("two minutes are too short", format!("Add `{cases}`, which has no time limit"))
        } else {
            ("the time ran out", format!("Raise {}", dialect.option("time")))
        };
        let so_far = match compared {
            0 => "Nothing was compared".to_owned(),
            _ => format!(
                "All {} answers so far are right, and the rest that a pass needs take at least {} more",
                grouped(compared),
                span(outlook.time_needed())
            ),
        };
        format!("{what}. {so_far}. {advice}")
    }

    /// How many of the large questions are in this shard.
    fn large_here(&self) -> u64 {
        let (shard, first) = (self.setup.options.run.shard, self.layout.first_large());
        shard.share_of(first + self.layout.large) - shard.share_of(first)
    }

    pub fn large_needed(&self) -> u64 {
        self.large_here() - self.most_misses()
    }

    /// How many of those may go uncompared.
    fn most_misses(&self) -> u64 {
        self.large_here() / MISS_ONE_IN
    }

    /// Why there can be no pass, if too much went uncompared. Of all the `questions`, `skipped`
    /// were too large for the reference. `missed` counts the large ones that were not compared.
    pub fn shortfall(&self, missed: u64, skipped: u64, questions: u64) -> Option<String> {
        if let Some(depth) = self.setup.options.limit().filter(|_| missed > self.most_misses()) {
            return Some(format!(
                "depth {} must be compared on {} typical positions, and plain alpha-beta could not search enough of them in {} nodes each. Lower {}, or raise {}",
                self.setup.options.told(depth),
                self.large_needed(),
                grouped(self.setup.most_nodes(Method::Pruned)),
                self.setup.dialect().option("depth"),
                self.setup.dialect().option("budget")
            ));
        }
        // A given series fits, but the worth of a move that was chosen may not.
        if let Extent::One(_) = self.extent {
            return None;
        }
        let allowed = questions / SKIP_ONE_IN + self.layout.starts + self.most_misses().min(missed);
        (skipped > allowed).then(|| self.too_large(skipped))
    }

    pub fn too_large(&self, skipped: u64) -> String {
        let nodes = self.setup.most_nodes(Method::Pruned);
        format!(
            "{} too large for the reference, which may spend {} nodes on a position and follow a line for {MAX_PLIES} moves. Limit the search with {}, or raise {}",
            counted(skipped as usize, "position was", "positions were"),
            grouped(nodes),
            self.setup.dialect().option("depth"),
            self.setup.dialect().option("budget")
        )
    }
}
