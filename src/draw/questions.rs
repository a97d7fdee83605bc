//! Draws questions that the references can afford.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{
    Draw, EITHER, GameEnd, LONGEST_GAME, Line, LineEnd, Methods, NAIVE, PRUNED, Playable, Question,
    Role, Setup, Style, Walk,
};
use crate::core::{MAX_PLIES, NO_LIMIT};
use crate::reference::{Halt, Node, Oracle};

/// Most positions are from this many moves of a game. A `tour` sees the rest.
pub const LONGEST: usize = 125;
/// A random game of this many moves is as long as a real one.
const LASTING: usize = 48;
/// How many games are played in search of a position that suits.
const ATTEMPTS: u32 = 16;
/// Of several starts, one question in this many is about the start itself.
const START_ONE_IN: u32 = 4;
/// A win this many moves off is the nearest that leaves an entry below the next question's root.
const WIN_PLIES: usize = 3;

/// A question, or none if no player has a move, or the reason why a start could not be made.
pub type Drawn<R> = Result<Option<Question<R>>, String>;

/// How large a position may be, if it is searched to the end of the game.
#[derive(Clone, Copy)]
pub struct SizeLimits {
    /// The reference's nodes. Each game that has no such position doubles them, up to the most.
    pub nodes: u64,
    pub most_nodes: u64,
    /// The nodes with no pruning, as a solver that prunes nothing would meet them.
    pub whole_tree: Option<f64>,
    /// The moves of the game that it is from.
    pub longest: usize,
}

impl SizeLimits {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, most_nodes: nodes, whole_tree: None, longest: LONGEST_GAME }
    }
}

