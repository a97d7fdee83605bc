//! Sets of cells, one bit each.
//!
//! A column takes seven bits, from the bottom up. The seventh is always clear, so a line that is
//! shifted past the top of one column does not run on into the next.

use super::plain::Cell;

/// A set of cells.
pub type Bitboard = u64;

/// The bits from a cell to the one on its right.
const ACROSS: u32 = 7;
/// The bits from a cell to the next one in a row, and in each diagonal.
pub const SIDEWAYS: [u32; 3] = [ACROSS, ACROSS - 1, ACROSS + 1];

pub const BOTTOM: Bitboard = 0x0408_1020_4081;
pub const BOARD: Bitboard = BOTTOM * 0b11_1111;
/// Rows are counted from 1 here, as players count them.
pub const ODD_ROWS: Bitboard = BOTTOM * 0b01_0101;
pub const EVEN_ROWS: Bitboard = BOTTOM * 0b10_1010;

pub const fn bit((column, row): Cell) -> Bitboard {
    1 << (column * ACROSS as usize + row)
}

/// The column, from 0, of a bit's number.
pub const fn column_of(index: u32) -> u32 {
    index / ACROSS
}

/// All the cells of the column that the set's first cell is in.
pub const fn first_column(set: Bitboard) -> Bitboard {
    0b11_1111 << (column_of(set.trailing_zeros()) * ACROSS)
}

/// The cells of a set, and every cell above one of them.
#[inline]
pub const fn and_above(set: Bitboard) -> Bitboard {
    // The subtraction fills what lies below each column's lowest cell. The spare bit stops it.
    let below = (set | BOTTOM << 6) - BOTTOM;
    (set | !below) & BOARD
}

/// The first cell of each four in a row that goes by this step.
#[inline]
pub const fn fours(set: Bitboard, step: u32) -> Bitboard {
    let pairs = set & set >> step;
    pairs & pairs >> (2 * step)
}

#[inline]
pub fn has_four(set: Bitboard) -> bool {
    SIDEWAYS.iter().fold(fours(set, 1), |all, &step| all | fours(set, step)) != 0
}

/// The cells, empty or not, that would make four with three of `stones`.
#[inline]
pub fn completions(stones: Bitboard) -> Bitboard {
    let mut cells = stones << 1 & stones << 2 & stones << 3;
    for step in SIDEWAYS {
        let two_before = stones << step & stones << (2 * step);
        let two_after = two_before >> (3 * step);
        cells |= two_before & (stones << (3 * step) | stones >> step);
        cells |= two_after & (stones >> (3 * step) | stones << step);
    }
    cells & BOARD
}

/// Left and right swapped, the spare bits too.
#[inline]
pub const fn mirrored(set: Bitboard) -> Bitboard {
    const LEFT_THREE: Bitboard = (1 << (3 * ACROSS)) - 1;
    const FIRST_OF_THREE: Bitboard = 0x7f | 0x7f << (4 * ACROSS);
    const UNMOVED: Bitboard = (0x7f | 0x7f << (2 * ACROSS) | 0x7f << (4 * ACROSS)) << ACROSS;
    // The three columns on each side change places, and then the outer two of each three.
    let set = (set & LEFT_THREE) << (4 * ACROSS) | set & 0x7f << (3 * ACROSS) | set >> (4 * ACROSS);
    (set & FIRST_OF_THREE) << (2 * ACROSS) | set & UNMOVED | set >> (2 * ACROSS) & FIRST_OF_THREE
}
