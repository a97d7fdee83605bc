//! Prints a run's reports, and saves them with their page and their cases.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use prunecheck::internal::campaign::{Failing, catching};
use prunecheck::internal::contest::{AnyCase, Layout, trusted_value, write_answers};
use prunecheck::internal::core::{Finding, Outcome, Reason, Score, digest, name_of};
use prunecheck::internal::report::{
    Block, Comparison, Folder, Report, WriteError, comparison_summary, contents, finding_blocks,
    page, run_to_json,
};

use crate::{CliError, CliResult, ProgramOptions, Status, bad_input, console, signals};

pub const DEFAULT_FOLDER: &str = "reports/runs";
/// The time for each of a finding's extras: its best line, and its answer file.
const EXTRAS_TIME: Duration = Duration::from_secs(2);
const UNFINISHED: Outcome = Outcome::NoVerdict(Reason::Interrupted);
const BEST_LINE_NODES: u64 = 20_000_000;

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
    /// Whether the tables that are shown on request are printed.
    pub shows_details: bool,
    /// That of the reports so far, and of anything that went wrong.
    status: Status,
    /// What the page has, if that is not the reports.
    pub page: Option<Vec<Block>>,
    /// What is finished so far.
    pub reports: Vec<Report>,
}

impl OutputOptions {
    /// The run's files are named after `stem`.
    pub fn open(&self, stem: String) -> CliResult<Output> {
        let folder = Folder::open(&self.out)
            .map_err(|error| bad_input(format!("{error}. Choose another folder with --out")))?;
        let (claimed, shows_details, page, reports) = Default::default();
        let (json, status) = (self.json, Status::Fine);
        Ok(Output { folder, stem, claimed, json, shows_details, status, page, reports })
    }
}

/// The finding of an input that is laid out so. It is not yet saved anywhere.
pub fn finding_of(failing: &Failing<AnyCase>, layout: &Layout) -> Finding {
    let mut finding = Finding::new(failing.failure.clone(), failing.index);
    let Some(case) = failing.input.last() else { return finding };
    let budget = signals::budget().ending_in(EXTRAS_TIME).with_nodes(BEST_LINE_NODES);
    // The finding may be that this very solver panics.
    finding.best_line = catching(|| case.best_line(budget).ok()).ok().flatten().unwrap_or_default();
    finding.input = case.game().write(layout, &failing.input);
    (finding.drawing, finding.frames) = (case.draw(), case.frames(&finding.best_line));
    finding
}

impl Output {
    /// Shows blocks to a person, unless standard output is kept for JSON.
    pub fn show(&mut self, blocks: &[Block]) {
        if !self.json
            && let Err(failure) = console::show(blocks)
        {
            self.fail(failure);
        }
    }

    /// What the run's files are named after, once it has been saved.
    pub fn name(&self) -> String {
        self.claimed
            .as_deref()
            .map_or(&*self.stem, |name| name.trim_end_matches(".json"))
            .to_owned()
    }

    /// Writes one of the run's own files, and gives its path.
    pub fn save_file(&mut self, name: &str, text: &str) -> Option<PathBuf> {
        let saved = self.claimed.as_ref().map(|_| self.folder.replace(name, text))?;
        self.written(saved)
    }

    /// Prints one line before the work starts.
    pub fn announce(&self, line: &str) -> CliResult<()> {
        if self.json {
            console::note(line);
            return Ok(());
        }
        console::print(&format!("{line}\n"))
    }

    /// Shows a finished report, and keeps it.
    pub fn add(&mut self, report: Report) {
        let opened = |block| match block {
            Block::Appendix(name, blocks) if self.shows_details => {
                [vec![Block::Heading(name.to_owned())], blocks].concat()
            }
            block => vec![block],
        };
        self.show(&Vec::from_iter(contents(&report).into_iter().flat_map(opened)));
        self.keep(report);
    }

