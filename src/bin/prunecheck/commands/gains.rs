//! `prunecheck gains`

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use prunecheck::contest::program::Reaper;
use prunecheck::registry::GameId;
use prunecheck::remote::Options;
use prunecheck::report::Report;
use prunecheck::runs::{
    Console, GainsRun, Outcome, Output, Serving, bad_input, own_gains, read_baseline,
};
use prunecheck::with_game;

use crate::console::Terminal;
use crate::options::{self, OutputOptions};
use crate::own_search::OwnSearch;
use crate::{shell, signals};

/// Measure what each pruning technique gains, in the built-in solver or in your own search
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck gains three-kingdom
  prunecheck gains triangle-war --json > old.json
  prunecheck gains triangle-war --baseline old.json
  prunecheck gains --depth 6 -- node adapter.js")]
pub struct Gains {
    /// The game [default: every game]
    #[arg(value_parser = options::game(), conflicts_with = "adapter")]
    game: Option<GameId>,
    /// The positions, or - for standard input [default: generated ones, at every depth]
    file: Option<PathBuf>,
    /// Chooses the generated positions
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Generate this many positions [default: 5, and each again at every smaller depth]. With an adapter: check each variant on this many [default: 1000 within 5s]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    cases: Option<u64>,
    /// Generate one kind of position, 20 by default; `prunecheck list` shows the kinds
    #[arg(long, value_name = "NAME", conflicts_with = "file", requires = "game")]
    profile: Option<String>,
    /// The most nodes that each row of the table may search on one position [default: the fewer the positions, the more]
    #[arg(long, value_name = "N", conflicts_with = "adapter", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Exit with status 1 if any row takes more nodes than in this earlier report
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Also print the gains in time, the other counts, and the nodes at each depth
    #[arg(long)]
    details: bool,
    /// With an adapter: measure this many positions [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000))]
    positions: Option<u64>,
    /// With an adapter: the time for the check of each variant
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    own: OwnSearch,
}

impl Gains {
    pub fn execute(&self) -> Outcome {
        if let Some(subject) = &self.own.serve {
            let (options, folder) = (self.own_options()?, self.own.save_to.as_deref());
            Serving { options, subject, folder, console: &Terminal }.gains()
        } else if let Some((program, arguments)) = self.own.adapter.split_first() {
            self.of_adapter(program, arguments)
        } else if self.own != OwnSearch::default()
            || self.positions.is_some()
            || self.time.is_some()
        {
            Err(bad_input(
                "some of these options are for your own search: name its adapter after `--`",
            ))
        } else {
            self.of_built_in()
        }
    }

    fn open(&self, game: &str) -> Outcome<Output<'static>> {
        let mut output = self.output.open(format!("gains-{game}"))?;
        output.shows_details = self.details;
        Ok(output)
    }

    fn own_options(&self) -> Outcome<Options> {
        let options = self.own.options(self.seed, self.cases, self.time)?;
        Ok(Options { positions: self.positions, baseline: self.baseline.clone(), ..options })
    }

    fn of_adapter(&self, program: &OsStr, arguments: &[OsString]) -> Outcome {
        // A file that is no report is bad input, as it is for the built-in solver.
        self.baseline()?;
        let (options, mut output) = (self.own_options()?, self.open("own-game")?);
        signals::listen();
        let adapter = self.own.adapter(program, arguments.to_vec(), &Arc::new(Reaper::start()));
        let replay = |questions: &str, variant: Option<&str>| {
            self.own.replay(questions, variant, Vec::new())
        };
        Terminal.activity("measuring and checking each variant");
        let report = own_gains(adapter, &options, &shell::command_line(&self.own.adapter), replay);
        Terminal.end_progress();
        output.add(Report::Gains(report?));
        Ok(output.finish())
    }

    fn baseline(&self) -> Outcome<Option<Vec<Report>>> {
        self.baseline.as_deref().map(|path| read_baseline(path, &Terminal)).transpose()
    }

    fn of_built_in(&self) -> Outcome {
        let run = GainsRun {
            file: self.file.as_deref(),
            seed: self.seed,
            cases: self.cases,
            profile: self.profile.as_deref(),
            nodes: self.nodes,
            baseline: self.baseline()?,
        };
        let mut output = self.open(self.game.map_or("all", GameId::name))?;
        let mut games = options::games(self.game);
        run.keep_games_in_baseline(&mut games, &Terminal);
        for game in games {
            output.add(Report::Gains(with_game!(game, P => run.report::<P>(&Terminal))?));
        }
        Ok(output.finish())
    }
}
