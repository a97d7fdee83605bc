//! Lets the reference's budget follow the solver, so that a depth which the solver reaches quickly
//! is never too deep for the reference.

use std::time::{Duration, Instant};

use super::Judge;
use crate::core::{Budget, Stopped};
use crate::draw::{Playable, Query, Question, Setup, Truth};
use crate::reference::{Halt, Method};

/// The reference gets its usual budget once more for each of these that the solver takes.
const MOMENT: Duration = Duration::from_millis(10);
/// A solver that takes longer than this earns no more.
const QUICK: Duration = Duration::from_secs(2);

impl<R: Playable> Judge<'_, R> {
    /// The truth of a question, within the usual budget or else one that the solver earns.
    pub fn truth<'q>(
        &self,
        question: &'q Question<R>,
        budget: Budget,
    ) -> Result<&'q Truth<R::Move>, Halt> {
        let setup = self.setup;
        let truth = question.truth(setup, budget);
        if let Err(Halt::Stopped(Stopped::Nodes)) = truth
            && let Some(nodes) = self.earned_budget(question)?
        {
            question.raise_budget(nodes);
            return question.truth(setup, budget);
        }
        truth
    }

    /// The budget that the solver earns on a question that was too large for the usual one.
    ///
    /// The solver is timed one depth after another, since the full depth may be out of its reach too,
    /// and it cannot always be stopped. A crash is a failure, whatever the truth may be.
    fn earned_budget(&self, question: &Question<R>) -> Result<Option<u64>, Halt> {
        let setup @ Setup { rules, options } = self.setup;
        if options.budget.is_some() || options.limit() != Some(question.depth) {
            return Ok(None);
        }
        let (mut engine, begun) = (self.solver.engine(), Instant::now());
        for depth in rules.scope().least_depth..=question.depth {
            if begun.elapsed() > QUICK {
                return Ok(None);
            }
            let query = Query::new(options.told(depth), None, setup.patience(Duration::ZERO));
            if let Err(failure) = engine(&question.walk.position, query) {
                setup.may_blame_solver()?;
                let is_crash = failure.verdict.is_crash();
                return if is_crash { Err(Halt::Broken(failure.into())) } else { Ok(None) };
            }
        }
        let moments = begun.elapsed().min(QUICK).div_duration_f64(MOMENT) as u64;
        Ok((moments > 0).then(|| setup.most_nodes(Method::Pruned) * (1 + moments)))
    }
}
