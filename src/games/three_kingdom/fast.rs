//! The rules on bitboards, written apart from the plain ones. Alpha-beta walks these.

use super::actions::Action;
use super::bitboard::{Bitboard, Square, attacked_from, flood, range};
use super::plain::{Board, Kind, MAX_SOLDIERS, Move, Soldier, Terrain, ThreeKingdom};
use crate::game::{Score, Side};
use crate::games::bits::members;
use crate::mix::{combine, mix};
use crate::search::{Bounds, FastRules, MoveCode, MoveList, Stage, Techniques, Value, Window};

/// Twice the damage factor, by the attacker's kind and then the target's.
const HALVES: [[Score; 3]; 3] = [[2, 1, 4], [4, 2, 1], [1, 4, 2]];

/// A random number for each side, kind and square. A key is the sum of each strength times its
/// number, so it ignores which of two equal soldiers is which.
static WEIGHTS: [[u64; 64]; 6] = {
    let mut weights = [[0; 64]; 6];
    let mut index = 0;
    while index < 6 * 64 {
        weights[index / 64][index % 64] = mix(index as u64);
        index += 1;
    }
    weights
};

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
    board: Board,
    paces: [u32; 3],
    pub(super) kinds: [Kind; MAX_SOLDIERS],
    sides: [Side; MAX_SOLDIERS],
    halves: [[Score; MAX_SOLDIERS]; MAX_SOLDIERS],
    /// By kind: the cells that it may enter, and its pace cut down to what the board can use.
    ground: [(Bitboard, u8); 3],
    /// By kind and square: where it could walk and what it could attack if it were alone.
    pub(super) alone: [[Sphere; 64]; 3],
    weights: [&'static [u64; 64]; MAX_SOLDIERS],
    /// Stands for the board and the paces in every key.
    salt: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sphere {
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
    alive: [u8; 2],
    key: u64,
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
    pub(super) fn sphere(&self, state: &State, soldier: Slot) -> &Sphere {
        &self.alone[self.kinds[soldier.index()] as usize][state.square(soldier).index()]
    }

    /// Whether a soldier could attack one of `enemy` if nobody stood in its way.
    #[inline]
    pub(super) fn threatens(&self, state: &State, soldier: Slot, enemy: Side) -> bool {
        self.sphere(state, soldier).attacks & state.held[enemy as usize] != 0
    }

    /// Where a soldier can end its walk, its own square included.
    #[inline]
    pub(super) fn destinations(&self, state: &State, soldier: Slot) -> Bitboard {
        let side = self.sides[soldier.index()];
        let (own, enemies) = (state.square(soldier).bit(), state.held[!side as usize]);
        let sphere = self.sphere(state, soldier);
        let mut reached = sphere.walks & !enemies;
        if sphere.crosses & enemies != 0 {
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
    fn key_of(&self, state: &State, soldier: Slot, strength: Score) -> u64 {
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

impl FastRules for Rules {
    type Plain = ThreeKingdom;
    type State = State;

    const TECHNIQUES: Techniques = Techniques::ALL;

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
            weights: [&WEIGHTS[0]; MAX_SOLDIERS],
            alone: [[Sphere::default(); 64]; 3],
            salt: ground
                .iter()
                .fold(0, |salt, &(open, pace)| combine(combine(salt, open), pace.into())),
        };
        for (kind, (open, pace)) in Kind::ALL.into_iter().zip(ground) {
            for square in Square::all_in(open) {
                let walks = flood(square.bit(), open, pace);
                rules.alone[kind as usize][square.index()] = Sphere {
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

    #[inline]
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
        Some(mix(state.key ^ self.salt.wrapping_mul(clock * 2 + 1)))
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
