//! What a report says, apart from how it is laid out. All text in it is plain, and untrusted.

use super::Chart;
use crate::core::{Columns, Field, Finding, Frame, Proof, Reason, Topic, printable};

/// How a statement should strike the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    /// Neither: there is no verdict, or something is amiss.
    Unsure,
}

#[derive(Clone, Debug)]
pub enum Block {
    Title(String),
    Heading(String),
    Status(Tone, String),
    /// What the reader should take away, if they read no further.
    Lead(String),
    Paragraph(String),
    /// Short named facts. A value may have several lines.
    Fields(Vec<Field>),
    /// Lines to be pasted, which are laid out just as they are.
    Commands(String),
    Table(Columns),
    /// What is for looking things up, and is shown on request.
    Appendix(&'static str, Vec<Block>),
    /// A position.
    Drawing(Frame),
    Tree(Box<Proof>),
    /// Other pages, each by its name and its path from this one.
    Links(Vec<(String, String)>),
    /// A finding's position and best line.
    Board(Box<Finding>),
    Chart(Chart),
}

/// The command and its game, with the user's name for the subject.
pub fn title(command: &str, game: &str, name: Option<&String>) -> Block {
    Block::Title(format!(
        "{command} {game}{}",
        name.map_or_else(String::new, |name| format!(": {name}"))
    ))
}

/// The parts of a sentence, each with whether it is code: that stands between two backticks on a line.
pub fn spans(text: &str) -> Vec<(&str, bool)> {
    let mut spans = Vec::new();
    for mut rest in text.split_inclusive('\n') {
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`').filter(|(code, _)| !code.is_empty())
        {
            spans.extend([(before, false), (code, true)]);
            rest = after;
        }
        spans.push((rest, false));
    }
    spans
}

/// The drawing and the numbered moves, as text.
pub fn board_text(finding: &Finding) -> String {
    let moves: String = (1..)
        .zip(&finding.best_line)
        .map(|(number, step)| format!("\n{number:>3}. {}", step.text))
        .collect();
    printable(&if moves.is_empty() {
        finding.drawing.clone()
    } else {
        format!("{}\n\nBest line:{moves}", finding.drawing)
    })
}

pub fn no_verdict_status(reason: &Reason) -> (Tone, String) {
    (Tone::Unsure, format!("No verdict: {reason}"))
}

/// Whether a field's text is sentences, in which backticks mark code.
pub fn is_prose(label: &str) -> bool {
    [Topic::Remark, Topic::Convention, Topic::Pattern, Topic::Cause, Topic::Detail]
        .map(Topic::label)
        .contains(&label)
}
