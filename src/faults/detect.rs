//! Puts a planted fault through the ordinary pipeline.

use std::time::{Duration, Instant};

use super::{Fault, NAIVE_COST, Plant, PlantedSearch, Scrutiny};
use crate::campaign::{Campaign, Cases, Coverage, Failing, Lane, Subject};
use crate::contest::program::Program;
use crate::contest::{AnyCase, AnyGame, judge_values};
use crate::core::{Budget, Discrepancy, Options, RunOptions};
use crate::judge::NodeEvidence;

/// The limit on one run of a fault that stands in for a program, as for a real one by default.
const TIMEOUT: Duration = Duration::from_secs(2);

/// How a fault was first caught.
#[derive(Debug)]
pub struct Detection {
    /// The number of the case that showed it.
    pub cases: u64,
    pub after: Duration,
    /// The shrunk input, unless it was a check's.
    pub input: Vec<AnyCase>,
}

/// A search as a subject.
struct Scrutinised<'a>(&'a PlantedSearch, Scrutiny<'a>);

impl Subject<AnyCase> for Scrutinised<'_> {
    fn check(&self, input: &[AnyCase], _: &mut Coverage, _: Budget) -> Result<(), Discrepancy> {
        (self.0.judge)(&input[0], self.1)
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }
}

/// A game and a seed, on which a fault is sought.
#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub game: &'static dyn AnyGame,
    pub seed: u64,
    pub campaign: Campaign<'a>,
}

impl Hunt<'_> {
    /// A fault that changes answers is tested as a program is, through the judge's output. One that
    /// shows only in moves or nodes is judged as a `Check` would judge it.
    pub fn detect(self, fault: &Fault) -> Option<Detection> {
        let (evidence, begun) = (NodeEvidence::new(false), Instant::now());
        let light = |index| self.light_case(index);
        match &fault.plant {
            Plant::Move(search) => self.run(&light, &Scrutinised(search, Scrutiny::Move)),
            Plant::Pruning(search) => {
                self.run(&light, &Scrutinised(search, Scrutiny::Nodes(&evidence)))
            }
            Plant::Checked { run, .. } => {
                let cases = run(&bare(self.seed, self.campaign.cases))?;
                Some(Detection { cases, after: begun.elapsed(), input: Vec::new() })
            }
            _ => {
                let stand_in = fault.stand_ins().next()?;
                self.run(
                    &*self.game.for_program(self.seed),
                    &Program::new(self.game, &stand_in, TIMEOUT),
                )
            }
        }
    }

    /// The same on the program's cases made light, in order. Only a fault in the values of a
    /// textbook search can be traced.
    pub fn detect_traced(mut self, fault: &Fault, scrutiny: Scrutiny) -> Option<Detection> {
        let (Plant::Search(searches), source) = (&fault.plant, self.game.for_program(self.seed))
        else {
            return None;
        };
        self.campaign.shrink_time = Duration::ZERO;
        self.run(&|index| source.light_form(index), &Scrutinised(&searches[0], scrutiny))
    }

    /// The share of the first `cases`, made light enough for naive minimax, that expose a fault.
    pub fn exposure(self, fault: &Fault, cases: u64) -> f64 {
        let sample = Vec::from_iter((0..cases).map(|index| self.light_case(index)));
        let convinced = NodeEvidence::new(true);
        let failing = |search: &PlantedSearch, scrutiny| {
            sample.iter().filter(|case| (search.judge)(case, scrutiny).is_err()).count()
        };
        let exposing = match &fault.plant {
            Plant::Move(search) => failing(search, Scrutiny::Move),
            Plant::Pruning(search) => failing(search, Scrutiny::Nodes(&convinced)),
            // Its cases depend on each other, so checks are run until they have asked as many.
            Plant::Checked { run, .. } => {
                let mut asked = 0;
                let totals = (self.seed..).map_while(|seed| run(&bare(seed, cases))).map(|more| {
                    asked += more;
                    asked
                });
                totals.take_while(|&asked| asked <= cases).count()
            }
            _ => fault.stand_ins().next().map_or(0, |stand_in| {
                let expected = judge_values(&sample, Budget::UNLIMITED).expect("there is no limit");
                stand_in
                    .errs(&sample, &expected, Budget::nodes(NAIVE_COST))
                    .filter(|&errs| errs == Some(true))
                    .count()
            }),
        };
        exposing as f64 / cases as f64
    }

    fn light_case(self, index: u64) -> AnyCase {
        self.game.case(self.seed, index).lightened(NAIVE_COST)
    }

    fn run(self, cases: &dyn Cases<AnyCase>, subject: &dyn Subject<AnyCase>) -> Option<Detection> {
        let mut failing = None;
        self.campaign.run(cases, subject, &mut failing);
        failing.map(|Failing { index, after, input, .. }| Detection {
            cases: index + 1,
            after,
            input,
        })
    }
}

/// The options of a check that only finds a fault, and does not shrink it.
fn bare(seed: u64, cases: u64) -> Options {
    let run = RunOptions { seed, cases: Some(cases), is_bare: true, ..RunOptions::default() };
    Options { run, ..Options::default() }
}
