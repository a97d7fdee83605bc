//! From some variants to a table of those that are right, and a finding for the first that is not.

use super::{
    Baseline, Measured, Positions, Rung, Section, Tally, VariantBench, VariantRunner,
    measured_positions,
};
use crate::core::{Dialect, Options, Outcome, Reason, Told, Verdict, counted, grouped, labelled};
use crate::draw::{Extent, Plan, Playable, Question, Setup};
use crate::explain::{Checked, Found};
use crate::judge::{Passed, Solver};
use crate::reference::Rules;

/// The first row of a ladder of switches.
pub const ALL_OFF: &str = "all off";
/// This many of the measured positions are also asked under narrow windows.
const WITH_WINDOWS: usize = 4;
/// A check of fewer positions gets a warning.
const SHORT_CHECK: u64 = 300;

/// Checks the rung that has this number by a plan, and looks into what fails.
pub type RunCheck<'a, R> = dyn Fn(Plan<R>, usize) -> Checked<R> + 'a;

pub struct Trial<R: Rules> {
    pub table: Measured,
    /// Stands for the positions.
    pub fingerprint: String,
    pub wrong: Option<Box<Found<R>>>,
    /// The variants that take more nodes than in the baseline.
    pub regressions: Vec<String>,
    pub no_verdict: Option<Reason>,
}

impl<R: Playable> Trial<R> {
    /// One that has measured nothing.
    pub fn empty() -> Self {
        let table = Measured { own_game: true, ..Measured::default() };
        Self {
            table,
            fingerprint: String::new(),
            wrong: None,
            regressions: Vec::new(),
            no_verdict: None,
        }
    }

    /// Each rung has its solver. The baseline may be empty.
    pub fn run(
        setup: Setup<R>,
        rungs: &[Rung],
        solvers: &[&dyn Solver<R>],
        baseline: &[Baseline],
        check: &RunCheck<R>,
    ) -> Result<Self, String> {
        check_names(rungs)?;
        let positions = measured_positions(setup)?;
        // The variants are measured first, while a table that one keeps is still empty.
        let mut bench = VariantBench::new(setup, rungs, solvers);
        bench.run(&positions.questions)?;
        let mut trial = Self { fingerprint: positions.fingerprint(setup), ..Self::empty() };
        (trial.table.positions, trial.table.checked) =
            (positions.questions.len(), positions.questions.len());
        let (mut right, mut fewest_compared) = (Vec::new(), u64::MAX);
        for (runner, tally) in bench.runners.iter().zip(&bench.bench.tallies) {
            // One bug often spoils many variants, so only the first is looked into.
            let options = &setup.options.but(|it| it.run.is_bare |= trial.wrong.is_some());
            match examine(runner, Setup { options, ..setup }, &positions.questions, check) {
                Outcome::Passed(passed) => {
                    fewest_compared = fewest_compared.min(passed.compared);
                    right.push((runner, tally));
                }
                Outcome::Failed(found) => trial.leave_out(runner.rung, found),
                Outcome::NoVerdict(why) if trial.wrong.is_none() => return Err(runner.named(why)),
                Outcome::NoVerdict(why) => trial.table.notes.push(runner.named(why)),
            }
        }
        if !right.is_empty() {
            trial.add_rows(&bench, rungs, &right);
            trial.add_notes(&positions, fewest_compared, setup.dialect());
        }
        let random = right.iter().find(|(runner, _)| runner.is_random);
        let random =
            random.map(|(it, _)| format!("the nodes of \"{}\" vary from run to run", it.rung.name));
        trial.table.notes.extend(
            random.iter().map(|it| format!("Another run gives other figures, since {it}.")),
        );
        match random {
            _ if baseline.is_empty() || trial.wrong.is_some() => {}
            Some(random) => {
                trial.no_verdict =
                    Some(format!("{random}. For a baseline, give it a fixed seed").into())
            }
            None => match trial.table.hold_against(baseline, &trial.fingerprint) {
                Ok(regressions) => trial.regressions = regressions,
                Err(why) => trial.no_verdict = Some(why.into()),
            },
        }
        Ok(trial)
    }

