//! Arguments that several commands share, and their parsers.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use prunecheck::campaign::Shard;
use prunecheck::contest::program::Reaper;
use prunecheck::registry::GameId;
use prunecheck::runs::{Outcome, Output, no_verdict};

use crate::console::Terminal;

/// The stack of each thread that searches: as much as a main thread has on Unix.
pub const STACK_BYTES: usize = 8 << 20;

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

/// Judges count in powers of two, so `M` and `MB` both mean MiB.
pub fn memory(text: &str) -> Result<u64, String> {
    let size = match text.to_uppercase().trim_end_matches("IB").trim_end_matches('B') {
        number if number.ends_with(['K', 'M', 'G']) => format!("{number}iB"),
        _ if text.ends_with(|c: char| c.is_ascii_digit()) => format!("{text}MiB"),
        _ => text.to_owned(),
    };
    match size.parse::<ByteSize>() {
        _ if !Reaper::SEES_MEMORY => Err("memory can be measured on Linux only".to_owned()),
        Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
        _ => Err("write a size like 64M or 1G".to_owned()),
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

/// The seed that was given, or else a fresh one. Shards must share their seed, or they would
/// overlap and could not be merged, so for them the default is 0.
pub fn seed(given: Option<u64>, shard: Option<Shard>) -> u64 {
    given.or(shard.map(|_| 0)).unwrap_or_else(fresh_seed)
}

/// A seed that is new each time, and short enough to type.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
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
            .stack_size(STACK_BYTES);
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn sizes_are_in_powers_of_two() {
        for size in ["64", "64M", "64mb", "64MiB", "65536k", "67108864B"] {
            assert_eq!(super::memory(size), Ok(64 << 20), "{size}");
        }
        assert!(super::memory("0").is_err() && super::memory("lots").is_err());
    }
}
