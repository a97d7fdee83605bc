//! Quiet moves that one answering blow refutes. Most of the moves at a lost node are such.

use super::bitboard::{Bitboard, attacked_from, flood, route};
use super::plain::MAX_SOLDIERS;
use super::state::{Rules, Slot, State};
use crate::core::Value;

impl Rules {
    /// Takes from each soldier's `squares` those where a quiet move leaves the enemy a blow that
    /// holds the value to `floor`. Gives a bound, no higher than that, on what it took.
    #[inline]
    pub(super) fn drop_exposed(
        &self,
        state: &State,
        squares: &mut [Bitboard; MAX_SOLDIERS],
        floor: Value,
    ) -> Option<Value> {
        let mut dropped = None;
        for enemy in state.army(!state.side) {
            let (kind, start) = (self.kinds[enemy.index()], state.square(enemy).bit());
            let (ground, pace) = self.ground[kind as usize];
            // On empty cells alone, an enemy that is blocked can stop and hit whoever blocks it.
            let empty = ground & !(state.held[0] | state.held[1]);
            let covered = attacked_from(kind, flood(start, empty, pace));
            for target in state.army(state.side) {
                let Some(ceiling) = self.after_blow(state, enemy, target, floor) else { continue };
                // The target must flee, or another soldier must stand in the way.
                let way = route(start, empty, pace, self.posts(state, enemy, target));
                for soldier in state.army(state.side) {
                    let saving = if soldier == target { !covered } else { way.unwrap_or(!0) };
                    if squares[soldier.index()] & !saving != 0 {
                        squares[soldier.index()] &= saving;
                        dropped = dropped.max(Some(ceiling));
                    }
                }
            }
        }
        dropped
    }

    /// A bound, no higher than `floor`, on a quiet move that `enemy` answers by hitting `target`.
    #[inline]
    fn after_blow(&self, state: &State, enemy: Slot, target: Slot, floor: Value) -> Option<Value> {
        if state.turns < 2 {
            return None;
        }
        let mut after = State { lead: -state.lead, side: !state.side, ..*state };
        self.strike(&mut after, target, self.damage(state, enemy, target));
        self.futile(&State { lead: -after.lead, side: state.side, ..after }, None, Some(floor))
    }
}
