//! What the harness asks of a game: read, write, generate, shrink and draw its cases.

mod file;
mod generator;
mod packed;
mod picture;

use std::hash::Hash;

pub use file::{CaseFile, Layout, Limits, check_strictly, read_answers, read_cases, write_answers};
pub use generator::{Generator, LARGEST, LIGHT, Profile, Scale, ladder, lightened};
pub use packed::Packed;
pub use picture::{Paint, Picture, Point, Shape};

use crate::game::{Game, Score};
use crate::mix::Random;
use crate::search::{AlphaBeta, Budget, FastRules, Stopped, Window};
use crate::shrink::Shrink;
use crate::text::{ReadError, Reader};

/// A move of a problem's game, on the plain rules.
pub type MoveOf<P> = <<P as Problem>::Position as Game>::Move;

/// The tuned solver for a problem.
pub type Solver<P> = AlphaBeta<<P as Problem>::Fast>;

/// A named measure of a case, such as `("soldiers", 3)`.
pub type Dimension = (&'static str, u64);

/// All the cases of a game: their number, and each by its index.
pub type Universe<P> = (u64, fn(u64) -> P);

/// A contest problem, implemented by the type of one of its cases.
pub trait Problem: Shrink + Eq + Hash + std::fmt::Debug + Send + Sync + 'static {
    /// The game on its plain rules.
    type Position: Game + Eq + Hash + Send;
    /// The game on its fast rules.
    type Fast: FastRules<Plain = Self::Position>;

    /// The name on the command line and in reports.
    const NAME: &'static str;
    /// One line about the game.
    const ABOUT: &'static str;
    /// The ways to draw a random case.
    const PROFILES: &'static [Profile<Self>];
    /// A file of cases at the edges of the statement's limits.
    const BOUNDARIES: &'static str;
    /// The statement's limit on each [dimension](Self::dimensions) that has one, the depth first.
    const LIMITS: &'static [Dimension];
    /// The values that the judge's output tells apart: one at or beyond an edge prints as the edge.
    const PRINTED: Window = Window::FULL;
    /// Whether some judges wrap the format in blocks.
    const HAS_BLOCKS: bool = false;
    /// Every case there is, if they are few.
    const UNIVERSE: Option<Universe<Self>> = None;

    /// The position that the case asks about.
    fn position(&self) -> Self::Position;

    /// Reads a file from below its title, and hands over each case.
    fn read(
        reader: &mut Reader,
        limits: Limits,
        each: &mut dyn FnMut(Self),
    ) -> Result<Layout, ReadError>;

    /// What stands before and after this many cases in a file.
    fn frame(cases: u64) -> (String, &'static str) {
        (format!("{cases}\n"), "")
    }

    /// Appends the case in the judge's format.
    fn write(&self, text: &mut String);

    /// The judge's line for case `number`, from 1.
    fn answer(value: Score, _number: usize) -> String {
        value.to_string()
    }

    /// Reads the judge's line for case `number`, and gives a value that prints as it does.
    fn read_answer(reader: &mut Reader, _number: usize) -> Result<Score, ReadError> {
        reader
            .number("an answer", Score::MIN.into()..=Score::MAX.into())
            .map(|value| value as Score)
    }

    /// An estimate of the nodes in the naive tree.
    fn cost(&self) -> u64;

    /// Much the same case, one step cheaper to solve, and as fair.
    fn lighter(&self) -> Option<Self>;

    /// The cases one move on that the statement allows.
    fn successors(&self) -> Vec<Self>;

    /// Mirrored, rotated or reordered copies, which have the same value.
    fn twins(&self) -> Vec<Self>;

    /// A fair case that shares much with this one, but perhaps not its value. Soon after this one,
    /// it shows up a program that keeps its table between cases and leaves something out of the key.
    fn sibling(&self, random: &mut Random) -> Self {
        self.varied(random)
    }

    /// How large the case is. The first measure is the depth of its search.
    fn dimensions(&self) -> Vec<Dimension>;

    /// The depth of its search.
    fn depth(&self) -> u64 {
        self.dimensions()[0].1
    }

    /// Whether the case is as large as the statement allows in every way but its depth.
    fn is_full(&self) -> bool {
        true
    }

    /// What is notable about the case, each in words that follow "every failing case has".
    fn features(&self) -> Vec<&'static str>;

    /// The case one move on, for drawing. The judge's format may have no way to write it.
    fn after(&self, mv: &MoveOf<Self>) -> Self;

    /// A legal move in words.
    fn describe(&self, mv: &MoveOf<Self>) -> String;

    /// The case for a terminal.
    fn draw(&self) -> String;

    /// The case for a page, with the move about to be played.
    fn picture(&self, next: Option<&MoveOf<Self>>) -> Picture;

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

/// A value as far as the judge's output shows it.
pub fn printed<P: Problem>(value: Score) -> Score {
    i64::from(value).clamp(P::PRINTED.alpha, P::PRINTED.beta) as Score
}

/// What the judge expects for a case, by the tuned solver.
pub fn judge_value<P: Problem>(
    solver: &mut Solver<P>,
    case: &P,
    budget: Budget,
) -> Result<Score, Stopped> {
    Ok(printed::<P>(solver.value(&case.position(), P::PRINTED, budget)?.value))
}

/// A case's dimensions in words.
pub fn size_in_words(dimensions: &[Dimension]) -> String {
    let words: Vec<String> =
        dimensions.iter().map(|(name, size)| format!("{name} {size}")).collect();
    words.join(", ")
}
