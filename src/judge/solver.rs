//! What answers the questions. It judges nothing.

use std::time::{Duration, Instant};

use super::{Marker, Mending, Sight};
use crate::campaign::{Reply, Traced, catching};
use crate::core::{Budget, Discrepancy, Fix, Verdict, seconds};
use crate::draw::{Calling, Query, Question, Setup, SourceLine};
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

/// One instance of a solver, with whatever it remembers.
pub type Engine<'a, R> =
    Box<dyn FnMut(&<R as Rules>::Position, Query) -> Answer<<R as Rules>::Move> + 'a>;

pub trait Solver<R: Rules> {
    fn memory(&self) -> Memory;

    /// An engine, as fresh as can be had.
    fn engine(&self) -> Engine<'_, R>;

    /// Whether it has said that it reports its nodes.
    fn is_traced(&self) -> bool {
        false
    }

    /// Starts the process that would search this position again, if that can be done.
    fn start_anew(&self, _: &R::Position) -> bool {
        false
    }

    /// Does some work, and gives the lines that the solver ran in its searches of this position.
    fn watching(&self, _: &R::Position, work: &mut dyn FnMut()) -> Vec<SourceLine> {
        work();
        Vec::new()
    }

    /// Does some work that will need the truths of these questions, in this order. It may have
    /// them found on other cores meanwhile.
    fn solving_ahead(&self, _: Setup<R>, _: Vec<&Question<R>>, _: Budget, work: &mut dyn FnMut()) {
        work();
    }

    /// Has a fresh engine search a position while it is watched, if that can be done.
    fn sight(&self, _: &R::Position, _: Query) -> Option<Sight<R::Move>> {
        None
    }

    /// Tries small edits to its source, if that can be done.
    fn mend(&self, _: Mending, _: &mut dyn Marker) -> Option<Fix> {
        None
    }

    /// The other ways to call it that fit its results so far.
    fn callings(&self) -> Vec<Calling> {
        Vec::new()
    }

    /// From now on it is called in that way, or as the user said.
    fn call_as(&self, _: Option<&Calling>) {}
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

/// Boxed, so that a check is compiled once for a game and not again for each engine.
pub type LocalEngine<'a, P, M> = Box<dyn FnMut(&P, Query) -> Reply<M> + 'a>;

/// Makes a new engine for each series, on the caller's thread: a thread would cost more than most
/// cases do, and a fuzzer has its own limit for a hang.
pub struct Local<'a, P, M>(pub &'a dyn Fn() -> LocalEngine<'a, P, M>);

impl<R: Rules> Solver<R> for Local<'_, R::Position, R::Move> {
    fn memory(&self) -> Memory {
        Memory::Fresh
    }

    fn engine(&self) -> Engine<'_, R> {
        let mut engine = made(self.0);
        Box::new(move |position, query| {
            let engine = engine.as_mut().map_err(|panic| panic.clone())?;
            traced(query, || Ok(engine(position, query)))
        })
    }
}
