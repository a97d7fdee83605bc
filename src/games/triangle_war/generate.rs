//! Random games. The judge shows only the winner, so most are ones that a single triangle decides.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::plain::{Board, EDGES, Edge, TriangleWar};
use crate::cases::{Case, HARD, LARGEST, Profile, Scale, Tuned};
use crate::core::{Budget, Game, Random, Window};

/// The statement has at least six moves played.
pub const MOST_LEFT: usize = EDGES - 6;

pub const PROFILES: &[Profile<TriangleWar>] = &[
    Profile { name: "random", about: "edges drawn at random", weight: 15, draw: random_game },
    Profile { name: "close", about: "games that one triangle decides", weight: 35, draw: close },
    Profile {
        name: "doubles",
        about: "one edge closes two triangles, in the past or the future",
        weight: 20,
        draw: doubles,
    },
    Profile {
        name: "chains",
        about: "careful play that ends in chains, where it may pay to decline",
        weight: 25,
        draw: chains,
    },
    Profile { name: "full", about: "every edge drawn, or all but one", weight: 5, draw: full },
    Profile {
        name: HARD,
        about: "six moves played: the statement's worst case",
        weight: 0,
        draw: hard,
    },
    Profile {
        name: LARGEST,
        about: "games of every kind, from twelve moves played down to the statement's six",
        weight: 0,
        draw: largest,
    },
    Profile {
        name: "oversize",
        about: "fewer than the statement's six moves played",
        weight: 0,
        draw: oversize,
    },
];

/// The nodes of the naive tree with this many edges left.
pub fn tree_size(left: usize) -> u64 {
    (1..=left as u64).fold(1, |nodes, moves| 1 + moves * nodes)
}

fn edges_left(random: &mut Random, scale: Scale) -> usize {
    if scale.percent == 100 && random.random_ratio(1, 2) {
        return random.random_range(8..=MOST_LEFT);
    }
    let most =
        (1..=MOST_LEFT).take_while(|&left| tree_size(left) <= scale.cost.saturating_mul(8)).count();
    random.random_range(most.min(2)..=most).max(random.random_range(most.min(2)..=most))
}

/// Plays until `left` edges are left, with moves that `prefer` likes wherever there are any.
fn play_out(
    random: &mut Random,
    left: usize,
    prefer: impl Fn(&Board, Edge) -> bool,
) -> TriangleWar {
    let (mut game, mut board) = (TriangleWar::default(), Board::default());
    while game.edges_left() > left {
        let moves = board.moves();
        let preferred = moves.iter().filter(|&&edge| prefer(&board, edge)).choose(random);
        let Some(&edge) = preferred.or_else(|| moves.choose(random)) else { break };
        board = board.play(&edge);
        game.played.push(edge);
    }
    game
}

/// The first of a few draws that is won by one triangle, or else the last.
fn closest(mut draw: impl FnMut() -> TriangleWar) -> TriangleWar {
    let mut solver = Tuned::<TriangleWar>::default();
    let mut is_close = |game: &TriangleWar| {
        let margin =
            solver.value(&game.position(), Window { alpha: -2, beta: 2 }, Budget::UNLIMITED);
        margin.is_ok_and(|margin| margin.value.abs() == 1)
    };
    std::iter::repeat_with(&mut draw).take(4).find(|game| is_close(game)).unwrap_or_else(draw)
}

fn random_game(random: &mut Random, scale: Scale) -> TriangleWar {
    let left = edges_left(random, scale);
    play_out(random, left, |_, _| false)
}

fn close(random: &mut Random, scale: Scale) -> TriangleWar {
    let left = edges_left(random, scale);
    closest(|| play_out(random, left, |_, _| false))
}

fn doubles(random: &mut Random, scale: Scale) -> TriangleWar {
    let left = edges_left(random, scale);
    let shared = Edge::all().filter(|edge| edge.triangles().count() == 2).choose(random);
    let at_once = random.random();
    let prefer = |board: &Board, edge: Edge| {
        let beside = |shared: Edge| {
            edge.triangles().any(|triangle| shared.triangles().any(|other| other == triangle))
        };
        if Some(edge) == shared {
            at_once && board.closes(edge) == 2
        } else {
            !at_once || shared.is_some_and(beside)
        }
    };
    closest(|| play_out(random, left, prefer))
}

fn chains(random: &mut Random, scale: Scale) -> TriangleWar {
    let left = edges_left(random, scale);
    closest(|| play_out(random, left, is_careful))
}

/// Whether a move offers no triangle.
fn is_careful(board: &Board, edge: Edge) -> bool {
    edge.triangles().all(|triangle| board.sides_drawn(triangle) != 1)
}

fn largest(random: &mut Random, scale: Scale) -> TriangleWar {
    let left = (1..=MOST_LEFT).take_while(|&left| tree_size(left) <= scale.cost).count();
    let takes = |board: &Board, edge: Edge| board.closes(edge) > 0;
    match random.random_range(0..4) {
        0 => play_out(random, left, takes),
        1 => closest(|| play_out(random, left, is_careful)),
        _ => closest(|| play_out(random, left, |_, _| false)),
    }
}

fn full(random: &mut Random, _: Scale) -> TriangleWar {
    let left = usize::from(random.random_ratio(1, 3));
    closest(|| play_out(random, left, |_, _| false))
}

fn hard(random: &mut Random, _: Scale) -> TriangleWar {
    closest(|| play_out(random, MOST_LEFT, |_, _| false))
}

fn oversize(random: &mut Random, _: Scale) -> TriangleWar {
    let left = random.random_range(MOST_LEFT + 1..=EDGES);
    play_out(random, left, |_, _| false)
}
