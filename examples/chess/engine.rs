//! A small engine: fail-soft negamax that makes and undoes moves, with a table and quiescence.

use prunecheck::{Game, MakeUndo, Score, Trace};

use super::position::{Chess, MATE, Move};

const SLOTS: usize = 1 << 16;
/// A score beyond this is a mate, less its distance.
const SURE_MATE: Score = MATE - 1000;
/// The most moves that quiescence plays past the depth.
pub const NOISY_DEPTH: u32 = 3;

/// A mistake that the engine can be told to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    /// Every bound is stored as exact.
    AllExact,
    /// A mate is stored with its distance from the root, and read back under another root.
    UnadjustedMates,
    /// Quiescence hands its window to the other side as it is.
    WindowNotTurned,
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
            return (self.quiesce(chess, (NOISY_DEPTH, ply), (alpha, beta)), None);
        }
        let (key, slot) = (chess.key(), chess.key() as usize % SLOTS);
        let shift = if self.bug == Some(Bug::UnadjustedMates) { 0 } else { ply };
        let entry = self.table[slot].filter(|entry| entry.key == key);
        // With `>=` a check could still find a bug, but not pass: no reference gives such values.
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

    /// Plays on while something can be taken. A side that is not in check may stop instead.
    fn quiesce(
        &self,
        chess: &mut Chess,
        (left, ply): (u32, Score),
        (alpha, beta): (Score, Score),
    ) -> Score {
        let score = nearer(chess.score() * chess.side_to_move().sign(), -ply);
        let mut moves = if left == 0 { Vec::new() } else { chess.moves() };
        moves.retain(|&mv| chess.is_in_check() || chess.gain(mv) > 0);
        moves.sort_by_cached_key(|&mv| -chess.gain(mv));
        let mut value = if chess.is_in_check() && !moves.is_empty() { -Score::MAX } else { score };
        for mv in moves {
            if value >= beta {
                break;
            }
            let window = match self.bug {
                Some(Bug::WindowNotTurned) => (alpha.max(value), beta),
                _ => (-beta, -alpha.max(value)),
            };
            let undo = chess.make(&mv);
            value = value.max(-self.quiesce(chess, (left - 1, ply + 1), window));
            chess.undo(&mv, undo);
        }
        value
    }
}

/// The score of a mate that is `moves` nearer. Any other score stays as it is.
fn nearer(value: Score, moves: Score) -> Score {
    if value.abs() > SURE_MATE { value + moves * value.signum() } else { value }
}
