//! Draws the positions of a user's game, and names its sides and its moves.

use std::collections::BTreeSet;

use super::table_in;
use crate::boards::{AnyBoard, BuiltIn};
use crate::core::{Dialect, Frame, Grid, Model, Side};
use crate::draw::{Playable, Setup, Walk};
use crate::reference::Rules;

/// What programs put in an empty cell. One of these is drawn as a blank if most of the start has it.
const BLANKS: [&str; 10] =
    ["none", "null", "nil", "undefined", "empty", "false", "0", "-1", "-", "_"];

/// The built-in game that a user's game is.
pub struct Known<'a, R: Rules> {
    pub game: &'a BuiltIn,
    /// The side that the user's game calls its first player.
    pub first: Side,
    /// Whether the user names a move by the numbers that it has in the built-in game.
    pub is_numbered_alike: bool,
    /// The user's letters for its two sides, where they must be told and cannot be seen.
    pub letters: Option<[String; 2]>,
    /// Its board after the same moves.
    pub board: &'a dyn Fn(&Walk<R>) -> Option<AnyBoard>,
}

pub struct Artist<'a, R: Rules> {
    pub rules: &'a R,
    dialect: Dialect,
    known: Option<Known<'a, R>>,
    /// Whether the user's own board is a table, and what an empty cell of it holds.
    has_table: bool,
    blank: Option<String>,
    /// The mark that each side puts on the user's board, in a game that is played so.
    stones: Option<[String; 2]>,
}

impl<'a, R: Playable> Artist<'a, R> {
    pub fn new(setup: Setup<'a, R>, known: Option<Known<'a, R>>) -> Self {
        let (rules, start) = (setup.rules, Walk::at_start(setup.rules, 0).ok());
        let table = start.as_ref().and_then(|start| table_in(&rules.show(&start.position)));
        let has_table = table.is_some();
        let (dialect, blank) = (setup.dialect(), table.as_ref().and_then(blank_of));
        let artist = Self { rules, dialect, known, has_table, blank, stones: None };
        let stones = start.and_then(|start| {
            let by_text = || artist.known.as_ref().and_then(|_| letters_from(rules, &start));
            artist.stones_from(&start).or_else(by_text)
        });
        let told = artist.known.as_ref().and_then(|known| known.letters.clone());
        Self { stones: told.or(stones), ..artist }
    }

    /// The user's own drawing. It is what a finding about their rules must show.
    pub fn own(&self, walk: &Walk<R>) -> Frame {
        let text = self.rules.show(&walk.position);
        let Some(mut grid) = table_in(&text) else { return Frame::Text(text) };
        let blanks = grid.rows.iter_mut().flatten().filter(|it| Some(&**it) == self.blank.as_ref());
        blanks.for_each(|mark| *mark = Grid::BLANK.to_owned());
        grid.pieces = self.stones.clone().map_or(grid.pieces, |both| both.map(|one| vec![one]));
        Frame::Grid(grid.into())
    }

    /// A known game is drawn as the built-in one, with the user's letters if they have any.
    pub fn draw(&self, walk: &Walk<R>) -> Frame {
        let board = self.model().and_then(|known| Some((known, (known.board)(walk)?)));
        let Some((known, board)) = board else { return self.own(walk) };
        let mut grid = board.grid();
        if let Some(letters) = &self.built_in_letters() {
            let mark =
                |old: &String| grid.owner(old).map_or(old, |it| &letters[it as usize]).clone();
            let rows = grid.rows.iter().map(|row| row.iter().map(mark).collect()).collect();
            (grid.rows, grid.pieces) = (rows, letters.clone().map(|letter| vec![letter]));
        }
        if !known.is_numbered_alike {
            (grid.row_names, grid.column_names) = Default::default();
        }
        Frame::Grid(grid.into())
    }

    /// With a sign where the last move of each of two longer games lands.
    pub fn marked(
        &self,
        walk: &Walk<R>,
        played: Option<&Walk<R>>,
        best: Option<&Walk<R>>,
    ) -> Frame {
        let mut frame = self.draw(walk);
        if let Frame::Grid(grid) = &mut frame {
            [grid.played, grid.best] =
                [played, best].map(|after| match after.map(|it| self.draw(it)) {
                    Some(Frame::Grid(after)) => grid.landing(&after),
                    _ => Vec::new(),
                });
        }
        frame
    }

    /// Whether the user's own drawing is the built-in game's, but for its marks or which way up it is.
    pub fn is_true_board(&self, walk: &Walk<R>) -> bool {
        let is_known = self.model().is_some_and(|known| (known.board)(walk).is_some());
        let (Frame::Grid(own), Frame::Grid(model)) = (self.own(walk), self.draw(walk)) else {
            return false;
        };
        let mark = |grid: &Grid, mark: &String| (mark == Grid::BLANK, grid.owner(mark));
        let stones = |grid: &Grid| {
            Vec::from_iter(
                grid.rows.iter().map(|row| Vec::from_iter(row.iter().map(|it| mark(grid, it)))),
            )
        };
        let mut model = *model;
        model.pieces.rotate_left(self.known.as_ref().map_or(0, |known| known.first as usize));
        let (mine, theirs) = (stones(&own), stones(&model));
        is_known
            && (own.rows == model.rows || mine == theirs || mine.iter().eq(theirs.iter().rev()))
    }