    /// Adds a finding to a comparison under way. It is saved before it is shown.
    pub fn add_finding(&mut self, run: &mut Comparison, finding: Finding) {
        let blocks = finding_blocks(&finding);
        run.findings.push(finding);
        self.checkpoint(Some(Report::Compare(run.clone())));
        self.show(&blocks);
    }

    /// Shows how a comparison ended, whose findings have been shown, and keeps it.
    pub fn sum_up(&mut self, run: Comparison) {
        run.error.as_deref().inspect(|why| console::error(why));
        if run.error.is_none() || run.compared > 0 {
            self.show(&comparison_summary(&run));
        }
        self.keep(Report::Compare(run));
    }

    /// Keeps a finished report, and does not show it.
    pub fn keep(&mut self, report: Report) {
        self.status = self.status.and(report.outcome().into());
        self.reports.push(report);
    }

    /// Saves a case under a name made from its contents, and gives its path.
    pub fn save_case(&mut self, label: &str, input: &str, answer: Option<&str>) -> Option<PathBuf> {
        let saved =
            self.folder.add_case(&format!("{label}-{:08x}", digest(input) as u32), input, answer);
        self.written(saved)
    }

    /// Saves a finding's case and right answer, and says in it how to run that again.
    pub fn save_finding(
        &mut self,
        input: &[AnyCase],
        layout: &Layout,
        finding: &mut Finding,
        program: &ProgramOptions,
    ) {
        let game = input[0].game().about().name;
        let budget = signals::budget().ending_in(EXTRAS_TIME);
        let values: Option<Vec<Score>> =
            input.iter().map(|case| trusted_value(case, budget)).collect();
        let answer = values.map(|values| write_answers(layout, input, &values));
        let label = format!("{game}-{}", finding.failure.verdict);
        if let Some(path) = self.save_case(&label, &finding.input, answer.as_deref()) {
            finding.file = Some(path.to_string_lossy().into_owned());
            finding.replay = Some(program.replay(game, &path));
        }
    }

    /// Saves the finished reports and one that is under way, so that a killed run leaves them.
    pub fn checkpoint(&mut self, under_way: Option<Report>) {
        let reports = Vec::from_iter(self.reports.iter().cloned().chain(under_way));
        self.save(&run_to_json(&reports, UNFINISHED));
    }

    /// An error beside the reports keeps the run from a pass.
    fn final_json(&self) -> String {
        let rest = if self.status == Status::Fine { Outcome::Passed(()) } else { UNFINISHED };
        run_to_json(&self.reports, rest)
    }

    fn save(&mut self, json: &str) {
        let saved = match &self.claimed {
            Some(name) => self.folder.replace(name, json).map(drop),
            None => self.folder.add(&self.stem, "json", json).map(|name| self.claimed = Some(name)),
        };
        self.written(saved);
    }

    /// Finishes a run that left work undone, and so is no pass.
    pub fn finish_early(mut self) -> Status {
        self.status = self.status.and(Status::NoVerdict);
        self.finish()
    }

    /// Saves everything, and gives the run's status. After a failed write that is never `Fine`.
    pub fn finish(mut self) -> Status {
        self.save(&self.final_json());
        if self.json
            && let Err(failure) = console::print(&self.final_json())
        {
            self.fail(failure);
        }
        let blocks = self.page.take();
        let blocks = blocks.unwrap_or_else(|| self.reports.iter().flat_map(contents).collect());
        self.save_file(&format!("{}.html", self.name()), &page(&blocks))
            .inspect(|path| console::note(&format!("\nreport: {}", name_of(path))));
        self.status
    }

    fn written<T>(&mut self, result: Result<T, WriteError>) -> Option<T> {
        result.map_err(|error| self.fail(error.into())).ok()
    }

    /// Tells of an error that does not end the run, and counts it in the status.
    pub fn fail(&mut self, error: CliError) {
        console::error(&error.message);
        self.status = self.status.and(error.status);
    }
}
