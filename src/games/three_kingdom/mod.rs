//! Three Kingdom Chess (HDU 4083, UVa 1495).

mod actions;
mod bitboard;
mod bounds;
mod draw;
mod exposure;
mod fast;
mod faults;
mod format;
mod generate;
mod largest;
mod misread;
mod plain;
mod recipe;
mod shrink;
mod state;

pub use faults::catalogue;
pub use plain::{Board, Cell, Kind, Move, Soldier, Terrain, ThreeKingdom};

use crate::cases::{Case, Dimension, Profile};
use crate::core::{Game, Random, Side};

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
}
