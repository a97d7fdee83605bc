//! A solver that is one closure, called on the caller's thread.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use crate::core::{NO_LIMIT, seconds};
use crate::draw::{Playable, Query};
use crate::judge::{Answer, Engine, Memory, Solver, traced};

/// A call that has begun, or `None` once it has ended.
type Pending = Option<(String, Query)>;

pub struct Kept<'a, R: Playable> {
    rules: &'a R,
    search: RefCell<Engine<'a, R>>,
    watcher: Sender<Pending>,
}

impl<'a, R: Playable> Kept<'a, R> {
    pub fn new(
        rules: &'a R,
        search: impl FnMut(&R::Position, Query) -> Answer<R::Move> + 'a,
    ) -> Self {
        let (watcher, calls) = mpsc::channel();
        // Without threads the check is the same, but for the warning.
        let _ = thread::Builder::new().spawn(move || watch(&calls));
        Self { rules, search: RefCell::new(Box::new(search)), watcher }
    }
}

/// Names the position of a call that is overdue. This is the one place where the library prints:
/// a closure that hangs holds the caller's thread, so nothing can be returned.
fn watch(calls: &Receiver<Pending>) {
    for (position, Query { depth, alpha, beta, patience, .. }) in calls.iter().flatten() {
        if calls.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            let depth =
                if depth == NO_LIMIT { String::new() } else { format!("depth {depth} and ") };
            // Unlike `eprintln!`, this is not held back until a test ends.
            let _ = writeln!(
                io::stderr(),
                "prunecheck: the solver has not answered in {}. `Check::run_fresh` can stop waiting. It was given {depth}the window ({alpha}, {beta}) at\n{position}",
                seconds(patience.as_secs_f64())
            );
        }
    }
}

impl<R: Playable> Solver<R> for Kept<'_, R> {
    fn memory(&self) -> Memory {
        Memory::Kept
    }

    fn engine(&self) -> Engine<'_, R> {
        Box::new(|position, query| {
            let _ = self.watcher.send(Some((self.rules.show(position), query)));
            let answer = traced(query, || self.search.borrow_mut()(position, query));
            let _ = self.watcher.send(None);
            answer
        })
    }
}
