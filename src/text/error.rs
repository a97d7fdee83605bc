//! Errors that show their place in a file.

use std::fmt::{self, Display, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::core::{ends_line, escaped, line_of, shortened};

/// How many characters of a long line are shown on each side of the marker.
const CONTEXT: usize = 32;

/// What is wrong with a file, and where. Put the file's name and a colon before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
    /// The case, from 1, if the place is in one.
    pub case: Option<usize>,
    /// What was expected, and why.
    pub message: String,
    /// The line before, at and after the place.
    excerpt: Box<[String; 3]>,
}

impl ReadError {
    /// An error about the bytes `span` of `text`.
    pub fn new(text: &str, span: Range<usize>, case: Option<usize>, message: impl Display) -> Self {
        let before = text[..span.start].rsplit(ends_line).next().unwrap_or_default();
        let rest = text[span.start..].split(ends_line).next().unwrap_or_default();
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        let lead = match before.char_indices().nth_back(CONTEXT) {
            Some((start, c)) => format!("…{}", &before[start + c.len_utf8()..]),
            None => before.to_owned(),
        };
        let parts = [lead, shortened(marked, CONTEXT), shortened(after, CONTEXT)];
        Self {
            line: line_of(text, span.start),
            column: before.chars().count() + 1,
            case,
            message: message.to_string(),
            excerpt: Box::new(parts.map(|part| escaped(&part.replace('\t', " ")))),
        }
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, case, message, excerpt } = self;
        let [before, marked, after] = &**excerpt;
        write!(f, "{line}:{column}: ")?;
        if let Some(case) = case {
            write!(f, "case {case}: ")?;
        }
        writeln!(f, "{message}")?;
        writeln!(f, "{line:>5} | {before}{marked}{after}")?;
        write!(
            f,
            "{:gutter$} | {:indent$}",
            "",
            "",
            gutter = line.to_string().len().max(5),
            indent = before.width()
        )?;
        (0..marked.width().max(1)).try_for_each(|_| f.write_char('^'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_marker_stands_under_the_place() {
        let error = ReadError::new("1\r\n2\r３ x\x1b 4\n5", 9..11, Some(2), "no");
        assert_eq!(error.to_string(), "3:3: case 2: no\n    3 | ３ x\\u{1b} 4\n      |    ^^^^^^^");
    }

    #[test]
    fn a_long_line_is_cut_short() {
        let text = format!("{0}x{0}", "1 ".repeat(5000));
        let error = ReadError::new(&text, 10_000..10_001, None, "no");
        let context = "1 ".repeat(16);
        let marker = format!("{}^", " ".repeat(33));
        assert_eq!(
            error.to_string(),
            format!("1:10001: no\n    1 | …{context}x{context}…\n      | {marker}")
        );
    }
}
