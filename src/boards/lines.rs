//! The lines that win a game of k in a row.

use super::{Cell, Direction, Finish};
use crate::core::Size;

pub struct WinningLine {
    /// From the left, or from the top.
    pub cells: Vec<Cell>,
    pub direction: Direction,
}

/// All that the positions of one game share.
pub struct Lines {
    pub size: Size,
    pub length: u8,
    /// Whether a stone falls to the bottom of its column.
    pub has_gravity: bool,
    pub all: Vec<WinningLine>,
    /// For each cell, the places of the lines through it.
    through: Vec<Vec<usize>>,
}

impl Lines {
    pub fn new(size: Size, length: u8, has_gravity: bool) -> Self {
        let line = |first: Cell, direction: Direction| {
            let cells = std::iter::successors(Some(first), |&cell| size.step(cell, direction));
            let cells = Vec::from_iter(cells.take(length.into()));
            (cells.len() == usize::from(length)).then_some(WinningLine { cells, direction })
        };
        let all = size.cells().flat_map(|first| Direction::ALL.map(|step| line(first, step)));
        let all = Vec::from_iter(all.flatten());
        let through = |cell| (0..all.len()).filter(|&at| all[at].cells.contains(&cell)).collect();
        Self { size, length, has_gravity, through: size.cells().map(through).collect(), all }
    }

    pub fn through(&self, cell: Cell) -> &[usize] {
        &self.through[self.size.place(cell)]
    }

    /// A win by this line, whose last stone goes on this cell.
    pub fn finish(&self, line: &WinningLine, last: Cell) -> Finish {
        let first @ Cell { row, column } = line.cells[0];
        let start = match self.has_gravity && row + 1 == self.size.rows {
            true => format!("the bottom of column {column}"),
            false => format!("row {row}, column {column}"),
        };
        let words = match line.direction {
            Direction::ACROSS if row + 1 == self.size.rows => {
                format!("along the bottom row from column {column}")
            }
            Direction::ACROSS => format!("along row {row} from column {column}"),
            Direction::DOWN => format!("on the upright line from {start}"),
            Direction::RISING => format!("on the rising diagonal from {start}"),
            _ => format!("on the falling diagonal from {start}"),
        };
        let mut features = vec![line.direction.feature()];
        if [Direction::RISING, Direction::FALLING].contains(&line.direction) {
            features.push("is on a diagonal");
        }
        features.extend(self.size.edges(&line.cells));
        if last != first && Some(&last) != line.cells.last() {
            features.push("fills a gap in a line");
        }
        Finish { words, features }
    }
}
