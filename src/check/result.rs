//! From a run's outcome to what a method of [`Check`] returns.

use std::fmt::Debug;

use super::{Check, Details, Mismatch};
use crate::core::{Discrepancy, Game, Outcome, Reason, Told, Verdict};
use crate::draw::{Native, Question, Setup};
use crate::explain::{Checked, Found};
use crate::gains::{Gains, Trial};
use crate::judge::Passed;
use crate::rules::stage;

#[cfg(feature = "report")]
use crate::report::{Names, Report};

impl<G: Game + Debug> Check<G> {
    pub(super) fn conclude(&self, mut checked: Checked<Native<G>>) -> Result<Passed, Mismatch<G>> {
        if let Outcome::Failed(found) = &mut checked.outcome {
            self.stage(found);
        }
        let mut told = checked.told(&self.options);
        #[cfg(feature = "report")]
        self.save(&mut told, &|names| Report::Compare(checked.report(&self.options, names)));
        let found = match checked.outcome {
            Outcome::Passed(passed) if told.outcome == Outcome::Passed(()) => return Ok(passed),
            Outcome::Failed(found) => Some(found),
            _ => None,
        };
        Err(self.mismatch(found, told))
    }

    pub(super) fn conclude_trial(&self, mut trial: Trial<Native<G>>) -> Result<Gains, Mismatch<G>> {
        trial.wrong.iter_mut().for_each(|found| self.stage(found));
        let mut told = trial.told(&self.options);
        #[cfg(feature = "report")]
        self.save(&mut told, &|names| Report::Gains(trial.report(&self.options, names)));
        if told.outcome == Outcome::Passed(()) {
            return Ok(Gains(trial.table));
        }
        let risen =
            trial.regressions.first().map(|_| Discrepancy::new(Verdict::LostPruning, "", ""));
        let mut mismatch = self.mismatch(trial.wrong, told);
        mismatch.0.failure = mismatch.0.failure.take().or(risen);
        Err(mismatch)
    }

    pub(super) fn no_verdict(&self, why: String) -> Mismatch<G> {
        self.mismatch(None, Reason::Unable(why).into())
    }

    fn stage(&self, found: &mut Found<Native<G>>) {
        let options = &self.with_model().unwrap_or_else(|_| self.options.clone());
        stage(Setup { rules: &self.rules, options }, found);
    }

    /// With nothing found, its position is the start.
    fn mismatch(&self, found: Option<Box<Found<Native<G>>>>, told: Told) -> Mismatch<G> {
        let (position, moves, depth) = match found.as_ref().map(|found| found.question()) {
            Some(Question { walk, depth, .. }) => {
                (walk.position.clone(), walk.moves.clone(), *depth)
            }
            None => (self.rules.starts[0].clone(), Vec::new(), self.options.reach()),
        };
        let failure = found.map(|found| found.finding.failure);
        Mismatch(Box::new(Details { position, moves, depth, failure, told }))
    }

    #[cfg(feature = "report")]
    fn save(&self, told: &mut Told, report: &dyn Fn(Names) -> Report) {
        let path = std::any::type_name::<G>().split('<').next().unwrap_or_default();
        let game = path.rsplit(':').next().unwrap_or_default();
        if let Some(folder) = &self.options.save_to {
            told.save(folder, game, &report(Names { game, subject: "a Rust search" }));
        }
    }
}
