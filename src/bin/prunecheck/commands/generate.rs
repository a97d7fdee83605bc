//! `prunecheck gen`

use clap::Args;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{Console, Outcome, Status, generator};
use prunecheck::text::MAX_CASES;
use rayon::prelude::*;

use crate::console::Terminal;
use crate::program::FileLayout;
use crate::{console, options};

/// Cases are printed this many at a time, so memory does not grow with their number.
const CHUNK: u64 = 4096;

/// Print random cases in the judge's format
#[derive(Args)]
#[command(
    after_help = "Example:\n  prunecheck gen three-kingdom --seed 7 --cases 100 --profile corridors > cases.in"
)]
pub struct Generate {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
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

impl Generate {
    pub fn execute<P: Registered>(&self) -> Outcome {
        let seed = self.seed.unwrap_or_else(options::fresh_seed);
        let generator = generator::<P>(seed, self.profile.as_deref())?;
        let one_block = if self.format.is_blocks::<P>()? && self.cases > 0 { "1\n\n" } else { "" };
        if self.seed.is_none() {
            Terminal.note(&format!("seed {seed}"));
        }
        let (head, foot) = P::frame(self.cases);
        Terminal.print(&format!("{one_block}{head}"))?;
        for start in (0..self.cases).step_by(CHUNK as usize).take_while(|_| !console::is_closed()) {
            let cases: Vec<P> = (start..self.cases.min(start + CHUNK))
                .into_par_iter()
                .map(|index| generator.case(index))
                .collect();
            let mut text = String::new();
            cases.iter().for_each(|case| case.write(&mut text));
            Terminal.print(&text)?;
        }
        Terminal.print(foot).map(|()| Status::Fine)
    }
}
