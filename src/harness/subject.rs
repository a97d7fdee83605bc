//! What a campaign tests: a built-in solver, a closure, an outside program or a planted fault.

use std::collections::BTreeMap;
use std::time::Instant;

use super::{Failure, Verdict};

/// What was checked, and what was not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// Cases whose answer was held against an independent one.
    pub compared: u64,
    /// Cases past every reference's budget.
    pub skipped: u64,
    /// How many cases each kind of check covered.
    pub checks: BTreeMap<&'static str, u64>,
    /// The largest value of each dimension among the compared cases.
    pub largest: BTreeMap<&'static str, u64>,
}

impl Coverage {
    /// Counts a compared case of these dimensions.
    pub fn compare(&mut self, dimensions: impl IntoIterator<Item = (&'static str, u64)>) {
        self.compared += 1;
        self.reach(dimensions);
    }

    /// Counts one case under a kind of check.
    pub fn note(&mut self, check: &'static str) {
        *self.checks.entry(check).or_default() += 1;
    }

    /// Adds another's counts.
    pub fn absorb(&mut self, other: Self) {
        self.compared += other.compared;
        self.skipped += other.skipped;
        other
            .checks
            .into_iter()
            .for_each(|(check, count)| *self.checks.entry(check).or_default() += count);
        self.reach(other.largest);
    }

    fn reach(&mut self, dimensions: impl IntoIterator<Item = (&'static str, u64)>) {
        for (name, size) in dimensions {
            let largest = self.largest.entry(name).or_default();
            *largest = size.max(*largest);
        }
    }
}

/// A failing input, before it is shrunk and confirmed.
#[derive(Clone, Debug)]
pub struct Suspect<C> {
    /// The place in its batch of the case that failed.
    pub place: usize,
    /// That case, after any others that it needs in order to fail.
    pub input: Vec<C>,
    pub failure: Failure,
}

/// The result of one batch.
#[derive(Debug)]
pub struct Examined<C> {
    pub coverage: Coverage,
    pub suspects: Vec<Suspect<C>>,
    /// The place of the first case left unjudged, if a suspect cut the batch short.
    pub resume: Option<usize>,
    /// Why the subject cannot be tested any further, if it cannot.
    pub halt: Option<String>,
}

impl<C> Default for Examined<C> {
    fn default() -> Self {
        Self { coverage: Coverage::default(), suspects: Vec::new(), resume: None, halt: None }
    }
}

/// Something that gives answers, with the means to judge them.
pub trait Subject<C> {
    /// Judges exactly this input. A subject that carries no state is only ever given one case.
    fn check(&self, input: &[C], coverage: &mut Coverage) -> Result<(), Failure>;

    /// How many cases to put in the batch that follows `done` cases.
    fn batch_size(&self, _done: u64) -> u64 {
        16
    }

    /// How many batches each thread takes before the results are looked at.
    fn batches_a_round(&self) -> usize {
        16
    }

    /// Judges a batch.
    fn examine(&self, cases: Vec<C>) -> Examined<C> {
        let mut examined = Examined::default();
        for (place, case) in cases.into_iter().enumerate() {
            let input = vec![case];
            if let Err(failure) = self.check(&input, &mut examined.coverage) {
                examined.suspects.push(Suspect { place, input, failure });
            }
        }
        examined
    }

    /// The first case that alone fails with this verdict.
    fn first_failing(
        &self,
        cases: &[C],
        verdict: Verdict,
        deadline: Instant,
    ) -> Option<(usize, Failure)> {
        first_failing_alone(self, cases, verdict, deadline)
    }

    /// Cases to try in place of a failing one that shrinks slowly, or no further.
    fn small_cases(&self) -> Vec<C> {
        Vec::new()
    }

    /// A last, thorough look before a failure is reported. `None` withdraws it.
    fn confirm(&self, _input: &[C], failure: Failure) -> Option<Failure> {
        Some(failure)
    }
}

/// [`Subject::first_failing`], one case at a time.
pub fn first_failing_alone<C>(
    subject: &(impl Subject<C> + ?Sized),
    cases: &[C],
    verdict: Verdict,
    deadline: Instant,
) -> Option<(usize, Failure)> {
    cases.chunks(1).enumerate().take_while(|_| Instant::now() < deadline).find_map(
        |(place, input)| {
            let failure = subject.check(input, &mut Coverage::default()).err()?;
            (failure.verdict == verdict).then_some((place, failure))
        },
    )
}
