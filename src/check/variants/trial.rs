//! From some variants to a table of those that are right, and a finding for the first that is not.

use super::bench::Bench;
use super::positions::{self, Positions};
use super::runner::Runner;
use crate::campaign::Verdict;
use crate::check::checked::{Checked, Conclusion};
use crate::check::explain::Story;
use crate::check::message::Message;
use crate::check::plan::{Extent, Plan};
use crate::check::question::Question;
use crate::check::settings::Settings;
use crate::check::solver::Solver;
use crate::check::walk::Playable;
use crate::columns::{counted, grouped};
use crate::gains::rungs::Rung;
use crate::gains::{Measured, Section};
use crate::reference::Rules;

/// The first row of a ladder of switches.
pub const ALL_OFF: &str = "all off";
/// So many of the measured positions are also asked under narrow windows.
const WITH_WINDOWS: usize = 4;
/// A check of fewer positions gets a warning.
const SHORT_CHECK: u64 = 300;

/// Runs a plan on a solver, and looks into what fails.
pub type RunCheck<'a, R, S> = dyn Fn(Plan<R>, &S) -> Checked<R> + 'a;

pub struct Trial<R: Rules> {
    pub table: Measured,
    /// Stands for the positions.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub fingerprint: String,
    pub wrong: Option<Box<Story<R>>>,
    /// The variants that take more nodes than in the baseline.
    pub regressions: Vec<String>,
    /// Why the baseline says nothing of these variants, if it does not.
    pub no_verdict: Option<String>,
}

impl<R: Playable> Trial<R> {
    /// Each rung has its solver. The error says why there is no table.
    pub fn run<S: Solver<R>>(
        (rules, settings): (&R, &Settings),
        rungs: &[Rung],
        solvers: &[S],
        check: &RunCheck<R, S>,
    ) -> Result<Self, String> {
        check_names(rungs)?;
        #[cfg(feature = "report")]
        let baseline = settings.baseline.as_deref().map(super::baseline::read).transpose()?;
        let positions = positions::draw(rules, settings)?;
        // The variants are measured first, while a table that one keeps is still empty.
        let mut bench = Bench::new((rules, settings), rungs, solvers);
        bench.run(&positions.questions)?;

        let mut trial =
            Self::new(positions.questions.len(), positions.fingerprint(rules, settings));
        let (mut right, mut fewest_compared) = (Vec::new(), u64::MAX);
        for runner in &bench.runners {
            // One bug often spoils many variants, so only the first is looked into.
            let settings = if trial.wrong.is_some() { &settings.bare() } else { settings };
            match examine(runner, (rules, settings), &positions.questions, check) {
                Conclusion::Passed(passed) => {
                    fewest_compared = fewest_compared.min(passed.compared);
                    right.push(runner);
                }
                Conclusion::Found(story) => trial.leave_out(runner.rung, story),
                Conclusion::NoVerdict(why) if trial.wrong.is_none() => {
                    return Err(runner.named(&why));
                }
                Conclusion::NoVerdict(why) => trial.table.notes.push(runner.named(&why)),
            }
        }
        if !right.is_empty() {
            trial.add_rows(&bench, rungs, &right);
            trial.add_notes(&positions, fewest_compared, settings);
        }
        let random = right.iter().find(|runner| runner.is_random);
        let random = random
            .map(|runner| format!("the nodes of \"{}\" vary from run to run", runner.rung.name));
        trial.table.notes.extend(
            random.iter().map(|random| format!("Another run gives other figures, since {random}.")),
        );
        #[cfg(feature = "report")]
        match (baseline.filter(|_| trial.wrong.is_none()), random) {
            (Some(_), Some(random)) => {
                trial.no_verdict = Some(format!("{random}. For a baseline, give it a fixed seed"));
            }
            (Some(baseline), None) => trial.hold_against(&baseline),
            (None, _) => {}
        }
        Ok(trial)
    }

    fn new(positions: usize, fingerprint: String) -> Self {
        let table =
            Measured { own_game: true, positions, checked: positions, ..Measured::default() };
        Self { table, fingerprint, wrong: None, regressions: Vec::new(), no_verdict: None }
    }

    /// One that ends before it starts, since the rules are wrong.
    #[cfg(feature = "harness")]
    pub fn of_rules(story: Box<Story<R>>) -> Self {
        let mut trial = Self::new(0, String::new());
        trial.table.discrepancies.push("the rules are wrong, so nothing was measured".to_owned());
        Self { wrong: Some(story), ..trial }
    }

