//! What a catalogued fault is, and how it stands in for a program.

use std::time::Duration;

use crate::check::{Mismatch, Passed};
use crate::contest::program::{Run, Runner};
use crate::contest::{Layout, Problem};
use crate::diagnose::mistakes::{BY_BEGINNERS, IN_ANY_GAME, Mistake, Shows};
use crate::diagnose::textbook::{Slip, TableSlip, Textbook};
use crate::game::Score;
use crate::search::{Budget, Meter, Stopped};

/// One wrong way to find a case's value.
pub(super) type Reading<P> = Box<dyn Fn(&P, &mut Meter) -> Result<Score, Stopped> + Send + Sync>;

/// Runs a check with a seed and so many cases, as the owner of a wrong search would.
pub(super) type RunCheck<G> = fn(u64, u64) -> Result<Passed, Mismatch<G>>;

/// A wrong solver, by where its mistake shows.
pub(super) enum Plant<P: Problem> {
    /// In values. There may be several ways to make the mistake; the first is the one planted.
    Value(Vec<Reading<P>>),
    /// The same, by searches that can be traced.
    Search(Vec<Textbook<P::Position>>),
    /// In how a whole file is answered.
    File { answer: fn(&[P], &Layout) -> Vec<Score>, reads_blocks: bool },
    /// Only in the move chosen.
    Move(Textbook<P::Position>),
    /// Only in the node count.
    Pruning(Textbook<P::Position>),
    /// Only under options that no judge's format has.
    Checked { shows_in: &'static str, run: RunCheck<P::Position> },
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

impl<P: Problem> From<Mistake> for Fault<P> {
    fn from(Mistake { name, wrong, fix, shows, slips }: Mistake) -> Self {
        // A shipped game's position holds its depth, so a table ignores that only by deepening.
        let is_harmless = |slip| slip == Slip::Table(TableSlip::IgnoresDepth { deepens: false });
        let searches = slips.iter().copied().filter(|&slip| !is_harmless(slip));
        let plant = match shows {
            Shows::Answers => Plant::Search(searches.map(Textbook::with).collect()),
            Shows::Moves => Plant::Move(Textbook::with(slips[0])),
            Shows::Nodes => Plant::Pruning(Textbook::with(slips[0])),
        };
        Self { name, wrong, fix, plant }
    }
}

/// The faults that can show in any game.
pub(super) fn in_any_game<P: Problem>() -> impl Iterator<Item = Fault<P>> {
    IN_ANY_GAME.iter().chain(BY_BEGINNERS).map(|&mistake| mistake.into())
}

/// A search that is sound but for its table's key.
pub(super) fn keyed_by<P: Problem>(key: fn(&P::Position) -> u64) -> Plant<P> {
    Plant::Search(vec![Textbook { slip: Slip::Table(TableSlip::Sound), key }])
}

/// A move must change the key by a few bits, so that what is left behind is another position's.
pub(super) fn undo_forgets_key<P: Problem>(key: fn(&P::Position) -> u64) -> Fault<P> {
    Fault {
        name: "undo-forgets-key",
        wrong: "Undoing a move restores the position but not its key.",
        fix: "Undo every change to the key, or keep the old key and put it back.",
        plant: Plant::Search(vec![Textbook { slip: Slip::Table(TableSlip::UndoForgetsKey), key }]),
    }
}

impl<P: Problem> Fault<P> {
    /// Where the fault shows: `answers`, `moves` or `nodes`.
    pub fn shows_in(&self) -> &'static str {
        match self.plant {
            Plant::Value(_) | Plant::Search(_) | Plant::File { .. } => "answers",
            Plant::Checked { shows_in, .. } => shows_in,
            Plant::Move(_) => "moves",
            Plant::Pruning(_) => "nodes",
        }
    }

    /// Each way to make the mistake that changes answers, as a program.
    pub fn stand_ins(&self) -> impl Iterator<Item = StandIn<'_, P>> {
        let readings = match &self.plant {
            Plant::Value(readings) => readings.len(),
            Plant::Search(searches) => searches.len(),
            Plant::File { .. } => 1,
            Plant::Move(_) | Plant::Pruning(_) | Plant::Checked { .. } => 0,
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
        !matches!(self.fault.plant, Plant::File { .. })
    }

    fn value(&self, case: &P, meter: &mut Meter) -> Option<Score> {
        let value = match &self.fault.plant {
            Plant::Value(readings) => readings[self.reading](case, meter).ok()?,
            Plant::Search(searches) => {
                searches[self.reading].solve(&case.position(), meter).ok()?.0
            }
            _ => unreachable!("no other stand-in answers one case alone"),
        };
        Some(case.printed(value))
    }

    /// Its answer to each case of a plain file: `None` where it needs more than the budget, or
    /// prints no answer at all.
    pub(super) fn answers(&self, cases: &[P], budget: Budget) -> Vec<Option<Score>> {
        match &self.fault.plant {
            Plant::File { answer, .. } => {
                let values = answer(cases, &Layout::Plain);
                (0..cases.len()).map(|place| values.get(place).copied()).collect()
            }
            _ => cases.iter().map(|case| self.value(case, &mut Meter::new(budget))).collect(),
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
            Plant::File { answer, .. } => Some(answer(cases, layout)),
            _ => cases.iter().map(|case| self.value(case, &mut meter)).collect(),
        };
        Ok(Run::giving(values, Duration::from_nanos(meter.stats.nodes * NANOS_A_NODE)))
    }
}
