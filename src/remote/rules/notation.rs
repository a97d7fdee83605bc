//! Tells which move of one game is which of another, from the names of the opening moves.
//!
//! Sorted, they are the cells or the columns in order, however they are spelt. Only the parts of a
//! name that differ among them count. So `(5, 3)` and `(4, 3)` are the same column, and `x(0,1)` and
//! `o(0,1)` the same cell.

/// Stands for a move in both games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// The opening move of this rank.
    Opening(usize),
    Named(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Number(i64),
    Word(String),
}

pub struct Notation {
    /// The places of the tokens that count.
    places: Vec<usize>,
    /// The opening moves in order: those tokens, and the whole name.
    openings: Vec<(Vec<Token>, String)>,
}

impl Notation {
    /// For two games that name their moves alike.
    pub const BY_NAME: Self = Self { places: Vec::new(), openings: Vec::new() };

    /// There is none if the names have no plain order, as `left` and `centre` have none.
    pub fn of(names: &[String]) -> Option<Self> {
        let all = Vec::from_iter(names.iter().map(|name| tokens(name)));
        let first = all.first()?;
        let varies = |&place: &usize| all.iter().any(|other| other.get(place) != first.get(place));
        let mut notation =
            Self { places: (0..first.len()).filter(varies).collect(), ..Self::BY_NAME };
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
        let read = self.read(name);
        let rank = self.openings.iter().position(|(tokens, _)| Some(tokens) == read.as_ref());
        rank.map_or_else(|| Key::Named(name.to_owned()), Key::Opening)
    }

    pub fn name(&self, key: &Key) -> String {
        match key {
            Key::Opening(rank) => self.openings[*rank].1.clone(),
            Key::Named(name) => name.clone(),
        }
    }
}

fn tokens(name: &str) -> Vec<Token> {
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
