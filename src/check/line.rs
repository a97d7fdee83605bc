//! Random games.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::walk::{Playable, Walk};
use crate::mix::Random;
use crate::reference::{Mover, NO_LIMIT, Node, Rules};
use crate::search::Budget;

/// With a generator, one game in so many has a listed start.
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    GameOver,
    CutOff,
    /// The rules failed at the last position.
    Broken,
}

/// A position of a game that was left by a move.
struct Visited<R: Rules> {
    position: R::Position,
    is_askable: bool,
    width: u64,
    is_free: bool,
}

pub struct Line<R: Rules> {
    steps: Vec<Visited<R>>,
    pub end: Walk<R>,
    pub ending: Ending,
}

impl<R: Playable> Line<R> {
    /// A game of at most `longest` moves, from a random start. It is cut off when the time is up.
    pub fn random(
        rules: &R,
        style: Style,
        longest: usize,
        random: &mut Random,
        budget: Budget,
    ) -> Result<Self, String> {
        let listed = rules.listed_starts();
        let start = if rules.has_generator() && !random.random_ratio(1, LISTED_ONE_IN) {
            listed + u64::from(random.random::<u32>())
        } else {
            random.random_range(0..listed)
        };
        let end = Walk::at_start(rules, start)?;
        let mut line = Self { steps: Vec::new(), end, ending: Ending::CutOff };
        let is_in_time = || !R::IS_REMOTE || budget.check().is_ok();
        while line.len() < longest && line.ending == Ending::CutOff && is_in_time() {
            line.extend(rules, style, random);
        }
        Ok(line)
    }

    fn extend(&mut self, rules: &R, style: Style, random: &mut Random) {
        let from = &self.end.position;
        let (is_askable, mut moves) = match rules.turn(from) {
            Ok((Mover::Nobody, _)) => return self.ending = Ending::GameOver,
            Ok((mover, moves)) => (rules.scope().covers(&mover), moves),
            Err(_) => return self.ending = Ending::Broken,
        };
        let mut order = Vec::from_iter(0..moves.len());
        order.shuffle(random);
        let suits = |&&choice: &&usize| match style {
            Style::Random => true,
            Style::Finish => ends_game(rules, from, &moves[choice]),
            Style::Careful(most) => rules.after(from, &moves[choice]).is_ok_and(|next| {
                let replies = rules.moves(&next).len();
                replies > most || (replies > 0 && !can_end_game(rules, next))
            }),
        };
        let choice = *order.iter().find(suits).unwrap_or(&order[0]);
        let Ok(next) = rules.after(from, &moves[choice]) else {
            return self.ending = Ending::Broken;
        };
        let (width, is_free) = (moves.len() as u64, rules.was_free(&next));
        let position = std::mem::replace(&mut self.end.position, next);
        self.steps.push(Visited { position, is_askable, width, is_free });
        self.end.choices.push(choice);
        self.end.moves.push(moves.swap_remove(choice));
    }

    /// How many moves were played.
    pub fn len(&self) -> usize {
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

    /// The depth that so many moves use up, from some point on. The game is taken to repeat.
    pub fn depth_of(&self, from: usize, moves: usize) -> u32 {
        self.steps[from..].iter().cycle().take(moves).filter(|step| !step.is_free).count() as u32
    }

    /// The position after so many moves.
    pub fn walk(&self, ply: usize) -> Walk<R> {
        Walk {
            start: self.end.start,
            choices: self.end.choices[..ply].to_vec(),
            moves: self.end.moves[..ply].to_vec(),
            position: self.steps.get(ply).map_or(&self.end.position, |step| &step.position).clone(),
        }
    }
}

fn ends_game<R: Playable>(rules: &R, position: &R::Position, mv: &R::Move) -> bool {
    rules.after(position, mv).is_ok_and(|next| rules.is_over(&next))
}

fn can_end_game<R: Playable>(rules: &R, position: R::Position) -> bool {
    let successors = rules.successors(&Node::root(position, NO_LIMIT));
    successors.iter().any(|next| rules.is_over(&next.position))
}
