//! A check of a Rust game, and the methods that set its options.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::Against;
use crate::core::{ExtraDepth, Game, Hints, Options, Scalar};
use crate::draw::{Native, Scoring, Setup};
use crate::reference::Leaf;
#[cfg(doc)]
use crate::{Mismatch, Passed, Query};

/// Compares a solver with a reference, on positions reached by random play from a start.
///
/// The reference is naive minimax, and plain alpha-beta where that cannot reach. A failure is
/// shrunk by playing moves, down to the deepest position at which the solver is still wrong.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::Check;
///
/// let check = Check::new(Coins::default()).negamax().seed(7).cases(50);
/// let passed = check.run(|coins, query| negamax(coins, query.depth, query.alpha, query.beta));
/// assert_eq!(passed.unwrap().compared, 50);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<G> {
    pub(super) rules: Native<G>,
    pub(super) options: Options,
    pub(super) against: Against,
}

/// Which positions to try.
impl<G: Game + Debug> Check<G> {
    /// A check of 1,000 positions with seed 0, each solved to the end of the game.
    pub fn new(start: G) -> Self {
        Self { rules: Native::new(start), options: Options::default(), against: Against::default() }
    }

    /// More positions to play from, such as endgames that random play would seldom reach.
    /// Each is asked about itself too, while they are at most half of the cases.
    pub fn starts(mut self, starts: impl IntoIterator<Item = G>) -> Self {
        self.rules.starts.extend(starts);
        self
    }

    /// Plays most games from positions that this makes. One number must always give one position.
    pub fn generate(mut self, position: impl Fn(u64) -> G + Send + Sync + 'static) -> Self {
        self.rules.generator = Some(Arc::new(position));
        self
    }

    /// Chooses the positions. The same seed gives the same ones.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.run.seed = seed;
        self
    }

    /// How many positions to try.
    pub fn cases(mut self, cases: u64) -> Self {
        self.options.run.cases = Some(cases);
        self
    }

    /// Looks at most this many moves ahead, and takes [`Game::score`] there.
    ///
    /// A pass needs 20 typical positions at this depth, unless there are fewer cases than 24.
    /// Shallower depths are tried too, so the solver must read [`Query::depth`].
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::Check;
    ///
    /// let check = Check::new(Coins::default()).depth(4).negamax().cases(50);
    /// let passed = check.run(|coins, query| negamax(coins, query.depth, -100, 100));
    /// assert!(passed.unwrap().at_full_depth >= 20);
    ///
    /// // This search stops one move short.
    /// let short = check.run(|coins, query| negamax(coins, query.depth - 1, -100, 100));
    /// assert_eq!(short.unwrap_err().depth(), Some(1));
    /// ```
    pub fn depth(mut self, depth: u32) -> Self {
        self.options.depth = Some(depth);
        self
    }

    /// The most nodes that the reference spends on a position: by default 600,000, and 20 million
    /// with a depth, or more where the solver reaches that depth quickly. Without a depth,
    /// positions are chosen as early in the game as this allows.
    pub fn budget(mut self, nodes: u64) -> Self {
        self.options.budget = Some(nodes);
        self
    }

    /// Tries no more positions after this long. If a pass needs more by then, there is
    /// no verdict. Shrinking a failure takes up to ten seconds more.
    pub fn time(mut self, time: Duration) -> Self {
        self.options.run.time = Some(time);
        self
    }

    /// Tries only the case that a [`Mismatch`] printed after `replay:`.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::Check;
    ///
    /// let check = Check::new(Coins::default()).negamax().cases(50);
    /// let always_a_draw = |_: &Coins, _| 0;
    /// let found = check.run(always_a_draw).unwrap_err();
    /// assert!(found.to_string().contains(r#".replay("0aababba/end/0")"#), "{found}");
    ///
    /// let again = check.replay("0aababba/end/0").run(always_a_draw).unwrap_err();
    /// assert_eq!(again.position(), found.position());
    /// ```
    pub fn replay(mut self, case: &str) -> Self {
        self.options.replay = Some(case.to_owned());
        self
    }
}

/// How the solver sees the game.
impl<G: Game + Debug> Check<G> {
    /// The solver's values and windows are from the view of the side to move, as in negamax.
    /// [`Game::score`] stays the first player's.
    pub fn negamax(mut self) -> Self {
        self.options.negamax = true;
        self
    }

    /// The solver scores a win as `win` less the moves from its root, and a loss likewise.
    /// [`Game::score`] gives plain `win` or `-win`, and less for anything else.
    pub fn wins_from_root(mut self, win: impl Scalar) -> Self {
        self.rules.scoring = Scoring::WinsFromRoot(win.into());
        self
    }

    /// Scores by this in place of [`Game::score`], still for the first player. It may return a
    /// float or any integer, and is told where in the search the position lies.
    pub fn score_by<T: Scalar>(
        mut self,
        score: impl Fn(&G, Leaf) -> T + Send + Sync + 'static,
    ) -> Self {
        self.rules.scorer = Some(Arc::new(move |game, leaf| score(game, leaf).into()));
        self
    }

