//! A client's game, as the references see it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::client::Clients;
use super::draws::{self, Rule};
use super::lines;
use super::options::{Counts, Options};
use super::position::{DepthLeft, ENDLESS, LessFor, Move, Origin, Position};
use super::wire::{Hello, Turn};
use crate::check::walk::{Playable, Scope, SourceLine};
use crate::game::Side;
use crate::number::Number;
use crate::reference::{BATCH, Halt, Leaf, Mover, NO_LIMIT, Node, Play, Rules};

/// A request should take no longer than this, so that a check ends on time.
const MOMENT: Duration = Duration::from_millis(200);

/// How the client's score is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    ForMax,
    ForMin,
    ForMover,
    /// This score is lessened by its distance from the root.
    WinsFromRoot(Number),
    /// This score is raised by the depth that is left.
    WinsWithDepth(Number),
}

#[derive(Clone)]
pub struct Remote {
    pub clients: Arc<Clients>,
    pub hello: Hello,
    pub scoring: Scoring,
    /// The variant that searches, as the places that `use` is given.
    pub variant: Option<Arc<[usize]>>,
    /// By which its games end.
    pub rule: Rule,
    counts: Counts,
    scope: Scope,
    /// Whether it is the game that the user's rules are held against.
    is_other: bool,
    has_met_chance: Arc<AtomicBool>,
    /// How many moves the client can play in a [`MOMENT`], at the pace of its latest request.
    at_once: Arc<AtomicUsize>,
}

impl Remote {
    pub fn new(clients: Arc<Clients>, hello: Hello, options: &Options) -> Self {
        let scoring = options.wins_from_root.map_or(Scoring::ForMax, Scoring::WinsFromRoot);
        let (counts, scope) = (options.counts, options.scope(hello));
        Self {
            clients,
            hello,
            scoring,
            variant: None,
            rule: Rule::default(),
            counts,
            scope,
            is_other: false,
            has_met_chance: Arc::default(),
            at_once: Arc::new(BATCH.into()),
        }
    }

    /// The second game in the same client.
    pub fn other(&self) -> Self {
        let hello = Hello { starts: 1, puzzles: 0, ..self.hello };
        Self { hello, scoring: Scoring::ForMax, is_other: true, ..self.clone() }
    }

    pub fn ending_by(&self, rule: Rule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// What a move from here leaves of some depth.
    fn depth_after(&self, from: &Position, depth: u32) -> DepthLeft {
        let player = |position: &Position| self.side(position);
        let (cost, less_for) = match self.counts {
            Counts::Moves => (1, LessFor::Nobody),
            Counts::Decisions => (player(from).is_some().into(), LessFor::Nobody),
            Counts::MovesWithRolls => (0, LessFor::Either),
            Counts::Turns => (
                0,
                from.ancestors()
                    .find_map(player)
                    .map_or(LessFor::Nobody, |side| LessFor::Side(!side)),
            ),
            Counts::Rounds if player(from) == Some(Side::First) => (0, LessFor::Nobody),
            Counts::Rounds => (0, LessFor::Side(Side::First)),
        };
        DepthLeft { depth: depth.saturating_sub(cost), less_for }
    }

    /// The turn of chance. A move that cannot happen is left out.
    fn roll(position: &Position, weights: &[f64]) -> Result<(Mover, Vec<Move>), Halt> {
        let total: f64 = weights.iter().sum();
        if !total.is_normal() || weights.iter().any(|&weight| weight < 0.0) {
            return Err(Halt::Misuse(format!(
                "`weight` must give odds that are not all zero, and none below. It gave {weights:?} at\n{}",
                position.text()
            )));
        }
        let possible = weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0);
        let share = |(place, weight)| (weight / total, Move::Legal(position.clone(), place));
        let (odds, moves) = possible.map(share).unzip();
        Ok((Mover::Chance(odds), moves))
    }
}

impl Rules for Remote {
    type Position = Position;
    type Move = Move;
    const IS_REMOTE: bool = true;

    fn turn(&self, position: &Position) -> Result<(Mover, Vec<Move>), Halt> {
        let view = position.view()?;
        match (view.turn, view.moves) {
            (Some(Turn::Player(side)), Some(count @ 1..)) => {
                let moves = (0..count).map(|place| Move::Legal(position.clone(), place));
                Ok((Mover::Player(side), moves.collect()))
            }
            (Some(Turn::Chance), Some(1..)) => {
                self.has_met_chance.store(true, Relaxed);
                Self::roll(position, &view.weights)
            }
            _ => Ok((Mover::Nobody, Vec::new())),
        }
    }

    fn side(&self, position: &Position) -> Option<Side> {
        if let Some(Turn::Player(side)) = position.known_turn() { Some(side) } else { None }
    }

    fn play(&self, node: &Node<Position>, mv: &Move) -> Result<Node<Position>, Halt> {
        Ok(self.play_all(&[(node, mv)])?.remove(0))
    }

