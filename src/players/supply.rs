//! Finds puzzles in random games. Each round plays some, shelves their puzzles, and deals a few from
//! every shelf. The work is counted in nodes, so the clock has no say in what is dealt.

use std::collections::VecDeque;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{Arena, Bite, Choice, Duty, Puzzle, Record, Shelves};
use crate::core::{Budget, Random, Stopped, combine, stream};
use crate::draw::{Setup, Walk};
use crate::reference::{Halt, Prover};

/// A pass needs this many positions, unless the check has fewer cases.
pub const NEEDED: u64 = 64;
/// The first round does this many times the usual work.
const FIRST_ROUND: u64 = 6;
/// With a depth above 2, a round that a pass needs does up to this many times its work, until it has
/// met a puzzle of the full depth.
const PERSISTENCE: u64 = 8;
/// A move of a game costs about as much as this many nodes of a proof.
const MOVE_NODES: u64 = 4;
/// Every other game takes the last one back by up to this many moves, and goes on from there.
const TAKEN_BACK: usize = 12;
/// One puzzle in this many comes after the player's turn before it, as in a game.
const LED_UP_ONE_IN: u32 = 6;
/// A miss that could not be proved is followed by this many sharp puzzles that are like it.
const FOLLOWED: usize = 4;

/// A puzzle that is dealt.
pub struct Dealt<R: Arena> {
    pub puzzle: Puzzle<R>,
    /// Whether the one dealt before it is the player's last turn in that game.
    pub follows: bool,
}

pub struct Supply<'a, R: Arena> {
    setup: Setup<'a, R>,
    depth: u32,
    /// Carries the deadline for drawing.
    pub budget: Budget<'static>,
    random: Random,
    pub shelves: Shelves<R>,
    queue: VecDeque<Dealt<R>>,
    seen: FxHashSet<u64>,
    last_game: Option<Record<R>>,
    work: u64,
    dealt: u64,
    has_dealt_start: bool,
    has_met_duty: bool,
    /// How many puzzles of the full depth have been met, and the moves of the longest game.
    deep: u64,
    pub longest: usize,
}

impl<'a, R: Arena> Supply<'a, R> {
    pub fn new(setup: Setup<'a, R>, depth: u32) -> Self {
        let (queue, seen, last_game) = Default::default();
        let shelves = Shelves::new(setup.rules.is_tiny());
        let (work, dealt, has_dealt_start, has_met_duty, deep, longest) = Default::default();
        let random = stream(setup.options.run.seed, 0);
        Self {
            setup,
            depth,
            budget: setup.stop(),
            random,
            shelves,
            queue,
            seen,
            last_game,
            work,
            dealt,
            has_dealt_start,
            has_met_duty,
            deep,
            longest,
        }
    }

    /// There is none once the game has no more.
    pub fn deal(&mut self) -> Result<Option<Dealt<R>>, Halt> {
        self.foresee(1)?;
        Ok(self.queue.pop_front())
    }

    /// The positions that are dealt next, unless a miss is followed up first. There are `count`
    /// or more, if the game has them.
    pub fn foresee(&mut self, count: usize) -> Result<Vec<&Walk<R>>, Halt> {
        while self.queue.len() < count {
            let before = self.queue.len();
            self.stock()?;
            self.deal_round()?;
            self.dealt += (self.queue.len() - before).max(1) as u64;
            if self.queue.len() == before {
                break;
            }
        }
        Ok(self.queue.iter().map(|dealt| &dealt.puzzle.walk).collect())
    }

    /// Puts sharp puzzles next that have the same win in them as this one.
    pub fn follow(&mut self, lead: &Puzzle<R>) -> Result<(), Halt> {
        let rules = self.setup.rules;
        let Some(game) = Record::replayed(rules, &lead.walk) else {
            return Ok(());
        };
        let (enough, mut found) = (self.work + PERSISTENCE * rules.cost().round_nodes, Vec::new());
        while self.work < enough && found.len() < FOLLOWED {
            let back = self.random.random_range(0..=game.moves().min(2));
            let is_like = |it: &Puzzle<R>| {
                (it.mover, it.duty, &it.finish.words) == (lead.mover, lead.duty, &lead.finish.words)
            };
            let puzzles = self.play(game.rewound(game.moves() - back))?;
            found.extend(puzzles.into_iter().filter(|it| it.bite == Bite::Sharp && is_like(it)));
        }
        found
            .into_iter()
            .for_each(|puzzle| self.queue.push_front(Dealt { puzzle, follows: false }));
        Ok(())
    }

