//! Checks a user's own game and search, through an adapter.

use super::Status;
use crate::remote::{Adapter, Model, Options, Session};
use crate::report::{Comparison, Ended, ShardNumber};

pub(super) const OWN_GAME: &str = "own-game";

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
        let game = game_of(&options);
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

pub(super) fn game_of(options: &Options) -> &'static str {
    match options.rules {
        Some(Model::TicTacToe) => "tic-tac-toe",
        Some(Model::ConnectFour) => "connect-four",
        _ => OWN_GAME,
    }
}
