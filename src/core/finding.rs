//! A confirmed failure, as data. The text, the JSON and the page are views of it.

use std::fmt::Display;

use super::{
    Discrepancy, Frame, Ink, Painter, Scene, Topic, Verdict, indented, labelled, plain, wrapped,
};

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
    /// What all the misses of a player have in common.
    #[cfg_attr(feature = "report", serde(default, skip_serializing_if = "Vec::is_empty"))]
    pub in_common: Vec<String>,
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
    /// What happened, in a sentence or two.
    #[cfg_attr(feature = "report", serde(default, skip_serializing_if = "Option::is_none"))]
    pub lead: Option<String>,
    /// In a user's game: the board, and the tree that proves it.
    #[cfg_attr(feature = "report", serde(default, skip_serializing_if = "Option::is_none"))]
    pub scene: Option<Box<Scene>>,
    /// Where the input was saved.
    pub file: Option<String>,
    pub replay: Option<String>,
}

/// Indented, the shapes would take thousands of lines.
#[cfg(feature = "report")]
pub(super) fn on_one_line<S: serde::Serializer>(
    drawings: &impl Serialize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let raw = serde_json::value::to_raw_value(drawings);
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
        let (variant, input, diagnosis, candidates, in_common, fix, from) = Default::default();
        let (drawing, best_line, frames, lead, scene, file, replay) = Default::default();
        Self {
            failure,
            variant,
            input,
            diagnosis,
            candidates,
            in_common,
            fix,
            case,
            from,
            drawing,
            best_line,
            frames,
            lead,
            scene,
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

    /// What happened, and in which variant. With no lead, it is the title.
    pub fn opening(&self) -> String {
        let Some(lead) = &self.lead else { return self.title() };
        let variant =
            self.variant.as_ref().map(|name| format!("The variant \"{name}\" is wrong. "));
        variant.unwrap_or_default() + lead
    }

    /// One known fault is one finding, however many small cases show it.
    pub fn repeats(&self, other: &Self) -> bool {
        let same_fault = self.diagnosis.is_some() && self.diagnosis == other.diagnosis;
        self.failure.verdict == other.failure.verdict && (same_fault || self.input == other.input)
    }

    /// All that a view shows, apart from the drawing and the best line.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = self.notes(Topic::is_of_the_question);
        fields.extend(fields.is_empty().then(|| ("input", self.input.trim_end().to_owned())));
        fields.extend(self.answers());
        fields.extend(self.notes(|topic| !topic.is_of_the_question()));
        fields.into_iter().chain(self.next_steps()).collect()
    }

    /// Those that the scene has not told, and that change what the reader does next.
    pub fn main_fields(&self) -> Vec<Field> {
        let is_mended = self.fix.as_ref().is_some_and(|fix| !fix.edits.is_empty());
        let notes = self.notes(|topic| match topic {
            // A hang is not shrunk, so nothing says that its earlier calls matter.
            Topic::Earlier => self.failure.verdict != Verdict::TimeLimit,
            Topic::Truth | Topic::Convention | Topic::Remark | Topic::Cause => true,
            Topic::Moves => self.failure.verdict.is_wrong_result(),
            Topic::Node | Topic::Children | Topic::NotTried | Topic::Pattern => !is_mended,
            _ => false,
        });
        let answers = self.failure.verdict.complaint().map(|_| self.answers());
        answers.into_iter().flatten().chain(notes).chain(self.next_steps()).collect()
    }

    /// With the position as the user's code shows it, and the best line.
    pub fn all_fields(&self) -> Vec<Field> {
        let mut fields = self.fields();
        if !self.best_line.is_empty() {
            let line = wrapped(self.best_line.iter().map(|step| step.text.clone()));
            let last = fields.iter().rposition(|(label, _)| ["actual", "moves"].contains(label));
            fields.insert(last.map_or(0, |last| last + 1), ("best line", format!("[{line}]")));
        }
        fields.insert(0, ("position", self.drawing.clone()));
        fields
    }

    fn notes(&self, is_wanted: impl Fn(Topic) -> bool) -> Vec<Field> {
        let mut notes = Vec::from_iter(self.failure.notes.iter().filter(|it| is_wanted(it.topic)));
        notes.sort_by_cached_key(|note| note.topic);
        notes.iter().map(|note| (note.topic.label(), note.text.clone())).collect()
    }

    fn answers(&self) -> [Field; 2] {
        let Discrepancy { expected, actual, .. } = &self.failure;
        [("expected", expected.to_string()), ("actual", actual.to_string())]
    }

    fn next_steps(&self) -> impl Iterator<Item = Field> {
        let fix = self.fix.as_ref().map(|fix| fix.text.clone());
        let steps = [("fix", fix), ("saved", self.file.clone()), ("replay", self.replay.clone())];
        steps.into_iter().filter_map(|(label, text)| Some((label, text?)))
    }

    /// The view that is an error's message: what happened, the board, and what to do next.
    pub fn message(&self, seed: u64, paint: Painter) -> String {
        let fields = if self.scene.is_some() { self.main_fields() } else { self.all_fields() };
        self.with_fields(fields, seed, paint)
    }

    /// The same, with all that is known.
    pub fn details(&self, seed: u64) -> String {
        self.with_fields(self.all_fields(), seed, &plain)
    }

    fn with_fields(&self, mut fields: Vec<Field>, seed: u64, paint: Painter) -> String {
        let title = format!("{} (seed {seed})", self.title());
        let mut text = match self.scene.as_deref() {
            Some(Scene { board, .. }) => {
                let lead = &self.opening();
                fields.insert(0, ("verdict", title));
                format!("{}\n\n{}\n", paint(Ink::Strong, lead), indented(&board.drawn(paint), 4))
            }
            None => title,
        };
        text.extend(fields.iter().map(|field| labelled(field.0, &painted(field, paint))));
        text
    }
}

/// A field's text. The lines that a fix takes out and puts in have their inks.
pub fn painted((label, text): &Field, paint: Painter) -> String {
    let ink = |line: &str| match (*label, line.split(' ').next()) {
        ("fix", Some("-")) => Ink::Bad,
        ("fix", Some("+")) => Ink::Good,
        _ => Ink::Plain,
    };
    Vec::from_iter(text.split('\n').map(|line| paint(ink(line), line))).join("\n")
}
