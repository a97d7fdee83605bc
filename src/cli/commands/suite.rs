//! `prunecheck suite`

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use prunecheck::internal::campaign::{Cases, Coverage};
use prunecheck::internal::contest::{JUDGING_NODES, Layout, SolverKind, write_answers};
use prunecheck::internal::core::{Budget, Columns, Discrepancy, counted, name_of};
use prunecheck::internal::faults::{AnsweredFile, Fault, Kill, SuiteFile, audit, suite};
use prunecheck::internal::games::GameId;
use prunecheck::internal::report::{Block, Folder, Tone};
use serde_json::json;

use crate::{CliResult, Given, Jobs, Status, bad_input, console, game_name, is_judged, no_verdict};

/// Write test data that catches every known fault, or find the faults that your data lets through
#[derive(Args)]
#[command(after_help = "Examples:
  prunecheck suite three-kingdom --out problem
  prunecheck suite three-kingdom --audit problem/data")]
pub struct SuiteCommand {
    /// The game
    #[arg(value_parser = game_name())]
    game: GameId,
    /// The folder for the problem package. It must be new or empty
    #[arg(long, value_name = "DIR")]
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

impl SuiteCommand {
    pub fn execute(&self) -> CliResult {
        self.jobs.start()?;
        match (&self.audit, &self.out) {
            (Some(path), _) => self.audit(path),
            (None, Some(path)) => {
                if !self.force
                    && fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_some())
                {
                    return Err(bad_input(format!(
                        "{} is not empty: choose a new folder, or add --force to write into it",
                        name_of(path)
                    )));
                }
                self.write(path)
            }
            (None, None) => Err(bad_input("give --out or --audit")),
        }
    }

    /// Writes a problem package.
    fn write(&self, path: &Path) -> CliResult {
        let (game, catalogue) = (self.game.any(), &self.game.catalogue());
        let folder = Folder::open(path).map_err(bad_input)?;
        let mut table = Columns::new(["file", "cases", "faults killed"]);
        let (mut entries, mut overall) = (Vec::new(), vec![Kill::Invisible; catalogue.len()]);
        for SuiteFile { path, file } in suite(game, self.seed, catalogue) {
            let (name, cases) = (format!("data/{path}.in"), file.cases.len());
            let answers = write_answers(&Layout::Plain, &file.cases, &file.answers);
            folder.replace(format!("data/{path}.{}", self.extension), &answers)?;
            folder.replace(&name, &game.write(&Layout::Plain, &file.cases))?;
            let kills = audit(game, &[file], catalogue);
            overall
                .iter_mut()
                .zip(&kills)
                .for_each(|(overall, &kill)| *overall = kill.max(*overall));
            let killed =
                Vec::from_iter(with_fate(catalogue, &kills, Kill::Killed).iter().map(|it| it.name));
            entries.push(json!({ "file": name, "cases": cases, "kills": killed }));
            table.push([name, cases.to_string(), killed.len().to_string()]);
        }
        let invisible = Vec::from_iter(
            with_fate(catalogue, &overall, Kill::Invisible).iter().map(|it| it.name),
        );
        let name = self.game.name();
        let manifest = json!({ "game": name, "seed": self.seed, "files": entries, "not_visible_in_output": invisible });
        let manifest = folder.replace("manifest.json", &format!("{manifest:#}\n"))?;
        let (status, verdict) = verdict(catalogue, &overall);
        console::show(
            &[vec![Block::Title(format!("suite {name}")), Block::Table(table)], verdict].concat(),
        )?;
        console::note(&format!("\nmanifest: {}", name_of(&manifest)));
        Ok(status)
    }

    /// Says which faults the user's test data lets through, and which of its answers are wrong.
    fn audit(&self, path: &Path) -> CliResult {
        let Given { cases, stated, files } = Given::at(self.game, path, Budget::UNLIMITED)?;
        let mut solver = self.game.any().solver(SolverKind::Alphabeta);
        let (mut errors, mut answered) = (Vec::new(), Vec::new());
        for file in files {
            let name = name_of(&file.path);
            if !file.is_answered && is_judged(&file.path) {
                errors.push(format!("{name} has no answer file, so a judge cannot run it"));
                continue;
            } else if !file.is_answered {
                console::note(&format!("note: {name} has no answer file"));
            }
            let cases = Vec::from_iter(file.cases.map(|place| cases.case(place as u64)));
            let mut answers = Vec::new();
            for case in &cases {
                let value = solver(case, Budget::nodes(JUDGING_NODES)).map_err(|stopped| {
                    no_verdict(format!("a case is too large to solve: {stopped}"))
                })?;
                if let Err(wrong) = stated.check(case, value, &mut Coverage::default()) {
                    let Discrepancy { expected, actual, notes, .. } = wrong;
                    errors.push(format!(
                        "The data says {actual} where {expected} is right; {}",
                        notes[0].text
                    ));
                }
                answers.push(value);
            }
            answered.push(AnsweredFile { cases, answers });
        }
        let catalogue = &self.game.catalogue();
        let (status, verdict) = verdict(catalogue, &audit(self.game.any(), &answered, catalogue));
        let mut blocks = vec![Block::Title(format!("audit of {}", name_of(path)))];
        blocks.extend(errors.iter().map(|error| Block::Status(Tone::Bad, error.clone())));
        console::show(&[blocks, verdict].concat())?;
        Ok(if errors.is_empty() { status } else { Status::Discrepancy })
    }
}

fn with_fate<'a>(catalogue: &'a [Fault], kills: &[Kill], fate: Kill) -> Vec<&'a Fault> {
    catalogue.iter().zip(kills).filter(|&(_, &kill)| kill == fate).map(|(fault, _)| fault).collect()
}

fn verdict(catalogue: &[Fault], kills: &[Kill]) -> (Status, Vec<Block>) {
    let [invisible, survivors, undecided, killed] =
        [Kill::Invisible, Kill::Survives, Kill::Undecided, Kill::Killed]
            .map(|fate| with_fate(catalogue, kills, fate));
    let mut status = if catalogue.is_empty() { Status::NoVerdict } else { Status::Fine };
    let mut blocks = Vec::new();
    for (faults, then, tone, fate) in [
        (&survivors, Status::Discrepancy, Tone::Bad, "let through"),
        (
            &undecided,
            Status::NoVerdict,
            Tone::Unsure,
            "not killed by any case small enough to tell",
        ),
    ] {
        if !faults.is_empty() {
            let mut table = Columns::new(["fault", "what is wrong"]);
            faults
                .iter()
                .for_each(|fault| table.push([fault.name, fault.wrong].map(str::to_owned)));
            blocks.extend([
                Block::Status(
                    tone,
                    format!("\n{} {fate}", counted(faults.len(), "fault is", "faults are")),
                ),
                Block::Table(table),
            ]);
            status = status.and(then);
        }
    }
    let tone = if status == Status::Fine { Tone::Good } else { Tone::Unsure };
    blocks.push(Block::Status(
        tone,
        format!("\n{} of {} faults are killed", killed.len(), catalogue.len() - invisible.len()),
    ));
    blocks.push(Block::Paragraph(format!(
        "{} more cannot be killed, since neither the judge's output nor its clock would show them.",
        invisible.len()
    )));
    (status, blocks)
}
