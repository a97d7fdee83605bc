//! Cases, a file format and a drawing, for a game that has only its rules.

mod format;

use std::fmt::{Debug, Display};
use std::hash::Hash;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::campaign::Shrink;
use crate::cases::{Case, Dimension, Drawing, HARD, LARGEST, Profile, Scale, lightened};
use crate::core::{Hints, Random, stream};
use crate::search::Hinted;

/// A case's cost is the mean of the estimates from this many random games.
const PLAYOUTS: u64 = 4;

/// All that the commands need of a game. `Default` is its start, and `Display` its drawing.
/// A file holds each move as its `Debug` prints it, which must be one word.
pub trait Registrable:
    Hints<Move: Eq + Hash + Send + Sync> + Default + Display + Debug + Eq + Hash + Send + Sync + 'static
{
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// The most moves in a game.
    const LONGEST: u64;
}

/// The moves played from the start, and where they lead.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Played<G: Registrable> {
    moves: Vec<G::Move>,
    position: G,
}

impl<G: Registrable> Played<G> {
    fn start() -> Self {
        Self { moves: Vec::new(), position: G::default() }
    }

    /// Random play, until the game is over or has at most `left` moves to go.
    fn random(left: u64, random: &mut Random) -> Self {
        let mut case = Self::start();
        while case.depth() > left
            && let Some(mv) = case.position.moves().choose(random)
        {
            case = case.after(mv);
        }
        case
    }

    fn opening(random: &mut Random, _: Scale) -> Self {
        Self::random(G::LONGEST.saturating_sub(random.random_range(0..3)), random)
    }

    fn at_scale(random: &mut Random, scale: Scale) -> Self {
        let left = random.random_range(0..=scale.top(2, G::LONGEST.max(2) as u32));
        lightened(Self::random(left.into(), random), scale.cost)
    }
}

impl<G: Registrable> Shrink for Played<G> {
    fn size(&self) -> Vec<u64> {
        vec![self.depth()]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        self.successors().into_iter()
    }

    fn varied(&self, random: &mut Random) -> Self {
        Self::random(self.depth(), random)
    }
}

impl<G: Registrable> Case for Played<G> {
    type Position = G;
    type Fast = Hinted<G>;

    const NAME: &'static str = G::NAME;
    const ABOUT: &'static str = G::ABOUT;
    const HAS_FAST_RULES: bool = false;
    const LIMITS: &'static [Dimension] = &[("moves left", G::LONGEST)];
    const PROFILES: &'static [Profile<Self>] = &[
        Profile { name: "random", about: "random play", weight: 1, draw: Self::at_scale },
        Profile { name: HARD, about: "the first moves", weight: 0, draw: Self::opening },
        Profile {
            name: LARGEST,
            about: "the first moves that can be afforded",
            weight: 0,
            draw: |random, scale| lightened(Self::opening(random, scale), scale.cost),
        },
    ];

    fn position(&self) -> G {
        self.position.clone()
    }

    fn cost(&self) -> u64 {
        let (random, mut nodes) = (&mut stream(0, 0), 0_u64);
        for _ in 0..PLAYOUTS {
            let (mut position, mut width) = (self.position(), 1_u64);
            while let moves = position.moves()
                && let Some(mv) = moves.choose(random)
            {
                width = width.saturating_mul(moves.len() as u64);
                (position, nodes) = (position.play(mv), nodes.saturating_add(width));
            }
        }
        1 + nodes / PLAYOUTS
    }

    fn heaviest() -> Option<Self> {
        Some(Self::start())
    }

    fn lighter(&self) -> Option<Self> {
        self.successors().into_iter().max_by_key(Self::depth)
    }

    fn successors(&self) -> Vec<Self> {
        self.position.moves().iter().map(|mv| self.after(mv)).collect()
    }

    fn dimensions(&self) -> Vec<Dimension> {
        let left = G::LONGEST.saturating_sub(self.moves.len() as u64);
        vec![("moves left", if self.position.moves().is_empty() { 0 } else { left })]
    }
}

impl<G: Registrable> Drawing for Played<G> {
    fn after(&self, mv: &G::Move) -> Self {
        let moves = self.moves.iter().chain([mv]).cloned().collect();
        Self { moves, position: self.position.play(mv) }
    }

    fn draw(&self) -> String {
        self.position.to_string()
    }
}
