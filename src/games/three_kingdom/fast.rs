//! The rules on bitboards, written apart from the plain ones. Alpha-beta walks these.

use super::actions::Action;
use super::bitboard::{Bitboard, Square, attacked_from, flood};
use super::plain::{Kind, MAX_SOLDIERS, Move, Soldier, Terrain, ThreeKingdom};
use super::state::{Reach, Rules, Slot, State};
use crate::core::{Bounds, Score, Side, Value, Window, combine, mix};
use crate::games::bits::members;
use crate::search::{FastRules, MoveCode, MoveList, Stage, Technique, Techniques, Wide};

/// Twice the damage factor, by the attacker's kind and then the target's.
const HALVES: [[Score; 3]; 3] = [[2, 1, 4], [4, 2, 1], [1, 4, 2]];

/// A random number for each side, kind and square. A key is the sum of each strength times its
/// number, so it ignores which of two equal soldiers is which. Two positions whose strengths all
/// differ by multiples of 2ᵏ collide 2ᵏ times as often as others.
static WEIGHTS: [[u64; 64]; 6] = {
    let mut weights = [[0; 64]; 6];
    let mut index = 0;
    while index < 6 * 64 {
        weights[index / 64][index % 64] = mix(index as u64);
        index += 1;
    }
    weights
};

impl FastRules for Rules {
    type Plain = ThreeKingdom;
    type State = State;
    type Slot = Wide;

    const TECHNIQUES: Techniques = Techniques::of(&[
        Technique::Ordering,
        Technique::Bounds,
        Technique::Table,
        Technique::History,
        Technique::NullWindows,
        Technique::Deepening,
        Technique::Stages,
        Technique::ClosedForm,
        Technique::Futility,
    ]);

    fn new(position: &ThreeKingdom) -> (Self, State) {
        let board = position.board;
        let made_of = |terrain: Terrain| -> Bitboard {
            board
                .cells()
                .filter(|&cell| board.at(cell) == terrain)
                .map(|cell| Square::of(cell).bit())
                .sum()
        };
        let (plains, mountains) = (made_of(Terrain::Plain), made_of(Terrain::Mountain));
        let ground = Kind::ALL.map(|kind| {
            let open = if kind == Kind::Rider { plains } else { plains | mountains };
            (open, position.paces[kind as usize].min(open.count_ones()) as u8)
        });
        let mut rules = Self {
            board,
            paces: position.paces,
            kinds: [Kind::Footman; MAX_SOLDIERS],
            sides: [Side::First; MAX_SOLDIERS],
            halves: [[0; MAX_SOLDIERS]; MAX_SOLDIERS],
            ground,
            menace: [0; MAX_SOLDIERS],
            weights: [&WEIGHTS[0]; MAX_SOLDIERS],
            alone: [[Reach::default(); 64]; 3],
            salt: ground
                .iter()
                .fold(0, |salt, &(open, pace)| combine(combine(salt, open), pace.into())),
        };
        for (kind, (open, pace)) in Kind::ALL.into_iter().zip(ground) {
            for square in Square::all_in(open) {
                let walks = flood(square.bit(), open, pace);
                rules.alone[kind as usize][square.index()] = Reach {
                    crosses: flood(square.bit(), open, pace.saturating_sub(1)),
                    walks,
                    attacks: attacked_from(kind, walks),
                };
            }
        }
        let mut state = State {
            strengths: [0; MAX_SOLDIERS],
            squares: [Square::default(); MAX_SOLDIERS],
            held: [0; 2],
            alive: [0; 2],
            key: 0,
            lead: 0,
            turns: position.turns,
            side: position.side,
        };
        for (index, soldier) in position.soldiers.iter().enumerate() {
            (rules.kinds[index], rules.sides[index]) = (soldier.kind, soldier.side);
            for (halves, target) in rules.halves[index].iter_mut().zip(&position.soldiers) {
                *halves = HALVES[soldier.kind as usize][target.kind as usize];
            }
            rules.weights[index] = &WEIGHTS[soldier.side as usize * 3 + soldier.kind as usize];
            state.strengths[index] = soldier.strength;
            state.squares[index] = Square::of(soldier.cell);
            let enemies = position.army(!soldier.side);
            let halves: Score =
                enemies.map(|enemy| HALVES[soldier.kind as usize][enemy.kind as usize]).sum();
            let room = rules.reach(&state, Slot(index as u8)).walks.count_ones();
            rules.menace[index] = 8 + 3 * room + 4 * halves as u32;
            state.held[soldier.side as usize] |= state.squares[index].bit();
            state.alive[soldier.side as usize] |= 1 << index;
            state.key =
                state.key.wrapping_add(rules.key_of(&state, Slot(index as u8), soldier.strength));
            state.lead +=
                if soldier.side == state.side { soldier.strength } else { -soldier.strength };
        }
        (rules, state)
    }

