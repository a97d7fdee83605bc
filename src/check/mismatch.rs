//! A failed check, as its reader sees it.

use std::fmt::{self, Debug, Display};

use crate::core::{Discrepancy, Game, NO_LIMIT, Number, Told, Verdict};

/// Why a [`Check`](super::Check) did not pass.
///
/// `Display` says what happened and what to do next, and with `{:#}` all that is known. `Debug`
/// prints the same, so `unwrap` and `?` in a test both read well. The position is shown by its own
/// `Debug`, in which nested arrays are drawn as a board.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Check, Number, Verdict};
///
/// // This solver forgets the coins that are left. One of them is enough to show that.
/// let mismatch = Check::new(Coins::default()).cases(50).run(|coins, _| coins.lead).unwrap_err();
/// let shrunk = mismatch.position();
/// assert_eq!((shrunk.row.len(), mismatch.moves().len()), (1, 7));
/// assert_eq!(mismatch.verdict(), Some(Verdict::WrongAnswer));
/// assert_eq!(mismatch.actual(), Some(Number::from(shrunk.lead)));
/// assert_eq!(mismatch.expected(), Some(Number::from(shrunk.lead - shrunk.row[0])));
/// ```
pub struct Mismatch<G: Game>(pub(crate) Box<Details<G>>);

pub struct Details<G: Game> {
    pub position: G,
    pub moves: Vec<G::Move>,
    pub depth: u32,
    pub failure: Option<Discrepancy>,
    pub told: Told,
}

impl<G: Game> Mismatch<G> {
    /// What was wrong, or `None` if what was asked for could not be compared.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.failure.as_ref().map(|failure| failure.verdict)
    }

    /// The shrunk position.
    pub fn position(&self) -> &G {
        &self.0.position
    }

    /// The moves that lead to the position from its start.
    pub fn moves(&self) -> &[G::Move] {
        &self.0.moves
    }

    /// The depth that the position was searched to, if the check has one.
    pub fn depth(&self) -> Option<u32> {
        Some(self.0.depth).filter(|&depth| depth != NO_LIMIT)
    }

    /// The true value in the solver's view, if a value or a move was wrong.
    pub fn expected(&self) -> Option<Number> {
        self.0.failure.as_ref()?.expected.number()
    }

    /// The value that the solver gave, or what the wrong move that it chose is worth.
    pub fn actual(&self) -> Option<Number> {
        self.0.failure.as_ref()?.actual.number()
    }
}

impl<G: Game + Debug> Display for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Told { message, details, .. } = &self.0.told;
        f.write_str(if f.alternate() { details } else { message })
    }
}

impl<G: Game + Debug> Debug for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<G: Game + Debug> std::error::Error for Mismatch<G> {}
