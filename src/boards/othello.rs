//! Othello. A side that can turn no disc passes, and the game ends when neither can.

use std::cmp::Ordering;
use std::sync::Arc;

use super::{AnyBoard, Board, BoardMove, Cell, Finish};
use crate::core::{Grid, Random, Side, Size, combine};

/// A set of cells, row by row.
type Cells = u128;

/// The bits of a row. One at least is off the board, so no line runs on into the next row.
const ROW: i32 = Othello::WIDEST as i32 + 1;
const STEPS: [i32; 8] = [1, -1, ROW, -ROW, ROW + 1, -ROW - 1, ROW - 1, -ROW + 1];

#[derive(Clone, Copy)]
pub struct Othello {
    size: Size,
    board: Cells,
    mover: Side,
    own: Cells,
    others: Cells,
}

fn bit(cell: Cell) -> Cells {
    1 << (i32::from(cell.row) * ROW + i32::from(cell.column))
}

fn shifted(cells: Cells, step: i32) -> Cells {
    if step > 0 { cells << step } else { cells >> -step }
}

/// The discs of `others` that lie in an unbroken line from any of the cells.
fn run(from: Cells, step: i32, others: Cells) -> Cells {
    let (mut run, mut front) = (0, shifted(from, step) & others);
    while front != 0 {
        run |= front;
        front = shifted(front, step) & others;
    }
    run
}

impl Othello {
    pub const WIDEST: u8 = 10;

    /// The rows and the columns must be even.
    pub fn new(size: Size) -> Self {
        let middle = |down, right| {
            bit(Cell { row: size.rows / 2 - 1 + down, column: size.columns / 2 - 1 + right })
        };
        let (own, others) = (middle(0, 1) | middle(1, 0), middle(0, 0) | middle(1, 1));
        Self { size, board: size.cells().map(bit).sum(), mover: Side::First, own, others }
    }

    fn passed(self) -> Self {
        Self { mover: !self.mover, own: self.others, others: self.own, ..self }
    }

    fn playable(self) -> Cells {
        let ends = STEPS.map(|step| shifted(run(self.own, step, self.others), step));
        ends.into_iter().fold(0, |all, ends| all | ends) & self.board & !(self.own | self.others)
    }

    fn with(self, mv: BoardMove) -> Self {
        let BoardMove::Cell(cell) = mv else { return self.passed() };
        let turned = |step| {
            let run = run(bit(cell), step, self.others);
            if shifted(run, step) & self.own == 0 { 0 } else { run }
        };
        let turned: Cells = STEPS.map(turned).iter().sum();
        Self { own: self.own | turned | bit(cell), others: self.others & !turned, ..self }.passed()
    }

    fn stone(self, cell: Cell) -> Option<Side> {
        let sides = [(self.own, self.mover), (self.others, !self.mover)];
        sides.into_iter().find(|(cells, _)| cells & bit(cell) != 0).map(|(_, side)| side)
    }
}

impl Board for Othello {
    fn mover(&self) -> Side {
        self.mover
    }

    fn moves(&self) -> Vec<BoardMove> {
        let (mut left, mut moves) = (self.playable(), Vec::new());
        while left != 0 {
            let place = left.trailing_zeros() as i32;
            moves.push(BoardMove::Cell(Cell {
                row: (place / ROW) as u8,
                column: (place % ROW) as u8,
            }));
            left &= left - 1;
        }
        if moves.is_empty() && !self.is_over() { vec![BoardMove::Pass] } else { moves }
    }

    fn play(&self, mv: BoardMove) -> AnyBoard {
        Arc::new(self.with(mv))
    }

    fn winner(&self) -> Option<Side> {
        match self.own.count_ones().cmp(&self.others.count_ones()) {
            _ if !self.is_over() => None,
            Ordering::Greater => Some(self.mover),
            Ordering::Less => Some(!self.mover),
            Ordering::Equal => None,
        }
    }

    fn is_over(&self) -> bool {
        self.playable() == 0 && self.passed().playable() == 0
    }

    fn identity(&self) -> u64 {
        let halves = [self.own, self.own >> 64, self.others, self.others >> 64];
        halves.into_iter().fold(self.mover as u64, |identity, half| combine(identity, half as u64))
    }

    fn pieces(&self) -> usize {
        (self.own | self.others).count_ones() as usize
    }

    fn grid(&self) -> Grid {
        self.size.grid(|cell| self.stone(cell))
    }

    fn line(&self) -> String {
        self.size.line(|cell| self.stone(cell), self.mover)
    }

    fn finish(&self, mv: BoardMove) -> Finish {
        let end = self.with(mv);
        let counts = [end.own, end.others].map(Cells::count_ones);
        let (most, fewest) = (counts[0].max(counts[1]), counts[0].min(counts[1]));
        let mut features = Vec::new();
        features.extend(
            (end.own | end.others != end.board).then_some("comes before the board is full"),
        );
        features.extend((fewest == 0).then_some("takes every disc"));
        if let BoardMove::Cell(cell) = mv {
            features.extend(self.size.edges(&[cell]));
        }
        Finish { words: format!("by {most} discs to {fewest}"), features }
    }

    /// The shortest game: the first side takes every disc in nine moves.
    fn rare_games(&self, _: &mut Random) -> Vec<Vec<BoardMove>> {
        let cells = [(2, 3), (2, 2), (2, 1), (1, 3), (0, 4), (5, 3), (6, 3), (2, 4), (3, 5)];
        let game = cells.map(|(row, column)| BoardMove::Cell(Cell { row, column })).to_vec();
        Vec::from_iter((self.size == Size { rows: 8, columns: 8 }).then_some(game))
    }
}
