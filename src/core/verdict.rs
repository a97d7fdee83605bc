//! The ways in which a subject can be wrong.

use std::fmt::{self, Display};

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

/// What kind of discrepancy was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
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
    #[cfg_attr(feature = "report", serde(rename = "prunecheck-fault"))]
    OwnFault,
    /// Making a move in place differs from playing it, or undoing it does not restore the position.
    UndoLaw,
    /// The search did not leave the position as it found it.
    PositionChanged,
    /// The move chosen wins, but another wins sooner.
    SlowWin,
    /// The answer is right, but a node in its [`Trace`](crate::Trace) breaks its window's contract.
    WrongNode,
    /// A chess engine's best move is missing or illegal.
    IllegalMove,
    /// A line that a chess engine printed has an illegal move.
    IllegalLine,
    /// A chess engine claimed a mate that cannot be forced.
    FalseMate,
    /// A chess engine did not take a mate in one.
    MissedMate,
    /// A chess engine's score favours the side that is far behind.
    WrongSign,
}

impl Verdict {
    /// Whether the search gave a value, a bound or a move, and that is wrong.
    pub(crate) const fn is_wrong_result(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::WrongBound | Self::WrongMove)
    }

    pub(crate) const fn is_crash(self) -> bool {
        matches!(self, Self::Panic | Self::RuntimeError)
    }

    /// What is wrong, as a sentence, where the two answers need a field each to show it.
    pub(crate) const fn complaint(self) -> Option<&'static str> {
        Some(match self {
            Self::LostPruning => "The answer is right, but your search prunes less than it should.",
            Self::KeyLaw => "A key breaks its law here.",
            Self::BoundsLaw => "The value of this position lies outside its bounds.",
            Self::OrderLaw => "Ordering the moves changes which moves there are.",
            Self::RulesDiffer => "Your rules are wrong in this position.",
            Self::UndoLaw => "Making or undoing a move goes wrong in this position.",
            Self::PositionChanged => "Your search did not leave this position as it found it.",
            Self::OwnFault => "The check could not judge this position.",
            _ => return None,
        })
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
            Self::IllegalMove => "illegal-move",
            Self::IllegalLine => "illegal-line",
            Self::FalseMate => "false-mate",
            Self::MissedMate => "missed-mate",
            Self::WrongSign => "wrong-sign",
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
