//! Random boards, and random games from them.

use cozy_chess::{BoardBuilder, Color, File, Move, Piece, PieceMoves, Rank, Square};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::{FIFTY_MOVES, Root, possible};
use crate::boards::{Board, Chess};
use crate::core::Random;

/// A long game moves a pawn or takes a piece once so many half-moves have passed without.
const PATIENT_MOVES: u8 = 60;

/// Which moves a game prefers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Those that win material or leave none hanging, and bring pieces to the centre. A stored
    /// baseline of `gains` counts on these games, so they must not change.
    Careful,
    /// Any, so that the kings come into danger.
    Wild,
    /// Those that move no pawn and take nothing. The game ends if there is none.
    Idle,
    /// The same, but for just enough others to keep the fifty-move rule away.
    Lasting,
    /// Castling, en passant and promotions, and the pawns' moves that lead to them.
    Special,
}

/// In pawns.
const fn worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 0][piece as usize]
}

pub fn material(board: &Chess, side: Color) -> i32 {
    let of = |piece| worth(piece) * board.0.colored_pieces(side, piece).len() as i32;
    Piece::ALL.map(of).iter().sum()
}

/// Whether it castles, takes en passant or promotes.
pub fn is_special(board: &Chess, mv: Move) -> bool {
    let takes_in_passing = board.0.pieces(Piece::Pawn).has(mv.from)
        && mv.from.file() != mv.to.file()
        && !board.0.occupied().has(mv.to);
    board.castles(mv) || takes_in_passing || mv.promotion.is_some()
}

/// The most that the side to move gains by one capture, if that is taken back where it can be.
fn best_capture(board: &Chess) -> i32 {
    let (enemies, mut best) = (board.0.colors(!board.0.side_to_move()), 0);
    board.0.generate_moves(|moves| {
        for mv in (PieceMoves { to: moves.to & enemies, ..moves }) {
            let taken = board.0.piece_on(mv.to).map_or(0, worth);
            if taken > best {
                let is_defended = board.with(mv).0.generate_moves(|replies| replies.to.has(mv.to));
                best = best.max(taken - if is_defended { worth(moves.piece) } else { 0 });
            }
        }
        false
    });
    best
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    [square.file() as i32, square.rank() as i32].map(|line| line.min(7 - line)).iter().sum()
}

impl Style {
    /// Of two moves, the one with the greater merit is the likelier. One with none is not played.
    fn merit(self, board: &Chess, mv: Move) -> Option<i32> {
        let (side, is_pawn) = (board.0.side_to_move(), board.0.pieces(Piece::Pawn).has(mv.from));
        let is_idle = !is_pawn && !board.0.colors(!side).has(mv.to);
        Some(match self {
            Self::Careful => {
                let after = &board.with(mv);
                let lead = material(after, side) - material(after, !side) - best_capture(after);
                let place = match board.0.piece_on(mv.from)? {
                    Piece::King => 12 * i32::from(board.castles(mv)) - 4,
                    _ => centrality(mv.to) - centrality(mv.from),
                };
                20 * lead + place
            }
            Self::Wild => 0,
            Self::Idle => is_idle.then_some(0)?,
            Self::Lasting if board.0.halfmove_clock() < PATIENT_MOVES => 20 * i32::from(is_idle),
            Self::Lasting => 20 * (i32::from(!is_idle) + i32::from(is_pawn)),
            Self::Special => 20 * i32::from(is_special(board, mv)) + 2 * i32::from(is_pawn),
        })
    }
}

impl Root {
    /// The game up to so many half-moves later. It stops short of an end, a repetition or a draw.
    pub fn played_on(self, style: Style, moves: usize, random: &mut Random) -> Self {
        self.played_until(style, moves, random, |_| false).unwrap_or_else(|root| root)
    }

