//! What a user says of their search, and the check that follows from it.

use std::path::PathBuf;
use std::time::Duration;

use super::wire::Hello;
use crate::campaign::Shard;
use crate::check::dialect::Dialect;
use crate::check::settings::{CASES, Effort, Settings};
use crate::check::walk::Scope;
use crate::game::Side;
use crate::number::Number;
use crate::reference::NO_LIMIT;
use crate::search::Budget;

/// With the time to start and to end, a default check takes about ten seconds.
const TIME: Duration = Duration::from_secs(9);
/// One that then lacks what a pass needs carries on, for two minutes in all.
const OVERTIME: Duration = Duration::from_secs(110);
/// As many cases as any time allows.
const ENDLESS_CASES: u64 = 1 << 40;

/// What uses up depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counts {
    #[default]
    Moves,
    /// A change of side.
    Turns,
    /// A return to max.
    Rounds,
    /// The moves of the players, and not those of chance.
    Decisions,
    /// The same, but the dice that follow a move are rolled before the search stops.
    MovesWithRolls,
}

impl Counts {
    pub const ALL: [Self; 5] =
        [Self::Moves, Self::Turns, Self::Rounds, Self::Decisions, Self::MovesWithRolls];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Turns => "turns",
            Self::Rounds => "rounds",
            Self::Decisions => "decisions",
            Self::MovesWithRolls => "moves-with-rolls",
        }
    }
}

/// What the user's rules are held against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    TicTacToe,
    ConnectFour,
    /// A second game in the client.
    Other,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
    pub jobs: usize,
    /// The depth that the search is told.
    pub depth: Option<u32>,
    /// How much further it looks than that.
    pub extra_depth: i32,
    pub counts: Counts,
    pub negamax: bool,
    pub side: Option<Side>,
    /// The score that the search lessens by its distance from the root.
    pub wins_from_root: Option<Number>,
    pub windows: bool,
    pub fastest: bool,
    pub tolerance: Option<f64>,
    pub rules: Option<Model>,
    /// For a check: the one variant to check, by its row's name.
    pub variant: Option<String>,
    /// For gains: how many positions to measure, and the report to hold them against.
    pub positions: Option<u64>,
    pub baseline: Option<PathBuf>,
    /// The most nodes that the reference spends on a position.
    pub budget: Option<u64>,
    /// The limit on one search.
    pub timeout: Option<Duration>,
    /// The only questions to ask, as a finding printed them.
    pub replay: Option<String>,
    /// For trying edits to a wrong search, if its client can.
    pub fix_time: Duration,
    pub dialect: Dialect,
    /// Carries the flag that interrupts the check.
    pub stop: Budget<'static>,
}

impl Options {
    /// How far the reference looks.
    fn reach(&self) -> u32 {
        self.depth.map_or(NO_LIMIT, |depth| depth.saturating_add_signed(self.extra_depth))
    }

    pub(super) fn settings(&self) -> Settings {
        let (cases, time, overtime) = match (self.cases, self.time) {
            (None, None) => (CASES, Some(TIME), OVERTIME),
            (cases, time) => (cases.unwrap_or(ENDLESS_CASES), time, Duration::ZERO),
        };
        Settings {
            seed: self.seed,
            cases,
            positions: self.positions,
            baseline: self.baseline.clone(),
            shard: self.shard,
            depth: self.reach(),
            extra_depth: self.extra_depth,
            nodes: self.budget,
            windows: self.windows,
            negamax: self.negamax,
            fastest: self.fastest,
            tolerance: self.tolerance,
            time: time.filter(|_| self.replay.is_none()),
            overtime,
            timeout: self.timeout,
            stop: self.stop,
            threads: Some(self.jobs),
            replay: self.replay.clone(),
            effort: Effort::REMOTE,
            dialect: self.dialect,
            ..Settings::DEFAULT
        }
    }

    pub(super) fn scope(&self, hello: Hello) -> Scope {
        let is_depth_fixed = hello.is_depth_fixed && self.depth.is_some();
        let least_depth = match self.depth {
            Some(_) if is_depth_fixed => self.reach(),
            Some(_) => 1 + self.extra_depth.max(0).unsigned_abs(),
            None => 1,
        };
        Scope { side: self.side, least_depth, is_depth_fixed }
    }

    /// Whether the search looks at least one move ahead.
    pub fn has_depth_left(&self) -> bool {
        self.reach() > 0
    }
}