    /// Values that differ by at most this agree. By default integers must be equal, and floats
    /// may differ by rounding, but never by 1 where their type can count in ones.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = Some(tolerance);
        self
    }

    /// Gives the odds of each move where chance moves, and `None` where a player does. They need
    /// not add up to 1. The reference takes the mean there, so the solver should return a float.
    pub fn chance(
        mut self,
        odds: impl Fn(&G, &G::Move) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        self.rules.odds = Some(Arc::new(odds));
        self
    }

    /// Says which moves use up no depth, such as a roll of the dice, an extra turn or an extension.
    pub fn free_moves(
        mut self,
        is_free: impl Fn(&G, &G::Move) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rules.is_free = Some(Arc::new(is_free));
        self
    }

    /// Says which moves a quiescence search still tries past the depth, such as captures. The side
    /// to move may take the score instead.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::{Check, Game, Score};
    ///
    /// // Past its depth, this search still looks at taking a coin of 5 or more.
    /// fn search(coins: &Coins, depth: u32) -> Score {
    ///     let moves = coins.moves().into_iter().filter(|&at| depth > 0 || coins.row[at] >= 5);
    ///     let values = moves.map(|at| -search(&coins.play(&at), depth.saturating_sub(1)));
    ///     let may_stand = depth == 0 || coins.row.is_empty();
    ///     values.chain(may_stand.then(|| coins.lead * coins.side.sign())).max().unwrap()
    /// }
    ///
    /// let check = Check::new(Coins::default()).depth(3).negamax().cases(50);
    /// let check = check.noisy_moves(|coins, &at| coins.row[at] >= 5);
    /// assert!(check.run(|coins, query| search(coins, query.depth)).is_ok());
    /// ```
    pub fn noisy_moves(
        mut self,
        is_noisy: impl Fn(&G, &G::Move) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rules.is_noisy = Some(Arc::new(is_noisy));
        self
    }

    /// Says where a quiescence search may not take the score, as in check. It tries every move there.
    pub fn forced(mut self, is_forced: impl Fn(&G) -> bool + Send + Sync + 'static) -> Self {
        self.rules.is_forced = Some(Arc::new(is_forced));
        self
    }

    /// A quiescence search plays at most this many moves past the depth. By default it has no limit.
    pub fn noisy_depth(mut self, moves: u32) -> Self {
        self.rules.noisy_depth = moves;
        self
    }

    /// The solver looks this much deeper than it is told. An answer from any of these depths is right.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    pub fn extra_depth(mut self, range: RangeInclusive<i8>) -> Self {
        assert!(!range.is_empty(), "the extra depth {range:?} is an empty range");
        let (least, most) = range.into_inner();
        self.options.extra_depth = ExtraDepth { least: least.into(), most: most.into() };
        self.rules.scope.least_depth = self.options.least_reach();
        self
    }
}

/// What else to ask of the solver, and how to run it.
impl<G: Game + Debug> Check<G> {
    /// Also asks under narrow windows, from [`Query::alpha`] to [`Query::beta`].
    ///
    /// A result at or below `alpha` must be an upper bound, one at or above `beta` a lower bound,
    /// and one between them exact. Fail-hard and fail-soft searches both pass.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::{Check, Query, Verdict};
    ///
    /// let check = Check::new(Coins::default()).negamax().windows().cases(50);
    /// let search = |coins: &Coins, ask: Query| negamax(coins, ask.depth, ask.alpha, ask.beta);
    /// assert!(check.run(search).is_ok());
    ///
    /// // This one gives alpha after a cut-off. Only a narrow window can show that.
    /// let result = check.run(|coins, query| match search(coins, query) {
    ///     value if value >= query.beta => query.alpha,
    ///     value => value,
    /// });
    /// assert_eq!(result.unwrap_err().verdict(), Some(Verdict::WrongBound));
    /// ```
    pub fn windows(mut self) -> Self {
        self.options.windows = true;
        self
    }

    /// A move that wins fails if another wins sooner. Otherwise [`Passed::slow_wins`] counts those.
    pub fn fastest(mut self) -> Self {
        self.options.fastest = true;
        self
    }

    /// Holds [`Reply::nodes`](crate::Reply::nodes) against alpha-beta with a table on
    /// [`Hints::key`], so that a table that never hits shows as lost pruning.
    pub fn expect_table(mut self) -> Self
    where
        G: Hints,
    {
        self.rules.key = Some(G::key);

        self
    }

    /// A call that takes longer than this fails. By default one is taken to hang after ten
    /// seconds and 50 times the time of the reference or of an earlier call.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// How many fresh engines run at once. By default, one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.run.jobs = Some(threads);
        self
    }

    pub(super) fn setup(&self) -> Setup<'_, Native<G>> {
        Setup { rules: &self.rules, options: &self.options }
    }

    /// Saves each run in this folder, as JSON and as a page. Needs the `report` feature.
    #[cfg(feature = "report")]
    pub fn save_to(mut self, folder: impl Into<std::path::PathBuf>) -> Self {
        self.options.save_to = Some(folder.into());
        self
    }
}
