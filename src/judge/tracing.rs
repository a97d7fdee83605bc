//! What a check makes of the traces of a solver that reports its inner nodes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Misfit, Solver, TraceReader, TraceReading, TraceView, WrongNode};
use crate::campaign::Traced;
use crate::core::{Budget, Discrepancy, Side};
use crate::draw::{Call, Playable, Query, Question, Setup};
use crate::reference::Method;

/// The nodes of each trace that are judged.
pub const TRACED_NODES: usize = 2000;
/// For a finding, this many nodes are kept, and are read for this long.
const FINDING_NODES: usize = 100_000;
const FINDING_TIME: Duration = Duration::from_secs(5);

const ALL_RIGHT: &str = "every answer is right, but";

/// For whom a search's inner nodes give their values. That need not be as in its final answer,
/// since the root may change the sign.
#[derive(Clone, Copy, PartialEq)]
enum NodeView {
    Max,
    Negamax,
    RootMover,
}

/// The calls that a search made in one answer.
pub struct Calls {
    pub trace: Traced,
    pub view: TraceView,
    /// The first that broke its window's contract.
    pub wrong: Option<WrongNode>,
}

/// What the traces of a check have shown so far.
#[derive(Default)]
pub struct Traces {
    /// The nodes that were reported, and the inner ones that were seen to keep their contract.
    reported: AtomicU64,
    pub kept: AtomicU64,
    has_moves: AtomicBool,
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
        setup @ Setup { rules, options }: Setup<R>,
        question: &Question<R>,
        trace: &Traced,
        budget: Budget,
    ) -> TraceReading {
        let by = |node_view| {
            let view = match node_view {
                NodeView::Max => TraceView::Of(Side::First),
                NodeView::Negamax => TraceView::Mover,
                NodeView::RootMover => {
                    TraceView::Of(rules.side(&question.walk.position).unwrap_or_default())
                }
            };
            let reader = TraceReader {
                oracle: question.oracle(setup, Method::Pruned, budget),
                show: &|positions| rules.show_all(positions),
                view,
                extra_depth: options.extra_depth.least,
                tolerance: options.tolerance,
            };
            reader.read(&question.root(), trace)
        };
        let fits = |reading: &TraceReading| reading.wrong.is_none() && reading.misfit.is_none();
        let given = if options.negamax { NodeView::Negamax } else { NodeView::Max };
        let usual = self.node_view.get().copied().unwrap_or(given);
        let mut best = by(usual);
        for node_view in [NodeView::Max, NodeView::Negamax, NodeView::RootMover] {
            if node_view != usual && !fits(&best) {
                let other = by(node_view);
                // One that ran out of time has found nothing, and shown nothing.
                if fits(&other) && other.kept > best.kept {
                    let _ = self.node_view.set(node_view);
                }
                // At depth 1 there is no inner node, and only the leaves tell.
                let mends_leaves = best.wrong.is_none() && fits(&other) && other.has_moves;
                let is_better = other.kept > best.kept || (mends_leaves && other.kept == best.kept);
                best = if is_better { other } else { best };
            }
        }
        best
    }

    /// Judges the inner nodes of a call whose own answer is right.
    pub fn judge<R: Playable>(
        &self,
        setup: Setup<R>,
        question: &Question<R>,
        trace: &Traced,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        if trace.visits.is_empty() {
            return Ok(());
        }
        let TraceReading { kept, wrong, misfit, stray, has_moves, .. } =
            self.read(setup, question, trace, budget);
        self.kept.fetch_add(kept, Relaxed);
        self.has_moves.fetch_or(has_moves, Relaxed);
        let _ = misfit.map(|misfit| self.misfit.set(misfit));
        let _ = stray.map(|text| self.stray.set(text));
        let wrong = wrong.filter(|wrong| self.misfit.get().is_none() && !wrong.blames_a_leaf());
        wrong.map_or(Ok(()), |wrong| Err(wrong.discrepancy(setup.dialect())))
    }

    /// Why right answers are no pass, if the traces did not fit the game.
    pub fn why_no_pass(&self) -> Option<String> {
        let stray = || self.stray.get().map(|text| explain_stray(text));
        Some(format!("{ALL_RIGHT} {}", self.misfit.get().map(explain).or_else(stray)?))
    }

    /// The same, if they showed nothing. One series may well have no inner node, but of many some must.
    pub fn why_too_few(&self, are_promised: bool) -> Option<String> {
        let why = match (self.reported.load(Relaxed), self.kept.load(Relaxed)) {
            (0, _) if are_promised => {
                "the search never called its traced function, which is `inner` in Python"
            }
            (0, _) => return None,
            (_, 0) => {
                "no inner node of the trace could be judged. Each must report the depth that is left"
            }
            _ if are_promised && !self.has_moves.load(Relaxed) => {
                "every traced call seemed to have the same position. One of its arguments must be the position, or one must be each part of a tuple"
            }
            _ => return None,
        };
        Some(format!("{ALL_RIGHT} {why}"))
    }

    /// The trace of a finding's last call, or why it cannot be read. The earlier calls are made first.
    pub fn of_finding<R: Playable>(
        &self,
        setup: Setup<R>,
        solver: &dyn Solver<R>,
        series: &[Question<R>],
    ) -> Option<Result<Calls, String>> {
        if self.reported.load(Relaxed) == 0 {
            return None;
        }
        let (mut engine, mut trace) = (solver.engine(), None);
        let calls = series.iter().flat_map(|one| one.calls.iter().map(move |&call| (one, call)));
        let calls: Vec<(&Question<R>, Call)> = calls.collect();
        for (place, &(question, call)) in calls.iter().enumerate() {
            let query = question.query(setup, call, question.truth(setup, setup.stop()).ok()?);
            let traced_nodes = if place + 1 == calls.len() { FINDING_NODES } else { 0 };
            trace =
                Some(engine(&question.walk.position, Query { traced_nodes, ..query }).ok()?.trace);
        }
        let trace = trace?;
        Some(match self.read(setup, series.last()?, &trace, setup.stop().ending_in(FINDING_TIME)) {
            TraceReading { misfit: Some(Misfit::Horizon), .. } => Err(explain(&Misfit::Horizon)),
            TraceReading { stray: Some(text), has_moves: false, .. } => Err(explain_stray(&text)),
            TraceReading { view, wrong, .. } => Ok(Calls { trace, view, wrong }),
        })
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
