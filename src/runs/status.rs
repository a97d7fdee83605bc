//! Exit statuses, and the errors that lead to them.

use std::fmt::Display;

use crate::report::{Ended, Report, WriteError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    Discrepancy = 1,
    BadInput = 2,
    NoVerdict = 3,
}

impl Status {
    /// What a finished report amounts to. Every command that saves one exits by this.
    pub(super) fn of(report: &Report) -> Self {
        let (is_wrong, is_complete) = match report {
            Report::Compare(run) => {
                let has_ended = matches!(run.ended, Ended::Cases | Ended::Time);
                (!run.findings.is_empty(), has_ended && run.compared > 0)
            }
            Report::Gains(gains) => (
                !gains.table.discrepancies.is_empty() || !gains.regressions.is_empty(),
                gains.table.checked > 0 && gains.no_verdict.is_none(),
            ),
            Report::Race(race) => (
                !race.findings.is_empty(),
                !race.cut_short && race.raced > 0 && race.raced == race.cases,
            ),
            Report::Faults(run) => (run.faults.iter().any(|fault| !fault.caught), true),
        };
        match (is_wrong, is_complete) {
            (true, _) => Self::Discrepancy,
            (false, true) => Self::Fine,
            (false, false) => Self::NoVerdict,
        }
    }

    /// The status of two pieces of work. A discrepancy is a verdict, whatever else went wrong.
    pub fn and(self, other: Self) -> Self {
        if self == Self::Fine || other == Self::Discrepancy { other } else { self }
    }
}

/// Why a command gave up.
#[derive(Debug)]
pub struct RunError {
    pub status: Status,
    pub message: String,
}

pub type Outcome<T = Status> = Result<T, RunError>;

pub fn bad_input(message: impl Display) -> RunError {
    RunError { status: Status::BadInput, message: message.to_string() }
}

pub fn no_verdict(message: impl Display) -> RunError {
    RunError { status: Status::NoVerdict, message: message.to_string() }
}

impl From<WriteError> for RunError {
    fn from(error: WriteError) -> Self {
        no_verdict(error)
    }
}
