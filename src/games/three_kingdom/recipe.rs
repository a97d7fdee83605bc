//! What a random case is made from: a board, two armies, their strengths and their paces.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::plain::{Board, Cell, Kind, Soldier, Terrain, ThreeKingdom};
use crate::cases::Scale;
use crate::core::{Random, Score, Side};

/// The ranges that generated cases keep to where the statement gives none.
pub const USUAL_STRENGTH: Score = 1000;
pub const USUAL_PACE: u32 = 8;

#[derive(Clone, Copy)]
pub enum Strengths {
    Between(Score, Score),
    /// Halves and doubles of one number, give or take one: where a blow just kills or just fails to.
    Around(Score),
    /// Each either a few or hundreds.
    Extremes,
}

impl Strengths {
    fn any(random: &mut Random) -> Self {
        match random.random_range(0..8) {
            0 | 1 => Self::Between(1, 12),
            2 => Self::Between(1, 200),
            3 | 4 => Self::Between(1, USUAL_STRENGTH),
            5 | 6 => Self::Around(random.random_range(2..=USUAL_STRENGTH / 2)),
            _ => Self::Extremes,
        }
    }

    fn draw(self, random: &mut Random) -> Score {
        match self {
            Self::Between(least, most) => random.random_range(least..=most),
            Self::Around(base) => (pick(random, &[base / 2, base, base, base * 2])
                + pick(random, &[-1, 0, 0, 1]))
            .clamp(1, USUAL_STRENGTH),
            Self::Extremes if random.random() => random.random_range(1..=30),
            Self::Extremes => random.random_range(300..=USUAL_STRENGTH + 100).min(USUAL_STRENGTH),
        }
    }
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

/// A board with these percentages of mountains and lakes.
pub fn scattered(
    random: &mut Random,
    rows: u32,
    columns: u32,
    mountains: u32,
    lakes: u32,
) -> Board {
    Board::from_fn(rows as u8, columns as u8, |_| match random.random_range(0..100) {
        roll if roll < mountains => Terrain::Mountain,
        roll if roll < mountains + lakes => Terrain::Lake,
        _ => Terrain::Plain,
    })
}

pub struct Recipe {
    pub board: Board,
    pub soldiers: u32,
    /// How many are on the first side. By default it is any split that leaves neither empty.
    pub first_army: Option<u32>,
    /// A kind that most soldiers have.
    pub common_kind: Option<Kind>,
    pub strengths: Strengths,
    pub paces: RangeInclusive<u32>,
    pub turns: u8,
}

impl Recipe {
    pub fn usual(random: &mut Random, scale: Scale) -> Self {
        let rows = random.random_range(1..=scale.top(2, 5));
        let columns = random.random_range(if rows == 1 { 2 } else { 1 }..=scale.top(2, 5));
        let (mountains, lakes) = (pick(random, &[0, 15, 35]), pick(random, &[0, 10, 25]));
        Self {
            board: scattered(random, rows, columns, mountains, lakes),
            soldiers: random.random_range(2..=scale.top(2, 6)),
            first_army: None,
            common_kind: None,
            strengths: Strengths::any(random),
            paces: 1..=pick(random, &[1, 2, 2, 3, 4, USUAL_PACE]),
            turns: random.random_range(1..=10),
        }
    }

    /// Places the soldiers, and takes as many of the turns as `cost` pays for.
    pub fn draw(mut self, random: &mut Random, cost: u64) -> ThreeKingdom {
        let board = self.board;
        let mut cells: Vec<Cell> = board.cells().collect();
        cells.shuffle(random);
        let in_corner = |cell: &Cell| {
            [0, board.rows - 1].contains(&cell.row) && [0, board.columns - 1].contains(&cell.column)
        };
        if random.random_ratio(1, 3)
            && let Some(corner) = cells.iter().position(in_corner)
        {
            cells.swap(0, corner);
        }
        cells.sort_by_cached_key(|&cell| board.at(cell) == Terrain::Lake);
        cells.truncate(self.soldiers as usize);

        let first_army =
            self.first_army.unwrap_or_else(|| random.random_range(1..cells.len().max(2) as u32));
        cells.shuffle(random);
        let mut soldiers = ArrayVec::new();
        for (index, cell) in (0..).zip(cells) {
            let kind = self
                .common_kind
                .filter(|_| random.random_ratio(7, 8))
                .unwrap_or_else(|| pick(random, &Kind::ALL));
            if !kind.may_enter(self.board.at(cell)) {
                self.board.set(cell, Terrain::Plain);
            }
            let side = if index < first_army { Side::First } else { Side::Second };
            soldiers.push(Soldier { cell, side, kind, strength: self.strengths.draw(random) });
        }
        soldiers.shuffle(random);

        let paces = Kind::ALL.map(|_| random.random_range(self.paces.clone()));
        let mut case = ThreeKingdom {
            board: self.board,
            paces,
            soldiers,
            turns: self.turns,
            side: Side::First,
        };
        let affordable =
            case.costs().skip(1).take(self.turns.into()).take_while(|&tree| tree <= cost).count();
        case.turns = self.turns.min(affordable.max(1) as u8);
        case
    }
}

impl ThreeKingdom {
    /// The leaves of the naive tree with 0, 1, 2… turns, if each side kept the moves it has now.
    pub(super) fn costs(&self) -> impl Iterator<Item = u64> + use<> {
        let moves = [self.side, !self.side].map(|side| self.moves_of(side));
        // A soldier that is hemmed in now soon has room.
        let branching = moves.map(|moves| if moves == 0 { 1 } else { moves.max(2) });
        branching.into_iter().cycle().scan(1, |leaves: &mut u64, moves| {
            Some(std::mem::replace(leaves, leaves.saturating_mul(moves)))
        })
    }
}
