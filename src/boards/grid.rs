//! Cells in rows and columns, and how a board of stones is written.

use std::fmt::{self, Display};

use super::Feature;
use crate::core::{Grid, Side, Size};

/// From 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// A step along a line, in rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Direction(pub i8, pub i8);

impl Direction {
    pub const ACROSS: Self = Self(0, 1);
    pub const DOWN: Self = Self(1, 0);
    pub const RISING: Self = Self(-1, 1);
    pub const FALLING: Self = Self(1, 1);
    pub const ALL: [Self; 4] = [Self::ACROSS, Self::DOWN, Self::RISING, Self::FALLING];

    pub fn feature(self) -> Feature {
        match self {
            Self::ACROSS => "is along a row",
            Self::DOWN => "is along a column",
            Self::RISING => "is on a rising diagonal",
            _ => "is on a falling diagonal",
        }
    }
}

/// The letter of a side's stones.
pub fn letter(side: Side) -> char {
    if side == Side::First { 'X' } else { 'O' }
}

impl Size {
    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Cell { row, column }))
    }

    /// A cell's place among those.
    pub(crate) fn place(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    pub(crate) fn step(self, cell: Cell, Direction(down, right): Direction) -> Option<Cell> {
        let (row, column) =
            (cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
        (row < self.rows && column < self.columns).then_some(Cell { row, column })
    }

    /// The edges of the board that any of the cells lies on.
    pub(crate) fn edges(self, cells: &[Cell]) -> Vec<Feature> {
        let edges = |cell: &Cell| {
            [
                cell.row == 0,
                cell.row + 1 == self.rows,
                cell.column == 0,
                cell.column + 1 == self.columns,
            ]
        };
        let names = [
            "touches the top row",
            "touches the bottom row",
            "touches the left column",
            "touches the right column",
        ];
        let touched = (0..names.len()).filter(|&edge| cells.iter().any(|cell| edges(cell)[edge]));
        touched.map(|edge| names[edge]).collect()
    }

    fn rows_of(self, stone: impl Fn(Cell) -> Option<Side>) -> Vec<Vec<char>> {
        let marks = Vec::from_iter(self.cells().map(|cell| stone(cell).map_or('.', letter)));
        marks.chunks(self.columns.into()).map(<[char]>::to_vec).collect()
    }

    pub(crate) fn grid(self, stone: impl Fn(Cell) -> Option<Side>) -> Grid {
        let marks = |row: &Vec<char>| row.iter().map(char::to_string).collect();
        let pieces = [Side::First, Side::Second].map(|side| vec![letter(side).to_string()]);
        Grid { pieces, ..Grid::of(self.rows_of(stone).iter().map(marks).collect()).numbered() }
    }

    pub(crate) fn line(self, stone: impl Fn(Cell) -> Option<Side>, mover: Side) -> String {
        let rows = Vec::from_iter(self.rows_of(stone).into_iter().map(String::from_iter));
        format!("{} {}", rows.join("/"), letter(mover))
    }
}
