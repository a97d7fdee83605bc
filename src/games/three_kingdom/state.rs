//! A game on bitboards: what stays the same, what changes, and the steps that a move is made of.

use super::bitboard::{Bitboard, Square, flood, range};
use super::plain::{Board, Kind, MAX_SOLDIERS};
use crate::core::{Score, Side};
use crate::games::bits::members;

/// A soldier's place in the case's list. It keeps it after others fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot(pub u8);

impl Slot {
    /// The remainder spares the arrays a bounds check.
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_SOLDIERS
    }
}

/// What stays the same during one game.
pub struct Rules {
    pub(super) board: Board,
    pub(super) paces: [u32; 3],
    pub(super) kinds: [Kind; MAX_SOLDIERS],
    pub(super) sides: [Side; MAX_SOLDIERS],
    /// By attacker and target: twice the damage factor.
    pub(super) halves: [[Score; MAX_SOLDIERS]; MAX_SOLDIERS],
    /// By kind: the cells that it may enter, and its pace cut down to what the board can use.
    pub(super) ground: [(Bitboard, u8); 3],
    /// By kind and square: where it could walk and what it could attack if it were alone.
    pub(super) alone: [[Reach; 64]; 3],
    /// By slot: how much it pays to weaken a soldier, by its room to walk and its kind's match with
    /// the enemy's at the start. The weights were fitted to random cases, by the nodes searched.
    pub(super) menace: [u32; MAX_SOLDIERS],
    pub(super) weights: [&'static [u64; 64]; MAX_SOLDIERS],
    /// Stands for the board and the paces in every key.
    pub(super) salt: u64,
}

/// What a soldier can get at in one turn, on a board with no other soldier.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// The cells before a walk's last step. An enemy elsewhere blocks only its own cell.
    pub crosses: Bitboard,
    pub walks: Bitboard,
    pub attacks: Bitboard,
}

/// What changes.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(super) strengths: [Score; MAX_SOLDIERS],
    pub(super) squares: [Square; MAX_SOLDIERS],
    /// By side: the cells held, and the slots of the living.
    pub(super) held: [Bitboard; 2],
    pub(super) alive: [u8; 2],
    pub(super) key: u64,
    /// The mover's strength less the other side's.
    pub(super) lead: Score,
    pub(super) turns: u8,
    pub(super) side: Side,
}

impl State {
    #[inline]
    pub(super) fn army(&self, side: Side) -> impl Iterator<Item = Slot> + use<> {
        members(self.alive[side as usize]).map(|index| Slot(index as u8))
    }

    #[inline]
    pub(super) fn square(&self, soldier: Slot) -> Square {
        self.squares[soldier.index()]
    }
}

impl Rules {
    /// The damage to `target` if it were strong enough to take it all.
    #[inline]
    pub(super) fn blow(&self, state: &State, attacker: Slot, target: Slot) -> Score {
        (state.strengths[attacker.index()] * self.halves[attacker.index()][target.index()]) >> 1
    }

    #[inline]
    pub(super) fn damage(&self, state: &State, attacker: Slot, target: Slot) -> Score {
        self.blow(state, attacker, target).min(state.strengths[target.index()])
    }

    #[inline]
    pub(super) fn reach(&self, state: &State, soldier: Slot) -> &Reach {
        &self.alone[self.kinds[soldier.index()] as usize][state.square(soldier).index()]
    }

    /// Whether a soldier could attack one of `enemy` if nobody stood in its way.
    #[inline]
    pub(super) fn threatens(&self, state: &State, soldier: Slot, enemy: Side) -> bool {
        self.reach(state, soldier).attacks & state.held[enemy as usize] != 0
    }

    /// Where a soldier can end its walk, its own square included.
    #[inline]
    pub(super) fn destinations(&self, state: &State, soldier: Slot) -> Bitboard {
        let side = self.sides[soldier.index()];
        let (own, enemies) = (state.square(soldier).bit(), state.held[!side as usize]);
        let reach = self.reach(state, soldier);
        let mut reached = reach.walks & !enemies;
        if reach.crosses & enemies != 0 {
            let pace = self.ground[self.kinds[soldier.index()] as usize].1;
            reached = flood(own, reached, pace);
        }
        reached & !state.held[side as usize] | own
    }

    /// The cells from which `attacker` would have `target` in range.
    #[inline]
    pub(super) fn posts(&self, state: &State, attacker: Slot, target: Slot) -> Bitboard {
        range(self.kinds[attacker.index()], state.square(target))
    }

    /// What `strength` of a soldier adds to the key while it stands where it does.
    #[inline]
    pub(super) fn key_of(&self, state: &State, soldier: Slot, strength: Score) -> u64 {
        self.weights[soldier.index()][state.square(soldier).index()].wrapping_mul(strength as u64)
    }

    /// Moves a soldier of the side to move.
    #[inline]
    pub(super) fn walk(&self, state: &mut State, soldier: Slot, to: Square) {
        let strength = state.strengths[soldier.index()];
        state.key = state.key.wrapping_sub(self.key_of(state, soldier, strength));
        state.held[state.side as usize] ^= state.square(soldier).bit() ^ to.bit();
        state.squares[soldier.index()] = to;
        state.key = state.key.wrapping_add(self.key_of(state, soldier, strength));
    }

    /// Hurts an enemy of the side to move.
    #[inline]
    pub(super) fn strike(&self, state: &mut State, target: Slot, damage: Score) {
        state.key = state.key.wrapping_sub(self.key_of(state, target, damage));
        state.lead += damage;
        state.strengths[target.index()] -= damage;
        if state.strengths[target.index()] == 0 {
            state.held[!state.side as usize] ^= state.square(target).bit();
            state.alive[!state.side as usize] ^= 1 << target.0;
        }
    }
}
