//! Checks the one case that a fuzzer chose.

use std::fmt::Debug;
use std::time::Duration;

use super::checked::{Checked, Conclusion};
use super::plan::{Extent, Plan};
use super::solver::{Answer, Memory, Solver, made, traced};
use super::{Check, Mismatch, Query, bytes};
use crate::campaign::Reply;
use crate::game::Game;
use crate::reference::Rules;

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
        let (rules, settings) = (&self.rules, &self.settings);
        let extent = match settings.replay {
            Some(_) => Extent::Whole,
            None => Extent::One(
                bytes::read(&Plan::new(rules, settings), bytes)
                    .map_err(|why| self.no_verdict(&why))?,
            ),
        };
        let checked = Checked::of(Plan::of(extent, rules, settings), solver);
        let coverage = &checked.summary.coverage;
        let replay = match &checked.conclusion {
            Conclusion::Passed(_) => return Ok(()),
            Conclusion::Found(story) => story.replay_in(settings.dialect),
            // The position fits the budget, but not the one after the move that the solver chose.
            Conclusion::NoVerdict(_)
                if coverage.compared == 0 && coverage.skipped > 0 && settings.replay.is_none() =>
            {
                return Ok(());
            }
            Conclusion::NoVerdict(_) => None,
        };
        self.conclude(checked).map(drop).map_err(|found| match replay {
            Some(replay) => {
                found.with("as a test", format!("check{replay}.fuzz(&[], new, search).unwrap();"))
            }
            None => found,
        })
    }
}

/// Boxed, so that a check is compiled once for a game and not again for each engine.
type Engine<'a, P, M> = Box<dyn FnMut(&P, Query) -> Reply<M> + 'a>;

/// Makes a new engine for each series, on the caller's thread: a thread would cost more than most
/// cases do, and a fuzzer has its own limit for a hang.
struct Local<'a, P, M>(&'a dyn Fn() -> Engine<'a, P, M>);

impl<R: Rules> Solver<R> for Local<'_, R::Position, R::Move> {
    fn memory(&self) -> Memory {
        Memory::Fresh
    }

    fn engine(&self) -> impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move> {
        let mut engine = made(self.0);
        move |position, query, _| {
            let engine = engine.as_mut().map_err(|panic| panic.clone())?;
            traced(query, || Ok(engine(position, query)))
        }
    }
}