    /// The same, up to the first board that is wanted. The error is the game that met none.
    pub fn played_until(
        mut self,
        style: Style,
        moves: usize,
        random: &mut Random,
        is_wanted: impl Fn(&Chess) -> bool,
    ) -> Result<Self, Self> {
        const LUCK: i32 = 8;
        let mut seen = FxHashSet::from_iter(self.boards().map(|board| board.identity()));
        let mut board = self.board();
        for _ in 0..moves {
            let mut legal = Vec::from_iter(board.moves().into_iter().map(|mv| mv.in_chess()));
            legal.shuffle(random);
            let rated = |mv| Some((style.merit(&board, mv)? + random.random_range(0..LUCK), mv));
            let mut rated = Vec::from_iter(legal.into_iter().filter_map(rated));
            rated.sort_by_key(|&(merit, _)| merit);
            let goes_on = |(_, after): &(Move, Chess)| {
                !after.is_over()
                    && after.0.halfmove_clock() < FIFTY_MOVES
                    && !seen.contains(&after.identity())
            };
            let mut best_first = rated.into_iter().rev().map(|(_, mv)| (mv, board.with(mv)));
            let Some((mv, after)) = best_first.find(goes_on) else { break };
            board = after;
            seen.insert(board.identity());
            self.moves.push(mv);
            if is_wanted(&board) {
                return Ok(self);
            }
        }
        Err(self)
    }

    /// The same board again, after each side has moved a piece away and back. The side to move
    /// moves a piece of the given kind, if one is given.
    pub fn there_and_back(&self, piece: Option<Piece>, random: &mut Random) -> Option<Self> {
        let (board, back) = (self.board(), |mv: Move| Move { from: mv.to, to: mv.from, ..mv });
        let mut moves = board.legal();
        moves.retain(|mv| piece.is_none_or(|piece| board.0.pieces(piece).has(mv.from)));
        moves.shuffle(random);
        moves.into_iter().find_map(|mv| {
            let reply = *board.with(mv).legal().choose(random)?;
            let cycle = [mv, reply, back(mv), back(reply)];
            Self::new(board.clone(), cycle.to_vec())
                .filter(|root| root.board().pieces() == board.pieces())?;
            Some(Self { start: self.start.clone(), moves: [&self.moves[..], &cycle].concat() })
        })
    }

    /// The same game, with the colours swapped.
    pub fn mirrored(&self) -> Self {
        let old = BoardBuilder::from_board(&self.start.0);
        let [white, black] = old.castle_rights;
        let swapped =
            |square: Square| old.square(square.flip_rank()).map(|(piece, side)| (piece, !side));
        let new = BoardBuilder {
            board: Square::ALL.map(swapped),
            side_to_move: !old.side_to_move,
            castle_rights: [black, white],
            en_passant: old.en_passant.map(Square::flip_rank),
            ..old
        };
        let flip = |mv: &Move| Move { from: mv.from.flip_rank(), to: mv.to.flip_rank(), ..*mv };
        let start = Chess(new.build().expect("the rules are the same for both sides"));
        Self { start, moves: self.moves.iter().map(flip).collect() }
    }
}

/// A board on which White has these pieces, and each side has its king and up to so many pawns.
/// Nobody is in check, and no pawn has left its own half.
pub fn scattered(pieces: &[Piece], pawns: usize, random: &mut Random) -> Root {
    loop {
        let mut builder = BoardBuilder { fullmove_number: 80, ..BoardBuilder::empty() };
        for side in Color::ALL {
            let count = random.random_range(0..=pawns);
            for file in Vec::from_iter(File::ALL.sample(random, count).copied()) {
                let rank = Rank::index(random.random_range(1..4)).relative_to(side);
                *builder.square_mut(Square::new(file, rank)) = Some((Piece::Pawn, side));
            }
        }
        let mut free =
            Vec::from_iter(Square::ALL.into_iter().filter(|&at| builder.square(at).is_none()));
        free.shuffle(random);
        let white = pieces.iter().chain(&[Piece::King]).map(|&piece| (piece, Color::White));
        for (square, piece) in free.into_iter().zip(white.chain([(Piece::King, Color::Black)])) {
            *builder.square_mut(square) = Some(piece);
        }
        builder.side_to_move = Color::index(random.random_range(0..2));
        let board = builder.build().ok().filter(|board| board.checkers().is_empty());
        if let Some(root) = board.and_then(|board| Root::new(possible(board)?, Vec::new())) {
            return root;
        }
    }
}
