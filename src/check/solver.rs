//! What answers the questions. It judges nothing.

use std::time::{Duration, Instant};

use super::query::Query;
use super::walk::SourceLine;
use crate::campaign::{Discrepancy, Reply, Traced, Verdict, catching};
use crate::columns::seconds;
use crate::reference::Rules;

/// A reply, or how the solver failed to give one.
pub type Answer<M> = Result<Reply<M>, Discrepancy>;

/// What a solver remembers of earlier calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    /// Only those to the same engine.
    Fresh,
    /// Perhaps all of them: there is one engine, and no way to make another.
    Kept,
}

pub trait Solver<R: Rules> {
    fn memory(&self) -> Memory;

    /// An engine, as fresh as can be had. It is told how long each call may take.
    fn engine(&self) -> impl FnMut(&R::Position, Query, Duration) -> Answer<R::Move>;

    /// Starts the process that would search this position again, if that can be done.
    fn start_anew(&self, _: &R::Position) -> bool {
        false
    }

    /// Does some work, and gives the lines that the solver ran in its searches of this position.
    fn watching<T>(&self, _: &R::Position, work: impl FnOnce() -> T) -> (T, Vec<SourceLine>) {
        (work(), Vec::new())
    }
}

/// Calls a search on this thread. Its reply gets its trace and its time, and a panic is its answer.
pub fn traced<M>(query: Query, search: impl FnOnce() -> Answer<M>) -> Answer<M> {
    let begun = Instant::now();
    let (answer, trace) = Traced::of(query.traced_nodes, search);
    let mut reply = answer??;
    (reply.trace, reply.time) = (trace, begun.elapsed());
    Ok(reply)
}

/// Makes an engine. If that panics, the error is the answer to each of its calls.
pub fn made<E>(make: impl FnOnce() -> E) -> Result<E, Discrepancy> {
    catching(make).map_err(|panic| panic.noting("it could not be made"))
}

pub fn too_late(patience: Duration) -> Discrepancy {
    let actual = format!("none within {}", seconds(patience.as_secs_f64()));
    Discrepancy::new(Verdict::TimeLimit, "an answer", actual)
}
