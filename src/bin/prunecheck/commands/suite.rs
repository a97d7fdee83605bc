//! `prunecheck suite`

use std::fs;
use std::path::PathBuf;

use clap::Args;
use prunecheck::registry::{GameId, Registered};
use prunecheck::runs::{Outcome, audit_suite, bad_input, name_of, write_suite};

use crate::console::Terminal;
use crate::options::{self, Jobs};

/// Write test data that catches every known fault, or find the faults that your data lets through
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck suite three-kingdom --out problem
  prunecheck suite three-kingdom --audit problem/data")]
pub struct Suite {
    /// The game
    #[arg(value_parser = options::game())]
    pub game: GameId,
    /// The folder for the problem package. It must be new or empty
    #[arg(long, value_name = "DIR", required_unless_present = "audit")]
    out: Option<PathBuf>,
    /// List the faults that this file or folder of .in files lets through, and write nothing
    #[arg(long, value_name = "PATH")]
    audit: Option<PathBuf>,
    /// The extension of the answer files. online-judge-tools wants `out`
    #[arg(long, default_value = "ans", value_parser = ["ans", "out"])]
    extension: String,
    /// Write into a folder that is not empty, over any files of the same names
    #[arg(long)]
    force: bool,
    /// Chooses the cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
}

impl Suite {
    pub fn execute<P: Registered>(&self) -> Outcome {
        self.jobs.start()?;
        match (&self.audit, &self.out) {
            (Some(path), _) => audit_suite::<P>(path, &Terminal),
            (None, Some(path)) => {
                if !self.force
                    && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some())
                {
                    return Err(bad_input(format_args!(
                        "{} is not empty: choose a new folder, or add --force to write into it",
                        name_of(path)
                    )));
                }
                write_suite::<P>(path, self.seed, &self.extension, &Terminal)
            }
            (None, None) => Err(bad_input("give --out or --audit")),
        }
    }
}
