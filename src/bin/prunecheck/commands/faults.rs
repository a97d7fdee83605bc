//! `prunecheck faults`

use clap::Args;
use prunecheck::registry::{GameId, Registered};
use prunecheck::report::Report;
use prunecheck::runs::{FaultsRun, Outcome, PROGRAM_CASES, no_verdict};
use prunecheck::with_game;

use crate::console::Terminal;
use crate::options::{self, Jobs, OutputOptions};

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
    /// The most cases for each seed. Like `compare`, it also stops after 10s
    #[arg(long, value_name = "N", default_value_t = PROGRAM_CASES)]
    cases: u64,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    output: OutputOptions,
}

impl Faults {
    pub fn execute(&self) -> Outcome {
        let mut games = options::games(self.game);
        games.retain(|game| with_game!(game, P => !P::catalogue().is_empty()));
        if games.is_empty() {
            return Err(no_verdict("this game has no catalogue of faults"));
        }
        self.jobs.start()?;
        let mut output =
            self.output.open(format!("faults-{}", self.game.map_or("all", GameId::name)))?;
        let run = FaultsRun { seed: self.seed, seeds: self.seeds, cases: self.cases };
        for game in games {
            output.add(Report::Faults(with_game!(game, P => run.report::<P>(&Terminal))));
            output.checkpoint(None);
        }
        Ok(output.finish())
    }
}
