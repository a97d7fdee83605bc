//! The rules, written to be read. The references walk these.

use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

use crate::core::{Game, Score, Side};

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
pub const CELLS: usize = COLUMNS * ROWS;

/// A win is worth this, less the stones that the winner has played.
pub const WIN: Score = 22;

/// A column and a row, from 0 at the bottom left.
pub type Cell = (usize, usize);

/// Every cell, column by column.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)))
}

/// Every four cells in a row.
pub fn lines() -> impl Iterator<Item = [Cell; 4]> {
    cells().flat_map(|first| DIRECTIONS.into_iter().filter_map(move |step| line_from(first, step)))
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn line_from(first: Cell, step: (isize, isize)) -> Option<[Cell; 4]> {
    let cell = |steps| shifted(first, step, steps);
    Some([first, cell(1)?, cell(2)?, cell(3)?])
}

fn shifted((column, row): Cell, (right, up): (isize, isize), steps: isize) -> Option<Cell> {
    let cell = (column.checked_add_signed(right * steps)?, row.checked_add_signed(up * steps)?);
    (cell.0 < COLUMNS && cell.1 < ROWS).then_some(cell)
}

/// A position: the upright board that the stones are dropped into.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Rack {
    pub(super) cells: [[Option<Side>; ROWS]; COLUMNS],
    pub(super) mover: Side,
    pub(super) winner: Option<Side>,
}

impl Rack {
    /// Where a stone would land, unless the column is full.
    pub fn landing(&self, column: usize) -> Option<Cell> {
        self.cells[column].iter().position(Option::is_none).map(|row| (column, row))
    }

    pub fn at(&self, (column, row): Cell) -> Option<Side> {
        self.cells[column][row]
    }

    pub fn holds(&self, side: Side, line: [Cell; 4]) -> bool {
        line.iter().all(|&cell| self.at(cell) == Some(side))
    }

    pub fn stones(&self) -> usize {
        self.cells.as_flattened().iter().flatten().count()
    }

    pub fn is_over(&self) -> bool {
        self.winner.is_some() || self.stones() == CELLS
    }

    fn has_four_through(&self, cell: Cell, side: Side) -> bool {
        DIRECTIONS.into_iter().any(|step| {
            let is_held =
                |steps| shifted(cell, step, steps).is_some_and(|at| self.at(at) == Some(side));
            let run = |sign: isize| (1..4).take_while(|steps| is_held(steps * sign)).count();
            run(-1) + 1 + run(1) >= 4
        })
    }
}

impl Game for Rack {
    /// A column, from 0 at the left.
    type Move = usize;

    fn side_to_move(&self) -> Side {
        self.mover
    }

    fn moves(&self) -> Vec<usize> {
        let is_open = |&column: &usize| self.winner.is_none() && self.landing(column).is_some();
        (0..COLUMNS).filter(is_open).collect()
    }

    fn play(&self, &column: &usize) -> Self {
        let cell = self.landing(column).expect("the move is legal");
        let mut next = Self { mover: !self.mover, ..self.clone() };
        next.cells[column][cell.1] = Some(self.mover);
        next.winner = next.has_four_through(cell, self.mover).then_some(self.mover);
        next
    }

    fn score(&self) -> Score {
        // The winner played last, so it has half of the stones, rounded up.
        let played = self.stones().div_ceil(2) as Score;
        self.winner.map_or(0, |winner| winner.sign() * (WIN - played))
    }
}

/// One write, since a write a cell would take most of memoised minimax's time.
impl Hash for Rack {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let byte = |stone: Option<Side>| stone.map_or(2, |side| side as u8);
        hasher.write(self.cells.map(|column| column.map(byte)).as_flattened());
    }
}

/// The board, with X for the first player.
impl Debug for Rack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |stone: Option<Side>| stone.map_or(".", |side| ["X", "O"][side as usize]);
        let row = |row: usize| self.cells.map(|column| mark(column[row])).join(" ");
        f.write_str(&Vec::from_iter((0..ROWS).rev().map(row)).join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The counts are sequence A212693 of the OEIS.
    #[test]
    fn the_positions_after_each_move_are_as_many_as_published() {
        let mut level = vec![Rack::default()];
        for count in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
            let after = |rack: &Rack| Vec::from_iter(rack.moves().iter().map(|mv| rack.play(mv)));
            level = level.iter().flat_map(after).collect();
            level.sort_unstable_by_key(|rack| rack.cells);
            level.dedup();
            assert_eq!(level.len(), count);
        }
        assert_eq!(lines().count(), 69);
    }
}
