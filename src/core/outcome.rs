//! How a run ended. The exit status, the JSON and Python's errors all come from this.

/// `P` is what a pass has covered, and `F` what was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<P = (), F = ()> {
    Passed(P),
    Failed(F),
    NoVerdict(Reason),
}

/// Why a run that found nothing is no pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("the run was interrupted")]
    Interrupted,
    /// Every answer was right, but they are too few or could not have been wrong.
    #[error("{0}")]
    TooLittle(String),
    /// The subject could not be tested as it was set up.
    #[error("{0}")]
    Unable(String),
    /// With advice on how to state that rule.
    #[error("the search seems to have a rule of its own for draws: {0}")]
    OwnDraws(String),
}

impl<P, F> Outcome<P, F> {
    /// The name in JSON.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Passed(_) => "passed",
            Self::Failed(_) => "failed",
            Self::NoVerdict(_) => "no-verdict",
        }
    }

    /// Why there is no verdict, if there is none.
    pub const fn reason(&self) -> Option<&Reason> {
        if let Self::NoVerdict(reason) = self { Some(reason) } else { None }
    }
}

impl Outcome {
    /// A finding is a verdict, whatever else went wrong.
    pub fn of(has_failed: bool, reason: Option<Reason>) -> Self {
        match reason {
            _ if has_failed => Self::Failed(()),
            Some(reason) => Self::NoVerdict(reason),
            None => Self::Passed(()),
        }
    }

    /// The outcome of two pieces of work.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        if self == Self::Passed(()) || other == Self::Failed(()) { other } else { self }
    }
}

impl From<String> for Reason {
    fn from(why: String) -> Self {
        Self::Unable(why)
    }
}

impl<P, F> From<String> for Outcome<P, F> {
    fn from(why: String) -> Self {
        Self::NoVerdict(why.into())
    }
}

/// An outcome, with the message that Rust and Python give for it.
pub struct Told {
    pub outcome: Outcome,
    pub message: String,
    /// The same, with all that is known.
    pub details: String,
}

impl Told {
    /// One whose message leaves nothing out.
    pub fn new(outcome: Outcome, message: String) -> Self {
        Self { outcome, details: message.clone(), message }
    }

    pub fn add(&mut self, more: &str) {
        self.message += more;
        self.details += more;
    }
}

impl From<Reason> for Told {
    fn from(reason: Reason) -> Self {
        Self::new(Outcome::NoVerdict(reason.clone()), format!("no verdict: {reason}"))
    }
}
