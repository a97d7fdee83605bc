//! Arguments that several commands share, and their parsers.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use prunecheck::campaign::Shard;
use prunecheck::cases::Generator;
use prunecheck::contest::Problem;
use prunecheck::registry::GameId;
use prunecheck::runs::{Outcome, Output, bad_input, no_verdict};
use prunecheck::text::escaped;

use crate::console::Terminal;

pub fn game() -> impl TypedValueParser<Value = GameId> {
    PossibleValuesParser::new(GameId::ALL.iter().map(|game| game.name()))
        .try_map(|name| GameId::named(&name).ok_or("no such game"))
}

/// The game that was named, or else all.
pub fn games(named: Option<GameId>) -> Vec<GameId> {
    named.map_or_else(|| GameId::ALL.to_vec(), |game| vec![game])
}

/// A time such as `500ms`, `30s` or `2h`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let parsed = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text)
            .map_err(|error| format!("{error}; write a time like 500ms, 30s or 2h")),
    };
    match parsed? {
        Duration::ZERO => Err("the time must be above zero".to_owned()),
        time if time > Duration::from_secs(366 * 24 * 3600) => {
            Err("the time must be at most a year".to_owned())
        }
        time => Ok(time),
    }
}

pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(number, count)| Some((number.parse::<u64>().ok()?, count.parse().ok()?)));
    match numbers {
        Some((number, count)) if (1..=count).contains(&number) => {
            Ok(Shard { index: number - 1, count })
        }
        _ => Err("write K/N with K from 1 to N, such as 2/8"),
    }
}

/// What tells a shard's report from the others' in its file's name.
pub fn shard_suffix(shard: Option<Shard>) -> String {
    shard.map_or_else(String::new, |shard| format!("-shard-{}-of-{}", shard.index + 1, shard.count))
}

/// A seed that is new each time, and short enough to type.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}

pub fn generator<P: Problem>(seed: u64, profile: Option<&str>) -> Outcome<Generator<P>> {
    let Some(name) = profile else { return Ok(Generator::mixed(seed)) };
    Generator::of_profile(seed, name).ok_or_else(|| {
        let known: Vec<&str> = P::PROFILES.iter().map(|profile| profile.name).collect();
        bad_input(format_args!(
            "{} has no profile \"{}\"; it has {}",
            P::NAME,
            escaped(name),
            known.join(", ")
        ))
    })
}

#[derive(Args)]
pub struct Name {
    /// A label for this run in its report, such as a student's name
    #[arg(long, value_name = "LABEL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub name: Option<String>,
}

#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// Starts the threads, with this one among them, and says how many they are.
    pub fn start(self) -> Outcome<usize> {
        let threads = self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            usize::from,
        );
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread()
            .stack_size(8 << 20);
        pool.build_global()
            .map(|()| threads)
            .map_err(|error| no_verdict(format_args!("cannot start {threads} threads: {error}")))
    }
}

pub const DEFAULT_FOLDER: &str = "reports/runs";

#[derive(Args)]
pub struct OutputOptions {
    /// The folder for the JSON report, its page and any saved cases
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl OutputOptions {
    pub fn open(&self, stem: String) -> Outcome<Output<'static>> {
        Output::open(&self.out, stem, self.json, &Terminal)
    }
}
