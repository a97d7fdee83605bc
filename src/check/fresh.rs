//! A solver that makes a new engine for each series, on a thread of its own.
//!
//! A thread cannot be stopped from outside. One that hangs is left behind until the process ends.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::core::{Discrepancy, Verdict};
use crate::draw::Query;
use crate::judge::{Answer, Engine, Memory, Solver, made, too_late, traced};
use crate::reference::Rules;

/// Engines keep large tables on the stack. Only what is touched is paid for.
const ENGINE_STACK: usize = 64 << 20;
/// Making an engine is no part of a call's time, unless it takes longer than this.
const START_TIME: Duration = Duration::from_secs(60);

/// Boxed, so that a check is compiled once for a game and not again for each engine.
pub struct Fresh<P, M>(Box<dyn Fn() -> io::Result<Worker<P, M>> + Sync>);

impl<P: Send + 'static, M: Send + 'static> Fresh<P, M> {
    /// `make` makes an engine: a function that answers.
    pub fn new<E: FnMut(P, Query) -> Answer<M>>(
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        Self(Box::new(move || Worker::start(Arc::clone(&make))))
    }
}

impl<R> Solver<R> for Fresh<R::Position, R::Move>
where
    R: Rules<Position: Send + 'static, Move: Send + 'static>,
{
    fn memory(&self) -> Memory {
        Memory::Fresh
    }

    fn engine(&self) -> Engine<'_, R> {
        let no_thread = |error: &mut io::Error| {
            Discrepancy::new(Verdict::OwnFault, "a thread for the engine", error.to_string())
        };
        let mut worker = self.0();
        Box::new(move |position, query| {
            worker.as_mut().map_err(no_thread)?.ask(position.clone(), query)
        })
    }
}

struct Worker<P, M> {
    /// `None` ends the thread.
    questions: Sender<Option<(P, Query)>>,
    answers: Receiver<Answer<M>>,
    /// It is `None` once a call is late, so that nothing waits for a thread that hangs.
    thread: Option<JoinHandle<()>>,
}

impl<P: Send + 'static, M: Send + 'static> Worker<P, M> {
    fn start<E: FnMut(P, Query) -> Answer<M>>(
        make: Arc<impl Fn() -> E + Send + Sync + 'static>,
    ) -> io::Result<Self> {
        let (questions, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let (is_ready, ready) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(ENGINE_STACK).spawn(move || {
            let mut engine = made(&*make);
            let _ = is_ready.send(());
            while let Ok(Some((position, query))) = inbox.recv() {
                let _ = outbox.send(match &mut engine {
                    Ok(engine) => traced(query, || engine(position, query)),
                    Err(panic) => Err(panic.clone()),
                });
            }
        })?;
        let _ = ready.recv_timeout(START_TIME);
        Ok(Self { questions, answers, thread: Some(thread) })
    }

    fn ask(&mut self, position: P, query: Query) -> Answer<M> {
        let _ = self.questions.send(Some((position, query)));
        self.answers.recv_timeout(query.patience).unwrap_or_else(|_| {
            self.thread = None;
            Err(too_late(query.patience))
        })
    }
}

/// Waits until the engine is gone, so that the next one has its memory.
impl<P, M> Drop for Worker<P, M> {
    fn drop(&mut self) {
        let _ = self.questions.send(None);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
