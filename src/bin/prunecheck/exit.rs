//! Exit statuses, and the errors that lead to them.

use std::fmt::Display;

use prunecheck::report::WriteError;

pub const HELP: &str = "\
Examples:
  prunecheck compare                              check the built-in solvers on every game
  prunecheck compare three-kingdom -- ./solver    test your program

Exit status:
  0  all is well
  1  a discrepancy was found
  2  bad usage or bad input
  3  no verdict: too little was compared, the program would not start, or a limit was hit";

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
pub struct Failure {
    pub status: Status,
    pub message: String,
}

pub type Outcome<T = Status> = Result<T, Failure>;

pub fn bad_input(message: impl Display) -> Failure {
    Failure { status: Status::BadInput, message: message.to_string() }
}

pub fn no_verdict(message: impl Display) -> Failure {
    Failure { status: Status::NoVerdict, message: message.to_string() }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        no_verdict(error)
    }
}
