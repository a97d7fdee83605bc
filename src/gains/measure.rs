//! Runs every row on every position.

use std::hash::Hash;
use std::time::{Duration, Instant};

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

/// Measures positions, each given with its depth, or 0 if that is not known.
/// `two_rules` says that the fast rules are not just the plain ones again.
pub fn measure<R: FastRules<Plain: Eq + Hash>>(
    positions: impl Iterator<Item = (R::Plain, u64)>,
    budget: Budget,
    two_rules: bool,
) -> Measured {
    let plan = plan(R::TECHNIQUES, two_rules);
    let (mut table, mut tallies) = (Measured::default(), vec![Tally::default(); plan.len()]);
    for (number, (ref position, depth)) in (1..).zip(positions) {
        table.positions = number;
        let size = count_tree(position, budget);
        let samples: Vec<Sample> = plan
            .iter()
            .map(|&(_, _, solver)| sample::<R>(solver, position, size, budget))
            .collect();
        let values: Vec<(&str, Score)> = plan
            .iter()
            .zip(&samples)
            .filter_map(|((name, ..), sample)| Some((name.as_str(), sample.value?)))
            .collect();
        if let [(trusted, truth), others @ ..] = &values[..] {
            table.checked += usize::from(!others.is_empty());
            let wrong = others.iter().filter(|(_, value)| value != truth);
            table.discrepancies.extend(wrong.map(|(name, value)| {
                format!("position {number}: {trusted} gives {truth}, but {name} gives {value}")
            }));
        }
        tallies.iter_mut().zip(samples).for_each(|(tally, sample)| tally.add(&sample, depth));
    }

    for ((name, section, solver), tally) in plan.into_iter().zip(tallies) {
        let fast = two_rules && !matches!(solver, Solver::Minimax | Solver::Memo);
        table.rows.push(tally.row(name, section, fast));
    }
    let naive = table.rows[0].clone();
    for row in &mut table.rows {
        // Of two lower bounds, nothing follows about their ratio.
        let known = row.nodes > 0 && (naive.basis != Basis::Bound || row.basis != Basis::Bound);
        row.ratio_to_minimax = known.then(|| naive.nodes as f64 / row.nodes as f64);
    }
    table
}

fn plan(techniques: Techniques, two_rules: bool) -> Vec<(String, Section, Solver)> {
    let mut plan = vec![
        ("minimax".to_owned(), Section::Ladder, Solver::Minimax),
        ("memo".to_owned(), Section::Ladder, Solver::Memo),
    ];
    if two_rules {
        plan.push(("minimax, fast".to_owned(), Section::Ladder, Solver::MinimaxOnFastRules));
    }
    let mut on = Techniques::NONE;
    plan.push(("alpha-beta".to_owned(), Section::Ladder, Solver::AlphaBeta(on)));
    for technique in techniques.iter() {
        on = on.with(technique);
        plan.push((format!("+ {}", technique.name()), Section::Ladder, Solver::AlphaBeta(on)));
    }
    plan.extend(techniques.iter().map(|off| {
        (format!("without {}", off.name()), Section::Ablation, Solver::AlphaBeta(on.without(off)))
    }));
    plan
}

fn sample<R: FastRules<Plain: Eq + Hash>>(
    solver: Solver,
    position: &R::Plain,
    size: Result<Stats, Stats>,
    budget: Budget,
) -> Sample {
    let unrun =
        |stats: Stats, basis: Basis| Sample { stats, basis, value: None, time: Duration::ZERO };
    let spent = Stats { nodes: budget.node_limit(), ..Stats::default() };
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
    match result {
        Ok(Searched { value, stats }) => {
            Sample { stats, basis: Basis::Run, value: Some(value), time: start.elapsed() }
        }
        Err(Stopped::Nodes) => Sample { time: start.elapsed(), ..unrun(spent, Basis::Bound) },
        Err(_) => Sample {
            time: start.elapsed(),
            ..unrun(Stats { nodes: 1, ..Stats::default() }, Basis::Bound)
        },
    }
}
