//! A line a case: the columns played, and perhaps the score for the side to move.

use super::{COLUMNS, ConnectFour, Rack};
use crate::contest::{Format, Layout, Limits};
use crate::core::{Game, Score, Window};
use crate::games::write_line;
use crate::text::{ReadError, Reader};

/// An empty line is skipped, so the empty board needs a spelling.
const EMPTY_BOARD: u8 = 0;
/// No way of scoring by the stones played goes beyond this.
const MOST_SCORE: i64 = 21;
/// A longer number in a title could be some moves.
const LONGEST_IN_A_TITLE: usize = 3;

impl ConnectFour {
    pub(super) fn moves_in_digits(&self) -> String {
        match &self.played[..] {
            [] => EMPTY_BOARD.to_string(),
            played => played.iter().map(|column| char::from(b'1' + column)).collect(),
        }
    }

    /// Turns the first player's view of a value into that of the side to move, and back.
    fn turned(&self, value: Score) -> Score {
        if self.played.len().is_multiple_of(2) { value } else { -value }
    }

    /// Reads the score on a case's line, and steps over whatever follows it.
    fn read_stated(&self, reader: &mut Reader) -> Result<Score, ReadError> {
        let score = reader.number("a score", -MOST_SCORE..=MOST_SCORE)?;
        // `1 2 3 4` could be the move 1 with a score and more, but nobody means it so.
        let is_column = |number: i64| (1..=COLUMNS as i64).contains(&number);
        if is_column(score) && !reader.at_line_end() && reader.peek_number().is_some_and(is_column)
        {
            return Err(reader.error("write the moves with no spaces between them, such as 4455"));
        }
        reader.skip_line();
        Ok(self.turned(score as Score))
    }
}

impl Format for ConnectFour {
    const BOUNDARIES: &'static str = include_str!("boundaries.in");
    const IS_BY_LINES: bool = true;

    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError> {
        loop {
            reader.begin_case()?;
            let mut case = read_moves(reader, limits)?;
            if !reader.at_line_end() {
                case.stated = Some(case.read_stated(reader)?);
            }
            each(case);
            if reader.is_finished(|line| Self::may_be_a_case(line.peek_line()))? {
                return Ok(Layout::Plain);
            }
        }
    }

    /// Such as `44 wins` or `Moves: 4455`, but not `1. Openings` or `Connect 4`.
    fn may_be_a_case(line: &str) -> bool {
        let first = line.split_whitespace().next().unwrap_or_default();
        let mut numbers = line.split(|c: char| !c.is_ascii_digit());
        is_columns(first.trim_end_matches([':', ',', ';']))
            || numbers.any(|number| number.len() > LONGEST_IN_A_TITLE && is_columns(number))
    }

    fn frame(_: u64) -> (String, &'static str) {
        (String::new(), "")
    }

    fn write(&self, text: &mut String) {
        write_line(text, format_args!("{}", self.moves_in_digits()));
    }

    fn stated(&self) -> Option<Score> {
        self.stated
    }

    fn told_apart(&self) -> Window {
        if self.weak { Window { alpha: -1, beta: 1 } } else { Window::FULL }
    }

    fn outcome(&self, value: Score) -> String {
        format!("{} {}", self.moves_in_digits(), self.turned(value))
    }

    fn read_answer(&self, reader: &mut Reader, _: usize) -> Result<Score, ReadError> {
        reader.word(&[&self.moves_in_digits()])?;
        if reader.at_line_end() {
            return Err(reader.error("expected a score after the moves, on the same line"));
        }
        let score = reader.number("a score", (-Score::MAX).into()..=Score::MAX.into())?;
        // More may follow, such as a count of nodes.
        reader.skip_line();
        Ok(self.turned(score as Score))
    }
}

fn is_columns(word: &str) -> bool {
    let is_column = |digit: u8| (1..=COLUMNS).contains(&digit.wrapping_sub(b'0').into());
    !word.is_empty() && word.bytes().all(is_column)
}

fn read_moves(reader: &mut Reader, limits: Limits) -> Result<ConnectFour, ReadError> {
    let digits = reader.digits("the columns played, such as 4455")?;
    if digits == [EMPTY_BOARD] && limits == Limits::Product {
        return Ok(ConnectFour::default());
    }
    let mut rack = Rack::default();
    for (number, &digit) in (1..).zip(&digits) {
        let refused = |why: &str| Err(reader.error(format_args!("move {number} {why}")));
        let Some(column) = usize::from(digit).checked_sub(1).filter(|&at| at < COLUMNS) else {
            return refused(&format!("is in column {digit}, but the columns are 1 to {COLUMNS}"));
        };
        if rack.landing(column).is_none() {
            return refused(&format!("is in column {digit}, which is full"));
        }
        rack = rack.play(&column);
        if rack.is_over() {
            let end = if rack.winner.is_some() { "makes four in a row" } else { "fills the board" };
            return refused(&format!("{end}, so the game is over"));
        }
    }
    Ok(ConnectFour::default().with(digits.iter().map(|digit| digit - 1)))
}
