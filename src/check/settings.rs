//! The choices of a check that do not depend on its game.

use std::time::Duration;

use crate::game::Side;
use crate::reference::{Method, NO_LIMIT};
use crate::search::Budget;

const CASES: u64 = 1000;
pub const NODES: u64 = 600_000;
/// Enough for plain alpha-beta to see six or seven moves ahead in chess.
const FULL_DEPTH_NODES: u64 = 20_000_000;
/// A call may take this long, and so many times as long as the reference took.
const PATIENCE: Duration = Duration::from_secs(10);
const SLOWEST_RATIO: u32 = 50;

#[derive(Clone, Debug)]
pub struct Settings {
    pub seed: u64,
    pub cases: u64,
    pub depth: u32,
    pub nodes: Option<u64>,
    pub windows: bool,
    pub negamax: bool,
    pub fastest: bool,
    pub expects_table: bool,
    pub tolerance: Option<f64>,
    pub time: Option<Duration>,
    pub timeout: Option<Duration>,
    pub threads: Option<usize>,
    pub replay: Option<String>,
    /// Whether the solver is the user's, so that its habits might explain a finding.
    pub gives_advice: bool,
    #[cfg(feature = "report")]
    pub folder: Option<std::path::PathBuf>,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        seed: 0,
        cases: CASES,
        depth: NO_LIMIT,
        nodes: None,
        windows: false,
        negamax: false,
        fastest: false,
        expects_table: false,
        tolerance: None,
        time: None,
        timeout: None,
        threads: None,
        replay: None,
        gives_advice: true,
        #[cfg(feature = "report")]
        folder: None,
    };

    /// The full depth, if there is one.
    pub fn limit(&self) -> Option<u32> {
        Some(self.depth).filter(|&depth| depth != NO_LIMIT)
    }

    /// The most that a reference may spend on one position.
    pub fn most_nodes(&self, method: Method) -> u64 {
        match (method, self.limit()) {
            (_, None) => self.nodes.unwrap_or(NODES),
            (Method::Naive, Some(_)) => self.nodes.unwrap_or(NODES).min(NODES),
            (Method::Pruned, Some(_)) => self.nodes.unwrap_or(FULL_DEPTH_NODES),
        }
    }

    pub fn budget<'a>(&self, method: Method, outer: Budget<'a>) -> Budget<'a> {
        outer.with_nodes(self.most_nodes(method).min(outer.node_limit()))
    }

    /// The player whose view the solver takes when `mover` is to move.
    pub fn view(&self, mover: Side) -> Side {
        if self.negamax { mover } else { Side::First }
    }

    /// How long the solver may take over what took the reference so long.
    pub fn patience(&self, reference: Duration) -> Duration {
        self.timeout.unwrap_or(PATIENCE + reference * SLOWEST_RATIO)
    }
}
