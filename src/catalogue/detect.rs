//! Puts a planted fault through the ordinary pipeline.

use std::marker::PhantomData;
use std::time::{Duration, Instant};

use super::fault::{Fault, Plant, RunCheck};
use crate::campaign::judge::{Standard, Worth};
use crate::campaign::{
    Campaign, Cases, Coverage, Discrepancy, Finding, Key, Lane, Reply, Subject, Traced, Yardstick,
};
use crate::cases::{Generator, MoveOf, lightened};
use crate::check::settings::Effort;
use crate::contest::program::Program;
use crate::contest::{Problem, Source, judge_values};
use crate::diagnose::first_wrong::{Reader, View};
use crate::diagnose::textbook::{Plain, Slip, Textbook, hashed, name};
use crate::game::{Game, Side};
use crate::reference::{NO_LIMIT, Node, minimax};
use crate::search::{Budget, Meter};

/// A solver's move and node count are checked by naive minimax, on cases of at most this cost.
const NAIVE_COST: u64 = 20_000;
/// The limit on one run of a fault that stands in for a program, as for a real one by default.
const TIMEOUT: Duration = Duration::from_secs(2);
/// As many as a check judges.
const TRACED_NODES: usize = Effort::NATIVE.traced_nodes;

/// How a fault was first caught.
#[derive(Debug)]
pub struct Detection<P> {
    /// The number of the case that showed it.
    pub cases: u64,
    pub after: Duration,
    /// The shrunk input, unless it was a check's.
    pub input: Vec<P>,
}

impl<P> From<Finding<P>> for Detection<P> {
    fn from(Finding { index, after, input, .. }: Finding<P>) -> Self {
        Self { cases: index + 1, after, input }
    }
}

/// Runs `campaign` against a fault. One that changes answers is tested as a program is, through the
/// judge's output; one that shows only in moves or nodes is judged as a `Check` would judge it.
pub fn detect<P: Problem>(fault: &Fault<P>, seed: u64, campaign: Campaign) -> Option<Detection<P>> {
    let (generator, mut finding) = (Generator::<P>::mixed(seed), None);
    match &fault.plant {
        Plant::Value(_) | Plant::Search(_) | Plant::File { .. } => {
            let program = Program::new(fault.stand_ins().next()?, TIMEOUT);
            campaign.run(&Source::for_program(seed), &program, &mut finding)
        }
        Plant::Move(textbook) | Plant::Pruning(textbook) => campaign.run(
            &|index| lightened(generator.case(index), NAIVE_COST),
            &Planted::new(fault, textbook, false),
            &mut finding,
        ),
        Plant::Checked { run, .. } => return by_check(*run, seed, campaign.cases),
    };
    finding.map(Detection::from)
}

/// How much of a search is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judged {
    Root,
    EveryNode,
}

/// The same on the program's cases made light, in order, and with the search's value in full. Only
/// a fault in the values of a textbook search can be traced.
pub fn detect_traced<P: Problem>(
    (fault, judged): (&Fault<P>, Judged),
    seed: u64,
    campaign: Campaign,
) -> Option<Detection<P>> {
    let Plant::Search(searches) = &fault.plant else { return None };
    let (source, mut finding) = (Source::<P>::for_program(seed), None);
    let campaign = Campaign { shrink_time: Duration::ZERO, ..campaign };
    campaign.run(&|index| source.light_form(index), &Tracing(&searches[0], judged), &mut finding);
    finding.map(Detection::from)
}

fn by_check<P: Problem>(run: RunCheck<P::Position>, seed: u64, cases: u64) -> Option<Detection<P>> {
    let begun = Instant::now();
    let found = run(seed, cases).err().filter(|found| found.verdict().is_some())?;
    Some(Detection { cases: found.compared(), after: begun.elapsed(), input: Vec::new() })
}

/// The share of a seed's first `cases` cases, made light enough for naive minimax, that expose a fault.
pub fn exposure<P: Problem>(fault: &Fault<P>, seed: u64, cases: u64) -> f64 {
    let sample: Vec<P> = (0..cases)
        .map(|index| lightened(Generator::<P>::mixed(seed).case(index), NAIVE_COST))
        .collect();
    let exposing = match &fault.plant {
        // Its cases depend on each other, so checks are run until they have asked so many.
        Plant::Checked { run, .. } => {
            let detections = (seed..).map_while(|seed| by_check::<P>(*run, seed, cases));
            let asked = detections.scan(0, |asked, detection| {
                *asked += detection.cases;
                Some(*asked)
            });
            asked.take_while(|&asked| asked <= cases).count()
        }
        Plant::Value(_) | Plant::Search(_) | Plant::File { .. } => {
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
        let (Some(truth_here), Ok((value, Some(choice)))) =
            (truth(&position), self.textbook.solve(&position, &mut meter))
        else {
            return Ok(());
        };
        let Some(yardstick) = &self.yardstick else {
            let best = position.moves().swap_remove(choice);
            let chosen = Worth::of(&position, &best, truth);
            let reply = Reply::<MoveOf<P>>::new(value).best(best);
            return Standard { chosen, ..Standard::of(truth_here) }.judge(&reply);
        };
        let key: Key<P::Position> = match self.textbook.slip {
            Slip::Table(_) => |position| Some(hashed(position)),
            _ => |_| None,
        };
        yardstick.weigh(meter.stats.nodes, &position, key, budget)
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}

/// A search that reports its nodes.
struct Tracing<'a, P: Problem>(&'a Textbook<P::Position>, Judged);

impl<P: Problem> Subject<P> for Tracing<'_, P> {
    fn check(&self, input: &[P], _: &mut Coverage, _: Budget) -> Result<(), Discrepancy> {
        let (position, budget) = (input[0].position(), Budget::nodes(NAIVE_COST));
        let most = if self.1 == Judged::Root { 0 } else { TRACED_NODES };
        let search = || self.0.solve(&position, &mut Meter::new(budget));
        let ((Ok(Ok((value, _))), trace), Ok(truth)) =
            (Traced::of(most, search), minimax(&position, budget))
        else {
            return Ok(());
        };
        Standard::of(truth.value).judge(&Reply::<()>::new(value))?;
        let reader = Reader {
            rules: &Plain(PhantomData),
            show: &name,
            view: if let Slip::Minimax(_) = self.0.slip {
                View::Of(Side::First)
            } else {
                View::Mover
            },
            extra_depth: 0,
            tolerance: None,
            budget,
        };
        let wrong = reader.read(&Node::root(position, NO_LIMIT), &trace).wrong;
        wrong
            .filter(|wrong| !wrong.blames_a_leaf())
            .map_or(Ok(()), |wrong| Err(wrong.discrepancy(|side| side.to_string())))
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}
