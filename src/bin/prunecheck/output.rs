//! Prints a run's reports, and saves them with their page and their cases.

use std::path::PathBuf;

use clap::Args;
use prunecheck::mix::digest;
use prunecheck::report::{Block, Folder, Report, WriteError, contents, page, to_json};

use crate::console;
use crate::exit::{Outcome, Status, bad_input};
use crate::input::name_of;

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

/// Where one run's results go. A failed write is reported, and the run goes on.
pub struct Output {
    folder: Folder,
    stem: String,
    /// The name of the run's own JSON file, once it has one.
    claimed: Option<String>,
    json: bool,
    status: Status,
    /// What is finished so far.
    pub reports: Vec<Report>,
}

impl Output {
    /// The run's files are named after `stem`.
    pub fn open(options: &OutputOptions, stem: String) -> Outcome<Self> {
        let folder = Folder::open(&options.out).map_err(|error| {
            bad_input(format_args!("{error}. Choose another folder with --out"))
        })?;
        Ok(Self {
            folder,
            stem,
            claimed: None,
            json: options.json,
            status: Status::Fine,
            reports: Vec::new(),
        })
    }

    /// Shows blocks to a person, unless standard output is kept for JSON.
    pub fn show(&mut self, blocks: &[Block]) {
        if !self.json
            && let Err(failure) = console::show(blocks)
        {
            self.fail(&failure.message);
        }
    }

    /// Prints one line before the work starts.
    pub fn announce(&self, line: &str) -> Outcome<()> {
        if self.json {
            console::note(line);
            return Ok(());
        }
        console::print(&format!("{line}\n"))
    }

    /// Shows a finished report, and keeps it.
    pub fn add(&mut self, report: Report) {
        self.show(&contents(&report));
        self.reports.push(report);
    }

    /// Saves a case under a name made from its contents, and gives its path.
    pub fn save_case(&mut self, label: &str, input: &str, answer: Option<&str>) -> Option<PathBuf> {
        let saved =
            self.folder.add_case(&format!("{label}-{:08x}", digest(input) as u32), input, answer);
        self.written(saved)
    }

    /// Saves the finished reports and one that is under way, so that a killed run leaves them.
    pub fn checkpoint(&mut self, under_way: Option<Report>) {
        let json = to_json(&self.reports.iter().cloned().chain(under_way).collect::<Vec<Report>>());
        let saved = match &self.claimed {
            Some(name) => self.folder.replace(name, &json).map(drop),
            None => {
                self.folder.add(&self.stem, "json", &json).map(|name| self.claimed = Some(name))
            }
        };
        self.written(saved);
    }

    /// Saves everything, and gives the run's status, which a failed write makes no better than 3.
    pub fn finish(mut self, status: Status) -> Outcome {
        self.checkpoint(None);
        if self.json
            && let Err(failure) = console::print(&to_json(&self.reports))
        {
            self.fail(&failure.message);
        }
        if let Some(name) = &self.claimed {
            let blocks: Vec<Block> = self.reports.iter().flat_map(contents).collect();
            let saved =
                self.folder.replace(PathBuf::from(name).with_extension("html"), &page(&blocks));
            self.written(saved)
                .inspect(|path| console::note(format_args!("\nreport: {}", name_of(path))));
        }
        Ok(status.and(self.status))
    }

    fn written<T>(&mut self, result: Result<T, WriteError>) -> Option<T> {
        result.map_err(|error| self.fail(&error.to_string())).ok()
    }

    fn fail(&mut self, message: &str) {
        console::error(message);
        self.status = Status::NoVerdict;
    }
}
