//! One check of a client, from its hello to the verdict.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};

use super::client::Clients;
use super::conventions;
use super::extras;
use super::game::Remote;
use super::link::Connect;
use super::options::Options;
use super::rules::{self, Held};
use super::searched::{Searched, search};
use crate::campaign::{Coverage, End, Summary};
use crate::check::Passed;
use crate::check::checked::{Checked, Conclusion};
use crate::check::dialect::Dialect;
use crate::check::examiner::CENSUS;
use crate::check::explain::Story;
use crate::check::message::Message;
use crate::check::plan::Plan;
use crate::check::settings::Settings;
use crate::columns::grouped;
use crate::report::{Comparison, Ended, printable};

/// The rules are checked first, in at most this part of the time.
const RULES_SHARE: f64 = 0.4;

/// A check that has been run.
pub struct Session {
    rules: Remote,
    settings: Settings,
    checked: Checked<Remote>,
    /// What a pass says of the rules.
    trust: String,
}

impl Session {
    /// `progress` is told how far a long check has got, and an empty line at its end. The error
    /// says why the client could not be started.
    pub fn run(
        connect: impl Connect + 'static,
        options: &Options,
        progress: &(dyn Fn(&str) + Sync),
    ) -> Result<Self, String> {
        let (rules, settings) = (self::connect(connect, options)?, options.settings());
        let (begun, mut trust) = (Instant::now(), taken_on_trust(options.dialect));
        let notes = extras::notes(&rules)?;
        let mut checked = match hold_rules(&rules, options, &settings) {
            Ok(Held { summary, census }) => {
                let positions = census.len() as u64;
                let settings = settings.less_time(begun.elapsed());
                let mut plan = Plan::new(&rules, &settings);
                // Watching slows a call, which must not make it miss the user's timeout.
                plan.watches = rules.hello.sees_lines && settings.timeout.is_none();
                (plan.census, plan.progress) = (census, progress);
                let Searched { checked, notes } = search(plan, &rules, options);
                let rules = summary.unwrap_or(trust) + &of_census(&checked, positions);
                trust = String::from_iter(notes.iter().map(|note| format!("{note}. "))) + &rules;
                checked
            }
            Err(conclusion) => {
                let mut summary = Summary { coverage: Coverage::default(), end: End::Cases };
                if let Conclusion::Found(story) = &conclusion {
                    summary.coverage.compared = story.case + 1;
                }
                Checked { conclusion, summary, time: begun.elapsed() }
            }
        };
        checked.time = begun.elapsed();
        match (rules.clients.failure(), &mut checked.conclusion) {
            (Some(why), Conclusion::Found(story)) => {
                story.failure.notes.push(format!("later, {why}"))
            }
            (Some(_), _) if options.stop.check().is_err() => {
                checked.summary.end = End::Interrupted;
                checked.conclusion = Conclusion::NoVerdict("the check was interrupted".into());
            }
            (Some(why), conclusion) => *conclusion = Conclusion::NoVerdict(why),
            (None, _) => {}
        }
        for note in notes {
            match &mut checked.conclusion {
                Conclusion::Passed(_) => trust += &format!(". Note: {note}"),
                Conclusion::NoVerdict(why) => *why += &format!("\nNote: {note}"),
                Conclusion::Found(story) => story.failure.notes.push(note),
            }
        }
        Ok(Self { rules, settings, checked, trust })
    }

    /// What replays the finding, after `--replay`.
    pub fn replay(&self) -> Option<&str> {
        let Conclusion::Found(story) = &self.checked.conclusion else { return None };
        story.replay.as_deref()
    }

    pub fn report(&self, game: &str, subject: &str) -> Comparison {
        let mut run = self.checked.report((&self.rules, &self.settings), game, subject);
        match self.checked.conclusion {
            Conclusion::Passed(_) => run.notes.push(self.trust.clone()),
            Conclusion::NoVerdict(_) if run.ended != Ended::Interrupted => {
                (run.ended, run.error) = (Ended::Error, run.no_verdict.take());
            }
            _ => {}
        }
        run
    }

    /// The verdict for a caller, which holds the finding's position.
    pub fn verdict(&self) -> Value {
        match &self.checked.conclusion {
            Conclusion::Passed(passed) => {
                let Passed {
                    compared,
                    skipped,
                    depth,
                    at_full_depth,
                    earliest,
                    slow_wins,
                    endings,
                    ..
                } = passed;
                let message =
                    format!("{}. {}.", passed.in_dialect(self.settings.dialect), self.trust);
                let covered = json!({
                    "compared": compared, "skipped": skipped, "depth": depth,
                    "at_full_depth": at_full_depth, "earliest": earliest, "slow_wins": slow_wins,
                    "endings": {
                        "max": endings.first_wins, "min": endings.second_wins, "draw": endings.draws,
                    },
                    "longest": endings.longest,
                });
                json!({ "verdict": "passed", "message": message, "covered": covered })
            }
            Conclusion::NoVerdict(why) => {
                let mut verdict = Self::no_verdict(why);
                verdict["is_convention"] = why.starts_with(conventions::NOT_AS_SET_UP).into();
                verdict
            }
            Conclusion::Found(story) => Self::found(story, &Message::found(story, &self.settings)),
        }
    }

    pub(super) fn found(story: &Story<Remote>, message: &Message) -> Value {
        let position = &story.question.walk.position;
        let handle = position.hold().ok().map(|()| position.handle());
        json!({
            "verdict": story.failure.verdict.name(), "message": printable(&message.to_string()),
            "position": handle, "replay": story.replay,
        })
    }

    pub fn no_verdict(why: &str) -> Value {
        json!({ "verdict": "no-verdict", "message": printable(&Message::no_verdict(why).to_string()) })
    }
}

/// Says hello to a client, and gives its game, with the variant that the options name.
pub(super) fn connect(
    connect: impl Connect + 'static,
    options: &Options,
) -> Result<Remote, String> {
    let clients = Arc::new(Clients::new(Box::new(connect), options.timeout));
    let hello = clients.mine().hello()?;
    let rules = Remote::new(clients, hello, options);
    options.variant.as_ref().map_or(Ok(rules.clone()), |name| rules.named(name))
}

/// Holds the rules against a model, if one was named. A replay skips this.
pub(super) fn hold_rules(
    rules: &Remote,
    options: &Options,
    settings: &Settings,
) -> Result<Held, Conclusion<Remote>> {
    let Some(model) = options.rules.filter(|_| options.replay.is_none()) else {
        return Ok(Held::default());
    };
    let time = settings.time.map(|time| time.mul_f64(RULES_SHARE));
    let held = rules::hold(rules, model, &Settings { time, ..settings.clone() })?;
    extras::hold_laws(rules).map(|()| held)
}

pub(super) fn taken_on_trust(dialect: Dialect) -> String {
    format!(
        "The rules were taken on trust: the reference plays by them too, so a bug in them cannot show. {} checks them",
        dialect.option("rules")
    )
}

/// How much of a small game the search was asked about.
fn of_census(checked: &Checked<Remote>, positions: u64) -> String {
    let asked = checked.summary.coverage.checks.get(CENSUS).copied().unwrap_or(0);
    match (asked, grouped(positions)) {
        (0, _) => String::new(),
        (_, all) if asked == positions => {
            format!(". The search was asked about all {all} unfinished ones")
        }
        (_, all) => format!(
            ". The search was asked about {} of the {all} unfinished ones, starting from the end of the game",
            grouped(asked)
        ),
    }
}
