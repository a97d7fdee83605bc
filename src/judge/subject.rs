//! A judge as the subject of a campaign.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{AskError, Asking, Judge, Memory, Purpose};
use crate::campaign::{Coverage, Examined, Lane, Rerun, Subject, Suspect};
use crate::core::{Budget, Discrepancy, Reason, Stopped, Verdict};
use crate::draw::{Call, NAIVE, PRUNED, Playable, Question, Series};

const ANSWERED_DIFFERENTLY: &str = "asked the same again, it answered differently";

impl<'a, R: Playable> Subject<Series<'a, R>> for Judge<'a, R> {
    /// Only a failure of the last call counts, so that a finding holds no call after it.
    fn check(
        &self,
        input: &[Series<'a, R>],
        _: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        match self.failure_of(&input[0], budget) {
            Some((place, failure)) if place == input[0].last_place() => Err(failure),
            _ => Ok(()),
        }
    }

    fn is_short(&self, so_far: &Coverage) -> bool {
        self.plan.is_short(so_far) || self.plan.is_pruning_in_doubt.load(Relaxed)
    }

    fn batch_size(&self, _: Lane, _: u64) -> u64 {
        1
    }

    fn examine(
        &self,
        cases: Vec<Series<'a, R>>,
        budget: Budget,
        _: &dyn Fn() -> bool,
    ) -> Examined<Series<'a, R>> {
        let (series, mut asking) = (&cases[0], Asking::new(Purpose::Checking, budget));
        let result = self.put_patiently(series, &mut asking);
        let halt = series.error.clone().map(Reason::Unable);
        let mut examined = Examined { halt, coverage: asking.coverage, ..Examined::default() };
        match result.map_err(|miss| (miss.place, miss.error)) {
            Ok(()) => {
                let skipped = examined.coverage.skipped;
                let skipped = self.evidence.skipped.fetch_add(skipped, Relaxed) + skipped;
                let missed = self.evidence.missed.load(Relaxed);
                let planned = self.setup.options.cases();
                let shortfall =
                    || self.plan.shortfall(missed, skipped, planned).map(Reason::TooLittle);
                examined.halt = examined.halt.or_else(shortfall);
            }
            Err((_, AskError::Stopped(_))) => examined.resume = Some(0),
            // A solver is blamed only by its own game. The series is drawn again in that.
            Err((place, AskError::Wrong(failure)))
                if failure.verdict.is_wrong_result()
                    && series.questions[place.question].is_false_hearsay(self.setup) =>
            {
                self.plan.trusts_scouts.store(false, Relaxed);
                examined = Examined { resume: Some(0), ..Examined::default() };
            }
            Err((place, AskError::Wrong(failure))) => {
                examined.coverage.compared += 1;
                let mut series = series.until(place);
                // Each further hang would leave a thread running.
                series.is_frozen |= failure.verdict == Verdict::TimeLimit;
                examined.suspects.push(Suspect::alone(0, series, failure));
            }
            Err((_, error)) => examined.halt = Some(error.reason().into()),
        }
        examined
    }

    fn parts(&self, suspect: &Suspect<Series<'a, R>>, budget: Budget) -> Vec<Vec<Series<'a, R>>> {
        let (series, call) = (&suspect.input[0], suspect.input[0].last_call());
        // A wrong value is easier to read than the wrong bound that follows from it.
        let is_bound =
            [Verdict::WrongBound, Verdict::PositionChanged].contains(&suspect.failure.verdict);
        let fails = |full: &Series<R>| {
            is_bound && call != Call::Full && self.failure_of(full, budget).is_some()
        };
        // A solver that is kept has had more calls than any series holds.
        let kept = (self.solver.memory() == Memory::Kept).then(|| series.alone(call));
        let part = Some(series.alone(Call::Full)).filter(|full| !series.is_frozen && fails(full));
        Vec::from_iter(part.or(kept.filter(|_| !series.is_frozen)).map(|part| vec![part]))
    }

    fn rerun(
        &self,
        input: &[Series<'a, R>],
        first: &Discrepancy,
        _: Duration,
        budget: Budget,
    ) -> Rerun<Discrepancy> {
        if input[0].is_frozen {
            return Rerun::Failed(first.clone());
        }
        match (self.check(input, &mut Coverage::default(), budget), self.solver.memory()) {
            (Err(again), _) => Rerun::Failed(again),
            (Ok(()), _) if budget.check() == Err(Stopped::Interrupted) => Rerun::Stopped,
            (Ok(()), Memory::Fresh) => Rerun::Passed,
            // Its earlier answer cannot be had again, and was wrong all the same.
            (Ok(()), Memory::Kept) => Rerun::Failed(first.clone().noting(ANSWERED_DIFFERENTLY)),
        }
    }

    /// Solves the position again by both references, which differ only if the rules are unsteady.
    fn review(
        &self,
        input: &[Series<'a, R>],
        failure: Discrepancy,
        _: bool,
        budget: Budget,
    ) -> Discrepancy {
        let value = |question: &Question<R>| Some(question.truth(self.setup, budget).ok()?.value);
        let Some(first) = value(input[0].last()).filter(|_| !self.setup.options.run.is_bare) else {
            return failure;
        };
        let again =
            [NAIVE, PRUNED, PRUNED].map(|methods| value(&input[0].last().with_methods(methods)));
        let tolerance = self.setup.options.tolerance;
        match (again.into_iter().flatten().find(|again| !again.is_near(first, tolerance)), again[0]) {
            (Some(other), _) => Discrepancy::new(Verdict::OwnFault, other, first).noting(
                "the references differ, so the solver was not judged. Do the rules answer alike each time?",
            ),
            (None, None) => failure.detailing(
                "the true values are plain alpha-beta's, since this position is too large for naive minimax",
            ),
            (None, Some(_)) => failure,
        }
    }
}
