//! Checks a user's own game and search, through an adapter or for the Python package.

use std::path::Path;

use super::{Console, Outcome, Status};
use crate::remote::{Adapter, Caller, Model, Options, Session};
use crate::report::{Comparison, Ended, ShardNumber};

pub struct CheckRun<'a> {
    pub adapter: Adapter,
    pub options: Options,
    /// What the report says was tested.
    pub subject: String,
    pub name: Option<String>,
    /// Gives the command that tries a finding's questions again.
    pub replay: &'a dyn Fn(&str) -> String,
}

impl CheckRun<'_> {
    pub fn run(self) -> Comparison {
        let Self { adapter, options, subject, name, replay } = self;
        let game = match options.rules {
            Some(Model::TicTacToe) => "tic-tac-toe",
            Some(Model::ConnectFour) => "connect-four",
            _ => "own-game",
        };
        let report = match Session::run(adapter, &options) {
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
        let shard = ShardNumber { number: options.shard.index + 1, of: options.shard.count };
        let planned = options.cases.or(report.planned.filter(|_| options.time.is_none()));
        Comparison { name, planned, shard: Some(shard).filter(|shard| shard.of > 1), ..report }
    }
}

pub fn status_of(report: &Comparison) -> Status {
    match report.ended {
        Ended::Cases | Ended::Time => Status::Fine,
        Ended::Finding => Status::Discrepancy,
        _ => Status::NoVerdict,
    }
}

/// Checks the process that started this one, and then sends it `verdict` and a line of JSON.
pub fn serve(
    options: &Options,
    subject: &str,
    folder: Option<&Path>,
    console: &dyn Console,
) -> Outcome {
    let verdict = match Session::run(Caller, options) {
        Ok(session) => {
            let mut verdict = session.verdict();
            match folder.map(|folder| session.save(folder, "own-game", subject)) {
                Some(Ok(page)) => verdict["page"] = page.to_string_lossy().into(),
                Some(Err(error)) => verdict["unsaved"] = error.to_string().into(),
                None => {}
            }
            verdict
        }
        Err(why) => Session::no_verdict(&why),
    };
    console.print(&format!("verdict {verdict}\n")).map(|()| Status::Fine)
}
