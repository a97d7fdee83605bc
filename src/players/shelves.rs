//! Keeps puzzles by bite, duty and side, and hands out first those that are least like the ones before.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rand::seq::SliceRandom;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Arena, Bite, Duty, Puzzle};
use crate::core::{Random, Side};

/// Only this many puzzles of a shelf are weighed.
const SHELF: usize = 256;

pub struct Shelves<R: Arena> {
    shelves: BTreeMap<(Bite, Duty, Side), Vec<Shelved<R>>>,
    /// How often each mark has been handed out.
    marks: FxHashMap<u64, u32>,
    /// If not, a full shelf drops its dullest puzzle.
    keeps_all: bool,
}

struct Shelved<R: Arena> {
    puzzle: Puzzle<R>,
    marks: Vec<u64>,
}

impl<R: Arena> Shelves<R> {
    pub fn new(keeps_all: bool) -> Self {
        Self { shelves: BTreeMap::new(), marks: FxHashMap::default(), keeps_all }
    }

    pub fn add(&mut self, puzzle: Puzzle<R>) {
        let shelf = self.shelves.entry((puzzle.bite, puzzle.duty, puzzle.mover)).or_default();
        shelf.push(Shelved { marks: marks(&puzzle).collect(), puzzle });
        if shelf.len() > SHELF && !self.keeps_all {
            let dullest =
                (0..shelf.len()).min_by_key(|&place| novelty(&self.marks, &shelf[place].marks));
            shelf.swap_remove(dullest.unwrap_or_default());
        }
    }

    pub fn shuffle(&mut self, random: &mut Random) {
        self.shelves.values_mut().for_each(|shelf| shelf.shuffle(random));
    }

    pub fn sharp(&self) -> impl Iterator<Item = &Puzzle<R>> {
        self.shelves
            .values()
            .flatten()
            .map(|it| &it.puzzle)
            .filter(|puzzle| puzzle.bite == Bite::Sharp)
    }

    /// Two puzzles from each sharp shelf, and one from each other. Those with a loose duty are left
    /// out, unless they are wanted or nothing better is left.
    pub fn round(&mut self, wants_loose: bool) -> Vec<Puzzle<R>> {
        let has_loose = wants_loose || self.shelves.keys().all(|key| key.0 == Bite::Loose);
        let mut round = Vec::new();
        for (&(bite, duty, _), shelf) in &mut self.shelves {
            let count = match bite {
                Bite::Sharp => 2,
                Bite::Loose if duty != Duty::Move => has_loose.into(),
                _ => 1,
            };
            for _ in 0..count.min(shelf.len()) {
                let weighed = 0..shelf.len().min(SHELF);
                let best = weighed.max_by_key(|&place| novelty(&self.marks, &shelf[place].marks));
                let Shelved { puzzle, marks } = shelf.swap_remove(best.unwrap_or_default());
                marks.into_iter().for_each(|mark| *self.marks.entry(mark).or_default() += 1);
                round.push(puzzle);
            }
        }
        self.shelves.retain(|_, shelf| !shelf.is_empty());
        round
    }
}

/// What a puzzle has in common with others: its very win, the stage of its game, and each feature,
/// alone, for its side, and with its first.
fn marks<R: Arena>(puzzle: &Puzzle<R>) -> impl Iterator<Item = u64> {
    let Puzzle { walk, mover, duty, bite, finish } = puzzle;
    let kind = (std::mem::discriminant(duty), *bite == Bite::Sharp);
    let mark = move |parts: (&str, &str, u32)| FxBuildHasher.hash_one((kind, parts));
    let of_feature = move |&feature: &&'static str| {
        [(feature, "", 2), (feature, "", *mover as u32), (feature, finish.features[0], 2)].map(mark)
    };
    let stage = (walk.moves.len() + 1).pow(2).ilog2();
    finish
        .features
        .iter()
        .flat_map(of_feature)
        .chain([(&*finish.words, "", 3), ("", "", 4 + stage)].map(mark))
}

/// Its rarest mark counts for the most, and the others break a tie.
fn novelty(dealt: &FxHashMap<u64, u32>, marks: &[u64]) -> u64 {
    let weight =
        |mark| (1 << 40) / (1 + u64::from(dealt.get(mark).copied().unwrap_or(0))).saturating_pow(3);
    let (most, sum) =
        marks.iter().map(weight).fold((0, 0), |(most, sum), it| (it.max(most), sum + it));
    most + sum / 8
}
