//! Whole files of answers.

use super::{AnyCase, AnyGame, Layout};
use crate::core::Score;
use crate::text::{ReadError, Reader, decode};

/// What the judge expects for cases with these values.
pub fn write_answers(layout: &Layout, cases: &[AnyCase], values: &[Score]) -> String {
    let outcomes = cases.iter().zip(values).map(|(case, &value)| case.outcome(value));
    cases.first().map_or_else(String::new, |case| write_outcomes(case.game(), layout, outcomes))
}

/// The same from each case's [outcome](super::Format::outcome). An empty line ends each block, as in
/// the judges' data.
pub fn write_outcomes(
    game: &dyn AnyGame,
    layout: &Layout,
    outcomes: impl Iterator<Item: AsRef<str>>,
) -> String {
    let gap = if *layout == Layout::Plain { "" } else { "\n" };
    let mut text = String::new();
    for (number, outcome) in layout.numbers(usize::MAX).zip(outcomes) {
        let before = if number == 1 && !text.is_empty() { gap } else { "" };
        text.extend([before, &game.label(number), outcome.as_ref(), "\n"]);
    }
    if text.is_empty() { text } else { text + gap }
}

/// Reads the answers to some cases, as leniently as the cases.
pub fn read_answers(
    bytes: &[u8],
    layout: &Layout,
    cases: impl IntoIterator<Item = AnyCase>,
    notes: &mut Vec<String>,
) -> Result<Vec<Score>, ReadError> {
    let text = decode(bytes);
    let (mut reader, mut cases) = (Reader::new(&text), cases.into_iter().peekable());
    let first = cases.peek();
    reader.skip_titles(|mut line| first.is_some_and(|case| case.read_answer(&mut line, 1).is_ok()));
    notes.append(&mut reader.notes);
    let (mut values, mut last) = (Vec::new(), None);
    for (case, number) in cases.zip(layout.numbers(usize::MAX)) {
        reader.begin_case()?;
        values.push(case.read_answer(&mut reader, number)?);
        last = Some((case, number));
    }
    let (mark, mut surplus) = (reader.mark(), reader.fork());
    if last.is_some_and(|(case, last)| case.read_answer(&mut surplus, last + 1).is_ok()) {
        return Err(surplus.error_since(mark, "there are more answers than cases"));
    }
    reader.finish_counted("the last answer")?;
    notes.append(&mut reader.notes);
    Ok(values)
}
