//! What a catalogued fault is, and how it stands in for a program.

use std::time::Duration;

use super::textbook::Textbook;
use crate::contest::program::{Run, Runner};
use crate::contest::{Layout, Problem, printed};
use crate::game::Score;
use crate::search::{Budget, Meter, Stopped};

/// One wrong way to find a case's value.
pub(super) type Reading<P> = Box<dyn Fn(&P, &mut Meter) -> Result<Score, Stopped> + Send + Sync>;

/// A wrong solver, by where its mistake shows.
pub(super) enum Plant<P: Problem> {
    /// In values. There may be several ways to make the mistake; the first is the one planted.
    Value(Vec<Reading<P>>),
    /// In how a whole file is answered.
    File { answer: fn(&[P], &Layout) -> Vec<Score>, reads_blocks: bool },
    /// Only in the move chosen.
    Move(Textbook<P::Position>),
    /// Only in the node count.
    Pruning(Textbook<P::Position>),
}

/// A known way for a solver to be wrong.
pub struct Fault<P: Problem> {
    pub name: &'static str,
    /// What is wrong, in a sentence.
    pub wrong: &'static str,
    /// The usual fix, in a sentence.
    pub fix: &'static str,
    pub(super) plant: Plant<P>,
}

impl<P: Problem> Fault<P> {
    /// Where the fault shows: `answers`, `moves` or `nodes`.
    pub fn shows_in(&self) -> &'static str {
        match self.plant {
            Plant::Value(_) | Plant::File { .. } => "answers",
            Plant::Move(_) => "moves",
            Plant::Pruning(_) => "nodes",
        }
    }

    /// Each way to make the mistake that changes answers, as a program.
    pub fn stand_ins(&self) -> impl Iterator<Item = StandIn<'_, P>> {
        let readings = match &self.plant {
            Plant::Value(readings) => readings.len(),
            Plant::File { .. } => 1,
            Plant::Move(_) | Plant::Pruning(_) => 0,
        };
        (0..readings).map(move |reading| StandIn { fault: self, reading })
    }
}

/// A fault that behaves as an outside program would. Its clock runs on nodes, so it replays exactly.
pub struct StandIn<'a, P: Problem> {
    pub fault: &'a Fault<P>,
    reading: usize,
}

const NANOS_A_NODE: u64 = 300;

impl<P: Problem> StandIn<'_, P> {
    /// Whether its answer to a case depends on that case alone.
    pub(super) fn is_stateless(&self) -> bool {
        matches!(self.fault.plant, Plant::Value(_))
    }

    /// Its answer to each case of a plain file: `None` where it needs more than the budget, or
    /// prints no answer at all.
    pub(super) fn answers(&self, cases: &[P], budget: Budget) -> Vec<Option<Score>> {
        match &self.fault.plant {
            Plant::Value(readings) => {
                let solve = |case: &P| readings[self.reading](case, &mut Meter::new(budget));
                cases.iter().map(|case| solve(case).ok().map(printed::<P>)).collect()
            }
            Plant::File { answer, .. } => {
                let values = answer(cases, &Layout::Plain);
                (0..cases.len()).map(|place| values.get(place).copied()).collect()
            }
            Plant::Move(_) | Plant::Pruning(_) => unreachable!("these have no stand-in"),
        }
    }

    /// Whether each case of a plain file gets a wrong answer, or `None` if it is too large to tell.
    pub(super) fn errs(
        &self,
        cases: &[P],
        expected: &[Score],
        budget: Budget,
    ) -> Vec<Option<bool>> {
        let unanswered = (!self.is_stateless()).then_some(true);
        self.answers(cases, budget)
            .into_iter()
            .zip(expected)
            .map(|(answer, &value)| answer.map(|answer| answer != value).or(unanswered))
            .collect()
    }
}

impl<P: Problem> Runner<P> for StandIn<'_, P> {
    fn run(&self, cases: &[P], layout: &Layout, time: Duration) -> Result<Run, String> {
        let mut meter = Meter::new(Budget::nodes(time.as_nanos() as u64 / NANOS_A_NODE));
        let values = match &self.fault.plant {
            Plant::Value(readings) => {
                let solve = |case| readings[self.reading](case, &mut meter).ok().map(printed::<P>);
                cases.iter().map(solve).collect()
            }
            Plant::File { answer, .. } => Some(answer(cases, layout)),
            Plant::Move(_) | Plant::Pruning(_) => unreachable!("these have no stand-in"),
        };
        Ok(Run::giving(values, Duration::from_nanos(meter.stats.nodes * NANOS_A_NODE)))
    }
}
