//! Tells which move of one game is which of another, from the names of the opening moves.
//!
//! Sorted, they are the cells or the columns in order, however they are spelt. Only the parts of a
//! name that differ among them count. So `(5, 3)` and `(4, 3)` are the same column, and `x(0,1)` and
//! `o(0,1)` the same cell. In Othello and chess few moves are opening moves, so [`Squares`] reads those.

use super::Squares;

/// Stands for a move in both games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The opening move of this rank.
    Opening(usize),
    Named(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Number(i64),
    Word(String),
}

pub struct Notation {
    /// The places of the tokens that count.
    places: Vec<usize>,
    /// The opening moves in order: those tokens, and the whole name.
    openings: Vec<(Vec<Token>, String)>,
    squares: Option<Squares>,
}

impl Notation {
    /// For two games that name their moves alike.
    pub const BY_NAME: Self = Self { places: Vec::new(), openings: Vec::new(), squares: None };

    /// For a game whose moves are given the built-in game's names.
    pub fn by(squares: Squares) -> Self {
        Self { squares: Some(squares), ..Self::BY_NAME }
    }

    /// There is none if the names have no plain order, as `left` and `centre` have none.
    pub fn of(names: &[String]) -> Option<Self> {
        let all = Vec::from_iter(names.iter().map(|name| tokens(name)));
        let first = all.first()?;
        let mut notation = Self { places: varying(&all), ..Self::BY_NAME };
        for name in names {
            notation.openings.push((notation.read(name)?, name.clone()));
        }
        notation.openings.sort();
        let is_ordered = |token: &Token| !matches!(token, Token::Word(word) if word.len() > 1);
        let is_sound = notation.openings.iter().all(|(tokens, _)| tokens.iter().all(is_ordered))
            && all.iter().all(|other| other.len() == first.len());
        notation.openings.dedup_by(|(one, _), (other, _)| one == other);
        is_sound.then_some(notation)
    }

    fn read(&self, name: &str) -> Option<Vec<Token>> {
        let tokens = tokens(name);
        self.places.iter().map(|&place| tokens.get(place).cloned()).collect()
    }

    /// How many different opening moves there are.
    pub(crate) fn len(&self) -> usize {
        self.openings.len()
    }

    pub fn key(&self, name: &str) -> Key {
        if let Some(squares) = &self.squares {
            return Key::Named(squares.read(name));
        }
        let rank = self
            .read(name)
            .and_then(|read| self.openings.binary_search_by(|it| it.0.cmp(&read)).ok());
        rank.map_or_else(|| Key::Named(name.to_owned()), Key::Opening)
    }

    pub fn name(&self, key: &Key) -> String {
        match key {
            Key::Opening(rank) => self.openings[*rank].1.clone(),
            Key::Named(name) => name.clone(),
        }
    }
}

/// The places at which the tokens of some names differ.
pub fn varying(names: &[Vec<Token>]) -> Vec<usize> {
    let first = names.first().map_or(&[][..], Vec::as_slice);
    let varies = |&place: &usize| names.iter().any(|other| other.get(place) != first.get(place));
    (0..first.len()).filter(varies).collect()
}

pub fn tokens(name: &str) -> Vec<Token> {
    let letters = Vec::from_iter(name.chars());
    let runs = letters.chunk_by(|one, next| {
        (one.is_alphabetic() && next.is_alphabetic())
            || (one.is_ascii_digit() && next.is_ascii_digit())
    });
    let (mut tokens, mut before) = (Vec::new(), [' '; 2]);
    for run in runs {
        let text = String::from_iter(run);
        // In `1-2` the dash is no sign.
        let sign = if before[1] == '-' && !before[0].is_alphanumeric() { -1 } else { 1 };
        match text.parse::<i64>() {
            Ok(number) => tokens.push(Token::Number(sign * number)),
            Err(_) if run[0].is_alphanumeric() => tokens.push(Token::Word(text)),
            Err(_) => {}
        }
        before = [before[1], run[0]];
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    fn notation(names: &str) -> Option<Notation> {
        Notation::of(&Vec::from_iter(names.split(';').map(String::from)))
    }

    #[test]
    fn a_later_move_has_the_rank_of_the_opening_move_that_it_is_like() {
        for (names, later, rank) in [
            ("10;9;8", "10", 2),
            ("(5, 0);(5, 1);(5, 2)", "(3, 1)", 1),
            ("x(1,0);x(0,1);x(0,0)", "o(1,0)", 2),
            ("b1;a2;a1", "a2", 1),
            ("(-1, 0);(1, 0);(0, 0)", "(-1, 0)", 0),
            ("1-2;1-1;1-3", "1-1", 0),
        ] {
            assert_eq!(notation(names).unwrap().key(later), Key::Opening(rank), "{names}");
        }
        assert_eq!(notation("0;1").unwrap().key("2"), Key::Named("2".into()));
        assert!(notation("left;centre;right").is_none());
    }
}
