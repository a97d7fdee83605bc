//! Reads numbers and words, whatever lies between them, and remembers where they were.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use super::{Buffer, Dropped, Feed, MAX_CASES, MAX_PROSE, ReadError, is_title, trimmed};
use crate::core::{ends_line, in_quotes, is_invisible, is_space, line_of};

/// This much of a line tells whether it is a title.
const TELLING_BYTES: usize = 4096;
/// A message quotes at most this many characters.
const QUOTED_LENGTH: usize = 32;
/// The short cut for plain numbers looks at this many bytes, which are too few to overflow.
const PLAIN_NUMBER_BYTES: usize = 12;
const AFTER_THE_END: &str = "the text after the end of the data, from";

fn digit(c: char) -> Option<i64> {
    match c {
        '0'..='9' => Some(c as i64 - '0' as i64),
        '０'..='９' => Some(c as i64 - '０' as i64),
        _ => None,
    }
}

/// The number that a token spells. One too large saturates, and so fails every finite range.
fn parse(token: &str) -> Option<i64> {
    if token.len() > MAX_PROSE {
        return None;
    }
    let (sign, digits) = match token.strip_prefix(['-', '−', '－']) {
        Some(digits) => (-1, digits),
        None => (1, token.strip_prefix(['+', '＋']).unwrap_or(token)),
    };
    let size = digits
        .chars()
        .try_fold(0_i64, |size, c| Some(size.saturating_mul(10).saturating_add(digit(c)?)))?;
    (!digits.is_empty()).then_some(sign * size)
}

/// What is to be said of a token that is missing, or is not what it looks like.
fn damage(token: &str) -> Option<&'static str> {
    if token.is_empty() {
        Some("")
    } else if token.contains('\0') {
        Some("; the file is binary, UTF-32, or UTF-16 without a byte-order mark: save it as UTF-8")
    } else if token.contains(char::REPLACEMENT_CHARACTER) {
        Some(", which holds bytes that are not text: save the file as UTF-8")
    } else {
        token.contains(is_invisible).then_some(", which has an invisible character inside")
    }
}

fn quoted(text: &str) -> String {
    in_quotes(text, QUOTED_LENGTH)
}

