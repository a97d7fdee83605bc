//! Random games, played so as to meet many wins and to let threats pile up on both sides.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Arena;
use crate::core::Random;
use crate::draw::Walk;
use crate::reference::{Halt, Mover, Prover, Rules};

const LONGEST: usize = 400;
/// A game is left once this many wins have been passed up.
const MOST_WINS: usize = 5;
/// How many moves a player tries, for one that neither ends the game nor loses it.
const TRIES: usize = 8;
/// The share of its moves at which a player looks for a loss. Each game has one of these.
const CARE: [f64; 4] = [0.0, 0.0, 0.8, 1.0];

/// A game, with every position of it.
#[derive(Clone)]
pub struct Record<R: Rules> {
    pub end: Walk<R>,
    /// The one before each move.
    earlier: Vec<R::Position>,
}

impl<R: Arena> Record<R> {
    pub fn at_start(rules: &R, start: u64) -> Result<Self, Halt> {
        Ok(Self { end: Walk::at_start(rules, start).map_err(Halt::Misuse)?, earlier: Vec::new() })
    }

    /// The game that these moves make from a start, if each is legal.
    pub fn of<'m>(
        rules: &R,
        start: u64,
        moves: impl IntoIterator<Item = &'m R::Move>,
    ) -> Option<Self>
    where
        R::Move: 'm,
    {
        let mut record = Self::at_start(rules, start).ok()?;
        for mv in moves {
            record.play_same(rules, mv)?;
        }
        Some(record)
    }

    /// Plays the legal move that is the same as one from another position.
    pub fn play_same(&mut self, rules: &R, mv: &R::Move) -> Option<()> {
        self.play(rules, |legal| legal.iter().position(|any| rules.is_same(any, mv)))
    }

    /// The game of a walk, played anew. The walk may be of other rules that list their moves alike.
    pub fn replayed(rules: &R, walk: &Walk<R>) -> Option<Self> {
        let mut record = Self::at_start(rules, walk.start).ok()?;
        for &choice in &walk.choices {
            record.play(rules, |legal| (choice < legal.len()).then_some(choice))?;
        }
        Some(record)
    }

    /// Plays the legal move in the place that is chosen.
    pub fn play(
        &mut self,
        rules: &R,
        choose: impl FnOnce(&[R::Move]) -> Option<usize>,
    ) -> Option<()> {
        let mut legal = rules.moves(&self.end.position);
        let choice = choose(&legal)?;
        let after = rules.after(&self.end.position, &legal[choice]).ok()?;
        self.push(choice, legal.swap_remove(choice), after);
        Some(())
    }

    fn push(&mut self, choice: usize, mv: R::Move, after: R::Position) {
        self.earlier.push(std::mem::replace(&mut self.end.position, after));
        self.end.choices.push(choice);
        self.end.moves.push(mv);
    }

    pub fn moves(&self) -> usize {
        self.earlier.len()
    }

    pub fn position(&self, ply: usize) -> &R::Position {
        self.earlier.get(ply).unwrap_or(&self.end.position)
    }

    /// The same game with only its first `moves`.
    pub fn rewound(&self, moves: usize) -> Self {
        let Walk { start, choices, moves: played, .. } = &self.end;
        let (choices, played) = (choices[..moves].to_vec(), played[..moves].to_vec());
        let end =
            Walk { start: *start, choices, moves: played, position: self.position(moves).clone() };
        Self { end, earlier: self.earlier[..moves].to_vec() }
    }

    /// The mover's turn before the end of a walk.
    pub fn turn_before(rules: &R, walk: &Walk<R>) -> Option<Walk<R>> {
        let game = Self::replayed(rules, walk)?;
        let mover = |ply| rules.turn(game.position(ply)).ok().map(|(mover, _)| mover);
        let is_own = |&ply: &usize| {
            mover(ply) == mover(game.moves()) && !rules.is_pass(&game.end.moves[ply])
        };
        (0..game.moves()).rfind(is_own).map(|ply| game.rewound(ply).end)
    }

    /// Whether a right player may call a position a draw, as it may one that has been seen before.
    pub fn may_be_drawn(&self, rules: &R, position: &R::Position) -> bool {
        let is_repeated = |own| self.earlier.iter().any(|seen| rules.identity(seen) == Some(own));
        rules.may_have_ended(position) || rules.identity(position).is_some_and(is_repeated)
    }

    /// Plays on, and takes no win while there is another move. It gives the numbers of the moves
    /// that could have ended the game, had the players been careless.
    pub fn play_on(
        &mut self,
        rules: &R,
        prover: &mut Prover<R>,
        random: &mut Random,
    ) -> Result<Vec<usize>, Halt> {
        let (care, mut ends, mut wins) =
            (*CARE.choose(random).expect("there are some"), Vec::new(), 0);
        while self.moves() < LONGEST && wins < MOST_WINS {
            let (position, ply) = (&self.end.position, self.moves());
            let (mover, legal) = rules.turn(position)?;
            if mover == Mover::Nobody {
                return Ok([ends, Vec::from_iter(ply.checked_sub(1))].concat());
            }
            let side = mover.side();
            if side.map_or(Ok(None), |side| prover.soonest(position, side, 1))?.is_some() {
                ends.push(ply);
                wins += 1;
            }
            let wary_of = side.map(|side| !side).filter(|_| random.random_bool(care));
            let mut tried = None;
            for _ in 0..TRIES {
                let mv = rules.random_move(position, &legal, random);
                let after = rules.after(position, &mv)?;
                let loses =
                    wary_of.map_or(Ok(None), |other| prover.soonest(&after, other, 1))?.is_some();
                let is_fine = !loses && !rules.is_over(&after);
                ends.extend(loses.then_some(ply + 1));
                tried = Some((mv, after));
                if is_fine || legal.len() == 1 {
                    break;
                }
            }
            let Some((mv, after)) = tried.filter(|(_, after)| !self.may_be_drawn(rules, after))
            else {
                break;
            };
            self.push(legal.iter().position(|any| *any == mv).unwrap_or_default(), mv, after);
        }
        Ok(ends)
    }
}
