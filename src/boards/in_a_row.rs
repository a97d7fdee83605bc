//! K in a row, on any board, with gravity or without: tic-tac-toe, Connect Four and Gomoku.

use std::cmp::Reverse;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::{AnyBoard, Board, BoardMove, Cell, Finish, Lines};
use crate::core::{Grid, Random, Side, mix};
use crate::reference::Aim;

/// Rare games end in at most this many lines: those at the most edges. Connect Four has 69.
const RARE_LINES: usize = 70;
/// Each is the shortest of a few, and is given up after so many attempts.
const SHORTEST_OF: usize = 4;
const ATTEMPTS: usize = 500;
/// One move in this many is made anywhere, and not towards a line.
const ANYWHERE_ONE_IN: u32 = 8;

/// Stands for a line that has a stone of the other side.
const BLOCKED: u8 = u8::MAX;
/// The lines that one vector instruction can pass over.
const LINES_AT_ONCE: usize = 32;

#[derive(Clone)]
pub struct InARow {
    lines: Arc<Lines>,
    stones: Vec<Option<Side>>,
    /// By side and line: the stones that it lacks, or [`BLOCKED`].
    lacking: [Vec<u8>; 2],
    played: usize,
    winner: Option<Side>,
    identity: u64,
}

impl InARow {
    pub fn new(lines: Lines) -> Self {
        let mut lacking = vec![lines.length; lines.all.len()];
        lacking.resize(lacking.len().next_multiple_of(LINES_AT_ONCE), BLOCKED);
        let (stones, lacking) =
            (vec![None; lines.size.cells().count()], [lacking.clone(), lacking]);
        Self { lines: Arc::new(lines), stones, lacking, played: 0, winner: None, identity: 0 }
    }

    fn stone(&self, cell: Cell) -> Option<Side> {
        self.stones[self.lines.size.place(cell)]
    }

    fn is_playable(&self, cell: Cell) -> bool {
        let is_supported = || {
            cell.row + 1 == self.lines.size.rows
                || self.stone(Cell { row: cell.row + 1, ..cell }).is_some()
        };
        self.stone(cell).is_none() && (!self.lines.has_gravity || is_supported())
    }

    fn landing(&self, column: u8) -> Option<Cell> {
        let cells = (0..self.lines.size.rows).map(|row| Cell { row, column });
        cells.take_while(|&cell| self.stone(cell).is_none()).last()
    }

    fn playable(&self) -> Vec<Cell> {
        match self.lines.has_gravity {
            true => {
                (0..self.lines.size.columns).filter_map(|column| self.landing(column)).collect()
            }
            false => {
                let mut cells = Vec::with_capacity(self.stones.len());
                self.lines
                    .size
                    .cells()
                    .for_each(|cell| cells.extend(self.stone(cell).is_none().then_some(cell)));
                cells
            }
        }
    }

    fn move_to(&self, cell: Cell) -> BoardMove {
        if self.lines.has_gravity { BoardMove::Column(cell.column) } else { BoardMove::Cell(cell) }
    }

    fn cell_of(&self, mv: BoardMove) -> Cell {
        match mv {
            BoardMove::Column(column) => self.landing(column).expect("the column has room"),
            BoardMove::Cell(cell) => cell,
            _ => unreachable!("the move is of this game"),
        }
    }

    fn with(&self, cell: Cell) -> Self {
        let (mut next, side, place) = (self.clone(), self.mover(), self.lines.size.place(cell));
        next.stones[place] = Some(side);
        next.played += 1;
        next.identity ^= mix(2 * place as u64 + side as u64);
        for &line in self.lines.through(cell) {
            next.lacking[side as usize][line] -= u8::from(self.lacks(side, line).is_some());
            next.lacking[!side as usize][line] = BLOCKED;
            if next.lacks(side, line) == Some(0) {
                next.winner = Some(side);
            }
        }
        next
    }

    /// The stones that a side lacks in a line, unless the other side has blocked it.
    fn lacks(&self, side: Side, line: usize) -> Option<u8> {
        Some(self.lacking[side as usize][line]).filter(|&lacks| lacks != BLOCKED)
    }

    /// The lines that a side could fill with at most this many stones.
    fn within(&self, side: Side, stones: u32) -> impl Iterator<Item = usize> {
        let (lacking, most) =
            (&self.lacking[side as usize], stones.min(self.lines.length.into()) as u8);
        let has_any = move |some: &[u8; LINES_AT_ONCE]| {
            some.iter().fold(false, |any, &it| any | (it <= most))
        };
        let chunks =
            lacking.as_chunks().0.iter().enumerate().filter(move |(_, some)| has_any(some));
        let lines =
            chunks.flat_map(|(chunk, _)| chunk * LINES_AT_ONCE..(chunk + 1) * LINES_AT_ONCE);
        lines.filter(move |&line| lacking[line] <= most)
    }

    fn winning_cell(&self, side: Side) -> Option<Cell> {
        let mut cells = self.within(side, 1).flat_map(|line| &self.lines.all[line].cells);
        cells.find(|&&cell| self.is_playable(cell)).copied()
    }

