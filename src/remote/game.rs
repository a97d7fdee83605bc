//! A client's game, as the references see it.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::wire::{self, Hello, Noise, Turn};
use super::{Ancestry, Clients, DepthLeft, LessFor, Move, Position, spaced};
use crate::core::{Counts, Dialect, Model, NO_LIMIT, Number, Options, Side};
use crate::draw::{Cost, ENDLESS, Playable, Reading, Scope, Scoring, SourceLine};
use crate::reference::{BATCH, Halt, Leaf, Mover, Node, Play, Rules};

/// A request should take no longer than this, so that a check ends on time.
const MOMENT: Duration = Duration::from_millis(200);

/// The number of a rule by which games end. The default is the game's own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rule(pub u64);

impl Rule {
    /// What the client calls a start under this rule.
    pub fn start(self, number: u64) -> u64 {
        self.0 << 32 | number
    }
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
    pub dialect: Dialect,
    /// Whether a search may leave its position changed, as a player may.
    pub may_change: bool,
    counts: Counts,
    noisy_depth: u32,
    /// Whose values the search gives, and so whose its own leaves are.
    is_negamax: bool,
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
        let (counts, scope) = (options.counts, scope(options, hello.is_depth_fixed));
        Self {
            clients,
            hello,
            scoring,
            variant: None,
            rule: Rule::default(),
            dialect: options.run.dialect,
            counts,
            noisy_depth: options.noisy_depth.unwrap_or(u32::MAX),
            is_negamax: options.negamax,
            scope,
            may_change: false,
            is_other: false,
            has_met_chance: Arc::default(),
            at_once: Arc::new(BATCH.into()),
        }
    }

    /// Without the traits of the user's search, for a game that only tells who wins.
    fn plain_hello(&self) -> Hello {
        Hello { has_noisy: false, has_free: false, has_own_leaves: false, ..self.hello }
    }

    /// The second game in the same client.
    pub fn other(&self) -> Self {
        let hello = Hello { starts: 1, puzzles: 0, ..self.plain_hello() };
        Self { hello, scoring: Scoring::ForMax, is_other: true, ..self.clone() }
    }

    pub fn ending_by(&self, rule: Rule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// The same game under a rule that has a score of its own.
    pub fn scored_by(&self, rule: Rule) -> Self {
        let hello = Hello { has_extras: false, ..self.plain_hello() };
        Self { hello, scoring: Scoring::ForMax, ..self.ending_by(rule) }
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

    /// Whether each move is free. Only where depth is left can that matter.
    fn frees(&self, plays: &[Play<Self>]) -> Result<Vec<bool>, Halt> {
        let matters =
            |node: &Node<Position>| self.hello.has_free && (1..NO_LIMIT).contains(&node.at.depth);
        let asked = plays.iter().filter(|(node, _)| matters(node));
        let asked = Vec::from_iter(asked.map(|(node, mv)| (&node.position, Some(mv.place()))));
        let frees = Position::ask_all("free", &asked, |reply| wire::frees(reply, asked.len()))?;
        let mut frees = frees.into_iter();
        Ok(plays.iter().map(|(node, _)| matters(node) && frees.next() == Some(true)).collect())
    }

    /// Whether a node's noisy moves are tried.
    fn is_noisy(&self, Node { position, at }: &Node<Position>) -> bool {
        let is_past = self.hello.has_noisy && at.depth == 0 && at.past < self.noisy_depth;
        is_past && position.known_moves().is_some_and(|moves| moves > 0)
    }

    /// Whether the client's score is for the side to move.
    fn is_score_movers(&self) -> bool {
        self.hello.has_own_leaves && self.is_negamax
    }

    /// The turn of chance. A move that cannot happen is left out.
    fn roll(position: &Position, weights: &[f64]) -> Result<(Mover, Vec<Move>), Halt> {
        let places = (0..).take(weights.len());
        let mut moves = Vec::from_iter(places.map(|place| Move::Legal(position.clone(), place)));
        Mover::by_weights(&mut moves, weights).map(|chance| (chance, moves)).ok_or_else(|| {
            Halt::Misuse(format!(
                "`weight` must give odds that are not all zero, and none below. It gave {weights:?} at\n{}",
                position.text()
            ))
        })
    }
}

/// The questions that a search can be asked, if it can be told a depth or if it cannot.
fn scope(options: &Options, is_depth_fixed: bool) -> Scope {
    let is_depth_fixed = is_depth_fixed && options.depth.is_some();
    let least_depth = if is_depth_fixed { options.reach() } else { options.least_reach() };
    Scope { side: options.side, least_depth, is_depth_fixed }
}

impl Rules for Remote {
    type Position = Position;
    type Move = Move;

    const PLAYS_IN_BATCHES: bool = true;

    fn has_quiescence(&self) -> bool {
        self.hello.has_noisy
    }

    fn noisy_turn(&self, node: &Node<Position>) -> Result<(Mover, Vec<Move>), Halt> {
        let noise = node.position.noise().filter(|_| self.is_noisy(node));
        match noise.zip(self.side(&node.position)) {
            Some((Noise::Forced, _)) => self.turn(&node.position),
            Some((Noise::Places(places), side)) if !places.is_empty() => {
                let moves = places.iter().map(|&place| Move::Legal(node.position.clone(), place));
                Ok((Mover::Unforced(side), moves.collect()))
            }
            _ => Ok((Mover::Nobody, Vec::new())),
        }
    }

    fn prepare(&self, positions: &[&Position]) -> Result<(), Halt> {
        Position::hold_all(positions)
    }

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
        let plan = |(&(Node { position, at }, mv), is_free): (&Play<Self>, bool)| {
            let left = match at.depth {
                NO_LIMIT => DepthLeft { depth: ENDLESS - at.ply - 1, less_for: LessFor::Nobody },
                depth if is_free => DepthLeft { depth, less_for: LessFor::Nobody },
                depth => self.depth_after(position, depth),
            };
            (position.child(mv.place()), left)
        };
        let (planned, begun) =
            (Vec::from_iter(plays.iter().zip(self.frees(plays)?).map(plan)), Instant::now());
        let below = Vec::from_iter(planned.iter().map(|(position, left)| (position, *left)));
        let views = root.expect("a search has a root").play_below(&below)?;
        let at_once = plays.len() as f64 * MOMENT.div_duration_f64(begun.elapsed());
        self.at_once.store((at_once as usize).clamp(1, BATCH), Relaxed);

        let mut nodes = Vec::with_capacity(plays.len());
        for (((position, left), view), (from, _)) in planned.into_iter().zip(views).zip(plays) {
            let depth = if from.at.depth == NO_LIMIT { NO_LIMIT } else { left.given(view.turn) };
            let at = from.at.then(depth);
            position.learn(view, Some(at));
            nodes.push(Node { position, at });
        }
        let those = |test: &dyn Fn(&Node<Position>) -> bool| {
            Vec::from_iter(nodes.iter().filter(|node| test(node)).map(|node| &node.position))
        };
        Position::learn_noise(&those(&|node| self.is_noisy(node)))?;
        // Such a score needs to know who moves, which a client may leave out at the horizon.
        if self.scoring == Scoring::ForMover || self.is_score_movers() {
            self.prepare(&those(&|node| node.position.known_turn().is_none()))?;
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
        let view = self.side(position).filter(|_| self.is_score_movers()).unwrap_or_default();
        Ok(self.scoring.read(view.sees(score), *at, || self.side(position)))
    }
}

impl Playable for Remote {
    fn cost(&self) -> &Cost {
        const DEAREST: Cost = Cost::DEAR.with_dear_leaves();
        if self.hello.has_noisy || self.hello.has_own_leaves { &DEAREST } else { &Cost::DEAR }
    }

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
        let origin = if self.is_other { Ancestry::OtherStart } else { Ancestry::Start(number) };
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

    fn scoring(&self) -> Scoring {
        self.scoring
    }

    fn read_as(&self, Reading { options, scoring, calling }: &Reading) -> Self {
        let is_depth_fixed =
            self.hello.is_depth_fixed || calling.as_ref().is_some_and(|it| it.is_depth_fixed);
        Self {
            scoring: *scoring,
            counts: options.counts,
            noisy_depth: options.noisy_depth.unwrap_or(u32::MAX),
            is_negamax: options.negamax,
            scope: scope(options, is_depth_fixed),
            ..self.clone()
        }
    }

    fn show(&self, position: &Position) -> String {
        position.text()
    }

    fn show_all(&self, positions: &[&Position]) -> Vec<String> {
        if self.hello.sees_lines {
            positions.chunks(BATCH).for_each(Position::learn_texts);
        } else {
            positions.chunks(BATCH).for_each(|some| _ = self.prepare(some));
        }
        positions.iter().map(|position| position.text()).collect()
    }

    fn has_extensions(&self) -> bool {
        self.hello.has_free
    }

    fn is_specified(&self) -> bool {
        self.hello.is_specified
    }

    fn model(&self) -> Option<Model> {
        self.hello.model
    }

    fn has_own_leaves(&self) -> bool {
        self.hello.has_own_leaves
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn spares_ties(&self) -> bool {
        self.hello.spares_ties
    }

    fn may_have_ended(&self, position: &Position) -> bool {
        !position.extra(self.hello, "ended").is_empty()
    }

    fn was_free(&self, position: &Position) -> bool {
        let from = position.ancestors().nth(1);
        from.is_some_and(|from| self.depth_after(from, 1).given(position.known_turn()) == 1)
    }

    fn score_after(&self, position: &Position) -> Option<Number> {
        let at = Leaf { ply: 1, depth: NO_LIMIT, past: 0 };
        self.score(&Node { position: position.clone(), at }).ok()
    }

    fn lines_of(&self, from: &Position, choices: &[usize]) -> Vec<Vec<SourceLine>> {
        let request = format!("replay {}{}", from.handle(), spaced(choices));
        from.hold().map_or(Vec::new(), |()| from.client().source_lines(&request))
    }

    fn are_sound(&self) -> Result<(), Halt> {
        self.clients.failure().map_or(Ok(()), |why| Err(Halt::Misuse(why)))
    }
}
