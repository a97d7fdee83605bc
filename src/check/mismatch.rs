//! A failed check, as its reader sees it.

use std::fmt::{self, Debug, Display};

use super::explain::Story;
use super::message::Message;
use super::native::Native;
use super::settings::Settings;
use crate::campaign::{Discrepancy, Verdict};
use crate::game::Game;
use crate::number::Number;
use crate::reference::NO_LIMIT;

/// Why a [`Check`](super::Check) did not pass.
///
/// `Debug` prints the same message as `Display`, so `unwrap` and `?` in a test both read well.
/// The position is shown by its own `Debug`: implement that by hand to see a board.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Check, Number, Verdict};
///
/// // This solver forgets the coins that are left. One of them is enough to show that.
/// let mismatch = Check::new(Coins::default()).cases(50).run(|coins, _| coins.lead).unwrap_err();
/// let shrunk = mismatch.position();
/// assert_eq!((shrunk.row.len(), mismatch.moves().len()), (1, 7));
/// assert_eq!(mismatch.verdict(), Some(Verdict::WrongAnswer));
/// assert_eq!(mismatch.actual(), Some(Number::from(shrunk.lead)));
/// assert_eq!(mismatch.expected(), Some(Number::from(shrunk.lead - shrunk.row[0])));
/// ```
pub struct Mismatch<G: Game>(Box<Details<G>>);

struct Details<G: Game> {
    position: G,
    moves: Vec<G::Move>,
    depth: u32,
    failure: Option<Discrepancy>,
    message: Message,
    #[cfg_attr(not(feature = "harness"), expect(dead_code))]
    compared: u64,
}

impl<G: Game + Debug> Mismatch<G> {
    pub(super) fn found(story: Story<Native<G>>, settings: &Settings, compared: u64) -> Self {
        Self(Box::new(Details {
            message: Message::found(&story, settings),
            position: story.question.walk.position,
            moves: story.question.walk.moves,
            depth: story.question.depth,
            failure: Some(story.failure),
            compared,
        }))
    }

    /// With a verdict, if there is one, that has no values.
    pub(super) fn at(position: G, depth: u32, verdict: Option<Verdict>, message: Message) -> Self {
        let (failure, moves) =
            (verdict.map(|verdict| Discrepancy::new(verdict, "", "")), Vec::new());
        Self(Box::new(Details { position, moves, depth, failure, message, compared: 0 }))
    }

    pub(super) fn saying(mut self, message: Message) -> Self {
        self.0.message = message;
        self
    }

    pub(super) fn with(mut self, label: &'static str, text: String) -> Self {
        self.0.message.fields.push((label, text));
        self
    }
}

impl<G: Game> Mismatch<G> {
    /// How many positions it took.
    #[cfg(feature = "harness")]
    pub(crate) fn compared(&self) -> u64 {
        self.0.compared
    }

    /// What was wrong, or `None` if what was asked for could not be compared.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.failure.as_ref().map(|failure| failure.verdict)
    }

    /// The shrunk position.
    pub fn position(&self) -> &G {
        &self.0.position
    }

    /// The moves that lead to the position from its start.
    pub fn moves(&self) -> &[G::Move] {
        &self.0.moves
    }

    /// The depth that the position was searched to, if the check has one.
    pub fn depth(&self) -> Option<u32> {
        Some(self.0.depth).filter(|&depth| depth != NO_LIMIT)
    }

    /// The true value in the solver's view, if a value or a move was wrong.
    pub fn expected(&self) -> Option<Number> {
        self.0.failure.as_ref()?.expected.number()
    }

    /// The value that the solver gave, or what the wrong move that it chose is worth.
    pub fn actual(&self) -> Option<Number> {
        self.0.failure.as_ref()?.actual.number()
    }
}

impl<G: Game + Debug> Display for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl<G: Game + Debug> Debug for Mismatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<G: Game + Debug> std::error::Error for Mismatch<G> {}
