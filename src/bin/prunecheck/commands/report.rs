//! `prunecheck report`

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use prunecheck::report::{
    Block, Folder, JsonError, Tone, contents, from_json, markdown, merge, overview, page,
};
use prunecheck::runs::{
    Console, Input, Outcome, Status, bad_input, files_at, name_of, restore_frames,
};

use crate::console;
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
        let (mut reports, mut warnings, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for given in &self.paths {
            for path in files_at(given, "json", &Terminal)? {
                let mut input = Input::open(Some(&path), &Terminal)?;
                if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                    warnings.push(format!("{} is repeated, and is read once", input.name));
                    continue;
                }
                match from_json(&input.bytes()?) {
                    Ok(more) => reports.extend(more),
                    Err(JsonError::NotAReport) if given.is_dir() => Terminal
                        .note(&format!("note: {} is not a report, and is left out", input.name)),
                    Err(error) => return Err(bad_input(format_args!("{}: {error}", input.name))),
                }
            }
        }
        if reports.is_empty() {
            return Err(bad_input("no report was found"));
        }

        reports.iter_mut().for_each(restore_frames);
        let (reports, amiss) = merge(reports);
        warnings.extend(amiss.iter().map(|warning| prunecheck::text::escaped(warning)));
        warnings.iter().for_each(|warning| console::warning(warning));
        let warnings = warnings
            .into_iter()
            .map(|warning| Block::Status(Tone::Unsure, format!("Warning: {warning}")));
        let (overview, parts) = (overview(&reports), reports.iter().flat_map(contents));
        let blocks: Vec<Block> = overview.iter().cloned().chain(warnings).chain(parts).collect();

        let folder = Folder::open(&self.out).map_err(bad_input)?;
        let (summary, charts) = markdown(&blocks);
        charts.iter().try_for_each(|(name, svg)| folder.replace(name, svg).map(drop))?;
        let (summary, page) = (
            folder.replace("report.md", &summary)?,
            folder.replace("report.html", &page(&blocks))?,
        );
        let headlines: Vec<Block> = blocks
            .into_iter()
            .skip(overview.len())
            .skip_while(|block| !matches!(block, Block::Title(_)))
            .filter(|block| matches!(block, Block::Title(_) | Block::Status(..)))
            .collect();
        Terminal.show(&[overview, headlines].concat())?;
        Terminal.note(&format!("\nsummary: {}\nreport: {}", name_of(&summary), name_of(&page)));
        Ok(Status::Fine)
    }
}
