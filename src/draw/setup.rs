//! A game, with what the user asked of its check.

use std::time::Duration;

use super::Playable;
use crate::core::{Budget, Dialect, Options};
use crate::reference::{Halt, Method};

pub struct Setup<'a, R> {
    pub rules: &'a R,
    pub options: &'a Options,
}

impl<R> Clone for Setup<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Setup<'_, R> {}

impl<'a, R: Playable> Setup<'a, R> {
    /// No limit but the flag that interrupts the run.
    pub fn stop(self) -> Budget<'static> {
        self.options.run.stop
    }

    pub fn dialect(self) -> Dialect {
        self.options.run.dialect
    }

    /// Fails if a call that went wrong is not the solver's fault: the signal that stops the check may
    /// be what ended it, or the rules may have broken.
    pub fn may_blame_solver(self) -> Result<(), Halt> {
        self.stop().check()?;
        self.rules.are_sound()
    }

    /// The most that a reference may spend on one position.
    pub fn most_nodes(self, method: Method) -> u64 {
        let (cost, budget) = (self.rules.cost(), self.options.budget);
        match (method, self.options.limit()) {
            (Method::Naive, None) => budget.unwrap_or(cost.naive_nodes),
            (Method::Naive, Some(_)) => budget.unwrap_or(u64::MAX).min(cost.naive_nodes),
            (Method::Pruned, None) => budget.unwrap_or(cost.whole_game_nodes),
            (Method::Pruned, Some(_)) => budget.unwrap_or(cost.full_depth_nodes),
        }
    }

    /// Whether a call took longer than the user allows. The Python package times its own calls,
    /// since only it can see a pause in a debugger.
    pub fn is_late(self, time: Duration) -> bool {
        self.dialect() != Dialect::Python && self.options.timeout.is_some_and(|most| time > most)
    }

    /// How long the solver may take over what took the reference this long.
    pub fn patience(self, reference: Duration) -> Duration {
        let cost = self.rules.cost();
        self.options.timeout.unwrap_or(cost.patience + reference * cost.slowest_ratio)
    }
}
