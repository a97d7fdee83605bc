//! One check of a client, or one measurement of its variants, from its hello to the outcome.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::wire::Offer;
use super::{Clients, Connect, Refusal, Remote, check_search, hold_own_rules, wire};
use crate::core::{ENDLESS_CASES, Options, Outcome, Reason, Told, Topic, grouped};
use crate::draw::{Extent, Plan, Setup};
use crate::explain::{Checked, Found};
use crate::gains::{ALL_OFF, Baseline, Rung, Trial};
use crate::judge::{CENSUS, Passed, Solver, Statement, Weight};
use crate::report::{Names, Report};
use crate::rules::{Held, stage};

/// With the time to start and to end, a default check takes about ten seconds.
pub(super) const TIME: Duration = Duration::from_secs(9);
/// One that then lacks what a pass needs carries on, for two minutes in all.
const OVERTIME: Duration = Duration::from_secs(110);
/// For gains, the default time for the check of each variant.
const VARIANT_TIME: Duration = Duration::from_secs(5);
/// The name of a search that has no variants.
const ONLY: &str = "the search";

/// A run that is over.
pub struct Session {
    pub report: Report,
    pub told: Told,
    /// What a check has covered, if it passed.
    pub passed: Option<Passed>,
    /// A finding's position: its handle in the client, or the line that a player was sent.
    pub position: Option<String>,
    /// What replays the finding, and the variant that it is about.
    pub replay: Option<String>,
    pub variant: Option<String>,
}

impl Session {
    /// `progress` is told how far a long check has got, and an empty line at its end.
    pub fn check(
        connect: Connect,
        options: &Options,
        names: Names,
        progress: &(dyn Fn(&str) + Sync),
    ) -> Self {
        let (options, begun) = (&with_limits(options, TIME, OVERTIME), Instant::now());
        let checked = greet(connect, options)
            .and_then(|rules| check(Setup { rules: &rules, options }, progress));
        let checked = checked.unwrap_or_else(|why| Checked::early(why.into(), 0, begun));
        let (report, told) = (checked.report(options, names), checked.told(options));
        let (passed, found) = match &checked.outcome {
            Outcome::Passed(passed) => (Some(*passed), None),
            Outcome::Failed(found) => (None, Some(&**found)),
            Outcome::NoVerdict(_) => (None, None),
        };
        let variant = options.run.variant.clone();
        Self { passed, variant, ..Self::new(Report::Compare(report), told, found) }
    }

    /// A `baseline` that could not be read leaves no verdict.
    pub fn gains(
        connect: Connect,
        options: &Options,
        baseline: Result<Vec<Baseline>, String>,
        names: Names,
    ) -> Self {
        let options = &with_limits(options, VARIANT_TIME, Duration::ZERO);
        let mut has_variants = false;
        let trial = greet(connect, options).map_or_else(Trial::refused, |rules| {
            has_variants = rules.hello.has_variants;
            let setup = Setup { rules: &rules, options };
            let mut trial = measure(setup, baseline).unwrap_or_else(Trial::refused);
            trial.wrong.iter_mut().for_each(|found| stage(setup, found));
            rules.why_lost(options).filter(|_| trial.wrong.is_none()).map_or(trial, Trial::refused)
        });
        let (report, found) = (Report::Gains(trial.report(options, names)), trial.wrong.as_deref());
        let variant =
            found.and_then(|found| found.finding.variant.clone()).filter(|_| has_variants);
        Self { variant, ..Self::new(report, trial.told(options), found) }
    }

    pub(super) fn new(report: Report, told: Told, found: Option<&Found<Remote>>) -> Self {
        let position = found.map(|found| &found.question().walk.position);
        let position = position.filter(|it| it.hold().is_ok()).map(|it| it.handle().to_string());
        let replay = found.and_then(|found| found.replay.clone());
        Self { report, told, passed: None, position, replay, variant: None }
    }
}

/// Fills in the limits that the user left out. With neither, they get this `time` and `overtime`.
pub(super) fn with_limits(options: &Options, time: Duration, overtime: Duration) -> Options {
    options.but(|Options { run, replay, .. }| {
        match (run.cases, run.time) {
            (None, None) => (run.time, run.overtime) = (Some(time), overtime),
            (None, Some(_)) => run.cases = Some(ENDLESS_CASES),
            (Some(_), _) => {}
        }
        run.time = run.time.filter(|_| replay.is_none());
    })
}

/// Says hello to a client, and gives its game, with the variant that the options name.
pub(super) fn greet(connect: Connect, options: &Options) -> Result<Remote, String> {
    let clients = Arc::new(Clients::new(connect, options.timeout));
    let hello = clients.mine().hello()?;
    let rules = Remote::new(clients, hello, options);
    let Some(name) = &options.run.variant else { return Ok(rules) };
    let rungs = rules.rungs()?;
    let rung = rungs.iter().find(|rung| rung.name == *name).ok_or_else(|| {
        let names = Vec::from_iter(rungs.iter().map(|rung| &rung.name));
        format!("the adapter has no variant {name:?}, but {names:?}")
    })?;
    Ok(rules.using(rung))
}

