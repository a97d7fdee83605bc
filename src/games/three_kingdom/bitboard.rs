//! Sets of cells, one bit each, eight to a row.

use super::plain::{Cell, Kind};

/// A set of cells.
pub type Bitboard = u64;

const LEFT_EDGE: Bitboard = 0x0101_0101_0101_0101;
const RIGHT_EDGE: Bitboard = LEFT_EDGE << 7;

/// A cell's bit number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square(pub u8);

impl Square {
    pub fn of(cell: Cell) -> Self {
        Self(cell.row * 8 + cell.column)
    }

    pub fn cell(self) -> Cell {
        Cell { row: self.0 / 8, column: self.0 % 8 }
    }

    /// The remainder spares the tables a bounds check.
    pub fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    pub fn bit(self) -> Bitboard {
        1 << self.index()
    }

    pub fn all_in(set: Bitboard) -> impl Iterator<Item = Self> {
        crate::games::bits::members(set).map(|index| Self(index as u8))
    }
}

const fn sideways(set: Bitboard) -> Bitboard {
    (set & !RIGHT_EDGE) << 1 | (set & !LEFT_EDGE) >> 1
}

const fn upright(set: Bitboard) -> Bitboard {
    set << 8 | set >> 8
}

const fn step(set: Bitboard) -> Bitboard {
    sideways(set) | upright(set)
}

/// The cells reached from `start` in at most `pace` steps through `open`.
#[inline]
pub fn flood(start: Bitboard, open: Bitboard, pace: u8) -> Bitboard {
    let mut reached = start;
    for _ in 0..pace {
        reached |= step(reached) & open;
    }
    reached
}

/// The cells of one shortest walk from `start` to one of `goals`, if [`flood`] reaches any.
pub fn route(start: Bitboard, open: Bitboard, pace: u8, goals: Bitboard) -> Option<Bitboard> {
    let one_of = |set: Bitboard| set & set.wrapping_neg();
    if start & goals != 0 {
        return Some(one_of(start & goals));
    }
    let rest = route(flood(start, open, 1), open, pace.checked_sub(1)?, goals)?;
    Some(rest | one_of(step(rest) & start))
}

/// The cells that a `kind` can attack from some cell of `set`. An archer's own may be among them.
#[inline]
pub const fn attacked_from(kind: Kind, set: Bitboard) -> Bitboard {
    match kind {
        Kind::Footman => sideways(set) | upright(set | sideways(set)),
        Kind::Rider => step(set),
        Kind::Archer => step(set | step(set)),
    }
}

/// The cells from which a `kind` can attack `target`.
#[inline]
pub fn range(kind: Kind, target: Square) -> Bitboard {
    static RANGES: [[Bitboard; 64]; 3] = {
        let mut ranges = [[0; 64]; 3];
        let mut index = 0;
        while index < 3 * 64 {
            let (kind, bit) = (index / 64, 1 << (index % 64));
            ranges[kind][index % 64] = attacked_from(Kind::ALL[kind], bit) & !bit;
            index += 1;
        }
        ranges
    };
    RANGES[kind as usize][target.index()]
}