    fn plain(&self, state: &State) -> ThreeKingdom {
        let soldiers = members(state.alive[0] | state.alive[1]).map(|index| Soldier {
            cell: state.squares[index].cell(),
            side: self.sides[index],
            kind: self.kinds[index],
            strength: state.strengths[index],
        });
        let (board, paces) = (self.board, self.paces);
        ThreeKingdom {
            board,
            paces,
            soldiers: soldiers.collect(),
            turns: state.turns,
            side: state.side,
        }
    }

    fn plain_move(&self, state: &State, mv: MoveCode) -> Move {
        Action::decode(mv).map_or(Move::Pass, |action| Move::Act {
            from: state.square(action.soldier).cell(),
            to: action.to.cell(),
            target: action.target.map(|target| state.square(target).cell()),
        })
    }

    #[inline]
    fn side(&self, state: &State) -> Side {
        state.side
    }

    #[inline]
    fn is_over(&self, state: &State) -> bool {
        state.turns == 0 || state.alive[0] == 0 || state.alive[1] == 0
    }

    #[inline]
    fn banked(&self, state: &State) -> Value {
        state.lead.into()
    }

    #[inline(always)]
    fn generate(
        &self,
        state: &State,
        stage: Stage,
        floor: Option<Value>,
        list: &mut MoveList,
    ) -> Option<Value> {
        match stage {
            Stage::Scoring => self.attacks(state, floor, list),
            Stage::Quiet => self.quiet_moves(state, floor, list),
        }
    }

    #[inline(always)]
    fn hunch(&self, state: &State, cutoffs: impl Fn(MoveCode) -> u32) -> Option<MoveCode> {
        self.best_attack(state, cutoffs)
    }

    #[inline]
    fn allows(&self, state: &State, mv: MoveCode) -> bool {
        let lives = |side: Side, soldier: Slot| state.alive[side as usize] >> soldier.0 & 1 != 0;
        Action::decode(mv).is_none_or(|Action { soldier, to, target }| {
            let useful = match target {
                Some(target) if lives(!state.side, target) => self.posts(state, soldier, target),
                Some(_) => 0,
                None => !state.square(soldier).bit(),
            };
            lives(state.side, soldier)
                && useful & to.bit() != 0
                && self.destinations(state, soldier) & to.bit() != 0
        })
    }

    /// Inlined, the new state is built in place. To copy it just after the writes stalls the processor.
    #[inline(always)]
    fn play(&self, state: &State, mv: MoveCode) -> State {
        let mut next = *state;
        if let Some(Action { soldier, to, target }) = Action::decode(mv) {
            self.walk(&mut next, soldier, to);
            if let Some(target) = target {
                self.strike(&mut next, target, self.damage(state, soldier, target));
            }
        }
        (next.lead, next.turns, next.side) = (-next.lead, next.turns - 1, !next.side);
        next
    }

    #[inline]
    fn key(&self, state: &State) -> Option<u64> {
        let clock = u64::from(state.turns) << 1 | state.side as u64;
        Some(state.key ^ self.salt.wrapping_mul(clock * 2 + 1))
    }

    #[inline]
    fn bounds(&self, state: &State, window: Window) -> Bounds {
        self.outcomes(state, window)
    }

    #[inline]
    fn closed_form(&self, state: &State, window: Window) -> Option<Value> {
        match state.turns {
            1 => Some((state.lead + self.heaviest_blow(state, state.side, Score::MAX)).into()),
            2 => Some(self.last_two_turns(state, window)),
            _ => None,
        }
    }

    #[inline]
    fn layer(&self, state: &State) -> usize {
        state.turns.into()
    }

    fn previews(&self, state: &State) -> Vec<State> {
        // Two turns at a time, so that the same side has the last word. The longest preview
        // would cost more than it saves.
        (2 + state.turns % 2..state.turns.saturating_sub(2))
            .step_by(2)
            .map(|turns| State { turns, ..*state })
            .collect()
    }
}
