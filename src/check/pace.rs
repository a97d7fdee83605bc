//! How long a solver may take, and whether one that took longer hangs or is only slow.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::question::{NAIVE, Question, Truth};
use super::settings::Settings;
use super::walk::Playable;

/// In another process, the first call may compile or load something.
const WARMING_UP: Duration = Duration::from_secs(10);
/// Sizes count as alike within this factor.
const ALIKE: u32 = 2;

/// The longest times among the calls that were answered.
#[derive(Clone, Copy)]
struct Longest {
    solver: Duration,
    reference: Duration,
}

/// Only a solver in another process is timed against itself. It may be a thousand times slower
/// than the reference, which a Rust search on the same game is not.
#[derive(Default)]
pub struct Pace(Mutex<Option<Longest>>);

impl Pace {
    fn longest(&self) -> MutexGuard<'_, Option<Longest>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn answered(&self, solver: Duration, reference: Duration) {
        let mut longest = self.longest();
        let longest = longest.get_or_insert(Longest { solver, reference });
        longest.solver = longest.solver.max(solver);
        longest.reference = longest.reference.max(reference);
    }

    pub fn patience<R: Playable>(&self, settings: &Settings, reference: Duration) -> Duration {
        match *self.longest() {
            _ if !R::IS_REMOTE || settings.timeout.is_some() => settings.patience(reference),
            Some(longest) => settings.patience(reference.max(longest.solver)),
            None => settings.patience(reference) + WARMING_UP,
        }
    }

    /// Whether a solver that gave no answer in the time `waited` hangs, and is not merely slow.
    /// It does if even naive minimax is well within that time. In another process, it also does
    /// if it has answered a question of this size before.
    pub fn is_hang<R: Playable>(
        &self,
        (rules, settings): (&R, &Settings),
        (question, truth): (&Question<R>, &Truth<R::Move>),
        waited: Duration,
    ) -> bool {
        let is_usual = |longest: Longest| truth.time <= longest.reference * ALIKE;
        if R::IS_REMOTE && self.longest().is_some_and(is_usual) {
            return true;
        }
        let naive = question.with_methods(NAIVE);
        naive.truth(rules, settings, settings.stop).is_ok_and(|naive| naive.time * ALIKE <= waited)
    }
}