/// A cursor over a file's tokens.
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    /// The token read last. Reading goes on from its end.
    last: Range<usize>,
    case: Option<usize>,
    /// What was ignored, for the user to be told.
    pub notes: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Starts at the top. A DOS end mark at the bottom is dropped.
    pub fn new(text: &'a str) -> Self {
        Self::over(Buffer::whole(trimmed(text)))
    }

    /// The same, on text that comes at least `piece` bytes at a time. It holds little more than one case.
    pub fn streaming(feed: Feed<'a>, piece: usize) -> Self {
        let mut reader = Self::over(Buffer::fed(feed, piece));
        reader.take(0..0);
        reader
    }

    fn over(buffer: Buffer<'a>) -> Self {
        Self { buffer, last: 0..0, case: None, notes: Vec::new() }
    }

    /// Loads all the rest, so that it can be [forked](Self::fork).
    pub fn load_all(&mut self) {
        while self.buffer.load() {}
    }

    /// A second cursor over what is loaded, to try one reading and go back for another.
    pub fn fork(&self) -> Reader<'_> {
        let mut buffer = Buffer::whole(self.text());
        buffer.dropped = self.buffer.dropped;
        Reader { buffer, last: self.last.clone(), case: self.case, notes: Vec::new() }
    }

    /// Steps over the titles above the data. `is_data` gets a reader at each line that looks like
    /// a title, and can say that the data starts there after all.
    pub fn skip_titles(&mut self, is_data: impl Fn(Reader) -> bool) {
        let first = self.peek().start;
        let mut titles = 0;
        while !self.at_end() {
            let start = self.peek().start;
            let line = self.line_from(start);
            let (end, is_title) = (start + line.len(), is_title(line));
            let is_title = is_title && end - first <= MAX_PROSE;
            // The buffer may end inside the line. Load more, unless a long start of it is data.
            let needs_more = is_title || line.len() < TELLING_BYTES;
            if end == self.text().len() && needs_more && self.buffer.load() {
                continue;
            } else if !is_title || is_data(self.fork()) {
                break;
            }
            self.take(start..end);
            titles += 1;
        }
        match titles {
            0 => {}
            1 => self.note_ignored(first, "the title"),
            _ => self.note_ignored(first, format_args!("{titles} lines of titles, from")),
        }
    }

    /// Counts a new case, for errors to name. A [mark](Self::mark) from before it no longer holds.
    pub fn begin_case(&mut self) -> Result<(), ReadError> {
        let dropped = self.buffer.drop_before(self.last.start);
        self.last = self.last.start - dropped..self.last.end - dropped;
        let case = self.case.map_or(1, |case| case + 1);
        self.case = Some(case);
        if case > MAX_CASES {
            return Err(self
                .error_at(self.peek(), format_args!("a file may hold at most {MAX_CASES} cases")));
        }
        Ok(())
    }

    /// Later errors name no case.
    pub fn end_cases(&mut self) {
        self.case = None;
    }

    /// Whether only white space is left.
    pub fn at_end(&self) -> bool {
        self.peek().is_empty()
    }

    /// Whether the token read last was the last on its line.
    pub fn at_line_end(&self) -> bool {
        self.at_end() || self.text()[self.last.end..self.peek().start].contains(ends_line)
    }

    /// The line on which the next token stands, from that token on.
    pub fn peek_line(&self) -> &str {
        self.line_from(self.peek().start)
    }

    /// The next token, if it is a number. It is not consumed.
    pub fn peek_number(&self) -> Option<i64> {
        parse(&self.text()[self.peek()])
    }

    /// Reads `what`, a whole number in `range`. A range that ends at `i64::MAX` has no end.
    #[inline]
    pub fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<i64>,
    ) -> Result<i64, ReadError> {
        match self.peek_plain_number() {
            Some((span, number)) if range.contains(&number) => {
                self.take(span);
                Ok(number)
            }
            _ => self.any_number(&what, &range),
        }
    }

    /// The next token, if it is as nearly all are: a few unpadded ASCII digits between ASCII spaces.
    #[inline]
    fn peek_plain_number(&self) -> Option<(Range<usize>, i64)> {
        let rest = self.text().as_bytes()[self.last.end..].trim_ascii_start();
        let (start, mut number) = (self.text().len() - rest.len(), 0);
        for (length, &byte) in rest.iter().enumerate().take(PLAIN_NUMBER_BYTES) {
            match byte {
                b'0'..=b'9' if length == 0 || number > 0 => {
                    number = number * 10 + i64::from(byte - b'0');
                }
                _ => return byte.is_ascii_whitespace().then_some((start..start + length, number)),
            }
        }
        None
    }

    fn any_number(
        &mut self,
        what: &dyn Display,
        range: &RangeInclusive<i64>,
    ) -> Result<i64, ReadError> {
        let previous = self.advance();
        match parse(self.token()) {
            Some(number) if range.contains(&number) && !self.continues_number(previous.clone()) => {
                Ok(number)
            }
            parsed => Err(self.bad_number(what, range, parsed, previous)),
        }
    }

    /// Reads one of `words`, and gives its place among them.
    pub fn word(&mut self, words: &[&str]) -> Result<usize, ReadError> {
        self.advance();
        // Full-width letters, digits and punctuation lie at a fixed distance from their ASCII forms.
        let narrow =
            |c: char| if matches!(c, '！'..='～') { c as u32 - 0xfee0 } else { c as u32 };
        let found = words
            .iter()
            .position(|word| self.token().chars().map(narrow).eq(word.chars().map(u32::from)));
        found.ok_or_else(|| {
            let words: Vec<String> = words.iter().map(|word| quoted(word)).collect();
            self.error(format_args!("expected {}, {}", words.join(" or "), self.found()))
        })
    }

    /// Reads `what`, a token of digits, and gives each of them.
    pub fn digits(&mut self, what: &str) -> Result<Vec<u8>, ReadError> {
        self.advance();
        let digits = self.token().chars().map(|c| digit(c).map(|digit| digit as u8));
        digits.collect::<Option<Vec<u8>>>().filter(|digits| !digits.is_empty()).ok_or_else(|| {
            let why = damage(self.token()).unwrap_or(", which is not digits alone");
            self.error(format_args!("expected {what}, {}{why}", self.found()))
        })
    }

    /// Steps over what is left of the line.
    pub fn skip_line(&mut self) {
        while !self.at_line_end() {
            self.advance();
        }
    }

    /// Where the next token starts, for [`error_since`](Self::error_since).
    pub fn mark(&self) -> usize {
        self.peek().start
    }

    /// An error about the token read last.
    pub fn error(&self, message: impl Display) -> ReadError {
        self.error_at(self.last.clone(), message)
    }

    /// An error about all that was read since a [`mark`](Self::mark).
    pub fn error_since(&self, mark: usize, message: impl Display) -> ReadError {
        self.error_at(mark..self.last.end, message)
    }

    /// Ends a file whose length was declared. Text below is ignored, but another number means
    /// that the declaration was wrong, and is refused.
    pub fn finish_counted(&mut self, declared: impl Display) -> Result<(), ReadError> {
        self.end_cases();
        if self.text()[self.peek()].starts_with(char::is_numeric) || self.peek_number().is_some() {
            self.advance();
            return Err(self.error(format_args!(
                "expected the end of the file after {declared}, {}",
                self.found()
            )));
        }
        self.ignore_rest();
        Ok(())
    }

    /// Whether a file of no declared length ends here. Text below is ignored, if no data follows it.
    /// `is_data` is as for [`skip_titles`](Self::skip_titles).
    pub fn is_finished(&mut self, is_data: impl Fn(Reader) -> bool) -> Result<bool, ReadError> {
        let next = self.peek();
        if self.peek_number().is_none() {
            let notes = self.notes.len();
            self.skip_titles(is_data);
            self.notes.truncate(notes);
        }
        match (self.mark() == next.start, self.at_end()) {
            (true, is_finished) => return Ok(is_finished),
            (false, true) => self.note_ignored(next.start, AFTER_THE_END),
            (false, false) => return Err(self.error_at(next, "text stands between two cases")),
        }
        Ok(true)
    }

    /// Ignores what is left, with a note.
    pub fn ignore_rest(&mut self) {
        if !self.at_end() {
            self.note_ignored(self.peek().start, AFTER_THE_END);
        }
    }

    fn note_ignored(&mut self, start: usize, what: impl Display) {
        let number = self.buffer.dropped.lines + line_of(self.text(), start);
        let line = quoted(self.line_from(start).trim_end());
        self.notes.push(format!("line {number}: ignored {what} {line}"));
    }

    #[inline]
    fn text(&self) -> &str {
        &self.buffer.text
    }

    fn line_from(&self, start: usize) -> &str {
        self.text()[start..].split(ends_line).next().unwrap_or_default()
    }

    /// Moves past a span, and sees to it that the next token is loaded.
    #[inline]
    fn take(&mut self, span: Range<usize>) {
        self.last = span;
        while self.last.end >= self.buffer.safe_end {
            self.buffer.load();
        }
        // A title may have ended in white space that the end of the file has now taken off.
        self.last.end = self.last.end.min(self.text().len());
    }

    #[inline]
    fn peek(&self) -> Range<usize> {
        let rest = self.text()[self.last.end..].trim_ascii_start().trim_start_matches(is_space);
        let start = self.text().len() - rest.len();
        // An invisible character inside a token does not split it, since a person sees one token.
        let token = rest.find(char::is_whitespace).map_or(rest, |end| &rest[..end]);
        start..start + token.trim_end_matches(is_invisible).len()
    }

    #[inline]
    fn advance(&mut self) -> Range<usize> {
        let previous = self.last.clone();
        self.take(self.peek());
        previous
    }

    fn token(&self) -> &str {
        &self.text()[self.last.clone()]
    }

    /// Whether the token is the second half of a number with a space in it, such as "1 000".
    /// Only a leading zero gives that away: "1 500" reads as two numbers.
    #[inline]
    fn continues_number(&self, previous: Range<usize>) -> bool {
        let padded = |token: &str| token.starts_with(['0', '０']);
        padded(self.token())
            && self.token().chars().count() == 3
            && parse(&self.text()[previous.clone()]).is_some()
            && !padded(&self.text()[previous.clone()])
            && !self.text()[previous.end..self.last.start].contains(ends_line)
    }

    #[cold]
    fn bad_number(
        &self,
        what: &dyn Display,
        range: &RangeInclusive<i64>,
        parsed: Option<i64>,
        previous: Range<usize>,
    ) -> ReadError {
        let token = self.token();
        let range = match (range.start(), range.end()) {
            (least, &i64::MAX) => format!("{least} or more"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        let why = if parsed.is_some() && self.continues_number(previous) {
            "; write a number without spaces between its thousands"
        } else if parsed.is_some() {
            ""
        } else if let Some(why) = damage(token) {
            why
        } else if token.contains([',', ';']) {
            "; numbers are whole, and only white space stands between them"
        } else {
            ", which is not a whole number"
        };
        self.error(format_args!("expected {what} ({range}), {}{why}", self.found()))
    }

    fn found(&self) -> String {
        match self.token() {
            "" if self.text().is_empty() => "but the file is empty".to_owned(),
            "" => "but the file ends here".to_owned(),
            token => format!("found {}", quoted(token)),
        }
    }

    fn error_at(&self, span: Range<usize>, message: impl Display) -> ReadError {
        let mut error = ReadError::new(self.text(), span, self.case, message);
        let Dropped { lines, columns } = self.buffer.dropped;
        error.column += if error.line == 1 { columns } else { 0 };
        error.line += lines;
        error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str) -> Result<Vec<i64>, String> {
        let mut reader = Reader::new(text);
        let mut numbers = vec![reader.number("n", -999..=999).map_err(|error| error.message)?];
        while !reader.at_end() {
            numbers.push(reader.number("n", -999..=999).map_err(|error| error.message)?);
        }
        Ok(numbers)
    }

    #[test]
    fn what_pasting_brings_along_changes_nothing() {
        for text in [
            "12 -3 0",
            "\u{200b}１２\u{3000}−３\u{200b}\u{a0}\t0\r\n\u{1a}",
            "+12\r-3\u{2028}00",
            "012\n-3\n000",
        ] {
            assert_eq!(numbers(text), Ok(vec![12, -3, 0]), "{text:?}");
        }
        assert_eq!(numbers("001 002"), Ok(vec![1, 2]));
    }

    #[test]
    fn a_damaged_number_is_refused_with_its_cause() {
        for (text, cause) in [
            ("1O0", "found \"1O0\", which is not a whole number"),
            ("1.0", "not a whole number"),
            ("-", "not a whole number"),
            ("²", "not a whole number"),
            ("1\u{1a}2", "\\u{1a}"),
            ("1,000", "only white space"),
            ("1\u{200b}0", "invisible character"),
            ("1\u{a0}000", "thousands"),
            ("1\0", "byte-order mark"),
            ("1\u{fffd}", "not text"),
            ("", "the file is empty"),
        ] {
            assert!(
                numbers(text).is_err_and(|message| message.contains(cause)),
                "{text:?}: {:?}",
                numbers(text)
            );
        }
        assert_eq!(
            numbers("18446744073709551617").unwrap_err(),
            "expected n (-999 to 999), found \"18446744073709551617\""
        );
    }

    #[test]
    fn the_short_cut_for_plain_numbers_changes_nothing() {
        let pieces = ["", "0", "7", "00", "99999999999", " ", "\n", "\u{b}", "\u{200b}", "５", "-"];
        let longer = |texts: Vec<String>, _| {
            texts.iter().flat_map(|text| pieces.map(|piece| format!("{text}{piece}"))).collect()
        };
        for text in (0..4).fold(vec!["1 ".to_owned()], longer) {
            let mut quick = Reader::over(Buffer::whole(&text));
            let mut slow = Reader::over(Buffer::whole(&text));
            for range in [0..=9, 1..=i64::MAX, 0..=9] {
                let number = slow.any_number(&"n", &range);
                assert_eq!(
                    (quick.number("n", range), &quick.last),
                    (number, &slow.last),
                    "{text:?}"
                );
            }
        }
    }

    #[test]
    fn a_range_is_named_as_a_person_would() {
        let message = |range| Reader::new("-1").number("n", range).unwrap_err().message;
        assert_eq!(message(0..=i64::MAX), "expected n (0 or more), found \"-1\"");
        assert_eq!(message(0..=0), "expected n (0), found \"-1\"");
    }

    #[test]
    fn what_is_ignored_is_noted() {
        let mut reader = Reader::new("\nSample Input\n4\nSample Output\n7");
        reader.skip_titles(|_| false);
        assert_eq!(reader.number("n", 4..=4), Ok(4));
        assert_eq!(reader.finish_counted("it"), Ok(()));
        assert_eq!(
            reader.notes,
            [
                "line 2: ignored the title \"Sample Input\"",
                "line 4: ignored the text after the end of the data, from \"Sample Output\""
            ]
        );
        let mut reader = Reader::new("Input\n```\n4");
        reader.skip_titles(|_| false);
        assert_eq!(reader.notes, ["line 1: ignored 2 lines of titles, from \"Input\""]);
    }

    #[test]
    fn numbers_past_a_declared_end_are_refused() {
        for text in ["5", "-5", "5x"] {
            assert!(Reader::new(text).finish_counted("it").is_err());
        }
    }

    #[test]
    fn words_may_be_full_width() {
        let mut reader = Reader::new("１： b");
        assert_eq!(reader.word(&["0:", "1:"]), Ok(1));
        assert!(!reader.at_line_end());
        assert_eq!(
            reader.word(&["A", "B"]).unwrap_err().message,
            "expected \"A\" or \"B\", found \"b\""
        );
        assert_eq!(
            reader.word(&["A"]).unwrap_err().message,
            "expected \"A\", but the file ends here"
        );
    }

    #[test]
    fn the_number_of_cases_is_limited() {
        let mut reader = Reader::new("1");
        assert!((0..MAX_CASES).all(|_| reader.begin_case().is_ok()));
        assert_eq!(reader.begin_case().unwrap_err().case, Some(MAX_CASES + 1));
    }
}