    fn leave_out(&mut self, rung: &Rung, mut story: Box<Story<R>>) {
        let (name, verdict) = (&rung.name, story.failure.verdict);
        self.table
            .discrepancies
            .push(format!("\"{name}\" fails its check ({verdict}), and has no row"));
        story.variant = Some(rung.clone());
        self.wrong.get_or_insert(story);
    }

    fn add_rows<S>(&mut self, bench: &Bench<R, S>, rungs: &[Rung], right: &[&Runner<R, S>]) {
        let tally = |rung: &Rung| {
            let runner = right.iter().find(|runner| runner.rung.on == rung.on)?;
            Some(runner.tally.renamed(&rung.name, rung.section))
        };
        let (ladder, ablation): (Vec<&Rung>, _) =
            rungs.iter().partition(|rung| rung.section == Section::Ladder);
        // An ablation means nothing without the row that has all on.
        let has_top = ladder.last().copied().and_then(tally).is_some();
        let mut tallies = vec![bench.naive.clone()];
        tallies.extend(ladder.into_iter().filter_map(tally).chain(bench.perfect.clone()));
        tallies.extend(ablation.into_iter().filter(|_| has_top).filter_map(tally));
        self.table.add_rows(&tallies);
        for row in &mut self.table.rows {
            row.switches = rungs
                .iter()
                .find(|rung| rung.name == row.name)
                .and_then(|rung| rung.switches.clone());
        }
    }

    fn add_notes(&mut self, positions: &Positions<R>, compared: u64, settings: &Settings) {
        let measured =
            counted(positions.questions.len(), "measured position", "measured positions");
        let mut notes = vec![format!(
            "Every row agrees with the reference on the {measured}, and on at least {} in its check.",
            grouped(compared)
        )];
        if compared < SHORT_CHECK {
            let [cases, time] = ["cases", "time"].map(|name| settings.dialect.option(name));
            notes.push(format!("So short a check can miss a rare fault: raise {cases} or {time}."));
        }
        if positions.skipped > 0 {
            let skipped = counted(positions.skipped as usize, "position was", "positions were");
            notes.push(format!("{skipped} too large for the reference, and left out."));
        }
        if self.table.row(Measured::PERFECT).is_none() {
            notes.push("A game with chance has no row for perfect ordering.".to_owned());
        }
        self.table.notes.splice(..0, notes);
    }

    /// What failed, with the rows that stand. There is no verdict if the baseline does not fit.
    pub fn failure(&self, settings: &Settings) -> Option<(Option<Verdict>, Message)> {
        let (verdict, mut message) = match (&self.wrong, &self.no_verdict) {
            (Some(story), _) => (Some(story.failure.verdict), Message::found(story, settings)),
            (None, Some(why)) => (None, Message::no_verdict(why)),
            (None, None) if self.regressions.is_empty() => return None,
            (None, None) => (Some(Verdict::LostPruning), Message::risen(&self.regressions)),
        };
        message
            .fields
            .extend((!self.table.rows.is_empty()).then(|| ("gains", self.table.to_string())));
        Some((verdict, message))
    }
}

fn check_names(rungs: &[Rung]) -> Result<(), String> {
    let mut names = vec![Measured::NAIVE, Measured::PERFECT];
    for Rung { name, .. } in rungs {
        if names.contains(&name.as_str()) {
            return Err(format!("two rows are named {name:?}"));
        } else if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(format!("{name:?} cannot name a row"));
        }
        names.push(name);
    }
    if rungs.is_empty() { Err("there is no variant to measure".into()) } else { Ok(()) }
}

/// Small positions go first even if a measured one was wrong, since they make the plainest findings.
fn examine<R: Playable, S: Solver<R>>(
    runner: &Runner<R, S>,
    (rules, settings): (&R, &Settings),
    measured: &[Question<R>],
    check: &RunCheck<R, S>,
) -> Conclusion<R> {
    let mut small = Plan::of(Extent::Small, rules, settings);
    small.census.extend(measured.iter().take(WITH_WINDOWS).filter(|_| settings.windows).cloned());
    let conclusion = check(small, runner.examiner.solver).conclusion;
    let Some((question, failure)) = runner.wrong.clone() else { return conclusion };
    if let Conclusion::Found(_) = conclusion {
        return conclusion;
    }
    let untimed = Settings { time: None, ..settings.clone() };
    match check(
        Plan::of(Extent::One(vec![question.clone()]), rules, &untimed),
        runner.examiner.solver,
    )
    .conclusion
    {
        Conclusion::Passed(_) => {
            Conclusion::Found(Box::new(Story::bare(rules, question, failure.unsteady(), 0)))
        }
        conclusion => conclusion,
    }
}
