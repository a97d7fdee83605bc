//! Runs every row on every position.

use std::hash::Hash;
use std::time::{Duration, Instant};

use super::rungs::Rung;
use super::stopwatch::Stopwatch;
use super::table::{Basis, Measured, Section};
use super::tally::{Sample, Tally};
use crate::game::Score;
use crate::reference::{count_tree, memo, minimax};
use crate::search::{
    AlphaBeta, Budget, FastRules, OnFastRules, Searched, Stats, Stopped, Techniques, Window,
};

/// A larger naive tree is counted and not run, whatever the budget: the count is as exact.
const LONGEST_NAIVE_RUN: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Solver {
    Minimax,
    MinimaxOnFastRules,
    Memo,
    AlphaBeta(Techniques),
}

pub struct Position<P> {
    pub position: P,
    /// It is 0 if it is not known.
    pub depth: u64,
    /// Which random draw it came from, counted from 0. One position at several depths is one draw,
    /// since those are no independent evidence for a confidence interval.
    pub draw: usize,
}

/// `two_rules` says that the fast rules are not just the plain ones again.
pub fn measure<R: FastRules<Plain: Eq + Hash>>(
    positions: impl Iterator<Item = Position<R::Plain>>,
    budget: Budget,
    two_rules: bool,
) -> Measured {
    let plan = plan(R::TECHNIQUES, two_rules);
    let mut tallies = Vec::from_iter(plan.iter().map(|(name, section, solver)| {
        let mut tally = Tally::new(name, *section);
        tally.is_fast = two_rules && !matches!(solver, Solver::Minimax | Solver::Memo);
        tally
    }));
    let (mut table, mut stopwatch) = (Measured::default(), Stopwatch::default());
    for (number, Position { position, depth, draw }) in (1..).zip(positions) {
        table.positions = number;
        let size = count_tree(&position, budget);
        let run = |row: usize| sample::<R>(plan[row].2, &position, size, budget);
        let (mut samples, values): (Vec<Sample>, Vec<Option<Score>>) =
            (0..plan.len()).map(run).unzip();
        // A repeat that the budget's clock or flag cut short has no time.
        stopwatch.refine(&mut samples, |row| {
            let (sample, value) = run(row);
            value.map(|_| sample.time)
        });

        let named = plan.iter().zip(values).filter_map(|((name, ..), value)| Some((name, value?)));
        if let [(trusted, truth), others @ ..] = &Vec::from_iter(named)[..] {
            table.checked += usize::from(!others.is_empty());
            let wrong = others.iter().filter(|(_, value)| value != truth);
            table.discrepancies.extend(wrong.map(|(name, value)| {
                format!("position {number}: {trusted} gives {truth}, but {name} gives {value}")
            }));
        }
        for (tally, sample) in tallies.iter_mut().zip(&samples) {
            tally.add(sample, depth, draw);
            if depth > 0 {
                tally.add_growth(sample, depth);
            }
        }
    }
    table.add_rows(&tallies);
    table
}

fn plan(techniques: Techniques, two_rules: bool) -> Vec<(String, Section, Solver)> {
    let mut unpruned = vec![("minimax", Solver::Minimax), (Measured::MEMO, Solver::Memo)];
    unpruned.extend(two_rules.then_some((Measured::FAST_MINIMAX, Solver::MinimaxOnFastRules)));
    let unpruned =
        unpruned.into_iter().map(|(name, solver)| (name.to_owned(), Section::Ladder, solver));

    let all = Vec::from_iter(techniques.iter());
    let names = Vec::from_iter(all.iter().map(|technique| technique.name()));
    let pruned = Rung::of_switches("alpha-beta", &names).into_iter().map(
        |Rung { name, section, on, .. }| {
            (name, section, Solver::AlphaBeta(on.into_iter().map(|place| all[place]).collect()))
        },
    );
    unpruned.chain(pruned).collect()
}

/// With the value, if it was found.
fn sample<R: FastRules<Plain: Eq + Hash>>(
    solver: Solver,
    position: &R::Plain,
    size: Result<Stats, Stats>,
    budget: Budget,
) -> (Sample, Option<Score>) {
    let unrun = |stats, basis| (Sample { stats, basis, time: Duration::ZERO }, None);
    let start = Instant::now();
    let result: Result<Searched, Stopped> = match (solver, size) {
        (Solver::Minimax | Solver::MinimaxOnFastRules, Err(bound)) => {
            return unrun(bound, Basis::Bound);
        }
        (Solver::Minimax | Solver::MinimaxOnFastRules, Ok(size))
            if size.nodes > budget.node_limit().min(LONGEST_NAIVE_RUN) =>
        {
            return unrun(size, Basis::Counted);
        }
        (Solver::Minimax, _) => minimax(position, budget),
        (Solver::MinimaxOnFastRules, _) => {
            let (rules, state) = R::new(position);
            minimax(&OnFastRules(&rules, state), budget)
        }
        (Solver::Memo, _) => memo(position, budget),
        (Solver::AlphaBeta(techniques), _) => {
            AlphaBeta::<R>::new(techniques).value(position, Window::FULL, budget)
        }
    };
    let time = start.elapsed();
    match result {
        Ok(Searched { value, stats }) => (Sample { stats, basis: Basis::Run, time }, Some(value)),
        Err(why) => {
            let nodes = if why == Stopped::Nodes { budget.node_limit() } else { 1 };
            (Sample { time, ..Sample::of(nodes, Basis::Bound) }, None)
        }
    }
}