impl<R: Playable> Draw<'_, R> {
    /// The first question that `pick` makes of a random game. It plays at `most` games, of the
    /// `longest` length. Where the rules fail, the question is about that position.
    fn search(
        &mut self,
        style: impl Fn(u32) -> Style,
        most: u32,
        longest: usize,
        mut pick: impl FnMut(&mut Self, &Line<R>, u32) -> Option<Question<R>>,
    ) -> Drawn<R> {
        for attempt in 0..most {
            let line = self.game(style(attempt), longest)?;
            if line.ending == LineEnd::Broken {
                return Ok(Some(self.where_broken(line)));
            } else if let Some(question) = pick(self, &line, attempt) {
                return Ok(Some(question).filter(|question| question.depth > 0));
            }
        }
        Ok(None)
    }

    /// Asking about the position at which the rules failed is how that gets reported.
    pub fn where_broken(&self, line: Line<R>) -> Question<R> {
        Question::new(line.end, self.setup.options.limit().map_or(NO_LIMIT, |_| 1), NAIVE)
    }

    fn careful(&self) -> Style {
        Style::Careful(self.setup.rules.cost().replies)
    }

    /// Whether to ask about the first position of a game, which the user chose or made.
    fn wants_start(&mut self) -> bool {
        let has_several = self.setup.rules.listed_starts() > 1 || self.setup.rules.has_generator();
        has_several && self.random.random_ratio(1, START_ONE_IN)
    }

    pub fn start(&self, number: u64) -> Drawn<R> {
        let Setup { rules, options } = self.setup;
        let start = Question::new(Walk::at_start(rules, number)?, options.reach(), PRUNED);
        Ok(Some(start).filter(|start| start.can_be_asked(rules)))
    }

    /// A [puzzle](Playable::puzzles), to this depth or to the nearest that can be asked.
    pub fn puzzle(&mut self, number: u64, depth: u32) -> Drawn<R> {
        let puzzle = Question::new(Walk::at_start(self.setup.rules, number)?, NO_LIMIT, PRUNED);
        let depth = depth.max(self.setup.rules.scope().least_depth).min(self.setup.options.reach());
        let puzzle = self.next_turn(puzzle).map(|puzzle| puzzle.with_depth(depth));
        let Some(puzzle) = puzzle.filter(|it| it.can_be_asked(self.setup.rules)) else {
            return Ok(None);
        };
        let after =
            self.setup.rules.successors(&Node::root(puzzle.walk.position.clone(), NO_LIMIT));
        let over = after.iter().find(|next| self.setup.rules.is_over(&next.position));
        let score = over.and_then(|over| self.setup.rules.score_after(&over.position));
        // It is from no game, and so has no length.
        Ok(Some(puzzle.before(score.map(|score| GameEnd::new(score, 0)))))
    }

    /// Any position, to a depth at which its tree has about `leaves` leaves.
    pub fn shallow(&mut self, leaves: u64) -> Drawn<R> {
        let longest = self.random.random_range(2..=LONGEST);
        let pick = |draw: &mut Self, line: &Line<R>, _| {
            let turns = line.turns();
            let is_start = draw.wants_start();
            let ply = *if is_start { turns.first() } else { turns.choose(&mut draw.random) }?;
            let depth = line.depth_within(ply, leaves);
            let least = draw.setup.rules.scope().least_depth;
            let methods = if depth.max(1) < least { PRUNED } else { EITHER };
            let depth = depth.max(least).min(draw.setup.options.reach());
            Some(Question::new(line.walk(ply), depth, methods))
        };
        self.search(|_| Style::Random, ATTEMPTS, longest, pick)
    }

    /// A position from the first half of a game, to the full depth. Of two it is the one with
    /// more moves, so it is seldom a forced reply.
    pub fn typical(&mut self) -> Drawn<R> {
        // Care costs many moves, and a game that lasts anyway needs none.
        let careless = self.setup.rules.cost().careless_games;
        let pick = |draw: &mut Self, line: &Line<R>, attempt| {
            if attempt < careless && line.len() < LASTING {
                return None;
            }
            let turns = line.turns();
            let early = turns[..turns.len().div_ceil(2)].sample(&mut draw.random, 2);
            let ply = *early.max_by_key(|&&ply| line.widths(ply).next())?;
            Some(Question::new(line.walk(ply), draw.setup.options.reach(), PRUNED))
        };
        let careful = self.careful();
        let style = |attempt| if attempt < careless { Style::Random } else { careful };
        self.search(style, ATTEMPTS, LONGEST, pick)
    }

    /// The same, but none at which a right solver may take the game to be over. It stands apart
    /// because stored baselines of gains rest on the positions that `typical` draws.
    pub fn typical_and_live(&mut self) -> Drawn<R> {
        for _ in 0..ATTEMPTS {
            match self.typical()? {
                Some(question) if self.setup.rules.may_have_ended(&question.walk.position) => {}
                drawn => return Ok(drawn),
            }
        }
        Ok(None)
    }

    /// A typical position or a puzzle, to the greatest depth at which plain alpha-beta takes at
    /// most `nodes`.
    pub fn middling(&mut self, nodes: u64) -> Drawn<R> {
        let puzzle = self.setup.rules.puzzles().choose(&mut self.random);
        let drawn = match puzzle.filter(|_| self.random.random_ratio(1, START_ONE_IN)) {
            Some(puzzle) => self.puzzle(puzzle, NO_LIMIT)?,
            None => self.typical()?,
        };
        let Some(typical) = drawn else { return Ok(None) };
        let deepest = typical.depth.saturating_sub(1).min(MAX_PLIES as u32);
        let least = self.setup.rules.scope().least_depth;
        if least >= typical.depth {
            return Ok(Some(typical));
        }
        let deeper = (least + 1..=deepest).map(|depth| typical.with_depth(depth));
        let fits = |question: &Question<R>| {
            question.truth(self.setup, self.budget.with_nodes(nodes)).is_ok()
        };
        // The full depth goes first: where the game ends sooner, every depth fits, and costs the same.
        let full = Some(typical.clone()).filter(fits);
        Ok(full.or_else(|| deeper.take_while(fits).last()).or(Some(typical.with_depth(least))))
    }

    /// A position whose best line ends the game in a few moves. Random play seldom has one, and
    /// only there does it matter how a table stores a win.
    pub fn decided(&mut self, most_nodes: u64) -> Drawn<R> {
        let Setup { rules, options } = self.setup;
        let depth = options.reach().min(WIN_PLIES as u32 + 1).max(rules.scope().least_depth);
        let pick = |draw: &mut Self, line: &Line<R>, _| {
            let is_over = line.ending == LineEnd::GameOver;
            let ply =
                line.turns().into_iter().rfind(|ply| is_over && ply + WIN_PLIES <= line.len())?;
            let question = Question::new(line.walk(ply), depth, PRUNED);
            let budget = draw.budget.with_nodes(most_nodes);
            let best = Oracle::new(draw.setup.rules, budget).line(&question.root());
            let is_decided =
                best.len() >= WIN_PLIES && draw.setup.rules.is_over(&best.last()?.after.position);
            is_decided.then_some(question)
        };
        let cost = self.setup.rules.cost();
        self.search(|_| Style::Finish, cost.finishing_games, cost.finishing_moves, pick)
    }

    /// The position that a fuzzer's bytes lead to, or else the nearest that the reference solves in
    /// `nodes`: a shallower one if there is a depth, and a later one if not.
    pub fn reached(&mut self, nodes: u64) -> Drawn<R> {
        let limit = self.setup.options.limit().map(|full| full.max(1));
        let least = self.setup.rules.scope().least_depth;
        let drawn = limit.map_or(NO_LIMIT, |full| full - self.random.random_range(0..full));
        let (depth, start) = (drawn.max(least), self.game(Style::Random, 0)?);
        let line = self.play_on(start, Style::Random, self.random.bytes_left().min(MAX_PLIES));
        let (reach, has_spare) = (line.len(), self.random.bytes_left() > 0);
        let line = self.play_on(line, Style::Random, limit.map_or(MAX_PLIES, |_| reach + 2));
        if line.ending == LineEnd::Broken {
            return Ok(Some(self.where_broken(line)));
        }
        // If the game ended with bytes to spare, the next picks a turn. Otherwise most long inputs
        // would ask about the game's last move.
        let turns = line.turns();
        let last = turns.iter().rposition(|&ply| ply <= reach).unwrap_or(0);
        let chosen = if has_spare { self.random.order(last + 1)[0] } else { last };
        let at = |&ply: &usize| Question::new(line.walk(ply), depth, PRUNED);
        let Some(wanted) = turns.get(chosen).map(at) else { return Ok(None) };
        let fits = |question: &Question<R>| self.fits(question, nodes);
        Ok(match limit {
            _ if fits(&wanted) => Some(wanted),
            Some(_) => (least..depth).map(|depth| wanted.with_depth(depth)).take_while(fits).last(),
            None => turns[chosen + 1..].iter().rev().map(at).take_while(fits).last(),
        })
    }

    /// Whether the reference is done within `nodes`. It is where the rules fail, too.
    pub fn fits(&self, question: &Question<R>, nodes: u64) -> bool {
        !matches!(question.truth(self.setup, self.budget.with_nodes(nodes)), Err(Halt::Stopped(_)))
    }

    /// The earliest position of a game that can be solved to its end within some limits.
    pub fn endgame(&mut self, limits: SizeLimits, methods: Methods) -> Drawn<R> {
        let SizeLimits { nodes, most_nodes, whole_tree, longest } = limits;
        let careful = self.careful();
        let first_style = if self.random.random() { Style::Random } else { careful };
        let pick = |draw: &mut Self, line: &Line<R>, attempt: u32| {
            if attempt == 0 && draw.wants_start() {
                let start = Question::new(line.walk(*line.turns().first()?), NO_LIMIT, methods);
                if start.truth(draw.setup, draw.budget.with_nodes(most_nodes)).is_ok() {
                    return Some(start);
                }
            }
            let budget = draw.budget.with_nodes(nodes.saturating_mul(1 << attempt).min(most_nodes));
            let mut earliest = None;
            for ply in line.turns().into_iter().rev() {
                let question = Question::new(line.walk(ply), NO_LIMIT, methods);
                let is_within = draw.is_within(&question, whole_tree);
                match is_within.then(|| question.truth(draw.setup, budget)) {
                    Some(Ok(_)) => earliest = Some(question),
                    Some(Err(Halt::Broken(_) | Halt::Misuse(_))) => return Some(question),
                    _ if earliest.is_some() || attempt + 1 < ATTEMPTS => break,
                    _ => {
                        return Some(question.with_methods(if is_within { EITHER } else { NAIVE }));
                    }
                }
            }
            earliest
        };
        let style = |attempt| if attempt == 0 { first_style } else { careful };
        self.search(style, ATTEMPTS, longest, pick)
    }

    /// Whether the whole tree seems to have at most `limit` nodes, if there is a limit.
    ///
    /// A sample of each level tells how much larger the next is. Random games would not do: they
    /// end early, and nearly all of a tree lies in the rare long ones.
    pub fn is_within(&mut self, question: &Question<R>, limit: Option<f64>) -> bool {
        let Some(limit) = limit else { return true };
        let (mut sample, mut level, mut nodes) = (vec![question.root()], 1.0, 1.0);
        while nodes <= limit && sample.first().is_some_and(|node| node.at.ply as usize <= MAX_PLIES)
        {
            let next: Vec<_> =
                sample.iter().flat_map(|node| self.setup.rules.successors(node)).collect();
            level *= next.len() as f64 / sample.len() as f64;
            nodes += level;
            sample = next.into_iter().sample(&mut self.random, self.setup.rules.cost().sample);
        }
        sample.is_empty()
    }

    /// What an engine might be asked next in a game, at most `deepest` deep.
    ///
    /// The horizon never comes nearer. So unless positions repeat, nothing in a table is from a
    /// deeper search than is asked for, and an engine that would trust it still agrees.
    pub fn follow_up(&mut self, last: &Question<R>, deepest: u32) -> Option<Question<R>> {
        let is_first = last.role != Role::FollowUp;
        let next = if !is_first && last.depth < deepest && self.random.random() {
            last.with_depth(last.depth + 1)
        } else {
            let truth = last.truth(self.setup, self.budget).ok()?;
            let is_best = is_first || self.random.random();
            let choice =
                if is_best { truth.choice } else { self.random.random_range(0..truth.moves.len()) };
            let next =
                self.next_turn(last.after(self.setup.rules, choice, &truth.moves[choice])?)?;
            let is_deep_enough = next.depth >= self.setup.rules.scope().least_depth;
            let keeps_horizon = is_deep_enough && (is_first || self.random.random());
            if keeps_horizon { next } else { next.with_depth(last.depth) }
        };
        Some(next.with_role(Role::FollowUp)).filter(|next| next.can_be_asked(self.setup.rules))
    }

    /// The solver's next turn after a random move, to the same depth.
    pub fn later(&mut self, question: &Question<R>) -> Option<Question<R>> {
        let moves = self.setup.rules.moves(&question.walk.position);
        let (choice, mv) = moves.iter().enumerate().choose(&mut self.random)?;
        let next = self.next_turn(question.after(self.setup.rules, choice, mv)?)?;
        Some(next.with_depth(question.depth)).filter(|next| next.can_be_asked(self.setup.rules))
    }

    /// Plays on at random while chance moves, or a side that the solver does not play.
    pub fn next_turn(&mut self, mut question: Question<R>) -> Option<Question<R>> {
        for _ in 0..MAX_PLIES {
            let moves = match self.setup.rules.turn(&question.walk.position) {
                Ok((mover, moves))
                    if !moves.is_empty() && !self.setup.rules.scope().covers(&mover) =>
                {
                    moves
                }
                _ => return Some(question),
            };
            let choice = self.random.random_range(0..moves.len());
            question = question.after(self.setup.rules, choice, &moves[choice])?;
        }
        None
    }
}
