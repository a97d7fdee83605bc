//! Why a question did not simply pass.

use crate::core::{Dialect, Discrepancy, Stopped, Verdict};
use crate::reference::Halt;

pub enum AskError {
    Wrong(Discrepancy),
    Stopped(Stopped),
    /// The check cannot go on, for this reason.
    Unable(String),
    /// The same, since a call was late that may only be slow.
    Slow(String),
}

impl AskError {
    /// `who` is the search or the player.
    pub fn late_twice(who: &str, dialect: Dialect) -> Self {
        Self::Unable(format!(
            "{who} was late twice, and each time it answered when it was asked again. Either it hangs now and then, or the machine is busy. {} allows a call more time",
            dialect.option("timeout")
        ))
    }

    pub fn is_stall(&self) -> bool {
        matches!(self, Self::Slow(_) | Self::Wrong(Discrepancy { verdict: Verdict::TimeLimit, .. }))
    }

    /// For work that has no way to report a finding.
    pub fn reason(self) -> String {
        match self {
            Self::Wrong(failure) => {
                format!("the rules failed: {}{}", failure.actual, failure.notes_after("\n"))
            }
            Self::Stopped(why) => why.to_string(),
            Self::Unable(why) | Self::Slow(why) => why,
        }
    }
}

impl From<Discrepancy> for AskError {
    fn from(failure: Discrepancy) -> Self {
        Self::Wrong(failure)
    }
}

impl From<Halt> for AskError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(why) => Self::Stopped(why),
            Halt::Misuse(why) => Self::Unable(why),
            Halt::Broken(failure) => Self::Wrong(*failure),
        }
    }
}
