//! How long a solver may take, and whether one that took longer hangs or is only slow.

use std::sync::Mutex;
use std::time::Duration;

use super::Solved;
use crate::core::locked;
use crate::draw::{NAIVE, Playable, Setup};

/// Sizes count as alike within this factor.
const ALIKE: u32 = 2;

/// The longest times among the calls that were answered.
#[derive(Clone, Copy)]
struct Longest {
    solver: Duration,
    reference: Duration,
}

/// A solver is timed against itself too, since it may be a thousand times slower than the reference.
#[derive(Default)]
pub struct Patience(Mutex<Option<Longest>>);

impl Patience {
    pub fn answered(&self, solver: Duration, reference: Duration) {
        let mut longest = locked(&self.0);
        let longest = longest.get_or_insert(Longest { solver, reference });
        longest.solver = longest.solver.max(solver);
        longest.reference = longest.reference.max(reference);
    }

    pub fn for_a_call<R: Playable>(&self, setup: Setup<R>, reference: Duration) -> Duration {
        match *locked(&self.0) {
            Some(longest) => setup.patience(reference.max(longest.solver)),
            None if setup.options.timeout.is_some() => setup.patience(reference),
            None => setup.patience(reference) + setup.rules.cost().warming_up,
        }
    }

    /// Whether a solver that gave no answer in the time `waited` hangs, and is not merely slow. It does
    /// if even naive minimax is well in time. With dear moves, an answer at this size is enough.
    pub fn is_hang<R: Playable>(
        &self,
        setup: Setup<R>,
        solved: &Solved<R>,
        waited: Duration,
    ) -> bool {
        let is_usual = |longest: Longest| solved.truth.time <= longest.reference * ALIKE;
        let (naive, longest) = (solved.question.with_methods(NAIVE), *locked(&self.0));
        (setup.rules.cost().is_hang_by_size && longest.is_some_and(is_usual))
            || naive.truth(setup, setup.stop()).is_ok_and(|naive| naive.time * ALIKE <= waited)
    }
}
