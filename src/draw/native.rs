//! A Rust [`Game`] as the references see it, with what its check was told about it.

use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Cost, Playable, Reading, Scope, Scoring};
use crate::campaign::catching;
use crate::core::{Game, Number, Side, Verdict, combine, mix};
use crate::reference::{Halt, Leaf, Mover, Node, Rules};

/// A function of a position and a move. Unlike `Fn`, it lets a type name it for any `G`.
pub trait PerMove<G, T>: Send + Sync {
    fn of(&self, game: &G, mv: &G::Move) -> T
    where
        G: Game;
}

impl<G: Game, T, F: Fn(&G, &G::Move) -> T + Send + Sync> PerMove<G, T> for F {
    fn of(&self, game: &G, mv: &G::Move) -> T {
        self(game, mv)
    }
}

type Test<G> = dyn Fn(&G) -> bool + Send + Sync;
type Scorer<G> = dyn Fn(&G, Leaf) -> Number + Send + Sync;

#[derive(Clone)]
pub struct Native<G> {
    pub starts: Vec<G>,
    pub generator: Option<Arc<dyn Fn(u64) -> G + Send + Sync>>,
    pub scorer: Option<Arc<Scorer<G>>>,
    pub scoring: Scoring,
    pub odds: Option<Arc<dyn PerMove<G, Option<f64>>>>,
    pub is_free: Option<Arc<dyn PerMove<G, bool>>>,
    pub is_noisy: Option<Arc<dyn PerMove<G, bool>>>,
    pub is_forced: Option<Arc<Test<G>>>,
    pub noisy_depth: u32,
    /// Gives a position's key, if node counts are held against a search with a table.
    pub key: Option<fn(&G) -> Option<u64>>,
    pub scope: Scope,
    pub cost: Cost,
}

// The functions are only ever called, so a panic leaves nothing here half changed.
impl<G: RefUnwindSafe> RefUnwindSafe for Native<G> {}
impl<G: std::panic::UnwindSafe> std::panic::UnwindSafe for Native<G> {}

impl<G: Debug> Debug for Native<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Native").field("starts", &self.starts).finish_non_exhaustive()
    }
}

impl<G: Game + Debug> Native<G> {
    pub fn new(start: G) -> Self {
        Self {
            starts: vec![start],
            generator: None,
            scorer: None,
            scoring: Scoring::ForMax,
            odds: None,
            is_free: None,
            is_noisy: None,
            is_forced: None,
            noisy_depth: u32::MAX,
            key: None,
            scope: Scope::ALL,
            cost: Cost::CHEAP,
        }
    }

    /// Calls the game's own code, which may panic.
    #[inline]
    fn guarded<T>(
        &self,
        position: &G,
        call: impl FnOnce() -> String,
        work: impl FnOnce() -> T,
    ) -> Result<T, Halt> {
        catching(work).map_err(|panic| {
            Halt::broken(Verdict::Panic, panic.actual.into(), &call(), &self.show(position))
        })
    }

    /// The turn of chance, if it is to move. A move that cannot happen is left out.
    fn roll(&self, position: &G, moves: &mut Vec<G::Move>) -> Result<Option<Mover>, Halt> {
        let Some(odds) = &self.odds else { return Ok(None) };
        let given: Vec<Option<f64>> = self.guarded(
            position,
            || "the function given to `.chance(…)`".into(),
            || moves.iter().map(|mv| odds.of(position, mv)).collect(),
        )?;
        if given.iter().all(Option::is_none) {
            return Ok(None);
        }
        let weights: Vec<f64> = given.iter().map(|odds| odds.unwrap_or(f64::NAN)).collect();
        Mover::by_weights(moves, &weights).map(Some).ok_or_else(|| {
            Halt::Misuse(format!(
                "`.chance(…)` must give odds to every move or to none, and not all zero or any below. It gave {given:?} for {moves:?} at\n{}",
                self.show(position)
            ))
        })
    }
}

impl<G: Game + Debug> Rules for Native<G> {
    type Position = G;
    type Move = G::Move;

