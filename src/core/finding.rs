//! A confirmed failure, as data. The text, the JSON and the page are views of it.

use std::fmt::Display;

use super::{Discrepancy, Frame, Topic, labelled, wrapped};

#[cfg(feature = "report")]
use serde::{Deserialize, Serialize};

/// The fields are part of the JSON format.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Finding {
    #[cfg_attr(feature = "report", serde(flatten))]
    pub failure: Discrepancy,
    /// The variant of a search that is wrong, in a report of gains.
    #[cfg_attr(feature = "report", serde(skip_serializing_if = "Option::is_none"))]
    pub variant: Option<String>,
    /// A whole file in the judge's format. In a user's game, it is the notes on the question.
    pub input: String,
    /// The one known fault that explains every answer.
    pub diagnosis: Option<String>,
    /// Every known fault that does.
    pub candidates: Vec<String>,
    pub fix: Option<Fix>,
    /// The index of the case that first showed it, from 0. The text counts from 1.
    pub case: u64,
    /// Where that case stands in the user's own files.
    pub from: Option<Origin>,
    /// The position, or the last case of the input.
    pub drawing: String,
    pub best_line: Vec<Step>,
    /// The position before each move of that line, and after the last.
    #[cfg_attr(feature = "report", serde(default, serialize_with = "on_one_line"))]
    pub frames: Vec<Frame>,
    /// Where the input was saved.
    pub file: Option<String>,
    pub replay: Option<String>,
}

/// Indented, the shapes would take thousands of lines.
#[cfg(feature = "report")]
fn on_one_line<S: serde::Serializer>(frames: &[Frame], serializer: S) -> Result<S::Ok, S::Error> {
    let raw = serde_json::value::to_raw_value(frames);
    raw.map_err(serde::ser::Error::custom)?.serialize(serializer)
}

/// What came of trying edits to a wrong search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Fix {
    /// The edits with their evidence, or why there is none.
    pub text: String,
    /// The best first.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Edit {
    pub file: String,
    pub line: u64,
    pub diff: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Origin {
    pub file: String,
    /// From 1.
    pub case: u64,
}

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "report", derive(Serialize, Deserialize))]
pub struct Step {
    /// Its place among the legal moves.
    pub choice: usize,
    pub text: String,
}

/// A text, and the label that it is shown with.
pub type Field = (&'static str, String);

impl Finding {
    pub fn new(failure: Discrepancy, case: u64) -> Self {
        let (variant, input, diagnosis, candidates, fix, from) = Default::default();
        let (drawing, best_line, frames, file, replay) = Default::default();
        Self {
            failure,
            variant,
            input,
            diagnosis,
            candidates,
            fix,
            case,
            from,
            drawing,
            best_line,
            frames,
            file,
            replay,
        }
    }

    /// Adds a note. One on the question is a line of the input too.
    pub fn tell(&mut self, topic: Topic, text: impl Display) {
        self.input
            .extend(topic.is_of_the_question().then(|| format!("{}: {text}\n", topic.label())));
        self.failure.add(topic, text);
    }

    /// The verdict, with the fault and the variant if they are known.
    pub fn title(&self) -> String {
        let fault = self.diagnosis.as_ref().map(|name| format!(" ({name})"));
        let variant = self.variant.as_ref().map(|name| format!(" in \"{name}\""));
        self.failure.verdict.to_string() + &String::from_iter(fault.into_iter().chain(variant))
    }

    /// One known fault is one finding, however many small cases show it.
    pub fn repeats(&self, other: &Self) -> bool {
        let same_fault = self.diagnosis.is_some() && self.diagnosis == other.diagnosis;
        self.failure.verdict == other.failure.verdict && (same_fault || self.input == other.input)
    }

    /// All that a view shows, apart from the drawing and the best line.
    pub fn fields(&self) -> Vec<Field> {
        let Discrepancy { expected, actual, notes, .. } = &self.failure;
        let about = |is_of_the_question: bool| {
            let mut notes = Vec::from_iter(notes);
            notes.retain(|note| note.topic.is_of_the_question() == is_of_the_question);
            notes.sort_by_cached_key(|note| note.topic);
            Vec::from_iter(notes.iter().map(|note| (note.topic.label(), note.text.clone())))
        };
        let mut fields = about(true);
        fields.extend(fields.is_empty().then(|| ("input", self.input.trim_end().to_owned())));
        fields.extend([("expected", expected.to_string()), ("actual", actual.to_string())]);
        fields.extend(about(false));
        fields.extend(self.fix.iter().map(|fix| ("fix", fix.text.clone())));
        fields.extend(self.file.iter().map(|file| ("saved", file.clone())));
        fields.extend(self.replay.iter().map(|replay| ("replay", replay.clone())));
        fields
    }

    /// The view that is an error's message.
    pub fn message(&self, seed: u64) -> String {
        let mut fields = self.fields();
        if !self.best_line.is_empty() {
            let line = wrapped(self.best_line.iter().map(|step| step.text.clone()));
            let last = fields.iter().rposition(|(label, _)| ["actual", "moves"].contains(label));
            fields.insert(last.map_or(0, |last| last + 1), ("best line", format!("[{line}]")));
        }
        fields.insert(0, ("position", self.drawing.clone()));
        let fields = fields.iter().map(|(label, text)| labelled(label, text));
        format!("{} (seed {seed}){}", self.title(), String::from_iter(fields))
    }
}
