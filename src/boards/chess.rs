//! Chess, on `cozy-chess`. White is the first player.

use std::cmp::Reverse;
use std::sync::Arc;

use cozy_chess::util::parse_san_move;
use cozy_chess::{Color, File, Move, Piece, Rank, Square};
use rand::seq::IndexedRandom;

use super::{AnyBoard, Board, BoardMove, Finish};
use crate::core::{Grid, Random, Side};
use crate::reference::Aim;

/// After this many moves with no capture and no pawn's move, a search may see the draw coming.
const IDLE_MOVES: u8 = 70;

/// One game a line. Its last move is a rare mate. Either any other move there would lose, or the
/// loser had a forced win in place of the move before. So to overlook the mate is proved wrong.
const RARE_GAMES: &str = include_str!("mates.txt");

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chess(pub cozy_chess::Board);

fn side(color: Color) -> Side {
    if color == Color::White { Side::First } else { Side::Second }
}

impl BoardMove {
    pub fn in_chess(self) -> Move {
        if let Self::Chess(mv) = self { mv } else { unreachable!("the move is of this game") }
    }
}

impl Chess {
    /// As UCI writes them. A board that is dead still has some.
    pub fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.0.generate_moves(|some| {
            let is_king = some.piece == Piece::King;
            some.into_iter()
                .for_each(|mv| moves.push(if is_king { self.as_in_uci(mv) } else { mv }));
            false
        });
        moves
    }

    /// The crate has a king castle by taking its own rook, as some programs do too.
    fn as_in_uci(&self, mut mv: Move) -> Move {
        if self.0.colors(self.0.side_to_move()).has(mv.to) && self.0.is_legal(mv) {
            mv.to = Square::new(if mv.to > mv.from { File::G } else { File::C }, mv.to.rank());
        }
        mv
    }

    pub fn castles(&self, mv: Move) -> bool {
        let files = (mv.from.file() as u8).abs_diff(mv.to.file() as u8);
        files == 2 && self.0.pieces(Piece::King).has(mv.from)
    }

    pub fn with(&self, mut mv: Move) -> Self {
        if self.castles(mv) {
            mv.to = Square::new(if mv.to > mv.from { File::H } else { File::A }, mv.to.rank());
        }
        let mut next = self.clone();
        next.0.play_unchecked(mv);
        next
    }

    pub fn is_stuck(&self) -> bool {
        !self.0.generate_moves(|_| true)
    }

    /// Some programs then call the game drawn, as with a knight against a bishop.
    pub fn has_only_minor_pieces(&self) -> bool {
        [Piece::Pawn, Piece::Rook, Piece::Queen]
            .iter()
            .all(|&piece| self.0.pieces(piece).is_empty())
    }

    /// Whether neither side has enough left to mate with.
    fn is_dead(&self) -> bool {
        let rest = self.0.occupied() ^ self.0.pieces(Piece::King);
        let bishops_on = |squares| (self.0.pieces(Piece::Bishop) & squares) == rest;
        (rest.len() == 1 && rest == self.0.pieces(Piece::Knight))
            || bishops_on(cozy_chess::BitBoard::LIGHT_SQUARES)
            || bishops_on(cozy_chess::BitBoard::DARK_SQUARES)
    }
}

impl Board for Chess {
    fn mover(&self) -> Side {
        side(self.0.side_to_move())
    }

    fn moves(&self) -> Vec<BoardMove> {
        let mut moves = if self.is_dead() { Vec::new() } else { self.legal() };
        moves.sort_unstable_by_key(|mv| (mv.from, mv.to, mv.promotion));
        moves.into_iter().map(BoardMove::Chess).collect()
    }

    fn play(&self, mv: BoardMove) -> AnyBoard {
        Arc::new(self.with(mv.in_chess()))
    }

    fn winner(&self) -> Option<Side> {
        (!self.0.checkers().is_empty() && self.is_stuck()).then(|| !self.mover())
    }

    fn is_over(&self) -> bool {
        self.is_dead() || self.is_stuck()
    }

    fn may_be_drawn(&self) -> bool {
        self.0.halfmove_clock() >= IDLE_MOVES || self.has_only_minor_pieces()
    }

