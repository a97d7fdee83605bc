//! What chooses the moves. It judges nothing.

use std::cell::RefCell;
use std::time::Duration;

use super::{Arena, Effort, Referee, Supply, Turn};
use crate::core::{Discrepancy, Verdict};
use crate::draw::{Query, Walk};
use crate::judge::{AskError, Engine, Memory, Solver};
use crate::reference::Rules;

/// How a player is asked.
#[derive(Clone, Copy)]
pub struct Request {
    /// How often it has been asked this before. It changes the seed of a random player.
    pub attempt: u64,
    /// Whether it should first forget the earlier calls.
    pub is_fresh: bool,
    pub patience: Duration,
}

pub trait Player<R: Arena> {
    /// The place of its move among the legal ones.
    fn choose(&self, walk: &Walk<R>, request: Request) -> Result<usize, AskError>;

    fn memory(&self) -> Memory;

    /// Why a wrong move is no finding, if its replies are only written in another way.
    fn misread(&self, _referee: &Referee<R>, _failed: &Walk<R>) -> Option<String> {
        None
    }

    /// What it calls the move in this place, if that is not what the rules call it.
    fn name(&self, _walk: &Walk<R>, _choice: usize) -> Option<String> {
        None
    }
}

pub const LEGAL: &str = "a legal move";
const WITNESSES: usize = 24;
const NO_MOVE: &str = "no move";
pub const NEVER_REPLACED: &str = "if it is the start value of the best move, then no move replaced that, as when every move loses";
pub const NO_RETURN: &str =
    "Does it lack a `return`, or play the move on its own board? Then have the glue find that move";

/// Some positions on which to try a way to read a player's replies.
pub fn witnesses<'a, R: Arena>(
    referee: &Referee<'a, R>,
) -> impl Iterator<Item = Walk<R>> + use<'a, R> {
    let mut supply = Supply::new(referee.setup, referee.depth);
    std::iter::from_fn(move || supply.deal().ok()?).map(|dealt| dealt.puzzle.walk).take(WITNESSES)
}

pub fn illegal(actual: String) -> Discrepancy {
    Discrepancy::new(Verdict::WrongMove, LEGAL, actual)
}

/// A solver that returns a move, in the user's own game.
pub struct Chooser<'a, R: Rules> {
    rules: &'a R,
    solver: &'a dyn Solver<R>,
    engine: RefCell<Engine<'a, R>>,
}

impl<'a, R: Rules> Chooser<'a, R> {
    pub fn new(rules: &'a R, solver: &'a dyn Solver<R>) -> Self {
        Self { rules, solver, engine: solver.engine().into() }
    }
}

impl<R: Arena> Player<R> for Chooser<'_, R> {
    fn choose(&self, walk: &Walk<R>, request: Request) -> Result<usize, AskError> {
        if request.is_fresh {
            *self.engine.borrow_mut() = self.solver.engine();
        }
        let query = Query { attempt: request.attempt, ..Query::new(1, None, request.patience) };
        let answer = self.engine.borrow_mut()(&walk.position, query);
        self.rules.are_sound()?;
        let Some(mv) = answer?.best.flatten() else {
            return Err(illegal(NO_MOVE.into()).noting(NEVER_REPLACED).into());
        };
        let choice = self.rules.moves(&walk.position).iter().position(|legal| *legal == mv);
        choice.ok_or_else(|| illegal(format!("{mv:?}, which is not legal")).into())
    }

    fn memory(&self) -> Memory {
        self.solver.memory()
    }

    fn misread(&self, referee: &Referee<R>, _: &Walk<R>) -> Option<String> {
        let is_mute = |walk| {
            let failure =
                referee.failure(&Turn { rules: self.rules, walk, follows: false }, 0, Effort::None);
            failure.is_some_and(|failure| failure.actual == NO_MOVE.into())
        };
        let never_moves = !referee.has_moved() && witnesses(referee).all(is_mute);
        never_moves.then(|| format!("the player never gives a move. {NO_RETURN}"))
    }
}
