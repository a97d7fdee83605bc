//! The choices of a check that do not depend on its game.

use std::time::Duration;

use super::dialect::Dialect;
use crate::campaign::Shard;
use crate::game::Side;
use crate::reference::{Method, NO_LIMIT};
use crate::search::Budget;

pub const CASES: u64 = 1000;

/// How much work a check spends on each thing.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most nodes that naive minimax spends on a position.
    pub naive_nodes: u64,
    /// The same for plain alpha-beta, with a depth and without.
    pub full_depth_nodes: u64,
    pub whole_game_nodes: u64,
    /// Without a depth: how many large positions are drawn, and the nodes of the largest.
    pub endgames: u64,
    pub endgame_nodes: u64,
    /// A tree's size is estimated from so many positions on each level.
    pub sample: usize,
    /// A careful player looks at the replies to a move if there are at most so many.
    pub replies: usize,
    /// The moves that a tour plays for each of its questions.
    pub tour_moves: usize,
    /// A large question is asked under so many narrow windows.
    pub large_windows: usize,
    /// The most nodes for a search that gives only a note, or one piece of evidence among many.
    pub side_nodes: u64,
    /// So many nodes of each trace are judged.
    pub traced_nodes: usize,
    /// A call may take this long, and so many times as long as the reference took.
    pub patience: Duration,
    pub slowest_ratio: u32,
    /// A solver is slow once a call takes this long, and so many times as long as the reference.
    pub slow_time: Duration,
    pub slow_ratio: u32,
    pub shrink_time: Duration,
    /// For gains, whole trees are walked if they have so many nodes together.
    pub counted_nodes: u64,
}

impl Effort {
    pub const NATIVE: Self = Self {
        naive_nodes: 600_000,
        // Enough to see six or seven moves ahead in chess.
        full_depth_nodes: 20_000_000,
        whole_game_nodes: 600_000,
        endgames: 24,
        endgame_nodes: 600_000,
        sample: 24,
        replies: usize::MAX,
        tour_moves: 256,
        large_windows: 2,
        side_nodes: u64::MAX,
        traced_nodes: 2000,
        patience: Duration::from_secs(10),
        slowest_ratio: 50,
        slow_time: Duration::from_millis(500),
        slow_ratio: 100,
        shrink_time: Duration::from_secs(10),
        counted_nodes: 20_000_000,
    };

    /// A move in another process, often in Python, costs a hundred times as much.
    #[cfg(feature = "harness")]
    pub const REMOTE: Self = Self {
        naive_nodes: 30_000,
        full_depth_nodes: 2_000_000,
        whole_game_nodes: 100_000,
        endgames: 8,
        endgame_nodes: 8000,
        sample: 6,
        replies: 12,
        tour_moves: 64,
        large_windows: 1,
        side_nodes: 1000,
        traced_nodes: 100,
        patience: Duration::from_secs(5),
        slowest_ratio: 20,
        slow_time: Duration::from_secs(1),
        slow_ratio: 1,
        shrink_time: Duration::from_secs(5),
        counted_nodes: 400_000,
    };
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    pub cases: u64,
    /// How many are measured for gains, if the user said.
    pub positions: Option<u64>,
    pub shard: Shard,
    /// How far the reference looks.
    pub depth: u32,
    /// How much further the solver looks than it is told to.
    pub extra_depth: i32,
    /// The most nodes that a reference spends on a position, if the user said.
    pub nodes: Option<u64>,
    pub windows: bool,
    pub negamax: bool,
    pub fastest: bool,
    pub expects_table: bool,
    pub tolerance: Option<f64>,
    pub time: Option<Duration>,
    /// A check that lacks what a pass needs when its time is up goes on for this much longer.
    pub overtime: Duration,
    pub timeout: Option<Duration>,
    /// Carries the flag that interrupts the check.
    pub stop: Budget<'static>,
    pub threads: Option<usize>,
    pub replay: Option<String>,
    /// Whether the solver is the user's, so that its habits might explain a finding.
    pub gives_advice: bool,
    pub effort: Effort,
    pub dialect: Dialect,
    #[cfg(feature = "report")]
    pub folder: Option<std::path::PathBuf>,
    #[cfg(feature = "report")]
    pub baseline: Option<std::path::PathBuf>,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        seed: 0,
        cases: CASES,
        positions: None,
        shard: Shard::WHOLE,
        depth: NO_LIMIT,
        extra_depth: 0,
        nodes: None,
        windows: false,
        negamax: false,
        fastest: false,
        expects_table: false,
        tolerance: None,
        time: None,
        overtime: Duration::ZERO,
        timeout: None,
        stop: Budget::UNLIMITED,
        threads: None,
        replay: None,
        gives_advice: true,
        effort: Effort::NATIVE,
        dialect: Dialect::Rust,
        #[cfg(feature = "report")]
        folder: None,
        #[cfg(feature = "report")]
        baseline: None,
    };

    /// For a fault that needs only to be seen: its finding is neither shrunk nor looked into.
    pub fn bare(&self) -> Self {
        let effort = Effort { shrink_time: Duration::ZERO, ..self.effort };
        Self { gives_advice: false, effort, ..self.clone() }
    }

    /// The same, once some of the time has gone on other work.
    #[cfg(feature = "harness")]
    pub fn less_time(&self, spent: Duration) -> Self {
        let over = self.time.map_or(Duration::ZERO, |time| spent.saturating_sub(time));
        let time = self.time.map(|time| time.saturating_sub(spent));
        Self { time, overtime: self.overtime.saturating_sub(over), ..self.clone() }
    }

    /// The full depth, if there is one.
    pub fn limit(&self) -> Option<u32> {
        Some(self.depth).filter(|&depth| depth != NO_LIMIT)
    }

    /// The depth to tell the solver so that it looks `depth` ahead, given its `extra_depth`.
    pub fn told(&self, depth: u32) -> u32 {
        if depth == NO_LIMIT { depth } else { depth.saturating_add_signed(-self.extra_depth) }
    }

    /// The most that a reference may spend on one position.
    pub fn most_nodes(&self, method: Method) -> u64 {
        let Effort { naive_nodes, full_depth_nodes, whole_game_nodes, .. } = self.effort;
        match (method, self.limit()) {
            (Method::Naive, None) => self.nodes.unwrap_or(naive_nodes),
            (Method::Naive, Some(_)) => self.nodes.unwrap_or(naive_nodes).min(naive_nodes),
            (Method::Pruned, None) => self.nodes.unwrap_or(whole_game_nodes),
            (Method::Pruned, Some(_)) => self.nodes.unwrap_or(full_depth_nodes),
        }
    }

    /// The player whose view the solver takes when `mover` is to move.
    pub fn view(&self, mover: Side) -> Side {
        if self.negamax { mover } else { Side::First }
    }

    /// How long the solver may take over what took the reference so long.
    pub fn patience(&self, reference: Duration) -> Duration {
        self.timeout.unwrap_or(self.effort.patience + reference * self.effort.slowest_ratio)
    }
}
