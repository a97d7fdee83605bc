//! Notices a check that cannot fail: the solver gives only moves, and every move is as good as any.
//!
//! The usual cause is a score for the side to move. In a game with no draws, that gives every game
//! to the same player.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Solved;
use crate::campaign::Reply;
use crate::core::{Options, Window, grouped};
use crate::draw::Playable;
use crate::reference::Values;

/// Fewer positions may all tie by chance.
const FEWEST: u64 = 20;

#[derive(Default)]
pub struct Ties {
    /// The positions at which every move had the same value.
    positions: AtomicU64,
    could_fail: AtomicBool,
}

impl Ties {
    /// Looks for a worse move than the best, until some answer could have been wrong.
    pub fn note<R: Playable>(&self, options: &Options, solved: &Solved<R>, reply: &Reply<R::Move>) {
        if self.could_fail.load(Relaxed) || reply.value.is_some() || options.fastest {
            return self.could_fail.store(true, Relaxed);
        }
        let (&Solved { question, truth, oracle }, mover) = (solved, solved.truth.mover);
        let below = Window { beta: mover.sees(truth.value), ..Window::unbounded() }.seen_by(mover);
        // No move is worse than an infinite loss.
        for mv in truth.moves.iter().filter(|_| below.alpha < below.beta) {
            let after = oracle.rules.play(&question.root(), mv);
            let Ok(Values { least, most }) = after.and_then(|after| oracle.range(&after, below))
            else {
                return;
            };
            if ![least, most].iter().any(|end| end.is_near(truth.value, options.tolerance)) {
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
