//! `prunecheck report`

use std::path::PathBuf;

use clap::Args;
use prunecheck::runs::{Outcome, Status, summarise};

use crate::console::Terminal;
use crate::options::DEFAULT_FOLDER;

/// Make one HTML page and a Markdown summary from saved JSON reports, merging shards
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck report reports/runs --out site")]
pub struct MakeReport {
    /// JSON reports, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for report.html, report.md and the summary's charts
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
}

impl MakeReport {
    pub fn execute(&self) -> Outcome {
        summarise(&self.paths, &self.out, &Terminal).map(|()| Status::Fine)
    }
}
