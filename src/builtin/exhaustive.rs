//! Checks every case of a small game. They overlap so much that one cache serves them all.

use std::sync::Mutex;

use super::rules_agree;
use crate::campaign::{Coverage, Expected, Lane, Subject, catching};
use crate::cases::{Case, Tuned};
use crate::contest::{AnyCase, Format};
use crate::core::{Budget, Discrepancy, Window, locked};
use crate::reference::{Memo, Reference};

type Solvers<P> = (Memo<<P as Case>::Position>, Tuned<P>);

/// Holds the tuned solver against memoised minimax, each keeping what it has learnt.
pub struct Exhaustive<P: Format> {
    /// One pair for each thread that has needed one.
    idle: Mutex<Vec<Solvers<P>>>,
}

impl<P: Format> Default for Exhaustive<P> {
    fn default() -> Self {
        Self { idle: Mutex::default() }
    }
}

impl<P: Format> Subject<AnyCase> for Exhaustive<P> {
    fn check(
        &self,
        input: &[AnyCase],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        let idle = || locked(&self.idle);
        let (mut memo, mut solver) = idle().pop().unwrap_or_default();
        let position = input[0].get::<P>().position();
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
        Expected::of(truth.value).judge_result(tuned.value.into())?;
        coverage.note("plain and fast rules");
        catching(|| rules_agree::<P::Fast>(&position, |_| 0))?
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        256
    }
}
