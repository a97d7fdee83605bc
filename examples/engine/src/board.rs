//! Connect Four on bitboards. Each column has seven bits, of which the top one stays empty.

use std::fmt::{self, Debug};

const WIN: i32 = 1000;
/// What a stone is worth in each column.
const WORTH: [i32; 7] = [1, 2, 4, 6, 4, 2, 1];

/// A column, from 0.
pub type Column = u8;

#[derive(Clone, Copy)]
pub struct Board {
    /// The stones of the side to move, and those of the other.
    own: u64,
    other: u64,
    played: [Column; 42],
    stones: usize,
}

impl Board {
    pub const EMPTY: Self = Self { own: 0, other: 0, played: [0; 42], stones: 0 };

    pub fn played(&self) -> &[Column] {
        &self.played[..self.stones]
    }

    /// No two positions share one.
    pub fn key(&self) -> u64 {
        self.own + (self.own | self.other)
    }

    pub fn is_open(&self, column: Column) -> bool {
        (self.own | self.other) >> (7 * column + 5) & 1 == 0
    }

    pub fn is_over(&self) -> bool {
        self.is_lost() || self.stones == self.played.len()
    }

    fn is_lost(&self) -> bool {
        [1, 6, 7, 8].into_iter().any(|step| {
            let pairs = self.other & self.other >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }

    pub fn after(&self, column: Column) -> Self {
        assert!(self.is_open(column), "column {column} is full");
        let stone = ((self.own | self.other) + (1 << (7 * column))) & 0x7f << (7 * column);
        let mut played = self.played;
        played[self.stones] = column;
        Self { own: self.other, other: self.own | stone, played, stones: self.stones + 1 }
    }

    /// For the side to move. A stone is worth more in the middle, and twice as much in rows 2 to 4.
    pub fn evaluate(&self) -> i32 {
        let worth = |stones: u64| -> i32 {
            let count =
                |column: u64| ((column & 0x3f).count_ones() + (column & 0x0e).count_ones()) as i32;
            (0..7).map(|column| WORTH[column] * count(stones >> (7 * column))).sum()
        };
        if self.is_lost() { -WIN } else { worth(self.own) - worth(self.other) }
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [own, other] = if self.stones.is_multiple_of(2) { ['X', 'O'] } else { ['O', 'X'] };
        let mark = |cell: u32| match (self.own >> cell & 1, self.other >> cell & 1) {
            (1, _) => own,
            (_, 1) => other,
            _ => '.',
        };
        let row = |row: u32| String::from_iter((0..7).map(|column| mark(7 * column + row)));
        (0..6).rev().try_for_each(|number| writeln!(f, "{}", row(number)))
    }
}
