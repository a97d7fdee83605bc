//! The tuned solver, as its callers see it.

use super::root::Ask;
use super::{Apart, FastRules, Search, SpareCores, Table, Techniques};
use crate::core::{Budget, Game, Meter, Score, Searched, Stats, Stopped, Window, score_of};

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
pub struct AlphaBeta<R: FastRules> {
    techniques: Techniques,
    table_bytes: usize,
    /// A search takes it, and gives it back.
    table: Option<Table<R::Slot>>,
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
    pub fn with_table(techniques: Techniques, table_bytes: usize) -> Self {
        Self { techniques, table_bytes, table: None }
    }

    /// A result that meets the contract of [`Window`]. Both are from the first player's view.
    pub fn value(
        &mut self,
        position: &R::Plain,
        window: Window,
        budget: Budget,
    ) -> Result<Searched, Stopped> {
        self.search(position, budget, None, |search, root| {
            search.value(&root, window, Search::alone)
        })
    }

    /// The exact value and the principal line.
    pub fn solve(&mut self, position: &R::Plain, budget: Budget) -> Solved<R> {
        self.search(position, budget, None, |search, root| search.solution(root, Search::alone))
    }

    fn search<T>(
        &mut self,
        position: &R::Plain,
        budget: Budget,
        spare: Option<&SpareCores>,
        work: impl FnOnce(&mut Search<R>, R::State) -> T,
    ) -> T {
        let (rules, root) = R::new(position);
        let rules = Apart(rules);
        let table = self.table.take().unwrap_or_else(|| Table::new(self.table_bytes));
        let mut search =
            Search { spare, ..Search::new(&rules.0, self.techniques, table, Meter::new(budget)) };
        let result = work(&mut search, root);
        self.table = Some(search.table);
        result
    }
}

/// The same on any cores that are spare. Exact values and lines are the same as on one thread.
/// Node counts, and a bound outside the window, depend on timing.
impl<R: FastRules<State: Sync> + Sync> AlphaBeta<R> {
    pub fn value_on(
        &mut self,
        spare: &SpareCores,
        position: &R::Plain,
        window: Window,
        budget: Budget,
    ) -> Result<Searched, Stopped> {
        self.search(position, budget, Some(spare), |search, root| {
            search.value(&root, window, Search::together)
        })
    }

    pub fn solve_on(
        &mut self,
        spare: &SpareCores,
        position: &R::Plain,
        budget: Budget,
    ) -> Solved<R> {
        self.search(position, budget, Some(spare), |search, root| {
            search.solution(root, Search::together)
        })
    }
}

type Solved<R> = Result<Solution<<<R as FastRules>::Plain as Game>::Move>, Stopped>;

impl<'a, R: FastRules> Search<'a, R> {
    fn value(
        &mut self,
        root: &R::State,
        window: Window,
        ask: Ask<'a, R>,
    ) -> Result<Searched, Stopped> {
        let side = self.rules.side(root);
        let value = self.root(root, window.seen_by(side), ask)?;
        Ok(Searched { value: score_of(side, value), stats: self.meter.stats })
    }

    fn solution(&mut self, root: R::State, ask: Ask<'a, R>) -> Solved<R> {
        let side = self.rules.side(&root);
        let value = self.root(&root, Window::FULL, ask)?;
        let line = self.line(root, value, ask)?;
        Ok(Solution { value: score_of(side, value), line, stats: self.meter.stats })
    }
}
