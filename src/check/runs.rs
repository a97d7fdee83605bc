//! The ways to run a [`Check`].

use std::fmt::Debug;
use std::sync::Arc;

use super::{Check, Fresh, HintLaws, Kept, MakeUndo, Mismatch, check_make_undo, same_position};
use crate::campaign::Reply;
use crate::core::{ExtraDepth, Game, Hints, Options, Outcome, Verdict};
use crate::draw::{Extent, Native, Plan, Playable, Query, Scoring, Setup};
use crate::explain::Checked;
use crate::judge::{Answer, Judge, Passed, Solver};
use crate::reference::Method;

/// Before a search, the laws of make and undo take at most this part of a time limit.
const LAWS_SHARE: u32 = 4;

impl<G: Game + Debug> Check<G> {
    /// Runs the check. The solver returns a number, or a [`Reply`] to have more checked.
    ///
    /// It is asked only where a player has a move. It may keep a table from one call to the next,
    /// but a finding may then rest on earlier calls: [`run_fresh`](Self::run_fresh) finds those.
    /// If it hangs, its position is printed to the standard error.
    /// To keep its panics quiet while they are shrunk, the process's panic hook is wrapped once.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::{Check, Verdict};
    ///
    /// let check = Check::new(Coins::default()).cases(50);
    /// let search = |coins: &Coins| negamax(coins, u32::MAX, -100, 100);
    ///
    /// // A check expects the first player's values, unless it is told `.negamax()`.
    /// assert!(check.run(|coins, _| search(coins) * coins.side.sign()).is_ok());
    /// let mismatch = check.run(|coins, _| search(coins)).unwrap_err();
    /// assert_eq!(mismatch.verdict(), Some(Verdict::WrongAnswer));
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] if the solver is wrong or panics, or if too little could be compared.
    pub fn run<R: Into<Reply<G::Move>>>(
        &self,
        mut solver: impl FnMut(&G, Query) -> R,
    ) -> Result<Passed, Mismatch<G>> {
        let solver = Kept::new(&self.rules, |game: &G, query| Ok(solver(game, query).into()));
        self.whole(&solver, &|plan| run_here(plan, &solver))
    }

    /// Runs the check on engines that `new` makes, on several threads.
    ///
    /// Each engine is asked about one position, or about several in turn as in a game. A finding
    /// is repeated on a fresh engine, and names any earlier calls that it needs. A search that
    /// hangs is a finding too, and its thread runs on until the process ends.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use std::collections::HashMap;
    /// use prunecheck::Check;
    ///
    /// let check = Check::new(Coins::default()).negamax().windows().cases(50);
    ///
    /// // This engine caches each result, and forgets that it may be only a bound.
    /// let result = check.run_fresh(HashMap::new, |cache, coins, query| {
    ///     let search = || negamax(coins, query.depth, query.alpha, query.beta);
    ///     *cache.entry(coins.clone()).or_insert_with(search)
    /// });
    /// let message = result.unwrap_err().to_string();
    /// assert!(message.contains("asked this alone, a fresh engine is right"), "{message}");
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn run_fresh<E, R: Into<Reply<G::Move>>>(
        &self,
        new: impl Fn() -> E + Send + Sync + 'static,
        search: impl Fn(&mut E, &G, Query) -> R + Send + Sync + 'static,
    ) -> Result<Passed, Mismatch<G>>
    where
        G: Game<Move: Send + Sync> + Send + Sync + 'static,
    {
        self.on_engines(new, move |engine, game, query| Ok(search(engine, &game, query).into()))
    }

    /// As [`run_fresh`](Self::run_fresh), for a search that makes and undoes moves. The laws of
    /// [`MakeUndo`] are tested first, and the search must leave the position as it found it.
    ///
    /// ```
    #[doc = use_coins!(own)]
    /// use prunecheck::{Check, Game, MakeUndo, Score};
    /// # impl MakeUndo for Coins {
    /// #     type Undo = Self;
    /// #     fn make(&mut self, mv: &usize) -> Self { std::mem::replace(self, self.play(mv)) }
    /// #     fn undo(&mut self, _: &usize, before: Self) { *self = before }
    /// # }
    ///
    /// // Here it implements `MakeUndo` too.
    /// fn search(coins: &mut Coins) -> Score {
    ///     let values = coins.moves().into_iter().map(|mv| {
    ///         let undo = coins.make(&mv);
    ///         let value = -search(coins);
    ///         coins.undo(&mv, undo);
    ///         value
    ///     });
    ///     values.max().unwrap_or(coins.lead * coins.side.sign())
    /// }
    ///
    /// let check = Check::new(Coins::default()).negamax().cases(50);
    /// assert!(check.run_in_place(|| (), |_, coins, _| search(coins)).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), or a [`Mismatch`] that names the law.
    pub fn run_in_place<E, R: Into<Reply<G::Move>>>(
        &self,
        new: impl Fn() -> E + Send + Sync + 'static,
        search: impl Fn(&mut E, &mut G, Query) -> R + Send + Sync + 'static,
    ) -> Result<Passed, Mismatch<G>>
    where
        G: MakeUndo<Move: Send + Sync> + Send + Sync + 'static,
    {
        let mut check = self.clone();
        if self.options.replay.is_none() {
            check.options.run.time = self.options.run.time.map(|time| time / LAWS_SHARE);
            let laws = check_make_undo(check.setup());
            if let Outcome::Failed(_) = laws.outcome {
                return self.conclude(laws);
            }
            check.options.run.time =
                self.options.run.time.map(|time| time.saturating_sub(laws.time));
        }
        check.on_engines(new, move |engine, before, query| {
            let mut game = before.clone();
            let reply = search(engine, &mut game, query).into();
            let when = || "after the search".to_owned();
            same_position(&before, &game, Verdict::PositionChanged, when).map(|()| reply)
        })
    }

    fn on_engines<E>(
        &self,
        new: impl Fn() -> E + Send + Sync + 'static,
        search: impl Fn(&mut E, G, Query) -> Answer<G::Move> + Send + Sync + 'static,
    ) -> Result<Passed, Mismatch<G>>
    where
        G: Game<Move: Send + Sync> + Send + Sync + 'static,
    {
        let search = Arc::new(search);
        let solver = Fresh::new(move || {
            let (mut engine, search) = (new(), Arc::clone(&search));
            move |game, query| search(&mut engine, game, query)
        });
        self.whole(&solver, &|plan| run_on_threads(plan, &solver))
    }

    /// Tests the laws of [`MakeUndo`] on every move of every position of some random games.
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] that names the law and the move.
    pub fn make_undo(&self) -> Result<Passed, Mismatch<G>>
    where
        G: MakeUndo,
    {
        self.conclude(check_make_undo(self.setup()))
    }
}

