//! What a check makes of the traces of a solver that reports its inner nodes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::plan::Plan;
use super::query::Query;
use super::question::{Call, Question};
use super::solver::Solver;
use super::walk::Playable;
use crate::campaign::{Discrepancy, Traced};
use crate::diagnose::first_wrong::{Misfit, Reader, Reading, View};
use crate::game::Side;
use crate::reference::Method;
use crate::search::Budget;

/// For a finding, so many nodes are kept, and are read for so long.
const FINDING_NODES: usize = 100_000;
const FINDING_TIME: Duration = Duration::from_secs(5);

/// For whom a search's inner nodes give their values. That need not be as in its final answer,
/// since the root may change the sign.
#[derive(Clone, Copy, PartialEq)]
enum NodeView {
    Max,
    Negamax,
    RootMover,
}

/// What the traces of a check have shown so far.
#[derive(Default)]
pub struct Traces {
    /// The nodes that were reported, and the inner ones that were seen to keep their contract.
    reported: AtomicU64,
    pub kept: AtomicU64,
    /// Is set once a trace fits some other view than that of the solver's answers.
    node_view: OnceLock<NodeView>,
    misfit: OnceLock<Misfit>,
    stray: OnceLock<String>,
}

impl Traces {
    pub fn note(&self, trace: &Traced) {
        self.reported.fetch_add(trace.visits.len() as u64, Relaxed);
    }

    /// Reads a trace in the usual view. If that finds something amiss, it tries the others, and
    /// takes the one in which the most nodes are right.
    fn read<R: Playable>(
        &self,
        Plan { rules, settings, .. }: &Plan<R>,
        (question, trace): (&Question<R>, &Traced),
        budget: Budget,
    ) -> Reading {
        let by = |node_view| {
            let view = match node_view {
                NodeView::Max => View::Of(Side::First),
                NodeView::Negamax => View::Mover,
                NodeView::RootMover => {
                    View::Of(rules.side(&question.walk.position).unwrap_or_default())
                }
            };
            let reader = Reader {
                rules: *rules,
                show: &|position| rules.show(position),
                view,
                extra_depth: settings.extra_depth,
                tolerance: settings.tolerance,
                budget: question.budget(settings, Method::Pruned, budget),
            };
            reader.read(&question.root(), trace)
        };
        let fits = |reading: &Reading| reading.wrong.is_none() && reading.misfit.is_none();
        let given = if settings.negamax { NodeView::Negamax } else { NodeView::Max };
        let usual = self.node_view.get().copied().unwrap_or(given);
        let mut best = by(usual);
        for node_view in [NodeView::Max, NodeView::Negamax, NodeView::RootMover] {
            if node_view != usual && !fits(&best) {
                let other = by(node_view);
                // One that ran out of time has found nothing, and shown nothing.
                if fits(&other) && other.kept > best.kept {
                    let _ = self.node_view.set(node_view);
                }
                best = if other.kept > best.kept { other } else { best };
            }
        }
        best
    }

    /// Judges the inner nodes of a call whose own answer is right.
    pub fn judge<R: Playable>(
        &self,
        plan: &Plan<R>,
        (question, trace): (&Question<R>, &Traced),
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        if trace.visits.is_empty() {
            return Ok(());
        }
        let Reading { kept, wrong, misfit, stray, .. } = self.read(plan, (question, trace), budget);
        self.kept.fetch_add(kept, Relaxed);
        let _ = misfit.map(|misfit| self.misfit.set(misfit));
        let _ = stray.map(|text| self.stray.set(text));
        let wrong = wrong.filter(|wrong| self.misfit.get().is_none() && !wrong.blames_a_leaf());
        wrong
            .map_or(Ok(()), |wrong| Err(wrong.discrepancy(|side| plan.settings.dialect.side(side))))
    }

    /// Why right answers are no pass, if the traces did not fit the game.
    /// One series may well have no inner node, but of many some must.
    pub fn why_no_pass(&self, had_many_series: bool) -> Option<String> {
        let is_unread = self.reported.load(Relaxed) > 0 && self.kept.load(Relaxed) == 0;
        let why = match (self.misfit.get(), self.stray.get()) {
            (Some(misfit), _) => explain(misfit),
            (_, Some(text)) => explain_stray(text),
            _ if is_unread && had_many_series => {
                "no inner node of the trace could be judged. Each must report the depth that is left"
                    .to_owned()
            }
            _ => return None,
        };
        Some(format!("every answer is right, but {why}"))
    }

    /// The first wrong node of a finding's last call, by labels. The earlier calls are made first.
    pub fn first_wrong_node<R: Playable>(
        &self,
        plan: &Plan<R>,
        solver: &impl Solver<R>,
        series: &[Question<R>],
    ) -> Option<Vec<(&'static str, String)>> {
        if self.reported.load(Relaxed) == 0 {
            return None;
        }
        let (settings, mut engine, mut trace) = (plan.settings, solver.engine(), None);
        let calls = series.iter().flat_map(|one| one.calls.iter().map(move |&call| (one, call)));
        let calls: Vec<(&Question<R>, Call)> = calls.collect();
        for (place, &(question, call)) in calls.iter().enumerate() {
            let truth = question.truth(plan.rules, settings, settings.stop).ok()?;
            let query = question.query(call, settings.view(truth.mover).sees(truth.value));
            let traced_nodes = if place + 1 == calls.len() { FINDING_NODES } else { 0 };
            let (query, patience) =
                (Query { traced_nodes, ..query }, settings.patience(truth.time));
            trace = Some(engine(&question.walk.position, query, patience).ok()?.trace);
        }
        let budget = settings.stop.ending_in(FINDING_TIME);
        let unread = match self.read(plan, (series.last()?, &trace?), budget) {
            Reading { misfit: Some(Misfit::Horizon), .. } => explain(&Misfit::Horizon),
            Reading { stray: Some(text), has_moves: false, .. } => explain_stray(&text),
            reading => return Some(reading.wrong?.fields(|side| settings.dialect.side(side))),
        };
        Some(vec![("node", unread)])
    }
}

fn explain(misfit: &Misfit) -> String {
    match misfit {
        Misfit::Leaf { result, score, text } => format!(
            "a traced leaf returned {result} where the score is {score}, at\n{text}\nEither the leaf is scored wrongly, or the search counts its values in another way than its root does, and cannot be traced"
        ),
        Misfit::Horizon => {
            "the traced search stops at a depth, so its nodes can be judged only by a check that has one".to_owned()
        }
    }
}

fn explain_stray(text: &str) -> String {
    format!(
        "the trace has a position that no legal move leads to:\n{text}\nEither the search plays an illegal move, or this text shows something that a search changes, such as a counter or the order of a set"
    )
}
