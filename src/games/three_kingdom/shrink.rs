//! Steps from a case to simpler and to nearby ones. None leaves the ranges that the case was in.

use rand::RngExt;

use super::plain::{Board, Cell, Kind, Terrain, ThreeKingdom};
use super::recipe::{USUAL_PACE, USUAL_STRENGTH};
use crate::campaign::Shrink;
use crate::cases::{Case, LIGHT};
use crate::core::{Random, Score};

/// Numbers from 1 to just below `number`, the lowest first.
fn lower(number: u32) -> impl Iterator<Item = u32> {
    let mut lower = vec![
        1,
        2,
        3,
        number / 4,
        number / 2,
        number - number / 4,
        number - number / 16,
        number.saturating_sub(1),
    ];
    lower.retain(|candidate| (1..number).contains(candidate));
    lower.sort_unstable();
    lower.dedup();
    lower.into_iter()
}

impl ThreeKingdom {
    pub(super) fn with_sides_swapped(mut self) -> Self {
        self.soldiers.iter_mut().for_each(|soldier| soldier.side = !soldier.side);
        self
    }

    /// Mirrored, upside down, and transposed.
    pub(super) fn reflections(&self) -> [Self; 3] {
        let Board { rows, columns, .. } = self.board;
        [
            self.remapped(rows, columns, |cell| {
                Some(Cell { column: columns - 1 - cell.column, ..cell })
            }),
            self.remapped(rows, columns, |cell| Some(Cell { row: rows - 1 - cell.row, ..cell })),
            self.remapped(columns, rows, |cell| Some(Cell { row: cell.column, column: cell.row })),
        ]
    }

    /// On a new board, with each cell sent where `place` says. A dropped cell takes its soldier along.
    fn remapped(&self, rows: u8, columns: u8, place: impl Fn(Cell) -> Option<Cell>) -> Self {
        let mut board = Board::from_fn(rows, columns, |_| Terrain::Plain);
        for cell in self.board.cells() {
            if let Some(to) = place(cell) {
                board.set(to, self.board.at(cell));
            }
        }
        let mut case = Self { board, ..self.clone() };
        case.soldiers.retain(|soldier| place(soldier.cell).map(|to| soldier.cell = to).is_some());
        case
    }

    fn without_a_line(&self) -> impl Iterator<Item = Self> {
        let Board { rows, columns, .. } = self.board;
        let skip = |index: u8, gone: u8| (index != gone).then(|| index - u8::from(index > gone));
        let fewer_rows = (0..rows).map(move |gone| {
            self.remapped(rows - 1, columns, |cell| {
                Some(Cell { row: skip(cell.row, gone)?, ..cell })
            })
        });
        let fewer_columns = (0..columns).map(move |gone| {
            self.remapped(rows, columns - 1, |cell| {
                Some(Cell { column: skip(cell.column, gone)?, ..cell })
            })
        });
        fewer_rows.chain(fewer_columns)
    }

    fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut case = self.clone();
        edit(&mut case);
        case
    }

    /// Whether there are soldiers, each on a cell of its own that it may enter.
    fn is_legal(&self) -> bool {
        let stands = |(index, soldier): (usize, &super::Soldier)| {
            soldier.kind.may_enter(self.board.at(soldier.cell))
                && self.soldiers[..index].iter().all(|other| other.cell != soldier.cell)
        };
        !self.soldiers.is_empty() && self.soldiers.iter().enumerate().all(stands)
    }
}

impl Shrink for ThreeKingdom {
    fn size(&self) -> Vec<u64> {
        let total = |measure: fn(&super::Soldier) -> u64| -> u64 {
            self.soldiers.iter().map(measure).sum()
        };
        vec![
            self.soldiers.len() as u64,
            self.board.cells().count() as u64,
            self.turns.into(),
            self.board.cells().filter(|&cell| self.board.at(cell) != Terrain::Plain).count() as u64,
            total(|soldier| soldier.strength as u64),
            self.paces.iter().map(|&pace| u64::from(pace)).sum(),
            total(|soldier| soldier.kind as u64),
            self.board.rows.into(),
            total(|soldier| u64::from(soldier.cell.row + soldier.cell.column)),
        ]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let soldiers = || 0..self.soldiers.len();
        let fewer_soldiers =
            soldiers().map(|index| self.edited(|case| _ = case.soldiers.remove(index)));
        let fewer_turns =
            lower(self.turns.into()).map(|turns| Self { turns: turns as u8, ..self.clone() });
        let flat = self.edited(|case| {
            case.board = Board::from_fn(self.board.rows, self.board.columns, |_| Terrain::Plain)
        });
        let all_weaker = [100, 10, 2].map(|divisor| {
            self.edited(|case| {
                case.soldiers
                    .iter_mut()
                    .for_each(|soldier| soldier.strength = (soldier.strength / divisor).max(1))
            })
        });
        let played = std::iter::once(()).flat_map(|()| self.successors());
        let flatter =
            self.board.cells().map(|cell| self.edited(|case| case.board.set(cell, Terrain::Plain)));
        let weaker = soldiers().flat_map(move |index| {
            lower(self.soldiers[index].strength as u32).map(move |strength| {
                self.edited(|case| case.soldiers[index].strength = strength as Score)
            })
        });
        let slower = (0..3).flat_map(move |kind| {
            lower(self.paces[kind]).map(move |pace| self.edited(|case| case.paces[kind] = pace))
        });
        let plainer = soldiers().flat_map(move |index| {
            Kind::ALL.map(|kind| self.edited(|case| case.soldiers[index].kind = kind))
        });
        let slid = soldiers().flat_map(move |index| {
            self.board
                .neighbours(self.soldiers[index].cell)
                .map(move |cell| self.edited(|case| case.soldiers[index].cell = cell))
        });

        let size = self.size();
        (fewer_soldiers
            .chain(self.without_a_line())
            .chain(fewer_turns)
            .chain([flat])
            .chain(all_weaker)
            .chain(played))
        .chain(
            flatter
                .chain(weaker)
                .chain(slower)
                .chain(plainer)
                .chain(self.reflections())
                .chain(slid),
        )
        .filter(move |case| case.is_legal() && case.size() < size)
    }

    fn varied(&self, random: &mut Random) -> Self {
        let cell = Cell {
            row: random.random_range(0..self.board.rows),
            column: random.random_range(0..self.board.columns),
        };
        let index = random.random_range(0..self.soldiers.len());
        let third = random.random_range(0..3);
        let case = self.edited(|case| match random.random_range(0..9) {
            0 | 1 => case.soldiers[index].cell = cell,
            2 => case.soldiers[index].kind = Kind::ALL[third],
            3 => case.soldiers[index].side = !case.soldiers[index].side,
            4 | 5 => {
                case.soldiers[index].strength = random
                    .random_range(1..=(self.soldiers[index].strength * 3 + 3).min(USUAL_STRENGTH))
            }
            6 => case.board.set(cell, Terrain::ALL[third]),
            7 => case.paces[third] = random.random_range(1..=USUAL_PACE),
            _ => case.turns += u8::from(self.turns < 8 && self.cost() < LIGHT),
        });
        if case.is_legal() { case } else { self.clone() }
    }
}
