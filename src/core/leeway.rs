//! What a right search may do on purpose that gives other answers than plain minimax.

use std::time::Duration;

use super::{Number, Side};

/// `judge/excuse.rs` has the answers that each explains, and `explain/signs.rs` the signs of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// It sees the end of a game only where depth is left.
    LateEnd,
    /// Its table trusts a deeper entry, from the same search or from the moves before it.
    DeeperEntries,
    /// Its table trusts a deeper entry that any earlier call left.
    KeptEntries,
    /// It sometimes searches every line deeper.
    Deeper,
    /// It follows some lines further, as in quiescence and extensions.
    SomeLines,
    /// It deepens step by step, and stops once it sees who wins.
    EarlyWin,
    /// A clock sometimes stops it short of its depth.
    Shallower,
    /// A clock sets its depth, which may be out of the reference's reach.
    Clock,
    /// It has a rating of its own for this side, which it uses where that moves at the root.
    RootsRating(Side),
    /// The same for the second player, where that moves at the leaves.
    MoversRating,
}

/// The features that a search seems to have. A check that allows for any can no longer pass.
#[derive(Clone, Debug, Default)]
pub struct Leeway {
    /// The latest that was needed is the first.
    pub features: Vec<Feature>,
    /// The option that replays the first difference that they explained.
    pub replay: String,
}

impl Leeway {
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

/// What a search said of a position, where that differs from the reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    /// The places of the moves that lead there from the question. A node of a trace has some.
    pub line: Vec<usize>,
    /// The least and the most that its value can then be, for the first player.
    pub range: Option<(Number, Number)>,
    /// The place of the move that it chose.
    pub choice: Option<usize>,
    /// How long the whole search took.
    pub time: Duration,
}
