//! Cases for a game that has no generator and no shrinker: positions reached by playing moves.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::campaign::Shrink;
use crate::game::{Game, Limited};
use crate::mix::stream;
use crate::search::MAX_PLIES;

/// A position, the depth to search it to, and the moves that lead to it from the start.
#[derive(Clone, Debug)]
pub struct Walk<G: Game> {
    pub moves: Vec<G::Move>,
    pub end: Limited<G>,
}

impl<G: Game> Walk<G> {
    pub fn at(start: Limited<G>) -> Self {
        Self { moves: Vec::new(), end: start }
    }

    /// Case `index`: a position from a random game, whose tree seems small enough for the reference.
    pub fn random(start: &Limited<G>, seed: u64, index: u64, budget: u64) -> Self {
        let mut random = stream(seed, index);
        let (mut position, mut moves, mut branching) =
            (start.position.clone(), Vec::new(), Vec::new());
        // An endless game is cut off somewhere, mostly early.
        let longest = if start.depth == u32::MAX {
            MAX_PLIES
        } else {
            random.random_range(1..=MAX_PLIES / 4)
        };
        while moves.len() < longest {
            let legal = position.moves();
            let Some(mv) = legal.choose(&mut random) else { break };
            position = position.play(mv);
            moves.push(mv.clone());
            branching.push(legal.len() as u64);
        }

        // The product of the branching along one line estimates the tree (Knuth, 1975).
        let largest = (budget / 16).max(2).ilog2().min(3 + (index / 8).min(64) as u32);
        let leaves = 1 << random.random_range(largest / 3..=largest);
        let affordable = |steps: &mut dyn Iterator<Item = &u64>| {
            steps
                .scan(1, |product: &mut u64, &moves| {
                    *product = product.saturating_mul(moves);
                    Some(*product)
                })
                .take_while(|&product| product <= leaves)
                .count()
                .max(1)
        };
        let (played, depth) = if start.depth == u32::MAX {
            (moves.len().saturating_sub(affordable(&mut branching.iter().rev())), u32::MAX)
        } else {
            let played = random.random_range(0..moves.len().max(1));
            // The full depth is tried now and then even where it is costly, since it is the one that the user runs.
            let costly = index >= 100 && random.random_ratio(1, 50);
            let reach = affordable(&mut branching[played..].iter().cycle().take(MAX_PLIES)) as u32;
            (played, start.depth.min(reach + u32::from(costly) * 2))
        };
        moves.truncate(played);
        let position = moves.iter().fold(start.position.clone(), |position, mv| position.play(mv));
        Self { moves, end: Limited::new(position, depth) }
    }

    /// One move on, with one less to look ahead.
    pub fn then(&self, mv: &G::Move) -> Self {
        Self { moves: self.moves.iter().chain([mv]).cloned().collect(), end: self.end.play(mv) }
    }
}

impl<G: Game> Shrink for Walk<G> {
    fn size(&self) -> Vec<u64> {
        vec![0, self.end.depth.into(), u64::MAX - self.moves.len() as u64]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let depths =
            if self.end.depth == u32::MAX { 0..0 } else { 1..self.end.depth.min(MAX_PLIES as u32) };
        let shallower = depths.map(|depth| Self {
            moves: self.moves.clone(),
            end: Limited::new(self.end.position.clone(), depth),
        });
        shallower.chain(self.end.moves().into_iter().map(|mv| self.then(&mv)))
    }
}
