//! Checks the one case that a fuzzer chose.

use std::fmt::Debug;

use super::{Check, Mismatch, run_here};
use crate::campaign::Reply;
use crate::core::{Game, Outcome, Reason, labelled};
use crate::draw::{Extent, Plan, Query};
use crate::judge::Local;

impl<G: Game + Debug> Check<G> {
    /// Checks the one case that some bytes stand for: a position, a depth, windows, and up to three
    /// earlier positions for the same engine. Call it in a `fuzz_target!` or a `proptest!`.
    ///
    /// `new` and `search` are those of [`run_fresh`](Self::run_fresh), but run on this thread. A
    /// case is made smaller until the reference solves it in 37,500 nodes, or in the
    /// [`budget`](Self::budget) if one is given. Node counts are not judged.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use prunecheck::Check;
    ///
    /// let check = Check::new(Coins::default()).depth(4).negamax().windows();
    /// let result = check.fuzz(b"any bytes at all", || (), |_, coins, query| {
    ///     negamax(coins, query.depth, query.alpha, query.beta)
    /// });
    /// assert!(result.is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Mismatch`] that is shrunk as ever, and has the line that replays it as a test.
    pub fn fuzz<E, R: Into<Reply<G::Move>>>(
        &self,
        bytes: &[u8],
        new: impl Fn() -> E,
        search: impl Fn(&mut E, &G, Query) -> R,
    ) -> Result<(), Mismatch<G>> {
        let search = &search;
        self.fuzz_on(
            bytes,
            &Local(&|| {
                let mut engine = new();
                Box::new(move |game, query| search(&mut engine, game, query).into())
            }),
        )
    }

    fn fuzz_on(&self, bytes: &[u8], solver: &Local<G, G::Move>) -> Result<(), Mismatch<G>> {
        let (mut extent, mut fits) = (Extent::Whole, false);
        if self.options.replay.is_none() {
            let series = Plan::new(self.setup(), Extent::Small).series_of_bytes(bytes);
            let series = series.map_err(|why| self.no_verdict(why))?;
            fits = series.first().is_some_and(|first| first.known_truth().is_some());
            extent = Extent::One(series);
        }
        let checked = run_here(Plan::new(self.setup(), extent), solver);
        let is_skipped = fits && checked.summary.coverage.compared == 0;
        let replay = match &checked.outcome {
            Outcome::Passed(_) => return Ok(()),
            // The position fits the budget, but not the one after the move that the solver chose.
            Outcome::NoVerdict(Reason::TooLittle(_)) if is_skipped => return Ok(()),
            Outcome::NoVerdict(_) => None,
            Outcome::Failed(found) => found.finding.replay.clone(),
        };
        let test = replay.map(|replay| format!("check{replay}.fuzz(&[], new, search).unwrap();"));
        self.conclude(checked).map(drop).map_err(|mut found| {
            test.inspect(|test| found.0.told.add(&labelled("as a test", test)));
            found
        })
    }
}
