//! `prunecheck faults`

use std::time::Duration;

use clap::Args;
use prunecheck::faults::{Detection, Fault, detect, exposure};
use prunecheck::harness::Campaign;
use prunecheck::problem::{Problem, size_in_words};
use prunecheck::registry::{ForGame, GameId};
use prunecheck::report::{FaultRecord, FaultsReport, Report};
use rayon::prelude::*;

use super::compare::{PROGRAM_CASES, PROGRAM_TIME};
use crate::console;
use crate::exit::{Outcome, Status};
use crate::options::{self, Jobs};
use crate::output::{Output, OutputOptions};

/// The cases over which a fault's share is measured.
const SAMPLE: u64 = 2000;

/// Prove that `compare` catches every known fault, and show how fast
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck faults triangle-war --seeds 20")]
pub struct Faults {
    /// The game [default: every game]
    #[arg(value_parser = options::game())]
    game: Option<GameId>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many seeds to run against each fault
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// The most cases in one run, which also has `compare`'s ten seconds
    #[arg(long, value_name = "N", default_value_t = PROGRAM_CASES)]
    cases: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: OutputOptions,
}

impl Faults {
    pub fn execute(&self) -> Outcome {
        self.jobs.start()?;
        let mut output = Output::open(
            &self.output,
            format!("faults-{}", self.game.map_or("all", GameId::name)),
        )?;
        let mut status = Status::Fine;
        for game in options::games(self.game) {
            let report = game.run(self);
            if report.faults.iter().any(|fault| !fault.caught) {
                status = Status::Discrepancy;
            }
            output.add(Report::Faults(report));
            output.checkpoint(None);
        }
        output.finish(status)
    }

    fn record<P: Problem>(&self, fault: &Fault<P>) -> FaultRecord {
        let campaign = Campaign {
            time: Some(PROGRAM_TIME),
            shrink_time: Duration::from_secs(2),
            ..Campaign::of(self.cases)
        };
        let detections: Vec<Detection<P>> = (0..self.seeds)
            .into_par_iter()
            .filter_map(|offset| detect(fault, self.seed.wrapping_add(offset), campaign))
            .collect();
        let shrunk = median(detections.iter().filter_map(|detection| {
            let input = &detection.finding.input;
            input.last().map(|case| (input.len(), case.size(), case.dimensions()))
        }));
        FaultRecord {
            name: fault.name.to_owned(),
            wrong: fault.wrong.to_owned(),
            fix: fault.fix.to_owned(),
            shows_in: fault.shows_in().to_owned(),
            caught: detections.len() as u64 == self.seeds,
            seeds_caught: detections.len() as u64,
            median_cases: median(detections.iter().map(|detection| detection.cases)),
            worst_cases: detections.iter().map(|detection| detection.cases).max(),
            median_seconds: median(detections.iter().map(|detection| detection.finding.after))
                .map(|time| time.as_secs_f64()),
            share: exposure(fault, self.seed, SAMPLE),
            shrunk: shrunk.map(|(cases, _, dimensions)| match cases {
                1 => size_in_words(&dimensions),
                _ => format!("{}, as the last of {cases} cases", size_in_words(&dimensions)),
            }),
        }
    }
}

/// The upper median.
fn median<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    let middle = values.len() / 2;
    values.into_iter().nth(middle)
}

impl ForGame for &Faults {
    type Output = FaultsReport;

    fn run<P: Problem>(self, catalogue: fn() -> Vec<Fault<P>>) -> FaultsReport {
        let catalogue = catalogue();
        let bar = console::progress(P::NAME, Some(catalogue.len() as u64));
        let faults = catalogue
            .par_iter()
            .with_max_len(1)
            .map(|fault| self.record(fault))
            .inspect(|_| bar.inc(1))
            .collect();
        bar.finish_and_clear();
        FaultsReport {
            game: P::NAME.to_owned(),
            seed: self.seed,
            seeds: self.seeds,
            cases: self.cases,
            faults,
        }
    }
}
