//! Runs every row on every position.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

use super::table::{Basis, Growth, Row, Section, Table};
use crate::game::Score;
use crate::search::{
    AlphaBeta, Budget, FastRules, OnFastRules, Searched, Stats, Stopped, Techniques, Window,
    count_tree, memo, minimax,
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

/// One row's work on one position.
#[derive(Clone, Copy)]
struct Sample {
    stats: Stats,
    basis: Basis,
    value: Option<Score>,
    time: Duration,
}

/// Measures positions, each given with its depth, or 0 if that is not known.
/// `two_rules` says that the fast rules are not just the plain ones again.
pub fn measure<R: FastRules<Plain: Eq + Hash>>(
    positions: impl Iterator<Item = (R::Plain, u64)>,
    budget: Budget,
    two_rules: bool,
) -> Table {
    let plan = plan(R::TECHNIQUES, two_rules);
    let (mut table, mut depths) = (Table::default(), Vec::new());
    let mut columns: Vec<Vec<Sample>> = vec![Vec::new(); plan.len()];
    for (number, (ref position, depth)) in (1..).zip(positions) {
        depths.push(depth);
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
        columns.iter_mut().zip(samples).for_each(|(column, sample)| column.push(sample));
    }

    table.positions = depths.len();
    for ((name, section, solver), samples) in plan.into_iter().zip(columns) {
        let fast = two_rules && !matches!(solver, Solver::Minimax | Solver::Memo);
        table.rows.push(summarise(name, section, fast, &samples, &depths));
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

fn summarise(
    name: String,
    section: Section,
    fast: bool,
    samples: &[Sample],
    depths: &[u64],
) -> Row {
    let mut total = Stats::default();
    let mut by_depth: BTreeMap<u64, Vec<Sample>> = BTreeMap::new();
    for (sample, &depth) in samples.iter().zip(depths) {
        total += sample.stats;
        by_depth.entry(depth).or_default().push(*sample);
    }
    by_depth.remove(&0);
    // The branching factor of a uniform tree with as many nodes, as a geometric mean.
    let logs: Vec<f64> = samples
        .iter()
        .zip(depths)
        .filter(|&(_, &depth)| depth > 0)
        .map(|(sample, &depth)| (sample.stats.nodes.max(1) as f64).ln() / depth as f64)
        .collect();
    let count = |basis: Basis| samples.iter().filter(|sample| sample.basis == basis).count();
    let basis = samples.iter().map(|sample| sample.basis).max().unwrap_or(Basis::Run);
    Row {
        name,
        section,
        rules: if fast { "fast" } else { "plain" }.to_owned(),
        basis: if total.nodes == u64::MAX { Basis::Bound } else { basis },
        counted: count(Basis::Counted),
        over_budget: count(Basis::Bound),
        nodes: total.nodes,
        median_nodes: median(samples).0,
        worst_nodes: samples.iter().map(|sample| sample.stats.nodes).max().unwrap_or(0),
        leaves: total.leaves,
        cutoffs: total.cutoffs,
        first_move_share: (total.cutoffs > 0)
            .then(|| total.first_move_cutoffs as f64 / total.cutoffs as f64),
        table_hits: total.table_hits,
        branching_factor: (!logs.is_empty())
            .then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp()),
        seconds: samples.iter().map(|sample| sample.time.as_secs_f64()).sum(),
        ratio_to_minimax: None,
        growth: by_depth
            .into_iter()
            .map(|(depth, samples)| {
                let (median_nodes, basis) = median(&samples);
                Growth { depth, median_nodes, basis }
            })
            .collect(),
    }
}

/// The upper median, which is only a bound if any sample up to it is.
fn median(samples: &[Sample]) -> (u64, Basis) {
    let mut sorted: Vec<(u64, Basis)> =
        samples.iter().map(|sample| (sample.stats.nodes, sample.basis)).collect();
    sorted.sort_unstable();
    sorted.truncate(samples.len() / 2 + 1);
    sorted
        .into_iter()
        .reduce(|(_, weakest), (nodes, basis)| (nodes, basis.max(weakest)))
        .unwrap_or((0, Basis::Run))
}
