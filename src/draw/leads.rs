//! Follows up a line of the solver that seldom runs.
//!
//! Deep in a tree, a wrong line seldom changes the answer. So where a question runs a line that no
//! question as shallow has run, the positions one move on are asked next, and one of those runs it
//! again. That leads down to where the line runs at the root. The position just before is asked too,
//! and the same one a move deeper, since the bounds that a line hands down matter only below it.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

use rustc_hash::FxHashMap;

use super::{PRUNED, Playable, Question, SourceLine, Walk};
use crate::core::{NO_LIMIT, locked};
use crate::reference::Rules;

pub struct Leads<R: Rules>(Mutex<State<R>>);

struct State<R: Rules> {
    /// For each line, the least depth of a question that ran it.
    least_depths: FxHashMap<SourceLine, u32>,
    /// A position is asked by the thread that reached it, whose client holds it.
    waiting: Vec<(ThreadId, Question<R>)>,
}

impl<R: Rules> Default for Leads<R> {
    fn default() -> Self {
        Self(Mutex::new(State { least_depths: FxHashMap::default(), waiting: Vec::new() }))
    }
}

impl<R: Playable> Leads<R> {
    /// Takes in the lines that the solver ran for a question. The check goes `deepest` deep.
    pub fn note(&self, rules: &R, question: &Question<R>, lines: &[SourceLine], deepest: u32) {
        let mut state = locked(&self.0);
        let mut is_new = false;
        for &line in lines {
            if state.least_depths.get(&line).is_none_or(|&least| question.depth < least) {
                state.least_depths.insert(line, question.depth);
                is_new = true;
            }
        }
        if is_new {
            let near = neighbours(rules, question, deepest);
            state
                .waiting
                .extend(near.into_iter().map(|question| (thread::current().id(), question)));
        }
    }

    /// The latest goes first, since it is the furthest down.
    pub fn next(&self) -> Option<Question<R>> {
        let waiting = &mut locked(&self.0).waiting;
        let place = waiting.iter().rposition(|&(thread, _)| thread == thread::current().id())?;
        Some(waiting.remove(place).1)
    }

    pub fn are_waiting(&self) -> bool {
        !locked(&self.0).waiting.is_empty()
    }

    /// Every line that has run.
    pub fn lines(&self) -> Vec<SourceLine> {
        locked(&self.0).least_depths.keys().copied().collect()
    }
}

fn neighbours<R: Playable>(rules: &R, question: &Question<R>, deepest: u32) -> Vec<Question<R>> {
    let Question { walk, depth, .. } = question;
    let moves = rules.moves(&walk.position);
    let after =
        moves.iter().enumerate().filter_map(|(choice, mv)| question.after(rules, choice, mv));
    // Without a depth, the tree one move back may be of any size.
    let before =
        walk.choices.split_last().filter(|_| *depth != NO_LIMIT).and_then(|(_, earlier)| {
            let start = Walk::at_start(rules, walk.start).ok()?;
            let walk =
                earlier.iter().try_fold(start, |walk, &choice| walk.choosing(rules, choice))?;
            Some(Question::new(walk, (depth + 1).min(deepest), PRUNED))
        });
    let deeper = (*depth < deepest).then(|| question.with_depth(depth + 1));
    (before.into_iter().chain(deeper).chain(after))
        .filter(|near| near.can_be_asked(rules))
        .map(|near| Question::new(near.walk, near.depth, PRUNED).watched())
        .collect()
}
