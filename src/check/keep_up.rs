//! Lets the reference's budget follow the solver, so that a depth which the solver reaches quickly
//! is never too deep for the reference.

use std::time::{Duration, Instant};

use super::query::Query;
use super::question::Question;
use super::settings::Settings;
use super::solver::Solver;
use super::walk::Playable;
use crate::reference::Method;

/// The reference gets its usual budget once more for each of these that the solver takes.
const MOMENT: Duration = Duration::from_millis(10);
/// A solver that takes longer than this earns no more.
const QUICK: Duration = Duration::from_secs(2);

/// The budget that the solver earns on a question that was too large for the usual one.
///
/// The solver is timed one depth after another, since the full depth may be out of its reach too,
/// and it cannot always be stopped.
pub fn earned_budget<R: Playable>(
    (rules, settings): (&R, &Settings),
    solver: &impl Solver<R>,
    question: &Question<R>,
) -> Option<u64> {
    if settings.nodes.is_some() || settings.limit() != Some(question.depth) {
        return None;
    }
    let (mut engine, begun) = (solver.engine(), Instant::now());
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
