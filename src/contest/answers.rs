//! Whole files of answers.

use std::borrow::Borrow;

use super::{Format, Layout};
use crate::game::Score;
use crate::text::{ReadError, Reader, decode};

/// What the judge expects for cases with these values.
pub fn write_answers<P: Format>(layout: &Layout, cases: &[P], values: &[Score]) -> String {
    write_outcomes::<P>(layout, cases.iter().zip(values).map(|(case, &value)| case.outcome(value)))
}

/// The same from each case's [outcome](Format::outcome). An empty line ends each block, as in
/// the judges' data.
pub fn write_outcomes<P: Format>(
    layout: &Layout,
    outcomes: impl Iterator<Item: AsRef<str>>,
) -> String {
    let gap = if *layout == Layout::Plain { "" } else { "\n" };
    let mut text = String::new();
    for (number, outcome) in layout.numbers(usize::MAX).zip(outcomes) {
        let before = if number == 1 && !text.is_empty() { gap } else { "" };
        text.extend([before, &P::label(number), outcome.as_ref(), "\n"]);
    }
    if text.is_empty() { text } else { text + gap }
}

/// Reads the answers to some cases, as leniently as the cases.
pub fn read_answers<P: Format>(
    bytes: &[u8],
    layout: &Layout,
    cases: impl IntoIterator<Item: Borrow<P>>,
    notes: &mut Vec<String>,
) -> Result<Vec<Score>, ReadError> {
    let text = decode(bytes);
    let (mut reader, mut cases) = (Reader::new(&text), cases.into_iter().peekable());
    let first = cases.peek().map(Borrow::borrow);
    reader.skip_titles(|mut line| first.is_some_and(|case| case.read_answer(&mut line, 1).is_ok()));
    notes.append(&mut reader.notes);
    let (mut values, mut last) = (Vec::new(), None);
    for (case, number) in cases.zip(layout.numbers(usize::MAX)) {
        reader.begin_case()?;
        values.push(case.borrow().read_answer(&mut reader, number)?);
        last = Some((case, number));
    }
    let (mark, mut surplus) = (reader.mark(), reader.fork());
    if last.is_some_and(|(case, last)| case.borrow().read_answer(&mut surplus, last + 1).is_ok()) {
        return Err(surplus.error_since(mark, "there are more answers than cases"));
    }
    reader.finish_counted("the last answer")?;
    notes.append(&mut reader.notes);
    Ok(values)
}