/// Checks the rules, and then the search.
fn check(
    setup: Setup<Remote>,
    progress: &(dyn Fn(&str) + Sync),
) -> Result<Checked<Remote>, String> {
    let (Setup { rules, options }, begun) = (setup, Instant::now());
    let has_notes = rules.hello.has_extras || rules.hello.sees_lines;
    let remarks = if has_notes { rules.clients.mine().texts("notes")? } else { Vec::new() };
    let mut checked = match hold_own_rules(setup) {
        Ok(Held { summary, census, compared }) => {
            let (positions, spent) = (census.len() as u64, begun.elapsed());
            let options = &options.but(|Options { run, .. }| {
                let over = run.time.map_or(Duration::ZERO, |time| spent.saturating_sub(time));
                (run.time, run.overtime) = (
                    run.time.map(|time| time.saturating_sub(spent)),
                    run.overtime.saturating_sub(over),
                );
            });
            let mut plan = Plan::new(Setup { rules, options }, Extent::Whole);
            // Watching slows a call, which must not make it miss the user's timeout.
            plan.watches = rules.hello.sees_lines && options.timeout.is_none();
            (plan.census, plan.progress) = (census, progress);
            let mut searched = check_search(plan, rules, Vec::new());
            let weight = match (compared, rules.hello.model) {
                (1.., _) => Weight::Shown,
                // A preset's rules are a library's, and not the user's.
                (0, Some(_)) => Weight::Detail,
                (0, None) => Weight::Rules,
            };
            searched.remarks.push((weight, summary));
            searched.remarks.extend(of_census(&searched, positions));
            searched
        }
        Err(outcome) => {
            let compared =
                if let Outcome::Failed(found) = &outcome { found.finding.case + 1 } else { 0 };
            Checked::early(outcome, compared, begun)
        }
    };
    checked.time = begun.elapsed();
    let lost = rules.why_lost(options).filter(|_| rules.clients.failure().is_some());
    match (lost, &mut checked.outcome) {
        (Some(why), Outcome::Failed(found)) => {
            found.finding.tell(Topic::Remark, format!("later, {why}"))
        }
        (Some(why), outcome) => *outcome = Outcome::NoVerdict(why),
        (None, _) => {}
    }
    for remark in remarks {
        match &mut checked.outcome {
            Outcome::Passed(_) => checked.remarks.push((Weight::Notice, format!("Note: {remark}"))),
            Outcome::Failed(found) => found.finding.tell(Topic::Remark, remark),
            Outcome::NoVerdict(
                Reason::TooLittle(why) | Reason::Unable(why) | Reason::OwnDraws(why),
            ) => *why += &format!("\nNote: {remark}"),
            Outcome::NoVerdict(Reason::Interrupted) => {}
        }
    }
    if let Outcome::Failed(found) = &mut checked.outcome {
        stage(setup, found);
    }
    Ok(checked)
}

/// How much of a small game the search was asked about.
fn of_census(checked: &Checked<Remote>, positions: u64) -> Option<Statement> {
    let (&asked, all) = (checked.summary.coverage.checks.get(CENSUS)?, grouped(positions));
    Some(if asked == positions {
        (
            Weight::Shown,
            format!("The search was asked about all {all} unfinished ones, some of them twice"),
        )
    } else {
        (
            Weight::Endings,
            format!(
                "The search was asked about {} of the {all} unfinished ones, starting from the end of the game",
                grouped(asked)
            ),
        )
    })
}

/// Checks the rules, and then measures each variant.
fn measure(
    setup: Setup<Remote>,
    baseline: Result<Vec<Baseline>, String>,
) -> Result<Trial<Remote>, Reason> {
    let trust = match hold_own_rules(setup) {
        Ok(held) => held.summary,
        Err(Outcome::Failed(found)) => {
            let mut trial = Trial { wrong: Some(found), ..Trial::empty() };
            trial
                .table
                .discrepancies
                .push("the rules are wrong, so nothing was measured".to_owned());
            return Ok(trial);
        }
        Err(outcome) => {
            return Err(outcome.reason().cloned().expect("rules that pass are no error"));
        }
    };
    let rungs = setup.rules.rungs()?;
    let variants = Vec::from_iter(rungs.iter().map(|rung| setup.rules.using(rung)));
    let solvers = Vec::from_iter(variants.iter().map(|rules| rules as &dyn Solver<Remote>));
    let check = |plan: Plan<Remote>, rung: usize| check_search(plan, &variants[rung], Vec::new());
    let mut trial = Trial::run(setup, &rungs, &solvers, &baseline?, &check)?;
    trial.table.notes.push(format!("{trust}."));
    Ok(trial)
}

impl Remote {
    /// The ways in which the client can run its search.
    fn rungs(&self) -> Result<Vec<Rung>, String> {
        if !self.hello.has_variants {
            return Ok(Rung::of_variants([ONLY.to_owned()]));
        }
        let client = self.clients.mine();
        let offer = client.ask("variants\n", client.patience(0), wire::offer);
        Ok(match offer.map_err(Refusal::reason)? {
            Offer::Named(names) => Rung::of_variants(names),
            Offer::Switches(names) => Rung::of_switches(ALL_OFF, &names),
        })
    }

    fn using(&self, rung: &Rung) -> Self {
        let mut rules = self.clone();
        rules.variant = self.hello.has_variants.then(|| rung.on.as_slice().into());
        rules
    }

    /// Why the client can no longer be asked. The signal that interrupts a run may have ended it too.
    pub(super) fn why_lost(&self, options: &Options) -> Option<Reason> {
        let interrupted = options.run.stop.check().err().map(|_| Reason::Interrupted);
        interrupted.or(self.clients.failure().map(Reason::Unable))
    }
}
