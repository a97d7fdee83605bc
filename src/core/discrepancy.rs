//! What should have been, and what was.

use std::fmt::{self, Display};

use super::{Note, Number, Said, Score, Topic, Verdict};

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

/// One side of a discrepancy: what should have been, or what was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "report", serde(from = "String", into = "String"))]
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

impl From<Claim> for String {
    fn from(claim: Claim) -> Self {
        claim.to_string()
    }
}

/// How one input failed. With that input, it becomes a [`Finding`](super::Finding).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Discrepancy {
    pub verdict: Verdict,
    pub expected: Claim,
    pub actual: Claim,
    pub notes: Vec<Note>,
    /// Whether what is wrong is an answer that came with the case, and not the subject.
    #[cfg_attr(feature = "report", serde(skip))]
    pub in_answer_file: bool,
    /// A digest of what a deterministic subject repeats. `actual` may hold a timing too.
    #[cfg_attr(feature = "report", serde(skip))]
    pub gist: u64,
    /// A search's answer, if it is one that a right search might give on purpose.
    #[cfg_attr(feature = "report", serde(skip))]
    pub said: Option<Box<Said>>,
    /// The place of a legal move that is blamed.
    #[cfg_attr(feature = "report", serde(skip))]
    pub played: Option<u32>,
}

impl Discrepancy {
    pub fn new(verdict: Verdict, expected: impl Into<Claim>, actual: impl Into<Claim>) -> Self {
        let (expected, actual) = (expected.into(), actual.into());
        Self {
            verdict,
            expected,
            actual,
            notes: Vec::new(),
            in_answer_file: false,
            gist: 0,
            said: None,
            played: None,
        }
    }

    /// Adds a note, unless it is empty or is there already. Only a call may be listed twice.
    pub fn add(&mut self, topic: Topic, text: impl Display) {
        let note = Note::new(topic, text);
        if !note.text.is_empty() && (topic == Topic::Earlier || !self.notes.contains(&note)) {
            self.notes.push(note);
        }
    }

    #[must_use]
    pub fn noting(mut self, remark: impl Display) -> Self {
        self.add(Topic::Remark, remark);
        self
    }

    #[must_use]
    pub fn detailing(mut self, detail: impl Display) -> Self {
        self.add(Topic::Detail, detail);
        self
    }

    #[must_use]
    pub fn playing(self, choice: usize) -> Self {
        Self { played: choice.try_into().ok(), ..self }
    }

    /// With the note that the same input did not always fail in this way.
    #[must_use]
    pub fn unsteady(self) -> Self {
        self.noting("the program is not deterministic: this same input gave different results, so it may take several runs to fail again")
    }

    /// Each note, after the separator.
    pub fn notes_after(&self, separator: &str) -> String {
        self.notes.iter().map(|note| format!("{separator}{}", note.text)).collect()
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
