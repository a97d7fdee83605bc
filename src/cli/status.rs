//! Exit statuses, and the errors that lead to them.

use std::fmt::Display;

use prunecheck::internal::core::Outcome;
use prunecheck::internal::report::WriteError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    Discrepancy = 1,
    BadInput = 2,
    NoVerdict = 3,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Passed(()) => Self::Fine,
            Outcome::Failed(()) => Self::Discrepancy,
            Outcome::NoVerdict(_) => Self::NoVerdict,
        }
    }
}

impl Status {
    /// The status of two pieces of work. A discrepancy is a verdict, whatever else went wrong.
    pub fn and(self, other: Self) -> Self {
        if self == Self::Fine || other == Self::Discrepancy { other } else { self }
    }
}

/// Why a command gave up.
#[derive(Debug)]
pub struct CliError {
    pub status: Status,
    pub message: String,
}

pub type CliResult<T = Status> = Result<T, CliError>;

pub fn bad_input(message: impl Display) -> CliError {
    CliError { status: Status::BadInput, message: message.to_string() }
}

pub fn no_verdict(message: impl Display) -> CliError {
    CliError { status: Status::NoVerdict, message: message.to_string() }
}

impl From<WriteError> for CliError {
    fn from(error: WriteError) -> Self {
        no_verdict(error)
    }
}
