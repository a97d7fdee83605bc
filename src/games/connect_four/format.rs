//! A line a case: the columns played, and perhaps the score for the side to move.

use super::{COLUMNS, ConnectFour, Rack};
use crate::contest::{Format, Layout, Limits};
use crate::game::{Game, Score};
use crate::games::write_line;
use crate::search::Window;
use crate::text::{ReadError, Reader};

/// An empty line is skipped, so the empty board needs a spelling.
const EMPTY_BOARD: u8 = 0;
/// No way of scoring by the stones played goes beyond this.
const MOST_SCORE: i64 = 21;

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

    /// Reads a score, and steps over whatever follows it, such as a count of nodes.
    fn read_score(&self, reader: &mut Reader, most: i64) -> Result<Score, ReadError> {
        let score = reader.number("a score", -most..=most)?;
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
                case.stated = Some(case.read_score(reader, MOST_SCORE)?);
            }
            each(case);
            if reader.is_finished()? {
                return Ok(Layout::Plain);
            }
        }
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
        self.read_score(reader, Score::MAX.into())
    }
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
