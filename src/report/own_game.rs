//! The reports on a user's own game.

use std::path::Path;

use super::{Comparison, Folder, GainsReport, Report, contents, page, to_json};
use crate::campaign::End;
use crate::core::{ENDLESS_CASES, Options, Outcome, Reason, RunOptions, Told, labelled};
use crate::draw::Playable;
use crate::explain::Checked;
use crate::gains::Trial;

/// What a report says was tested.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub game: &'a str,
    pub subject: &'a str,
}

impl<R: Playable> Checked<R> {
    pub fn report(&self, options: &Options, Names { game, subject }: Names) -> Comparison {
        let RunOptions { seed, shard, ref variant, .. } = options.run;
        // Shards are merged only if they have the same source.
        let mut source = format!("random play, seed {seed}");
        source.extend(options.depth.map(|depth| format!(", depth {depth}")));
        source.extend(variant.iter().map(|name| format!(", variant {name}")));
        let mut run = Comparison {
            own_game: true,
            game: game.to_owned(),
            subject: subject.to_owned(),
            source,
            seed,
            shard: (shard.count > 1).then(|| shard.into()),
            planned: Some(options.cases()).filter(|&cases| cases < ENDLESS_CASES),
            ..Comparison::default()
        };
        run.cover(&self.summary.coverage, self.time);
        match &self.outcome {
            Outcome::Passed(passed) => {
                let account = self.account(passed, options);
                run.summary = Some(account.brief());
                run.notes.extend(account.whole().lines().map(str::to_owned));
            }
            Outcome::Failed(found) => run.findings.push(found.finding.clone()),
            Outcome::NoVerdict(_) => {}
        }
        let end = if run.findings.is_empty() { &self.summary.end } else { &End::Findings };
        run.conclude(end, self.outcome.reason().cloned());
        run
    }
}

impl<R: Playable> Trial<R> {
    pub fn report(&self, options: &Options, Names { game, subject }: Names) -> GainsReport {
        let depth = options.depth.filter(|_| options.limit().is_some());
        let depth =
            depth.map_or("the end of the game".to_owned(), |depth| format!("depth {depth}"));
        GainsReport {
            game: game.to_owned(),
            subject: Some(subject.to_owned()),
            source: format!("{} of seed {}, to {depth}", self.table.positions, options.run.seed),
            fingerprint: self.fingerprint.clone(),
            table: self.table.clone(),
            regressions: self.regressions.clone(),
            no_verdict: self.no_verdict.as_ref().map(Reason::to_string),
            findings: self.wrong.iter().map(|found| found.finding.clone()).collect(),
            ..GainsReport::default()
        }
    }
}

impl Told {
    /// Saves a report over nothing, and adds a line that says where, which it also gives.
    /// A pass that cannot be saved is no verdict.
    pub fn save(&mut self, folder: &Path, game: &str, report: &Report) -> String {
        let command = if matches!(report, Report::Gains(_)) { "gains" } else { "check" };
        let saved = Folder::open(folder).and_then(|folder| {
            let name = folder.add(
                &format!("{command}-{game}"),
                "json",
                &to_json(std::slice::from_ref(report)),
            )?;
            folder.replace(Path::new(&name).with_extension("html"), &page(&contents(report)))
        });
        let line = match (saved, &self.outcome) {
            (Ok(page), _) => labelled("saved", &page.to_string_lossy()),
            (Err(error), Outcome::Passed(())) => {
                *self = Reason::Unable(format!("{error}. {}", self.message)).into();
                String::new()
            }
            (Err(error), _) => labelled("not saved", &error.to_string()),
        };
        self.add(&line);
        line
    }
}
