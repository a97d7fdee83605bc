//! A board as a table of marks, which every view can draw.

use std::fmt::{self, Display};

use super::{Ink, Painter, Side, plain};

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

/// A row and a column, from the top left.
pub type Place = (usize, usize);

/// The fields are part of the JSON format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(default))]
pub struct Grid {
    pub rows: Vec<Vec<String>>,
    /// Both are empty if they would not be the user's own names.
    pub row_names: Vec<String>,
    pub column_names: Vec<String>,
    /// The marks of the first player, and those of the second, as far as they are known.
    pub pieces: [Vec<String>; 2],
    /// Where the move that was played lands, and where the best one does.
    pub played: Vec<Place>,
    pub best: Vec<Place>,
    /// What else there is to the position.
    pub caption: String,
}

impl Grid {
    pub const BLANK: &str = ".";

    pub fn of(rows: Vec<Vec<String>>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// With each row and column named by its number, from 0.
    #[must_use]
    pub fn numbered(self) -> Self {
        let names = |count: usize| (0..count).map(|number| number.to_string()).collect();
        Self { row_names: names(self.rows.len()), column_names: names(self.width()), ..self }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn cells(&self) -> impl Iterator<Item = (Place, &str)> {
        self.rows.iter().enumerate().flat_map(|(row, marks)| {
            marks.iter().enumerate().map(move |(column, mark)| ((row, column), mark.as_str()))
        })
    }

    pub fn owner(&self, mark: &str) -> Option<Side> {
        let owns = |side: &Side| self.pieces[*side as usize].iter().any(|own| own == mark);
        [Side::First, Side::Second].into_iter().find(owns)
    }

    /// Where the move that made `after` of this board lands: the blank cells that it fills, or else
    /// the others that it puts a new mark on.
    pub fn landing(&self, after: &Self) -> Vec<Place> {
        let is_alike = (self.rows.len(), self.width()) == (after.rows.len(), after.width());
        let pairs = self.cells().zip(after.cells()).filter(|_| is_alike);
        let changed = pairs.filter(|((_, old), (_, new))| old != new && *new != Self::BLANK);
        let (filled, others): (Vec<_>, Vec<_>) =
            changed.map(|(cell, _)| cell).partition(|(_, old)| *old == Self::BLANK);
        let cells = if filled.is_empty() { others } else { filled };
        // More than a king and a rook change where a move shifts or turns the whole board.
        if cells.len() > 2 { Vec::new() } else { cells.iter().map(|cell| cell.0).collect() }
    }

    /// The sign of a move that lands here, as in the notes to a game of chess.
    pub fn sign(&self, place: Place) -> Option<(&'static str, Ink)> {
        match (self.played.contains(&place), self.best.contains(&place)) {
            (true, true) => Some(("*", Ink::Strong)),
            (true, false) => Some(("?", Ink::Bad)),
            (false, true) => Some(("!", Ink::Good)),
            (false, false) => None,
        }
    }

    /// What the signs on it mean.
    pub fn legend(&self) -> String {
        let is_shown =
            |sign| self.cells().any(|(at, _)| self.sign(at).is_some_and(|it| it.0 == sign));
        let best = if self.played.is_empty() { "the best move" } else { "the better one" };
        let meanings = [("?", "the move played"), ("!", best), ("*", "where both land")];
        let shown = meanings.iter().filter(|(sign, _)| is_shown(*sign));
        Vec::from_iter(shown.map(|(sign, meaning)| format!("{sign} is {meaning}"))).join(", ")
    }

    /// As text. A sign takes the place of a blank, and follows any other mark.
    pub fn drawn(&self, paint: Painter) -> String {
        let widest = |texts: &mut dyn Iterator<Item = &String>| {
            texts.map(|text| text.chars().count()).max().unwrap_or(0)
        };
        let width = widest(&mut self.rows.iter().flatten().chain(&self.column_names));
        let margin = widest(&mut self.row_names.iter());
        let padded = |width: usize, ink, text: &str| {
            " ".repeat(width.saturating_sub(text.chars().count())) + &paint(ink, text)
        };
        let cell = |ink, text: &str, after: &str| padded(width, ink, text) + after;
        let line = |name: Option<&String>, cells: String| {
            let name = name.map(|name| padded(margin, Ink::Faint, name) + " ");
            (name.unwrap_or_default() + &cells).trim_end().to_owned()
        };
        let mark = |place, mark: &str| {
            let blank = if mark == Self::BLANK { Ink::Faint } else { Ink::Plain };
            match self.sign(place) {
                Some((sign, ink)) if mark == Self::BLANK => cell(ink, sign, " "),
                Some((sign, ink)) => cell(ink, mark, &paint(ink, sign)),
                None => cell(self.owner(mark).map_or(blank, Ink::Of), mark, " "),
            }
        };
        let names = self.column_names.iter().map(|name| cell(Ink::Faint, name, " "));
        let mut lines =
            vec![line(self.row_names.first().and(Some(&String::new())), names.collect())];
        for (row, marks) in self.rows.iter().enumerate() {
            let cells = marks.iter().enumerate().map(|(column, it)| mark((row, column), it));
            lines.push(line(self.row_names.get(row), cells.collect()));
        }
        let below = [self.caption.clone(), self.legend()].into_iter().filter(|it| !it.is_empty());
        lines.extend(below.map(|text| paint(Ink::Plain, &text)));
        lines[usize::from(self.column_names.is_empty())..].join("\n")
    }
}

impl Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(&plain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(rows: &str) -> Grid {
        Grid::of(rows.split('/').map(|row| row.chars().map(String::from).collect()).collect())
    }

    #[test]
    fn a_move_lands_on_the_blank_that_it_fills_or_on_the_piece_that_it_takes() {
        for (before, after, landing) in [
            ("XO./...", "XXX/...", &[(0, 2)][..]),
            ("Q../..r", ".../..Q", &[(1, 2)]),
            ("XO./...", "XO./...", &[]),
            ("123/456", "612/345", &[]),
            ("X../...", "X./.O", &[]),
        ] {
            assert_eq!(grid(before).landing(&grid(after)), landing, "{after}");
        }
    }

    #[test]
    fn a_sign_stands_for_a_blank_and_beside_a_piece() {
        let marked = Grid { played: vec![(0, 2)], best: vec![(1, 0)], ..grid("XO./q..") };
        let legend = "? is the move played, ! is the better one";
        assert_eq!(marked.to_string(), format!("X O ?\nq!. .\n{legend}"));
        assert_eq!(grid("XO./...").numbered().to_string(), "  0 1 2\n0 X O .\n1 . . .");
    }
}
