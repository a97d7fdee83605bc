//! What a solver is asked.

use std::fmt;
use std::time::Duration;

use crate::core::{Number, Scalar, Score, Window};

/// What a solver is asked about a position.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Check, Score};
///
/// let check = Check::new(Coins::default()).depth(3).negamax().cases(50);
/// let result = check.run(|coins, query| {
///     assert!((1..=3).contains(&query.depth));
///     assert_eq!((query.alpha, query.beta), (-Score::MAX, Score::MAX));
///     assert_eq!(query.window::<f32>(), (f32::NEG_INFINITY, f32::INFINITY));
///     negamax(coins, query.depth, query.alpha, query.beta)
/// });
/// assert!(result.is_ok());
/// ```
#[derive(Clone, Copy, Eq)]
#[non_exhaustive]
pub struct Query {
    /// How many moves to look ahead: at least 1, and `u32::MAX` without
    /// [`Check::depth`](crate::Check::depth).
    pub depth: u32,
    /// The window's lower end: `-Score::MAX` unless [`Check::windows`](crate::Check::windows)
    /// narrows it.
    pub alpha: Score,
    /// The window's upper end: `Score::MAX` unless it is narrowed.
    pub beta: Score,
    pub(crate) narrow: Option<Window<Number>>,
    /// How many nodes to keep, of a search that reports them.
    pub(crate) traced_nodes: usize,
    /// Whether the node count will be used. In Python, counting slows the search.
    pub(crate) wants_nodes: bool,
    /// How often a player has been asked this before. It changes the seed of a random one.
    pub(crate) attempt: u64,
    /// How long the call may take.
    pub(crate) patience: Duration,
}

impl Query {
    pub(crate) fn new(depth: u32, narrow: Option<Window<Number>>, patience: Duration) -> Self {
        let (alpha, beta) = ends(narrow);
        Self {
            depth,
            alpha,
            beta,
            narrow,
            traced_nodes: 0,
            wants_nodes: false,
            attempt: 0,
            patience,
        }
    }

    /// Alpha and beta, for a search whose values are not `i32`.
    ///
    /// The full window is infinite for floats, and from `-MAX` (or 0) to `MAX` for integers.
    pub fn window<T: Scalar>(self) -> (T, T) {
        ends(self.narrow)
    }
}

/// By what is asked, since the patience depends on the clock.
impl PartialEq for Query {
    fn eq(&self, other: &Self) -> bool {
        (self.depth, self.narrow) == (other.depth, other.narrow)
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { depth, alpha, beta, .. } = self;
        write!(f, "Query {{ depth: {depth}, alpha: {alpha}, beta: {beta}, .. }}")
    }
}

/// A wider window than was asked for is harmless: what is right under it is right under the other.
fn ends<T: Scalar>(narrow: Option<Window<Number>>) -> (T, T) {
    narrow.and_then(|window| T::around(window.alpha, window.beta)).unwrap_or(T::FULL)
}
