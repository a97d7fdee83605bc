//! Arguments that several commands share.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use prunecheck::internal::campaign::STACK_BYTES;
use prunecheck::internal::contest::{AnyCases, Mix};
use prunecheck::internal::core::{Shard, cores, escaped};
use prunecheck::internal::games::GameId;

use crate::{CliResult, bad_input, no_verdict};

pub fn game_name() -> impl TypedValueParser<Value = GameId> {
    PossibleValuesParser::new(GameId::ALL.iter().map(|game| game.name()))
        .try_map(|name| GameId::named(&name).ok_or("no such game"))
}

/// The game that was named, or else all.
pub fn named_or_all(named: Option<GameId>) -> Vec<GameId> {
    named.map_or_else(|| GameId::ALL.to_vec(), |game| vec![game])
}

/// What tells a shard's report from the others' in its file's name.
pub fn shard_suffix(shard: Option<Shard>) -> String {
    shard.map_or_else(String::new, |shard| format!("-shard-{}-of-{}", shard.index + 1, shard.count))
}

/// The seed that was given, or else a fresh one. Shards must share their seed, or they would
/// overlap and could not be merged, so for them the default is 0.
pub fn seed_or_fresh(given: Option<u64>, shard: Option<Shard>) -> u64 {
    given.or(shard.map(|_| 0)).unwrap_or_else(fresh_seed)
}

/// A seed that is new each time, and short enough to type.
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// The cases of a seed. Only a profile that the user named can be missing.
pub fn generated(game: GameId, seed: u64, mix: Mix) -> CliResult<AnyCases> {
    game.any().cases(seed, mix).ok_or_else(|| {
        let name = if let Mix::Profile(name) = mix { escaped(name) } else { String::new() };
        let known = Vec::from_iter(game.any().profiles().rows.iter().map(|row| row[0].clone()));
        bad_input(format!("{} has no profile \"{name}\"; it has {}", game.name(), known.join(", ")))
    })
}

/// The same choice in words, for a report.
pub fn drawn_from(seed: u64, profile: Option<&str>) -> String {
    match profile {
        Some(name) => format!("seed {seed}, profile {name}"),
        None => format!("seed {seed}, the default mix"),
    }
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
    pub fn start(self) -> CliResult<usize> {
        let threads = self.jobs.map_or_else(cores, usize::from);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .use_current_thread()
            .stack_size(STACK_BYTES);
        pool.build_global()
            .map(|()| threads)
            .map_err(|error| no_verdict(format!("cannot start {threads} threads: {error}")))
    }
}
