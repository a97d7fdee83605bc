//! A failed check, as its reader sees it.

use std::fmt::{self, Debug, Display};

use super::explain::Story;
use super::native::Native;
use crate::campaign::{Discrepancy, Verdict};
use crate::game::Game;
use crate::number::Number;
use crate::reference::NO_LIMIT;

const LABEL_WIDTH: usize = 10;

/// Why a [`Check`](super::Check) did not pass.
///
/// `Debug` prints the same message as `Display`, so `unwrap` and `?` in a test both read well.
/// The position is shown by its own `Debug`: implement that by hand to see a board.
pub struct Mismatch<G: Game>(Box<Details<G>>);

struct Details<G: Game> {
    position: G,
    moves: Vec<G::Move>,
    depth: u32,
    failure: Option<Discrepancy>,
    title: String,
    fields: Vec<(&'static str, String)>,
}

impl<G: Game + Debug> Mismatch<G> {
    pub(super) fn found(story: Story<Native<G>>, seed: u64) -> Self {
        let Story { question, failure, asked: mut fields, moves, best_line, replay, .. } = story;
        fields.push(("expected", failure.expected.to_string()));
        fields.push(("actual", failure.actual.to_string()));
        fields.extend(moves.map(|moves| ("moves", moves)));
        let line = Vec::from_iter(best_line.iter().map(|played| &played.mv));
        fields.extend((!line.is_empty()).then(|| ("best line", format!("{line:?}"))));
        fields.extend(failure.notes.iter().map(|note| ("note", note.clone())));
        fields.extend(replay.map(|replay| ("replay", replay)));
        Self(Box::new(Details {
            position: question.walk.position,
            moves: question.walk.moves,
            depth: question.depth,
            title: format!("{} (seed {seed})", failure.verdict),
            failure: Some(failure),
            fields,
        }))
    }

    pub(super) fn no_verdict(position: G, depth: u32, why: &str) -> Self {
        let (title, moves, fields) = (format!("no verdict: {why}"), Vec::new(), Vec::new());
        Self(Box::new(Details { position, moves, depth, failure: None, title, fields }))
    }

    #[cfg(feature = "report")]
    pub(super) fn with(mut self, label: &'static str, text: String) -> Self {
        self.0.fields.push((label, text));
        self
    }
}

impl<G: Game> Mismatch<G> {
    /// What was wrong, or `None` if what was asked for could not be compared.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.failure.as_ref().map(|failure| failure.verdict)
    }

    /// The shrunk position.
    pub fn position(&self) -> &G {
        &self.0.position
    }

    /// The moves that lead to the position from its start.
    pub fn moves(&self) -> &[G::Move] {
        &self.0.moves
    }

    /// The depth that the position was searched to, if the check has one.
    pub fn depth(&self) -> Option<u32> {
        Some(self.0.depth).filter(|&depth| depth != NO_LIMIT)
    }

    /// The true value in the solver's view, if a value or a move was wrong.
    pub fn expected(&self) -> Option<Number> {
        self.0.failure.as_ref()?.expected.number()
    }

    /// The value that the solver gave, or what the wrong move that it chose is worth.
    pub fn actual(&self) -> Option<Number> {
        self.0.failure.as_ref()?.actual.number()
    }
}

impl<G: Game + Debug> Display for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.title)?;
        let indent = format!("\n  {:LABEL_WIDTH$} ", "");
        self.0.fields.iter().try_for_each(|(label, text)| {
            write!(f, "\n  {:LABEL_WIDTH$} {}", format!("{label}:"), text.replace('\n', &indent))
        })
    }
}

impl<G: Game + Debug> Debug for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<G: Game + Debug> std::error::Error for Mismatch<G> {}