    fn turn(&self, position: &G) -> Result<(Mover, Vec<G::Move>), Halt> {
        let mut moves = self.guarded(position, || "`Game::moves`".into(), || position.moves())?;
        let mover = if moves.is_empty() {
            Mover::Nobody
        } else if let Some(chance) = self.roll(position, &mut moves)? {
            chance
        } else {
            let call = || "`Game::side_to_move`".into();
            Mover::Player(self.guarded(position, call, || position.side_to_move())?)
        };
        Ok((mover, moves))
    }

    fn has_quiescence(&self) -> bool {
        self.is_noisy.is_some() || self.is_forced.is_some()
    }

    fn noisy_turn(&self, Node { position, at }: &Node<G>) -> Result<(Mover, Vec<G::Move>), Halt> {
        let is_tried = self.has_quiescence() && at.past < self.noisy_depth;
        let Some((Mover::Player(side), mut moves)) =
            is_tried.then(|| self.turn(position)).transpose()?
        else {
            return Ok((Mover::Nobody, Vec::new()));
        };
        let call = || "the function given to `.forced(…)` or `.noisy_moves(…)`".into();
        self.guarded(position, call, || {
            if self.is_forced.as_ref().is_some_and(|is_forced| is_forced(position)) {
                return (Mover::Player(side), moves);
            }
            moves.retain(|mv| self.is_noisy.as_ref().is_some_and(|it| it.of(position, mv)));
            (if moves.is_empty() { Mover::Nobody } else { Mover::Unforced(side) }, moves)
        })
    }

    fn side(&self, position: &G) -> Option<Side> {
        catching(|| position.side_to_move()).ok()
    }

    fn play(&self, Node { position, at }: &Node<G>, mv: &G::Move) -> Result<Node<G>, Halt> {
        let is_free = || self.is_free.as_ref().is_some_and(|is_free| is_free.of(position, mv));
        self.guarded(
            position,
            || format!("`Game::play` of {mv:?}"),
            || Node { position: position.play(mv), at: at.next(is_free()) },
        )
    }

    fn score(&self, Node { position, at }: &Node<G>) -> Result<Number, Halt> {
        let score = match &self.scorer {
            None => self.guarded(position, || "`Game::score`".into(), || position.score().into()),
            Some(scorer) => {
                let call = || "the function given to `.score_by(…)`".into();
                self.guarded(position, call, || scorer(position, *at))
            }
        }?;
        if score.is_float() && score.to_f64().is_nan() {
            return Err(Halt::Misuse(format!("the score is NaN at\n{}", self.show(position))));
        }
        Ok(self.scoring.read(score, *at, || self.side(position)))
    }
}

impl<G: Game + Debug> Playable for Native<G> {
    fn cost(&self) -> &Cost {
        &self.cost
    }

    fn listed_starts(&self) -> u64 {
        self.starts.len() as u64
    }

    fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    fn start(&self, number: u64) -> Result<G, String> {
        match (self.starts.get(number as usize), &self.generator) {
            (Some(start), _) => Ok(start.clone()),
            (None, Some(generator)) => catching(|| generator(mix(number)))
                .map_err(|panic| format!("the generator, given {}, {}", mix(number), panic.actual)),
            (None, None) => Err(format!("the check has no start {number}")),
        }
    }

    fn has_chance(&self) -> bool {
        self.odds.is_some()
    }

    fn is_scored_plainly(&self) -> bool {
        self.scorer.is_none() && self.scoring == Scoring::ForMax
    }

    fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn read_as(&self, reading: &Reading) -> Self {
        let scope = Scope { side: reading.options.side.or(self.scope.side), ..self.scope };
        Self { scoring: reading.scoring, scope, ..self.clone() }
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn expects_table(&self) -> bool {
        self.key.is_some()
    }

    fn key(&self, node: &Node<G>) -> Option<u64> {
        let key = self.key.and_then(|key| catching(|| key(&node.position)).ok()?)?;
        Some(combine(combine(key, node.at.depth.into()), node.at.past.into()))
    }

    fn show(&self, position: &G) -> String {
        catching(|| format!("{position:?}").trim_end().to_owned())
            .unwrap_or_else(|panic| format!("(its `Debug` {})", panic.actual))
    }
}
