//! What each technique buys: a ladder that adds one at a time, and an ablation that drops one.

mod measure;
#[cfg(feature = "harness")]
mod positions;
mod table;
mod tally;

use std::fmt::{self, Display};
use std::hash::Hash;

pub use measure::measure;
#[cfg(feature = "harness")]
pub use positions::countable_ladders;
pub use table::{Basis, Growth, Measured, Row, Section};

use crate::game::Hints;
use crate::search::{Budget, Hinted};

/// Measures what each of a game's [`Hints`] buys on some positions. Print the result for a table.
///
/// Each row may spend `budget` on each position. Where naive minimax would pass it, or two
/// million nodes, its tree is counted and not run. For a game too large to solve, pass
/// [`Limited`](crate::Limited) positions.
pub fn gains<G: Hints + Eq + Hash>(positions: &[G], budget: Budget) -> Gains {
    let positions = positions.iter().map(|position| (position.clone(), 0));
    Gains(measure::<Hinted<G>>(positions, budget, false))
}

/// The work that each solver and each technique took. It prints as a table.
#[derive(Clone, Debug)]
pub struct Gains(Measured);

impl Gains {
    /// Whether every row that finished gave every position the same value, and some two did finish.
    pub fn agree(&self) -> bool {
        self.0.discrepancies.is_empty() && self.0.checked > 0
    }
}

impl Display for Gains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
