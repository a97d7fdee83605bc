//! What a judge has seen so far, on all its threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::{Excused, NodeEvidence, Patience, Ties, Traces};
use crate::draw::Endings;

/// The kinds of check that are counted.
pub const LARGE: &str = "typical, and of the full size";
pub const SLOW_WIN: &str = "passed up a faster win";
pub const FULL_DEPTH: &str = "to the full depth";
pub const CENSUS: &str = "of all the game's positions";
pub const FOLLOW_UP: &str = "followed another, as in a game";

#[derive(Default)]
pub struct Evidence {
    /// There is none if node counts are not judged.
    pub nodes: Option<NodeEvidence>,
    pub traces: Traces,
    pub ties: Ties,
    pub excused: Excused,
    pub patience: Patience,
    /// The questions that were too large for the reference, and the large ones among those.
    pub skipped: AtomicU64,
    pub missed: AtomicU64,
    /// Whether a call was late, and in time when it was made again.
    pub has_stalled: AtomicBool,
    /// The fewest moves from a start to a compared position.
    pub earliest: AtomicU64,
    pub endings: Mutex<Endings>,
}
