//! Exit statuses, and the errors that lead to them.

use std::fmt::Display;

use crate::report::WriteError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine = 0,
    Discrepancy = 1,
    BadInput = 2,
    NoVerdict = 3,
}

impl Status {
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
