//! Works for the Python package, which started this process. Each job ends by sending it
//! `verdict` and a line of JSON. Before that it may send `progress` and a line to show, which gets
//! no reply.

use std::path::Path;

use serde_json::Value;

use super::check::OWN_GAME;
use super::{Console, Outcome, Status};
use crate::check::save::save;
use crate::remote::{Caller, Measurement, Options, Session};
use crate::report::Report;

pub struct Serving<'a> {
    pub options: Options,
    /// What the report says was tested.
    pub subject: &'a str,
    pub folder: Option<&'a Path>,
    pub console: &'a dyn Console,
}

impl Serving<'_> {
    pub fn check(&self) -> Outcome {
        let progress = |line: &str| _ = self.console.print(&format!("progress {line}\n"));
        let run = Session::run(Caller, &self.options, &progress);
        self.send(
            run.map(|run| (run.verdict(), Report::Compare(run.report(OWN_GAME, self.subject)))),
        )
    }

    pub fn gains(&self) -> Outcome {
        let run = Measurement::run(Caller, &self.options);
        self.send(run.map(|run| (run.verdict(), Report::Gains(run.report(OWN_GAME, self.subject)))))
    }

    fn send(&self, result: Result<(Value, Report), String>) -> Outcome {
        let verdict = match result {
            Ok((mut verdict, report)) => {
                match self.folder.map(|folder| save(folder, OWN_GAME, &report)) {
                    Some(Ok(page)) => verdict["page"] = page.to_string_lossy().into(),
                    Some(Err(error)) => verdict["unsaved"] = error.to_string().into(),
                    None => {}
                }
                verdict
            }
            Err(why) => Session::no_verdict(&why),
        };
        self.console.print(&format!("verdict {verdict}\n")).map(|()| Status::Fine)
    }
}
