//! How a game's cases and answers are written.

use super::{Layout, Limits};
use crate::cases::Drawing;
use crate::core::{Score, Window};
use crate::text::{ReadError, Reader};

/// A judge's format, which completes a shipped game. [`Played`](crate::games::Played) makes one of bare rules.
pub trait Format: Drawing {
    /// A file of a sample, and then of cases at the edges of the statement's limits.
    const BOUNDARIES: &'static str;
    /// Whether some judges wrap the format in blocks.
    const HAS_BLOCKS: bool = false;
    /// Whether each case and each answer is one line, on which more may follow an answer.
    const IS_BY_LINES: bool = false;

    /// Reads a file from below its title, and hands over each case.
    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError>;

    /// Whether a line that looks like a title may be meant as a case. It is then read or refused.
    fn may_be_a_case(_line: &str) -> bool {
        false
    }

    /// What stands before and after this many cases in a file.
    fn frame(cases: u64) -> (String, &'static str) {
        (format!("{cases}\n"), "")
    }

    /// Appends the case in the judge's format.
    fn write(&self, text: &mut String);

    /// The value that the input itself gave for the case. It is not written back.
    fn stated(&self) -> Option<Score> {
        None
    }

    /// The values that the judge's output tells apart.
    fn told_apart(&self) -> Window {
        Window::FULL
    }

    /// A value as far as the judge's output shows it: one beyond an edge counts as the edge.
    fn printed(&self, value: Score) -> Score {
        let Window { alpha, beta } = self.told_apart();
        i64::from(value).clamp(alpha, beta) as Score
    }

    /// What the judge's line for case `number`, from 1, starts with.
    fn label(_number: usize) -> String {
        String::new()
    }

    /// The rest of that line.
    fn outcome(&self, value: Score) -> String {
        value.to_string()
    }

    /// The whole line.
    fn answer(&self, value: Score, number: usize) -> String {
        Self::label(number) + &self.outcome(value)
    }

    /// Reads the judge's line for case `number`, and gives a value that prints as it does.
    fn read_answer(&self, reader: &mut Reader, _number: usize) -> Result<Score, ReadError> {
        reader
            .number("an answer", Score::MIN.into()..=Score::MAX.into())
            .map(|value| value as Score)
    }
}
