//! The catalogue for tic-tac-toe. It has the faults that only a [`Check`](crate::Check) can show.

use std::collections::HashMap;
use std::sync::Arc;

use crate::campaign::Reply;
use crate::cases::Case;
use crate::core::{Budget, Game, Meter, NO_LIMIT, Options, Score, Side};
use crate::draw::{Extent, Native, Plan, Scoring, Setup};
use crate::explain::mistakes::{BY_BEGINNERS, CHANCE_DIVIDES_AGAIN, CHANCE_IGNORES_ODDS, Mistake};
use crate::explain::textbook::{NegamaxSlip, Slip, Textbook};
use crate::faults::{Fault, Plant, WrongSolver};
use crate::games::TicTacToe;
use crate::games::tic_tac_toe::{Grid, LINES};
use crate::judge::{Judge, Local, LocalEngine};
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
        checked(CHANCE_DIVIDES_AGAIN, |options| against_chance(options, CHANCE_DIVIDES_AGAIN)),
        checked(CHANCE_IGNORES_ODDS, |options| against_chance(options, CHANCE_IGNORES_ODDS)),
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

/// Checks the engines that `new` makes, and gives the positions that it took to find a fault.
fn caught(
    rules: &Native<Grid>,
    options: &Options,
    new: &dyn Fn() -> LocalEngine<'static, Grid, usize>,
) -> Option<u64> {
    let (plan, mut failing) = (Plan::new(Setup { rules, options }, Extent::Whole), None);
    let solver = Local(&|| new());
    let judge = Judge::new(plan, &solver);
    let summary = judge.plan.campaign().run(&*judge.plan, &judge, &mut failing);
    failing.map(|_| summary.coverage.compared)
}

fn wins_late(options: &Options) -> Option<u64> {
    let search = |grid: &Grid, _| {
        let solved = Textbook::with(SOUND).solve(grid, &mut Meter::new(Budget::UNLIMITED));
        Reply::choice(solved.ok().and_then(|(_, choice)| Some(grid.moves()[choice?])))
    };
    caught(&Native::new(Grid::default()), &options.but(|it| it.fastest = true), &|| {
        Box::new(search)
    })
}

fn unadjusted(options: &Options) -> Option<u64> {
    fn search(table: &mut HashMap<Grid, Score>, grid: &Grid, ply: Score) -> Score {
        if let Some(&value) = table.get(grid) {
            return value;
        }
        let values = grid.moves().into_iter().map(|cell| search(table, &grid.play(&cell), ply + 1));
        let value = grid.side_to_move().best(values).unwrap_or(grid.score() * (WIN - ply));
        *table.entry(grid.clone()).or_insert(value)
    }
    let mut rules = Native::new(Grid::default());
    rules.scorer = Some(Arc::new(|grid: &Grid, _| (grid.score() * WIN).into()));
    rules.scoring = Scoring::WinsFromRoot(WIN.into());
    caught(&rules, options, &|| {
        let mut table = HashMap::new();
        Box::new(move |grid, _| search(&mut table, grid, 0).into())
    })
}

/// O plays at random, and likes the later cells better.
fn against_chance(options: &Options, mistake: Mistake) -> Option<u64> {
    let odds =
        |grid: &Grid, &cell: &usize| (grid.side_to_move() == Side::Second).then_some(cell as f64);
    let rules = || Native { odds: Some(Arc::new(odds)), ..Native::new(Grid::default()) };
    caught(&rules(), options, &|| {
        let (rules, search) = (rules(), Textbook::with(mistake.slips[0]));
        Box::new(move |grid, _| {
            let root = Node::root(grid.clone(), NO_LIMIT);
            let best = search.search(&rules, &root, &mut Meter::new(Budget::UNLIMITED));
            best.map_or(f64::NAN, |best| best.value.to_f64()).into()
        })
    })
}
