//! Lets alpha-beta search any [`Game`] through its [`Hints`].

use std::marker::PhantomData;

use super::{
    AlphaBeta, FastRules, MoveCode, MoveList, Solution, Stage, Technique, Techniques, Wide,
};
use crate::core::{Bounds, Budget, Game, Hints, Side, Stopped, Value, Window, mix, seen_by};

/// Solves a position by alpha-beta, with its game's hints.
///
/// Four techniques apply: ordering, bounds, the table and null windows. Null windows are used
/// even if the game has no key, and then repeat work.
///
/// ```
#[doc = use_coins!(own)]
/// use prunecheck::{Budget, Hints, Techniques, alphabeta, memo, minimax};
///
/// // Every hint is optional.
/// impl Hints for Coins {}
///
/// let coins = Coins::new(&[3, 9, 1, 2]);
/// let solution = alphabeta(&coins, Techniques::ALL, Budget::UNLIMITED)?;
/// assert_eq!((solution.value, solution.best_move()), (7, Some(&3)));
///
/// // The two solvers that prune nothing find the same value.
/// assert_eq!(minimax(&coins, Budget::UNLIMITED)?.value, 7);
/// assert_eq!(memo(&coins, Budget::UNLIMITED)?.value, 7);
/// # Ok::<(), prunecheck::Stopped>(())
/// ```
///
/// # Errors
///
/// [`Stopped`] if the budget runs out.
pub fn alphabeta<G: Hints>(
    position: &G,
    techniques: Techniques,
    budget: Budget,
) -> Result<Solution<G::Move>, Stopped> {
    AlphaBeta::<Hinted<G>>::new(techniques).solve(position, budget)
}

/// [`FastRules`] for a game that has only its plain rules and [`Hints`].
/// A move's code is its place in [`Game::moves`].
pub struct Hinted<G>(PhantomData<G>);

/// A position with its moves, which are asked for once.
#[derive(Clone)]
pub struct Listed<G: Game> {
    position: G,
    moves: Vec<G::Move>,
}

impl<G: Game> Listed<G> {
    fn new(position: G) -> Self {
        Self { moves: position.moves(), position }
    }
}

impl<G: Hints> FastRules for Hinted<G> {
    type Plain = G;
    type State = Listed<G>;
    type Slot = Wide;

    const TECHNIQUES: Techniques = Techniques::of(&[
        Technique::Ordering,
        Technique::Bounds,
        Technique::Table,
        Technique::NullWindows,
    ]);

    fn new(position: &G) -> (Self, Listed<G>) {
        (Self(PhantomData), Listed::new(position.clone()))
    }

    fn plain(&self, state: &Listed<G>) -> G {
        state.position.clone()
    }

    fn plain_move(&self, state: &Listed<G>, mv: MoveCode) -> G::Move {
        state.moves[mv.0 as usize].clone()
    }

    fn side(&self, state: &Listed<G>) -> Side {
        state.position.side_to_move()
    }

    fn is_over(&self, state: &Listed<G>) -> bool {
        state.moves.is_empty()
    }

    fn banked(&self, state: &Listed<G>) -> Value {
        let position = &state.position;
        seen_by(
            self.side(state),
            if self.is_over(state) { position.score() } else { position.banked() },
        )
    }

    fn generate(
        &self,
        state: &Listed<G>,
        stage: Stage,
        _: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        if stage == Stage::Quiet {
            let mut ordered = state.moves.clone();
            state.position.order(&mut ordered);
            // The hint only ranks the moves, so even a wrong one cannot lose any.
            for (code, mv) in (0..).zip(&state.moves) {
                let rank = ordered.iter().rev().position(|other| other == mv).unwrap_or(0);
                list.push(MoveCode(code), rank as u32);
            }
        }
        None
    }

    fn allows(&self, state: &Listed<G>, mv: MoveCode) -> bool {
        (mv.0 as usize) < state.moves.len()
    }

    fn play(&self, state: &Listed<G>, mv: MoveCode) -> Listed<G> {
        Listed::new(state.position.play(&state.moves[mv.0 as usize]))
    }

    fn key(&self, state: &Listed<G>) -> Option<u64> {
        state.position.key().map(mix)
    }

    fn bounds(&self, state: &Listed<G>, _: Window) -> Bounds {
        let (worst, best) = state.position.bounds().into_inner();
        let [a, b] = [worst, best].map(|score| seen_by(self.side(state), score));
        Bounds { lower: a.min(b), upper: a.max(b) }
    }
}
