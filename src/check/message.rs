//! A failed check in words: a title, and then some facts by their labels.

use std::fmt::{self, Display};

use super::explain::{Story, listed};
use super::settings::Settings;
use super::walk::Playable;
use crate::campaign::Verdict;

const LABEL_WIDTH: usize = 10;

pub struct Message {
    pub title: String,
    pub fields: Vec<(&'static str, String)>,
}

impl Message {
    pub fn found<R: Playable>(story: &Story<R>, settings: &Settings) -> Self {
        let (failure, mut fields) = (&story.failure, story.asked.clone());
        fields.push(("expected", failure.expected.to_string()));
        fields.push(("actual", failure.actual.to_string()));
        fields.extend(story.moves.clone().map(|moves| ("moves", moves)));
        let line = Vec::from_iter(story.best_line.iter().map(|played| &played.mv));
        fields.extend((!line.is_empty()).then(|| ("best line", listed(&line))));
        fields.extend(failure.notes.iter().map(|note| ("note", note.clone())));
        fields.extend(story.causes.iter().cloned());
        fields.extend(story.replay_in(settings.dialect).map(|replay| ("replay", replay)));
        let variant =
            story.variant.as_ref().map_or(String::new(), |rung| format!(" in \"{}\"", rung.name));
        Self { title: format!("{}{variant} (seed {})", failure.verdict, settings.seed), fields }
    }

    /// Some variants take more nodes than in a baseline.
    pub fn risen(regressions: &[String]) -> Self {
        let title = format!("{}, against the baseline", Verdict::LostPruning);
        Self { title, fields: regressions.iter().map(|row| ("risen", row.clone())).collect() }
    }

    pub fn no_verdict(why: &str) -> Self {
        Self { title: format!("no verdict: {why}"), fields: Vec::new() }
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title)?;
        let indent = format!("\n  {:LABEL_WIDTH$} ", "");
        self.fields.iter().try_for_each(|(label, text)| {
            write!(f, "\n  {:LABEL_WIDTH$} {}", format!("{label}:"), text.replace('\n', &indent))
        })
    }
}
