//! Saves a check or its gains as the command would: as JSON, and as a page.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

use super::checked::{Checked, Conclusion};
use super::explain::Story;
use super::settings::Settings;
use super::variants::trial::Trial;
use super::walk::Playable;
use super::{Check, Mismatch};
use crate::campaign::End;
use crate::game::Game;
use crate::report::{
    Comparison, Ended, FindingRecord, Folder, Frame, GainsReport, Report, Step, WriteError,
    contents, page, to_json,
};

/// The path of a saved page.
pub type Saved = Result<PathBuf, WriteError>;

/// Writes over nothing, and gives the page's path.
pub fn save(folder: &Path, game: &str, report: &Report) -> Saved {
    let command = if matches!(report, Report::Gains(_)) { "gains" } else { "check" };
    let folder = Folder::open(folder)?;
    let json = to_json(std::slice::from_ref(report));
    let name = folder.add(&format!("{command}-{game}"), "json", &json)?;
    folder.replace(Path::new(&name).with_extension("html"), &page(&contents(report)))
}

impl<G: Game + Debug> Check<G> {
    /// Saves a report, if that was asked for. It is given the names of the game and the subject.
    pub(super) fn save(&self, report: impl FnOnce(&str, &str) -> Report) -> Option<Saved> {
        let path = std::any::type_name::<G>().split('<').next().unwrap_or_default();
        let game = path.rsplit(':').next().unwrap_or_default();
        Some(save(self.settings.folder.as_ref()?, game, &report(game, "a Rust search")))
    }

    /// Adds the saved page to a failure. A pass that could not be saved becomes no verdict.
    pub(super) fn with_page<T: Display>(
        &self,
        result: Result<T, Mismatch<G>>,
        saved: Option<Saved>,
    ) -> Result<T, Mismatch<G>> {
        match (saved, result) {
            (Some(Ok(page)), Err(found)) => Err(found.with("saved", page.display().to_string())),
            (Some(Err(error)), Err(found)) => Err(found.with("not saved", error.to_string())),
            (Some(Err(error)), Ok(passed)) => Err(self.no_verdict(&format!("{error}. {passed}"))),
            (_, result) => result,
        }
    }
}

impl<R: Playable> Trial<R> {
    pub fn report(
        &self,
        (rules, settings): (&R, &Settings),
        game: &str,
        subject: &str,
    ) -> GainsReport {
        let depth = settings.limit().map(|depth| format!("depth {}", settings.told(depth)));
        let depth = depth.unwrap_or_else(|| "the end of the game".to_owned());
        GainsReport {
            game: game.to_owned(),
            subject: Some(subject.to_owned()),
            source: format!("{} of seed {}, to {depth}", self.table.positions, settings.seed),
            fingerprint: self.fingerprint.clone(),
            budget: 0,
            table: self.table.clone(),
            ordering: None,
            regressions: self.regressions.clone(),
            no_verdict: self.no_verdict.clone(),
            findings: self.wrong.iter().map(|story| record(rules, story, settings)).collect(),
        }
    }
}

impl<R: Playable> Checked<R> {
    pub fn report(
        &self,
        (rules, settings): (&R, &Settings),
        game: &str,
        subject: &str,
    ) -> Comparison {
        let mut run = Comparison {
            own_game: true,
            game: game.to_owned(),
            subject: subject.to_owned(),
            source: format!("random play, seed {}", settings.seed),
            seed: settings.seed,
            planned: Some(settings.cases),
            ended: match self.summary.end {
                End::Time => Ended::Time,
                End::Interrupted => Ended::Interrupted,
                _ => Ended::Cases,
            },
            ..Comparison::default()
        };
        run.cover(&self.summary.coverage, self.time);
        match &self.conclusion {
            Conclusion::Passed(passed) => run.notes.push(passed.in_dialect(settings.dialect)),
            Conclusion::NoVerdict(why) => run.no_verdict = Some(why.clone()),
            Conclusion::Found(story) => {
                (run.ended, run.findings) = (Ended::Finding, vec![record(rules, story, settings)])
            }
        }
        run
    }
}

fn record<R: Playable>(rules: &R, story: &Story<R>, settings: &Settings) -> FindingRecord {
    let mut record = FindingRecord::of(&story.failure, story.case);
    let asked = story.asked.iter().skip(1).map(|(label, text)| format!("{label}: {text}\n"));
    (record.input, record.drawing) = (asked.collect(), rules.show(&story.question.walk.position));
    record
        .notes
        .splice(..0, story.moves.iter().map(|moves| format!("the moves are worth: {moves}")));
    record.notes.extend(story.causes.iter().map(|(label, text)| format!("{label}: {text}")));
    record.variant = story.variant.as_ref().map(|rung| rung.name.clone());
    record.replay = story.replay_in(settings.dialect);
    record.frames.push(Frame::Text(record.drawing.clone()));
    for played in story.best_line.iter().take(Frame::MOST - 1) {
        record.best_line.push(Step { choice: played.choice, text: format!("{:?}", played.mv) });
        record.frames.push(Frame::Text(rules.show(&played.after.position)));
    }
    record
}
