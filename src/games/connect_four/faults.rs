//! The catalogue for Connect Four.

use std::hash::{Hash, Hasher};

use crate::cases::Case;
use crate::core::{Game, Score, Side};
use crate::explain::textbook::{Slip, TableSlip, Textbook};
use crate::faults::{Fault, Plant, WrongSolver};
use crate::games::connect_four::{
    CELLS, COLUMNS, Cell, ConnectFour, ROWS, Rack, WIN, cells, lines,
};

const SOUND: Slip = Slip::Table(TableSlip::Sound);

/// Cells as bits, a column after a column with nothing between.
type Cells = u64;

pub fn catalogue() -> Vec<Fault> {
    let keys: [fn(&Rack) -> u64; 3] = [
        |rack| stones(rack, rack.side_to_move()),
        |rack| stones(rack, Side::First) | stones(rack, Side::Second),
        |rack| stones(rack, rack.side_to_move()) * 2 + stones(rack, !rack.side_to_move()),
    ];
    let own = [
        Fault {
            name: "win-wraps-round",
            wrong: "A line that leaves the board at one edge and comes back at the other counts as four in a row.",
            fix: "Keep a spare bit above each column, or test the row and the column apart.",
            plant: Plant::values::<ConnectFour>(
                wrapped_lines().into_iter().flat_map(judged_by).collect(),
            ),
        },
        Fault {
            name: "win-test-misses-lines",
            wrong: "The test for a win leaves out a direction, or the lines that touch one edge.",
            fix: "Test all 69 lines: 24 across, 21 up and 12 on each diagonal.",
            plant: Plant::values::<ConnectFour>(
                too_few_lines().into_iter().flat_map(judged_by).collect(),
            ),
        },
        Fault {
            name: "score-off-by-one",
            wrong: "A win is worth one too much or too little, for one player or for both.",
            fix: "With n stones on the board before the winning move, a win is worth (43 - n) / 2, rounded down.",
            plant: Plant::values::<ConnectFour>(vec![
                rescored(|_, value| if value < 0 { value + 1 } else { value }),
                rescored(|_, value| if value > 0 { value + 1 } else { value }),
                rescored(|_, value| value - value.signum()),
                rescored(|_, value| value + value.signum()),
            ]),
        },
        Fault {
            name: "score-for-first-player",
            wrong: "The score is printed as the first player sees it.",
            fix: "Print it for the side to move.",
            plant: Plant::values::<ConnectFour>(vec![rescored(|mover, value| {
                value * mover.sign()
            })]),
        },
        Fault {
            name: "gives-only-the-sign",
            wrong: "The score tells who wins, but not how soon.",
            fix: "If that is meant, test it with --weak. If not, a win is worth 22 less the winner's stones.",
            plant: Plant::values::<ConnectFour>(vec![rescored(|_, value| value.signum())]),
        },
        Fault {
            name: "key-not-unique",
            wrong: "The key is the same for different positions: it holds one player's stones alone, or the cells taken, or a sum that carries into the next column.",
            fix: "Add one player's stones to the mask of all stones, with a spare bit above each column.",
            plant: Plant::searches::<ConnectFour>(
                keys.map(|key| Textbook { slip: SOUND, key }).into(),
            ),
        },
    ];
    Fault::in_any_game::<ConnectFour>().chain(own).collect()
}

fn bit((column, row): Cell) -> Cells {
    1 << (column * ROWS + row)
}

fn stones(rack: &Rack, side: Side) -> Cells {
    cells().filter(|&cell| rack.at(cell) == Some(side)).map(bit).sum()
}

/// The right search, and a change to its value that depends on the side to move.
fn rescored(change: fn(Side, Score) -> Score) -> WrongSolver<ConnectFour> {
    Box::new(move |case, meter| {
        let rack = case.position();
        Ok(change(rack.side_to_move(), Textbook::with(SOUND).solve(&rack, meter)?.0))
    })
}

/// The lines of a board that is kept in one array: by columns, or by rows from the bottom or the top.
fn wrapped_lines() -> [Vec<Cells>; 3] {
    let evenly_spaced = |run: usize, cell: fn(usize) -> Cell| {
        let line = move |first, step| (0..4).map(|nth| bit(cell(first + nth * step))).sum();
        let lines = |step| (0..CELLS - 3 * step).map(move |first| line(first, step));
        [1, run - 1, run, run + 1].into_iter().flat_map(lines).collect()
    };
    [
        evenly_spaced(ROWS, |place| (place / ROWS, place % ROWS)),
        evenly_spaced(COLUMNS, |place| (place % COLUMNS, place / COLUMNS)),
        evenly_spaced(COLUMNS, |place| (place % COLUMNS, ROWS - 1 - place / COLUMNS)),
    ]
}

fn too_few_lines() -> [Vec<Cells>; 6] {
    let left_out: [fn(Cell, Cell) -> bool; 6] = [
        |from, to| from.1 > to.1,
        |from, to| from.0 < to.0 && from.1 < to.1,
        |from, to| from.1.max(to.1) == ROWS - 1,
        |from, to| from.1.min(to.1) == 0,
        |_, to| to.0 == COLUMNS - 1,
        |from, _| from.0 == 0,
    ];
    left_out.map(|is_left_out| {
        let kept = lines().filter(|line| !is_left_out(line[0], line[3]));
        kept.map(|line| line.map(bit).iter().sum()).collect()
    })
}

/// Searches in which these lines win. One looks only through the new stone, and one at the whole board.
fn judged_by(lines: Vec<Cells>) -> [WrongSolver<ConnectFour>; 2] {
    [false, true].map(|looks_everywhere| -> WrongSolver<ConnectFour> {
        let lines = lines.clone();
        Box::new(move |case, meter| {
            let rack = case.position();
            let stones = [Side::First, Side::Second].map(|side| stones(&rack, side));
            let start = Misjudged { stones, is_won: false, lines: &lines, looks_everywhere };
            Ok(Textbook::with(SOUND).solve(&start, meter)?.0)
        })
    })
}

#[derive(Clone)]
struct Misjudged<'a> {
    stones: [Cells; 2],
    is_won: bool,
    lines: &'a [Cells],
    looks_everywhere: bool,
}

impl Hash for Misjudged<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.stones, self.is_won).hash(hasher);
    }
}

impl Game for Misjudged<'_> {
    type Move = Cells;

    fn side_to_move(&self) -> Side {
        let [first, second] = self.stones.map(Cells::count_ones);
        if first == second { Side::First } else { Side::Second }
    }

    fn moves(&self) -> Vec<Cells> {
        let is_empty = |cell: &Cells| (self.stones[0] | self.stones[1]) & cell == 0;
        let landing = |column| (0..ROWS).map(|row| bit((column, row))).find(is_empty);
        (0..COLUMNS).filter(|_| !self.is_won).filter_map(landing).collect()
    }

    fn play(&self, &cell: &Cells) -> Self {
        let (mut stones, side) = (self.stones, self.side_to_move() as usize);
        stones[side] |= cell;
        let mut seen = self.lines.iter().filter(|&line| self.looks_everywhere || line & cell != 0);
        Self { stones, is_won: seen.any(|line| line & !stones[side] == 0), ..*self }
    }

    fn score(&self) -> Score {
        let winner = !self.side_to_move();
        let played = self.stones[winner as usize].count_ones() as Score;
        if self.is_won { winner.sign() * (WIN - played) } else { 0 }
    }
}
