//! Reads a user's names for the moves of Othello and of chess.

use super::{Token, tokens, varying};
use crate::boards::{BoardMove, BuiltIn, Cell};
use crate::core::{Model, Size};

pub enum Squares {
    /// Two squares such as `e2` and `e4`, and perhaps the piece that a pawn becomes.
    Chess,
    Cells(Numbering),
}

/// How the numbers in a name give a cell.
#[derive(Clone)]
pub struct Numbering {
    size: Size,
    /// The places of the tokens that count: the row and the column, or one number for both.
    places: Vec<usize>,
    /// The number of the first row or cell, and what a row adds to the number of a cell.
    first: i64,
    width: i64,
    /// Some programs start with the colours the other way round, which is the same game in a mirror.
    is_mirrored: bool,
}

impl Squares {
    /// The reading by which the `own` opening moves are the game's, if there is one.
    pub fn fitting(game: &BuiltIn, own: &[String]) -> Option<Self> {
        let mut all = vec![Self::Chess];
        if game.model == Model::Othello {
            let mut places = varying(&Vec::from_iter(own.iter().map(|name| tokens(name))));
            places.truncate(2);
            let (size, width) = (game.size, i64::from(game.size.columns));
            // From 0, from 1, inside a border, and with the row as the tens.
            let numberings = [(0, width), (1, width), (width + 3, width + 2), (11, 10), (0, 10)];
            let orders = [places.clone(), places.into_iter().rev().collect()];
            let ways =
                [false, true].into_iter().flat_map(|mirror| numberings.map(|it| (mirror, it)));
            let cells = |(is_mirrored, (first, width))| {
                orders.clone().map(|places| {
                    Self::Cells(Numbering { size, places, first, width, is_mirrored })
                })
            };
            all = ways.flat_map(cells).collect();
        }
        let true_moves = Vec::from_iter(game.start.moves().iter().map(|mv| format!("{mv:?}")));
        let known = |squares: &Self| {
            own.iter().filter(|name| true_moves.contains(&squares.read(name))).count()
        };
        // Rules that lack an opening move, or have one too many, are still read.
        all.into_iter()
            .rev()
            .max_by_key(known)
            .filter(|best| 2 * known(best) > own.len().max(true_moves.len()))
    }

    /// The built-in game's name for a move. In Othello, all that is no cell is a pass.
    pub fn read(&self, name: &str) -> String {
        match self {
            Self::Chess => uci(&tokens(&name.to_lowercase())).unwrap_or_else(|| name.to_owned()),
            Self::Cells(numbering) => {
                format!(
                    "{:?}",
                    numbering.cell(&tokens(name)).map_or(BoardMove::Pass, BoardMove::Cell)
                )
            }
        }
    }
}

impl Numbering {
    fn cell(&self, tokens: &[Token]) -> Option<Cell> {
        let number = |&place: &usize| match tokens.get(place)? {
            Token::Number(number) => number.checked_sub(self.first),
            Token::Word(word) if word.len() == 1 => {
                Some(i64::from(word.to_lowercase().as_bytes()[0]) - i64::from(b'a'))
            }
            Token::Word(_) => None,
        };
        let (row, column) = match self.places.iter().map(number).collect::<Option<Vec<_>>>()?[..] {
            [cell] => (cell.div_euclid(self.width), cell.rem_euclid(self.width)),
            [row, column] => (row, column),
            _ => return None,
        };
        let column =
            if self.is_mirrored { i64::from(self.size.columns) - 1 - column } else { column };
        let cell = Cell { row: row.try_into().ok()?, column: column.try_into().ok()? };
        (cell.row < self.size.rows && cell.column < self.size.columns).then_some(cell)
    }
}

fn uci(tokens: &[Token]) -> Option<String> {
    let square = |(place, pair): (usize, &[Token])| match pair {
        [Token::Word(file), Token::Number(rank @ 1..=8)] if file.len() == 1 => {
            Some((place, format!("{file}{rank}")))
        }
        _ => None,
    };
    let mut squares = tokens.windows(2).enumerate().filter_map(square);
    let ((_, from), (place, to)) = (squares.next()?, squares.next()?);
    let piece = |token: &Token| {
        let pieces = [("q", "queen"), ("r", "rook"), ("b", "bishop"), ("n", "knight")];
        let is_it = |word: &str| *token == Token::Word(word.to_owned());
        pieces.into_iter().find(|(letter, name)| is_it(letter) || is_it(name)).map(|piece| piece.0)
    };
    let promotion = tokens[place + 2..].iter().find_map(piece).filter(|_| to.ends_with(['1', '8']));
    Some(format!("{from}{to}{}", promotion.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Options;

    #[test]
    fn a_later_move_is_read_as_the_opening_moves_are() {
        let othello = BuiltIn::new(Model::Othello, &Options::default()).unwrap();
        for (opening, later, read) in [
            ("19;26;37;44", "7", "(0, 7)"),
            ("34;43;56;65", "88", "(7, 7)"),
            ("(3, 4);(4, 3);(5, 6);(6, 5)", "(1, 2)", "(0, 1)"),
            ("(2, 4);(3, 5);(4, 2);(5, 3)", "(0, 0)", "(0, 7)"),
            ("'d3';'c4';'f5';'e6'", "'a1'", "(0, 0)"),
            ("19;26;37;44", "'pass'", "pass"),
            ("19;26;37;44", "-1", "pass"),
        ] {
            let names = Vec::from_iter(opening.split(';').map(String::from));
            assert_eq!(Squares::fitting(&othello, &names).unwrap().read(later), read, "{opening}");
        }
        assert_eq!(
            Squares::Chess.read("Move { from: E7, to: E8, promotion: Some(Knight) }"),
            "e7e8n"
        );
        assert_eq!(Squares::Chess.read("e2-e4"), "e2e4");
    }
}
