//! Feeds cases to a subject, and has what fails looked into.

use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{
    Cases, Confirmation, Coverage, Event, Failing, Observer, Queue, QueueState, Rerun, Schedule,
    Shrink, Subject, Suspect,
};
use crate::core::{Budget, Reason, Shard, Stopped, Verdict};

/// One bug fails many cases. So after this many with one verdict, a failure is shrunk only each
/// time that their number has doubled.
const ALWAYS_SHRUNK: u64 = 8;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// What the coverage calls a stall that is no finding.
pub const LONE_TIME_OUT: &str = "timed out, but not when run again";

/// As much as a main thread usually has.
pub const STACK_BYTES: usize = 8 << 20;

/// Why a campaign ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// Every case was tried.
    #[default]
    Cases,
    Time,
    /// The observer had seen enough.
    Findings,
    Interrupted,
    /// The subject could not be tested, for this reason.
    Halted(Reason),
}

/// What a campaign covered.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub coverage: Coverage,
    pub end: End,
}

/// Which cases to try, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Campaign<'a> {
    /// The cases have the indices below this.
    pub cases: u64,
    pub shard: Shard,
    /// The work on cases is broken off after this long. A failure seen by then is still looked into.
    pub time: Option<Duration>,
    /// It goes on for up to this much longer while the subject [is short](Subject::is_short).
    pub overtime: Duration,
    /// The time for shrinking each finding.
    pub shrink_time: Duration,
    /// Carries the flag that interrupts the campaign.
    pub stop: Budget<'a>,
}

impl Campaign<'_> {
    /// Every case with an index below `cases`.
    pub fn of(cases: u64) -> Self {
        Self {
            cases,
            shard: Shard::WHOLE,
            time: None,
            overtime: Duration::ZERO,
            shrink_time: SHRINK_TIME,
            stop: Budget::UNLIMITED,
        }
    }

    fn queue<C>(&self, cases: &dyn Cases<C>) -> Queue<'_, C> {
        let schedule = Schedule::new(self.cases, self.shard, self.time, cases.has_lanes());
        let time = self.time.unwrap_or(Duration::MAX);
        let longest = time.saturating_add(self.overtime);
        Queue::new(schedule, self.stop.ending_in(time), self.stop.ending_in(longest))
    }

    /// Runs on this thread.
    pub fn run<C: Shrink>(
        &self,
        cases: &dyn Cases<C>,
        subject: &dyn Subject<C>,
        observer: &mut dyn Observer<C>,
    ) -> Summary {
        let queue = self.queue(cases);
        Run::new(self, &queue, subject, observer, 1)
            .drive(&|_, progress| queue.work(cases, subject, progress))
    }

    /// Runs on `jobs` threads, this one among them. Each of the others calls `helper`, which must set
    /// the queue to work on the same cases and the same subject.
    pub fn run_in_parallel<C: Shrink + Send>(
        &self,
        jobs: usize,
        cases: &dyn Cases<C>,
        subject: &dyn Subject<C>,
        helper: &(dyn Fn(&Queue<C>) + Sync),
        observer: &mut dyn Observer<C>,
    ) -> Summary {
        let queue = self.queue(cases);
        let run = Run::new(self, &queue, subject, observer, jobs);
        run.drive(&|jobs, progress| {
            thread::scope(|scope| {
                for _ in 1..jobs {
                    // If no more threads can be had, the others do the work.
                    let work = || helper(&queue);
                    let _ =
                        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
                }
                queue.work(cases, subject, progress);
            });
        })
    }
}

/// Sets some number of jobs to work on the queue, and tells of their progress.
type Work<'a> = dyn Fn(usize, &mut dyn FnMut(&Coverage)) + 'a;

/// A campaign under way. It takes turns: the jobs judge batches until one is amiss, and then this
/// thread looks into that while nothing else runs.
struct Run<'a, C> {
    campaign: &'a Campaign<'a>,
    queue: &'a Queue<'a, C>,
    subject: &'a dyn Subject<C>,
    observer: &'a mut dyn Observer<C>,
    jobs: usize,
    failures: FxHashMap<Verdict, u64>,
}

