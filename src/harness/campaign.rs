//! Feeds cases to a subject, and shrinks what fails.
//!
//! Batches may be judged in any order, but are read in order, so the number of threads does not
//! change the result.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{Coverage, Examined, Failure, Subject, Suspect, Verdict};
use crate::shrink::{Probe, Shrink, Shrunk, shrink};

/// One bug fails many cases. After this many with one verdict, only ever rarer ones are shrunk.
const ALWAYS_SHRUNK: u64 = 8;

/// Every `count`th case, from case `index`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0, and below `count`.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// All the cases.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of the first `cases` cases are in the shard.
    pub fn share_of(self, cases: u64) -> u64 {
        cases.saturating_sub(self.index).div_ceil(self.count)
    }

    fn case(self, ordinal: u64) -> u64 {
        ordinal * self.count + self.index
    }
}

/// A shrunk and confirmed discrepancy.
#[derive(Clone, Debug)]
pub struct Finding<C> {
    /// The index of the case that first showed it.
    pub index: u64,
    /// The input before it was shrunk.
    pub original: Vec<C>,
    /// The input as small as it would go.
    pub input: Vec<C>,
    pub failure: Failure,
    /// How long the campaign had run when the case failed.
    pub after: Duration,
}

/// Why a campaign ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// Every case was tried.
    Cases,
    Time,
    /// The observer had seen enough.
    Findings,
    Interrupted,
    /// The subject could not be tested, for this reason.
    Halted(String),
}

/// What a campaign covered.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub coverage: Coverage,
    pub end: End,
}

/// Is told of findings as they come, so that none is lost if the run dies.
pub trait Observer<C> {
    /// Takes a finding, and says whether to look for more.
    fn found(&mut self, finding: Finding<C>, so_far: &Coverage) -> ControlFlow<()>;

    /// Is called after each round of batches.
    fn progress(&mut self, _so_far: &Coverage) {}
}

/// Keeps the first finding, and stops.
impl<C> Observer<C> for Option<Finding<C>> {
    fn found(&mut self, finding: Finding<C>, _: &Coverage) -> ControlFlow<()> {
        *self = Some(finding);
        ControlFlow::Break(())
    }
}

/// Which cases to try, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Campaign {
    /// The cases have the indices below this.
    pub cases: u64,
    pub shard: Shard,
    /// No batch starts after this long.
    pub time: Option<Duration>,
    /// The time for shrinking each finding.
    pub shrink_time: Duration,
    /// Ends the campaign when it is raised.
    pub stop: &'static AtomicBool,
}

