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

use super::{Plan, Playable, Question, Series, Setup, Walk};
use crate::campaign::Cases;
use crate::core::{Budget, combine, locked, mix};
use crate::reference::Halt;

/// How many series may be prepared past the one that is due.
const REACH: u64 = 48;

pub struct Ahead<'p, 'a, R: Playable> {
    plan: &'p Plan<'a, R>,
    state: Mutex<State<'a, R>>,
    has_moved_on: Condvar,
}

struct State<'a, R: Playable> {
    /// The index that the campaign is at, and the later ones that have been taken up.
    due: u64,
    series: BTreeMap<u64, Stage<'a, R>>,
    is_over: bool,
}

enum Stage<'a, R: Playable> {
    Begun,
    /// For the campaign to draw in its turn.
    Left,
    Prepared {
        series: Series<'a, R>,
        by: Preparer,
        was_solver_slow: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Preparer {
    Campaign,
    Scout,
}

impl<'p, 'a, R: Playable> Ahead<'p, 'a, R> {
    pub fn new(plan: &'p Plan<'a, R>) -> Self {
        let state = State { due: 0, series: BTreeMap::new(), is_over: false };
        Self { plan, state: Mutex::new(state), has_moved_on: Condvar::new() }
    }

    /// Prepares series on this thread, until the check ends or its game is no longer sound.
    pub fn scout(&self, is_sound: impl Fn() -> bool) {
        while is_sound() && self.plan.trusts_scouts.load(Relaxed) {
            let must_wait = |state: &mut State<R>| {
                !state.is_over && self.next(state, Preparer::Scout).is_none()
            };
            let waited = self.has_moved_on.wait_while(locked(&self.state), must_wait);
            if waited.map_or(true, |state| state.is_over) {
                return;
            }
            self.prepare_next(Preparer::Scout, &is_sound);
        }
    }

    pub fn taker(&self) -> Taker<'_, 'p, 'a, R> {
        Taker(self)
    }

    /// The first that nobody has taken up. A scout begins with the tour, which takes the longest.
    fn next(&self, state: &State<R>, by: Preparer) -> Option<u64> {
        let tour = (by == Preparer::Scout).then(|| self.plan.layout.first_tour());
        let is_free = |index: &u64| {
            (state.due + 1..self.plan.len()).contains(index) && !state.series.contains_key(index)
        };
        tour.into_iter().chain(state.due..=state.due + REACH).find(is_free)
    }

    /// Says whether there was one within reach.
    fn prepare_next(&self, by: Preparer, is_sound: impl Fn() -> bool) -> bool {
        let mut state = locked(&self.state);
        let Some(index) = self.next(&state, by) else { return false };
        state.series.insert(index, Stage::Begun);
        drop(state);

        let was_solver_slow = self.plan.is_solver_slow.load(Relaxed);
        let series = self.solved(index).filter(|_| is_sound());
        let stage =
            series.map_or(Stage::Left, |series| Stage::Prepared { series, by, was_solver_slow });
        locked(&self.state).series.entry(index).and_modify(|begun| *begun = stage);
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
        locked(&self.state).due = index;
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

/// Gives the campaign its series. The scouts return once it is dropped.
pub struct Taker<'t, 'p, 'a, R: Playable>(&'t Ahead<'p, 'a, R>);

impl<'a, R: Playable> Cases<Series<'a, R>> for Taker<'_, '_, 'a, R> {
    fn case(&self, index: u64) -> Series<'a, R> {
        self.0.take(index).unwrap_or_else(|| self.0.plan.case(index))
    }
}

impl<R: Playable> Drop for Taker<'_, '_, '_, R> {
    fn drop(&mut self) {
        locked(&self.0.state).is_over = true;
        self.0.has_moved_on.notify_all();
    }
}

/// Solves the last of some questions that is still unsolved, and so on. The thread that asks them
/// goes from the first, so the two meet.
pub fn scout_among<R: Playable>(
    setup: Setup<R>,
    questions: &Mutex<Vec<&Question<R>>>,
    budget: Budget,
    is_sound: impl Fn() -> bool,
) -> Option<()> {
    let mut replayer = Replayer::new(setup.rules);
    loop {
        let question = locked(questions).pop().filter(|it| it.known_truth().is_none())?;
        let own = replayer.again(question)?;
        let _unknown_if_too_large = own.truth(setup, budget);
        is_sound().then(|| question.learn_from(setup.rules, &own))??;
    }
}

/// The same series in this thread's game, if its moves can be played there.
fn replayed<R: Playable>(series: Series<R>) -> Option<Series<R>> {
    let mut replayer = Replayer::new(series.rules);
    let again =
        |heard| replayer.again(heard).filter(|own| own.learn_from(series.rules, heard).is_some());
    let questions = series.questions.iter().map(again).collect::<Option<_>>()?;
    Some(Series { questions, ..series })
}

/// Reaches the positions of another copy of the game in this thread's. No move is played twice.
struct Replayer<'a, R: Playable> {
    rules: &'a R,
    /// By a hash of the start and the moves.
    reached: FxHashMap<u64, R::Position>,
}

impl<'a, R: Playable> Replayer<'a, R> {
    fn new(rules: &'a R) -> Self {
        Self { rules, reached: FxHashMap::default() }
    }

    fn again(&mut self, question: &Question<R>) -> Option<Question<R>> {
        let (rules, &Walk { start, ref choices, .. }) = (self.rules, &question.walk);
        let (mut path, mut moves) = (mix(start), Vec::new());
        let mut position = self.at(path, || rules.start(start).ok())?;
        for &choice in choices {
            let mv = rules.moves(&position).into_iter().nth(choice)?;
            path = combine(path, choice as u64);
            position = self.at(path, || rules.after(&position, &mv).ok())?;
            moves.push(mv);
        }
        Some(question.moved_to(Walk { start, choices: choices.clone(), moves, position }))
    }

    fn at(
        &mut self,
        path: u64,
        reach: impl FnOnce() -> Option<R::Position>,
    ) -> Option<R::Position> {
        let position = self.reached.get(&path).cloned().or_else(reach)?;
        self.reached.insert(path, position.clone());
        Some(position)
    }
}
