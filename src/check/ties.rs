//! Notices a check that cannot fail: the solver gives only moves, and every move is as good as any.
//!
//! The usual cause is a score for the side to move. In a game with no draws, that gives every game
//! to the same player.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::plan::Plan;
use super::question::{Question, Truth};
use super::walk::Playable;
use crate::campaign::Reply;
use crate::columns::grouped;
use crate::reference::Method;
use crate::search::Budget;

/// Fewer positions may all tie by chance.
const FEWEST: u64 = 20;

#[derive(Default)]
pub struct Ties {
    /// The positions at which every move had the same value.
    positions: AtomicU64,
    could_fail: AtomicBool,
}

impl Ties {
    /// Values the moves of a question, until some answer could have been wrong.
    pub fn note<R: Playable>(
        &self,
        Plan { rules, settings, .. }: &Plan<R>,
        (question, truth): (&Question<R>, &Truth<R::Move>),
        reply: &Reply<R::Move>,
        budget: Budget,
    ) {
        if self.could_fail.load(Relaxed) || reply.value.is_some() || settings.fastest {
            return self.could_fail.store(true, Relaxed);
        }
        let budget = question.budget(settings, Method::Pruned, budget);
        for (_, mv) in truth.moves.iter().enumerate().filter(|&(place, _)| place != truth.choice) {
            let Ok(worth) = question.worth(rules, mv, truth.method, budget) else { return };
            if !worth.is_near(truth.value, settings.tolerance) {
                return self.could_fail.store(true, Relaxed);
            }
        }
        self.positions.fetch_add(1, Relaxed);
    }

    /// Why the right answers show nothing, if that is so.
    pub fn why_no_pass(&self) -> Option<String> {
        let positions = self.positions.load(Relaxed);
        (positions >= FEWEST && !self.could_fail.load(Relaxed)).then(|| {
            format!(
                "in all {} positions every move was as good as any other, so a wrong choice could not show. See that `score` is always from the first player's view, and not from that of the side to move",
                grouped(positions)
            )
        })
    }
}