    fn play_all(&self, plays: &[Play<Self>]) -> Result<Vec<Node<Position>>, Halt> {
        let Some(&(first, _)) = plays.first() else { return Ok(Vec::new()) };
        let root = first.position.ancestors().nth(first.at.ply as usize);
        let plan = |&(Node { position, at }, mv): &Play<Self>| {
            let Move::Legal(_, place) = *mv else { unreachable!("only legal moves are played") };
            let left = match at.depth {
                NO_LIMIT => DepthLeft { depth: ENDLESS - at.ply - 1, less_for: LessFor::Nobody },
                depth => self.depth_after(position, depth),
            };
            (position.child(place), left)
        };
        let (planned, begun) = (Vec::from_iter(plays.iter().map(plan)), Instant::now());
        let views = (root.expect("a search has a root")).play_below(&Vec::from_iter(
            planned.iter().map(|(position, left)| (position, *left)),
        ))?;
        let at_once = plays.len() as f64 * MOMENT.div_duration_f64(begun.elapsed());
        self.at_once.store((at_once as usize).clamp(1, BATCH), Relaxed);

        let mut nodes = Vec::with_capacity(plays.len());
        for (((position, left), view), (from, _)) in planned.into_iter().zip(views).zip(plays) {
            let depth = if from.at.depth == NO_LIMIT { NO_LIMIT } else { left.given(view.turn) };
            let at = Leaf { ply: from.at.ply + 1, depth };
            position.learn(view, Some(at));
            nodes.push(Node { position, at });
        }
        // This scoring needs to know who moves, which a client may leave out at the horizon.
        if self.scoring == Scoring::ForMover {
            self.prepare(&Vec::from_iter(nodes.iter().map(|node| &node.position)))?;
        }
        Ok(nodes)
    }

    fn at_once(&self) -> usize {
        self.at_once.load(Relaxed)
    }

    /// The client gives a score when it plays the move to a position, so a search's root has none.
    fn score(&self, Node { position, at }: &Node<Position>) -> Result<Number, Halt> {
        let score =
            position.score_at(*at).ok_or_else(|| Halt::Misuse("there is no score".into()))?;
        if score.to_f64().is_nan() {
            return Err(Halt::Misuse(format!("`score` is NaN at\n{}", position.text())));
        }
        let (win, bonus) = match self.scoring {
            Scoring::ForMax => return Ok(score),
            Scoring::ForMin => return Ok(-score),
            Scoring::ForMover => return Ok(self.side(position).unwrap_or_default().sees(score)),
            Scoring::WinsFromRoot(win) => (win, -i64::from(at.ply)),
            Scoring::WinsWithDepth(win) => (win, at.depth.min(ENDLESS - at.ply).into()),
        };
        Ok(if score >= win {
            score.plus(bonus)
        } else if score <= -win {
            score.plus(-bonus)
        } else {
            score
        })
    }
}

impl Playable for Remote {
    fn listed_starts(&self) -> u64 {
        self.hello.starts
    }

    fn has_generator(&self) -> bool {
        false
    }

    fn puzzles(&self) -> Range<u64> {
        self.hello.starts..self.hello.starts + self.hello.puzzles
    }

    fn start(&self, number: u64) -> Result<Position, String> {
        if number >= self.puzzles().end {
            return Err(format!("the game has no start {number}"));
        }
        let number = self.rule.start(number);
        let origin = if self.is_other { Origin::OtherStart } else { Origin::Start(number) };
        let start = Position::new(self.clients.mine(), origin);
        match start.hold() {
            Err(Halt::Misuse(why)) => Err(why),
            _ => Ok(start),
        }
    }

    fn has_chance(&self) -> bool {
        self.has_met_chance.load(Relaxed)
    }

    fn is_scored_plainly(&self) -> bool {
        self.hello.is_scored_plainly && self.scoring == Scoring::ForMax
    }

    fn key(&self, _: &Node<Position>) -> Option<u64> {
        None
    }

    fn show(&self, position: &Position) -> String {
        position.text()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn spares_ties(&self) -> bool {
        self.hello.spares_ties
    }

    fn may_have_ended(&self, position: &Position) -> bool {
        draws::may_have_ended(self, position)
    }

    fn was_free(&self, position: &Position) -> bool {
        let from = position.ancestors().nth(1);
        from.is_some_and(|from| self.depth_after(from, 1).given(position.known_turn()) == 1)
    }

    fn score_after(&self, position: &Position) -> Option<Number> {
        let at = Leaf { ply: 1, depth: NO_LIMIT };
        self.score(&Node { position: position.clone(), at }).ok()
    }

    fn lines_of(&self, start: u64, choices: &[usize]) -> Vec<Vec<SourceLine>> {
        lines::of_game(self, self.rule.start(start), choices)
    }

    fn are_sound(&self) -> Result<(), Halt> {
        self.clients.failure().map_or(Ok(()), |why| Err(Halt::Misuse(why)))
    }

    fn prepare(&self, positions: &[&Position]) -> Result<(), Halt> {
        Position::hold_all(positions)
    }
}
