//! The laws of [`Hints`], as a subject.

use std::cell::RefCell;
use std::fmt::Debug;

use rustc_hash::FxHashMap;

use super::walk::Walk;
use crate::campaign::{Coverage, Discrepancy, Lane, Subject, Verdict, catching};
use crate::game::{Game, Hints, Limited, Score};
use crate::reference::minimax;
use crate::search::{Budget, Techniques, Value, alphabeta, seen_by};

/// No more keys are remembered than this.
const MOST_KEYS: usize = 200_000;

pub struct HintLaws<G> {
    budget: Budget<'static>,
    /// The first position met with each key, in any case, and its worth to its side to move.
    seen: RefCell<FxHashMap<u64, (G, Value)>>,
}

impl<G: Hints + Debug> HintLaws<G> {
    pub fn new(budget: Budget<'static>) -> Self {
        Self { budget, seen: RefCell::default() }
    }

    /// Minimax that tests the laws at every node. The tree is known to be within the budget.
    fn value(&self, node: &Limited<G>) -> Result<Score, Discrepancy> {
        let moves = node.moves();
        let values: Vec<Score> =
            moves.iter().map(|mv| self.value(&node.play(mv))).collect::<Result<_, _>>()?;
        // The search asks for no hint once the game is over.
        let Some(value) = node.side_to_move().best(values) else { return Ok(node.score()) };
        order_law(node, &moves)?;
        bounds_law(node, value)?;
        self.key_law(node, value)?;
        Ok(value)
    }

    fn key_law(&self, node: &Limited<G>, value: Score) -> Result<(), Discrepancy> {
        let Some(key) = node.key() else { return Ok(()) };
        let worth = seen_by(node.side_to_move(), Value::from(value) - Value::from(node.banked()));
        let mut seen = self.seen.borrow_mut();
        if let Some((other, other_worth)) = seen.get(&key) {
            if *other_worth != worth {
                return Err(Discrepancy::new(Verdict::KeyLaw, other_worth, worth)
                    .noting("equal keys must mean equal values, for the side to move and less what is banked")
                    .noting(format_args!("the expected value is that of a position with the same key: {other:?}")));
            }
        } else if seen.len() < MOST_KEYS {
            seen.insert(key, (node.position.clone(), worth));
        }
        Ok(())
    }
}

fn bounds_law<G: Hints>(node: &G, value: Score) -> Result<(), Discrepancy> {
    let bounds = node.bounds();
    if bounds.contains(&value) {
        return Ok(());
    }
    Err(Discrepancy::new(
        Verdict::BoundsLaw,
        format_args!("bounds that hold {value}"),
        format_args!("{bounds:?}"),
    )
    .noting("the value, for the first player, must lie within the bounds"))
}

fn order_law<G: Hints>(node: &G, moves: &[G::Move]) -> Result<(), Discrepancy> {
    let mut ordered = moves.to_vec();
    node.order(&mut ordered);
    let count = |list: &[G::Move], mv: &G::Move| list.iter().filter(|&other| other == mv).count();
    if ordered.len() == moves.len()
        && moves.iter().all(|mv| count(&ordered, mv) == count(moves, mv))
    {
        return Ok(());
    }
    Err(Discrepancy::new(
        Verdict::OrderLaw,
        format_args!("{moves:?}, in any order"),
        format_args!("{ordered:?}"),
    )
    .noting("ordering must lose no move and add none"))
}

impl<G: Hints + Debug> Subject<Walk<G>> for HintLaws<G> {
    fn check(
        &self,
        input: &[Walk<G>],
        coverage: &mut Coverage,
        _: Budget,
    ) -> Result<(), Discrepancy> {
        let root = &input[0].end;
        match minimax(root, self.budget) {
            Ok(searched) if searched.stats.nodes > 1 => coverage.compared += 1,
            Ok(_) => return Ok(()),
            Err(_) => {
                coverage.skipped += 1;
                return Ok(());
            }
        }
        let value = catching(|| self.value(root))??;
        match catching(|| alphabeta(root, Techniques::ALL, Budget::UNLIMITED))? {
            Ok(solution) if solution.value != value => {
                Err(Discrepancy::new(Verdict::WrongAnswer, value, solution.value)
                    .noting("alpha-beta gives this with the hints"))
            }
            _ => Ok(()),
        }
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}
