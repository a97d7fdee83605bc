//! The tuned solver, as its callers see it.

use std::marker::PhantomData;

use super::{FastRules, Search, Table, Techniques};
use crate::core::{Budget, Game, Score, Searched, Stats, Stopped, Window, score_of};

const TABLE_BYTES: usize = 64 << 20;

/// A position's exact value, and how to achieve it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The score under best play.
    pub value: Score,
    /// Best moves for both sides, to the end of the game.
    pub line: Vec<M>,
    /// The work done for the value and the line.
    pub stats: Stats,
}

impl<M> Solution<M> {
    /// A move that achieves the value, unless the game is over.
    pub fn best_move(&self) -> Option<&M> {
        self.line.first()
    }
}

/// The tuned solver. Its table stays valid from one position to the next, so keep it.
pub struct AlphaBeta<R> {
    techniques: Techniques,
    table: Table,
    rules: PhantomData<fn(R)>,
}

impl<R: FastRules> Default for AlphaBeta<R> {
    fn default() -> Self {
        Self::new(Techniques::ALL)
    }
}

impl<R: FastRules> AlphaBeta<R> {
    /// A solver whose table grows to at most 64 MiB.
    pub fn new(techniques: Techniques) -> Self {
        Self::with_table(techniques, TABLE_BYTES)
    }

    /// A solver whose table grows to at most `bytes`.
    pub fn with_table(techniques: Techniques, bytes: usize) -> Self {
        Self { techniques, table: Table::new(bytes), rules: PhantomData }
    }

    /// A result that meets the contract of [`Window`]. Both are from the first player's view.
    pub fn value(
        &mut self,
        position: &R::Plain,
        window: Window,
        budget: Budget,
    ) -> Result<Searched, Stopped> {
        let (rules, root) = R::new(position);
        let side = rules.side(&root);
        let mut search = Search::new(&rules, self.techniques, &mut self.table, budget);
        let value = search.root(&root, window.seen_by(side))?;
        Ok(Searched { value: score_of(side, value), stats: search.meter.stats })
    }

    /// The exact value and the principal line.
    pub fn solve(
        &mut self,
        position: &R::Plain,
        budget: Budget,
    ) -> Result<Solution<<R::Plain as Game>::Move>, Stopped> {
        let (rules, root) = R::new(position);
        let side = rules.side(&root);
        let mut search = Search::new(&rules, self.techniques, &mut self.table, budget);
        let value = search.root(&root, Window::FULL)?;
        let line = search.line(root, value)?;
        Ok(Solution { value: score_of(side, value), line, stats: search.meter.stats })
    }
}
