//! An answer that never came.

use super::Said;
use crate::core::{Reason, Verdict, seconds};
use crate::process::Ending;

pub(super) const BEST_MOVE: &str = "bestmove";

/// The process is gone.
#[derive(Clone, Debug)]
pub struct Lost {
    /// There is none if it only closed its output.
    pub ending: Option<Ending>,
    /// The reply that was waited for.
    pub awaited: &'static str,
    pub was_stopped: bool,
    pub last_lines: String,
    pub stderr: String,
}

impl Lost {
    /// The verdict, and what the engine did.
    pub fn blame(&self) -> (Verdict, String) {
        let awaited = self.awaited;
        match &self.ending {
            Some(Ending::TimedOut(time)) => {
                let time = seconds(time.as_secs_f64());
                (Verdict::TimeLimit, format!("had not said `{awaited}` after {time}"))
            }
            Some(ending) => {
                let (verdict, deed) = ending.blame();
                (verdict, format!("{deed} before it said `{awaited}`"))
            }
            None => {
                (Verdict::RuntimeError, format!("closed its output before it said `{awaited}`"))
            }
        }
    }

    pub fn is_stall(&self) -> bool {
        matches!(self.ending, Some(Ending::TimedOut(_)))
    }

    pub fn was_searching(&self) -> bool {
        self.awaited == BEST_MOVE
    }

    pub fn has_told_of_a_depth(&self) -> bool {
        let tells = |line| matches!(Said::of(line), Said::Info(info) if info.depth.is_some());
        self.last_lines.lines().any(tells)
    }

    pub fn is_interrupted(&self) -> bool {
        self.ending == Some(Ending::Interrupted)
    }

    /// Why there is no verdict, where this is no finding. The sentence starts with `subject`.
    pub fn reason(&self, subject: &str) -> Reason {
        if self.is_interrupted() {
            return Reason::Interrupted;
        }
        let printed = match &*self.last_lines {
            "" => "It printed nothing".to_owned(),
            lines => format!("It printed:\n{lines}"),
        };
        let why = format!("{subject} {}. {printed}\n{}", self.blame().1, self.stderr);
        why.trim_end().to_owned().into()
    }
}
