//! Shows how far some long searches have got.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use prunecheck::internal::core::{Bounds, Progress, grouped};

use crate::console;

const REFRESH: Duration = Duration::from_millis(500);

/// What one thread is doing. It has cache lines of its own, since it is written for every case.
#[derive(Debug, Default)]
#[repr(align(128))]
pub struct Activity {
    /// From 1, or 0 between cases.
    case: AtomicUsize,
    progress: Progress,
}

impl Activity {
    /// Does the work on the case at this place.
    pub fn at<T>(&self, place: usize, work: impl FnOnce(&Progress) -> T) -> T {
        self.case.store(place + 1, Relaxed);
        let result = work(&self.progress);
        self.case.store(0, Relaxed);
        result
    }
}

/// Does some work, and meanwhile keeps a line about the threads up to date.
pub fn watching<T>(threads: &[Activity], work: impl FnOnce() -> T) -> T {
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // The work does not need the line, so it goes on if there is no thread to spare.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let begun = Instant::now();
            while ended.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let seconds = begun.elapsed().as_secs();
                line(threads).inspect(|line| console::activity(&format!("{seconds}s {line}")));
            }
            console::end_progress();
        });
        let _until_the_end = working;
        work()
    })
}

/// About the earliest case that is being solved.
fn line(threads: &[Activity]) -> Option<String> {
    let busy = threads.iter().map(|thread| (thread.case.load(Relaxed), thread));
    let (case, thread) = busy.filter(|&(case, _)| case > 0).min_by_key(|&(case, _)| case)?;
    let nodes = threads.iter().map(|thread| thread.progress.nodes()).sum();
    let Bounds { lower, upper } = thread.progress.known().unwrap_or(Bounds::NONE);
    let known = match (lower > Bounds::NONE.lower, upper < Bounds::NONE.upper) {
        (true, true) => format!(", worth {lower} to {upper} to the side to move"),
        (true, false) => format!(", worth at least {lower} to the side to move"),
        (false, true) => format!(", worth at most {upper} to the side to move"),
        (false, false) => String::new(),
    };
    Some(format!("{} nodes; case {}{known}", grouped(nodes), grouped(case as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use prunecheck::internal::cases::{Case, Tuned};
    use prunecheck::internal::core::{Budget, Window};
    use prunecheck::internal::games::ConnectFour;

    #[test]
    fn the_line_tells_what_is_proved_of_the_earliest_case() {
        let threads = [Activity::default(), Activity::default()];
        let empty = ConnectFour::default().position();
        let told = threads[1].at(2, |progress| {
            let budget = Budget::nodes(200_000).watched(progress);
            assert!(Tuned::<ConnectFour>::default().value(&empty, Window::FULL, budget).is_err());
            threads[0].at(5, |_| line(&threads)).unwrap()
        });
        assert!(told.starts_with("19") && told.contains(" nodes; case 3, worth -1"), "{told}");
        assert_eq!(line(&threads), None);
    }
}
