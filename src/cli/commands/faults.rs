//! `prunecheck faults`

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use clap::Args;
use prunecheck::internal::campaign::{Campaign, Shrink};
use prunecheck::internal::cases::size_in_words;
use prunecheck::internal::faults::{Fault, Hunt, Scrutiny, in_parallel};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{FaultRecord, FaultsReport, Report};

use crate::commands::{PROGRAM_CASES, PROGRAM_TIME};
use crate::{CliResult, Jobs, OutputOptions, console, game_name, named_or_all, no_verdict};

/// The cases over which a fault's share is measured.
const SAMPLE: u64 = 2000;
const SHRINK_TIME: Duration = Duration::from_secs(2);

/// Prove that `compare` catches every known fault, and show how fast
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck faults triangle-war --seeds 20")]
pub struct FaultsCommand {
    /// The game [default: every game]
    #[arg(value_parser = game_name())]
    game: Option<GameId>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many seeds to run against each fault
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    seeds: u64,
    /// The most cases for each seed. Like `compare`, it also stops after 10s
    #[arg(long, value_name = "N", default_value_t = PROGRAM_CASES)]
    cases: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: OutputOptions,
}

impl FaultsCommand {
    pub fn execute(&self) -> CliResult {
        let mut games = named_or_all(self.game);
        games.retain(|game| !game.catalogue().is_empty());
        if games.is_empty() {
            return Err(no_verdict("this game has no catalogue of faults"));
        }
        self.jobs.start()?;
        let mut output =
            self.output.open(format!("faults-{}", self.game.map_or("all", GameId::name)))?;
        let Self { seed, seeds, cases, .. } = *self;
        for game in games {
            let (catalogue, done) = (game.catalogue(), AtomicU64::new(1));
            let faults = in_parallel(&catalogue, |fault| {
                let record = self.record(game, fault);
                console::progress(
                    game.name(),
                    done.fetch_add(1, Relaxed),
                    Some(catalogue.len() as u64),
                );
                record
            });
            console::end_progress();
            let game = game.name().to_owned();
            output.add(Report::Faults(FaultsReport { game, seed, seeds, cases, faults }));
            output.checkpoint(None);
        }
        Ok(output.finish())
    }

    fn record(&self, game: GameId, fault: &Fault) -> FaultRecord {
        let campaign = Campaign {
            time: Some(PROGRAM_TIME),
            shrink_time: SHRINK_TIME,
            ..Campaign::of(self.cases)
        };
        let hunt =
            |offset| Hunt { game: game.any(), seed: self.seed.wrapping_add(offset), campaign };
        let detections = in_parallel(0..self.seeds, |offset| hunt(offset).detect(fault));
        let detections = Vec::from_iter(detections.into_iter().flatten());
        let [untraced, traced] = [Scrutiny::Root, Scrutiny::EveryNode].map(|scrutiny| {
            let cases = |offset| Some(hunt(offset).detect_traced(fault, scrutiny)?.cases);
            median(Option::<Vec<u64>>::from_iter(in_parallel(0..self.seeds, cases))?.into_iter())
        });
        let shrunk = median(detections.iter().filter_map(|detection| {
            let input = &detection.input;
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
            median_cases_untraced: untraced,
            median_cases_traced: traced,
            median_seconds: median(detections.iter().map(|detection| detection.after))
                .map(|time| time.as_secs_f64()),
            share: hunt(0).exposure(fault, SAMPLE),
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
