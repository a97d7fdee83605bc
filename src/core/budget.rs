//! Limits on a search, and the meter that enforces them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Bounds, Progress, Stats};

/// The longest line that any solver follows. It keeps an endless game from overflowing the stack.
pub const MAX_PLIES: usize = 500;

/// Reading the clock costs as much as several nodes, so it is read this rarely.
const NODES_BETWEEN_LOOKS: u64 = 4096;

/// How much a search may spend before it gives up. It may borrow a flag that stops the search.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    nodes: u64,
    time: Option<Duration>,
    /// Unlike `time`, it does not start again with each search.
    deadline: Option<Instant>,
    stop: Option<&'a AtomicBool>,
    progress: Option<&'a Progress>,
}

impl Budget<'_> {
    /// No limit.
    pub const UNLIMITED: Self = Self::nodes(u64::MAX);

    /// At most this many nodes, the root included.
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, time: None, deadline: None, stop: None, progress: None }
    }

    pub(crate) const fn node_limit(self) -> u64 {
        self.nodes
    }

    /// The same but for the nodes.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Also at most this long.
    #[must_use]
    pub const fn within(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Also only until `stop` is raised.
    ///
    /// ```
    #[doc = use_coins!()]
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use prunecheck::{Budget, Stopped, minimax};
    ///
    /// let stop = AtomicBool::new(false);
    /// let budget = Budget::UNLIMITED.until(&stop);
    /// stop.store(true, Ordering::Relaxed);
    /// assert_eq!(minimax(&Coins::default(), budget), Err(Stopped::Interrupted));
    /// ```
    #[must_use]
    pub const fn until(self, stop: &AtomicBool) -> Budget<'_> {
        let Self { nodes, time, deadline, .. } = self;
        Budget { nodes, time, deadline, stop: Some(stop), progress: None }
    }

    /// Also only until this long from now, however many searches share it.
    #[doc(hidden)]
    #[must_use]
    pub fn ending_in(self, time: Duration) -> Self {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Self { deadline, ..self }
    }

    /// The time until the deadline.
    #[doc(hidden)]
    pub fn time_left(self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    /// Fails once the flag is raised or the deadline has passed.
    #[doc(hidden)]
    pub fn check(self) -> Result<(), Stopped> {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            Err(Stopped::Interrupted)
        } else if self.time_left().is_zero() {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::UNLIMITED
    }
}

impl<'a> Budget<'a> {
    /// Has searches tell how far they have got. Call it after [`until`](Self::until).
    #[doc(hidden)]
    #[must_use]
    pub const fn watched(self, progress: &'a Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

/// Why a search ended without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The nodes of the [`Budget`] ran out.
    #[error("the node limit was hit")]
    Nodes,
    /// The time of the [`Budget`] ran out.
    #[error("the time limit was hit")]
    Time,
    /// The flag given to [`Budget::until`] was raised.
    #[error("the search was interrupted")]
    Interrupted,
    /// A line of play is over 500 moves long. Put such a game in [`Limited`](crate::Limited).
    #[error("a line of play is over {MAX_PLIES} moves long")]
    Depth,
}

/// Counts a search's work against its budget.
#[derive(Debug)]
pub struct Meter<'a> {
    /// The work so far.
    pub stats: Stats,
    budget: Budget<'a>,
    next_look: u64,
}

impl<'a> Meter<'a> {
    /// Starts the budget's clock.
    pub fn new(budget: Budget<'a>) -> Self {
        let budget = budget.time.map_or(budget, |time| budget.ending_in(time));
        Self { stats: Stats::default(), budget, next_look: 0 }
    }

    /// A meter for another thread of the same search, with what is left of the budget.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(self.budget.with_nodes(self.budget.nodes.saturating_sub(self.stats.nodes)))
    }

    /// Counts a node that lies `ply` moves below the root, unless that would pass a limit.
    #[inline]
    pub fn visit(&mut self, ply: usize) -> Result<(), Stopped> {
        if ply > MAX_PLIES {
            return Err(Stopped::Depth);
        }
        if self.stats.nodes >= self.next_look {
            self.look()?;
        }
        self.stats.nodes += 1;
        Ok(())
    }

    /// Looks at the clock now, for a search whose nodes are slow.
    pub(crate) fn check(&self) -> Result<(), Stopped> {
        self.budget.check()
    }

    /// Tells whoever watches what is known of the root.
    pub(crate) fn narrow(&self, known: Bounds) {
        self.budget.progress.inspect(|progress| progress.set_known(known));
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        if self.stats.nodes >= self.budget.nodes {
            return Err(Stopped::Nodes);
        }
        self.budget.check()?;
        if let Some(progress) = self.budget.progress.filter(|_| self.stats.nodes > 0) {
            progress.add_nodes(NODES_BETWEEN_LOOKS);
        }
        self.next_look = self.budget.nodes.min(self.stats.nodes + NODES_BETWEEN_LOOKS);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_allows_exactly_its_nodes() {
        let mut meter = Meter::new(Budget::nodes(5000));
        assert!((0..5000).all(|_| meter.visit(0).is_ok()));
        assert_eq!(meter.visit(0), Err(Stopped::Nodes));
    }

    #[test]
    fn each_limit_names_itself() {
        let stop = AtomicBool::new(false);
        assert_eq!(
            Meter::new(Budget::UNLIMITED.within(Duration::ZERO)).visit(0),
            Err(Stopped::Time)
        );
        let mut meter = Meter::new(Budget::UNLIMITED.within(Duration::MAX).until(&stop));
        assert_eq!(meter.visit(MAX_PLIES), Ok(()));
        assert_eq!(meter.visit(MAX_PLIES + 1), Err(Stopped::Depth));
        stop.store(true, Ordering::Relaxed);
        assert_eq!((0..5000).try_for_each(|_| meter.visit(0)), Err(Stopped::Interrupted));
    }
}
