//! A small engine: fail-soft negamax that makes and undoes moves, with a table.

use prunecheck::{Game, MakeUndo, Score, Trace};

use super::position::{Chess, MATE, Move};

const SLOTS: usize = 1 << 16;
/// A score beyond this is a mate, less its distance.
const SURE_MATE: Score = MATE - 1000;

/// A mistake that the engine can be told to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// Every bound is stored as exact.
    AllExact,
    /// A mate is stored with its distance from the root, and read back under another root.
    UnadjustedMates,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: u32,
    kind: Kind,
    value: Score,
    best: Option<Move>,
}

pub struct Engine {
    table: Vec<Option<Entry>>,
    bug: Option<Bug>,
}

impl Engine {
    pub fn new(bug: Option<Bug>) -> Self {
        Self { table: vec![None; SLOTS], bug }
    }

    /// The value for the side to move, `ply` moves below the root, and the best move.
    pub fn search(
        &mut self,
        chess: &mut Chess,
        (depth, ply): (u32, Score),
        (alpha, beta): (Score, Score),
    ) -> (Score, Option<Move>) {
        let trace = Trace::enter(chess, depth, alpha, beta);
        let (value, best) = self.node(chess, (depth, ply), (alpha, beta));
        (trace.leave(value), best)
    }

    fn node(
        &mut self,
        chess: &mut Chess,
        (depth, ply): (u32, Score),
        (alpha, beta): (Score, Score),
    ) -> (Score, Option<Move>) {
        let mut moves = if depth == 0 { Vec::new() } else { chess.moves() };
        if moves.is_empty() {
            return (nearer(chess.score() * chess.side_to_move().sign(), -ply), None);
        }
        let (key, slot) = (chess.key(), chess.key() as usize % SLOTS);
        let shift = if self.bug == Some(Bug::UnadjustedMates) { 0 } else { ply };
        let entry = self.table[slot].filter(|entry| entry.key == key);
        // In play this would be `>=`. A deeper entry is a better guess, but not this depth's value.
        if let Some(entry) = entry.filter(|entry| entry.depth == depth && ply > 0) {
            let value = nearer(entry.value, -shift);
            match entry.kind {
                Kind::AtLeast if value < beta => {}
                Kind::AtMost if value > alpha => {}
                _ => return (value, entry.best),
            }
        }

        let hinted = entry.and_then(|entry| entry.best);
        moves.sort_by_cached_key(|&mv| (Some(mv) != hinted, -chess.gain(mv)));
        let (mut value, mut best) = (-Score::MAX, None);
        for mv in moves {
            let undo = chess.make(&mv);
            let reply = -self.search(chess, (depth - 1, ply + 1), (-beta, -alpha.max(value))).0;
            chess.undo(&mv, undo);
            if reply > value {
                (value, best) = (reply, Some(mv));
            }
            if value >= beta {
                break;
            }
        }

        let kind = match value {
            _ if self.bug == Some(Bug::AllExact) => Kind::Exact,
            _ if value <= alpha => Kind::AtMost,
            _ if value >= beta => Kind::AtLeast,
            _ => Kind::Exact,
        };
        self.table[slot] = Some(Entry { key, depth, kind, value: nearer(value, shift), best });
        (value, best)
    }
}

/// The score of a mate that is `moves` nearer. Any other score stays as it is.
fn nearer(value: Score, moves: Score) -> Score {
    if value.abs() > SURE_MATE { value + moves * value.signum() } else { value }
}
