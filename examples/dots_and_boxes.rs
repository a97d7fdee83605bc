//! Gives Dots and Boxes hints, checks them, measures them, and solves the 3×3 game:
//! `cargo run --release --example dots_and_boxes`

use std::error::Error;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use prunecheck::{Budget, Check, Game, Hints, Score, Side, Techniques, alphabeta, gains};

/// Edges 0 to 11 lie across, four rows of three. Edges 12 to 23 stand upright, four columns of three.
const EDGES: u32 = 24;

/// Each box's four sides.
static BOXES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let sides =
        |row: u32, column: u32| 0b1001 << (row * 3 + column) | 0b1001 << (12 + column * 3 + row);
    (0..9).map(|index| sides(index / 3, index % 3)).collect()
});

/// A position on three boxes by three.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Boxes {
    drawn: u32,
    /// The first player's boxes less the second's.
    lead: Score,
    side: Side,
}

impl Boxes {
    /// How many of the boxes beside an edge have this many sides drawn.
    fn beside(&self, edge: u32, drawn: u32) -> Score {
        BOXES
            .iter()
            .filter(|&sides| sides >> edge & 1 == 1 && (sides & self.drawn).count_ones() == drawn)
            .count() as Score
    }
}

impl Game for Boxes {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn moves(&self) -> Vec<u32> {
        (0..EDGES).filter(|edge| self.drawn >> edge & 1 == 0).collect()
    }

    fn play(&self, &edge: &u32) -> Self {
        let closed = self.beside(edge, 3);
        let side = if closed > 0 { self.side } else { !self.side };
        Self { drawn: self.drawn | 1 << edge, lead: self.lead + closed * self.side.sign(), side }
    }

    fn score(&self) -> Score {
        self.lead
    }
}

impl Hints for Boxes {
    /// What is left to win depends on the edges alone, and is the same in all eight mirror images.
    fn key(&self) -> Option<u64> {
        let transposed = |drawn: u32| drawn >> 12 | (drawn & 0o7777) << 12;
        let mirrored = |drawn: u32| {
            let across = (drawn & 0o1111) << 2 | drawn & 0o2222 | (drawn & 0o4444) >> 2;
            (0..4).fold(across, |image, column| {
                image | (drawn >> (12 + column * 3) & 7) << (21 - column * 3)
            })
        };
        let images = [transposed, mirrored].into_iter().cycle().take(8).scan(
            self.drawn,
            |drawn, turn: fn(u32) -> u32| {
                *drawn = turn(*drawn);
                Some(*drawn)
            },
        );
        images.min().map(u64::from)
    }

    fn banked(&self) -> Score {
        self.lead
    }

    fn bounds(&self) -> RangeInclusive<Score> {
        let open = BOXES.iter().filter(|&sides| sides & !self.drawn != 0).count() as Score;
        self.lead - open..=self.lead + open
    }

    /// Take a box if you can, and give none away if you can help it.
    fn order(&self, moves: &mut Vec<u32>) {
        moves.sort_by_cached_key(|&edge| (-self.beside(edge, 3), self.beside(edge, 2)));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let passed = Check::new(Boxes::default()).cases(300).hints()?;
    println!("The hints hold below {} positions.\n", passed.compared);

    let after =
        |edges: &[u32]| edges.iter().fold(Boxes::default(), |position, edge| position.play(edge));
    let endgames = [
        after(&[0, 1, 2, 9, 10, 11, 12, 13, 14, 21, 22, 23]),
        after(&[0, 2, 4, 6, 8, 10, 13, 15, 17, 19, 21, 23]),
        after(&[3, 4, 5, 6, 7, 8, 12, 14, 16, 19, 21, 23]),
    ];
    println!("{}\n", gains(&endgames, Budget::nodes(20_000_000)));

    let solution = alphabeta(&Boxes::default(), Techniques::ALL, Budget::UNLIMITED)?;
    println!(
        "The whole game is worth {} to the first player ({} nodes).",
        solution.value, solution.stats.nodes
    );
    Ok(())
}