impl Campaign {
    /// All of so many cases.
    pub fn of(cases: u64) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            cases,
            shard: Shard::WHOLE,
            time: None,
            shrink_time: Duration::from_secs(10),
            stop: &NEVER,
        }
    }

    /// Runs on this thread.
    pub fn run<C: Shrink>(
        &self,
        case: impl Fn(u64) -> C,
        subject: &impl Subject<C>,
        observer: &mut impl Observer<C>,
    ) -> Outcome {
        let start = Instant::now();
        self.drive(start, 1, subject, observer, |batches| {
            batches.iter().map(|batch| self.examine(start, batch, &case, subject)).collect()
        })
    }

    /// Runs on every thread of the current pool.
    #[cfg(feature = "harness")]
    pub fn run_in_parallel<C: Shrink + Send>(
        &self,
        case: impl Fn(u64) -> C + Sync,
        subject: &(impl Subject<C> + Sync),
        observer: &mut impl Observer<C>,
    ) -> Outcome {
        use rayon::prelude::*;
        let (start, round) =
            (Instant::now(), rayon::current_num_threads() * subject.batches_a_round());
        self.drive(start, round, subject, observer, |batches| {
            batches
                .par_iter()
                .with_max_len(1)
                .map(|batch| self.examine(start, batch, &case, subject))
                .collect()
        })
    }

    fn interrupted(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn examine<C>(
        &self,
        start: Instant,
        batch: &Range<u64>,
        case: &impl Fn(u64) -> C,
        subject: &impl Subject<C>,
    ) -> Option<Examined<C>> {
        let late = self.time.is_some_and(|time| start.elapsed() >= time);
        (!late && !self.interrupted()).then(|| {
            subject.examine(batch.clone().map(|ordinal| case(self.shard.case(ordinal))).collect())
        })
    }

    fn drive<C: Shrink>(
        &self,
        start: Instant,
        batches_a_round: usize,
        subject: &impl Subject<C>,
        observer: &mut impl Observer<C>,
        examine_all: impl Fn(&[Range<u64>]) -> Vec<Option<Examined<C>>>,
    ) -> Outcome {
        let (total, mut done) = (self.shard.share_of(self.cases), 0_u64);
        let mut coverage = Coverage::default();
        let mut failures: FxHashMap<Verdict, u64> = FxHashMap::default();
        let mut unfinished: Vec<Range<u64>> = Vec::new();
        let end = 'rounds: loop {
            let next_batch = || {
                let batch = done..total.min(done.saturating_add(subject.batch_size(done)));
                done = batch.end;
                Some(batch).filter(|batch| !batch.is_empty())
            };
            let mut batches = std::mem::take(&mut unfinished);
            batches.extend(std::iter::from_fn(next_batch).take(batches_a_round - batches.len()));
            let (results, after) = (examine_all(&batches), start.elapsed());
            let cut_short = results.iter().any(Option::is_none);
            for (batch, examined) in batches.iter().zip(results) {
                let Some(examined) = examined else { continue };
                coverage.absorb(examined.coverage);
                let rest = examined.resume.map(|place| batch.start + place as u64..batch.end);
                unfinished.extend(rest.filter(|rest| !rest.is_empty()));
                for suspect in examined.suspects {
                    let count = failures.entry(suspect.failure.verdict).or_default();
                    let index = self.shard.case(batch.start + suspect.place as u64);
                    if *count >= ALWAYS_SHRUNK && !count.is_power_of_two() {
                        *count += 1;
                        coverage.note("failed like earlier cases, so not shrunk");
                    } else if let Some(finding) = self.investigate(subject, suspect, index, after) {
                        *count += 1;
                        if observer.found(finding, &coverage).is_break() {
                            break 'rounds End::Findings;
                        }
                    } else {
                        coverage.note("timed out once, but not when run again");
                    }
                }
                if let Some(reason) = examined.halt {
                    break 'rounds End::Halted(reason);
                }
            }
            observer.progress(&coverage);
            match () {
                () if self.interrupted() => break End::Interrupted,
                () if cut_short => break End::Time,
                () if done == total && unfinished.is_empty() => break End::Cases,
                () => {}
            }
        };
        Outcome { coverage, end }
    }

    /// Shrinks and confirms a suspect. If the shrunk input is not confirmed, the original may be.
    fn investigate<C: Shrink>(
        &self,
        subject: &impl Subject<C>,
        suspect: Suspect<C>,
        index: u64,
        after: Duration,
    ) -> Option<Finding<C>> {
        let Suspect { input, failure, .. } = suspect;
        // Every step down from a time-out costs another, and the user has waited for several already.
        let haste = if failure.verdict == Verdict::TimeLimit { 2 } else { 1 };
        let deadline = Instant::now() + self.shrink_time / haste;
        let probe = SameVerdict { campaign: self, subject, deadline, verdict: failure.verdict };
        let confirm = |Shrunk { origin, input, failure }: Shrunk<C, Failure>| {
            let failure = subject.confirm(&input, failure)?;
            Some(Finding { index, original: origin, input, failure, after })
        };
        let shrunk = (!failure.in_answer_file)
            .then(|| shrink(input.clone(), failure.clone(), &probe, deadline));
        shrunk
            .and_then(confirm)
            .or_else(|| confirm(Shrunk { origin: input.clone(), input, failure }))
    }
}

/// Accepts the inputs that fail with one verdict.
struct SameVerdict<'a, S> {
    campaign: &'a Campaign,
    subject: &'a S,
    deadline: Instant,
    verdict: Verdict,
}

impl<C, S: Subject<C>> Probe<C> for SameVerdict<'_, S> {
    type Failure = Failure;

    fn failure(&self, input: &[C]) -> Option<Failure> {
        let failure = self.subject.check(input, &mut Coverage::default()).err();
        failure.filter(|failure| failure.verdict == self.verdict)
    }

    fn first_failing(&self, cases: &[C]) -> Option<(usize, Failure)> {
        self.subject.first_failing(cases, self.verdict, self.deadline)
    }

    fn unrelated(&self) -> Vec<C> {
        self.subject.small_cases()
    }

    fn interrupted(&self) -> bool {
        self.campaign.interrupted()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_every_case_once() {
        for (cases, count) in [(10, 3), (2, 5), (9, 3), (0, 2)] {
            let shards = (0..count).map(|index| Shard { index, count });
            let mut all: Vec<u64> = shards
                .flat_map(|shard| {
                    (0..shard.share_of(cases)).map(move |ordinal| shard.case(ordinal))
                })
                .collect();
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..cases));
        }
    }
}
