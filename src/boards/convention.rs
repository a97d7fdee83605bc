//! The ways in which people write a move.

use super::{AnyBoard, BoardMove, BuiltIn, Cell};
use crate::core::{Model, listed};

/// Where the move stands in a reply.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shape {
    #[default]
    Alone,
    /// Its numbers have quotes or words around them.
    Text,
    BeforeMore,
    AfterMore,
    /// A cell is one number, counted row by row.
    Index,
    /// As in books: `d3` for a cell, and `Nf3` in chess.
    Algebraic,
}

/// The default is ours.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Convention {
    shape: Shape,
    is_from_one: bool,
    is_swapped: bool,
    /// With gravity, the rows that it is given. Without, the row of its move.
    is_bottom_first: bool,
}

impl Convention {
    /// All but ours, with those that differ least first.
    pub fn others(game: &BuiltIn) -> Vec<Self> {
        use Shape::{AfterMore, Algebraic, Alone, BeforeMore, Index, Text};
        let shapes = [Alone, BeforeMore, AfterMore, Text, Index, Algebraic];
        let habits = match game.model {
            Model::Chess => vec![0],
            Model::ConnectFour => vec![0, 1, 4, 5],
            _ => Vec::from_iter(0..8),
        };
        let with = |shape, habits: u8| Self {
            shape,
            is_from_one: habits & 1 != 0,
            is_swapped: habits & 2 != 0,
            is_bottom_first: habits & 4 != 0,
        };
        let mut all = Vec::from_iter(
            shapes.iter().flat_map(|&shape| habits.iter().map(move |&it| with(shape, it))),
        );
        all.sort_by_key(|convention| convention.habits(game).len());
        all.split_off(1)
    }

    /// How it differs from ours, to follow "if".
    pub fn advice(self, game: &BuiltIn) -> String {
        listed(&Vec::from_iter(self.habits(game).into_iter().map(String::from)), "and")
    }

    fn habits(self, game: &BuiltIn) -> Vec<&'static str> {
        let shape = match self.shape {
            Shape::Alone => "",
            Shape::Text => "it gives them as text, and not as numbers",
            Shape::BeforeMore => "the move is only the first part of its reply",
            Shape::AfterMore => "the move is only the last part of its reply",
            Shape::Index => "it gives a cell as one number",
            Shape::Algebraic => "it writes them as a book does",
        };
        let rows = match game.model {
            Model::ConnectFour => "it is given the bottom row first. Turn the board over for it",
            _ => "it counts rows from the bottom",
        };
        let habits = [
            (self.shape != Shape::Alone, shape),
            (self.is_from_one, "it counts from 1"),
            (self.is_swapped, "it has row and column swapped"),
            (self.is_bottom_first, rows),
        ];
        habits.into_iter().filter(|habit| habit.0).map(|habit| habit.1).collect()
    }

    /// The line that the player is sent for a position.
    pub fn shown(self, board: &AnyBoard) -> String {
        let line = board.line();
        match (line.split_once(' '), board.moves().first()) {
            (Some((rows, mover)), Some(BoardMove::Column(_))) if self.is_bottom_first => {
                format!("{} {mover}", Vec::from_iter(rows.rsplit('/')).join("/"))
            }
            _ => line,
        }
    }

    /// The move that a reply stands for. It need not be legal.
    pub fn read(self, game: &BuiltIn, board: &AnyBoard, reply: &str) -> Option<BoardMove> {
        let is_gap = |letter: char| letter.is_whitespace() || ",()[]".contains(letter);
        let words = match self.shape {
            Shape::Text => reply
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| is_number(word))
                .collect(),
            _ => Vec::from_iter(reply.split(is_gap).filter(|word| !word.is_empty())),
        };
        let is_one_word = [Model::ConnectFour, Model::Chess].contains(&game.model)
            || [Shape::Index, Shape::Algebraic].contains(&self.shape);
        let count = if is_one_word { 1 } else { 2 };
        let words = match self.shape {
            Shape::BeforeMore if words.len() > count => &words[..count],
            Shape::AfterMore if words.len() > count => &words[words.len() - count..],
            Shape::BeforeMore | Shape::AfterMore => return None,
            _ => Some(&words[..]).filter(|words| words.len() == count)?,
        };
        match game.model {
            Model::Chess => {
                board.move_named(words[0].trim_matches('\''), self.shape == Shape::Algebraic)
            }
            Model::ConnectFour => Some(BoardMove::Column(self.number(words[0])?)),
            _ => self.cell(game, words).map(BoardMove::Cell),
        }
    }

    fn cell(self, game: &BuiltIn, words: &[&str]) -> Option<Cell> {
        let (first, second) = match self.shape {
            Shape::Index => {
                let width =
                    u16::from(if self.is_swapped { game.size.rows } else { game.size.columns });
                let index = words[0].parse::<u16>().ok()?.checked_sub(self.is_from_one.into())?;
                (u8::try_from(index / width).ok()?, (index % width) as u8)
            }
            Shape::Algebraic => {
                let (letter, row) = words[0].trim_matches('\'').split_at_checked(1)?;
                let column = letter.to_ascii_lowercase().bytes().next()?.checked_sub(b'a')?;
                (self.number(row)?, column)
            }
            _ => (self.number(words[0])?, self.number(words[1])?),
        };
        let (row, column) = if self.is_swapped { (second, first) } else { (first, second) };
        let row = if self.is_bottom_first { (game.size.rows - 1).checked_sub(row)? } else { row };
        Some(Cell { row, column })
    }

    fn number(self, word: &str) -> Option<u8> {
        word.trim_end_matches(".0").parse::<u8>().ok()?.checked_sub(self.is_from_one.into())
    }
}

fn is_number(word: &str) -> bool {
    word.parse::<u8>().is_ok()
}
