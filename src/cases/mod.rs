//! The cases of a shipped game: what they are, how they are drawn at random, and how they look.
//!
//! Some words are used here and in the layers above:
//!
//! - The *statement* is the text of the contest problem, with its limits on a case.
//! - A case's *cost* is an estimate of the nodes that naive minimax visits.
//! - A *light* case costs so little that any program answers it quickly.
//! - A *profile* is one way to draw cases at random. The *default mix* has several.
//! - A *fair* case keeps to the statement's limits, so a right program must answer it.

mod drawing;
mod form;
mod generator;

pub use self::{drawing::*, form::*, generator::*};

use std::fmt::Debug;
use std::hash::Hash;

use crate::campaign::Shrink;
use crate::core::{Game, Random};
use crate::search::{AlphaBeta, FastRules};

/// A move of a case's game, on the plain rules.
pub type MoveOf<C> = <<C as Case>::Position as Game>::Move;

/// The tuned solver for a game.
pub type Tuned<C> = AlphaBeta<<C as Case>::Fast>;

/// A named measure of a case, such as `("soldiers", 3)`.
pub type Dimension = (&'static str, u64);

/// All the cases of a game: their number, and each by its index.
pub type Universe<C> = (u64, fn(u64) -> C);

/// A position to solve, with its size and the cases that are made from it.
pub trait Case: Shrink + Eq + Hash + Debug + Send + Sync + 'static {
    /// The game on its plain rules.
    type Position: Game + Eq + Hash + Debug + Send;
    /// The game on its fast rules. [`Hinted`](crate::search::Hinted) serves one that has none.
    type Fast: FastRules<Plain = Self::Position, State: Sync> + Sync;

    /// The name on the command line and in reports.
    const NAME: &'static str;
    /// One line about the game.
    const ABOUT: &'static str;
    /// The ways to draw a random case.
    const PROFILES: &'static [Profile<Self>];
    /// The limit on each [dimension](Self::dimensions) that has one, the depth first.
    const LIMITS: &'static [Dimension];
    /// Whether the fast rules are more than the plain ones again.
    const HAS_FAST_RULES: bool = true;
    /// Whether its cases can be given the turns and the scores of a [`Form`].
    const HAS_FORMS: bool = false;
    /// Whether they can be given one that is [weak](Form::weak).
    const HAS_WEAK_FORM: bool = false;
    /// How many cases the built-in solver is tested on by default.
    const DEFAULT_CASES: u64 = 7000;
    /// The profile that gains are measured on, if no naive tree of full depth can be counted.
    const COUNTABLE_PROFILE: Option<&'static str> = None;
    /// The nodes that the tuned search takes on such a position. With fewer, the later techniques
    /// would have nothing to show.
    const TUNED_NODES: std::ops::Range<u64> = 700..20_000;
    /// Every case there is, if they are few.
    const UNIVERSE: Option<Universe<Self>> = None;

    /// The position that the case asks about.
    fn position(&self) -> Self::Position;

    /// An estimate of the nodes in the naive tree.
    fn cost(&self) -> u64;

    /// The case whose tree holds those of all the others, if there is one.
    fn heaviest() -> Option<Self> {
        None
    }

    /// Much the same case, one step cheaper to solve, and as fair.
    fn lighter(&self) -> Option<Self>;

    /// The cases one move on that the statement allows.
    fn successors(&self) -> Vec<Self>;

    /// How large the case is. The first measure is the depth of its search.
    fn dimensions(&self) -> Vec<Dimension>;

    /// The nearest case that has this form. Every case that is made from that one keeps the form.
    #[must_use]
    fn within(self, _form: Form) -> Self {
        self
    }

    /// Mirrored, rotated or reordered copies, which have the same value.
    fn twins(&self) -> Vec<Self> {
        Vec::new()
    }

    /// A fair case that shares much with this one, but perhaps not its value. Soon after this one,
    /// it shows up a program that keeps its table between cases and leaves something out of the key.
    fn sibling(&self, random: &mut Random) -> Self {
        self.varied(random)
    }

    /// The depth of its search.
    fn depth(&self) -> u64 {
        self.dimensions()[0].1
    }

    /// Whether the case is as large as the statement allows in every way but its depth.
    fn is_full(&self) -> bool {
        true
    }

    /// Uniform trees that differ only in how well their moves are ordered, if the game has such.
    fn ordering_study(_seed: u64) -> Option<OrderingStudy<Self>> {
        None
    }
}

/// Trees of one shape, from the worst move order to the best.
#[derive(Debug)]
pub struct OrderingStudy<P> {
    /// The moves at every inner node.
    pub branching: u64,
    /// The moves from the root to every leaf.
    pub depth: u32,
    /// Each order's name, and a tree in that order.
    pub trees: Vec<(String, P)>,
}

/// A case's dimensions in words.
pub fn size_in_words(dimensions: &[Dimension]) -> String {
    let words: Vec<String> =
        dimensions.iter().map(|(name, size)| format!("{name} {size}")).collect();
    words.join(", ")
}
