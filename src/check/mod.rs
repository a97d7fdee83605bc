//! Checks a user's own solver and hints, on their own game.

mod hints;
mod mismatch;
#[cfg(any(feature = "arbitrary", feature = "proptest"))]
mod strategy;
mod walk;

use std::fmt::Debug;

use hints::HintLaws;
use walk::Walk;

use crate::campaign::{Campaign, Closure, Key, Reply, Subject, Verdict};
use crate::game::{Game, Hints, Limited, Score, Side};
use crate::search::{Budget, Window};

pub use mismatch::Mismatch;
#[cfg(feature = "arbitrary")]
pub use strategy::Reached;
#[cfg(feature = "proptest")]
pub use strategy::positions;

/// What a solver is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// How many moves to look ahead: at least 1, and `u32::MAX` without [`Check::depth`].
    pub depth: u32,
    /// The window's lower end: `-Score::MAX` unless [`Check::windows`] narrows it.
    pub alpha: Score,
    /// The window's upper end: `Score::MAX` unless [`Check::windows`] narrows it.
    pub beta: Score,
}

/// What a check that passed has covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passed {
    /// The positions held against the reference. Never zero: comparing nothing is not a pass.
    pub compared: u64,
    /// The positions too large for the reference's budget.
    pub skipped: u64,
}

/// Compares a solver with naive minimax, on positions reached by random play from a start.
///
/// See the [crate's front page](crate) for an example. A failure is shrunk by playing moves, down
/// to the deepest position at which the solver is still wrong.
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<G> {
    start: Limited<G>,
    seed: u64,
    cases: u64,
    nodes: u64,
    windows: bool,
    negamax: bool,
    key: Option<Key<Limited<G>>>,
}

impl<G: Game + Debug> Check<G> {
    /// A check of 1,000 positions with seed 0, each solved to the end of the game.
    pub fn new(start: G) -> Self {
        let start = Limited::new(start, u32::MAX);
        Self {
            start,
            seed: 0,
            cases: 1000,
            nodes: 600_000,
            windows: false,
            negamax: false,
            key: None,
        }
    }

    /// Chooses the positions. The same seed gives the same ones.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many positions to try.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Looks at most this many moves ahead, and takes [`Game::score`] there.
    ///
    /// Shallower depths are tried too, so the solver must read [`Query::depth`].
    pub fn depth(self, depth: u32) -> Self {
        Self { start: Limited::new(self.start.position, depth), ..self }
    }

    /// The most nodes that the reference spends on a position, 600,000 by default.
    /// A position that needs more is skipped.
    pub fn budget(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Also asks under narrow windows, from [`Query::alpha`] to [`Query::beta`].
    ///
    /// A result at or below `alpha` must be an upper bound, one at or above `beta` a lower bound,
    /// and one between them exact. Fail-hard and fail-soft searches both pass.
    pub fn windows(self) -> Self {
        Self { windows: true, ..self }
    }

    /// The solver's values and windows are from the view of the side to move, as in negamax.
    /// [`Game::score`] stays the first player's.
    pub fn negamax(self) -> Self {
        Self { negamax: true, ..self }
    }

    /// Runs the check. The solver returns a [`Score`], or a [`Reply`] to have more checked.
    ///
    /// It is never asked about a finished game. It may keep a table from one call to the next.
    /// To keep its panics quiet while they are shrunk, the process's panic hook is wrapped once.
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] if the solver is wrong or panics, or if no position could be compared.
    pub fn run<R: Into<Reply<G::Move>>>(
        &self,
        mut solver: impl FnMut(&G, Query) -> R,
    ) -> Result<Passed, Mismatch<G>> {
        let ask = |limited: &Limited<G>, window: Window| {
            let view = self.view(&limited.position);
            let Window { alpha, beta } = window.seen_by(view);
            let [alpha, beta] = [alpha, beta]
                .map(|end| end.clamp((-Score::MAX).into(), Score::MAX.into()) as Score);
            let mut reply =
                solver(&limited.position, Query { depth: limited.depth, alpha, beta }).into();
            reply.value = reply.value.wrapping_mul(view.sign());
            reply
        };
        let mut subject =
            Closure::new(|walk: &Walk<G>| walk.end.clone(), ask, Budget::nodes(self.nodes));
        (subject.windows, subject.key) = (self.windows, self.key);
        self.campaign(&subject).map_err(|mismatch| self.with_advice(mismatch))
    }

    fn view(&self, position: &G) -> Side {
        if self.negamax { position.side_to_move() } else { Side::First }
    }

    fn campaign(&self, subject: &impl Subject<Walk<G>>) -> Result<Passed, Mismatch<G>> {
        // The start is the position that matters most, and the slowest, so it comes last.
        let case = |index: u64| {
            if index + 1 == self.cases {
                Walk::at(self.start.clone())
            } else {
                Walk::random(&self.start, self.seed, index, self.nodes)
            }
        };
        let mut finding = None;
        let coverage = Campaign::of(self.cases).run(&case, subject, &mut finding).coverage;
        match finding {
            Some(mut finding) => {
                Err(Mismatch::at(finding.input.swap_remove(0), finding.failure, self.seed))
            }
            None if coverage.compared == 0 => {
                Err(Mismatch::nothing_compared(self.start.clone(), coverage.skipped, self.seed))
            }
            None => Ok(Passed { compared: coverage.compared, skipped: coverage.skipped }),
        }
    }

    fn with_advice(&self, mismatch: Mismatch<G>) -> Mismatch<G> {
        let second = mismatch.position().side_to_move() == Side::Second;
        match mismatch.verdict() {
            Some(Verdict::WrongAnswer | Verdict::WrongBound) if second && self.negamax => mismatch.noting("values and windows are shown from the first player's view"),
            Some(Verdict::WrongAnswer) if second && mismatch.is_negated() => {
                mismatch.noting("if the solver's values are from the view of the side to move, call `.negamax()` on the check")
            }
            _ => mismatch,
        }
    }
}

impl<G: Hints + Debug> Check<G> {
    /// Holds [`Reply::nodes`] against alpha-beta with a table on [`Hints::key`], so that a table
    /// that never hits shows as lost pruning.
    pub fn expect_table(self) -> Self {
        Self { key: Some(Hints::key), ..self }
    }

    /// Checks each of the game's [`Hints`] as a law, at every node below each position, and then
    /// that alpha-beta with those hints agrees with the reference.
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] that names the law, or says that no position could be compared.
    pub fn hints(&self) -> Result<Passed, Mismatch<G>> {
        self.campaign(&HintLaws::new(Budget::nodes(self.nodes)))
    }
}
