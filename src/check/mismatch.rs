//! A failed check, as its reader sees it.

use std::fmt::{self, Debug, Display};

use super::walk::Walk;
use crate::campaign::{Discrepancy, Verdict};
use crate::game::{Game, Limited, Score};

/// Why a [`Check`](super::Check) did not pass.
///
/// `Debug` prints the same message as `Display`, so `unwrap` and `?` in a test both read well.
/// The position is shown by its own `Debug`: implement that by hand to see a board.
pub struct Mismatch<G: Game>(Box<Details<G>>);

struct Details<G: Game> {
    walk: Walk<G>,
    seed: u64,
    /// How the position failed, or else how many were skipped when none was compared.
    failure: Result<Discrepancy, u64>,
}

impl<G: Game> Mismatch<G> {
    pub(super) fn at(walk: Walk<G>, failure: Discrepancy, seed: u64) -> Self {
        Self(Box::new(Details { walk, seed, failure: Ok(failure) }))
    }

    pub(super) fn nothing_compared(start: Limited<G>, skipped: u64, seed: u64) -> Self {
        Self(Box::new(Details { walk: Walk::at(start), seed, failure: Err(skipped) }))
    }

    pub(super) fn noting(mut self, note: &str) -> Self {
        self.0.failure = self.0.failure.map(|failure| failure.noting(note));
        self
    }

    /// Whether the answer has the right size and the wrong sign.
    pub(super) fn is_negated(&self) -> bool {
        let Ok(failure) = &self.0.failure else { return false };
        failure
            .expected
            .parse()
            .is_ok_and(|value: Score| value.wrapping_neg().to_string() == failure.actual)
    }

    /// What was wrong, or `None` if no position could be compared.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.failure.as_ref().ok().map(|failure| failure.verdict)
    }

    /// The shrunk position.
    pub fn position(&self) -> &G {
        &self.0.walk.end.position
    }

    /// The moves that lead to the position from the start.
    pub fn moves(&self) -> &[G::Move] {
        &self.0.walk.moves
    }

    /// The depth that the position was searched to, if the check has one.
    pub fn depth(&self) -> Option<u32> {
        Some(self.0.walk.end.depth).filter(|&depth| depth != u32::MAX)
    }
}

impl<G: Game + Debug> Display for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failure = match &self.0.failure {
            Ok(failure) => failure,
            Err(0) => {
                return f
                    .write_str("nothing was compared: there were no cases, or no move to search");
            }
            Err(skipped) => {
                return write!(
                    f,
                    "nothing was compared: all {skipped} positions are too large for the reference. Limit the search with `.depth(…)`, or raise `.budget(…)`"
                );
            }
        };
        writeln!(f, "{} (seed {})", failure.verdict, self.0.seed)?;
        writeln!(
            f,
            "  position: {}",
            format!("{:?}", self.position()).replace('\n', "\n            ")
        )?;
        writeln!(f, "  after:    {:?}", self.moves())?;
        writeln!(f, "  to move:  {}", self.position().side_to_move())?;
        if let Some(depth) = self.depth() {
            writeln!(f, "  depth:    {depth}")?;
        }
        write!(f, "  expected: {}\n  actual:   {}", failure.expected, failure.actual)?;
        failure.notes.iter().try_for_each(|note| write!(f, "\n  note:     {note}"))
    }
}

impl<G: Game + Debug> Debug for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<G: Game + Debug> std::error::Error for Mismatch<G> {}
