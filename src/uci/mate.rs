//! Whether a side can force mate, by the rules of chess with the fifty-move rule.
//!
//! Repetitions are ignored. That can only make a false claim seem true, and never the reverse.

use cozy_chess::Move;

use super::FIFTY_MOVES;
use crate::boards::{Board, BoardMove, Chess};
use crate::core::{Budget, Number, Side, combine};
use crate::reference::{Aim, Halt, Mover, Node, Prover, Rules, Winnable};

/// Enough to refute most claims of a mate in three.
const PROOF_NODES: u64 = 30_000;
/// No line of a proof is longer, in half-moves.
const LONGEST_PROOF: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mate {
    /// The soonest takes so many of the winner's moves.
    In(u32),
    Never,
    Undecided,
}

/// The soonest mate by a side, if it takes at most so many of that side's moves.
pub fn mate_within(board: &Chess, side: Side, moves: u32) -> Mate {
    let wanted = moves.saturating_mul(2).saturating_sub(u32::from(board.mover() == side));
    let plies = wanted.min(LONGEST_PROOF.into());
    match Prover::new(&WithFiftyMoves, Budget::nodes(PROOF_NODES)).soonest(board, side, plies) {
        Ok(Some(plies)) => Mate::In(plies.div_ceil(2)),
        Ok(None) if plies == wanted => Mate::Never,
        _ => Mate::Undecided,
    }
}

pub fn mating_moves(board: &Chess) -> Vec<Move> {
    let mut moves = board.legal();
    moves.retain(|&mv| board.with(mv).winner().is_some());
    moves
}

struct WithFiftyMoves;

fn turn_with(board: &Chess, moves: impl FnOnce() -> Vec<BoardMove>) -> (Mover, Vec<BoardMove>) {
    match board.is_over() || board.0.halfmove_clock() >= FIFTY_MOVES {
        true => (Mover::Nobody, Vec::new()),
        false => (Mover::Player(board.mover()), moves()),
    }
}

impl Rules for WithFiftyMoves {
    type Position = Chess;
    type Move = BoardMove;

    fn turn(&self, board: &Chess) -> Result<(Mover, Vec<BoardMove>), Halt> {
        Ok(turn_with(board, || board.moves()))
    }

    fn play(&self, node: &Node<Chess>, mv: &BoardMove) -> Result<Node<Chess>, Halt> {
        Ok(Node { position: node.position.with(mv.in_chess()), at: node.at.next(false) })
    }

    fn score(&self, node: &Node<Chess>) -> Result<Number, Halt> {
        Ok(node.position.winner().map_or(0, Side::sign).into())
    }
}

impl Winnable for WithFiftyMoves {
    fn winner(&self, board: &Chess) -> Result<Option<Side>, Halt> {
        Ok(board.winner())
    }

    /// The count of half-moves matters only where a proof could take it to its limit.
    fn identity(&self, board: &Chess) -> Option<u64> {
        let count = board.0.halfmove_clock().saturating_sub(FIFTY_MOVES - LONGEST_PROOF - 1);
        Some(combine(board.identity(), count.into()))
    }

    fn worth_trying(&self, board: &Chess, aim: Aim) -> Result<(Mover, Vec<BoardMove>), Halt> {
        Ok(turn_with(board, || board.worth_trying(aim)))
    }
}
