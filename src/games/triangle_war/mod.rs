//! Triangle War (POJ 1085, UVa 751, ZOJ 1155).

mod draw;
mod fast;
mod format;
mod generate;
mod plain;
mod shrink;

pub use plain::{Board, EDGES, Edge, TriangleWar};

use crate::cases::{Case, Dimension, Drawing, Profile, Solver, Universe};
use crate::game::{Game, Side};
use crate::games::bits::members;
use crate::search::{Budget, Window};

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
        let mut solver = Solver::<Self>::default();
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

    fn features(&self) -> Vec<&'static str> {
        let board = self.position();
        let on_offer = board.moves().into_iter().map(|edge| board.closes(edge)).max().unwrap_or(0);
        [
            ("A to move", board.side == Side::First),
            ("B to move", board.side == Side::Second),
            ("a triangle already closed", board.owned != [0, 0]),
            (
                "a past move that closed two triangles",
                self.history().any(|(board, edge)| board.closes(edge) == 2),
            ),
            ("a triangle that can be closed at once", on_offer > 0),
            ("two triangles that one edge can close", on_offer == 2),
            ("a player with five triangles already", board.owned.iter().any(|&owned| owned >= 5)),
        ]
        .into_iter()
        .filter_map(|(feature, holds)| holds.then_some(feature))
        .collect()
    }
}
