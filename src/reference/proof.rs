//! Proofs of who wins. They rest on the rules alone, and on no score.

use rustc_hash::FxHashMap;

use super::{Halt, LineMove, Mover, Node, Rules};
use crate::core::{Budget, Meter, NO_LIMIT, Side, Stopped};

/// A win by threats alone is sought this many moves ahead.
const LONGEST_ATTACK: u32 = 21;
/// Any other win is sought this far, unless the game can be searched to its end.
const LONGEST_WIN: u32 = 40;
/// Each attempt to settle a position has this many times the nodes of the last.
const GROWTH: u64 = 8;
const FEWEST_NODES: u64 = 100;

pub type WinningMoves<R> = Vec<LineMove<<R as Rules>::Position, <R as Rules>::Move>>;

/// A win that is sought.
#[derive(Clone, Copy)]
pub struct Aim {
    pub side: Side,
    /// Within this many moves of both sides.
    pub moves: u32,
    /// Whether the side may only make threats. That misses some wins, and finds long ones cheaply.
    pub is_by_threats: bool,
}

impl Aim {
    pub fn new(side: Side, moves: u32) -> Self {
        Self { side, moves, is_by_threats: false }
    }
}

/// A game whose winner is known.
pub trait Winnable: Rules {
    /// Whether [`worth_trying`](Self::worth_trying) can tell a threat.
    const KNOWS_THREATS: bool = false;

    /// There is none in a draw, or while the game goes on.
    fn winner(&self, position: &Self::Position) -> Result<Option<Side>, Halt>;

    /// Equal positions have the same number.
    fn identity(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// The turn, less any moves that cannot change whether the aim is reached.
    fn worth_trying(
        &self,
        position: &Self::Position,
        _aim: Aim,
    ) -> Result<(Mover, Vec<Self::Move>), Halt> {
        self.turn(position)
    }
}

/// Whether a side can force a win from each of some positions, however long that takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settled {
    WinsAll,
    /// It cannot from the position in this place.
    Fails(usize),
    Undecided,
}

/// What is known of one side's chances in one position.
#[derive(Clone, Copy, Default)]
struct Known {
    wins_in: Option<u32>,
    /// With every move, and with threats alone.
    not_in: [u32; 2],
}

/// Each question may take the whole budget. A side cannot rely on chance to win.
pub struct Prover<'a, R> {
    rules: &'a R,
    budget: Budget<'a>,
    /// What [`settle`](Self::settle) may spend on each way to a proof, in place of the budget's nodes.
    pub proof_nodes: u64,
    known: FxHashMap<(u64, Side), Known>,
    /// The nodes of all its searches.
    pub nodes: u64,
}

impl<'a, R: Winnable> Prover<'a, R> {
    pub fn new(rules: &'a R, budget: Budget<'a>) -> Self {
        Self {
            rules,
            budget,
            proof_nodes: budget.node_limit(),
            known: FxHashMap::default(),
            nodes: 0,
        }
    }

    /// The fewest moves in which a side can force a win, if that is at most `most`.
    pub fn soonest(
        &mut self,
        position: &R::Position,
        side: Side,
        most: u32,
    ) -> Result<Option<u32>, Halt> {
        self.metered(self.budget, |prover, meter| {
            for moves in 0..=most {
                if prover.wins(position, Aim::new(side, moves), 0, meter)? {
                    return Ok(Some(moves));
                }
            }
            Ok(None)
        })
    }

    /// The moves of a side's soonest win, which takes `moves`, against the longest defence.
    pub fn line(
        &mut self,
        position: &R::Position,
        side: Side,
        moves: u32,
    ) -> Result<WinningMoves<R>, Halt> {
        let (mut line, mut node) = (Vec::new(), Node::root(position.clone(), NO_LIMIT));
        for left in (0..moves).rev() {
            let legal = self.rules.turn(&node.position)?.1;
            let likely = self.rules.worth_trying(&node.position, Aim::new(side, left + 1))?.1;
            for mv in likely {
                let after = self.rules.play(&node, &mv)?;
                if self.soonest(&after.position, side, left)? == Some(left) {
                    let choice = legal.iter().position(|any| *any == mv).unwrap_or_default();
                    node = Node::root(after.position.clone(), NO_LIMIT);
                    line.push(LineMove { choice, mv, after });
                    break;
                }
            }
        }
        Ok(line)
    }

