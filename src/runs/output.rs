//! Prints a run's reports, and saves them with their page and their cases.

use std::path::{Path, PathBuf};

use super::explain::EXTRAS_TIME;
use super::{Console, Outcome, Replay, RunError, Status, bad_input, name_of};
use crate::contest::{Format, Layout, trusted_value, write_answers};
use crate::game::Score;
use crate::mix::digest;
use crate::report::{Block, FindingRecord, Folder, Report, WriteError, contents, page, to_json};
use crate::search::Budget;

/// Where one run's results go. A failed write is reported, and the run goes on.
pub struct Output<'a> {
    pub(super) console: &'a dyn Console,
    folder: Folder,
    stem: String,
    /// The name of the run's own JSON file, once it has one.
    claimed: Option<String>,
    json: bool,
    /// Whether the tables that are shown on request are printed.
    pub shows_details: bool,
    /// That of the reports so far, and of anything that went wrong.
    status: Status,
    /// What the page starts with.
    lead: Vec<Block>,
    /// What is finished so far.
    pub(super) reports: Vec<Report>,
}

impl<'a> Output<'a> {
    /// The run's files are named after `stem`. With `json`, nothing else is printed as a result.
    pub fn open(
        folder: &Path,
        stem: String,
        json: bool,
        console: &'a dyn Console,
    ) -> Outcome<Self> {
        let folder = Folder::open(folder).map_err(|error| {
            bad_input(format_args!("{error}. Choose another folder with --out"))
        })?;
        Ok(Self {
            console,
            folder,
            stem,
            claimed: None,
            json,
            shows_details: false,
            status: Status::Fine,
            lead: Vec::new(),
            reports: Vec::new(),
        })
    }

    /// Shows blocks to a person, unless standard output is kept for JSON.
    pub(super) fn show(&mut self, blocks: &[Block]) {
        if !self.json
            && let Err(failure) = self.console.show(blocks)
        {
            self.fail(failure);
        }
    }

    /// Shows blocks that sum up the reports, and puts them at the top of the page.
    pub(super) fn lead_with(&mut self, blocks: Vec<Block>) {
        self.show(&blocks);
        self.lead = blocks;
    }

    /// Prints one line before the work starts.
    pub fn announce(&self, line: &str) -> Outcome<()> {
        if self.json {
            self.console.note(line);
            return Ok(());
        }
        self.console.print(&format!("{line}\n"))
    }

    /// Shows a finished report, and keeps it.
    pub fn add(&mut self, report: Report) {
        let opened = |block| match block {
            Block::Appendix(name, table) if self.shows_details => {
                vec![Block::Heading(name.to_owned()), Block::Table(table)]
            }
            block => vec![block],
        };
        self.show(&Vec::from_iter(contents(&report).into_iter().flat_map(opened)));
        self.keep(report);
    }

    /// Keeps a finished report, and does not show it.
    pub(super) fn keep(&mut self, report: Report) {
        self.status = self.status.and(Status::of(&report));
        self.reports.push(report);
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Saves a case under a name made from its contents, and gives its path.
    pub(super) fn save_case(
        &mut self,
        label: &str,
        input: &str,
        answer: Option<&str>,
    ) -> Option<PathBuf> {
        let saved =
            self.folder.add_case(&format!("{label}-{:08x}", digest(input) as u32), input, answer);
        self.written(saved)
    }

    /// Saves a finding's case and right answer, and completes its record.
    pub(super) fn save_finding<P: Format>(
        &mut self,
        input: &[P],
        layout: &Layout,
        record: &mut FindingRecord,
        replay: Replay,
        stop: Budget,
    ) {
        let budget = stop.ending_in(EXTRAS_TIME);
        let values: Option<Vec<Score>> =
            input.iter().map(|case| trusted_value(case, budget)).collect();
        let answer = values.map(|values| write_answers(layout, input, &values));
        let label = format!("{}-{}", P::NAME, record.verdict);
        if let Some(path) = self.save_case(&label, &record.input, answer.as_deref()) {
            record.file = Some(path.to_string_lossy().into_owned());
            record.replay = Some(replay(&path));
        }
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

    /// Saves everything, and gives the run's status. After a failed write that is never `Fine`.
    pub fn finish(mut self) -> Status {
        self.checkpoint(None);
        if self.json
            && let Err(failure) = self.console.print(&to_json(&self.reports))
        {
            self.fail(failure);
        }
        if let Some(name) = &self.claimed {
            let parts = self.reports.iter().flat_map(contents);
            let blocks: Vec<Block> = self.lead.drain(..).chain(parts).collect();
            let saved =
                self.folder.replace(PathBuf::from(name).with_extension("html"), &page(&blocks));
            self.written(saved)
                .inspect(|path| self.console.note(&format!("\nreport: {}", name_of(path))));
        }
        self.status
    }

    fn written<T>(&mut self, result: Result<T, WriteError>) -> Option<T> {
        result.map_err(|error| self.fail(error.into())).ok()
    }

    /// Tells of an error that does not end the run, and counts it in the status.
    pub fn fail(&mut self, error: RunError) {
        self.console.error(&error.message);
        self.status = self.status.and(error.status);
    }
}
