//! Tells whether a table that trusts deeper entries could explain a difference.
//!
//! Such an engine is right. But its value mixes depths in a way that depends on its move order,
//! so no reference can give it.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHasher};

use crate::core::{Budget, Dialect, NO_LIMIT, stream};
use crate::draw::{Draw, Playable, Query, Series};
use crate::judge::{Judge, Memory};
use crate::reference::{Mover, Node};

/// The solver is tried on 8 positions, to at least depth 3 if the check allows.
const TRIALS: u64 = 8;
const TRIAL_DEPTH: u32 = 3;
/// Repeats are sought among 2,000 positions of each level of a tree, on 12 levels.
const LEVEL_SIZE: usize = 2000;
const LEVELS: u32 = 12;
/// Two positions are taken as one if some random games from them go alike for this many moves.
const PLAYOUT_MOVES: usize = 24;

const HOW_TO_TELL: &str = "Such a table is right and usual, but gives values that no reference can. To tell, let the table answer only at the very depth asked (`==` for `>=`) while you check. A fault that remains is real";

/// The note for a wrong value or move, if deeper entries may be the cause.
pub fn deeper_entries<R: Playable>(
    judge: &Judge<R>,
    series: &Series<R>,
    budget: Budget,
) -> Option<String> {
    let (Judge { setup, solver, .. }, limit) = (judge, judge.setup.options.limit()?);
    // A table may be left alone near the leaves, so the trial goes past the finding's depth.
    let deep = (series.last().depth.saturating_add(1)).max(TRIAL_DEPTH).min(limit);
    let is_tried = solver.memory() == Memory::Kept && deep > setup.rules.scope().least_depth;
    let sign = match is_tried.then(|| try_solver(judge, deep, budget)) {
        Some(Some(sign)) => sign,
        // Outside Rust few searches keep a table, so there the note needs some evidence.
        Some(None) if setup.dialect() == Dialect::Rust => {
            "if the solver keeps a table that trusts deeper entries, that is the likely cause"
        }
        _ if has_repeats(series, budget) => {
            "positions here may recur with less depth left. If the solver has a table that trusts deeper entries, that is the likely cause"
        }
        _ => return None,
    };
    Some(format!("{sign}. {HOW_TO_TELL}"))
}

/// Asks about some positions to one depth, then to a deeper one, and then to the first again.
///
/// No answers can clear a solver that is kept. MTD(f) mostly goes back to its first answer, since
/// its table holds only bounds, and yet now and then a deeper one decides.
fn try_solver<R: Playable>(judge: &Judge<R>, deep: u32, budget: Budget) -> Option<&'static str> {
    let (setup, mut engine) = (judge.setup, judge.solver.engine());
    let (mut is_steady, mut depth_matters) = (true, false);
    for trial in (0..TRIALS).take_while(|_| budget.check().is_ok()) {
        let mut draw = Draw { budget, ..Draw::seeded(setup, trial, 0) };
        let Ok(Some(question)) = draw.typical() else { continue };
        let [Some(before), Some(deeper), Some(after)] = [deep - 1, deep, deep - 1].map(|depth| {
            let query = Query::new(setup.options.told(depth), None, setup.patience(Duration::ZERO));
            engine(&question.walk.position, query).ok()?.value
        }) else {
            break;
        };
        if before != deeper && after == deeper {
            return Some(
                "asked to one depth after a deeper search, the solver repeats the deeper answer. So the likely cause is a table that trusts deeper entries",
            );
        }
        let value = |depth| Some(question.with_depth(depth).truth(setup, budget).ok()?.value);
        is_steady &= before == deeper;
        depth_matters = is_steady && (depth_matters || value(deep - 1) != value(deep));
    }
    depth_matters.then_some("it answers alike at depths whose values differ. Does it use the depth that it is given? If so, the likely cause is a table that trusts deeper entries")
}

/// Whether some position comes up again with less depth left, in a tree that the depth cuts off.
fn has_repeats<R: Playable>(series: &Series<R>, budget: Budget) -> bool {
    let (rules, mut random) = (series.rules, stream(0, 0));
    let mut seen = FxHashMap::<u64, Vec<Node<R::Position>>>::default();
    let (mut repeats, mut is_cut_off) = (false, false);
    for question in &series.questions {
        let mut level = vec![question.root()];
        for _ in 0..=question.depth.min(LEVELS) {
            for node in level.iter().filter(|node| !rules.is_over(&node.position)) {
                is_cut_off |= node.at.depth == 0 || node.at.ply == LEVELS;
                if !repeats {
                    let similar = seen.entry(playout(rules, node, 0)).or_default();
                    let is_same = |other| {
                        (1..rules.cost().playouts)
                            .all(|seed| playout(rules, other, seed) == playout(rules, node, seed))
                    };
                    repeats = similar
                        .iter()
                        .any(|other| other.at.depth > node.at.depth && is_same(other));
                    similar.push(node.clone());
                }
                if repeats && is_cut_off {
                    return true;
                } else if budget.check().is_err() {
                    return rules.cost().playouts > 0;
                }
            }
            level = level
                .iter()
                .flat_map(|node| rules.successors(node))
                .sample(&mut random, LEVEL_SIZE);
        }
    }
    false
}

/// Stands for how a random game goes on from a position. The position's text would not do: a move
/// counter in it hides a repeat. But where games cost too much, the text has to do.
fn playout<R: Playable>(rules: &R, from: &Node<R::Position>, seed: u64) -> u64 {
    let (mut hasher, mut random) = (FxHasher::default(), stream(seed, 0));
    if rules.cost().playouts == 0 {
        let moves = rules.moves(&from.position);
        (rules.show(&from.position), format!("{moves:?}")).hash(&mut hasher);
        return hasher.finish();
    }
    let mut node = Node::root(from.position.clone(), NO_LIMIT);
    for _ in 0..PLAYOUT_MOVES {
        rules.score(&node).ok().map(|score| score.to_f64().to_bits()).hash(&mut hasher);
        let Ok((mover, moves)) = rules.turn(&node.position) else { break };
        match mover {
            Mover::Nobody => break,
            Mover::Player(side) => side.hash(&mut hasher),
            Mover::Chance(_) => {}
        }
        let mv = &moves[random.random_range(0..moves.len())];
        (moves.len(), format!("{mv:?}")).hash(&mut hasher);
        let Ok(next) = rules.play(&node, mv) else { break };
        node = next;
    }
    hasher.finish()
}