    fn stock(&mut self) -> Result<(), Halt> {
        let (rules, is_first) = (self.setup.rules, self.dealt == 0);
        if rules.is_tiny() {
            return if is_first { self.shelve_all() } else { Ok(()) };
        } else if !is_first && !self.has_met_duty {
            // No win is in reach of random play, and more of it would only take time.
            return Ok(());
        }
        for moves in if is_first { rules.rare_games(&mut self.random) } else { Vec::new() } {
            let game = Record::of(rules, 0, &moves).expect("a rare game is legal");
            let puzzles = self.puzzles(&game, vec![game.moves() - 1])?;
            self.shelve(puzzles);
        }
        let (begun, deep) = (self.work, self.deep);
        let usual = rules.cost().round_nodes * if is_first { FIRST_ROUND } else { 1 };
        let most = usual * if self.dealt < NEEDED && self.depth > 2 { PERSISTENCE } else { 1 };
        while self.work - begun < if self.deep == deep { most } else { usual } {
            let game = match self.last_game.take().filter(|_| self.random.random()) {
                Some(last) => last
                    .rewound(last.moves().saturating_sub(self.random.random_range(1..=TAKEN_BACK))),
                None => Record::at_start(rules, self.random_start())?,
            };
            let puzzles = self.play(game)?;
            self.shelve(puzzles);
        }
        Ok(())
    }

    fn random_start(&mut self) -> u64 {
        let listed = self.setup.rules.listed_starts();
        match self.setup.rules.has_generator() && self.random.random() {
            true => listed + u64::from(self.random.random::<u32>()),
            false => self.random.random_range(0..listed),
        }
    }

    /// Every position of a tiny game but its start.
    fn shelve_all(&mut self) -> Result<(), Halt> {
        let rules = self.setup.rules;
        let (mut games, mut reached) = (vec![Record::at_start(rules, 0)?], FxHashSet::default());
        while let Some(game) = games.pop() {
            let puzzle = if game.moves() > 0 { self.puzzle(&game, game.moves())? } else { None };
            self.shelve(puzzle);
            for choice in 0..rules.moves(&game.end.position).len() {
                let mut next = game.clone();
                next.play(rules, |_| Some(choice));
                games.extend(reached.insert(rules.identity(&next.end.position)).then_some(next));
            }
        }
        self.shelves.shuffle(&mut self.random);
        Ok(())
    }

