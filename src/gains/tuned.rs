//! The rows of the tuned solver, each with other techniques, and of the references.
//!
//! The row `minimax, fast` is minimax on the fast rules, so its time shows the gain of bitboards
//! alone. Each search stays on one thread, so that its node count repeats.

use std::convert::Infallible;
use std::hash::Hash;
use std::time::{Duration, Instant};

use super::{Basis, Bench, Measured, Place, Rung, Sample, Section, Tally};
use crate::campaign::Expected;
use crate::core::{Budget, Discrepancy, Score, Searched, Stats, Stopped, Window};
use crate::reference::{count_tree, memo, minimax};
use crate::search::{AlphaBeta, FastRules, OnFastRules, Techniques};

/// A larger naive tree is counted and not run, whatever the budget: the count is as exact.
const LONGEST_NAIVE_RUN: u64 = 2_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Search {
    Minimax,
    MinimaxOnFastRules,
    Memo,
    AlphaBeta(Techniques),
}

/// `two_rules` says that the fast rules are not just the plain ones again.
pub fn measure<R: FastRules<Plain: Eq + Hash>>(
    positions: impl Iterator<Item = (R::Plain, Place)>,
    budget: Budget,
    two_rules: bool,
) -> Measured {
    let plan = plan(R::TECHNIQUES, two_rules);
    let tallies = Vec::from_iter(plan.iter().map(|(name, section, solver)| {
        let mut tally = Tally::new(name, *section);
        tally.is_fast = two_rules && !matches!(solver, Search::Minimax | Search::Memo);
        tally
    }));
    let (mut table, mut bench) = (Measured::default(), Bench::new(tallies));
    for (number, (position, place)) in (1..).zip(positions) {
        table.positions = number;
        let size = count_tree(&position, budget);
        let run = |row: usize| sample::<R>(plan[row].2, &position, size, budget);
        let (samples, values): (Vec<Sample>, Vec<Option<Score>>) = (0..plan.len()).map(run).unzip();
        // A repeat that the budget's clock or flag cut short has no time.
        let time = |row| {
            Ok::<_, Infallible>(Some(run(row)).and_then(|(it, value)| value.map(|_| it.time)))
        };
        let Ok(()) = bench.add(place, samples, time);
        let named = plan.iter().zip(values).filter_map(|((name, ..), value)| Some((name, value?)));
        if let [(trusted, truth), others @ ..] = &Vec::from_iter(named)[..] {
            table.checked += usize::from(!others.is_empty());
            table.discrepancies.extend(others.iter().filter_map(|(name, value)| {
                let Discrepancy { expected, actual, .. } =
                    Expected::of(*truth).judge_result((*value).into()).err()?;
                Some(format!(
                    "position {number}: {trusted} gives {expected}, but {name} gives {actual}"
                ))
            }));
        }
    }
    table.add_rows(&bench.tallies);
    table
}

fn plan(techniques: Techniques, two_rules: bool) -> Vec<(String, Section, Search)> {
    let mut unpruned = vec![("minimax", Search::Minimax), (Measured::MEMO, Search::Memo)];
    unpruned.extend(two_rules.then_some((Measured::FAST_MINIMAX, Search::MinimaxOnFastRules)));
    let unpruned =
        unpruned.into_iter().map(|(name, solver)| (name.to_owned(), Section::Ladder, solver));

    let all = Vec::from_iter(techniques.iter());
    let names = Vec::from_iter(all.iter().map(|technique| technique.name()));
    let pruned = Rung::of_switches("alpha-beta", &names).into_iter().map(
        |Rung { name, section, on, .. }| {
            (name, section, Search::AlphaBeta(on.into_iter().map(|place| all[place]).collect()))
        },
    );
    unpruned.chain(pruned).collect()
}

/// With the value, if it was found.
fn sample<R: FastRules<Plain: Eq + Hash>>(
    solver: Search,
    position: &R::Plain,
    size: Result<Stats, Stats>,
    budget: Budget,
) -> (Sample, Option<Score>) {
    let unrun = |stats, basis| (Sample { stats, basis, time: Duration::ZERO }, None);
    let start = Instant::now();
    let result: Result<Searched, Stopped> = match (solver, size) {
        (Search::Minimax | Search::MinimaxOnFastRules, Err(bound)) => {
            return unrun(bound, Basis::Bound);
        }
        (Search::Minimax | Search::MinimaxOnFastRules, Ok(size))
            if size.nodes > budget.node_limit().min(LONGEST_NAIVE_RUN) =>
        {
            return unrun(size, Basis::Counted);
        }
        (Search::Minimax, _) => minimax(position, budget),
        (Search::MinimaxOnFastRules, _) => {
            let (rules, state) = R::new(position);
            minimax(&OnFastRules(&rules, state), budget)
        }
        (Search::Memo, _) => memo(position, budget),
        (Search::AlphaBeta(techniques), _) => {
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
