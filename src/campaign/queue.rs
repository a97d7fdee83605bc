//! Hands batches to the threads, and puts their results in order.
//!
//! Batches may be judged in any order, but are read in order, so the number of threads does not
//! change the result.

use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::{Batch, Cases, Coverage, Examined, Lane, Schedule, Subject};
use crate::core::{Budget, locked};

pub struct Queue<'a, C> {
    pub start: Instant,
    usual: Budget<'a>,
    with_overtime: Budget<'a>,
    state: Mutex<QueueState<C>>,
}

pub struct QueueState<C> {
    pub schedule: Schedule,
    /// What the batches that have been read have covered.
    pub coverage: Coverage,
    /// How many batches have been handed out, and how many read.
    pub issued: u64,
    read: u64,
    unread: FxHashMap<u64, (Batch, Examined<C>)>,
    /// The first batch that did not simply pass. No more are handed out until it has been read.
    pub first_amiss: Option<u64>,
}

impl<'a, C> Queue<'a, C> {
    pub fn new(schedule: Schedule, usual: Budget<'a>, with_overtime: Budget<'a>) -> Self {
        let state = QueueState {
            schedule,
            coverage: Coverage::default(),
            issued: 0,
            read: 0,
            unread: FxHashMap::default(),
            first_amiss: None,
        };
        Self { start: Instant::now(), usual, with_overtime, state: Mutex::new(state) }
    }

    pub fn state(&self) -> MutexGuard<'_, QueueState<C>> {
        locked(&self.state)
    }

    pub fn budget(&self, subject: &dyn Subject<C>, state: &QueueState<C>) -> Budget<'a> {
        if subject.is_short(&state.coverage) { self.with_overtime } else { self.usual }
    }

    /// Judges batches until one is amiss, or none is left, or the budget is spent.
    pub fn work(
        &self,
        cases: &dyn Cases<C>,
        subject: &dyn Subject<C>,
        progress: &mut dyn FnMut(&Coverage),
    ) {
        let mut state = self.state();
        while state.first_amiss.is_none()
            && let budget = self.budget(subject, &state)
            && budget.check().is_ok()
            && let Some(batch) =
                state.schedule.next(cases, |lane, done| subject.batch_size(lane, done))
        {
            let number = state.issued;
            state.issued += 1;
            drop(state);
            let can_wait = || self.state().first_amiss.is_some_and(|first| first < number);
            let examined = match batch.cases(cases, budget) {
                Some(cases) => subject.examine(cases, budget, &can_wait),
                None => Examined { resume: Some(0), ..Examined::default() },
            };

            state = self.state();
            if !examined.is_plain_pass() {
                state.first_amiss =
                    Some(state.first_amiss.map_or(number, |first| first.min(number)));
            }
            state.unread.insert(number, (batch, examined));
            while state.first_amiss != Some(state.read) && state.read_next().is_some() {}
            progress(&state.coverage);
        }
    }
}

impl<C> QueueState<C> {
    /// Has every unread batch that failed judged afresh.
    pub fn redo_failed(&mut self) {
        let results = self.unread.values_mut().map(|(_, examined)| examined);
        for examined in results.filter(|examined| !examined.suspects.is_empty()) {
            *examined = Examined { resume: Some(0), ..Examined::default() };
        }
    }

    /// Counts the next batch, if it is in, and gives what else came of it.
    pub fn read_next(&mut self) -> Option<(Batch, Examined<C>)> {
        let (batch, mut examined) = self.unread.remove(&self.read)?;
        self.read += 1;
        let mut coverage = std::mem::take(&mut examined.coverage);
        if batch.lane == Lane::Leftover && coverage.compared > 0 {
            coverage.checks.insert("made lighter to save time".to_owned(), coverage.compared);
        }
        self.coverage.absorb(coverage);
        if let Some(place) = examined.resume {
            let indices = batch.indices[place..].to_vec();
            self.schedule.unfinished.push_back(Batch { lane: batch.lane, indices });
        }
        Some((batch, examined))
    }
}
