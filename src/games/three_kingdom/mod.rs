//! Three Kingdom Chess (HDU 4083, UVa 1495).

mod actions;
mod bitboard;
mod bounds;
mod draw;
mod exposure;
mod fast;
mod format;
mod generate;
mod largest;
mod plain;
mod recipe;
mod shrink;
mod state;

pub use plain::{Board, Cell, Kind, Move, Soldier, Terrain, ThreeKingdom};

use crate::cases::{Case, Dimension, Profile};
use crate::game::{Game, Side};
use crate::mix::Random;

/// With fewer moves than this for a side, lakes or short paces have made a full board an easy one.
const OPEN_BOARD_MOVES: u64 = 15;

impl Case for ThreeKingdom {
    type Position = Self;
    type Fast = state::Rules;

    const NAME: &'static str = "three-kingdom";
    const ABOUT: &'static str =
        "Three Kingdom Chess: soldiers walk and fight on a grid (HDU 4083, UVa 1495)";
    const PROFILES: &'static [Profile<Self>] = generate::PROFILES;
    const LIMITS: &'static [Dimension] = &[
        ("turns", largest::TURNS as u64),
        ("soldiers", largest::SOLDIERS as u64),
        ("rows", largest::SIDE as u64),
        ("columns", largest::SIDE as u64),
    ];

    fn position(&self) -> Self {
        self.clone()
    }

    fn cost(&self) -> u64 {
        self.costs().nth(self.turns.into()).unwrap_or(u64::MAX)
    }

    fn lighter(&self) -> Option<Self> {
        (self.turns > 1).then(|| Self { turns: self.turns - 1, ..self.clone() })
    }

    fn with_depth_changed(&self, step: i32) -> Option<Self> {
        let turns = i64::from(self.turns) + i64::from(step);
        Some(Self { turns: turns.try_into().ok()?, ..self.clone() })
    }

    fn successors(&self) -> Vec<Self> {
        let moves = if self.turns > 1 { self.moves() } else { Vec::new() };
        moves
            .iter()
            .map(|mv| Self { side: Side::First, ..self.play(mv).with_sides_swapped() })
            .collect()
    }

    fn twins(&self) -> Vec<Self> {
        let mut reordered = self.clone();
        reordered.soldiers.reverse();
        let [mirrored, flipped, transposed] = self.reflections();
        vec![mirrored, flipped, transposed, reordered]
    }

    fn sibling(&self, random: &mut Random) -> Self {
        generate::sibling(self, random)
    }

    fn dimensions(&self) -> Vec<Dimension> {
        vec![
            ("turns", self.turns.into()),
            ("soldiers", self.soldiers.len() as u64),
            ("rows", self.board.rows.into()),
            ("columns", self.board.columns.into()),
            ("first moves", self.moves_of(self.side)),
        ]
    }

    fn is_full(&self) -> bool {
        let sizes = Self::LIMITS.iter().zip(self.dimensions());
        sizes.skip(1).all(|(&(_, limit), (_, size))| size >= limit)
            && [Side::First, Side::Second]
                .iter()
                .all(|&side| self.moves_of(side) >= OPEN_BOARD_MOVES)
    }

    fn features(&self) -> Vec<&'static str> {
        let any = |test: &dyn Fn(&Soldier) -> bool| self.soldiers.iter().any(test);
        let has = |terrain: Terrain| self.board.cells().any(|cell| self.board.at(cell) == terrain);
        let last = Cell { row: self.board.rows - 1, column: self.board.columns - 1 };
        let armies = [Side::First, Side::Second].map(|side| self.army(side).count());
        [
            ("a footman", any(&|soldier| soldier.kind == Kind::Footman)),
            ("a rider", any(&|soldier| soldier.kind == Kind::Rider)),
            ("an archer", any(&|soldier| soldier.kind == Kind::Archer)),
            ("a mountain", has(Terrain::Mountain)),
            ("a lake", has(Terrain::Lake)),
            (
                "a soldier on a mountain",
                any(&|soldier| self.board.at(soldier.cell) == Terrain::Mountain),
            ),
            ("a soldier in the bottom right corner", any(&|soldier| soldier.cell == last)),
            ("a strength over 255", any(&|soldier| soldier.strength > 255)),
            ("a side with no soldier", armies.contains(&0)),
            ("two or more soldiers on one side", armies.iter().any(|&army| army > 1)),
            ("more rows than columns", self.board.rows > self.board.columns),
            ("more columns than rows", self.board.rows < self.board.columns),
            ("an odd number of turns", self.turns % 2 == 1),
            ("an even number of turns", self.turns.is_multiple_of(2)),
            ("over 60 first moves", self.moves().len() > 60),
        ]
        .into_iter()
        .filter_map(|(feature, holds)| holds.then_some(feature))
        .collect()
    }
}
