//! Saves a check as the command saves a comparison: as JSON, and as a page.

use std::path::{Path, PathBuf};

use super::checked::{Checked, Conclusion};
use super::explain::Story;
use super::settings::Settings;
use super::walk::Playable;
use crate::campaign::End;
use crate::report::{
    Comparison, Ended, FindingRecord, Folder, Frame, Report, Step, WriteError, contents, page,
    to_json,
};

/// Writes over nothing, and gives the page's path.
pub fn save<R: Playable>(
    folder: &Path,
    game: &str,
    (rules, settings): (&R, &Settings),
    checked: &Checked<R>,
) -> Result<PathBuf, WriteError> {
    let mut run = Comparison {
        game: game.to_owned(),
        subject: "a Rust search".to_owned(),
        source: format!("random play, seed {}", settings.seed),
        seed: settings.seed,
        planned: Some(settings.cases),
        ended: if checked.summary.end == End::Time { Ended::Time } else { Ended::Cases },
        ..Comparison::default()
    };
    run.cover(&checked.summary.coverage, checked.time);
    match &checked.conclusion {
        Conclusion::Passed(passed) => run.notes.push(passed.to_string()),
        Conclusion::NoVerdict(why) => run.no_verdict = Some(why.clone()),
        Conclusion::Found(story) => {
            (run.ended, run.findings) = (Ended::Finding, vec![record(rules, story)])
        }
    }
    let (report, folder) = (Report::Compare(run), Folder::open(folder)?);
    let name =
        folder.add(&format!("check-{game}"), "json", &to_json(std::slice::from_ref(&report)))?;
    folder.replace(Path::new(&name).with_extension("html"), &page(&contents(&report)))
}

fn record<R: Playable>(rules: &R, story: &Story<R>) -> FindingRecord {
    let mut record = FindingRecord::of(&story.failure, story.case);
    let asked = story.asked.iter().skip(1).map(|(label, text)| format!("{label}: {text}\n"));
    (record.input, record.drawing) = (asked.collect(), rules.show(&story.question.walk.position));
    record
        .notes
        .splice(..0, story.moves.iter().map(|moves| format!("the moves are worth: {moves}")));
    record.replay.clone_from(&story.replay);
    record.frames.push(Frame::Text(record.drawing.clone()));
    for played in story.best_line.iter().take(Frame::MOST - 1) {
        record.best_line.push(Step { choice: played.choice, text: format!("{:?}", played.mv) });
        record.frames.push(Frame::Text(rules.show(&played.after.position)));
    }
    record
}
