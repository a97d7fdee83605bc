//! Move generation on bitboards, and the codes that moves travel as.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use super::bitboard::Square;
use super::plain::MAX_SOLDIERS;
use super::state::{Rules, Slot, State};
use crate::core::Value;
use crate::search::{MoveCode, MoveList};

/// A turn other than the pass.
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub soldier: Slot,
    pub to: Square,
    pub target: Option<Slot>,
}

impl Action {
    const ATTACK: u32 = 1 << 12;
    pub const PASS: MoveCode = MoveCode(1 << 13 | 0x1ff);

    /// The soldier and its destination come lowest, since history counts go by the low bits.
    #[inline]
    fn code(self) -> MoveCode {
        let attack = self.target.map_or(0, |target| Self::ATTACK | u32::from(target.0) << 9);
        MoveCode(attack | u32::from(self.soldier.0) << 6 | u32::from(self.to.0))
    }

    #[inline]
    pub fn decode(mv: MoveCode) -> Option<Self> {
        let slot = |shift: u32| Slot((mv.0 >> shift & 7) as u8);
        (mv != Self::PASS).then(|| Self {
            soldier: slot(6),
            to: Square((mv.0 & 63) as u8),
            target: (mv.0 & Self::ATTACK != 0).then(|| slot(9)),
        })
    }
}

impl Rules {
    /// How promising an attack is, below 2³⁰. A kill also leaves a smaller tree.
    #[inline]
    fn worth(&self, state: &State, soldier: Slot, target: Slot) -> u32 {
        let damage = self.damage(state, soldier, target) as u32;
        let kills = damage == state.strengths[target.index()] as u32;
        (damage + u32::from(kills) * (damage + 26)) * self.menace[target.index()]
    }

    /// The most promising attack, from the square that has caused the most cut-offs.
    #[inline(always)]
    pub(super) fn best_attack(
        &self,
        state: &State,
        cutoffs: impl Fn(MoveCode) -> u32,
    ) -> Option<MoveCode> {
        let (mut most, mut best) = (0, (Slot(0), Slot(0), 0));
        for soldier in
            state.army(state.side).filter(|&soldier| self.threatens(state, soldier, !state.side))
        {
            let destinations = self.destinations(state, soldier);
            for target in state.army(!state.side) {
                let posts = destinations & self.posts(state, soldier, target);
                let worth = (self.worth(state, soldier, target) + 1) * u32::from(posts != 0);
                best = select_unpredictable(worth > most, (soldier, target, posts), best);
                most = most.max(worth);
            }
        }
        let (soldier, target, posts) = best;
        let attacks =
            Square::all_in(posts).map(|to| Action { soldier, to, target: Some(target) }.code());
        attacks.min_by_key(|&mv| Reverse(cutoffs(mv)))
    }

    #[inline(always)]
    pub(super) fn attacks(
        &self,
        state: &State,
        floor: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        let mut dropped = None;
        for soldier in
            state.army(state.side).filter(|&soldier| self.threatens(state, soldier, !state.side))
        {
            let destinations = self.destinations(state, soldier);
            for target in state.army(!state.side) {
                let posts = destinations & self.posts(state, soldier, target);
                if posts == 0 {
                    continue;
                }
                let damage = self.damage(state, soldier, target);
                if let Some(ceiling) = self.futile(state, Some((target, damage)), floor) {
                    dropped = dropped.max(Some(ceiling));
                    continue;
                }
                // The offset keeps attacks ahead of quiet moves.
                let rank = 4 * self.worth(state, soldier, target) + (1 << 16);
                for to in Square::all_in(posts) {
                    list.push(Action { soldier, to, target: Some(target) }.code(), rank);
                }
            }
        }
        dropped
    }

    #[inline]
    pub(super) fn quiet_moves(
        &self,
        state: &State,
        floor: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        if let Some(ceiling) = self.futile(state, None, floor) {
            return Some(ceiling);
        }
        let soldiers = || state.army(state.side);
        let mut squares = [0; MAX_SOLDIERS];
        for soldier in soldiers() {
            squares[soldier.index()] = self.destinations(state, soldier);
        }
        let dropped = floor.and_then(|floor| self.drop_exposed(state, &mut squares, floor));
        if soldiers().all(|soldier| squares[soldier.index()] & state.square(soldier).bit() != 0) {
            list.push(Action::PASS, 0);
        }
        for soldier in soldiers() {
            for to in Square::all_in(squares[soldier.index()] & !state.square(soldier).bit()) {
                list.push(Action { soldier, to, target: None }.code(), 0);
            }
        }
        dropped
    }
}
