//! The laws: whether a move is worse than another, and whether that is proved to matter.

use std::cmp::Reverse;

use super::Arena;
use crate::boards::Finish;
use crate::core::Side;
use crate::reference::{Halt, LineMove, Mover, Node, Prover, Settled, WinningMoves};

/// What follows a move within the depth, counted in moves of both sides. The worst is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    LosesIn(u32),
    Open,
    WinsIn(Reverse<u32>),
}

/// A move, by its place among the legal ones, and its fate.
#[derive(Clone, Copy)]
pub struct Rated {
    pub choice: usize,
    pub fate: Fate,
}

/// What a miss does to the result of the game, with best play to its very end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Harm {
    Matters,
    /// The win only comes later, or the game was lost anyway.
    Harmless,
    Undecided,
}

#[derive(Clone, Copy)]
pub struct Miss {
    pub chosen: Rated,
    pub better: Rated,
    pub harm: Harm,
}

/// The moves of a forced win, and how the last ends the game.
pub struct Victory<R: Arena> {
    pub line: WinningMoves<R>,
    pub finish: Finish,
}

/// A position in which a player is to move, and the means to see what its moves lead to.
pub struct Choice<'a, 'b, R: Arena> {
    rules: &'a R,
    pub prover: &'a mut Prover<'b, R>,
    pub position: &'a R::Position,
    pub mover: Side,
    pub moves: Vec<R::Move>,
    pub depth: u32,
}

impl<'a, 'b, R: Arena> Choice<'a, 'b, R> {
    /// There is none unless a player has a move to choose.
    pub fn at(
        rules: &'a R,
        prover: &'a mut Prover<'b, R>,
        position: &'a R::Position,
        depth: u32,
    ) -> Result<Option<Self>, Halt> {
        Ok(match rules.turn(position)? {
            (Mover::Player(mover), moves) if !rules.is_pass(&moves[0]) => {
                Some(Self { rules, prover, position, mover, moves, depth })
            }
            _ => None,
        })
    }

    pub fn after(&self, choice: usize) -> Result<R::Position, Halt> {
        self.rules.after(self.position, &self.moves[choice])
    }

    /// The fewest moves in which a side can force a win, if that is within the depth.
    pub fn soonest(&mut self, side: Side) -> Result<Option<u32>, Halt> {
        self.prover.soonest(self.position, side, self.depth)
    }

    /// The same after a move, which is counted too.
    pub fn soonest_after(
        &mut self,
        choice: usize,
        side: Side,
        most: u32,
    ) -> Result<Option<u32>, Halt> {
        let after = self.after(choice)?;
        Ok(self.prover.soonest(&after, side, most - 1)?.map(|moves| moves + 1))
    }

    fn rate(&mut self, choice: usize, may_win: bool) -> Result<Rated, Halt> {
        let win = if may_win { self.soonest_after(choice, self.mover, self.depth)? } else { None };
        let fate = match win {
            Some(moves) => Fate::WinsIn(Reverse(moves)),
            None => self
                .soonest_after(choice, !self.mover, self.depth)?
                .map_or(Fate::Open, Fate::LosesIn),
        };
        Ok(Rated { choice, fate })
    }

    /// The move that starts the mover's soonest win, which takes `moves`.
    pub fn winning_move(&mut self, moves: u32) -> Result<Rated, Halt> {
        let line = self.prover.line(self.position, self.mover, moves)?;
        let first = line.first().ok_or_else(|| Halt::Misuse(UNSTEADY.into()))?;
        Ok(Rated { choice: first.choice, fate: Fate::WinsIn(Reverse(moves)) })
    }

    /// The win that a move leads to, for either side. It starts with that move.
    pub fn victory(&mut self, Rated { choice, fate }: Rated) -> Result<Option<Victory<R>>, Halt> {
        let (winner, moves) = match fate {
            Fate::WinsIn(Reverse(moves)) => (self.mover, moves),
            Fate::LosesIn(moves) => (!self.mover, moves),
            Fate::Open => return Ok(None),
        };
        let (mv, after) = (self.moves[choice].clone(), self.after(choice)?);
        let mut line = self.prover.line(&after, winner, moves - 1)?;
        line.insert(0, LineMove { choice, mv, after: Node::root(after, 0) });
        let before = line.iter().rev().nth(1).map_or(self.position, |step| &step.after.position);
        let mut finish = self.rules.finish(before, &line[line.len() - 1].mv);
        finish.features.extend(
            line.iter().any(|step| self.rules.is_pass(&step.mv)).then_some("has a pass in it"),
        );
        Ok(Some(Victory { line, finish }))
    }

    /// How a move falls short, if it does.
    pub fn miss(&mut self, choice: usize) -> Result<Option<Miss>, Halt> {
        let win = self.soonest(self.mover)?;
        let chosen = self.rate(choice, win.is_some())?;
        match (win, chosen.fate) {
            (Some(moves), Fate::WinsIn(Reverse(own))) if own == moves => Ok(None),
            (Some(moves), _) => self.missed_win(chosen, moves).map(Some),
            (None, Fate::LosesIn(_)) => self.missed_escape(chosen),
            (None, _) => Ok(None),
        }
    }

    fn missed_win(&mut self, chosen: Rated, moves: u32) -> Result<Miss, Halt> {
        let harm = match chosen.fate {
            Fate::WinsIn(_) => Harm::Harmless,
            Fate::LosesIn(_) => Harm::Matters,
            Fate::Open => harm(self.prover.settle(&[self.after(chosen.choice)?], self.mover)?),
        };
        Ok(Miss { chosen, better: self.winning_move(moves)?, harm })
    }

    fn missed_escape(&mut self, chosen: Rated) -> Result<Option<Miss>, Halt> {
        let rated = (0..self.moves.len()).map(|choice| self.rate(choice, false));
        let mut best: Vec<Rated> = rated.collect::<Result<_, _>>()?;
        let fate = best.iter().map(|rated| rated.fate).max().unwrap_or(chosen.fate);
        best.retain(|rated| rated.fate == fate);
        if fate != Fate::Open {
            return Ok((fate > chosen.fate).then(|| Miss {
                chosen,
                better: best[0],
                harm: Harm::Harmless,
            }));
        }
        let after: Vec<_> =
            best.iter().map(|rated| self.after(rated.choice)).collect::<Result<_, _>>()?;
        let settled = self.prover.settle(&after, !self.mover)?;
        let better = if let Settled::Fails(place) = settled { best[place] } else { best[0] };
        Ok(Some(Miss { chosen, better, harm: harm(settled) }))
    }
}

pub const UNSTEADY: &str = "the rules must answer alike each time, and they do not";

/// A player that sees further rightly counts on a win for itself, or gives up on a lost game.
fn harm(settled: Settled) -> Harm {
    match settled {
        Settled::WinsAll => Harm::Harmless,
        Settled::Fails(_) => Harm::Matters,
        Settled::Undecided => Harm::Undecided,
    }
}
