//! What a search says of its inner nodes.

use std::cell::RefCell;
use std::fmt::Debug;

use super::catching;
use crate::core::{Discrepancy, Number, Scalar, Window};

/// Reports one node of a search to the [`Check`](crate::Check) that is running on this thread.
///
/// Wrap the recursive call in it. Every node is then held to the contract of its window, and a
/// finding shows the first that breaks it. Outside a check it does nothing.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Check, Game, Score, Trace};
///
/// fn traced(coins: &Coins, depth: u32, alpha: Score, beta: Score) -> Score {
///     Trace::enter(coins, depth, alpha, beta).leave(search(coins, depth, alpha, beta))
/// }
///
/// fn search(coins: &Coins, depth: u32, mut alpha: Score, beta: Score) -> Score {
///     if depth == 0 || coins.row.is_empty() {
///         return coins.lead * coins.side.sign();
///     }
///     for mv in coins.moves() {
///         alpha = alpha.max(-traced(&coins.play(&mv), depth - 1, -beta, -alpha));
///         if alpha >= beta { break; }
///     }
///     alpha
/// }
///
/// let check = Check::new(Coins::default()).depth(4).negamax().cases(50);
/// let passed = check.run(|coins, query| traced(coins, query.depth, query.alpha, query.beta));
/// assert!(passed.unwrap().inner_nodes > 0);
/// ```
#[derive(Debug)]
#[must_use = "give the node's result to `leave`"]
pub struct Trace(Option<usize>);

/// One call of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    /// How many calls it lies within.
    pub level: usize,
    pub text: String,
    pub depth: Number,
    pub window: Window<Number>,
    pub result: Option<Number>,
}

/// The first calls of a search, in the order that they began.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Traced {
    pub visits: Vec<Visit>,
    /// There may have been more, if there are this many.
    pub most: usize,
}

thread_local! {
    /// With the level of the next call.
    static RECORDING: RefCell<(Traced, usize)> = RefCell::default();
}

impl Trace {
    /// A node begins. Its position is known by its `Debug` text, which must not show anything
    /// that the search changes, such as a count of nodes. The depth is what is left, or 0 in a
    /// search that has none.
    pub fn enter<T: Scalar>(position: &impl Debug, depth: impl Scalar, alpha: T, beta: T) -> Self {
        let text = || format!("{position:?}").trim_end().to_owned();
        Self::of_text(text, depth.into(), Window { alpha, beta }.map(T::into))
    }

    pub(crate) fn of_text(
        text: impl Fn() -> String,
        depth: Number,
        window: Window<Number>,
    ) -> Self {
        if RECORDING.with_borrow(|(traced, _)| traced.visits.len() >= traced.most) {
            return Self(None);
        }
        let text = text();
        RECORDING.with_borrow_mut(|(traced, level)| {
            traced.visits.push(Visit { level: *level, text, depth, window, result: None });
            *level += 1;
            Self(Some(traced.visits.len() - 1))
        })
    }

    /// The node ends with this result, which is handed back.
    pub fn leave<T: Into<Number> + Copy>(self, result: T) -> T {
        RECORDING.with_borrow_mut(|(traced, _)| {
            if let Some(visit) = self.0.and_then(|place| traced.visits.get_mut(place)) {
                visit.result = Some(result.into());
            }
        });
        result
    }
}

/// A node that is left in another way, as by `?`, has no result.
impl Drop for Trace {
    fn drop(&mut self) {
        if self.0.is_some() {
            RECORDING.with_borrow_mut(|(_, level)| *level = level.saturating_sub(1));
        }
    }
}

impl Traced {
    /// Runs a search, and keeps the first nodes that it reports, up to `most`.
    pub fn of<T>(most: usize, search: impl FnOnce() -> T) -> (Result<T, Discrepancy>, Self) {
        let outer = RECORDING.replace((Self { visits: Vec::new(), most }, 0));
        let result = catching(search);
        (result, RECORDING.replace(outer).0)
    }

    /// The calls that the one in this place made itself, or else the outermost.
    pub fn below(&self, place: Option<usize>) -> impl Iterator<Item = (usize, &Visit)> {
        let level = place.map_or(0, |place| self.visits[place].level + 1);
        let later = self.visits.iter().enumerate().skip(place.map_or(0, |place| place + 1));
        let within = later.take_while(move |(_, visit)| visit.level >= level);
        within.filter(move |(_, visit)| visit.level == level)
    }

    /// The call in this place, if it has a result and all that it did is here.
    pub fn whole(&self, place: usize) -> Option<&Visit> {
        let (visit, later) = (&self.visits[place], &self.visits[place + 1..]);
        let has_ended = || later.iter().any(|next| next.level <= visit.level);
        (visit.result.is_some() && (self.visits.len() < self.most || has_ended())).then_some(visit)
    }
}
