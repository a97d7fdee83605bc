//! Reachable positions, for property tests and fuzzers.

use crate::core::Game;

/// Enough bytes for a case's options and a long line of moves.
#[cfg(feature = "proptest")]
const MOST_BYTES: usize = 96;
/// A byte below this ends the line of play. Few are, so deep positions are common.
#[cfg(feature = "arbitrary")]
const STOP_BELOW: u8 = 16;

/// Plays the move that each choice picks, until the choices or the game run out.
fn play_choices<G: Game>(mut position: G, choices: impl IntoIterator<Item = u16>) -> G {
    for choice in choices {
        let moves = position.moves();
        let Some(place) = usize::from(choice).checked_rem(moves.len()) else { break };
        position = position.play(&moves[place]);
    }
    position
}

/// A proptest strategy for the positions up to `most_moves` moves from `start`.
/// It shrinks towards the start. Needs the `proptest` feature.
///
/// ```
#[doc = use_coins!()]
/// use proptest::prelude::*;
///
/// proptest!(|(coins in prunecheck::positions(Coins::default(), 3))| {
///     prop_assert!((5..=8).contains(&coins.row.len()));
/// });
/// ```
#[cfg(feature = "proptest")]
pub fn positions<G: Game + std::fmt::Debug>(
    start: G,
    most_moves: usize,
) -> impl proptest::strategy::Strategy<Value = G> {
    use proptest::prelude::*;
    prop::collection::vec(any::<u16>(), 0..=most_moves)
        .prop_map(move |choices| play_choices(start.clone(), choices))
}

/// A proptest strategy for the bytes that [`Check::fuzz`](crate::Check::fuzz) takes. It does not
/// shrink, since a finding is shrunk already. Needs the `proptest` feature.
///
/// ```
#[doc = use_coins!()]
/// use proptest::prelude::*;
///
/// let check = prunecheck::Check::new(Coins::default()).depth(4).negamax();
/// proptest!(ProptestConfig::with_cases(20), |(bytes in prunecheck::fuzz_bytes())| {
///     check.fuzz(&bytes, || (), |_, coins, query| {
///         negamax(coins, query.depth, query.alpha, query.beta)
///     })?;
/// });
/// ```
#[cfg(feature = "proptest")]
pub fn fuzz_bytes() -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    use proptest::prelude::*;
    prop::collection::vec(any::<u8>(), 0..=MOST_BYTES).no_shrink()
}

/// A position reached from `G::default()` by arbitrary moves. Needs the `arbitrary` feature.
///
/// ```
#[doc = use_coins!()]
/// use arbitrary::Unstructured;
/// use prunecheck::Reached;
///
/// // These bytes make one move.
/// let Reached::<Coins>(coins) = Unstructured::new(&[99, 0, 0]).arbitrary().unwrap();
/// assert_eq!(coins.row, Coins::default().row[1..]);
/// ```
#[cfg(feature = "arbitrary")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reached<G>(pub G);

#[cfg(feature = "arbitrary")]
impl<'a, G: Game + Default> arbitrary::Arbitrary<'a> for Reached<G> {
    fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut choices: Vec<u16> = Vec::new();
        while bytes.arbitrary::<u8>()? >= STOP_BELOW {
            choices.push(bytes.arbitrary()?);
        }
        Ok(Self(play_choices(G::default(), choices)))
    }
}
