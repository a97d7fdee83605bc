//! Checks a user's own game and search, through an adapter.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Console, Output, shard_number};
use crate::remote::{Adapter, Model, Options, Session};
use crate::report::{Comparison, Ended, Report, overview};

pub(super) const OWN_GAME: &str = "own-game";

pub struct CheckRun<'a> {
    pub adapter: Adapter,
    pub options: Options,
    /// What the report says was tested.
    pub subject: String,
    pub name: Option<String>,
    /// Gives the command that tries a finding's questions again.
    pub replay: &'a dyn Fn(&str) -> String,
    /// Shows how far a long check has got.
    pub console: Option<&'a dyn Console>,
}

impl CheckRun<'_> {
    pub fn run(self) -> Comparison {
        let Self { adapter, options, subject, name, replay, console } = self;
        let progress = |line: &str| match console {
            Some(console) if line.is_empty() => console.end_progress(),
            Some(console) => console.activity(line),
            None => {}
        };
        let game = game_of(&options);
        let report = match Session::run(adapter, &options, &progress) {
            Ok(session) => {
                let mut report = session.report(game, &subject);
                if let [finding] = &mut report.findings[..] {
                    finding.replay = session.replay().map(replay);
                }
                report
            }
            Err(why) => Comparison {
                own_game: true,
                game: game.to_owned(),
                subject,
                source: format!("random play, seed {}", options.seed),
                seed: options.seed,
                ended: Ended::Error,
                error: Some(why),
                ..Comparison::default()
            },
        };
        let shard = shard_number(options.shard);
        let planned = options.cases.or(report.planned.filter(|_| options.time.is_none()));
        Comparison { name, planned, shard: Some(shard).filter(|shard| shard.of > 1), ..report }
    }
}

/// Checks files side by side. The terminal gets a table of them all, and the page the rest.
pub fn check_each(
    files: &[PathBuf],
    check: impl Fn(&Path) -> Comparison + Sync,
    output: &mut Output,
) {
    let (console, total) = (output.console, Some(files.len() as u64));
    console.progress("files", 0, total);
    let shared = Mutex::new(&mut *output);
    files.iter().par_bridge().for_each(|file| {
        let report = Report::Compare(check(file));
        let mut output = shared.lock().unwrap_or_else(PoisonError::into_inner);
        output.keep(report);
        output.checkpoint(None);
        console.progress("files", output.reports.len() as u64, total);
    });
    console.end_progress();
    output.reports.sort_by_key(|report| match report {
        Report::Compare(run) => run.subject.clone(),
        _ => String::new(),
    });
    output.lead_with(overview(&output.reports));
}

pub(super) fn game_of(options: &Options) -> &'static str {
    match options.rules {
        Some(Model::TicTacToe) => "tic-tac-toe",
        Some(Model::ConnectFour) => "connect-four",
        _ => OWN_GAME,
    }
}
