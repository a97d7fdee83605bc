//! Games and searches that the tests share.

use std::fmt::Debug;

use prunecheck::{Game, Mismatch, Passed, Query, Score, Side, Verdict};

pub fn verdict<G: Game + Debug>(result: Result<Passed, Mismatch<G>>) -> Option<Verdict> {
    result.err().map(|mismatch| mismatch.verdict().unwrap_or_else(|| panic!("{mismatch}")))
}

#[track_caller]
pub fn says(message: impl std::fmt::Display, parts: &[&str]) {
    let message = format!("{message:#}");
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{parts:?} are not all in:\n{message}"
    );
}

/// Fail-hard negamax.
pub fn negamax<G: Game>(game: &G, depth: u32, mut alpha: Score, beta: Score) -> Score {
    let moves = if depth == 0 { Vec::new() } else { game.moves() };
    if moves.is_empty() {
        return game.score() * game.side_to_move().sign();
    }
    for mv in moves {
        alpha = alpha.max(-negamax(&game.play(&mv), depth - 1, -beta, -alpha));
        if alpha >= beta {
            return beta;
        }
    }
    alpha
}

pub fn right<G: Game>(game: &G, query: Query) -> Score {
    negamax(game, query.depth, query.alpha, query.beta)
}

/// An endless game in which no position recurs: a hash, the side to move, and the moves a turn.
#[derive(Clone, PartialEq)]
pub struct Wide(pub u64, pub Side, pub u64);

pub const fn wide(moves: u64) -> Wide {
    Wide(0, Side::First, moves)
}

impl Debug for Wide {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Wide({}, {:?})", self.0, self.1)
    }
}

impl Game for Wide {
    type Move = u64;

    fn side_to_move(&self) -> Side {
        self.1
    }

    fn moves(&self) -> Vec<u64> {
        (1..=self.2).collect()
    }

    fn play(&self, mv: &u64) -> Self {
        Self(
            (self.0 ^ self.0 >> 31).wrapping_add(*mv).wrapping_mul(0xd134_2543_de82_ef95),
            !self.1,
            self.2,
        )
    }

    fn score(&self) -> Score {
        (self.0 >> 56) as Score - 128
    }
}

pub const WIN: Score = 1000;

/// Connect Four, on a board of 7 by 6.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Four([u64; 2]);

impl Game for Four {
    type Move = u32;

    fn side_to_move(&self) -> Side {
        [Side::First, Side::Second][(self.0[0] | self.0[1]).count_ones() as usize % 2]
    }

    fn moves(&self) -> Vec<u32> {
        let (taken, is_over) = (self.0[0] | self.0[1], self.score() != 0);
        (0..7).filter(|column| !is_over && taken >> (column * 7 + 5) & 1 == 0).collect()
    }

    fn play(&self, column: &u32) -> Self {
        let (mut next, taken) = (self.clone(), self.0[0] | self.0[1]);
        next.0[self.side_to_move() as usize] |= (taken + (1 << (column * 7))) & !taken;
        next
    }

    fn score(&self) -> Score {
        let has_four = |cells: u64| {
            let run = |step: u32| cells & cells >> step & cells >> (2 * step) & cells >> (3 * step);
            Score::from(run(1) | run(6) | run(7) | run(8) != 0)
        };
        WIN * (has_four(self.0[0]) - has_four(self.0[1]))
    }
}

impl prunecheck::Hints for Four {
    fn key(&self) -> Option<u64> {
        Some(self.0[0] + (self.0[0] | self.0[1]))
    }
}
