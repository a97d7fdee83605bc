//! What a campaign tests: a built-in solver, a closure, an outside program or a planted fault.

use std::time::Duration;

use super::{Coverage, Lane, Probe};
use crate::core::{Budget, Discrepancy, Reason, Verdict};

/// The cases in a batch, unless the subject says otherwise.
const BATCH_SIZE: u64 = 16;

/// An input that failed once.
#[derive(Clone, Debug)]
pub struct Suspect<C> {
    /// The place in its batch of the case that failed.
    pub place: usize,
    /// That case, with any others that were run with it.
    pub input: Vec<C>,
    /// Its place among those.
    pub culprit: usize,
    pub failure: Discrepancy,
    /// How long a run of this input may take, if that is more than the usual limit.
    pub patience: Duration,
}

impl<C> Suspect<C> {
    /// A case that failed on its own.
    pub fn alone(place: usize, case: C, failure: Discrepancy) -> Self {
        Self { place, input: vec![case], culprit: 0, failure, patience: Duration::ZERO }
    }
}

/// The result of one batch.
#[derive(Debug)]
pub struct Examined<C> {
    pub coverage: Coverage,
    pub suspects: Vec<Suspect<C>>,
    /// What looked like a hang, and was still being narrowed down when the budget ran out.
    pub unsettled: Option<Suspect<C>>,
    /// The place of the first case left unjudged, if any is.
    pub resume: Option<usize>,
    /// Why the subject cannot be tested any further, if it cannot.
    pub halt: Option<Reason>,
}

impl<C> Default for Examined<C> {
    fn default() -> Self {
        let coverage = Coverage::default();
        Self { coverage, suspects: Vec::new(), unsettled: None, resume: None, halt: None }
    }
}

impl<C> Examined<C> {
    pub(super) fn is_plain_pass(&self) -> bool {
        self.suspects.is_empty()
            && self.unsettled.is_none()
            && self.resume.is_none()
            && self.halt.is_none()
    }
}

/// What came of running a failing input again, with nothing beside it.
#[derive(Debug)]
pub enum Rerun<T> {
    Failed(T),
    Passed,
    /// It did not run to its end, so it shows nothing.
    Stopped,
}

/// Something that gives answers, with the means to judge them. Work ends with its budget.
pub trait Subject<C> {
    /// Judges exactly this input. A subject that carries no state is only ever given one case.
    fn check(
        &self,
        input: &[C],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy>;

    /// Whether a pass needs more than has been covered. The campaign then goes into overtime.
    fn is_short(&self, _so_far: &Coverage) -> bool {
        false
    }

    /// Whether a failure with this verdict would tell nothing new. It is then not looked into.
    fn is_known(&self, _verdict: Verdict) -> bool {
        false
    }

    /// How many cases to put in the next batch of a lane, which has gone past `done` cases.
    fn batch_size(&self, _lane: Lane, _done: u64) -> u64 {
        BATCH_SIZE
    }

    /// Judges a batch. `can_wait` becomes true once an earlier batch has failed. The rest of this
    /// one may then be left for later, with [`Examined::resume`].
    fn examine(&self, cases: Vec<C>, budget: Budget, _can_wait: &dyn Fn() -> bool) -> Examined<C> {
        let mut examined = Examined::default();
        for (place, case) in cases.into_iter().enumerate() {
            match self.check(std::slice::from_ref(&case), &mut examined.coverage, budget) {
                Err(failure) => examined.suspects.push(Suspect::alone(place, case, failure)),
                Ok(()) if budget.check().is_err() => {
                    examined.resume = Some(place);
                    break;
                }
                Ok(()) => {}
            }
        }
        examined
    }

    /// Parts of a suspect's input that may fail without the rest, the plainest first.
    fn parts(&self, _suspect: &Suspect<C>, _budget: Budget) -> Vec<Vec<C>> {
        Vec::new()
    }

    /// Runs an input again with nothing beside it. It failed in the `first` way, given this `patience`.
    fn rerun(
        &self,
        _input: &[C],
        first: &Discrepancy,
        _patience: Duration,
        _budget: Budget,
    ) -> Rerun<Discrepancy> {
        Rerun::Failed(first.clone())
    }

    /// How long it is worth running one input over and over, to see whether it always fails alike.
    fn repeat_time(&self) -> Duration {
        Duration::ZERO
    }

    /// How to tell, while shrinking, which inputs still fail in the way that is sought.
    fn probe<'a>(&'a self, sought: Sought<'a>) -> Box<dyn Probe<C, Failure = Discrepancy> + 'a> {
        Box::new(OneByOne(self, sought))
    }

    /// Has a reference vouch for a failure that is about to be reported, and adds what else is true of it.
    fn review(
        &self,
        _input: &[C],
        failure: Discrepancy,
        _is_steady: bool,
        _budget: Budget,
    ) -> Discrepancy {
        failure
    }
}

/// What shrinking looks for.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub verdict: Verdict,
    pub budget: Budget<'a>,
    /// Whether a case that fails among others must be seen to fail alone too.
    pub is_careful: bool,
}

struct OneByOne<'a, S: ?Sized>(&'a S, Sought<'a>);

impl<C, S: Subject<C> + ?Sized> Probe<C> for OneByOne<'_, S> {
    type Failure = Discrepancy;

    fn failure(&self, input: &[C]) -> Option<Discrepancy> {
        let Self(subject, Sought { verdict, budget, .. }) = *self;
        budget.check().ok()?;
        let failure = subject.check(input, &mut Coverage::default(), budget).err();
        failure.filter(|failure| failure.verdict == verdict)
    }
}
