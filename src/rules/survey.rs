//! Chooses the positions at which two games are compared, and keeps what differs.

use rand::seq::{SliceRandom, index};
use rustc_hash::FxHashMap;

use super::{Bands, Key, Lockstep, Pair, Scores, every, only};
use crate::core::{Budget, NO_LIMIT, Number, combine, stream};
use crate::draw::{Playable, Walk};
use crate::judge::AskError;
use crate::players::Arena;
use crate::reference::{Node, Rules};

/// A game that goes on is left after this many moves.
const LONGEST: usize = 200;
/// Where there are more moves than this, a game plays only a few of them.
const WIDE: usize = 12;
const FEW: usize = 4;

/// A position of a level.
pub struct LevelPosition<R: Rules> {
    pub walk: Walk<R>,
    /// The user's score, if the game is over.
    pub score: Option<Number>,
    /// For each of the user's moves, the place in the next level that it leads to.
    pub next: Vec<usize>,
}

pub struct Survey<'a, R: Rules, M: Rules> {
    lockstep: &'a Lockstep<'a, R, M>,
    stop: Budget<'a>,
    pub compared: u64,
    /// How many had been compared when the first differed.
    pub first_seen: Option<u64>,
    /// The winner is judged once all of these are in.
    ends: Vec<(Vec<Key>, Scores)>,
    shortest: Option<Vec<Key>>,
    unable: Option<String>,
}

impl<'a, R: Playable, M: Arena> Survey<'a, R, M> {
    pub fn new(lockstep: &'a Lockstep<'a, R, M>, stop: Budget<'a>) -> Self {
        let (compared, first_seen, ends, shortest, unable) = Default::default();
        Self { lockstep, stop, compared, first_seen, ends, shortest, unable }
    }

    /// Every position, move by move, up to about `most`. Transpositions are merged only where the
    /// model is built in: a user's text may leave something out.
    pub fn levels(&mut self, most: usize) -> Vec<Vec<LevelPosition<R>>> {
        let start = self.lockstep.start.clone();
        let mut level = Vec::from_iter(self.glance(&start).map(|score| (start, score)));
        let mut levels = Vec::new();
        while !level.is_empty() && levels.len() < LONGEST {
            let (mut visits, mut below) = (Vec::new(), Vec::new());
            let mut places = FxHashMap::default();
            for (pair, score) in level {
                if self.compared as usize > most {
                    return levels;
                }
                let successors = self.successors(&pair, every);
                let place_of = |(next, score): (Pair<R, M>, _)| {
                    let text = self
                        .lockstep
                        .is_built_in
                        .then(|| self.lockstep.model.show(&next.model.position));
                    let place =
                        text.map_or(below.len(), |text| *places.entry(text).or_insert(below.len()));
                    below.extend((place == below.len()).then_some((next, score)));
                    place
                };
                let next = successors.into_iter().map(place_of).collect();
                visits.push(LevelPosition { walk: pair.walk, score, next });
            }
            levels.push(visits);
            level = below;
        }
        levels
    }

    pub fn scripted_game(&mut self, script: &[Key]) {
        let pick =
            |ply: usize, keys: &[Key]| script.get(ply).map_or(Vec::new(), |key| only(key)(keys));
        self.game(pick, |pairs| pairs.iter().position(|pair| script.starts_with(&pair.keys)));
    }

    /// In every other game the players put off the end, so that the board fills up.
    pub fn random_game(&mut self, seed: u64, number: u64) {
        let &Lockstep { model, is_built_in, .. } = self.lockstep;
        let mut random = stream(seed, number);
        let goes_on = |pair: &Pair<R, M>| !model.is_over(&pair.model.position);
        let is_safe = |pair: &Pair<R, M>| {
            let replies = || model.successors(&Node::root(pair.model.position.clone(), NO_LIMIT));
            goes_on(pair)
                && (!is_built_in || !replies().iter().any(|next| model.is_over(&next.position)))
        };
        let pick = |ply: usize, keys: &[Key]| {
            index::sample(&mut stream(combine(seed, number), ply as u64), keys.len(), FEW)
                .into_vec()
        };
        self.game(pick, |pairs| {
            let mut order = Vec::from_iter(0..pairs.len());
            order.shuffle(&mut random);
            let first_that = |suits: &dyn Fn(&Pair<R, M>) -> bool| {
                order.iter().copied().find(|&place| suits(&pairs[place]))
            };
            let careful = || first_that(&is_safe).or_else(|| first_that(&goes_on));
            number.is_multiple_of(2).then(careful).flatten().or(order.first().copied())
        });
    }

    /// Compares the moves at each position of one game. Where they are many, `pick` says which to play.
    fn game(
        &mut self,
        pick: impl Fn(usize, &[Key]) -> Vec<usize>,
        mut choose: impl FnMut(&[Pair<R, M>]) -> Option<usize>,
    ) {
        let mut pair = self.lockstep.start.clone();
        // A longer game could not be the shortest.
        while pair.keys.len() < self.shortest.as_ref().map_or(LONGEST, Vec::len) {
            let some = |keys: &[Key]| {
                if keys.len() > WIDE { pick(pair.keys.len(), keys) } else { every(keys) }
            };
            let mut next =
                Vec::from_iter(self.successors(&pair, some).into_iter().map(|(pair, _)| pair));
            let Some(place) = choose(&next) else { return };
            pair = next.swap_remove(place);
        }
    }

    /// Those that agree, each with the user's score if the game is over.
    fn successors(
        &mut self,
        pair: &Pair<R, M>,
        pick: impl FnOnce(&[Key]) -> Vec<usize>,
    ) -> Vec<(Pair<R, M>, Option<Number>)> {
        if let Err(stopped) = self.stop.check() {
            self.unable.get_or_insert(stopped.to_string());
        }
        let next = self.unable.is_none().then(|| self.lockstep.successors(pair, pick));
        let next = next.and_then(|next| self.note(pair, next)).unwrap_or_default();
        next.into_iter().filter_map(|pair| self.glance(&pair).map(|score| (pair, score))).collect()
    }

    /// Nothing if they differ.
    fn glance(&mut self, pair: &Pair<R, M>) -> Option<Option<Number>> {
        self.compared += 1;
        let scores = self.note(pair, self.lockstep.glance(pair))?;
        self.ends.extend(scores.map(|scores| (pair.keys.clone(), scores)));
        Some(scores.map(|scores| scores.own))
    }

    fn note<T>(&mut self, pair: &Pair<R, M>, result: Result<T, AskError>) -> Option<T> {
        match result {
            Ok(value) => return Some(value),
            Err(AskError::Wrong(_)) => self.differs_after(&pair.keys),
            Err(error) => self.unable = Some(error.reason()),
        }
        None
    }

    fn differs_after(&mut self, keys: &[Key]) {
        self.first_seen.get_or_insert(self.compared);
        if self.shortest.as_ref().is_none_or(|shortest| keys.len() < shortest.len()) {
            self.shortest = Some(keys.to_vec());
        }
    }

    /// What the scores mean, and the shortest game at which anything differs.
    pub fn finish(mut self) -> Result<(Bands, Option<Vec<Key>>), String> {
        let ends = std::mem::take(&mut self.ends);
        let bands = Bands::of(&Vec::from_iter(ends.iter().map(|&(_, scores)| scores)));
        for (keys, _) in ends.iter().filter(|&&(_, scores)| bands.judge(scores).is_err()) {
            self.differs_after(keys);
        }
        self.unable.map_or(Ok((bands, self.shortest)), Err)
    }
}
