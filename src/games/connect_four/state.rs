//! A position on bitboards.

use super::bitboard::{BOARD, BOTTOM, Bitboard, completions};
use crate::core::{Side, Value};

#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    /// The stones of the side to move, and those of both sides.
    pub(super) mine: Bitboard,
    pub(super) taken: Bitboard,
    /// A threat is an empty cell that would make four, whether or not it can be played yet.
    pub(super) my_threats: Bitboard,
    pub(super) their_threats: Bitboard,
    pub(super) empty_cells: u8,
    /// Whether the other side has four in a row.
    pub(super) is_lost: bool,
}

/// What a win is worth that leaves `empty_cells`.
#[inline]
pub(super) const fn win_leaving(empty_cells: Value) -> Value {
    (empty_cells + 2) >> 1
}

impl State {
    #[inline]
    pub(super) fn side(&self) -> Side {
        if self.empty_cells.is_multiple_of(2) { Side::First } else { Side::Second }
    }

    #[inline]
    pub(super) fn theirs(&self) -> Bitboard {
        self.taken ^ self.mine
    }

    /// What a win is worth that comes with the last of `moves` more, or 0 if they do not fit.
    #[inline]
    pub(super) fn win_in(&self, moves: Value) -> Value {
        win_leaving(Value::from(self.empty_cells) - moves).max(0)
    }

    /// The cell in each column where a stone would land.
    #[inline]
    pub(super) fn playable(&self) -> Bitboard {
        (self.taken + BOTTOM) & BOARD
    }

    /// The moves that make four.
    #[inline]
    pub(super) fn winning(&self) -> Bitboard {
        self.playable() & self.my_threats
    }

    /// The moves after which the other side has no winning move.
    #[inline]
    pub(super) fn safe(&self) -> Bitboard {
        let blocks = self.playable() & self.their_threats;
        let choices = match blocks {
            0 => self.playable(),
            _ if blocks & (blocks - 1) == 0 => blocks,
            _ => 0,
        };
        choices & !(self.their_threats >> 1)
    }

    /// The mover's threats once it has played a cell.
    #[inline]
    pub(super) fn threats_after(&self, cell: Bitboard) -> Bitboard {
        completions(self.mine | cell) & !(self.taken | cell)
    }

    #[inline]
    pub(super) fn after(&self, cell: Bitboard) -> Self {
        Self {
            mine: self.theirs(),
            taken: self.taken | cell,
            my_threats: self.their_threats & !cell,
            their_threats: self.threats_after(cell),
            empty_cells: self.empty_cells - 1,
            is_lost: self.my_threats & cell != 0,
        }
    }

    /// The mover's stones, and a mark on top of each column. No other position has this number.
    #[inline]
    pub(super) fn code(&self) -> u64 {
        self.mine | (self.taken + BOTTOM)
    }
}
