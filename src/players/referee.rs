//! Asks a player, and holds its moves to the laws.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{Arena, Choice, Harm, LEGAL, Miss, Player, Request, Turn, UNSTEADY, path};
use crate::core::{Discrepancy, Options, Verdict, seconds};
use crate::draw::{Setup, Walk};
use crate::judge::{AskError, DEEPEST, Memory, too_late};
use crate::reference::{Halt, Prover};

/// A move may take this long, and this many times as long as any move so far.
const PATIENCE: Duration = Duration::from_secs(10);
const SLOWEST_RATIO: u32 = 20;
/// A late player is asked again, and gets this many times as long.
const SECOND_CHANCE: u32 = 3;
/// Where many moves are judged only to explain or to shrink, a proof gets this part of its nodes.
const QUICK_SHARE: u64 = 64;

/// The depth that the options give a player.
pub fn player_depth<R: Arena>(rules: &R, options: &Options) -> u32 {
    options.depth.unwrap_or(rules.usual_depth()).clamp(1, DEEPEST)
}

/// How hard to try for a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Full,
    Quick,
    None,
}

pub struct Referee<'a, R: Arena> {
    pub setup: Setup<'a, R>,
    pub player: &'a dyn Player<R>,
    pub depth: u32,
    /// The misses that have been decided, by their position and move.
    misses: RefCell<FxHashMap<(u64, usize), Miss>>,
    /// The longest time, the most legal moves and the most pieces of the positions that it has answered.
    slowest: Cell<Duration>,
    widest: Cell<usize>,
    fullest: Cell<usize>,
    /// Whether a call was late, and in time when it was made again.
    pub has_stalled: Cell<bool>,
}

impl<'a, R: Arena> Referee<'a, R> {
    pub fn new(setup: Setup<'a, R>, player: &'a dyn Player<R>, depth: u32) -> Self {
        let (misses, slowest, widest, fullest, has_stalled) = Default::default();
        Self { setup, player, depth, misses, slowest, widest, fullest, has_stalled }
    }

    pub fn prover(&self, effort: Effort) -> Prover<'a, R> {
        let (Setup { rules, options }, most) = (self.setup, self.setup.rules.cost().proof_nodes);
        let mut prover = Prover::new(rules, self.setup.stop().with_nodes(most));
        prover.proof_nodes = match effort {
            Effort::Full => options.budget.unwrap_or(most),
            Effort::Quick => options.budget.unwrap_or(most) / QUICK_SHARE,
            Effort::None => 0,
        };
        prover
    }

    /// The choice at a position where the player has been asked to move.
    pub fn choice<'p>(
        &self,
        prover: &'p mut Prover<'a, R>,
        walk: &'p Walk<R>,
    ) -> Result<Choice<'p, 'a, R>, Halt> {
        let choice = Choice::at(self.setup.rules, prover, &walk.position, self.depth)?;
        choice.ok_or_else(|| Halt::Misuse(UNSTEADY.into()))
    }

    /// How the move in this place falls short, if it does.
    pub fn miss(
        &self,
        walk: &Walk<R>,
        choice: usize,
        effort: Effort,
    ) -> Result<Option<Miss>, Halt> {
        if let Some(&miss) = self.misses.borrow().get(&(path(walk), choice)) {
            return Ok(Some(miss));
        }
        let miss = self.choice(&mut self.prover(effort), walk)?.miss(choice)?;
        let decided = miss.filter(|miss| miss.harm != Harm::Undecided);
        self.misses.borrow_mut().extend(decided.map(|miss| ((path(walk), choice), miss)));
        Ok(miss)
    }

    pub fn is_blamed(&self, miss: Miss) -> bool {
        miss.harm == Harm::Matters || self.setup.options.fastest
    }

    /// Asks about a turn from scratch, and gives the miss if there is one.
    pub fn put(
        &self,
        turn: &Turn<R>,
        attempt: u64,
        effort: Effort,
    ) -> Result<Option<Miss>, AskError> {
        // What is wrong with that answer is another turn's matter.
        let has_led_up =
            turn.before().is_some_and(|walk| self.ask(&walk, attempt, true, None).is_ok());
        let choice = self.ask(&turn.walk, attempt, !has_led_up, None)?;
        Ok(self.miss(&turn.walk, choice, effort)?)
    }

    /// How a turn fails, if it does.
    pub fn failure(&self, turn: &Turn<R>, attempt: u64, effort: Effort) -> Option<Discrepancy> {
        match self.put(turn, attempt, effort) {
            Ok(Some(miss)) if self.is_blamed(miss) => self.blame(&turn.walk, miss).ok(),
            Err(AskError::Wrong(failure)) => Some(failure),
            _ => None,
        }
    }

    pub fn has_moved(&self) -> bool {
        self.widest.get() > 0
    }

    pub fn can_forget(&self) -> bool {
        self.player.memory() == Memory::Fresh
    }

    pub fn patience(&self) -> Duration {
        self.setup.options.timeout.unwrap_or(PATIENCE + self.slowest.get() * SLOWEST_RATIO)
    }

    /// One call of the player.
    fn ask(
        &self,
        walk: &Walk<R>,
        attempt: u64,
        is_fresh: bool,
        patience: Option<Duration>,
    ) -> Result<usize, AskError> {
        let (patience, begun) = (patience.unwrap_or_else(|| self.patience()), Instant::now());
        let choice = self.player.choose(walk, Request { attempt, is_fresh, patience });
        // The signal that stops the check may be what ended the player.
        self.setup.stop().check().map_err(AskError::Stopped)?;
        match choice {
            Ok(_) if self.setup.is_late(begun.elapsed()) => Err(too_late(patience).into()),
            Ok(choice) => {
                self.slowest.update(|slowest| slowest.max(begun.elapsed()));
                self.widest
                    .update(|widest| widest.max(self.setup.rules.moves(&walk.position).len()));
                self.fullest.update(|fullest| fullest.max(self.setup.rules.pieces(walk)));
                Ok(choice)
            }
            Err(AskError::Wrong(failure)) => {
                Err(Discrepancy { expected: LEGAL.into(), ..failure }.into())
            }
            error => error,
        }
    }

    /// The same, but a late player is asked again. If it is late again it hangs, unless it may only
    /// be slow: it has never answered where there were as many moves, or as many pieces.
    pub fn ask_patiently(&self, walk: &Walk<R>, is_fresh: bool) -> Result<usize, AskError> {
        let (Setup { rules, options }, usual) = (self.setup, self.patience());
        match self.ask(walk, 0, is_fresh, None) {
            Err(error) if error.is_stall() => {}
            answer => return answer,
        }
        let (patience, begun) = (options.timeout.unwrap_or(usual * SECOND_CHANCE), Instant::now());
        let is_new_size = options.timeout.is_none()
            && (rules.moves(&walk.position).len() > self.widest.get()
                || rules.pieces(walk) > self.fullest.get());
        let timeout = self.setup.dialect().option("timeout");
        match self.ask(walk, 0, is_fresh, Some(patience)) {
            Ok(_) if begun.elapsed() < usual && self.has_stalled.replace(true) => {
                Err(AskError::late_twice("the player", self.setup.dialect()))
            }
            Err(AskError::Wrong(late)) if late.verdict == Verdict::TimeLimit && is_new_size => {
                Err(AskError::Unable(format!(
                    "the player gave no move within {}. If it is only slow, allow it more with {timeout}. The position is\n{}{}",
                    seconds(patience.as_secs_f64()),
                    rules.show(&walk.position),
                    late.notes_after("\n")
                )))
            }
            answer => answer,
        }
    }
}
