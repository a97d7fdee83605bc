//! Puts a planted fault through the ordinary pipeline.

use std::time::Duration;

use super::fault::{Fault, Plant};
use super::textbook::{Textbook, hashed};
use crate::campaign::{Campaign, Closure, Coverage, Finding, Reply, Subject};
use crate::cases::{Generator, lightened};
use crate::contest::program::Program;
use crate::contest::{Problem, Source, judge_values};
use crate::search::{Budget, Meter, Window};

/// A solver's move and node count are checked by naive minimax, on cases of at most this cost.
const NAIVE_COST: u64 = 20_000;

/// The first finding, and the number of the case that showed it.
#[derive(Debug)]
pub struct Detection<P> {
    pub cases: u64,
    pub finding: Finding<P>,
}

/// Runs `campaign` against a fault. One that changes answers is tested as a program is, through the
/// judge's output; one that shows only in moves or nodes is tested as a user's closure is.
pub fn detect<P: Problem>(fault: &Fault<P>, seed: u64, campaign: Campaign) -> Option<Detection<P>> {
    let (generator, mut finding) = (Generator::<P>::mixed(seed), None);
    match &fault.plant {
        Plant::Value(_) | Plant::File { .. } => {
            let program = Program::new(fault.stand_ins().next()?, Duration::from_secs(2));
            campaign.run(&Source::for_program(seed), &program, &mut finding)
        }
        Plant::Move(textbook) | Plant::Pruning(textbook) => campaign.run(
            &|index| lightened(generator.case(index), NAIVE_COST),
            &closure(fault, textbook, false),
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
            let subject = closure(fault, textbook, true);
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

/// If `convinced`, each case that takes too many nodes fails, with no wait for evidence.
fn closure<'a, P: Problem>(
    fault: &'a Fault<P>,
    textbook: &'a Textbook<P::Position>,
    convinced: bool,
) -> impl Subject<P> {
    let solve = move |position: &P::Position, _: Window| {
        let mut meter = Meter::new(Budget::UNLIMITED);
        let (value, best) =
            textbook.solve(position, &mut meter).expect("the reference has finished this tree");
        match fault.plant {
            Plant::Pruning(_) => Reply::new(value).nodes(meter.stats.nodes),
            _ => Reply::new(value).best(best),
        }
    };
    let mut subject = Closure::new(P::position, solve, Budget::nodes(NAIVE_COST * 2));
    if textbook.key.is_some() && matches!(fault.plant, Plant::Pruning(_)) {
        subject.key = Some(|position| Some(hashed(position)));
    }
    if convinced { subject.convinced() } else { subject }
}
