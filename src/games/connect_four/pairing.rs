//! A bound from a plan that needs no search: the defender answers each move in the same column.
//!
//! The defender is the side that is not to move. In a column with an even number of empty cells,
//! answering on top gives it every even row. The other columns are paired off: when the mover
//! takes the lowest cell of one, the defender takes that of its partner, and both are even again.
//! If the mover cannot make four from all the cells that this leaves it, it cannot win.
//!
//! That works as it is for the second player. The first player has one column left over, and
//! takes the odd rows there. It needs a threat in one of them, so that the column never fills.
//! These are the rules that Victor Allis calls claimeven, aftereven and the odd threat.

use super::bitboard::{
    BOARD, BOTTOM, Bitboard, EVEN_ROWS, ODD_ROWS, SIDEWAYS, and_above, first_column, fours,
    has_four,
};
use super::state::{State, win_leaving};
use crate::core::{Side, Value};

impl State {
    /// The most that the mover can get against this plan, if the plan holds.
    #[inline]
    pub(super) fn most_against_pairing(&self) -> Option<Value> {
        // The mover may take any cell that can be played now.
        let later = BOARD & !self.taken & !self.playable();
        if self.side() == Side::First {
            return self.most_without(later & EVEN_ROWS);
        }
        let mut odd_threats = self.their_threats & later & ODD_ROWS;
        while odd_threats != 0 {
            let column = first_column(odd_threats);
            if let Some(most) = self.most_without(later & (EVEN_ROWS ^ column)) {
                return Some(most);
            }
            odd_threats &= !column;
        }
        None
    }

    /// The same, if the defender gets each `claimed` cell as soon as the one below is played.
    #[inline]
    fn most_without(&self, claimed: Bitboard) -> Option<Value> {
        let defender = self.theirs() | claimed;
        let threats = self.their_threats & claimed;
        let mover = BOARD & !defender & !and_above(threats);

        let (mut mover_fours, mut defender_fours) = (fours(mover, 1), 0);
        for step in SIDEWAYS {
            // Of two fours in the same columns and direction, the lower is complete first.
            mover_fours |= fours(mover, step) & !and_above(fours(defender, step));
            defender_fours |= fours(defender, step);
        }
        if mover_fours != 0 {
            None
        } else if defender_fours == 0 {
            Some(0)
        } else {
            Some(-win_leaving(self.left_empty(claimed, threats).into()))
        }
    }

    /// The fewest cells that are empty when the defender wins, however long the mover delays.
    fn left_empty(&self, claimed: Bitboard, threats: Bitboard) -> u32 {
        if threats != 0 {
            // At last the mover must play below a threat, and the defender takes it.
            return and_above(threats >> 1).count_ones() - 2;
        }
        // The last of the four cells has the rest of its column above it.
        let wins_within =
            |rows: u32| has_four(self.theirs() | claimed & (BOTTOM * ((1 << rows) - 1)));
        [2, 4].into_iter().find(|&rows| wins_within(rows)).map_or(0, |rows| 6 - rows)
    }
}

#[cfg(test)]
mod tests {
    use super::super::fast::Rules;
    use crate::cases::{Case, Generator, Scale, Tuned};
    use crate::core::{Budget, Value, Window};
    use crate::games::ConnectFour;
    use crate::search::{FastRules, Technique, Techniques};

    /// A false bound changes a value at the root only now and then, so each is checked itself.
    #[test]
    fn the_bound_is_true_for_both_sides() {
        let mut solver = Tuned::<ConnectFour>::new(Techniques::ALL.without(Technique::Pairing));
        let (mut draws, mut losses) = ([0; 2], [0; 2]);
        for index in 0..20_000 {
            let scale = Scale { percent: 100, cost: 1 << (8 + index % 16) };
            let generator = Generator::<ConnectFour>::of_profile(1, "careful").unwrap();
            let rack = generator.case_at(index, scale).position();
            let Some(most) = Rules::new(&rack).1.most_against_pairing() else { continue };
            let value = solver.value(&rack, Window::FULL, Budget::UNLIMITED).unwrap().value;
            assert!(Value::from(value * rack.mover.sign()) <= most, "{most}:\n{rack:?}");
            (if most == 0 { &mut draws } else { &mut losses })[rack.mover as usize] += 1;
        }
        assert!(draws[0] > 100 && losses.iter().all(|&seen| seen > 100), "{draws:?} {losses:?}");
    }
}