    fn identity(&self) -> u64 {
        self.0.hash()
    }

    fn pieces(&self) -> usize {
        self.0.occupied().len() as usize
    }

    fn grid(&self) -> Grid {
        let mark = |square| match self.0.piece_on(square).map(char::from) {
            Some(piece) if self.0.colors(Color::White).has(square) => piece.to_ascii_uppercase(),
            piece => piece.unwrap_or('.'),
        };
        let ranks = || Rank::ALL.into_iter().rev();
        let row = |rank| File::ALL.map(|file| mark(Square::new(file, rank)).to_string()).to_vec();
        Grid {
            row_names: ranks().map(|rank| rank.to_string()).collect(),
            column_names: File::ALL.map(|file| file.to_string()).to_vec(),
            pieces: ["PNBRQK", "pnbrqk"].map(|marks| marks.chars().map(String::from).collect()),
            caption: self.line(),
            ..Grid::of(ranks().map(row).collect())
        }
    }

    fn line(&self) -> String {
        self.0.to_string()
    }

    fn finish(&self, mv: BoardMove) -> Finish {
        let (mv, other) = (mv.in_chess(), !self.0.side_to_move());
        let (end, piece) = (self.with(mv).0, self.0.piece_on(mv.from).expect("a piece moves"));
        let (is_capture, king) = (end.occupied().len() < self.0.occupied().len(), end.king(other));
        let by_piece = [
            "is a mate by a pawn's move",
            "is a mate by a knight's move",
            "is a mate by a bishop's move",
            "is a mate by a rook's move",
            "is a mate by a queen's move",
            "is a mate by a king's move",
        ];
        // The most telling goes first.
        let kinds = [
            (self.castles(mv) && mv.to > mv.from, "is a mate by castling short"),
            (self.castles(mv) && mv.to < mv.from, "is a mate by castling long"),
            (is_capture && !self.0.occupied().has(mv.to), "is a mate by taking en passant"),
            (mv.promotion.is_some_and(|to| to != Piece::Queen), "is a mate by under-promotion"),
            (mv.promotion.is_some(), "is a mate by promotion"),
            (end.checkers().len() > 1, "is a mate by double check"),
            (!end.checkers().has(mv.to), "is a mate by discovered check"),
            (true, by_piece[piece as usize]),
            (is_capture, "is a mate by a capture"),
            (!is_capture, "is a mate with no capture"),
            (king.rank() == Rank::First.relative_to(other), "is a mate on the back rank"),
        ];
        let features = Vec::from_iter(kinds.iter().filter(|kind| kind.0).map(|kind| kind.1));
        Finish { words: features[0].trim_start_matches("is ").to_owned(), features }
    }

    fn move_named(&self, name: &str, is_algebraic: bool) -> Option<BoardMove> {
        let mv = if is_algebraic {
            parse_san_move(&self.0, name).ok()
        } else {
            name.to_lowercase().parse().ok()
        };
        mv.map(|mv| BoardMove::Chess(self.as_in_uci(mv)))
    }

    fn worth_trying(&self, aim: Aim) -> Vec<BoardMove> {
        let checks = |mv: &Move| !self.with(*mv).0.checkers().is_empty();
        let mut moves = self.legal();
        if self.mover() == aim.side && (aim.is_by_threats || aim.moves <= 2) {
            moves.retain(checks);
        } else if aim.moves > 2 {
            moves.sort_by_cached_key(|mv| Reverse((checks(mv), self.0.piece_on(mv.to))));
        }
        moves.into_iter().map(BoardMove::Chess).collect()
    }

    /// Without more captures than chance gives, few games would reach an ending.
    fn random_move(&self, moves: &[BoardMove], random: &mut Random) -> BoardMove {
        let some = [(); 2].map(|()| *moves.choose(random).expect("the game goes on"));
        some.into_iter().find(|&mv| self.0.occupied().has(mv.in_chess().to)).unwrap_or(some[0])
    }

    fn rare_games(&self, _: &mut Random) -> Vec<Vec<BoardMove>> {
        let mv = |word: &str| BoardMove::Chess(word.parse().expect("a test plays these games"));
        RARE_GAMES.lines().map(|game| game.split(' ').map(mv).collect()).collect()
    }
}
