//! A textbook search with one slip, on the cases of a shipped game.

use std::hash::Hash;

use crate::campaign::{Expected, Reply, Traced, Worth};
use crate::contest::{AnyCase, Format};
use crate::core::{Budget, Dialect, Discrepancy, Game, Meter, NO_LIMIT, Score, Side, Stopped};
use crate::explain::textbook::{Slip, Textbook, hashed, name};
use crate::judge::{NodeEvidence, TRACED_NODES, TraceReader, TraceView};
use crate::reference::{Counting, Node, Oracle, Plain};

/// A search's move, trace and node count are judged on cases of at most this cost.
pub const NAIVE_COST: u64 = 20_000;

/// What of a search is judged.
#[derive(Clone, Copy)]
pub enum Scrutiny<'a> {
    /// Its value in full, and not only what a judge's output shows of it.
    Root,
    /// That, and the value of each node in its trace.
    EveryNode,
    Move,
    Nodes(&'a NodeEvidence),
}

type Solve = dyn Fn(Slip, &AnyCase, &mut Meter) -> Result<Score, Stopped> + Send + Sync;
type JudgeSearch = dyn Fn(&AnyCase, Scrutiny) -> Result<(), Discrepancy> + Send + Sync;

pub struct PlantedSearch {
    slip: Slip,
    solve: Box<Solve>,
    pub judge: Box<JudgeSearch>,
}

impl PlantedSearch {
    pub fn of<P: Format>(Textbook { slip, key }: Textbook<P::Position>) -> Self {
        let position = |case: &AnyCase| case.get::<P>().position();
        Self {
            slip,
            solve: Box::new(move |slip, case, meter| {
                Ok(Textbook { slip, key }.solve(&position(case), meter)?.0)
            }),
            judge: Box::new(move |case, scrutiny| {
                judge(&Textbook { slip, key }, position(case), scrutiny)
            }),
        }
    }

    pub fn value(&self, case: &AnyCase, meter: &mut Meter) -> Result<Score, Stopped> {
        (self.solve)(self.slip, case, meter)
    }

    /// The nodes that it takes, with its slip or `mended`, if they are at most `most`.
    pub fn nodes(&self, case: &AnyCase, is_mended: bool, most: u64) -> Option<u64> {
        let slip = if is_mended { self.slip.mended() } else { self.slip };
        let mut meter = Meter::new(Budget::nodes(most));
        (self.solve)(slip, case, &mut meter).ok().map(|_| meter.stats.nodes)
    }
}

/// Holds a search to what a check holds it to. A case that is too large passes.
fn judge<G: Game + Hash>(
    textbook: &Textbook<G>,
    position: G,
    scrutiny: Scrutiny,
) -> Result<(), Discrepancy> {
    let (rules, budget) = (&Plain::RULES, Budget::nodes(2 * NAIVE_COST));
    let (oracle, root, mut meter) =
        (Oracle::new(rules, budget), Node::root(position, NO_LIMIT), Meter::new(budget));
    let traced_nodes = if let Scrutiny::EveryNode = scrutiny { TRACED_NODES } else { 0 };
    let (solved, trace) = Traced::of(traced_nodes, || textbook.solve(&root.position, &mut meter));
    let (Ok((value, choice)), Ok(truth)) = (solved?, oracle.best(&root)) else { return Ok(()) };
    let expected = Expected::of(truth.value);
    expected.judge_result(value.into())?;
    match scrutiny {
        Scrutiny::Root => Ok(()),
        Scrutiny::EveryNode => {
            let view = if let Slip::Minimax(_) = textbook.slip {
                TraceView::Of(Side::First)
            } else {
                TraceView::Mover
            };
            let show = &|positions: &[&_]| positions.iter().map(name).collect();
            let reader = TraceReader { oracle, show, view, extra_depth: 0, tolerance: None };
            let wrong = reader.read(&root, &trace).wrong.filter(|wrong| !wrong.blames_a_leaf());
            wrong.map_or(Ok(()), |wrong| Err(wrong.discrepancy(Dialect::Rust)))
        }
        Scrutiny::Move => choice.map_or(Ok(()), |choice| {
            let chosen = oracle
                .worth(&root, &root.position.moves()[choice])
                .map_or(Worth::Unknown, Worth::Known);
            Expected { chosen, ..expected }.judge(&Reply::<usize>::choice(choice))
        }),
        Scrutiny::Nodes(evidence) => {
            let key = |node: &Node<G>| {
                matches!(textbook.slip, Slip::Table(_)).then(|| hashed(&node.position))
            };
            let counting = Counting { rules, key: &key, spares_ties: false };
            let plain = |most| counting.nodes(&root, most);
            evidence.weigh(meter.stats.nodes, counting.name(&root), plain, budget)
        }
    }
}
