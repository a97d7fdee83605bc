//! Checks every case of a small game. They overlap so much that one cache serves them all.

use std::sync::{Mutex, PoisonError};

use super::rules_agree;
use crate::campaign::judge::Standard;
use crate::campaign::{Coverage, Discrepancy, Lane, Reply, Subject, catching};
use crate::cases::{Case, Solver};
use crate::reference::{Memo, Reference};
use crate::search::{Budget, Window};

type Solvers<P> = (Memo<<P as Case>::Position>, Solver<P>);

/// Holds the tuned solver against memoised minimax, each keeping what it has learnt.
pub struct Exhaustive<P: Case> {
    /// One pair for each thread that has needed one.
    idle: Mutex<Vec<Solvers<P>>>,
}

impl<P: Case> Default for Exhaustive<P> {
    fn default() -> Self {
        Self { idle: Mutex::default() }
    }
}

impl<P: Case> Subject<P> for Exhaustive<P> {
    fn check(
        &self,
        input: &[P],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut memo, mut solver) = idle().pop().unwrap_or_default();
        let position = input[0].position();
        let values = (
            memo.solve(&position, budget),
            catching(|| solver.value(&position, Window::FULL, budget))?,
        );
        idle().push((memo, solver));
        let (truth, tuned) = match values {
            (Ok(truth), Ok(tuned)) => (truth, tuned),
            (Err(stopped), _) | (_, Err(stopped)) => {
                coverage.skip(stopped);
                return Ok(());
            }
        };
        coverage.compare(&input[0].dimensions(), input[0].is_full());
        coverage.note(Reference::Memo.name());
        Standard::of(truth.value).judge(&Reply::<()>::new(tuned.value))?;
        coverage.note("plain and fast rules");
        catching(|| rules_agree::<P::Fast>(&position, |_| 0))?
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        256
    }
}
