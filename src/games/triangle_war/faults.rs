//! The catalogue for Triangle War.

use rustc_hash::FxHashMap;

use crate::cases::{Case, Tuned};
use crate::contest::{AnyCase, Format, Layout};
use crate::core::{Budget, Game, Meter, Score, Side, Stopped};
use crate::explain::mistakes::{EXTRA_TURN_NEGATED, ROOT_ALWAYS_MAX, UNDO_FORGETS_SCORE};
use crate::explain::textbook::{Slip, TableSlip, Textbook, hashed};
use crate::faults::{Fault, Plant, WrongSolver};
use crate::games::triangle_war::{Board, Edge, TriangleWar};

const SOUND: Slip = Slip::Table(TableSlip::Sound);
/// Of the nine triangles.
const MAJORITY: u8 = 5;

pub fn catalogue() -> Vec<Fault> {
    let own = [
        Fault::of::<TriangleWar>(UNDO_FORGETS_SCORE),
        Fault::of::<TriangleWar>(EXTRA_TURN_NEGATED),
        Fault::of::<TriangleWar>(ROOT_ALWAYS_MAX),
        Fault::undo_forgets_key::<TriangleWar>(packed),
        Fault {
            name: "table-move-unchecked",
            wrong: "The table's move is played without a test that it is legal, although its slot may be another position's.",
            fix: "Play the table's move only if it is among the legal ones.",
            plant: Plant::searches::<TriangleWar>(vec![Textbook::with(Slip::Table(
                TableSlip::MoveUnchecked,
            ))]),
        },
        Fault {
            name: "key-omits-side",
            wrong: "The key leaves out the side to move, which extra turns make independent of the edges.",
            fix: "Put the side in the key, or store what the side to move still gains.",
            plant: Plant::keyed_by::<TriangleWar>(|board: &Board| {
                hashed(&(board.drawn, board.owned))
            }),
        },
        Fault {
            name: "cache-holds-total-score",
            wrong: "The cache is keyed on the edges, but holds a score that includes the triangles already won.",
            fix: "Store only what is still to gain, and add the score so far afterwards.",
            plant: Plant::keyed_by::<TriangleWar>(|board: &Board| {
                hashed(&(board.drawn, board.side))
            }),
        },
        Fault {
            name: "double-counts-once",
            wrong: "An edge that closes two triangles wins only one.",
            fix: "Count every triangle that the edge closes.",
            plant: Plant::values::<TriangleWar>(
                [
                    Tally::Margin,
                    Tally::NeedsFive(Side::First),
                    Tally::NeedsFive(Side::Second),
                    Tally::MoverNeedsFive,
                ]
                .into_iter()
                .flat_map(|tally| {
                    Phase::ALL.map(|phase| reading(Quirk::DoubleCountsOnce, phase, tally))
                })
                .chain([Box::new(|game: &_, meter: &mut Meter| by_what_is_left(game, meter))
                    as WrongSolver<_>])
                .collect(),
            ),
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
            plant: misread(Quirk::NoExtraTurn, &Phase::ALL),
        },
        Fault {
            name: "full-board-not-handled",
            wrong: "With all 18 edges given, the search's starting value is taken for the result.",
            fix: "Test for the end of the game before trying moves, at the root too.",
            plant: Plant::values::<TriangleWar>(vec![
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
    Fault::in_any_game::<TriangleWar>().chain(own).collect()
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

impl Phase {
    const ALL: [Self; 3] = [Self::Both, Self::Search, Self::Replay];
}

/// How a program tells who has won. These differ only once a triangle goes uncounted.
#[derive(Clone, Copy, Hash)]
enum Tally {
    Margin,
    NeedsFive(Side),
    /// The side that moves first in the search.
    MoverNeedsFive,
}

#[derive(Clone, Hash)]
struct Misread(Board, Option<Quirk>, Tally);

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
        Self(next, self.1, self.2)
    }

    fn score(&self) -> Score {
        match self.2 {
            Tally::NeedsFive(side) if self.0.owned[side as usize] >= MAJORITY => side.sign(),
            Tally::NeedsFive(side) => -side.sign(),
            _ => self.0.score(),
        }
    }
}

fn misread(quirk: Quirk, phases: &[Phase]) -> Plant {
    Plant::values::<TriangleWar>(
        phases.iter().map(|&phase| reading(quirk, phase, Tally::Margin)).collect(),
    )
}

fn replayed(game: &TriangleWar, quirk: Option<Quirk>) -> Board {
    let start = Misread(Board::default(), quirk, Tally::Margin);
    game.played.iter().fold(start, |position, edge| position.play(edge)).0
}

fn reading(quirk: Quirk, phase: Phase, tally: Tally) -> WrongSolver<TriangleWar> {
    Box::new(move |game, meter| {
        let board = replayed(game, (phase != Phase::Search).then_some(quirk));
        let tally =
            if let Tally::MoverNeedsFive = tally { Tally::NeedsFive(board.side) } else { tally };
        let root = Misread(board, (phase != Phase::Replay).then_some(quirk), tally);
        Ok(Textbook::with(SOUND).solve(&root, meter)?.0)
    })
}

/// A double counts once in the usual cached search, where a player gains what the other does not.
fn by_what_is_left(game: &TriangleWar, meter: &mut Meter) -> Result<Score, Stopped> {
    fn gain(
        board: &Board,
        cache: &mut FxHashMap<u64, u8>,
        meter: &mut Meter,
    ) -> Result<u8, Stopped> {
        meter.visit(0)?;
        let (key, mut best) = (hashed(&board.drawn), 0);
        if let Some(&known) = cache.get(&key) {
            return Ok(known);
        }
        let open = 2 * MAJORITY - 1 - board.owned.iter().sum::<u8>();
        for edge in board.moves() {
            let later = gain(&board.play(&edge), cache, meter)?;
            best = best.max(if board.closes(edge) > 0 { later + 1 } else { open - later });
        }
        cache.insert(key, best);
        Ok(best)
    }
    let Board { owned, side, .. } = replayed(game, Some(Quirk::DoubleCountsOnce));
    let total = owned[side as usize] + gain(&game.position(), &mut FxHashMap::default(), meter)?;
    Ok(if total >= MAJORITY { side.sign() } else { -side.sign() })
}

/// A key with a bit for each edge, as one that is kept up to date has.
fn packed(board: &Board) -> u64 {
    let [a, b] = board.owned.map(u64::from);
    let head = (a << 4 | b) << 1 | board.side as u64;
    board.drawn.iter().fold(head, |key, &is_drawn| key << 1 | u64::from(is_drawn))
}

fn on_full_board(answer: fn(Side) -> Score) -> WrongSolver<TriangleWar> {
    Box::new(move |game, meter| match game.position() {
        board if game.edges_left() == 0 => Ok(answer(board.side)),
        board => Ok(Textbook::with(SOUND).solve(&board, meter)?.0),
    })
}

fn winners(boards: impl Iterator<Item = Board>) -> Vec<Score> {
    let mut solver = Tuned::<TriangleWar>::default();
    let any = TriangleWar::default();
    let solved = boards.flat_map(|board| solver.value(&board, any.told_apart(), Budget::UNLIMITED));
    solved.map(|searched| any.printed(searched.value)).collect()
}

fn with_side_carried_over(games: &[AnyCase], _: &Layout) -> Vec<Score> {
    winners(games.iter().map(AnyCase::get::<TriangleWar>).scan(Side::First, |side, game| {
        let start = Board { side: *side, ..Board::default() };
        let board = game.played.iter().fold(start, |board, edge| board.play(edge));
        *side = board.side;
        Some(board)
    }))
}

/// In a plain file it takes a count of moves for a count of games, and answers none of the real ones.
fn read_as_blocks(games: &[AnyCase], layout: &Layout) -> Vec<Score> {
    let answered = games.iter().filter(|_| *layout != Layout::Plain);
    winners(answered.map(|game| game.get::<TriangleWar>().position()))
}
