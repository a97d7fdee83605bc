//! The catalogue for tic-tac-toe. It has the faults that only a [`Check`] can show.

use std::collections::HashMap;

use crate::campaign::Reply;
use crate::cases::Case;
use crate::check::{Check, Mismatch};
use crate::core::{Budget, Game, Meter, NO_LIMIT, Score, Side};
use crate::draw::Native;
use crate::explain::mistakes::{BY_BEGINNERS, CHANCE_DIVIDES_AGAIN, CHANCE_IGNORES_ODDS, Mistake};
use crate::explain::textbook::{NegamaxSlip, Slip, Textbook};
use crate::faults::{Fault, Plant, WrongSolver};
use crate::games::TicTacToe;
use crate::games::tic_tac_toe::{Grid, LINES};
use crate::judge::Passed;
use crate::reference::Node;

const WIN: Score = 100;
const SOUND: Slip = Slip::Negamax(NegamaxSlip::Sound);

pub fn catalogue() -> Vec<Fault> {
    let checked = |Mistake { name, wrong, fix, .. }, run| Fault {
        name,
        wrong,
        fix,
        plant: Plant::Checked { shows_in: "answers", run },
    };
    let own = [
        Fault {
            name: "win-test-misses-a-line",
            wrong: "The test for a win leaves out a row, a column or a diagonal.",
            fix: "Test all eight lines.",
            plant: Plant::values::<TicTacToe>((0..LINES.len()).rev().map(without_line).collect()),
        },
        Fault {
            name: "wins-score-alike",
            wrong: "All wins score alike, so a win in one move is passed up for a later one.",
            fix: "Take a win's distance off its score.",
            plant: Plant::Checked { shows_in: "moves", run: wins_late },
        },
        Fault {
            name: "win-distance-not-adjusted",
            wrong: "A win is stored in the table with its distance from the root, and is found again from another root.",
            fix: "Store its distance from its own position: add the ply on the way in, and take it off on the way out.",
            plant: Plant::Checked { shows_in: "answers", run: unadjusted },
        },
        checked(CHANCE_DIVIDES_AGAIN, |seed, cases| {
            against_chance(check(seed, cases), CHANCE_DIVIDES_AGAIN)
        }),
        checked(CHANCE_IGNORES_ODDS, |seed, cases| {
            against_chance(check(seed, cases), CHANCE_IGNORES_ODDS)
        }),
    ];
    BY_BEGINNERS.iter().copied().map(Fault::of::<TicTacToe>).chain(own).collect()
}

/// A grid, and the place of the line that is not looked at.
#[derive(Clone, Hash)]
struct Blind(Grid, usize);

impl Game for Blind {
    type Move = usize;

    fn side_to_move(&self) -> Side {
        self.0.side_to_move()
    }

    fn moves(&self) -> Vec<usize> {
        if self.score() == 0 { self.0.free_cells().collect() } else { Vec::new() }
    }

    fn play(&self, cell: &usize) -> Self {
        Self(self.0.play(cell), self.1)
    }

    fn score(&self) -> Score {
        let mut seen = LINES.iter().filter(|&line| *line != LINES[self.1]);
        seen.find_map(|line| self.0.holder(line)).map_or(0, Side::sign)
    }
}

fn without_line(line: usize) -> WrongSolver<TicTacToe> {
    Box::new(move |case, meter| {
        Ok(Textbook::with(SOUND).solve(&Blind(case.position(), line), meter)?.0)
    })
}

fn check(seed: u64, cases: u64) -> Check<Grid> {
    Check::new(Grid::default()).seed(seed).cases(cases).bare()
}

/// The positions that it took to find a fault, if one was found.
fn caught(result: Result<Passed, Mismatch<Grid>>) -> Option<u64> {
    result.err().filter(|found| found.verdict().is_some()).map(|found| found.0.compared)
}

fn wins_late(seed: u64, cases: u64) -> Option<u64> {
    caught(check(seed, cases).fastest().run(|grid, _| {
        let solved = Textbook::with(SOUND).solve(grid, &mut Meter::new(Budget::UNLIMITED));
        Reply::choice(solved.ok().and_then(|(_, choice)| Some(grid.moves()[choice?])))
    }))
}

fn unadjusted(seed: u64, cases: u64) -> Option<u64> {
    fn search(table: &mut HashMap<Grid, Score>, grid: &Grid, ply: Score) -> Score {
        if let Some(&value) = table.get(grid) {
            return value;
        }
        let values = grid.moves().into_iter().map(|cell| search(table, &grid.play(&cell), ply + 1));
        let value = grid.side_to_move().best(values).unwrap_or(grid.score() * (WIN - ply));
        *table.entry(grid.clone()).or_insert(value)
    }
    let check =
        check(seed, cases).score_by(|grid, _| grid.score() * WIN).wins_from_root(WIN).threads(1);
    caught(check.run_fresh(HashMap::new, |table, grid, _| search(table, grid, 0)))
}

/// O plays at random, and likes the later cells better.
fn against_chance(check: Check<Grid>, mistake: Mistake) -> Option<u64> {
    let odds =
        |grid: &Grid, &cell: &usize| (grid.side_to_move() == Side::Second).then_some(cell as f64);
    let rules = Native { odds: Some(std::sync::Arc::new(odds)), ..Native::new(Grid::default()) };
    caught(check.chance(odds).run(|grid, _| {
        let (root, mut meter) = (Node::root(grid.clone(), NO_LIMIT), Meter::new(Budget::UNLIMITED));
        let best = Textbook::with(mistake.slips[0]).search(&rules, &root, &mut meter);
        best.map_or(f64::NAN, |best| best.value.to_f64())
    }))
}
