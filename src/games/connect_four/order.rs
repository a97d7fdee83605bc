//! Which move to try first.

use super::bitboard::{
    BOARD, BOTTOM, Bitboard, EVEN_ROWS, ODD_ROWS, SIDEWAYS, and_above, column_of, fours,
};
use super::state::State;
use crate::core::Side;

const TOP_ROW: Bitboard = BOTTOM << 5;

/// A set of fours in a row that are not upright, one bit each.
type Lines = u64;

/// Those that lie wholly in these cells. Each starts in the left half of the board, and only in
/// the lower half if it rises, or the upper if it falls. So one word holds them all.
#[inline]
const fn lines_within(cells: Bitboard) -> Lines {
    let [level, falling, rising] = SIDEWAYS;
    fours(cells, level) | (fours(cells, falling) | fours(cells, rising)) << 32
}

/// By a cell's bit number.
static LINES_THROUGH: [Lines; 64] = {
    let (mut lines, mut index) = ([0; 64], 0);
    while index < 64 {
        lines[index] = lines_within(BOARD) & !lines_within(BOARD & !(1 << index));
        index += 1;
    }
    lines
};

impl State {
    /// How good it looks to play the cell with this bit number. Threats count most. The weights
    /// were fitted to random positions, by the nodes searched.
    #[inline]
    pub(super) fn promise(&self, index: u32) -> u32 {
        let (cell, column) = (1 << index, column_of(index));
        let next = self.after(cell);
        // A threat above one of the other side's is seldom reached.
        let threats = next.their_threats & !and_above(next.my_threats << 1 & BOARD);
        // A line with stones of both sides is of no use to either.
        let live = lines_within(BOARD & !self.mine) | lines_within(BOARD & !self.theirs());
        let open_piles = fours(BOARD & !self.theirs(), 1) & self.mine;
        // If the board fills up, these are the rows that the mover gets.
        let own_rows = if self.side() == Side::First { ODD_ROWS } else { EVEN_ROWS };
        let is = |cells: Bitboard| u32::from(cells != 0);
        1000 * is(cell & self.my_threats)
            + 56 * is(cell << 1 & !self.my_threats)
            + 30 * threats.count_ones()
            + 18 * is(threats & next.playable())
            + 16 * is(cell << 2 & self.my_threats)
            + 8 * is(cell & TOP_ROW)
            + 6 * is((cell >> 1 | cell >> 2) & open_piles)
            + 4 * (live & LINES_THROUGH[index as usize % 64]).count_ones()
            + 3 * column.min(6 - column)
            + 2 * is(cell & own_rows)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{bitboard::bit, cells, lines};
    use super::*;

    #[test]
    fn each_cell_has_the_lines_that_the_plain_rules_give_it() {
        for cell in cells() {
            let through = lines().filter(|line| line[0].0 != line[1].0 && line.contains(&cell));
            let bits = LINES_THROUGH[bit(cell).trailing_zeros() as usize].count_ones();
            assert_eq!(bits as usize, through.count(), "{cell:?}");
        }
    }
}
