//! Triangle War (POJ 1085, UVa 751, ZOJ 1155).

mod draw;
mod fast;
mod faults;
mod format;
mod generate;
mod plain;
mod shrink;

pub use faults::catalogue;
pub use plain::{Board, EDGES, Edge, TriangleWar};

use crate::cases::{Case, Dimension, Drawing, Profile, Tuned, Universe};
use crate::core::{Budget, Game, Window};
use crate::games::bits::members;

/// Where dots 1 to 10 go under a mirror and under a third of a turn.
const SYMMETRIES: [[u8; 10]; 2] =
    [[1, 3, 2, 6, 5, 4, 10, 9, 8, 7], [10, 6, 9, 3, 5, 8, 1, 2, 4, 7]];

impl Case for TriangleWar {
    type Position = Board;
    type Fast = fast::Rules;

    const NAME: &'static str = "triangle-war";
    const ABOUT: &'static str =
        "Triangle War: dots and boxes on nine triangles (POJ 1085, UVa 751, ZOJ 1155)";
    const PROFILES: &'static [Profile<Self>] = generate::PROFILES;
    const LIMITS: &'static [Dimension] = &[("edges left", generate::MOST_LEFT as u64)];
    const UNIVERSE: Option<Universe<Self>> =
        Some((1 << EDGES, |set| Self { played: members(set).map(Edge::at).collect() }));

    fn position(&self) -> Board {
        self.played.iter().fold(Board::default(), |board, edge| board.play(edge))
    }

    fn cost(&self) -> u64 {
        generate::tree_size(self.edges_left())
    }

    /// A best move keeps the margin, so a close game stays close. It is the first of them, and
    /// not the search's choice, so that tuning never changes what a seed means.
    fn lighter(&self) -> Option<Self> {
        let mut solver = Tuned::<Self>::default();
        let mut margin = |game: &Self| {
            Some(solver.value(&game.position(), Window::FULL, Budget::UNLIMITED).ok()?.value)
        };
        let own = margin(self);
        self.successors().into_iter().find(|next| margin(next) == own)
    }

    fn successors(&self) -> Vec<Self> {
        Edge::all()
            .filter(|edge| !self.played.contains(edge))
            .map(|edge| self.after(&edge))
            .collect()
    }

    fn twins(&self) -> Vec<Self> {
        let image = |dots: [u8; 10], edge: &Edge| {
            let (a, b) = edge.dots();
            Edge::between(dots[usize::from(a) - 1], dots[usize::from(b) - 1])
        };
        SYMMETRIES
            .map(|dots| Self {
                played: self.played.iter().filter_map(|edge| image(dots, edge)).collect(),
            })
            .into()
    }

    fn dimensions(&self) -> Vec<Dimension> {
        vec![("edges left", self.edges_left() as u64)]
    }
}