    /// One that has no table, for this reason.
    pub fn refused(why: impl Into<Reason>) -> Self {
        Self { no_verdict: Some(why.into()), ..Self::empty() }
    }

    fn leave_out(&mut self, rung: &Rung, mut found: Box<Found<R>>) {
        let (name, verdict) = (&rung.name, found.verdict());
        self.table
            .discrepancies
            .push(format!("\"{name}\" fails its check ({verdict}), and has no row"));
        found.finding.variant = Some(name.clone());
        self.wrong.get_or_insert(found);
    }

    fn add_rows(
        &mut self,
        bench: &VariantBench<R>,
        rungs: &[Rung],
        right: &[(&VariantRunner<R>, &Tally)],
    ) {
        let tally = |rung: &Rung| {
            let (_, tally) = right.iter().find(|(runner, _)| runner.rung.on == rung.on)?;
            Some(tally.renamed(&rung.name, rung.section))
        };
        let [.., naive, perfect] = &bench.bench.tallies[..] else {
            unreachable!("the limits are last")
        };
        let (ladder, ablation): (Vec<&Rung>, _) =
            rungs.iter().partition(|rung| rung.section == Section::Ladder);
        // An ablation means nothing without the row that has all on.
        let has_top = ladder.last().copied().and_then(tally).is_some();
        let mut tallies = vec![naive.clone()];
        tallies.extend(
            ladder.into_iter().filter_map(tally).chain(bench.has_perfect.then(|| perfect.clone())),
        );
        tallies.extend(ablation.into_iter().filter(|_| has_top).filter_map(tally));
        self.table.add_rows(&tallies);
        for row in &mut self.table.rows {
            row.switches = rungs
                .iter()
                .find(|rung| rung.name == row.name)
                .and_then(|rung| rung.switches.clone());
        }
    }

    fn add_notes(&mut self, positions: &Positions<R>, compared: u64, dialect: Dialect) {
        let measured =
            counted(positions.questions.len(), "measured position", "measured positions");
        let mut notes = vec![format!(
            "Every row agrees with the reference on the {measured}, and on at least {} in its check.",
            grouped(compared)
        )];
        if compared < SHORT_CHECK {
            let [cases, time] = ["cases", "time"].map(|name| dialect.option(name));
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

    /// The table, after what failed if anything did. A rise above the baseline is lost pruning.
    pub fn told(&self, options: &Options) -> Told {
        let risen = String::from_iter(self.regressions.iter().map(|row| labelled("risen", row)));
        let mut told = match (&self.wrong, &self.no_verdict) {
            (Some(found), _) => found.told(options),
            _ if !risen.is_empty() => Told::new(
                Outcome::Failed(()),
                format!("{}, against the baseline{risen}", Verdict::LostPruning),
            ),
            (None, Some(reason)) => reason.clone().into(),
            (None, None) => {
                let (message, details) = (self.table.to_string(), format!("{:#}", self.table));
                return Told { outcome: Outcome::Passed(()), message, details };
            }
        };
        self.table.rows.first().inspect(|_| told.add(&labelled("gains", &self.table.to_string())));
        told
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
fn examine<R: Playable>(
    runner: &VariantRunner<R>,
    setup: Setup<R>,
    measured: &[Question<R>],
    check: &RunCheck<R>,
) -> Outcome<Passed, Box<Found<R>>> {
    let mut small = Plan::new(setup, Extent::Small);
    small
        .census
        .extend(measured.iter().take(WITH_WINDOWS).filter(|_| setup.options.windows).cloned());
    let (outcome, wrong) = (check(small, runner.number).outcome, runner.wrong.clone());
    let Some((question, failure)) = wrong.filter(|_| !matches!(outcome, Outcome::Failed(_))) else {
        return outcome;
    };
    let options = &setup.options.but(|it| it.run.time = None);
    let once = Plan::new(Setup { options, ..setup }, Extent::One(vec![question.clone()]));
    match check(once, runner.number).outcome {
        Outcome::Passed(_) => {
            let mut found = Found::at(setup.rules, question.walk.clone(), failure.unsteady(), 0);
            found.series = vec![question];
            Outcome::Failed(found)
        }
        outcome => outcome,
    }
}
