//! Finds the position of one game that stands for one of the other's.

use rand::seq::IteratorRandom;

use super::{Key, Lockstep, Pair, only};
use crate::core::stream;
use crate::draw::{Playable, Walk};
use crate::players::{Arena, Counterpart};

/// Among this many random games of Othello, some end before the board is full.
const ENDINGS: u64 = 500;

impl<R: Playable, M: Arena> Lockstep<'_, R, M> {
    /// Both games after some moves of the model, if they agree that far.
    fn after(&self, moves: &[M::Move]) -> Option<Pair<R, M>> {
        let mut moves = moves.iter().filter(|mv| !self.model.is_pass(mv));
        moves.try_fold(self.start.clone(), |pair, mv| {
            self.successors(&pair, only(&self.key(mv))).ok()?.pop()
        })
    }

    /// The passes with which the user's game ends, in one that leaves some cell empty.
    pub fn closing_passes(&self) -> u32 {
        let game = |number| {
            let (mut walk, mut random) = (Walk::at_start(self.model, 0).ok()?, stream(number, 0));
            while let Some(choice) = (0..self.model.moves(&walk.position).len()).choose(&mut random)
            {
                walk = walk.choosing(self.model, choice)?;
            }
            Some(walk)
        };
        let games = (0..ENDINGS).take_while(|_| self.has_passes).filter_map(game);
        let emptiest = games.min_by_key(|walk| self.model.pieces(walk));
        emptiest.and_then(|walk| self.after(&walk.moves)).map_or(0, |pair| pair.passes)
    }

    /// The model's position after the same moves. Either game may have passes that the other skips.
    pub fn model_after(&self, walk: &Walk<R>) -> Option<M::Position> {
        let model = self.model;
        let start = Some(self.start.model.position.clone()).filter(|_| walk.start == 0)?;
        walk.moves.iter().try_fold(start, |mut position, own| {
            let is_pass = self.is_own_pass(own);
            if let [pass] = &model.moves(&position)[..]
                && model.is_pass(pass)
            {
                position = model.after(&position, pass).ok()?;
            }
            let moves = model.moves(&position);
            let keys = Vec::from_iter(moves.iter().map(|mv| self.key(mv)));
            let key = self.own_key(own, &keys);
            match keys.iter().position(|any| *any == key) {
                _ if is_pass => Some(position),
                place => model.after(&position, &moves[place?]).ok(),
            }
        })
    }

    /// The user's position after the same moves.
    pub fn counterpart(&self, walk: &Walk<M>) -> Option<Counterpart<R>> {
        let pair = self.after(&walk.moves)?;
        let ((_, own_keys), (_, model_keys)) = self.moves(&pair).ok()?;
        let place = |own: &Key| model_keys.iter().position(|key| key == own);
        Some((pair.walk, own_keys.iter().map(place).collect()))
    }
}