    /// Looks further and further for a position from which a side cannot force a win.
    pub fn settle(&mut self, positions: &[R::Position], side: Side) -> Result<Settled, Halt> {
        let most = self.proof_nodes;
        let less = |&nodes: &u64| Some(nodes / GROWTH).filter(|&less| less >= FEWEST_NODES);
        let mut open = Vec::from_iter(0..positions.len());
        for nodes in Vec::from_iter(std::iter::successors(Some(most), less)).into_iter().rev() {
            let budget = self.budget.with_nodes(nodes / open.len().max(1) as u64);
            for place in std::mem::take(&mut open) {
                match self.attempt(&positions[place], side, budget)? {
                    Some(true) => {}
                    Some(false) => return Ok(Settled::Fails(place)),
                    None => open.push(place),
                }
            }
        }
        Ok(if open.is_empty() { Settled::WinsAll } else { Settled::Undecided })
    }

    /// Whether a side wins, if that shows by threats, by looking ever further, or at the game's end.
    fn attempt(
        &mut self,
        position: &R::Position,
        side: Side,
        budget: Budget,
    ) -> Result<Option<bool>, Halt> {
        let by_threats = R::KNOWS_THREATS.then_some((0..=LONGEST_ATTACK, true));
        // Nodes that do not cover each move and each reply will not reach the end of the game.
        let moves = self.rules.turn(position)?.1.len() as u64;
        let to_the_end =
            (moves.pow(2) <= budget.node_limit()).then_some((NO_LIMIT..=NO_LIMIT, false));
        let ways = [by_threats, Some((0..=LONGEST_WIN, false)), to_the_end];
        for (lengths, is_by_threats) in ways.into_iter().flatten() {
            let proof = self.metered(budget, |prover, meter| {
                for moves in lengths {
                    let aim = Aim { side, moves, is_by_threats };
                    let wins = prover.wins(position, aim, 0, meter)?;
                    if wins || moves == NO_LIMIT {
                        return Ok(Some(wins));
                    } else if prover.wins(position, Aim { side: !side, ..aim }, 0, meter)? {
                        return Ok(Some(false));
                    }
                }
                Ok(None)
            });
            match proof {
                Ok(None) | Err(Halt::Stopped(Stopped::Nodes | Stopped::Depth)) => {}
                proof => return proof,
            }
        }
        Ok(None)
    }

    fn metered<T>(&mut self, budget: Budget, work: impl FnOnce(&mut Self, &mut Meter) -> T) -> T {
        let mut meter = Meter::new(budget);
        let result = work(self, &mut meter);
        self.nodes += meter.stats.nodes;
        result
    }

    /// The side needs one move that wins, and the other must have none that escapes.
    fn wins(
        &mut self,
        position: &R::Position,
        aim: Aim,
        ply: usize,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        meter.visit(ply)?;
        let (rules, kind) = (self.rules, usize::from(aim.is_by_threats));
        let has_won = || Ok(rules.winner(position)? == Some(aim.side));
        if aim.moves == 0 {
            return has_won();
        }
        let key = rules.identity(position).map(|identity| (identity, aim.side));
        let mut known = key.and_then(|key| self.known.get(&key).copied()).unwrap_or_default();
        if known.wins_in.is_some_and(|moves| moves <= aim.moves) {
            return Ok(true);
        } else if known.not_in[0].max(known.not_in[kind]) >= aim.moves {
            return Ok(false);
        }
        let (mover, moves) = rules.worth_trying(position, aim)?;
        if mover == Mover::Nobody {
            return has_won();
        }

        let (node, is_own) =
            (Node::root(position.clone(), NO_LIMIT), mover == Mover::Player(aim.side));
        let rest = Aim { moves: aim.moves - u32::from(aim.moves != NO_LIMIT), ..aim };
        let mut played = match R::PLAYS_IN_BATCHES {
            true => {
                rules.play_in_time(&Vec::from_iter(moves.iter().map(|mv| (&node, mv))), meter)?
            }
            false => Vec::new(),
        }
        .into_iter();
        let mut wins = !is_own;
        for mv in &moves {
            let after = played.next().map_or_else(|| rules.play(&node, mv), Ok)?;
            wins = self.wins(&after.position, rest, ply + 1, meter)?;
            if wins == is_own {
                break;
            }
        }

        if let Some(key) = key {
            match wins {
                true => known.wins_in = Some(aim.moves),
                false => known.not_in[kind] = aim.moves,
            }
            self.known.insert(key, known);
        }
        Ok(wins)
    }
}
