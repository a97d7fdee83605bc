//! Solves a file's cases on every thread, while the rest of it is still being read.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

use prunecheck::internal::contest::{AnyCase, AnySolver, Layout, SolverKind, write_outcomes};
use prunecheck::internal::core::{Budget, Stopped, locked};
use prunecheck::internal::games::GameId;
use prunecheck::internal::search::SpareCores;

use crate::{Activity, CliResult, Input, Status, signals, watching};

/// Once this much of the file is waiting, the reader helps to solve it. That bounds the memory.
const MOST_BYTES_AHEAD: u64 = 8 << 20;
/// A chunk has one case for every `CHUNK_SHARE` that came before it, up to a limit.
const CHUNK_SHARE: usize = 256;
const LARGEST_CHUNK: usize = 256;

pub struct Answers {
    /// What the judge expects, up to the first case that hit a limit.
    pub answers: String,
    pub answered: usize,
    pub stopped: Option<Stopped>,
    /// The place of each case for which the file gives a different answer.
    pub disputed: Vec<usize>,
}

/// Cases that one thread solves in a row.
struct Chunk {
    first: usize,
    cases: Vec<AnyCase>,
    /// How much of the file had been read.
    bytes: u64,
}

/// What became of a chunk.
#[derive(Default)]
struct Done {
    first: usize,
    /// A line for each case.
    outcomes: String,
    stopped: Option<Stopped>,
    disputed: Vec<usize>,
}

/// What the threads share.
struct Shared<'a> {
    game: GameId,
    kind: SolverKind,
    budget: Budget<'a>,
    /// Counts the threads that have run out of cases, if they may then help with the others'.
    spare: SpareCores,
    may_help: bool,
    /// One for every thread.
    activities: &'a [Activity],
    queue: Mutex<Receiver<Chunk>>,
    bytes_taken: AtomicU64,
    /// The earliest case that hit a limit. Later ones are not started.
    gave_up_at: AtomicUsize,
    done: Mutex<Vec<Done>>,
}

/// `budget` is for each case, and must end at a signal. That flag is raised if the file turns out
/// bad, so that it is refused whatever its first cases take.
pub fn solve_file(
    game: GameId,
    input: &mut Input,
    kind: SolverKind,
    budget: Budget,
    may_help: bool,
) -> CliResult<Answers> {
    let activities = Vec::from_iter((0..rayon::current_num_threads()).map(|_| Activity::default()));
    let (sender, queue) = mpsc::channel();
    let shared = Shared {
        game,
        kind,
        budget,
        spare: SpareCores::new(0),
        may_help,
        activities: &activities,
        queue: Mutex::new(queue),
        bytes_taken: AtomicU64::new(0),
        gave_up_at: AtomicUsize::new(usize::MAX),
        done: Mutex::default(),
    };
    let read = watching(&activities, || {
        rayon::in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| shared.work());
            let read = shared.hand_out(input, sender);
            read.inspect_err(|error| {
                _ = signals::stop().fetch_or(error.status != Status::NoVerdict, Relaxed)
            })
        })
    });
    match read {
        Ok(layout) => Ok(shared.gather(&layout)),
        // Only a plain file is solved before it is read to its end.
        Err(failure) if failure.status == Status::NoVerdict => {
            let solved = shared.gather(&Layout::Plain);
            Ok(Answers { stopped: solved.stopped.or(budget.check().err()), ..solved })
        }
        Err(failure) => Err(failure),
    }
}

impl Shared<'_> {
    /// Chunks start at one case, so that a hard one holds nobody else up, and grow with the file.
    fn hand_out(&self, input: &mut Input, sender: mpsc::Sender<Chunk>) -> CliResult<Layout> {
        let (mut first, mut cases) = (0, Vec::new());
        let mut send = |cases: Vec<AnyCase>, bytes| {
            let chunk = Chunk { first, cases, bytes };
            first += chunk.cases.len();
            sender.send(chunk).expect("the queue outlives the reading");
            (first / CHUNK_SHARE).clamp(1, LARGEST_CHUNK)
        };
        let (mut size, mut solver) = (1, self.game.any().solver(self.kind));
        let read = input.each_case(self.game, self.budget, &mut |case, bytes| {
            cases.push(case);
            if cases.len() == size {
                size = send(std::mem::replace(&mut cases, Vec::with_capacity(size)), bytes);
                self.keep_up(&mut solver, bytes);
            }
        });
        send(cases, 0);
        read
    }

    /// The reader solves chunks itself while it is too far ahead.
    fn keep_up(&self, solver: &mut AnySolver, bytes_read: u64) {
        // A thread that waits for work holds the lock, and then there is none to help with.
        let take = || self.queue.try_lock().ok()?.try_recv().ok();
        while bytes_read - self.bytes_taken.load(Relaxed) > MOST_BYTES_AHEAD
            && let Some(chunk) = take()
        {
            self.solve(solver, chunk);
        }
    }

    fn work(&self) {
        let take = || locked(&self.queue).recv().ok();
        let mut solver = self.game.any().solver_on(self.kind, self.spare.clone());
        std::iter::from_fn(take).for_each(|chunk| self.solve(&mut solver, chunk));
        self.spare.add(self.may_help.into());
    }

    fn solve(&self, solver: &mut AnySolver, Chunk { first, cases, bytes }: Chunk) {
        self.bytes_taken.fetch_max(bytes, Relaxed);
        if first > self.gave_up_at.load(Relaxed) {
            return;
        }
        let activity = &self.activities[rayon::current_thread_index().unwrap_or_default()];
        let mut done = Done { first, ..Done::default() };
        for (place, case) in (first..).zip(&cases) {
            match activity.at(place, |progress| solver(case, self.budget.watched(progress))) {
                Ok(value) => {
                    done.outcomes.extend([&case.outcome(value), "\n"]);
                    let differs = |stated| case.printed(stated) != value;
                    done.disputed.extend(case.stated().is_some_and(differs).then_some(place));
                }
                Err(stopped) => {
                    self.gave_up_at.fetch_min(place, Relaxed);
                    done.stopped = Some(stopped);
                    break;
                }
            }
        }
        locked(&self.done).push(done);
    }

    fn gather(&self, layout: &Layout) -> Answers {
        let mut done = locked(&self.done);
        done.sort_unstable_by_key(|done| done.first);
        let gave_up_at = self.gave_up_at.load(Relaxed);
        done.retain(|done| done.first <= gave_up_at);
        let outcomes = || done.iter().flat_map(|done| done.outcomes.split_terminator('\n'));
        Answers {
            answers: write_outcomes(self.game.any(), layout, outcomes()),
            answered: outcomes().count(),
            stopped: done.iter().find_map(|done| done.stopped),
            disputed: done.iter().flat_map(|done| &done.disputed).copied().collect(),
        }
    }
}
