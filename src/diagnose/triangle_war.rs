//! The catalogue for Triangle War.

use super::fault::{Fault, Plant, Reading};
use super::search::{in_any_game, keyed_by, negates_extra_turn, undo_forgets_score};
use super::textbook::{Slip, Textbook, hashed};
use crate::cases::{Case, Solver};
use crate::contest::{Format, Layout, printed};
use crate::game::{Game, Score, Side};
use crate::games::triangle_war::{Board, Edge, TriangleWar};
use crate::search::Budget;

pub fn catalogue() -> Vec<Fault<TriangleWar>> {
    let own = [
        undo_forgets_score(),
        negates_extra_turn(),
        Fault {
            name: "key-omits-side",
            wrong: "The key leaves out the side to move, which extra turns make independent of the edges.",
            fix: "Put the side in the key, or store what the side to move still gains.",
            plant: keyed_by(|board: &Board| hashed(&(board.drawn, board.owned))),
        },
        Fault {
            name: "cache-holds-total-score",
            wrong: "The cache is keyed on the edges, but holds a score that includes the triangles already won.",
            fix: "Store only what is still to gain, and add the score so far afterwards.",
            plant: keyed_by(|board: &Board| hashed(&(board.drawn, board.side))),
        },
        Fault {
            name: "double-counts-once",
            wrong: "An edge that closes two triangles wins only one.",
            fix: "Count every triangle that the edge closes.",
            plant: misread(Quirk::DoubleCountsOnce, &[Phase::Both, Phase::Search, Phase::Replay]),
        },
        Fault {
            name: "closing-is-forced",
            wrong: "A player who can close a triangle must.",
            fix: "Try every edge: declining the end of a chain makes the other player open the next.",
            plant: misread(Quirk::ClosingIsForced, &[Phase::Search]),
        },
        Fault {
            name: "no-extra-turn",
            wrong: "The turn passes even after a triangle is closed.",
            fix: "Keep the same player after a move that closes a triangle, in the given moves too.",
            plant: misread(Quirk::NoExtraTurn, &[Phase::Both, Phase::Search, Phase::Replay]),
        },
        Fault {
            name: "full-board-not-handled",
            wrong: "With all 18 edges given, the search's starting value is taken for the result.",
            fix: "Test for the end of the game before trying moves, at the root too.",
            plant: Plant::Value(vec![
                on_full_board(|side| -side.sign()),
                on_full_board(|_| 0),
                on_full_board(|_| 1),
            ]),
        },
        Fault {
            name: "side-carries-over",
            wrong: "Each game starts with the side that was to move in the game before.",
            fix: "Reset the side to A at the start of each game.",
            plant: Plant::File { answer: with_side_carried_over, reads_blocks: false },
        },
        Fault {
            name: "block-format",
            wrong: "The program reads the block format where the plain one is wanted.",
            fix: "Read the number of games first, or test with `--format blocks` if your judge wants blocks.",
            plant: Plant::File { answer: read_as_blocks, reads_blocks: true },
        },
    ];
    in_any_game().into_iter().chain(own).collect()
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Quirk {
    DoubleCountsOnce,
    ClosingIsForced,
    NoExtraTurn,
}

/// Where a rule is misread: in replaying the given moves, in the search, or in both.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Replay,
    Search,
    Both,
}

#[derive(Clone, Hash)]
struct Misread(Board, Option<Quirk>);

impl Game for Misread {
    type Move = Edge;

    fn side_to_move(&self) -> Side {
        self.0.side
    }

    fn moves(&self) -> Vec<Edge> {
        let (mut closing, others): (Vec<Edge>, Vec<Edge>) =
            self.0.moves().into_iter().partition(|&edge| self.0.closes(edge) > 0);
        if closing.is_empty() || self.1 != Some(Quirk::ClosingIsForced) {
            closing.extend(others);
        }
        closing
    }

    fn play(&self, edge: &Edge) -> Self {
        let mut next = self.0.play(edge);
        match self.1 {
            Some(Quirk::DoubleCountsOnce) => {
                next.owned[self.0.side as usize] -= self.0.closes(*edge) / 2
            }
            Some(Quirk::NoExtraTurn) => next.side = !self.0.side,
            _ => {}
        }
        Self(next, self.1)
    }

    fn score(&self) -> Score {
        self.0.score()
    }
}

fn misread(quirk: Quirk, phases: &[Phase]) -> Plant<TriangleWar> {
    let reading = |&phase: &Phase| -> Reading<TriangleWar> {
        Box::new(move |game, meter| {
            let start = Misread(Board::default(), (phase != Phase::Search).then_some(quirk));
            let Misread(board, _) =
                game.played.iter().fold(start, |position, edge| position.play(edge));
            let root = Misread(board, (phase != Phase::Replay).then_some(quirk));
            Ok(Textbook::with_table(Slip::None).solve(&root, meter)?.0)
        })
    };
    Plant::Value(phases.iter().map(reading).collect())
}

fn on_full_board(answer: fn(Side) -> Score) -> Reading<TriangleWar> {
    Box::new(move |game, meter| match game.position() {
        board if game.edges_left() == 0 => Ok(answer(board.side)),
        board => Ok(Textbook::with_table(Slip::None).solve(&Misread(board, None), meter)?.0),
    })
}

fn winners(boards: impl Iterator<Item = Board>) -> Vec<Score> {
    let mut solver = Solver::<TriangleWar>::default();
    let solved =
        boards.flat_map(|board| solver.value(&board, TriangleWar::PRINTED, Budget::UNLIMITED));
    solved.map(|searched| printed::<TriangleWar>(searched.value)).collect()
}

fn with_side_carried_over(games: &[TriangleWar], _: &Layout) -> Vec<Score> {
    winners(games.iter().scan(Side::First, |side, game| {
        let start = Board { side: *side, ..Board::default() };
        let board = game.played.iter().fold(start, |board, edge| board.play(edge));
        *side = board.side;
        Some(board)
    }))
}

/// In a plain file it takes a count of moves for a count of games, and answers none of the real ones.
fn read_as_blocks(games: &[TriangleWar], layout: &Layout) -> Vec<Score> {
    winners(games.iter().filter(|_| *layout != Layout::Plain).map(Case::position))
}
