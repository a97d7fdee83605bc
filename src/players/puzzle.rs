//! What a position asks of a player, and how much its answer can show.

use rand::seq::index;

use super::{Arena, Choice, Fate, Rated};
use crate::boards::Finish;
use crate::core::{Random, Side};
use crate::draw::Walk;
use crate::reference::{Halt, Rules, Settled};

/// The moves from which the share of wrong ones is judged.
const SAMPLE: usize = 10;
/// A win is sharp if this many of the wrong moves are seen to throw it away.
const GLANCES: usize = 4;

/// Each number counts the moves of both sides that it takes to see the win or the loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Duty {
    Win(u32),
    Stop(u32),
    Move,
}

impl Duty {
    pub fn distance(self) -> u32 {
        if let Self::Win(moves) | Self::Stop(moves) = self { moves } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bite {
    /// At least half of the moves are wrong, and that can be proved.
    Sharp,
    /// They are wrong unless the player sees much further.
    Firm,
    /// Most moves are right, so a right answer shows little.
    Loose,
}

#[derive(Clone)]
pub struct Puzzle<R: Rules> {
    pub walk: Walk<R>,
    pub mover: Side,
    pub duty: Duty,
    pub bite: Bite,
    /// Of the win that is to be taken or stopped.
    pub finish: Finish,
}

impl<R: Rules> Puzzle<R> {
    /// One of which nothing is known.
    pub fn bare(walk: Walk<R>, mover: Side) -> Self {
        Self { walk, mover, duty: Duty::Move, bite: Bite::Loose, finish: Finish::default() }
    }
}

impl<R: Arena> Choice<'_, '_, R> {
    /// The puzzle at the end of a walk. The move in place `played` is among those looked at.
    pub fn puzzle(
        &mut self,
        walk: Walk<R>,
        played: usize,
        random: &mut Random,
    ) -> Result<Puzzle<R>, Halt> {
        let mut sample =
            index::sample(random, self.moves.len(), SAMPLE.min(self.moves.len())).into_vec();
        sample.extend((!sample.contains(&played)).then_some(played));
        let mut puzzle = Puzzle::bare(walk, self.mover);
        let Some((duty, wrong, right)) = self.duty(&sample, &mut puzzle.finish)? else {
            return Ok(puzzle);
        };

        let bite = match wrong.len() < right {
            true => Bite::Loose,
            false if self.is_sharp(duty, &wrong)? => Bite::Sharp,
            false => Bite::Firm,
        };
        let telling = match duty {
            Duty::Win(moves) => self.winning_move(moves)?,
            _ => Rated { choice: wrong[0], fate: Fate::LosesIn(duty.distance()) },
        };
        let finish = self.victory(telling)?.map(|victory| victory.finish).unwrap_or_default();
        Ok(Puzzle { duty, bite, finish, ..puzzle })
    }

    /// The duty, with the sampled moves that fail it and the number that do not. If there is none,
    /// `finish` is told what else is odd here.
    fn duty(
        &mut self,
        sample: &[usize],
        finish: &mut Finish,
    ) -> Result<Option<(Duty, Vec<usize>, usize)>, Halt> {
        if self.moves.len() == 1 {
            finish.features.push("is forced");
            return Ok(None);
        }
        let win = self.soonest(self.mover)?;
        if win.is_none() && self.soonest(!self.mover)?.is_some() {
            finish.features.push("cannot be stopped");
            return Ok(None);
        }
        let (side, most) = win.map_or((!self.mover, self.depth), |moves| (self.mover, moves));
        let ends = sample.iter().map(|&choice| self.soonest_after(choice, side, most));
        let ends: Vec<Option<u32>> = ends.collect::<Result<_, _>>()?;
        let with_end = |end| {
            Vec::from_iter((0..sample.len()).filter(|&at| ends[at] == end).map(|at| sample[at]))
        };
        // The furthest loss is the one that a player with too little depth walks into.
        let (duty, wrong, right) = match (win, ends.iter().flatten().max()) {
            (Some(moves), _) => (Duty::Win(moves), with_end(None), with_end(win)),
            (None, Some(&moves)) => (Duty::Stop(moves), with_end(Some(moves)), with_end(None)),
            (None, None) => return Ok(None),
        };
        Ok((!wrong.is_empty()).then_some((duty, wrong, right.len())))
    }

    fn is_sharp(&mut self, duty: Duty, wrong: &[usize]) -> Result<bool, Halt> {
        if let Duty::Stop(_) = duty {
            let here = std::slice::from_ref(self.position);
            return Ok(self.prover.settle(here, !self.mover)? == Settled::Fails(0));
        }
        for &choice in wrong.iter().take(GLANCES) {
            if self.prover.settle(&[self.after(choice)?], self.mover)? != Settled::Fails(0) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
