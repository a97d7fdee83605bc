//! What a finding tells its reader, besides the two answers.

use std::fmt::Display;

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

/// What stands before a program's last words, in a note or a reason.
pub const STDERR_ENDS: &str = "its standard error ends:\n";

macro_rules! topics {
    ($($(#[$about:meta])* $topic:ident => $label:literal,)*) => {
        /// What a note is about. Every view shows the notes in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Topic {
            $($(#[$about])* $topic,)*
        }

        const LABELS: &[(Topic, &str)] = &[$((Topic::$topic, $label),)*];
    };
}

topics! {
    Start => "start",
    /// The moves from there to the position.
    After => "after",
    Depth => "depth",
    ToMove => "to move",
    Window => "window",
    /// A call that the same engine got before.
    Earlier => "earlier",
    /// All that a chess engine was sent.
    Commands => "commands",
    /// What each move is worth. From here on, the notes follow the two answers.
    Moves => "moves",
    /// What a player did, and what it should have seen. Or how the rules go wrong.
    Missed => "missed",
    /// The position in the game that the rules were held against.
    Truth => "true game",
    /// The lines of a chess engine that show it.
    Printed => "printed",
    /// A convention by which some of the answers are right.
    Convention => "convention",
    Remark => "note",
    /// These four describe the first wrong node of a trace.
    Node => "node",
    Children => "children",
    NotTried => "not tried",
    Cause => "cause",
    /// A known fault that gives the same answers.
    Pattern => "pattern",
    /// What is true, but does not change what the reader does next.
    Detail => "detail",
}

impl Topic {
    pub fn label(self) -> &'static str {
        LABELS[self as usize].1
    }

    /// Whether it tells what was asked.
    pub fn is_of_the_question(self) -> bool {
        self < Self::Moves
    }
}

/// In JSON it is its label, a colon and its text. A remark has no label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "report", serde(from = "String", into = "String"))]
pub struct Note {
    pub topic: Topic,
    pub text: String,
}

impl Note {
    pub fn new(topic: Topic, text: impl Display) -> Self {
        Self { topic, text: text.to_string() }
    }
}

impl From<Note> for String {
    fn from(Note { topic, text }: Note) -> Self {
        if topic == Topic::Remark { text } else { format!("{}: {text}", topic.label()) }
    }
}

impl From<String> for Note {
    fn from(saved: String) -> Self {
        let labelled = |&(topic, label): &(Topic, &str)| {
            let text = saved.strip_prefix(label)?.strip_prefix(": ")?;
            (topic != Topic::Remark).then(|| Self::new(topic, text))
        };
        LABELS.iter().find_map(labelled).unwrap_or(Self { topic: Topic::Remark, text: saved })
    }
}
