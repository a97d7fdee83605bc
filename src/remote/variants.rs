//! The variants of a client's search, and a measurement of them.

use std::time::Duration;

use serde_json::{Value, json};

use super::game::Remote;
use super::link::Connect;
use super::options::Options;
use super::searched::search;
use super::searcher::Searcher;
use super::session::{self, Session};
use super::wire::{self, Offer};
use crate::check::checked::Conclusion;
use crate::check::settings::{CASES, Settings};
use crate::check::variants::trial::{ALL_OFF, Trial};
use crate::gains::rungs::Rung;
use crate::report::{GainsReport, printable};

/// The default time for the check of each variant.
const CHECK_TIME: Duration = Duration::from_secs(5);
/// The name of a search that has no variants.
const ONLY: &str = "the search";

fn rungs(rules: &Remote) -> Result<Vec<Rung>, String> {
    if !rules.hello.has_variants {
        return Ok(Rung::of_variants([ONLY.to_owned()]));
    }
    let client = rules.clients.mine();
    let offer = client.ask("variants\n", client.patience(0), wire::offer);
    Ok(match offer.map_err(|refusal| refusal.reason())? {
        Offer::Named(names) => Rung::of_variants(names),
        Offer::Switches(names) => Rung::of_switches(ALL_OFF, &names),
    })
}

impl Remote {
    fn using(&self, rung: &Rung) -> Self {
        let mut rules = self.clone();
        rules.variant = self.hello.has_variants.then(|| rung.on.as_slice().into());
        rules
    }

    /// The same, with its searches those of the row that has this name.
    pub(super) fn named(&self, name: &str) -> Result<Self, String> {
        let rungs = rungs(self)?;
        let rung = rungs.iter().find(|rung| rung.name == name).ok_or_else(|| {
            let names = Vec::from_iter(rungs.iter().map(|rung| &rung.name));
            format!("the adapter has no variant {name:?}, but {names:?}")
        })?;
        Ok(self.using(rung))
    }
}

/// The gains of a client's variants.
pub struct Measurement {
    rules: Remote,
    settings: Settings,
    trial: Trial<Remote>,
}

impl Measurement {
    /// The error says why there is no verdict.
    pub fn run(connect: impl Connect + 'static, options: &Options) -> Result<Self, String> {
        let mut options = options.clone();
        if (options.cases, options.time) == (None, None) {
            (options.cases, options.time) = (Some(CASES), Some(CHECK_TIME));
        }
        let (rules, settings) = (session::connect(connect, &options)?, options.settings());
        let trial = trial((&rules, &settings), &options);
        match (rules.clients.failure(), trial) {
            (_, Ok(trial)) if trial.wrong.is_some() => Ok(Self { rules, settings, trial }),
            _ if options.stop.check().is_err() => Err("the run was interrupted".into()),
            (Some(why), _) => Err(why),
            (None, trial) => Ok(Self { trial: trial?, rules, settings }),
        }
    }

    /// The wrong variant, and what replays its finding after `--replay`.
    pub fn replay(&self) -> Option<(Option<&str>, &str)> {
        let story = self.trial.wrong.as_ref()?;
        let variant = story
            .variant
            .as_ref()
            .map(|rung| &*rung.name)
            .filter(|_| self.rules.hello.has_variants);
        Some((variant, story.replay.as_deref()?))
    }

    pub fn report(&self, game: &str, subject: &str) -> GainsReport {
        self.trial.report((&self.rules, &self.settings), game, subject)
    }

    /// The verdict for a caller.
    pub fn verdict(&self) -> Value {
        let Trial { table, wrong, .. } = &self.trial;
        let mut verdict = match (self.trial.failure(&self.settings), wrong) {
            (None, _) => json!({ "verdict": "passed", "message": printable(&table.to_string()) }),
            (Some((_, message)), Some(story)) => Session::found(story, &message),
            (Some((verdict, message)), None) => json!({
                "verdict": verdict.map_or("no-verdict", |verdict| verdict.name()),
                "message": printable(&message.to_string()),
            }),
        };
        let variant = wrong.as_ref().and_then(|story| story.variant.as_ref());
        verdict["places"] = variant.map_or(&[][..], |rung| &rung.on).into();
        verdict["rows"] = json!(table.rows);
        verdict["details"] = printable(&format!("{table:#}")).into();
        verdict
    }
}

fn trial(
    (rules, settings): (&Remote, &Settings),
    options: &Options,
) -> Result<Trial<Remote>, String> {
    let trust = match session::hold_rules(rules, options, settings) {
        Ok(held) => held.summary.unwrap_or_else(|| session::taken_on_trust(options.dialect)),
        Err(Conclusion::Found(story)) => return Ok(Trial::of_rules(story)),
        Err(Conclusion::NoVerdict(why)) => return Err(why),
        Err(Conclusion::Passed(_)) => unreachable!("rules that pass are no error"),
    };
    let rungs = rungs(rules)?;
    let variants = Vec::from_iter(rungs.iter().map(|rung| rules.using(rung)));
    let solvers = Vec::from_iter(variants.iter().map(|rules| Searcher { rules, settings }));
    let mut trial = Trial::run((rules, settings), &rungs, &solvers, &|plan, solver| {
        search(plan, solver.rules, options).checked
    })?;
    trial.table.notes.push(format!("{trust}."));
    Ok(trial)
}