    /// Both sides build up to a line, and only the winner plays in it. No other line may be made.
    fn game_to(&self, line: usize, winner: Side, random: &mut Random) -> Option<Vec<BoardMove>> {
        let aim = &self.lines.all[line].cells;
        let is_needed = |cell: &Cell| match self.lines.has_gravity {
            true => aim.iter().any(|own| own.column == cell.column && own.row <= cell.row),
            false => aim.contains(cell),
        };
        let (mut board, mut moves) = (self.clone(), Vec::new());
        while board.winner.is_none() {
            let mut cells = board.playable();
            cells.retain(|cell| board.mover() == winner || !aim.contains(cell));
            cells.shuffle(random);
            if !random.random_ratio(1, ANYWHERE_ONE_IN) {
                cells.sort_by_key(|cell| !is_needed(cell));
            }
            let mut played = cells.into_iter().map(|cell| (cell, board.with(cell)));
            let (cell, next) = played
                .find(|(_, next)| next.winner.is_none() || next.lacks(winner, line) == Some(0))?;
            moves.push(self.move_to(cell));
            board = next;
        }
        (board.within(winner, 0).count() == 1).then_some(moves)
    }
}

impl Board for InARow {
    fn mover(&self) -> Side {
        if self.played.is_multiple_of(2) { Side::First } else { Side::Second }
    }

    fn moves(&self) -> Vec<BoardMove> {
        let cells = if self.is_over() { Vec::new() } else { self.playable() };
        cells.into_iter().map(|cell| self.move_to(cell)).collect()
    }

    fn play(&self, mv: BoardMove) -> AnyBoard {
        Arc::new(self.with(self.cell_of(mv)))
    }

    fn winner(&self) -> Option<Side> {
        self.winner
    }

    fn is_over(&self) -> bool {
        self.winner.is_some() || self.played == self.stones.len()
    }

    fn identity(&self) -> u64 {
        self.identity
    }

    fn pieces(&self) -> usize {
        self.played
    }

    fn grid(&self) -> Grid {
        self.lines.size.grid(|cell| self.stone(cell))
    }

    fn line(&self) -> String {
        self.lines.size.line(|cell| self.stone(cell), self.mover())
    }

    fn finish(&self, mv: BoardMove) -> Finish {
        let cell = self.cell_of(mv);
        let line = self.with(cell).within(self.mover(), 0).next();
        line.map(|line| self.lines.finish(&self.lines.all[line], cell)).unwrap_or_default()
    }

    fn worth_trying(&self, aim: Aim) -> Vec<BoardMove> {
        let (mover, is_own) = (self.mover(), self.mover() == aim.side);
        let stones = |side| if side == mover { aim.moves.div_ceil(2) } else { aim.moves / 2 };
        if let Some(cell) = self.winning_cell(mover) {
            return vec![self.move_to(cell)];
        } else if is_own && (aim.moves <= 2 || self.within(mover, stones(mover)).next().is_none()) {
            return Vec::new();
        }
        let only_threats = is_own && aim.is_by_threats;
        let mut cells = match self.winning_cell(!mover) {
            Some(block) if !only_threats => return vec![self.move_to(block)],
            Some(block) => vec![block],
            None => self.playable(),
        };
        let mut weights = vec![0_u32; self.stones.len()];
        let reaches = if only_threats { [2, 0] } else { [stones(mover), stones(!mover)] };
        for (side, reach) in [mover, !mover].into_iter().zip(reaches) {
            for line in self.within(side, reach) {
                let held = self.lines.length - self.lacking[side as usize][line];
                for &cell in &self.lines.all[line].cells {
                    weights[self.lines.size.place(cell)] += 1 << (2 * held);
                }
            }
        }
        let weight = |cell: &Cell| weights[self.lines.size.place(*cell)];
        // Without gravity, the cells of no line that can be filled in time are all alike.
        let spare = cells.iter().find(|cell| weight(cell) == 0).filter(|_| !only_threats).copied();
        if only_threats || !self.lines.has_gravity {
            cells.retain(|cell| weight(cell) > 0 || Some(*cell) == spare);
        }
        cells.sort_by_cached_key(|cell| Reverse(weight(cell)));
        cells.into_iter().map(|cell| self.move_to(cell)).collect()
    }

    /// On a large open board, stones that fall anywhere seldom line up.
    fn random_move(&self, moves: &[BoardMove], random: &mut Random) -> BoardMove {
        let (anywhere, side) = (*moves.choose(random).expect("the game goes on"), self.mover());
        if self.lines.has_gravity || random.random_ratio(1, ANYWHERE_ONE_IN) {
            return anywhere;
        }
        let begun = self.within(side, u32::from(self.lines.length) - 1).sample(random, 3);
        let line = begun.into_iter().min_by_key(|&line| self.lacks(side, line));
        let cells = line.into_iter().flat_map(|line| &self.lines.all[line].cells);
        let cell = cells.filter(|&&cell| self.is_playable(cell)).choose(random);
        cell.map_or(anywhere, |&cell| self.move_to(cell))
    }

    /// Random games seldom end at an edge, which is where a loop stops one short.
    fn rare_games(&self, random: &mut Random) -> Vec<Vec<BoardMove>> {
        let mut lines = Vec::from_iter(0..self.lines.all.len());
        lines.shuffle(random);
        lines.sort_by_cached_key(|&line| {
            Reverse(self.lines.size.edges(&self.lines.all[line].cells).len())
        });
        let aims = lines
            .iter()
            .take(RARE_LINES)
            .flat_map(|&line| [(line, Side::First), (line, Side::Second)]);
        let shortest = |(line, winner)| {
            let games = (0..ATTEMPTS).filter_map(|_| self.game_to(line, winner, random));
            games.take(SHORTEST_OF).min_by_key(Vec::len)
        };
        let mut games = Vec::from_iter(aims.filter_map(shortest));
        games.sort_by_key(Vec::len);
        games
    }
}
