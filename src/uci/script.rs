//! The commands that a GUI sends, as data.

use std::fmt::{self, Display};
use std::time::Duration;

use cozy_chess::Color;

use super::{Abilities, Root};

/// Searches for one process to make in turn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(pub Vec<Search>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    pub prelude: Prelude,
    pub root: Root,
    pub limit: Limit,
    /// `stop` is sent if there is no answer by then.
    pub stop_after: Option<Duration>,
}

/// What is sent before `position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prelude {
    Nothing,
    /// `isready`, and a wait for its reply.
    Ready,
    /// `ucinewgame`, and then the same.
    NewGame,
}

/// What follows `go`. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Depth(u64),
    Nodes(u64),
    MoveTime(u64),
    Clock(Clock),
    Infinite,
}

/// Each pair has White's and then Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub left: [u64; 2],
    pub increments: Option<[u64; 2]>,
    pub moves_to_go: Option<u64>,
}

impl Limit {
    /// The same time for both sides, in the form that the most engines read.
    pub const fn clock(left: u64) -> Self {
        Self::Clock(Clock { left: [left; 2], increments: Some([0; 2]), moves_to_go: None })
    }

    /// A search that has no limit must be stopped, and may be at once.
    pub fn least_stop(self) -> Option<Duration> {
        (self == Self::Infinite).then_some(Duration::ZERO)
    }

    /// The most time that it gives a side.
    pub fn time(self, side: Color) -> Duration {
        Duration::from_millis(match self {
            Self::MoveTime(time) => time,
            Self::Clock(clock) => clock.left[side as usize],
            _ => 0,
        })
    }
}

impl Search {
    /// The first of a game.
    pub fn new(root: Root, limit: Limit) -> Self {
        Self { prelude: Prelude::NewGame, root, limit, stop_after: limit.least_stop() }
    }

    /// Whether the clock has a say in where it ends.
    pub fn is_timed(&self) -> bool {
        !matches!(self.limit, Limit::Depth(_) | Limit::Nodes(_))
    }
}

impl Script {
    /// With a `stop` for each search to a depth that goes on too long, if the engine has one.
    pub fn stoppable(mut self, abilities: &Abilities) -> Self {
        for search in self.0.iter_mut().filter(|it| matches!(it.limit, Limit::Depth(_))) {
            search.stop_after =
                search.stop_after.or(abilities.can_stop.then_some(abilities.patience));
        }
        self
    }

    pub fn last(&self) -> &Search {
        self.0.last().expect("a script has a search")
    }

    pub fn is_timed(&self) -> bool {
        self.0.iter().any(Search::is_timed)
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Depth(depth) => write!(f, "go depth {depth}"),
            Self::Nodes(nodes) => write!(f, "go nodes {nodes}"),
            Self::MoveTime(time) => write!(f, "go movetime {time}"),
            Self::Infinite => f.write_str("go infinite"),
            Self::Clock(Clock { left: [white, black], increments, moves_to_go }) => {
                write!(f, "go wtime {white} btime {black}")?;
                if let Some([white, black]) = increments {
                    write!(f, " winc {white} binc {black}")?;
                }
                moves_to_go.map_or(Ok(()), |moves| write!(f, " movestogo {moves}"))
            }
        }
    }
}
