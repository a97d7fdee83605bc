//! Draws and solves a check's later series on other cores, while the solver answers this one.
//!
//! Each *scout* has a thread and a copy of the game. The campaign's thread takes over what they
//! have prepared by playing the same moves in its own game. It never waits: while a scout is still
//! at the series that is due, it prepares a later one, and in the end that one. So a scout that is
//! slow, stuck or dead changes nothing but the time.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};

use rustc_hash::FxHashMap;

use super::{Plan, Playable, Question, Series, Walk};
use crate::campaign::Cases;
use crate::core::{combine, locked, mix};
use crate::reference::Halt;

/// How many series may be prepared past the one that is due.
const REACH: u64 = 48;

pub struct Ahead<'p, 'a, R: Playable> {
    plan: &'p Plan<'a, R>,
    state: Mutex<State<'a, R>>,
    has_moved_on: Condvar,
}

struct State<'a, R: Playable> {
    /// The index that the campaign is at, and the first that nobody has taken up.
    due: u64,
    next: u64,
    /// Those between the two. One that is not here is left for the campaign to draw.
    series: BTreeMap<u64, Stage<'a, R>>,
    is_over: bool,
}

enum Stage<'a, R: Playable> {
    Begun,
    Prepared { series: Series<'a, R>, by: Preparer, was_solver_slow: bool },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Preparer {
    Campaign,
    Scout,
}

impl<'p, 'a, R: Playable> Ahead<'p, 'a, R> {
    pub fn new(plan: &'p Plan<'a, R>) -> Self {
        let state = State { due: 0, next: 1, series: BTreeMap::new(), is_over: false };
        Self { plan, state: Mutex::new(state), has_moved_on: Condvar::new() }
    }

    /// Prepares series on this thread, until the check ends or its game is no longer sound.
    pub fn scout(&self, is_sound: impl Fn() -> bool) {
        while is_sound() && self.plan.trusts_scouts.load(Relaxed) {
            let must_wait = |state: &mut State<R>| !state.is_over && !self.has_room(state);
            let waited = self.has_moved_on.wait_while(locked(&self.state), must_wait);
            if waited.map_or(true, |state| state.is_over) {
                return;
            }
            self.prepare_next(Preparer::Scout, &is_sound);
        }
    }

    /// Has the scouts return.
    pub fn end(&self) {
        locked(&self.state).is_over = true;
        self.has_moved_on.notify_all();
    }

    fn has_room(&self, state: &State<R>) -> bool {
        state.next < self.plan.len().min(state.due + REACH)
    }

    /// Says whether there was one within reach.
    fn prepare_next(&self, by: Preparer, is_sound: impl Fn() -> bool) -> bool {
        let mut state = locked(&self.state);
        if !self.has_room(&state) {
            return false;
        }
        let index = state.next;
        state.next += 1;
        state.series.insert(index, Stage::Begun);
        drop(state);

        let was_solver_slow = self.plan.is_solver_slow.load(Relaxed);
        let series = self.solved(index).filter(|_| is_sound());
        let mut state = locked(&self.state);
        if state.series.remove(&index).is_some()
            && let Some(series) = series
        {
            state.series.insert(index, Stage::Prepared { series, by, was_solver_slow });
        }
        true
    }

    /// There is none if anything is amiss, for the campaign to meet that in its own game.
    fn solved(&self, index: u64) -> Option<Series<'a, R>> {
        let (series, budget) = (self.plan.drawn_early(index)?, self.plan.budget_at(index));
        let is_solved = |question: &Question<R>| {
            matches!(question.truth(self.plan.setup, budget), Ok(_) | Err(Halt::Stopped(_)))
        };
        let is_whole = series.error.is_none() && series.questions.iter().all(is_solved);
        (is_whole && budget.check().is_ok()).then_some(series)
    }

    /// The series that is due, if it has been prepared and is still the one that would be drawn.
    fn take(&self, index: u64) -> Option<Series<'a, R>> {
        let mut state = locked(&self.state);
        (state.due, state.next) = (index, state.next.max(index + 1));
        drop(state);
        self.has_moved_on.notify_all();
        let is_begun = || matches!(locked(&self.state).series.get(&index), Some(Stage::Begun));
        while is_begun() && self.prepare_next(Preparer::Campaign, || true) {}

        let Stage::Prepared { series, by, was_solver_slow } =
            locked(&self.state).series.remove(&index)?
        else {
            return None;
        };
        let is_current = was_solver_slow == self.plan.is_solver_slow.load(Relaxed)
            && !self.plan.follows_leads(index);
        match by {
            _ if !is_current => None,
            Preparer::Campaign => Some(series),
            Preparer::Scout if self.plan.trusts_scouts.load(Relaxed) => replayed(series),
            Preparer::Scout => None,
        }
    }
}

impl<'a, R: Playable> Cases<Series<'a, R>> for Ahead<'_, 'a, R> {
    fn case(&self, index: u64) -> Series<'a, R> {
        self.take(index).unwrap_or_else(|| self.plan.case(index))
    }
}

/// The same series in this thread's game, if its moves can be played there.
fn replayed<R: Playable>(series: Series<R>) -> Option<Series<R>> {
    let (rules, mut reached) = (series.rules, FxHashMap::<u64, R::Position>::default());
    let mut at = |path: u64, reach: &dyn Fn() -> Option<R::Position>| {
        let position = reached.get(&path).cloned().or_else(reach)?;
        reached.insert(path, position.clone());
        Some(position)
    };
    let again = |question: &Question<R>| {
        let Walk { start, ref choices, .. } = question.walk;
        let (mut path, mut moves) = (mix(start), Vec::new());
        let mut position = at(path, &|| rules.start(start).ok())?;
        for &choice in choices {
            let mv = rules.moves(&position).into_iter().nth(choice)?;
            path = combine(path, choice as u64);
            position = at(path, &|| rules.after(&position, &mv).ok())?;
            moves.push(mv);
        }
        question.moved_to(rules, Walk { start, choices: choices.clone(), moves, position })
    };
    let questions = series.questions.iter().map(again).collect::<Option<_>>()?;
    Some(Series { questions, ..series })
}
