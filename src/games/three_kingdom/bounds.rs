//! What can be known of a state without searching it.

use super::bitboard::{Bitboard, Square};
use super::plain::MAX_SOLDIERS;
use super::state::{Rules, Slot, State};
use crate::core::{Bounds, Score, Side, Value, Window};

impl Rules {
    /// The most that `side` could deal in some `attacks` if always in range and never hurt,
    /// unless that is over `cap`. Usually one blow is, and the rest of the work is saved.
    #[inline(always)]
    fn most_damage(&self, state: &State, side: Side, attacks: u8, cap: Value) -> Option<Value> {
        if cap < 0 || attacks == 0 {
            return (cap >= 0).then_some(0);
        }
        let mut blows = [0; MAX_SOLDIERS];
        for target in state.army(!side) {
            let blow = state
                .army(side)
                .map(|soldier| self.damage(state, soldier, target))
                .fold(0, Score::max);
            if Value::from(blow) > cap {
                return None;
            }
            blows[target.index()] = blow;
        }
        // A target's blows never grow, so taking the heaviest each time is best.
        let (mut strengths, mut total) = (state.strengths, 0);
        for _ in 0..attacks {
            let target = state.army(!side).max_by_key(|target| blows[target.index()]);
            let Some(target) = target.map(Slot::index) else { break };
            total += Value::from(blows[target]);
            if total > cap {
                return None;
            }
            strengths[target] -= blows[target];
            blows[target] = blows[target].min(strengths[target]);
        }
        Some(total)
    }

    /// A bound, no higher than `floor`, on every move that deals this damage to this target.
    #[inline(always)]
    pub(super) fn futile(
        &self,
        state: &State,
        hit: Option<(Slot, Score)>,
        floor: Option<Value>,
    ) -> Option<Value> {
        let lead = Value::from(state.lead + hit.map_or(0, |(_, damage)| damage));
        let cap = Some(floor? - lead).filter(|&cap| cap >= 0)?;
        let mut after = *state;
        if let Some((target, damage)) = hit {
            self.strike(&mut after, target, damage);
        }
        Some(lead + self.most_damage(&after, state.side, (state.turns - 1) / 2, cap)?)
    }

    /// The best or the worst outcome still possible, if it answers the window.
    #[inline(always)]
    pub(super) fn outcomes(&self, state: &State, window: Window) -> Bounds {
        let (lead, mover) = (Value::from(state.lead), state.side);
        let gain = self.most_damage(state, mover, state.turns.div_ceil(2), window.alpha - lead);
        let loss = self.most_damage(state, !mover, state.turns / 2, lead - window.beta);
        Bounds {
            lower: loss.map_or(Bounds::NONE.lower, |loss| lead - loss),
            upper: gain.map_or(Bounds::NONE.upper, |gain| lead + gain),
        }
    }

    /// The most that `side` can deal in one turn, or any amount that is `enough`.
    #[inline(always)]
    pub(super) fn heaviest_blow(&self, state: &State, side: Side, enough: Score) -> Score {
        let mut heaviest = 0;
        for soldier in state.army(side).filter(|&soldier| self.threatens(state, soldier, !side)) {
            let destinations = self.destinations(state, soldier);
            for target in state.army(!side) {
                let reaches = destinations & self.posts(state, soldier, target) != 0;
                heaviest = heaviest.max(self.damage(state, soldier, target) * Score::from(reaches));
            }
            if heaviest >= enough {
                break;
            }
        }
        heaviest
    }

    /// The value with two turns left: the best of one blow less the heaviest answer to it.
    #[inline]
    pub(super) fn last_two_turns(&self, state: &State, window: Window) -> Value {
        let mut best = Bounds::NONE.lower;
        for soldier in
            state.army(state.side).filter(|&soldier| self.threatens(state, soldier, !state.side))
        {
            let destinations = self.destinations(state, soldier);
            for target in state.army(!state.side) {
                let posts = destinations & self.posts(state, soldier, target);
                if posts != 0 {
                    let mut after = *state;
                    self.strike(&mut after, target, self.damage(state, soldier, target));
                    best = self.safest(&mut after, soldier, posts, window, best);
                    if best >= window.beta {
                        return best;
                    }
                }
            }
        }
        if Value::from(state.lead) <= best.max(window.alpha) {
            return best.max(state.lead.into());
        }
        for soldier in state.army(state.side) {
            best = self.safest(
                &mut { *state },
                soldier,
                self.destinations(state, soldier),
                window,
                best,
            );
            if best >= window.beta {
                break;
            }
        }
        best
    }

    /// Raises `best` by ending a soldier's walk on the square where the last blow hurts least.
    #[inline(always)]
    fn safest(
        &self,
        after: &mut State,
        soldier: Slot,
        squares: Bitboard,
        window: Window,
        mut best: Value,
    ) -> Value {
        let lead = Value::from(after.lead);
        for to in Square::all_in(squares) {
            let floor = best.max(window.alpha);
            if lead <= floor {
                return best.max(lead);
            }
            self.walk(after, soldier, to);
            let enough = Score::try_from(lead - floor).unwrap_or(Score::MAX);
            best = best.max(lead - Value::from(self.heaviest_blow(after, !after.side, enough)));
            if best >= window.beta {
                break;
            }
        }
        best
    }
}
