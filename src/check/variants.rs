//! The variants of a Rust search, and the methods of a check that measure them.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use super::{Check, Fresh, Mismatch, run_on_threads};
use crate::campaign::Reply;
use crate::core::Game;
use crate::draw::{Native, Plan, Query};
use crate::gains::{ALL_OFF, Gains, Rung, Trial, measured_positions};
use crate::judge::Solver;

/// The ways to run a search that [`Check::gains`] compares. Each has a name, and a value from
/// which its engine is made.
///
/// ```
/// use prunecheck::Variants;
///
/// let variants = Variants::named([("small table", 1 << 10), ("large table", 1 << 20)]);
/// assert_eq!(variants.iter().last(), Some(("large table", &1_048_576)));
/// ```
#[derive(Clone, Debug)]
pub struct Variants<T> {
    rungs: Vec<Rung>,
    values: Vec<T>,
}

impl<T> Variants<T> {
    /// Each is held against the one before it.
    pub fn named(variants: impl IntoIterator<Item = (impl Display, T)>) -> Self {
        let (names, values): (Vec<String>, _) =
            variants.into_iter().map(|(name, value)| (name.to_string(), value)).unzip();
        Self { rungs: Rung::of_variants(names), values }
    }

    /// Each variant's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.rungs.iter().map(|rung| rung.name.as_str()).zip(&self.values)
    }
}

impl<S: Clone + Debug> Variants<Vec<S>> {
    /// Starts with all off and turns on one at a time, and then leaves out each one of all.
    /// A variant's value lists the switches that are on.
    ///
    /// ```
    /// let variants = prunecheck::Variants::switches(["table", "killers"]);
    /// let names: Vec<&str> = variants.iter().map(|(name, _)| name).collect();
    /// assert_eq!(names, ["all off", "+ table", "+ killers", "without table", "without killers"]);
    /// ```
    pub fn switches(switches: impl IntoIterator<Item = S>) -> Self {
        let switches = Vec::from_iter(switches);
        let name = |switch| format!("{switch:?}").trim_matches('"').to_owned();
        let rungs = Rung::of_switches(ALL_OFF, &Vec::from_iter(switches.iter().map(name)));
        let on = |rung: &Rung| rung.on.iter().map(|&place| switches[place].clone()).collect();
        Self { values: rungs.iter().map(on).collect(), rungs }
    }
}

/// What some variants of a solver gain.
impl<G: Game + Debug> Check<G> {
    /// How many positions [`gains`](Self::gains) measures. By default 20, or all the starts if
    /// there are more.
    pub fn positions(mut self, positions: u64) -> Self {
        self.options.run.positions = Some(positions);
        self
    }

    /// Has [`gains`](Self::gains) fail if a variant takes more nodes than in this JSON report,
    /// which [`save_to`](Self::save_to) saved. Needs the `report` feature.
    #[cfg(feature = "report")]
    pub fn baseline(mut self, file: impl Into<std::path::PathBuf>) -> Self {
        self.options.run.baseline = Some(file.into());
        self
    }

    /// The positions that [`gains`](Self::gains) measures, for a benchmark of your own.
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] if too few fit the reference's budget.
    pub fn measured_positions(&self) -> Result<Vec<G>, Mismatch<G>> {
        let drawn = measured_positions(self.setup()).map_err(|why| self.no_verdict(why))?;
        Ok(drawn.questions.into_iter().map(|question| question.walk.position).collect())
    }

    /// Runs every variant on the same positions, and checks each. Print the result for a table.
    ///
    /// `new` makes an engine of a variant, and is not timed. `search` must give
    /// [`Reply::nodes`]. Each position gets a fresh engine, as under [`run_fresh`](Self::run_fresh).
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::{Check, Game, Reply, Score, Variants};
    ///
    /// struct Engine { prunes: bool, nodes: u64 }
    ///
    /// impl Engine {
    ///     fn search(&mut self, coins: &Coins, mut alpha: Score, beta: Score) -> Score {
    ///         self.nodes += 1;
    ///         if coins.row.is_empty() {
    ///             return coins.lead * coins.side.sign();
    ///         }
    ///         for mv in coins.moves() {
    ///             alpha = alpha.max(-self.search(&coins.play(&mv), -beta, -alpha));
    ///             if self.prunes && alpha >= beta { break; }
    ///         }
    ///         alpha
    ///     }
    /// }
    ///
    /// let table = Check::new(Coins::default()).negamax().positions(5).cases(50).gains(
    ///     Variants::named([("plain", false), ("pruned", true)]),
    ///     |&prunes| Engine { prunes, nodes: 0 },
    ///     |engine, coins, query| {
    ///         let value = engine.search(coins, query.alpha, query.beta);
    ///         Reply::new(value).nodes(engine.nodes)
    ///     },
    /// )?;
    /// println!("{table}");
    /// assert!(table.nodes("pruned").unwrap() < table.nodes("plain").unwrap());
    /// # Ok::<(), prunecheck::Mismatch<Coins>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] if a variant is wrong, if its nodes rose above the baseline, or if it could
    /// not be measured.
    pub fn gains<T: Send + Sync + 'static, E, R: Into<Reply<G::Move>>>(
        &self,
        Variants { rungs, values }: Variants<T>,
        new: impl Fn(&T) -> E + Send + Sync + 'static,
        search: impl Fn(&mut E, &G, Query) -> R + Send + Sync + 'static,
    ) -> Result<Gains, Mismatch<G>>
    where
        G: Game<Move: Send + Sync> + Send + Sync + 'static,
    {
        let functions = Arc::new((new, search));
        let solvers = Vec::from_iter(values.into_iter().map(|value| {
            let functions = Arc::clone(&functions);
            Fresh::new(move || {
                let (mut engine, functions) = (functions.0(&value), Arc::clone(&functions));
                move |game: G, query| Ok(functions.1(&mut engine, &game, query).into())
            })
        }));
        self.measure(&rungs, &solvers)
    }

    fn measure(&self, rungs: &[Rung], solvers: &[Fresh<G, G::Move>]) -> Result<Gains, Mismatch<G>>
    where
        G: Game<Move: Send + Sync> + Send + Sync + 'static,
    {
        #[cfg(feature = "report")]
        let baseline = (self.options.run.baseline.as_deref())
            .map_or(Ok(Vec::new()), crate::report::read_own_baseline);
        #[cfg(not(feature = "report"))]
        let baseline = Ok(Vec::new());
        let any = Vec::from_iter(solvers.iter().map(|solver| solver as &dyn Solver<Native<G>>));
        let check = |plan: Plan<_>, rung: usize| run_on_threads(plan, &solvers[rung]);
        let trial =
            baseline.and_then(|baseline| Trial::run(self.setup(), rungs, &any, &baseline, &check));
        self.conclude_trial(trial.unwrap_or_else(Trial::refused))
    }
}
