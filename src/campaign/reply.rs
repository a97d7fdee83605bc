//! What a solver answers.

use std::time::Duration;

use super::Traced;
use crate::core::{Number, Scalar, Score};

/// What a solver says of a position. A bare value of any [`Scalar`] type converts into one.
///
/// ```
#[doc = use_coins!()]
/// use prunecheck::{Check, Game, Reply, Verdict};
///
/// let check = Check::new(Coins::default()).negamax().cases(50);
///
/// // A value, and the move that achieves it.
/// let result = check.run(|coins, query| {
///     let worth = |mv| -negamax(&coins.play(&mv), query.depth, query.alpha, query.beta);
///     let (value, best) = coins.moves().into_iter().map(|mv| (worth(mv), mv)).max().unwrap();
///     Reply::new(value).best(best)
/// });
/// assert!(result.is_ok());
///
/// // A move alone. To take the larger coin is not always best.
/// let greedy = |coins: &Coins| coins.moves().into_iter().max_by_key(|&at| coins.row[at]);
/// let mismatch = check.run(|coins, _| Reply::choice(greedy(coins))).unwrap_err();
/// assert_eq!(mismatch.verdict(), Some(Verdict::WrongMove));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply<M> {
    pub(crate) value: Option<Number>,
    /// The greatest value of that value's type.
    pub(super) greatest: Number,
    /// Whether a move was given, and if so whether the solver had one.
    pub(crate) best: Option<Option<M>>,
    pub(crate) nodes: Option<u64>,
    pub(crate) trace: Traced,
    /// How long the search took, as its caller saw it.
    pub(crate) time: Duration,
}

impl<M> Reply<M> {
    /// The value alone. For a value of another type, use `Reply::from`.
    pub fn new(value: Score) -> Self {
        Self::from(value)
    }

    /// The move alone, from a search that returns no value. Any optimal move passes.
    pub fn choice(mv: impl Into<Option<M>>) -> Self {
        Self { value: None, greatest: Number::INFINITY, ..Self::new(0) }.best(mv)
    }

    /// With the move chosen. Any move that achieves the value passes. `None` fails, since a
    /// solver is only asked where there is a move.
    #[must_use]
    pub fn best(self, mv: impl Into<Option<M>>) -> Self {
        Self { best: Some(mv.into()), ..self }
    }

    /// With the number of positions entered, the root included, to expose lost pruning or to
    /// measure [gains](crate::Check::gains).
    ///
    /// It is held against plain alpha-beta in the order of [`Game::moves`](crate::Game::moves).
    /// Another order wins on some positions and loses on others, so the solver fails only if it
    /// loses far more often than it wins. With iterative deepening, count the last iteration
    /// alone. In a game with chance the count is not used.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }
}

impl<M, T: Scalar> From<T> for Reply<M> {
    fn from(value: T) -> Self {
        let (best, nodes, trace, time) = Default::default();
        Self { value: Some(value.into()), greatest: T::FULL.1.into(), best, nodes, trace, time }
    }
}
