//! The ways to run a [`Check`].

use std::fmt::Debug;
use std::sync::Arc;

use super::checked::{Checked, Conclusion};
use super::fresh::Fresh;
use super::hints::HintLaws;
use super::kept::Kept;
use super::message::Message;
use super::native::Native;
use super::plan::Plan;
use super::settings::Settings;
use super::solver::Answer;
use super::{Check, MakeUndo, Mismatch, Passed, Query, make_undo};
use crate::campaign::{Reply, Verdict};
use crate::game::{Game, Hints};
use crate::reference::Method;
#[cfg(feature = "report")]
use crate::report::Report;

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
        self.conclude(Checked::of(Plan::new(&self.rules, &self.settings), &solver))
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
    #[doc = use_coins!()]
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
        if self.settings.replay.is_none() {
            check.settings.time = self.settings.time.map(|time| time / LAWS_SHARE);
            let laws = make_undo::check(&self.rules, &check.settings);
            if let Conclusion::Found(_) = laws.conclusion {
                return self.conclude(laws);
            }
            check.settings.time = self.settings.time.map(|time| time.saturating_sub(laws.time));
        }
        check.on_engines(new, move |engine, before, query| {
            let mut game = before.clone();
            let reply = search(engine, &mut game, query).into();
            let when = || "after the search".to_owned();
            make_undo::same((&before, &game), Verdict::PositionChanged, when).map(|()| reply)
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
        self.conclude(Checked::in_parallel(Plan::new(&self.rules, &self.settings), &solver))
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
        self.conclude(make_undo::check(&self.rules, &self.settings))
    }

    pub(super) fn conclude(&self, checked: Checked<Native<G>>) -> Result<Passed, Mismatch<G>> {
        #[cfg(feature = "report")]
        let saved = self.save(|game, subject| {
            Report::Compare(checked.report((&self.rules, &self.settings), game, subject))
        });
        let result = match checked.conclusion {
            Conclusion::Passed(passed) => Ok(passed),
            Conclusion::Found(story) => {
                Err(Mismatch::found(*story, &self.settings, checked.summary.coverage.compared))
            }
            Conclusion::NoVerdict(why) => Err(self.no_verdict(&why)),
        };
        #[cfg(feature = "report")]
        let result = self.with_page(result, saved);
        result
    }

    pub(super) fn no_verdict(&self, why: &str) -> Mismatch<G> {
        self.at_start(None, Message::no_verdict(why))
    }

    /// A failure that no one position shows.
    pub(super) fn at_start(&self, verdict: Option<Verdict>, message: Message) -> Mismatch<G> {
        Mismatch::at(self.rules.starts[0].clone(), self.settings.depth, verdict, message)
    }
}

impl<G: Hints + Debug> Check<G> {
    /// Checks each of the game's [`Hints`] as a law, at the nodes below each position, and then
    /// that alpha-beta with those hints agrees with the reference.
    ///
    /// The hints speak of [`Game::score`] as it stands, so how a solver scores is left aside.
    ///
    /// ```
    #[doc = use_coins!()]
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
            return Err(self.no_verdict("hints are for alpha-beta, which knows no chance"));
        }
        let rules = Native { scorer: None, win: None, is_free: None, ..self.rules.clone() };
        let settings = Settings {
            windows: false,
            negamax: false,
            fastest: false,
            expects_table: false,
            gives_advice: false,
            ..self.settings.clone()
        };
        let mut laws = HintLaws::new(settings.most_nodes(Method::Naive));
        let solver = Kept::new(&rules, |game: &G, query: Query| laws.solve(game, query.depth));
        self.conclude(Checked::of(Plan::new(&rules, &settings), &solver))
    }
}
