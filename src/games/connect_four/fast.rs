//! The rules on bitboards, written apart from the plain ones. Alpha-beta walks these.
//!
//! A move's code is the number of the bit that it sets.

use super::bitboard::{BOARD, Bitboard, bit, column_of, completions, has_four, mirrored};
use super::plain::Rack;
use super::state::State;
use crate::core::{Bounds, Side, Value, Window};
use crate::games::bits::members;
use crate::search::{FastRules, MoveCode, MoveList, Narrow, Stage, Technique, Techniques};

/// The root is first asked about a win or a loss within this many moves, of both sides together.
/// Such a search is shallow, and without it a short game takes as long to solve as a long one.
const QUICK_GAMES: [Value; 3] = [6, 10, 14];

/// The board never changes, so the rules hold nothing.
pub struct Rules;

impl FastRules for Rules {
    type Plain = Rack;
    type State = State;
    type Slot = Narrow;

    const TECHNIQUES: Techniques = Techniques::of(&[
        Technique::Ordering,
        Technique::Bounds,
        Technique::Table,
        Technique::NullWindows,
        Technique::Futility,
        Technique::Dominance,
        Technique::Symmetry,
        Technique::Pairing,
        Technique::Lookahead,
        Technique::FirstProbes,
    ]);

    fn new(rack: &Rack) -> (Self, State) {
        let stones = |side: Side| -> Bitboard {
            let cells = (0..7).flat_map(|column| (0..6).map(move |row| (column, row)));
            cells.filter(|&cell| rack.at(cell) == Some(side)).map(bit).sum()
        };
        let (mine, theirs) = (stones(rack.mover), stones(!rack.mover));
        let empty = BOARD & !(mine | theirs);
        let state = State {
            mine,
            taken: mine | theirs,
            my_threats: completions(mine) & empty,
            their_threats: completions(theirs) & empty,
            empty_cells: empty.count_ones() as u8,
            is_lost: has_four(theirs),
        };
        (Self, state)
    }

    fn plain(&self, state: &State) -> Rack {
        let mover = state.side();
        let holder = |cell: Bitboard| {
            (state.taken & cell != 0).then_some(if state.mine & cell != 0 { mover } else { !mover })
        };
        let column = |column| std::array::from_fn(|row| holder(bit((column, row))));
        Rack { cells: std::array::from_fn(column), mover, winner: state.is_lost.then_some(!mover) }
    }

    fn plain_move(&self, _: &State, mv: MoveCode) -> usize {
        column_of(mv.0) as usize
    }

    #[inline]
    fn side(&self, state: &State) -> Side {
        state.side()
    }

    #[inline]
    fn is_over(&self, state: &State) -> bool {
        state.is_lost || state.empty_cells == 0
    }

    #[inline]
    fn banked(&self, state: &State) -> Value {
        if state.is_lost { -state.win_in(0) } else { 0 }
    }

    /// A move that loses at once is futile as soon as anything is known of the others.
    #[inline]
    fn generate(
        &self,
        state: &State,
        stage: Stage,
        floor: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        let (quiet, loss) = (state.playable() & !state.my_threats, -state.win_in(2));
        let (cells, dropped) = match stage {
            Stage::Scoring => (state.winning(), None),
            Stage::Quiet if floor < Some(loss) => (quiet, None),
            Stage::Quiet => (quiet & state.safe(), Some(loss)),
        };
        members(cells).for_each(|cell| list.push(MoveCode(cell as u32), 0));
        dropped
    }

    fn allows(&self, state: &State, mv: MoveCode) -> bool {
        state.playable().checked_shr(mv.0).is_some_and(|cells| cells & 1 != 0)
    }

    #[inline]
    fn play(&self, state: &State, mv: MoveCode) -> State {
        state.after(1 << mv.0)
    }

    #[inline]
    fn key(&self, state: &State) -> Option<u64> {
        Some(state.code())
    }

    #[inline]
    fn symmetric_key(&self, state: &State) -> Option<u64> {
        Some(state.code().min(mirrored(state.code())))
    }

    #[inline]
    fn promise(&self, state: &State, mv: MoveCode) -> u32 {
        state.promise(mv.0)
    }

    /// The soonest that each side could win.
    #[inline]
    fn bounds(&self, state: &State, _: Window) -> Bounds {
        let exactly = |value| Bounds { lower: value, upper: value };
        if state.winning() != 0 {
            exactly(state.win_in(1))
        } else if state.safe() == 0 {
            exactly(-state.win_in(2))
        } else {
            Bounds { lower: -state.win_in(4), upper: state.win_in(3) }
        }
    }

    #[inline]
    fn pairing(&self, state: &State) -> Bounds {
        Bounds { upper: state.most_against_pairing().unwrap_or(Bounds::NONE.upper), ..Bounds::NONE }
    }

    /// A move that wins, or else the only one that does not lose at once.
    #[inline]
    fn dominant(&self, state: &State) -> Option<MoveCode> {
        let (winning, safe) = (state.winning(), state.safe());
        let is_forced = safe != 0 && safe & (safe - 1) == 0;
        let cells = if winning != 0 { winning } else { safe };
        (winning != 0 || is_forced).then(|| MoveCode(cells.trailing_zeros()))
    }

    fn probes(&self, state: &State) -> Vec<Value> {
        // A probe that reaches further than halfway costs nearly as much as the whole game.
        let quick = QUICK_GAMES.into_iter().filter(|moves| 2 * moves <= state.empty_cells.into());
        quick.flat_map(|moves| [state.win_in(moves - 1), 1 - state.win_in(moves)]).collect()
    }
}
