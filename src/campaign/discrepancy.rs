//! The ways in which a subject can be wrong.

use std::fmt::{self, Display};

use crate::game::Score;
use crate::number::Number;

/// What kind of discrepancy was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The value is not the reference's.
    WrongAnswer,
    /// The move or line given does not achieve the value.
    WrongMove,
    /// The result under a narrow window breaks the window's contract.
    WrongBound,
    /// The answers are right, but take more nodes than plain alpha-beta needs.
    LostPruning,
    /// The solver panicked.
    Panic,
    /// Two positions with equal keys have different values, or a kept key is not the recomputed one.
    KeyLaw,
    /// A value lies outside its position's bounds.
    BoundsLaw,
    /// Ordering lost or added a move.
    OrderLaw,
    /// A game's plain and fast rules differ.
    RulesDiffer,
    /// A choice of techniques or a table's size changes the value.
    UnsoundTechnique,
    /// The value does not agree with a mirrored copy's, or with the successors'.
    Inconsistent,
    /// A program's output is missing, has more to it, or is misspelt.
    BadOutput,
    /// A program ended with a failing status or by a signal.
    RuntimeError,
    /// A program or a search did not end in time.
    TimeLimit,
    /// A program printed far more than any answer needs.
    OutputLimit,
    /// A program used more memory than it was allowed.
    MemoryLimit,
    /// The built-in solvers disagree with each other, so the subject could not be judged.
    OwnFault,
    /// Making a move in place differs from playing it, or undoing it does not restore the position.
    UndoLaw,
    /// The search did not leave the position as it found it.
    PositionChanged,
    /// The move chosen wins, but another wins sooner.
    SlowWin,
    /// The answer is right, but a node in its [`Trace`](crate::Trace) breaks its window's contract.
    WrongNode,
}

impl Verdict {
    /// Whether the search gave a value, a bound or a move, and that is wrong.
    pub(crate) const fn is_wrong_result(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::WrongBound | Self::WrongMove)
    }

    /// The name used in reports, such as `wrong-answer`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::WrongMove => "wrong-move",
            Self::WrongBound => "wrong-bound",
            Self::LostPruning => "lost-pruning",
            Self::Panic => "panic",
            Self::KeyLaw => "key-law",
            Self::BoundsLaw => "bounds-law",
            Self::OrderLaw => "order-law",
            Self::RulesDiffer => "rules-differ",
            Self::UnsoundTechnique => "unsound-technique",
            Self::Inconsistent => "inconsistent",
            Self::BadOutput => "bad-output",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OwnFault => "prunecheck-fault",
            Self::UndoLaw => "undo-law",
            Self::PositionChanged => "position-changed",
            Self::SlowWin => "slow-win",
            Self::WrongNode => "wrong-node",
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One side of a discrepancy: what should have been, or what was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Value(Number),
    /// Any move that is worth this.
    BestMove(Number),
    /// This move, and what it is worth.
    Move(String, Number),
    /// What has no one value, such as a program's output.
    Words(String),
}

impl Claim {
    pub fn number(&self) -> Option<Number> {
        match *self {
            Self::Value(value) | Self::BestMove(value) | Self::Move(_, value) => Some(value),
            Self::Words(_) => None,
        }
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            Self::BestMove(value) => write!(f, "a move worth {value}"),
            Self::Move(mv, value) => write!(f, "{mv}, which is worth {value}"),
            Self::Words(words) => f.write_str(words),
        }
    }
}

impl From<Number> for Claim {
    fn from(value: Number) -> Self {
        Self::Value(value)
    }
}

impl From<Score> for Claim {
    fn from(value: Score) -> Self {
        Self::Value(value.into())
    }
}

impl From<String> for Claim {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<&str> for Claim {
    fn from(words: &str) -> Self {
        Self::Words(words.to_owned())
    }
}

/// How one input failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discrepancy {
    pub verdict: Verdict,
    pub expected: Claim,
    pub actual: Claim,
    /// What else the reader should know, a sentence each.
    pub notes: Vec<String>,
    /// If the wrong node is not the root: what is known of it, as pairs of a label and a text.
    pub node: Vec<(&'static str, String)>,
    /// Whether what is wrong is an answer that came with the case, and not the subject.
    pub in_answer_file: bool,
}

impl Discrepancy {
    pub fn new(verdict: Verdict, expected: impl Into<Claim>, actual: impl Into<Claim>) -> Self {
        Self {
            verdict,
            expected: expected.into(),
            actual: actual.into(),
            notes: Vec::new(),
            node: Vec::new(),
            in_answer_file: false,
        }
    }

    #[must_use]
    pub fn noting(mut self, note: impl Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    /// With the note that the same input did not always fail in this way.
    #[must_use]
    pub fn unsteady(self) -> Self {
        self.noting("the program is not deterministic: this same input gave different results, so it may take several runs to fail again")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_has_a_number_unless_it_is_in_words() {
        let three = Number::from(3);
        let claims = [three.into(), Claim::BestMove(three), Claim::Move("a".into(), three)];
        assert_eq!(claims.map(|claim| claim.number()), [Some(three); 3]);
        assert_eq!(Claim::from("3").number(), None);
    }
}
