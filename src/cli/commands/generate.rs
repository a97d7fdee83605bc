//! `prunecheck gen`

use clap::Args;
use prunecheck::internal::contest::Mix;
use prunecheck::internal::faults::in_parallel;
use prunecheck::internal::games::GameId;
use prunecheck::internal::text::MAX_CASES;

use crate::{CliResult, FileLayout, Status, console, fresh_seed, game_name, generated};

/// Cases are printed this many at a time, so memory does not grow with their number.
const CHUNK: u64 = 4096;

/// Print random cases in the judge's format
#[derive(Args)]
#[command(
    after_help = "Example:\n  prunecheck gen three-kingdom --seed 7 --cases 100 --profile corridors > cases.in"
)]
pub struct GenerateCommand {
    /// The game
    #[arg(value_parser = game_name())]
    game: GameId,
    /// Chooses the cases [default: a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(..=MAX_CASES as u64))]
    cases: u64,
    /// One kind of case; `prunecheck list` shows them [default: a mix]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// The layout of the file
    #[arg(long, default_value = "plain")]
    format: FileLayout,
}

impl GenerateCommand {
    pub fn execute(&self) -> CliResult {
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let source =
            generated(self.game, seed, self.profile.as_deref().map_or(Mix::Default, Mix::Profile))?;
        let one_block =
            if self.format.is_blocks(self.game)? && self.cases > 0 { "1\n\n" } else { "" };
        if self.seed.is_none() {
            console::note(&format!("seed {seed}"));
        }
        let (head, foot) = self.game.any().frame(self.cases);
        console::print(&format!("{one_block}{head}"))?;
        for start in (0..self.cases).step_by(CHUNK as usize).take_while(|_| !console::is_closed()) {
            let cases =
                in_parallel(start..self.cases.min(start + CHUNK), |index| source.case(index));
            let mut text = String::new();
            cases.iter().for_each(|case| case.write(&mut text));
            console::print(&text)?;
        }
        console::print(foot).map(|()| Status::Fine)
    }
}