impl<G: Hints + Debug> Check<G> {
    /// Checks each of the game's [`Hints`] as a law, at the nodes below each position, and then
    /// that alpha-beta with those hints agrees with the reference.
    ///
    /// The hints speak of [`Game::score`] as it stands, so how a solver scores is left aside.
    ///
    /// ```
    #[doc = use_coins!(own)]
    /// use prunecheck::{Check, Hints, Verdict};
    ///
    /// // This key leaves out the points already won, and `banked` does not give them either.
    /// impl Hints for Coins {
    ///     fn key(&self) -> Option<u64> { Some(self.digits()) }
    /// }
    ///
    /// let mismatch = Check::new(Coins::default()).cases(50).hints().unwrap_err();
    /// assert_eq!(mismatch.verdict(), Some(Verdict::KeyLaw));
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] that names the law, or says that too little could be compared.
    pub fn hints(&self) -> Result<Passed, Mismatch<G>> {
        if self.rules.odds.is_some() {
            return Err(self.no_verdict("hints are for alpha-beta, which knows no chance".into()));
        }
        let mut rules = Native {
            scorer: None,
            scoring: Scoring::ForMax,
            is_free: None,
            is_noisy: None,
            is_forced: None,
            key: None,
            ..self.rules.clone()
        };
        let options = Options {
            windows: false,
            negamax: false,
            fastest: false,
            extra_depth: ExtraDepth::default(),
            ..self.options.clone()
        };
        rules.scope.least_depth = options.least_reach();
        let plain = Self { rules, options, against: self.against.clone() };
        let setup @ Setup { rules, .. } = plain.setup();
        let mut laws = HintLaws::new(setup.most_nodes(Method::Naive));
        let solver = Kept::new(rules, |game: &G, query: Query| laws.solve(game, query.depth));
        // The solver is ours, so no habit of the user's could explain a finding.
        plain.conclude(Checked::by(&Judge::new(Plan::new(setup, Extent::Whole), &solver)))
    }
}

pub fn run_here<R: Playable>(plan: Plan<R>, solver: &dyn Solver<R>) -> Checked<R> {
    let judge = Judge::new(plan, solver);
    Checked::by(&judge).explained(&judge).or_else(judge.setup.rules, |plan| run_here(plan, solver))
}

pub fn run_on_threads<R>(plan: Plan<R>, solver: &(dyn Solver<R> + Sync)) -> Checked<R>
where
    R: Playable<Position: Send + Sync, Move: Send + Sync> + Sync,
{
    let judge = Judge::new(plan, solver);
    let explained = Checked::in_parallel(&judge, solver).explained(&judge);
    explained.or_else(judge.setup.rules, |plan| run_on_threads(plan, solver))
}
