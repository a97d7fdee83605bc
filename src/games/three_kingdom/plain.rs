//! The rules on a grid, written to be checked against the statement. The references walk these.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;

use crate::core::{Game, Score, Side};

/// The most rows or columns.
pub const MAX_SIDE: usize = 8;
/// The most soldiers.
pub const MAX_SOLDIERS: usize = 8;

/// What a cell is made of, in the order of the format's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Plain,
    Mountain,
    Lake,
}

impl Terrain {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Mountain, Self::Lake];
}

/// A soldier's kind, in the order of the format's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Footman,
    Rider,
    Archer,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Footman, Self::Rider, Self::Archer];

    pub fn name(self) -> &'static str {
        ["footman", "rider", "archer"][self as usize]
    }

    pub fn may_enter(self, terrain: Terrain) -> bool {
        match terrain {
            Terrain::Plain => true,
            Terrain::Mountain => self != Self::Rider,
            Terrain::Lake => false,
        }
    }

    pub fn in_range(self, from: Cell, to: Cell) -> bool {
        let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        match self {
            Self::Footman => rows.max(columns) == 1,
            Self::Rider => rows + columns == 1,
            Self::Archer => rows + columns == 1 || rows + columns == 2,
        }
    }

    /// The damage that a soldier of this kind and strength does to a `target`.
    pub fn blow(self, strength: Score, target: Self) -> Score {
        use Kind::{Archer, Footman, Rider};
        match (self, target) {
            (Footman, Archer) | (Rider, Footman) | (Archer, Rider) => strength * 2,
            (Footman, Rider) | (Rider, Archer) | (Archer, Footman) => strength / 2,
            (Footman, Footman) | (Rider, Rider) | (Archer, Archer) => strength,
        }
    }
}

/// A place on the board, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Soldier {
    pub cell: Cell,
    pub side: Side,
    pub kind: Kind,
    pub strength: Score,
}

/// The ground. Cells outside it are kept as lakes, so equal boards compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: u8,
    pub columns: u8,
    terrain: [[Terrain; MAX_SIDE]; MAX_SIDE],
}

/// The terrain is the same throughout a search, and hashing it would be most of a cache's cost.
impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows, self.columns).hash(state);
    }
}

impl Board {
    /// Asks for the terrain row by row.
    pub fn from_fn(rows: u8, columns: u8, mut terrain: impl FnMut(Cell) -> Terrain) -> Self {
        let mut board = Self { rows, columns, terrain: [[Terrain::Lake; MAX_SIDE]; MAX_SIDE] };
        board.cells().for_each(|cell| board.set(cell, terrain(cell)));
        board
    }

    pub fn at(&self, cell: Cell) -> Terrain {
        self.terrain[usize::from(cell.row)][usize::from(cell.column)]
    }

    pub fn set(&mut self, cell: Cell, terrain: Terrain) {
        self.terrain[usize::from(cell.row)][usize::from(cell.column)] = terrain;
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// The cells one orthogonal step away.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .map(move |(down, right)| Cell {
                row: cell.row.wrapping_add_signed(down),
                column: cell.column.wrapping_add_signed(right),
            })
            .filter(|&next| self.contains(next))
    }
}

/// One turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Nobody walks or attacks. It is one move, whichever soldier was picked.
    Pass,
    /// The soldier on `from` walks to `to`, and may then attack the soldier on `target`.
    Act { from: Cell, to: Cell, target: Option<Cell> },
}

/// A position of Three Kingdom Chess. In a case, the first side is to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ThreeKingdom {
    pub board: Board,
    /// Steps a turn, by [`Kind`].
    pub paces: [u32; 3],
    /// The living.
    pub soldiers: ArrayVec<Soldier, MAX_SOLDIERS>,
    pub turns: u8,
    pub side: Side,
}

impl ThreeKingdom {
    pub fn army(&self, side: Side) -> impl Iterator<Item = &Soldier> {
        self.soldiers.iter().filter(move |soldier| soldier.side == side)
    }

    pub fn strength(&self, side: Side) -> Score {
        self.army(side).map(|soldier| soldier.strength).sum()
    }

    pub fn soldier_on(&self, cell: Cell) -> Option<&Soldier> {
        self.soldiers.iter().find(|soldier| soldier.cell == cell)
    }

    pub fn is_over(&self) -> bool {
        self.turns == 0 || self.strength(Side::First) == 0 || self.strength(Side::Second) == 0
    }

    /// The cells on which a soldier can end its walk, its own first.
    fn destinations(&self, soldier: &Soldier) -> impl Iterator<Item = Cell> {
        let may_enter = |cell: Cell| {
            soldier.kind.may_enter(self.board.at(cell))
                && self.soldier_on(cell).is_none_or(|other| other.side == soldier.side)
        };
        self.walk(soldier, may_enter)
            .filter(|&cell| cell == soldier.cell || self.soldier_on(cell).is_none())
    }

    /// The cells within a soldier's pace, by steps onto those that it `may_enter`.
    pub fn walk<F: Fn(Cell) -> bool>(
        &self,
        soldier: &Soldier,
        may_enter: F,
    ) -> impl Iterator<Item = Cell> + use<F> {
        let mut reached: ArrayVec<(Cell, u32), { MAX_SIDE * MAX_SIDE }> = ArrayVec::new();
        reached.push((soldier.cell, 0));
        let mut visited = 0;
        while let Some(&(cell, steps)) = reached.get(visited)
            && steps < self.paces[soldier.kind as usize]
        {
            for next in self.board.neighbours(cell) {
                if reached.iter().all(|&(seen, _)| seen != next) && may_enter(next) {
                    reached.push((next, steps + 1));
                }
            }
            visited += 1;
        }
        reached.into_iter().map(|(cell, _)| cell)
    }
}

impl Game for ThreeKingdom {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn moves(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for soldier in self.army(self.side) {
            let from = soldier.cell;
            for to in self.destinations(soldier) {
                for enemy in self.army(!self.side) {
                    if soldier.kind.in_range(to, enemy.cell) {
                        moves.push(Move::Act { from, to, target: Some(enemy.cell) });
                    }
                }
                if to != from {
                    moves.push(Move::Act { from, to, target: None });
                }
            }
        }
        moves.push(Move::Pass);
        moves
    }

    fn play(&self, mv: &Move) -> Self {
        let mut next = Self { turns: self.turns - 1, side: !self.side, ..self.clone() };
        if let Move::Act { from, to, target } = *mv
            && let Some(attacker) = self.soldier_on(from)
        {
            for soldier in &mut next.soldiers {
                if soldier.cell == from {
                    soldier.cell = to;
                } else if Some(soldier.cell) == target {
                    soldier.strength -= attacker.kind.blow(attacker.strength, soldier.kind);
                }
            }
            next.soldiers.retain(|soldier| soldier.strength > 0);
        }
        next
    }

    fn score(&self) -> Score {
        self.strength(Side::First) - self.strength(Side::Second)
    }
}
