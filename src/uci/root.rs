//! What a `position` command says: a start, and the moves from there.

use std::fmt::{self, Display};

use cozy_chess::{BoardBuilder, Color, Move, get_king_moves};

use crate::boards::{Board, Chess};

/// A game is drawn once so many half-moves have passed with no capture and no pawn's move.
pub const FIFTY_MOVES: u8 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Root {
    pub start: Chess,
    pub moves: Vec<Move>,
}

impl From<Chess> for Root {
    fn from(start: Chess) -> Self {
        Self { start, moves: Vec::new() }
    }
}

/// `cozy-chess` lets the kings stand side by side, and panics once one has taken the other.
pub fn possible(board: cozy_chess::Board) -> Option<Chess> {
    let [white, black] = Color::ALL.map(|side| board.king(side));
    (!get_king_moves(white).has(black)).then_some(Chess(board))
}

impl Root {
    /// There is none if a move is illegal, or if the game is over at the end.
    pub fn new(start: Chess, moves: Vec<Move>) -> Option<Self> {
        let step = |board: Chess, mv: &Move| board.legal().contains(mv).then(|| board.with(*mv));
        let end = moves.iter().try_fold(start.clone(), step)?;
        (!end.is_over()).then_some(Self { start, moves })
    }

    /// The start, and the board after each move.
    pub fn boards(&self) -> impl Iterator<Item = Chess> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |board| {
            Some(board.with(*moves.next()?))
        })
    }

    /// The board that is searched.
    pub fn board(&self) -> Chess {
        self.moves.iter().fold(self.start.clone(), |board, &mv| board.with(mv))
    }

    /// The same game, so many moves earlier.
    pub fn earlier(&self, moves: usize) -> Self {
        let kept = self.moves.len().saturating_sub(moves);
        Self { start: self.start.clone(), moves: self.moves[..kept].to_vec() }
    }

    /// The same board, from the FEN that the first so many moves lead to.
    pub fn skipping(&self, moves: usize) -> Option<Self> {
        Some(Self { start: self.boards().nth(moves)?, moves: self.moves[moves..].to_vec() })
    }

    /// The same game from an edited start, if that is legal. An edit may give no new check, since
    /// no move might have led to it.
    pub fn edited(&self, edit: impl FnOnce(&mut BoardBuilder)) -> Option<Self> {
        let mut builder = BoardBuilder::from_board(&self.start.0);
        edit(&mut builder);
        let start = possible(builder.build().ok()?)?;
        let has_no_new_check = start.0.checkers().is_subset(self.start.0.checkers());
        Self::new(start, self.moves.clone()).filter(|_| has_no_new_check)
    }

    /// How often the board has stood in the game, this time included.
    pub fn occurrences(&self) -> usize {
        let now = self.board();
        self.boards().filter(|board| board.0.same_position(&now.0)).count()
    }

    /// Whether a player could claim a draw.
    pub fn is_drawn(&self) -> bool {
        self.board().0.halfmove_clock() >= FIFTY_MOVES || self.occurrences() >= 3
    }

    pub fn is_from_the_usual_start(&self) -> bool {
        self.start == Chess::default()
    }
}

impl Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_from_the_usual_start() {
            true => f.write_str("position startpos")?,
            false => write!(f, "position fen {}", self.start.0)?,
        }
        f.write_str(if self.moves.is_empty() { "" } else { " moves" })?;
        self.moves.iter().try_for_each(|mv| write!(f, " {mv}"))
    }
}
