//! Puts a planted fault through the ordinary pipeline.

use std::time::Duration;

use super::fault::{Fault, Plant};
use super::textbook::{Textbook, hashed};
use crate::campaign::judge::{Standard, Worth};
use crate::campaign::{
    Campaign, Coverage, Discrepancy, Finding, Key, Lane, Reply, Subject, Yardstick,
};
use crate::cases::{Generator, MoveOf, lightened};
use crate::contest::program::Program;
use crate::contest::{Problem, Source, judge_values};
use crate::reference::minimax;
use crate::search::{Budget, Meter};

/// A solver's move and node count are checked by naive minimax, on cases of at most this cost.
const NAIVE_COST: u64 = 20_000;

/// The first finding, and the number of the case that showed it.
#[derive(Debug)]
pub struct Detection<P> {
    pub cases: u64,
    pub finding: Finding<P>,
}

/// Runs `campaign` against a fault. One that changes answers is tested as a program is, through the
/// judge's output; one that shows only in moves or nodes is judged as a `Check` would judge it.
pub fn detect<P: Problem>(fault: &Fault<P>, seed: u64, campaign: Campaign) -> Option<Detection<P>> {
    let (generator, mut finding) = (Generator::<P>::mixed(seed), None);
    match &fault.plant {
        Plant::Value(_) | Plant::File { .. } => {
            let program = Program::new(fault.stand_ins().next()?, Duration::from_secs(2));
            campaign.run(&Source::for_program(seed), &program, &mut finding)
        }
        Plant::Move(textbook) | Plant::Pruning(textbook) => campaign.run(
            &|index| lightened(generator.case(index), NAIVE_COST),
            &Planted::new(fault, textbook, false),
            &mut finding,
        ),
    };
    finding.map(|finding| Detection { cases: finding.index + 1, finding })
}

/// The share of a seed's first `cases` cases, made light enough for naive minimax, that expose a fault.
pub fn exposure<P: Problem>(fault: &Fault<P>, seed: u64, cases: u64) -> f64 {
    let sample: Vec<P> = (0..cases)
        .map(|index| lightened(Generator::<P>::mixed(seed).case(index), NAIVE_COST))
        .collect();
    let exposing = match &fault.plant {
        Plant::Value(_) | Plant::File { .. } => {
            let expected = judge_values(&sample, Budget::UNLIMITED).expect("there is no limit");
            let errs = fault
                .stand_ins()
                .take(1)
                .flat_map(|stand_in| stand_in.errs(&sample, &expected, Budget::nodes(NAIVE_COST)));
            errs.filter(|&errs| errs == Some(true)).count()
        }
        Plant::Move(textbook) | Plant::Pruning(textbook) => {
            let subject = Planted::new(fault, textbook, true);
            sample
                .chunks(1)
                .filter(|case| {
                    subject.check(case, &mut Coverage::default(), Budget::UNLIMITED).is_err()
                })
                .count()
        }
    };
    exposing as f64 / cases as f64
}

/// A search whose fault shows only in its moves or in its nodes.
struct Planted<'a, P: Problem> {
    textbook: &'a Textbook<P::Position>,
    /// Present if its nodes are judged, and not its moves.
    yardstick: Option<Yardstick>,
}

impl<'a, P: Problem> Planted<'a, P> {
    fn new(fault: &Fault<P>, textbook: &'a Textbook<P::Position>, is_convinced: bool) -> Self {
        let loses_pruning = matches!(fault.plant, Plant::Pruning(_));
        Self { textbook, yardstick: loses_pruning.then(|| Yardstick::new(is_convinced)) }
    }
}

impl<P: Problem> Subject<P> for Planted<'_, P> {
    fn check(&self, input: &[P], _: &mut Coverage, _: Budget) -> Result<(), Discrepancy> {
        let (position, budget) = (input[0].position(), Budget::nodes(NAIVE_COST * 2));
        let truth = |position: &P::Position| Some(minimax(position, budget).ok()?.value);
        let mut meter = Meter::new(budget);
        let (Some(truth_here), Ok((value, Some(best)))) =
            (truth(&position), self.textbook.solve(&position, &mut meter))
        else {
            return Ok(());
        };
        let Some(yardstick) = &self.yardstick else {
            let chosen = Worth::of(&position, &best, truth);
            let reply = Reply::<MoveOf<P>>::new(value).best(best);
            return Standard { chosen, ..Standard::of(truth_here) }.judge(&reply);
        };
        let key: Key<P::Position> = match self.textbook.key {
            Some(_) => |position| Some(hashed(position)),
            None => |_| None,
        };
        yardstick.weigh(meter.stats.nodes, &position, key, budget)
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}
