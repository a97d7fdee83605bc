//! The library's measurement of a game's hints, and its table.

use std::fmt::{self, Display};
use std::hash::Hash;

use super::{Measured, Place, measure};
use crate::core::{Budget, Hints};
use crate::search::Hinted;

/// Measures what each of a game's [`Hints`] buys on some positions. Print the result for a table.
///
/// Each row may spend `budget` on each position. Where naive minimax would pass it, or two
/// million nodes, its tree is counted and not run. For a game too large to solve, pass
/// [`Limited`](crate::Limited) positions.
///
/// ```
#[doc = use_coins!(own)]
/// use prunecheck::{Budget, Hints, Score, gains};
///
/// impl Hints for Coins {
///     fn key(&self) -> Option<u64> { Some(self.digits()) }
///     fn banked(&self) -> Score { self.lead }
/// }
///
/// let table = gains(&[Coins::default()], Budget::UNLIMITED);
/// println!("{table}");
/// assert!(table.nodes("+ table").unwrap() < table.nodes("alpha-beta").unwrap());
/// ```
pub fn gains<G: Hints + Eq + Hash>(positions: &[G], budget: Budget) -> Gains {
    let positions = positions.iter().cloned().enumerate();
    let positions =
        positions.map(|(draw, position)| (position, Place { depth: 0, draw, charted: None }));
    Gains(measure::<Hinted<G>>(positions, budget, false))
}

/// The work that each search took. It prints as a table, and `{:#}` adds the details.
///
/// ```
#[doc = use_coins!(own)]
/// use prunecheck::{Budget, Hints, gains};
///
/// impl Hints for Coins {}
///
/// let table = gains(&[Coins::new(&[3, 9, 1])], Budget::UNLIMITED);
/// assert!(table.agree());
/// // The whole tree has 1 + 2 + 4 + 4 positions.
/// assert_eq!(table.nodes("minimax"), Some(11));
/// assert_eq!(table.nodes("no such row"), None);
/// ```
#[derive(Clone, Debug)]
pub struct Gains(pub(crate) Measured);

impl Gains {
    /// Whether every row that finished gave every position the same value, and some two did finish.
    pub fn agree(&self) -> bool {
        self.0.discrepancies.is_empty() && self.0.checked > 0
    }

    /// The nodes that the row of this name took, over all the positions.
    ///
    /// It is `None` if there is no such row. Unwrap it before you compare: `None` is less than any count.
    pub fn nodes(&self, name: &str) -> Option<u64> {
        self.0.row(name).map(|row| row.nodes)
    }
}

impl Display for Gains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
