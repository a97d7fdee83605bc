//! Steps from a game to simpler ones. A game is simpler when more edges are drawn.

use rand::RngExt;

use super::plain::{EDGES, Edge, TriangleWar};
use crate::campaign::Shrink;
use crate::cases::Case;
use crate::core::Random;

impl TriangleWar {
    fn with_swapped(&self, a: usize, b: usize) -> Self {
        let mut game = self.clone();
        game.played.swap(a, b);
        game
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let moves = self.played.len();
        (1..moves).rev().flat_map(move |gap| (gap..moves).map(move |later| (later - gap, later)))
    }
}

impl Shrink for TriangleWar {
    /// After the edges left comes disorder: moves in rising order are easier to follow.
    fn size(&self) -> Vec<u64> {
        let inversions = self.pairs().filter(|&(a, b)| self.played[a] > self.played[b]).count();
        vec![self.edges_left() as u64, inversions as u64]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let mut sorted = self.clone();
        sorted.played.sort();
        let tidier = self
            .pairs()
            .filter(|&(a, b)| self.played[a] > self.played[b])
            .map(|(a, b)| self.with_swapped(a, b));
        self.successors().into_iter().chain((sorted != *self).then_some(sorted)).chain(tidier)
    }

    fn varied(&self, random: &mut Random) -> Self {
        let mut game = self.clone();
        if !self.played.is_empty() {
            let place = random.random_range(0..self.played.len());
            let edge = Edge::at(random.random_range(0..EDGES));
            match self.played.iter().position(|&other| other == edge) {
                Some(other) => game.played.swap(place, other),
                None => game.played[place] = edge,
            }
        }
        game
    }
}
