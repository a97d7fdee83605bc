//! How a game's cases and answers are written.

use super::{Layout, Limits};
use crate::cases::{Case, Drawing};
use crate::game::Score;
use crate::search::Window;
use crate::text::{ReadError, Reader};

/// A game with all that the commands use. [`Played`](crate::games::Played) makes one of bare rules.
pub trait Problem: Format + Drawing {}

impl<P: Format + Drawing> Problem for P {}

/// A judge's format.
pub trait Format: Case {
    /// A file of a sample, and then of cases at the edges of the statement's limits.
    const BOUNDARIES: &'static str;
    /// The values that the judge's output tells apart: one at or beyond an edge prints as the edge.
    const PRINTED: Window = Window::FULL;
    /// Whether some judges wrap the format in blocks.
    const HAS_BLOCKS: bool = false;

    /// Reads a file from below its title, and hands over each case.
    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError>;

    /// What stands before and after this many cases in a file.
    fn frame(cases: u64) -> (String, &'static str) {
        (format!("{cases}\n"), "")
    }

    /// Appends the case in the judge's format.
    fn write(&self, text: &mut String);

    /// The judge's line for case `number`, from 1.
    fn answer(value: Score, _number: usize) -> String {
        value.to_string()
    }

    /// Reads the judge's line for case `number`, and gives a value that prints as it does.
    fn read_answer(reader: &mut Reader, _number: usize) -> Result<Score, ReadError> {
        reader
            .number("an answer", Score::MIN.into()..=Score::MAX.into())
            .map(|value| value as Score)
    }
}
