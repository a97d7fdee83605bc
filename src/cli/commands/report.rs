//! `prunecheck report`

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use prunecheck::internal::core::{escaped, name_of};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{
    Block, Comparison, Folder, JsonError, RaceReport, Report, Tone, contents, from_json, markdown,
    merge, overview, page,
};

use crate::{CliResult, DEFAULT_FOLDER, Input, Status, bad_input, console, files_at};

/// Make one HTML page and a Markdown summary from saved JSON reports, merging shards
#[derive(Args)]
#[command(after_help = "Example:\n  prunecheck report reports/runs --out site")]
pub struct ReportCommand {
    /// JSON reports, or folders that hold them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder for report.html, report.md and the summary's charts
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out: PathBuf,
}

impl ReportCommand {
    pub fn execute(&self) -> CliResult {
        let (mut reports, mut warnings) = read_all(&self.paths)?;
        reports.iter_mut().for_each(restore_frames);
        let (reports, amiss) = merge(reports);
        warnings.extend(amiss.iter().map(|warning| escaped(warning)));
        warnings.iter().for_each(|warning| console::warning(warning));
        let warnings = warnings
            .into_iter()
            .map(|warning| Block::Status(Tone::Unsure, format!("Warning: {warning}")));
        let (overview, parts) = (overview(&reports), reports.iter().flat_map(contents));
        let blocks: Vec<Block> = overview.iter().cloned().chain(warnings).chain(parts).collect();

        let folder = Folder::open(&self.out).map_err(bad_input)?;
        let (summary, charts) = markdown(&blocks);
        charts.iter().try_for_each(|(name, svg)| folder.replace(name, svg).map(drop))?;
        let summary = folder.replace("report.md", &summary)?;
        let page = folder.replace("report.html", &page(&blocks))?;
        let headlines: Vec<Block> = blocks
            .into_iter()
            .skip(overview.len())
            .skip_while(|block| !matches!(block, Block::Title(_)))
            .filter(|block| matches!(block, Block::Title(_) | Block::Status(..)))
            .collect();
        console::show(&[overview, headlines].concat())?;
        console::note(&format!("\nsummary: {}\nreport: {}", name_of(&summary), name_of(&page)));
        Ok(Status::Fine)
    }
}

/// The reports in some files and folders, and a warning for each file that comes up again.
fn read_all(paths: &[PathBuf]) -> CliResult<(Vec<Report>, Vec<String>)> {
    let (mut reports, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for given in paths {
        for path in files_at(given, "json")? {
            let mut input = Input::open(Some(&path))?;
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                warnings.push(format!("{} is repeated, and is read once", input.name));
                continue;
            }
            match from_json(&input.bytes()?) {
                Ok(more) => reports.extend(more),
                Err(JsonError::NotAReport) if given.is_dir() => {
                    console::note(&format!("note: {} is not a report, and is left out", input.name))
                }
                Err(error) => return Err(bad_input(format!("{}: {error}", input.name))),
            }
        }
    }
    if reports.is_empty() {
        return Err(bad_input("no report was found"));
    }
    Ok((reports, warnings))
}

/// Draws the findings of a report that was saved without frames.
fn restore_frames(report: &mut Report) {
    let (Report::Compare(Comparison { game, findings, .. })
    | Report::Race(RaceReport { game, findings, .. })) = report
    else {
        return;
    };
    let Some(game) = GameId::named(game) else { return };
    for finding in findings.iter_mut().filter(|finding| finding.frames.is_empty()) {
        let last = game.any().read(finding.input.as_bytes()).ok().and_then(|mut cases| cases.pop());
        finding.frames = last.map_or_else(Vec::new, |case| case.frames(&finding.best_line));
    }
}
