//! Random games.

use rand::RngExt;

use super::{Choices, Playable, Setup, Walk};
use crate::core::{Budget, MAX_PLIES, NO_LIMIT, Number, Side};
use crate::reference::{Mover, Node, Rules};

/// A player that corners the other weighs at most this many moves.
const WEIGHED: usize = 32;
/// With a generator, one game in this many has a listed start.
const LISTED_ONE_IN: u32 = 8;

/// How the players choose their moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Random,
    /// They neither end the game nor let the other end it, so it lasts as a real one would.
    /// Where a move has more replies than this, they do not look at them.
    Careful(usize),
    /// They end the game as soon as they can.
    Finish,
    /// This one leaves the other as few moves as it can, and the other leaves it as many. That
    /// leads to mates and to stalemates.
    Corner(Side),
}

impl Style {
    /// They end the game only if they must, so that the board fills up.
    pub const LASTING: Self = Self::Careful(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    GameOver,
    CutOff,
    /// The rules failed at the last position.
    Broken,
}

/// A position of a game that was left by a move.
#[derive(Clone)]
pub struct PlayedMove<R: Rules> {
    pub position: R::Position,
    /// It is `None` where chance moves.
    pub mover: Option<Side>,
    /// How many moves there were.
    pub width: u64,
    is_askable: bool,
    is_free: bool,
}

pub struct Line<R: Rules> {
    pub steps: Vec<PlayedMove<R>>,
    pub end: Walk<R>,
    pub ending: LineEnd,
    /// The last score, if the game is over and has one.
    pub score: Option<Number>,
    /// How many of its moves are another game's.
    pub shared: usize,
    /// Whether one player cornered the other in the rest.
    pub was_cornered: bool,
    /// The moves that were played or weighed.
    pub work: usize,
}

/// What positions are drawn with.
pub struct Draw<'a, R> {
    pub setup: Setup<'a, R>,
    pub budget: Budget<'a>,
    pub random: Choices<'a>,
}

impl<'a, R: Playable> Draw<'a, R> {
    /// With stream `index` of a seed, and no limit on its time.
    pub fn seeded(setup: Setup<'a, R>, seed: u64, index: u64) -> Self {
        Self { setup, budget: setup.stop(), random: Choices::seeded(seed, index) }
    }

    /// A game of at most `longest` moves, from a random start. It is cut off when the time is up.
    pub fn game(&mut self, style: Style, longest: usize) -> Result<Line<R>, String> {
        let (rules, listed) = (self.setup.rules, self.setup.rules.listed_starts());
        let start = if rules.has_generator() && !self.random.random_ratio(1, LISTED_ONE_IN) {
            listed + u64::from(self.random.number())
        } else {
            self.random.random_range(0..listed)
        };
        Ok(self.play_on(Line::cut_off(Vec::new(), Walk::at_start(rules, start)?), style, longest))
    }

    /// The same game, played on until it ends or has `longest` moves.
    pub fn play_on(&mut self, mut line: Line<R>, style: Style, longest: usize) -> Line<R> {
        (line.shared, line.was_cornered) = (line.len(), matches!(style, Style::Corner(_)));
        while line.len() < longest && line.ending == LineEnd::CutOff && self.budget.check().is_ok()
        {
            line.extend(self.setup.rules, style, &mut self.random);
        }
        line
    }
}

impl<R: Playable> Line<R> {
    fn cut_off(steps: Vec<PlayedMove<R>>, end: Walk<R>) -> Self {
        let ending = LineEnd::CutOff;
        Self { steps, end, ending, score: None, shared: 0, was_cornered: false, work: 0 }
    }

    /// The same game with only its first `moves`.
    pub fn rewound(&self, moves: usize) -> Self {
        Self::cut_off(self.steps[..moves].to_vec(), self.walk(moves))
    }

    fn extend(&mut self, rules: &R, style: Style, random: &mut Choices) {
        let (mover, mut moves) = match rules.turn(&self.end.position) {
            Ok((Mover::Nobody, _)) => {
                self.score = rules.score_after(&self.end.position);
                return self.ending = LineEnd::GameOver;
            }
            Ok(turn) => turn,
            Err(_) => return self.ending = LineEnd::Broken,
        };
        let order = random.order(moves.len());
        let (from, is_askable) = (&self.end.position, rules.scope().covers(&mover));
        let mover = mover.side();
        let mut tried = order.iter().filter_map(|&choice| {
            self.work += 1;
            Some((choice, rules.after(from, &moves[choice]).ok()?))
        });
        let chosen = match style {
            Style::Finish => tried.find(|(_, next)| rules.is_over(next)),
            Style::Careful(most) => tried.find(|(_, next)| {
                let replies = rules.moves(next).len();
                replies > most || (replies > 0 && !can_end_game(rules, next))
            }),
            Style::Corner(side) if mover.is_some() => {
                let sign = if mover == Some(side) { 1 } else { -1 };
                tried.take(WEIGHED).min_by_key(|(_, next)| sign * rules.moves(next).len() as i64)
            }
            Style::Corner(_) | Style::Random => None,
        };
        let first = || {
            self.work += 1;
            Some((order[0], rules.after(from, &moves[order[0]]).ok()?))
        };
        let Some((choice, next)) = chosen.or_else(first) else {
            return self.ending = LineEnd::Broken;
        };
        let (width, is_free) = (moves.len() as u64, rules.was_free(&next));
        let position = std::mem::replace(&mut self.end.position, next);
        self.steps.push(PlayedMove { position, mover, width, is_askable, is_free });
        self.end.choices.push(choice);
        self.end.moves.push(moves.swap_remove(choice));
    }

    /// How many moves were played.
    pub(crate) fn len(&self) -> usize {
        self.steps.len()
    }

    /// After how many moves the solver could be asked, in rising order.
    pub fn turns(&self) -> Vec<usize> {
        (0..self.len()).filter(|&ply| self.steps[ply].is_askable).collect()
    }

    /// How many moves there were to choose from, from some point on.
    pub fn widths(&self, from: usize) -> impl Iterator<Item = u64> + Clone {
        self.steps[from..].iter().map(|step| step.width)
    }

    /// The depth at which the tree from some point on has about `leaves` leaves. The product of
    /// the branching along one line estimates that (Knuth, 1975).
    pub fn depth_within(&self, from: usize, leaves: u64) -> u32 {
        let sizes = self.widths(from).cycle().take(MAX_PLIES).scan(1, |size: &mut u64, width| {
            *size = size.saturating_mul(width);
            Some(*size)
        });
        self.depth_of(from, sizes.take_while(|&size| size <= leaves).count())
    }

    /// The depth that `moves` moves use up, from some point on. The game is taken to repeat.
    pub fn depth_of(&self, from: usize, moves: usize) -> u32 {
        self.steps[from..].iter().cycle().take(moves).filter(|step| !step.is_free).count() as u32
    }

    /// The position after `ply` moves.
    pub fn walk(&self, ply: usize) -> Walk<R> {
        Walk {
            start: self.end.start,
            choices: self.end.choices[..ply].to_vec(),
            moves: self.end.moves[..ply].to_vec(),
            position: self.position(ply).clone(),
        }
    }

    pub fn position(&self, ply: usize) -> &R::Position {
        self.steps.get(ply).map_or(&self.end.position, |step| &step.position)
    }
}

fn can_end_game<R: Playable>(rules: &R, position: &R::Position) -> bool {
    let successors = rules.successors(&Node::root(position.clone(), NO_LIMIT));
    successors.iter().any(|next| rules.is_over(&next.position))
}
