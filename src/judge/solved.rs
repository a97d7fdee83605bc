//! A question whose truth is known.

use crate::core::{Budget, Number};
use crate::draw::{Playable, Question, Setup, Truth};
use crate::reference::{Halt, Method, Oracle, Rules};

pub struct Solved<'a, R: Rules> {
    pub question: &'a Question<R>,
    pub truth: &'a Truth<R::Move>,
    /// For what else there is to know of it.
    pub oracle: Oracle<'a, R>,
}

impl<'a, R: Playable> Solved<'a, R> {
    /// `budget` is for what is asked later.
    pub fn of(setup: Setup<'a, R>, question: &'a Question<R>, budget: Budget<'a>) -> Option<Self> {
        let truth = question.truth(setup, Budget::UNLIMITED).ok()?;
        Some(Self { question, truth, oracle: question.oracle(setup, Method::Pruned, budget) })
    }

    /// The true value of the move in this place, for the first player.
    pub fn worth(&self, choice: usize) -> Result<Number, Halt> {
        match &self.truth.worths {
            _ if choice == self.truth.choice => Ok(self.truth.value),
            Some(worths) => Ok(worths[choice]),
            None => self.oracle.worth(&self.question.root(), &self.truth.moves[choice]),
        }
    }
}
