//! Lets the reference's budget follow the solver, so that a depth which the solver reaches quickly
//! is never too deep for the reference.

use std::time::{Duration, Instant};

use super::examiner::Examiner;
use super::plan::Plan;
use super::query::Query;
use super::question::{Question, Truth};
use super::solver::Solver;
use super::walk::Playable;
use crate::reference::{Halt, Method};
use crate::search::{Budget, Stopped};

/// The reference gets its usual budget once more for each of these that the solver takes.
const MOMENT: Duration = Duration::from_millis(10);
/// A solver that takes longer than this earns no more.
const QUICK: Duration = Duration::from_secs(2);

impl<R: Playable, S: Solver<R>> Examiner<'_, R, S> {
    /// The truth of a question, within the usual budget or else one that the solver earns.
    pub(super) fn truth<'q>(
        &self,
        question: &'q Question<R>,
        budget: Budget,
    ) -> Result<&'q Truth<R::Move>, Halt> {
        let Plan { rules, settings, .. } = self.plan;
        let truth = question.truth(rules, settings, budget);
        if let Err(Halt::Stopped(Stopped::Nodes)) = truth
            && let Some(nodes) = self.earned_budget(question)
        {
            question.raise_budget(nodes);
            return question.truth(rules, settings, budget);
        }
        truth
    }

    /// The budget that the solver earns on a question that was too large for the usual one.
    ///
    /// The solver is timed one depth after another, since the full depth may be out of its reach too,
    /// and it cannot always be stopped.
    fn earned_budget(&self, question: &Question<R>) -> Option<u64> {
        let Plan { rules, settings, .. } = self.plan;
        if settings.nodes.is_some() || settings.limit() != Some(question.depth) {
            return None;
        }
        let (mut engine, begun) = (self.solver.engine(), Instant::now());
        for depth in rules.scope().least_depth..=question.depth {
            if begun.elapsed() > QUICK {
                return None;
            }
            let query = Query::new(depth, None);
            engine(&question.walk.position, query, settings.patience(Duration::ZERO)).ok()?;
        }
        let moments = begun.elapsed().min(QUICK).div_duration_f64(MOMENT) as u64;
        (moments > 0).then(|| settings.most_nodes(Method::Pruned) * (1 + moments))
    }
}