impl<'a, C: Shrink> Run<'a, C> {
    fn new(
        campaign: &'a Campaign<'a>,
        queue: &'a Queue<'a, C>,
        subject: &'a dyn Subject<C>,
        observer: &'a mut dyn Observer<C>,
        jobs: usize,
    ) -> Self {
        Self { campaign, queue, subject, observer, jobs, failures: FxHashMap::default() }
    }

    fn drive(mut self, work: &Work) -> Summary {
        let end = loop {
            let before = self.queue.state().issued;
            work(self.jobs, &mut |so_far| self.observer.progress(so_far));
            let mut state = self.queue.state();
            let overlapped = self.jobs > 1 && state.issued > before + 1;
            let paused = Instant::now();
            if let ControlFlow::Break(end) = self.read_all(&mut state, overlapped) {
                break end;
            }
            state.schedule.postpone(paused.elapsed());
            match self.queue.budget(self.subject, &state).check() {
                Err(Stopped::Interrupted) => break End::Interrupted,
                _ if state.schedule.is_done() => break End::Cases,
                Err(_) => break End::Time,
                Ok(()) => state.first_amiss = None,
            }
        };
        Summary { coverage: std::mem::take(&mut self.queue.state().coverage), end }
    }

    /// Reads the batches that are in. `overlapped` says that some may have run at the same time.
    fn read_all(&mut self, state: &mut QueueState<C>, overlapped: bool) -> ControlFlow<End> {
        let after = self.queue.start.elapsed();
        while let Some((batch, examined)) = state.read_next() {
            for suspect in examined.suspects {
                let index = batch.indices[suspect.place];
                if let Some(finding) = self.look_into(suspect, overlapped, state) {
                    let finding = Failing { index, after, ..finding };
                    self.observer.found(finding, &state.coverage).map_break(|()| End::Findings)?;
                }
            }
            if let Some(suspect) = examined.unsettled {
                self.observer.notice(Event::Unconfirmed(&suspect));
            }
            if let Some(reason) = examined.halt {
                return ControlFlow::Break(End::Halted(reason));
            }
        }
        ControlFlow::Continue(())
    }

    fn look_into(
        &mut self,
        suspect: Suspect<C>,
        overlapped: bool,
        state: &mut QueueState<C>,
    ) -> Option<Failing<C>> {
        let verdict = suspect.failure.verdict;
        if self.subject.is_known(verdict) {
            return None;
        }
        let is_late = self.queue.budget(self.subject, state).check().is_err();
        if let Some(count) = self.failures.get_mut(&verdict)
            && (is_late || (*count >= ALWAYS_SHRUNK && !count.is_power_of_two()))
        {
            *count += 1;
            state.coverage.note("failed like earlier cases, so not shrunk");
            return None;
        }
        let confirmation = Confirmation {
            subject: self.subject,
            budget: self.campaign.stop,
            shrink_time: self.campaign.shrink_time,
        };
        let finding = match confirmation.of(&suspect, self.observer) {
            Rerun::Failed(finding) => finding,
            Rerun::Stopped => {
                self.observer.notice(Event::Unconfirmed(&suspect));
                return None;
            }
            Rerun::Passed if overlapped => {
                state.coverage.note("failed beside other runs, but not alone");
                if std::mem::replace(&mut self.jobs, 1) > 1 {
                    self.observer.notice(Event::OneJob(verdict));
                }
                // With many jobs, to confirm each of the other failures would take far past the time.
                state.redo_failed();
                return None;
            }
            Rerun::Passed if verdict == Verdict::TimeLimit => {
                state.coverage.note(LONE_TIME_OUT);
                return None;
            }
            // With no other run beside it, only the subject itself can have failed.
            Rerun::Passed => Failing::as_seen(suspect.input, suspect.failure.unsteady()),
        };
        *self.failures.entry(finding.failure.verdict).or_default() += 1;
        Some(finding)
    }
}
