//! All that prunecheck needs. The tests, the benchmark and the fuzz target share it.

use prunecheck::{Check, Game, Query, Reply, Score, Side, Variants};

use crate::board::{Board, Column};
use crate::search::{Engine, Technique};

impl Game for Board {
    type Move = Column;

    fn side_to_move(&self) -> Side {
        if self.played().len().is_multiple_of(2) { Side::First } else { Side::Second }
    }

    fn moves(&self) -> Vec<Column> {
        let columns = if self.is_over() { 0 } else { 7 };
        (0..columns).filter(|&column| self.is_open(column)).collect()
    }

    fn play(&self, &column: &Column) -> Self {
        self.after(column)
    }

    fn score(&self) -> Score {
        self.evaluate() * self.side_to_move().sign()
    }
}

pub fn check(depth: u32) -> Check<Board> {
    Check::new(Board::EMPTY).depth(depth).negamax().windows()
}

pub fn variants() -> Variants<Vec<Technique>> {
    Variants::switches(Technique::ALL)
}

pub fn search(engine: &mut Engine, board: &Board, query: Query) -> Reply<Column> {
    let (value, column) = engine.think(board, query.depth, query.alpha, query.beta);
    Reply::new(value).best(column).nodes(engine.nodes)
}
