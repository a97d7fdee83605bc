//! The case of a player's check, and the steps that shrink it.

use rand::RngExt;

use super::{Arena, Record};
use crate::campaign::Shrink;
use crate::core::{Random, Side};
use crate::draw::Walk;
use crate::reference::Mover;

/// Among more pieces than this, a random change seldom leaves the same fault.
const CROWDED: usize = 42;

#[derive(Clone)]
pub struct Turn<'a, R: Arena> {
    pub rules: &'a R,
    pub walk: Walk<R>,
    /// Whether the player is first asked about its turn before, since it may remember that.
    pub follows: bool,
}

impl<R: Arena> Turn<'_, R> {
    /// The turn that is asked first, if one is.
    pub fn before(&self) -> Option<Walk<R>> {
        self.follows.then(|| Record::turn_before(self.rules, &self.walk)).flatten()
    }

    fn at(&self, game: Record<R>) -> Option<Self> {
        let is_live = !game.may_be_drawn(self.rules, &game.end.position);
        is_live.then_some(Self { walk: game.end, ..*self })
    }

    /// Without a move of each side. The later moves of each stay its own.
    fn without(&self, first: usize, second: usize) -> Option<Self> {
        let moves = &self.walk.moves;
        let place = |ply: usize| if ply >= [first, second][ply % 2] { ply + 2 } else { ply };
        self.at(Record::of(
            self.rules,
            self.walk.start,
            (0..moves.len() - 2).map(|ply| &moves[place(ply)]),
        )?)
    }

    /// Two moves on, where one of them takes a piece.
    fn after_captures(&self) -> Vec<Self> {
        let after = |walk: &Walk<R>| {
            let choices = 0..self.rules.moves(&walk.position).len();
            Vec::from_iter(choices.filter_map(|choice| walk.choosing(self.rules, choice)))
        };
        let pieces = self.rules.pieces(&self.walk);
        let next = after(&self.walk).into_iter().filter(|walk| self.rules.pieces(walk) <= pieces);
        let mut later = Vec::from_iter(next.flat_map(|walk| after(&walk)));
        later.retain(|walk| {
            self.rules.pieces(walk) < pieces && !self.rules.may_have_ended(&walk.position)
        });
        later.sort_by_key(|walk| self.rules.pieces(walk));
        later.into_iter().map(|walk| Self { walk, ..*self }).collect()
    }

    pub fn mover(&self) -> Option<Side> {
        match self.rules.turn(&self.walk.position) {
            Ok((Mover::Player(side), moves)) if !self.rules.is_pass(&moves[0]) => Some(side),
            _ => None,
        }
    }
}

impl<R: Arena> Shrink for Turn<'_, R> {
    fn size(&self) -> Vec<u64> {
        vec![
            self.rules.pieces(&self.walk) as u64,
            self.walk.moves.len() as u64,
            self.follows.into(),
        ]
    }

    fn smaller(&self) -> impl Iterator<Item = Self> {
        let (length, size) = (self.walk.moves.len(), self.size());
        let pairs = (0..length)
            .step_by(2)
            .flat_map(move |first| (1..length).step_by(2).map(move |second| (first, second)));
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|&(first, second)| first.abs_diff(second));
        let shorter = pairs.into_iter().filter_map(|(first, second)| self.without(first, second));
        let alone = self.follows.then(|| Self { follows: false, ..self.clone() });
        alone
            .into_iter()
            .chain(self.after_captures())
            .chain(shorter)
            .filter(move |it| it.size() < size)
    }

    /// In another process each detour costs many requests.
    fn is_large(&self) -> bool {
        R::PLAYS_IN_BATCHES || self.rules.pieces(&self.walk) > CROWDED
    }

    /// With one move changed, or with two more.
    fn varied(&self, random: &mut Random) -> Self {
        let moves = &self.walk.moves;
        let ply = if random.random() { moves.len() } else { random.random_range(0..=moves.len()) };
        let mut vary = || {
            let mut game = Record::of(self.rules, self.walk.start, &moves[..ply])?;
            for _ in 0..if ply == moves.len() { 2 } else { 1 } {
                game.play(self.rules, |legal| {
                    (random.random::<u32>() as usize).checked_rem(legal.len())
                })?;
            }
            for mv in moves.iter().skip(ply + 1) {
                game.play_same(self.rules, mv)?;
            }
            self.at(game)
        };
        vary().unwrap_or_else(|| self.clone())
    }
}
