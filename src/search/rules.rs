//! What alpha-beta asks of a game.

use super::{MoveCode, MoveList, Slot, Stage, Techniques};
use crate::core::{Bounds, Game, Score, Side, Value, Window, score_of};

/// A game's rules written for speed, with the knowledge that lets a search skip work.
///
/// `Self` holds what stays the same during a game, and `State` what changes.
/// Every [`Value`] is a final score, as the state's side to move sees it.
pub trait FastRules: Sized {
    /// The same game on its plain rules.
    type Plain: Game;
    /// The changing part of a position.
    type State: Clone;
    /// The table's entry: [`Narrow`](super::Narrow) if the keys and values fit it, or else
    /// [`Wide`](super::Wide).
    type Slot: Slot;

    /// The techniques that apply to this game. The search ignores the others.
    const TECHNIQUES: Techniques;

    /// The rules and state for a position.
    fn new(position: &Self::Plain) -> (Self, Self::State);

    /// The position that a state stands for.
    fn plain(&self, state: &Self::State) -> Self::Plain;

    /// The plain move that a code stands for.
    fn plain_move(&self, state: &Self::State, mv: MoveCode) -> <Self::Plain as Game>::Move;

    /// Who moves now.
    fn side(&self, state: &Self::State) -> Side;

    /// Whether no move is left.
    fn is_over(&self, state: &Self::State) -> bool;

    /// The points already won, which no later move can change. Once the game is over, that is the
    /// whole value.
    fn banked(&self, state: &Self::State) -> Value;

    /// Lists one stage's moves in an unfinished state.
    ///
    /// It may leave out moves that cannot be worth more than `floor`, and then returns a bound
    /// on their worth that is at most `floor`.
    fn generate(
        &self,
        state: &Self::State,
        stage: Stage,
        floor: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value>;

    /// The likeliest of the scoring moves, if it is cheaper to find than all of them are.
    /// `cutoffs` says how often a move has caused one.
    fn hunch(&self, _state: &Self::State, _cutoffs: impl Fn(MoveCode) -> u32) -> Option<MoveCode> {
        None
    }

    /// Whether a move remembered from another state is legal in this one.
    fn allows(&self, state: &Self::State, mv: MoveCode) -> bool;

    /// The state after a legal move.
    fn play(&self, state: &Self::State, mv: MoveCode) -> Self::State;

    /// A key that suits the game's [`Slot`]. States with equal keys, in this game or another of
    /// its kind, have the same value once [`banked`](Self::banked) is taken off.
    fn key(&self, state: &Self::State) -> Option<u64>;

    /// A [`key`](Self::key) that a state shares with its mirror images. A move that is remembered
    /// under it may be the other one's, and is then only a poor guess.
    fn symmetric_key(&self, state: &Self::State) -> Option<u64> {
        self.key(state)
    }

    /// A part of a move's rank that is costly, and so is worked out only when it is needed.
    /// [`Lookahead`](super::Technique::Lookahead) goes by this part alone.
    fn promise(&self, _state: &Self::State, _mv: MoveCode) -> u32 {
        0
    }

    /// The worst and best outcome still possible. A bound that cannot answer `window` may be loose.
    fn bounds(&self, _state: &Self::State, _window: Window) -> Bounds {
        Bounds::NONE
    }

    /// The bounds that the opponent can enforce with a fixed answer to each move.
    fn pairing(&self, _state: &Self::State) -> Bounds {
        Bounds::NONE
    }

    /// A result that meets the window's contract, if the game ends soon enough to compute one.
    fn closed_form(&self, _state: &Self::State, _window: Window) -> Option<Value> {
        None
    }

    /// A move that is provably as good as any other, in an unfinished state.
    fn dominant(&self, _state: &Self::State) -> Option<MoveCode> {
        None
    }

    /// A small number shared by states in which the same moves tend to be good.
    fn layer(&self, _state: &Self::State) -> usize {
        0
    }

    /// Shorter games from the same state, shortest first, whose values approach its own.
    fn previews(&self, _state: &Self::State) -> Vec<Self::State> {
        Vec::new()
    }

    /// Values for which it is cheap to tell whether the state reaches them, the cheapest first.
    fn probes(&self, _state: &Self::State) -> Vec<Value> {
        Vec::new()
    }

    /// Every legal move.
    fn moves(&self, state: &Self::State) -> Vec<MoveCode> {
        if self.is_over(state) {
            return Vec::new();
        }
        let mut list = MoveList::default();
        for stage in Stage::ALL {
            self.generate(state, stage, None, &mut list);
        }
        list.codes().collect()
    }
}

/// Fast rules as a [`Game`], so that naive minimax can show what they gain without pruning.
pub struct OnFastRules<'a, R: FastRules>(pub &'a R, pub R::State);

impl<R: FastRules> Clone for OnFastRules<'_, R> {
    fn clone(&self) -> Self {
        Self(self.0, self.1.clone())
    }
}

impl<R: FastRules> Game for OnFastRules<'_, R> {
    type Move = MoveCode;

    fn side_to_move(&self) -> Side {
        self.0.side(&self.1)
    }

    fn moves(&self) -> Vec<MoveCode> {
        self.0.moves(&self.1)
    }

    fn play(&self, mv: &MoveCode) -> Self {
        Self(self.0, self.0.play(&self.1, *mv))
    }

    fn score(&self) -> Score {
        score_of(self.side_to_move(), self.0.banked(&self.1))
    }
}