    pub fn side_name(&self, side: Side) -> String {
        let (usual, place) = (self.dialect.side(side), side as usize);
        match (self.letters(), self.model(), &self.stones) {
            (Some(letters), ..) => letters[place].clone(),
            (None, Some(known), _) => known.game.player(known.first.calls(side)),
            (None, None, Some(stones)) => format!("{usual} ({})", stones[place]),
            (None, None, None) => usual,
        }
    }

    /// As a sentence has it, where a bare number could be taken for a value.
    pub fn move_name(&self, name: String) -> String {
        let has_columns = self.known.as_ref().is_some_and(|it| it.game.model == Model::ConnectFour);
        match name.parse::<i64>() {
            Ok(_) if has_columns => format!("column {name}"),
            Ok(_) => format!("move {name}"),
            Err(_) => name,
        }
    }

    /// Who has won a finished game by the built-in rules, if those are known.
    pub fn winner(&self, walk: &Walk<R>) -> Option<Option<Side>> {
        let known = self.known.as_ref()?;
        let board = (known.board)(walk).filter(|board| board.is_over())?;
        Some(board.winner().map(|side| known.first.calls(side)))
    }

    /// The built-in game, if that is drawn. A user's own table is kept where it may be its mirror image.
    fn model(&self) -> Option<&Known<'a, R>> {
        self.known.as_ref().filter(|known| {
            known.is_numbered_alike || known.game.model == Model::ConnectFour || !self.has_table
        })
    }

    /// The user's letters for the first and the second player of the built-in game.
    pub fn built_in_letters(&self) -> Option<[String; 2]> {
        let (known, letters) = (self.known.as_ref()?, self.letters()?);
        Some(
            [Side::First, Side::Second]
                .map(|side| letters[known.first.calls(side) as usize].clone()),
        )
    }

    /// The stones, if they are no numbers. In chess a side has many kinds.
    fn letters(&self) -> Option<&[String; 2]> {
        let is_chess = self.known.as_ref().is_some_and(|it| it.game.model == Model::Chess);
        let is_word = |mark: &String| mark.chars().all(char::is_alphabetic);
        self.stones.as_ref().filter(|stones| !is_chess && stones.iter().all(is_word))
    }

    fn stones_from(&self, start: &Walk<R>) -> Option<[String; 2]> {
        let (side, own) = self.stone_at(start)?;
        let (next, other) = self.stone_at(&start.choosing(self.rules, 0)?)?;
        let stones = if side == Side::First { [own, other] } else { [other, own] };
        Some(stones).filter(|[own, other]| side != next && own != other)
    }

    /// Who moves, and the mark that both its first and its last move add to the board.
    fn stone_at(&self, walk: &Walk<R>) -> Option<(Side, String)> {
        let (mover, moves) = self.rules.turn(&walk.position).ok()?;
        let grid = |walk: &Walk<R>| match self.own(walk) {
            Frame::Grid(grid) => Some(grid),
            _ => None,
        };
        let pieces = |grid: &Grid| grid.cells().filter(|cell| cell.1 != Grid::BLANK).count();
        let before = grid(walk)?;
        let [first, last] = [0, moves.len().checked_sub(1)?].map(|choice| {
            let after = grid(&walk.choosing(self.rules, choice)?)?;
            let &(row, column) = before.landing(&after).first()?;
            (pieces(&after) == pieces(&before) + 1).then(|| after.rows[row][column].clone())
        });
        mover.side().zip(first.filter(|mark| Some(mark) == last.as_ref()))
    }
}

/// The letter of each side in a board that is no table, such as a flat list. The texts after two
/// moves of one side differ only from one of the two stones to the other.
fn letters_from<R: Playable>(rules: &R, start: &Walk<R>) -> Option<[String; 2]> {
    let letter = |walk: &Walk<R>, but_for: Option<&String>| {
        let text = |choice| {
            Some(Vec::from_iter(rules.show(&walk.choosing(rules, choice)?.position).chars()))
        };
        let (one, other) = (text(0)?, text(1)?);
        let same = |(a, b): &(&char, &char)| a == b;
        let from = one.iter().zip(&other).take_while(same).count();
        let rest =
            one[from..].iter().rev().zip(other[from..].iter().rev()).take_while(same).count();
        let span = String::from_iter(&one[from..one.len() - rest]);
        let words = span.split(|c: char| !c.is_alphabetic()).map(str::to_owned);
        let letters = BTreeSet::from_iter(words.filter(|it| it.len() == 1 && Some(it) != but_for));
        letters.first().filter(|_| letters.len() == 1).cloned()
    };
    let own = letter(start, None)?;
    let other = letter(&start.choosing(rules, 0)?, Some(&own))?;
    let is_first = rules.turn(&start.position).ok()?.0.side()? == Side::First;
    Some(if is_first { [own, other] } else { [other, own] })
}

fn blank_of(start: &Grid) -> Option<String> {
    let marks = Vec::from_iter(start.cells().map(|cell| cell.1));
    let is_usual = |mark: &str| 2 * marks.iter().filter(|any| **any == mark).count() >= marks.len();
    let is_blank = |mark: &&&str| BLANKS.contains(&&*mark.to_lowercase()) && is_usual(mark);
    marks.iter().find(is_blank).map(|mark| (*mark).to_owned())
}
