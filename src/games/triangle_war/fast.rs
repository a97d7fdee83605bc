//! The rules on a set of bits, written apart from the plain ones. Alpha-beta walks these.

use super::plain::{Board, EDGES, Edge};
use crate::core::{Bounds, Side, Value, Window};
use crate::games::bits::members;
use crate::search::{FastRules, MoveCode, MoveList, Narrow, Stage, Technique, Techniques};

/// A set of edges, by [`Edge::index`].
type Edges = u32;

const ALL: Edges = (1 << EDGES) - 1;

/// The sides of each triangle.
const SIDES: [[u32; 3]; 9] = [
    [0, 1, 2],
    [3, 4, 7],
    [2, 4, 5],
    [5, 6, 10],
    [8, 9, 15],
    [7, 9, 11],
    [11, 12, 16],
    [10, 12, 13],
    [13, 14, 17],
];

/// For each edge, the two other sides of each triangle beside it.
/// An edge on the rim has a second pair that can never be drawn.
const PARTNERS: [[Edges; 2]; EDGES] = {
    let mut partners = [[!ALL; 2]; EDGES];
    let mut index = 0;
    while index < 27 {
        let ([a, b, c], edge) = (SIDES[index / 3], SIDES[index / 3][index % 3] as usize);
        partners[edge] = [(1 << a | 1 << b | 1 << c) ^ 1 << edge, partners[edge][0]];
        index += 1;
    }
    partners
};

/// The board never changes, so the rules hold nothing.
pub struct Rules;

#[derive(Clone, Copy, Debug)]
pub struct State {
    drawn: Edges,
    /// The mover's triangles less the other side's.
    lead: i8,
    unclaimed: i8,
    side: Side,
}

impl State {
    /// The edges that would close a triangle, and those that would leave one for the taking.
    #[inline]
    fn survey(self) -> (Edges, Edges) {
        let (mut closing, mut giving) = (0, 0);
        for [a, b, c] in SIDES {
            let sides = 1 << a | 1 << b | 1 << c;
            let missing: Edges = sides & !self.drawn;
            let all_but_one = missing & missing.wrapping_sub(1);
            closing |= if all_but_one == 0 { missing } else { 0 };
            giving |= if all_but_one != 0 && missing != sides { missing } else { 0 };
        }
        (closing, giving)
    }

    #[inline]
    fn closed_by(self, edge: usize) -> i8 {
        PARTNERS[edge].iter().map(|&pair| i8::from(self.drawn & pair == pair)).sum()
    }
}

impl FastRules for Rules {
    type Plain = Board;
    type State = State;
    type Slot = Narrow;

    const TECHNIQUES: Techniques = Techniques::of(&[
        Technique::Ordering,
        Technique::Bounds,
        Technique::Table,
        Technique::NullWindows,
        Technique::Stages,
        Technique::Dominance,
    ]);

    fn new(board: &Board) -> (Self, State) {
        let mine = board.owned[board.side as usize] as i8;
        let theirs = board.owned[!board.side as usize] as i8;
        let drawn = (0..EDGES).map(|index| Edges::from(board.drawn[index]) << index).sum();
        (Self, State { drawn, lead: mine - theirs, unclaimed: 9 - mine - theirs, side: board.side })
    }

    fn plain(&self, state: &State) -> Board {
        let mut owned = [(9 - state.unclaimed - state.lead) as u8 / 2; 2];
        owned[state.side as usize] = (9 - state.unclaimed + state.lead) as u8 / 2;
        Board {
            drawn: std::array::from_fn(|index| state.drawn >> index & 1 == 1),
            owned,
            side: state.side,
        }
    }

    fn plain_move(&self, _: &State, mv: MoveCode) -> Edge {
        Edge::at(mv.0 as usize)
    }

    fn side(&self, state: &State) -> Side {
        state.side
    }

    fn is_over(&self, state: &State) -> bool {
        state.drawn == ALL
    }

    fn banked(&self, state: &State) -> Value {
        state.lead.into()
    }

    #[inline]
    fn generate(
        &self,
        state: &State,
        stage: Stage,
        _: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        let (closing, giving) = state.survey();
        let (edges, rank) = match stage {
            Stage::Scoring => (closing, 2),
            Stage::Quiet => (ALL & !state.drawn & !closing, 0),
        };
        for edge in members(edges) {
            list.push(MoveCode(edge as u32), rank + (!giving >> edge & 1));
        }
        None
    }

    fn allows(&self, state: &State, mv: MoveCode) -> bool {
        members(ALL & !state.drawn).any(|edge| edge == mv.0 as usize)
    }

    #[inline]
    fn play(&self, state: &State, mv: MoveCode) -> State {
        let drawn = state.drawn | 1 << mv.0;
        match state.closed_by(mv.0 as usize) {
            0 => State { drawn, lead: -state.lead, side: !state.side, ..*state },
            closed => State {
                drawn,
                lead: state.lead + closed,
                unclaimed: state.unclaimed - closed,
                ..*state
            },
        }
    }

    /// What is left to win depends on the edges alone.
    #[inline]
    fn key(&self, state: &State) -> Option<u64> {
        Some(state.drawn.into())
    }

    /// To decline a triangle pays only by handing over a chain. If taking it opens no other
    /// triangle, there is no chain.
    #[inline]
    fn dominant(&self, state: &State) -> Option<MoveCode> {
        let (closing, giving) = state.survey();
        members(closing & !giving).next().map(|edge| MoveCode(edge as u32))
    }

    /// At best the mover takes every unclaimed triangle. So five win, and the search stops there.
    #[inline]
    fn bounds(&self, state: &State, _: Window) -> Bounds {
        Bounds {
            lower: (state.lead - state.unclaimed).into(),
            upper: (state.lead + state.unclaimed).into(),
        }
    }
}
