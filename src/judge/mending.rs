//! What it takes to try edits to a wrong search: cases by their names, and the marks on each.

use std::time::Duration;

use crate::core::{Finding, Leeway, Options};

/// The kinds of case on which edits are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// The finding's, or one near it.
    Found,
    Small,
    /// Just before the end of a game, or a rare move.
    Ending,
    Large,
}

/// A case has the same questions on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CaseName {
    pub sort: Sort,
    pub number: u64,
}

/// A case has at most this many questions.
pub const CASE_LENGTH: usize = 6;

pub trait Marker {
    /// Draws a case and works out its truth. It gives the number of its questions.
    fn draw(&mut self, case: CaseName) -> usize;

    /// How many of those are answered rightly. It goes on past a wrong answer, but not a late one.
    fn mark(&mut self, case: CaseName) -> usize;
}

/// Where the fault is known to lie.
#[derive(Clone, Copy)]
pub enum Culprit {
    Search,
    /// Anywhere in a program of which only the moves are judged.
    Player,
    Score,
}

pub type Progress<'a> = &'a (dyn Fn(&str) + Sync);

/// A finding to look for a fix of.
#[derive(Clone, Copy)]
pub struct Mending<'a> {
    pub finding: &'a Finding,
    pub culprit: Culprit,
    /// Those of the check.
    pub options: &'a Options,
    pub progress: Progress<'a>,
}

impl Mending<'_> {
    /// The options for its cases.
    pub fn trial_options(self) -> Options {
        // The client keeps to its time, but for the case that it has begun.
        const GRACE: Duration = Duration::from_secs(30);
        let time = self.options.fix_time + GRACE;
        self.options.but(|Options { run, timeout, .. }| {
            (run.seed, run.stop) = (run.seed.wrapping_add(1), run.stop.ending_in(time));
            (run.cases, run.time, run.leeway) = (None, None, Leeway::default());
            // With a limit of the user's own, a late call is simply wrong.
            timeout.get_or_insert(time);
        })
    }
}
