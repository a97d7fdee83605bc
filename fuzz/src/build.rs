//! Legal cases from arbitrary bytes, over all that the product accepts.
//! A small change in the bytes makes a small change in the case.

use arbitrary::{Result, Unstructured};
use prunecheck::internal::cases::{Case, Drawing, lightened};
use prunecheck::internal::contest::Format;
use prunecheck::internal::games::connect_four::{COLUMNS, Rack};
use prunecheck::internal::games::three_kingdom::{Board, Kind, Soldier, Terrain};
use prunecheck::internal::games::tree::Node;
use prunecheck::internal::games::triangle_war::Edge;
use prunecheck::internal::games::{ConnectFour, ThreeKingdom, Tree, TriangleWar};
use prunecheck::{Game, Side};

/// A game whose cases the fuzzer can build.
pub trait Build: Format {
    /// The case that the bytes describe.
    fn build(bytes: &mut Unstructured) -> Result<Self>;

    /// A case like this one, whose naive tree has about `cost` nodes at most.
    #[must_use]
    fn cut_to(self, cost: u64) -> Self {
        lightened(self, cost)
    }

    /// A case like this one, whose games are quick to play out.
    #[must_use]
    fn shortened(self) -> Self {
        self
    }
}

/// Each turn of Three Kingdom has dozens of moves to compare.
const USUAL_TURNS: u8 = 4;
const SIDES: [Side; 2] = [Side::First, Side::Second];

impl Build for ThreeKingdom {
    fn build(bytes: &mut Unstructured) -> Result<Self> {
        let (rows, columns, turns) =
            (bytes.int_in_range(1..=8)?, bytes.int_in_range(1..=8)?, bytes.int_in_range(0..=32)?);
        let paces =
            [bytes.int_in_range(0..=70)?, bytes.int_in_range(0..=9)?, bytes.int_in_range(0..=9)?];
        let board = Board::from_fn(rows, columns, |_| {
            *bytes.choose(&Terrain::ALL).unwrap_or(&Terrain::Plain)
        });
        let mut case =
            Self { board, paces, soldiers: Default::default(), turns, side: Side::First };
        let mut free: Vec<_> = board.cells().collect();
        for _ in 0..bytes.int_in_range(1..=free.len().min(8))? {
            let (cell, kind) =
                (free.swap_remove(bytes.choose_index(free.len())?), *bytes.choose(&Kind::ALL)?);
            if !kind.may_enter(board.at(cell)) {
                case.board.set(cell, Terrain::Plain);
            }
            let strongest = *bytes.choose(&[8, 250, 1_000_000])?;
            case.soldiers.push(Soldier {
                cell,
                kind,
                side: *bytes.choose(&SIDES)?,
                strength: bytes.int_in_range(1..=strongest)?,
            });
        }
        Ok(case)
    }

    fn shortened(self) -> Self {
        Self { turns: self.turns.min(USUAL_TURNS), ..self }
    }
}

impl Build for TriangleWar {
    fn build(bytes: &mut Unstructured) -> Result<Self> {
        let (mut game, mut free) = (Self::default(), Vec::from_iter(Edge::all()));
        for _ in 0..free.len() - bytes.int_in_range(0..=free.len())? {
            game.played.push(free.swap_remove(bytes.choose_index(free.len())?));
        }
        Ok(game)
    }

    /// Draws any edges, since `lightened` would solve the game for each one.
    fn cut_to(mut self, cost: u64) -> Self {
        for edge in Edge::all() {
            if self.cost() > cost && !self.played.contains(&edge) {
                self.played.push(edge);
            }
        }
        self
    }
}

impl Build for ConnectFour {
    fn build(bytes: &mut Unstructured) -> Result<Self> {
        let (mut game, mut rack) = (Self::default(), Rack::default());
        for _ in 0..game.depth() - bytes.int_in_range(0..=game.depth())? {
            // The column chosen, or else the next that keeps the game open.
            let columns = (bytes.choose_index(COLUMNS)?..).take(COLUMNS).map(|at| at % COLUMNS);
            let open = columns.filter(|&column| rack.landing(column).is_some());
            let mut steps = open.map(|column| (column, rack.play(&column)));
            let Some((column, next)) = steps.find(|(_, next)| !next.is_over()) else { break };
            (game, rack) = (game.after(&column), next);
        }
        Ok(game)
    }
}

impl Build for Tree {
    fn build(bytes: &mut Unstructured) -> Result<Self> {
        let last = bytes.int_in_range(0..=30)?;
        let mut node = |id: usize| -> Result<Node> {
            let moves = if id == last { 0 } else { bytes.int_in_range(0..=4)? };
            if moves == 0 {
                let largest = *bytes.choose(&[3, 100, 1_000_000_000])?;
                return bytes.int_in_range(-largest..=largest).map(Node::Leaf);
            }
            let children: Result<Vec<usize>> =
                (0..moves).map(|_| bytes.int_in_range(id + 1..=last)).collect();
            Ok(Node::Choice(*bytes.choose(&SIDES)?, children?))
        };
        Ok(Self::rooted(&(0..=last).map(&mut node).collect::<Result<Vec<Node>>>()?, 0))
    }
}
