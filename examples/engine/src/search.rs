//! Fail-soft negamax, with techniques that can be switched off.

use crate::board::{Board, Column};
use crate::book::book;

const SLOTS: usize = 4093;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    MiddleFirst,
    Table,
    Killers,
}

impl Technique {
    pub const ALL: [Self; 3] = [Self::MiddleFirst, Self::Table, Self::Killers];
}

/// Bounds on a position's value at one depth.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    depth: u32,
    least: i32,
    most: i32,
}

pub struct Engine {
    order: [Column; 7],
    table: Option<Vec<Entry>>,
    /// By the stones played, the last move that cut off.
    killers: Option<[Option<Column>; 42]>,
    pub nodes: u64,
}

impl Engine {
    pub fn new(on: &[Technique]) -> Self {
        let is_ordered = on.contains(&Technique::MiddleFirst);
        Self {
            order: if is_ordered { [3, 2, 4, 1, 5, 0, 6] } else { [0, 1, 2, 3, 4, 5, 6] },
            table: on.contains(&Technique::Table).then(|| vec![Entry::default(); SLOTS]),
            killers: on.contains(&Technique::Killers).then_some([None; 42]),
            nodes: 0,
        }
    }

    /// The value for the side to move, and the best move.
    pub fn think(&mut self, board: &Board, depth: u32, alpha: i32, beta: i32) -> (i32, Column) {
        self.nodes = 1;
        self.best(board, book(board.played()), depth, (alpha, beta))
    }

    fn best(
        &mut self,
        board: &Board,
        first: Option<Column>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> (i32, Column) {
        let others =
            self.order.into_iter().filter(|&column| board.is_open(column) && Some(column) != first);
        let mut best = (-i32::MAX, 0);
        for column in first.into_iter().chain(others) {
            let value = -self.value(&board.after(column), depth - 1, -beta, -alpha.max(best.0));
            if value > best.0 {
                best = (value, column);
            }
            if value >= beta {
                break;
            }
        }
        best
    }

    fn value(&mut self, board: &Board, depth: u32, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if depth == 0 || board.is_over() {
            return board.evaluate();
        }
        let (key, stones) = (board.key(), board.played().len());
        let slot = key as usize % SLOTS;
        let stored = self.table.as_ref().map(|table| table[slot]);
        let unknown = Entry { key, depth, least: -i32::MAX, most: i32::MAX };
        let mut entry =
            stored.filter(|entry| (entry.key, entry.depth) == (key, depth)).unwrap_or(unknown);
        if entry.least >= beta || entry.least == entry.most {
            return entry.least;
        } else if entry.most <= alpha {
            return entry.most;
        }

        let killer = self
            .killers
            .and_then(|killers| killers[stones])
            .filter(|&column| board.is_open(column));
        let (value, column) = self.best(board, killer, depth, (alpha, beta));
        if let Some(killers) = self.killers.as_mut().filter(|_| value >= beta) {
            killers[stones] = Some(column);
        }
        if let Some(table) = &mut self.table {
            entry.least = if value > alpha { value } else { entry.least };
            entry.most = if value < beta { value } else { entry.most };
            table[slot] = entry;
        }
        value
    }
}
