//! Finds the bug planted in a tic-tac-toe search: `cargo run --example tic_tac_toe`

use std::fmt;

use prunecheck::{Check, Game, Score, Side};

const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// The cells of X and of O, one bit each.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board([u16; 2]);

impl Game for Board {
    type Move = u8;

    fn side_to_move(&self) -> Side {
        if self.0[0].count_ones() == self.0[1].count_ones() { Side::First } else { Side::Second }
    }

    fn moves(&self) -> Vec<u8> {
        let taken = self.0[0] | self.0[1];
        (0..9).filter(|cell| taken >> cell & 1 == 0 && self.score() == 0).collect()
    }

    fn play(&self, cell: &u8) -> Self {
        let mut next = self.clone();
        next.0[self.side_to_move() as usize] |= 1 << cell;
        next
    }

    fn score(&self) -> Score {
        let wins = |cells: u16| Score::from(LINES.iter().any(|line| line & !cells == 0));
        wins(self.0[0]) - wins(self.0[1])
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |cell: u8| {
            [".", "X", "O"][usize::from((self.0[0] >> cell & 1) + (self.0[1] >> cell & 1) * 2)]
        };
        write!(
            f,
            "{}",
            [[0, 1, 2], [3, 4, 5], [6, 7, 8]].map(|row| row.map(mark).concat()).join("\n")
        )
    }
}

/// The search under test. With `buggy`, it stops at any move that does not lose.
fn negamax(board: &Board, mut alpha: Score, beta: Score, buggy: bool) -> Score {
    if board.moves().is_empty() {
        return board.score() * board.side_to_move().sign();
    }
    for cell in board.moves() {
        alpha = alpha.max(-negamax(&board.play(&cell), -beta, -alpha, buggy));
        if alpha >= beta || (buggy && alpha >= 0) {
            break;
        }
    }
    alpha
}

fn main() {
    let check = Check::new(Board::default()).negamax().windows();
    let run =
        |buggy: bool| check.run(|board, query| negamax(board, query.alpha, query.beta, buggy));

    let mismatch = run(true).expect_err("the bug should be found");
    println!("With the bug: {mismatch}\n");
    let passed = run(false).expect("the mended search should pass");
    println!("Without it: {passed}");
}