    fn prover(&self) -> Prover<'a, R> {
        let Setup { rules, .. } = self.setup;
        let mut prover = Prover::new(rules, self.budget.with_nodes(rules.cost().duty_nodes));
        prover.proof_nodes = rules.cost().glance_nodes;
        prover
    }

    /// The new puzzles in the rest of a game.
    fn play(&mut self, mut game: Record<R>) -> Result<Vec<Puzzle<R>>, Halt> {
        self.budget.check()?;
        let (mut prover, before) = (self.prover(), game.moves());
        let ends = game.play_on(self.setup.rules, &mut prover, &mut self.random)?;
        self.work += prover.nodes + MOVE_NODES * (1 + game.moves() - before) as u64;
        self.longest = self.longest.max(game.moves());
        let mut puzzles = self.puzzles(&game, ends)?;
        let anywhere = self.random.random_range(0..=game.moves()).max(1).min(game.moves());
        puzzles.extend(self.puzzle(&game, anywhere)?);
        self.last_game = Some(game);
        Ok(puzzles)
    }

    /// Looks back from each move that could end a game, until two positions in a row ask nothing.
    fn puzzles(&mut self, game: &Record<R>, mut ends: Vec<usize>) -> Result<Vec<Puzzle<R>>, Halt> {
        let mut puzzles = Vec::new();
        ends.dedup();
        for end in ends {
            let mut idle = 0;
            for ply in (0..=end.min(game.moves())).rev().take(self.depth as usize) {
                let Some(puzzle) = self.puzzle(game, ply)? else { continue };
                idle = if puzzle.duty == Duty::Move && puzzle.finish.features.is_empty() {
                    idle + 1
                } else {
                    0
                };
                puzzles.push(puzzle);
                if idle == 2 {
                    break;
                }
            }
        }
        Ok(puzzles)
    }

    /// The puzzle after some moves of a game, if it is new, and is one for the player.
    fn puzzle(&mut self, game: &Record<R>, ply: usize) -> Result<Option<Puzzle<R>>, Halt> {
        let (Setup { rules, options }, position) = (self.setup, game.position(ply));
        let walk = game.rewound(ply).end;
        let mut prover = self.prover();
        let Some(mut choice) = Choice::at(rules, &mut prover, position, self.depth)? else {
            return Ok(None);
        };
        let identity = identity(rules, &walk);
        if options.side.is_some_and(|side| side != choice.mover) || !self.seen.insert(identity) {
            return Ok(None);
        }
        let played = game.end.choices.get(ply).copied().unwrap_or(0);
        let puzzle = choice.puzzle(walk, played, &mut self.random);
        self.work += prover.nodes;
        match puzzle {
            Err(Halt::Stopped(Stopped::Nodes | Stopped::Depth)) => Ok(None),
            puzzle => puzzle.map(Some),
        }
    }

    fn shelve(&mut self, puzzles: impl IntoIterator<Item = Puzzle<R>>) {
        for puzzle in puzzles {
            self.has_met_duty |= puzzle.duty != Duty::Move;
            self.deep +=
                u64::from(puzzle.bite != Bite::Loose && puzzle.duty.distance() + 1 >= self.depth);
            self.shelves.add(puzzle);
        }
    }

    fn deal_round(&mut self) -> Result<(), Halt> {
        let round = self.shelves.round(self.random.random());
        // The start waits until the player's pace is known, since it may take far the longest.
        if !self.has_dealt_start && (self.dealt >= NEEDED / 3 || round.is_empty()) {
            self.has_dealt_start = true;
            let mut game = Record::at_start(self.setup.rules, 0)?;
            let start = self.puzzle(&game, 0)?;
            let choice = self.random.random::<u32>() as usize;
            game.play(self.setup.rules, |legal| choice.checked_rem(legal.len()));
            let first = self.puzzle(&game, game.moves())?;
            first.into_iter().chain(start).for_each(|puzzle| self.enqueue(puzzle));
        }
        round.into_iter().for_each(|puzzle| self.enqueue(puzzle));
        Ok(())
    }

    fn enqueue(&mut self, puzzle: Puzzle<R>) {
        let rules = self.setup.rules;
        let may_follow = self.dealt > 0 && puzzle.bite != Bite::Loose && !rules.is_tiny();
        let follows = may_follow && self.random.random_ratio(1, LED_UP_ONE_IN);
        let before = follows.then(|| Record::turn_before(rules, &puzzle.walk)).flatten();
        let (follows, mover) = (before.is_some(), puzzle.mover);
        self.queue
            .extend(before.map(|walk| Dealt { puzzle: Puzzle::bare(walk, mover), follows: false }));
        self.queue.push_back(Dealt { puzzle, follows });
    }
}

/// A number that stands for a position, however it was reached if the rules can tell.
pub fn identity<R: Arena>(rules: &R, walk: &Walk<R>) -> u64 {
    rules.identity(&walk.position).unwrap_or_else(|| path(walk))
}

/// A number that stands for a start and the moves from it.
pub fn path<R: Arena>(walk: &Walk<R>) -> u64 {
    walk.choices.iter().fold(combine(walk.start, 0), |path, &choice| combine(path, choice as u64))
}
