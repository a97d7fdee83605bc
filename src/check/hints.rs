//! The laws of [`Hints`].

use std::fmt::Debug;

use rustc_hash::FxHashMap;

use crate::campaign::Reply;
use crate::core::{
    Budget, Discrepancy, Game, Hints, Limited, Meter, Number, Score, Value, Verdict, seen_by,
};
use crate::judge::Answer;
use crate::search::{Techniques, alphabeta};

/// No more keys are remembered than this.
const MOST_KEYS: usize = 200_000;
/// After this many trees that are too large to finish, each gets only this part of the nodes.
const LARGE_TREES: u64 = 16;
const LATER_SHARE: u64 = 16;

pub struct HintLaws<G> {
    /// The laws are tested at this many nodes below a position.
    nodes: u64,
    /// How many trees had more.
    cut_short: u64,
    /// The first position met with each key, in any case, and its worth to its side to move.
    seen: FxHashMap<u64, (G, Value)>,
}

impl<G: Hints + Debug> HintLaws<G> {
    pub fn new(nodes: u64) -> Self {
        Self { nodes, cut_short: 0, seen: FxHashMap::default() }
    }

    /// Tests the laws, and then answers by alpha-beta with the hints.
    pub fn solve(&mut self, game: &G, depth: u32) -> Answer<G::Move> {
        let root = Limited::new(game.clone(), depth);
        let nodes =
            if self.cut_short < LARGE_TREES { self.nodes } else { self.nodes / LATER_SHARE };
        let value = self.value(&root, 0, &mut Meter::new(Budget::nodes(nodes)))?;
        self.cut_short += u64::from(value.is_none());
        let solution = alphabeta(&root, Techniques::ALL, Budget::UNLIMITED);
        solution.map(|solution| Reply::new(solution.value)).map_err(|stopped| {
            Discrepancy::new(Verdict::WrongAnswer, "a value with the hints", stopped.to_string())
        })
    }

    /// Minimax that tests the laws at every node, until the meter stops it.
    fn value(
        &mut self,
        node: &Limited<G>,
        ply: usize,
        meter: &mut Meter,
    ) -> Result<Option<Score>, Discrepancy> {
        if meter.visit(ply).is_err() {
            return Ok(None);
        }
        let moves = node.moves();
        // The search asks for no hint once the game is over.
        if moves.is_empty() {
            return Ok(Some(node.score()));
        }
        order_law(node, &moves)?;
        let values = moves.iter().map(|mv| self.value(&node.play(mv), ply + 1, meter));
        let values: Option<Vec<Score>> = values.collect::<Result<_, _>>()?;
        let value = values.and_then(|values| node.side_to_move().best(values));
        if let Some(value) = value {
            bounds_law(node, value)?;
            self.key_law(node, value)?;
        }
        Ok(value)
    }

    fn key_law(&mut self, node: &Limited<G>, value: Score) -> Result<(), Discrepancy> {
        let Some(key) = node.key() else { return Ok(()) };
        let worth = seen_by(node.side_to_move(), Value::from(value) - Value::from(node.banked()));
        if let Some(&(ref other, other_worth)) = self.seen.get(&key) {
            if other_worth != worth {
                return Err(Discrepancy::new(Verdict::KeyLaw, Number::from(other_worth), Number::from(worth))
                    .noting("equal keys must mean equal values, for the side to move and less what is banked")
                    .noting(format_args!("the expected value is that of a position with the same key: {other:?}")));
            }
        } else if self.seen.len() < MOST_KEYS {
            self.seen.insert(key, (node.position.clone(), worth));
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
        format!("bounds that hold {value}"),
        format!("{bounds:?}"),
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
        format!("{moves:?}, in any order"),
        format!("{ordered:?}"),
    )
    .noting("ordering must lose no move and add none"))
}
