//! Chess as a [`Game`]. There are no draws by repetition or by fifty moves, since a table could
//! not tell them from the position alone.

use std::fmt::{self, Debug};

use cozy_chess::{Board, BoardBuilder, Color, Piece};
use prunecheck::{Game, MakeUndo, Score, Side};

pub const MATE: Score = 30_000;

/// From the pawn to the king, in hundredths of a pawn.
const WORTH: [Score; 6] = [100, 300, 320, 500, 900, 0];

#[derive(Clone, Default, PartialEq)]
pub struct Chess(Board);

#[derive(Clone, Copy, PartialEq)]
pub struct Move(cozy_chess::Move);

impl Chess {
    pub fn from_fen(fen: &str) -> Self {
        Self(fen.parse().expect("the position should be legal"))
    }

    pub fn key(&self) -> u64 {
        self.0.hash()
    }

    pub fn is_in_check(&self) -> bool {
        !self.0.checkers().is_empty()
    }

    /// What a move takes.
    pub fn gain(&self, Move(mv): Move) -> Score {
        let is_capture = self.0.colors(!self.0.side_to_move()).has(mv.to);
        self.0.piece_on(mv.to).filter(|_| is_capture).map_or(0, |piece| WORTH[piece as usize])
    }

    /// One side's pieces, with a little more for each that stands in the middle.
    fn strength(&self, color: Color) -> Score {
        const MIDDLE: cozy_chess::BitBoard = cozy_chess::BitBoard(0x0000_3c3c_3c3c_0000);
        let count = |piece| self.0.colored_pieces(color, piece).len() as Score;
        let material: Score =
            Piece::ALL.map(|piece| count(piece) * WORTH[piece as usize]).iter().sum();
        material + 10 * (self.0.colors(color) & MIDDLE).len() as Score
    }
}

impl Game for Chess {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        if self.0.side_to_move() == Color::White { Side::First } else { Side::Second }
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.0.generate_moves(|some| {
            moves.extend(some.into_iter().map(Move));
            false
        });
        moves
    }

    fn play(&self, mv: &Move) -> Self {
        let mut next = self.clone();
        next.0.play_unchecked(mv.0);
        next
    }

    fn score(&self) -> Score {
        if self.0.generate_moves(|_| true) {
            self.strength(Color::White) - self.strength(Color::Black)
        } else if self.is_in_check() {
            -MATE * self.side_to_move().sign()
        } else {
            0
        }
    }
}

impl MakeUndo for Chess {
    type Undo = Board;

    fn make(&mut self, mv: &Move) -> Board {
        let before = self.0.clone();
        self.0.play_unchecked(mv.0);
        before
    }

    fn undo(&mut self, _: &Move, before: Board) {
        self.0 = before;
    }

    fn kept_key(&self) -> Option<u64> {
        Some(self.key())
    }

    fn recomputed_key(&self) -> Option<u64> {
        Some(BoardBuilder::from_board(&self.0).build().ok()?.hash())
    }
}

impl Debug for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}
