//! What a catalogued fault is.

use std::time::Duration;

use super::PlantedSearch;
use crate::contest::program::{Runner, giving};
use crate::contest::{AnyCase, Format, Layout};
use crate::core::{Budget, Meter, Number, Options, Score, Stopped};
use crate::explain::KnownFault;
use crate::explain::mistakes::{BY_BEGINNERS, IN_ANY_GAME, Mistake, Shows};
use crate::explain::textbook::{Slip, TableSlip, Textbook};
use crate::process::Finished;

/// One wrong way to find a case's value.
pub type WrongSolver<P> = Box<dyn Fn(&P, &mut Meter) -> Result<Score, Stopped> + Send + Sync>;

/// A wrong solver, by where its mistake shows.
pub enum Plant {
    /// In values. There may be several ways to make the mistake; the first is the one planted.
    Value(Vec<WrongSolver<AnyCase>>),
    /// The same, by searches that can be traced.
    Search(Vec<PlantedSearch>),
    /// In how a whole file is answered.
    File { answer: fn(&[AnyCase], &Layout) -> Vec<Score>, reads_blocks: bool },
    /// Only in the move chosen.
    Move(PlantedSearch),
    /// Only in the node count.
    Pruning(PlantedSearch),
    /// Only under options that no judge's format has. `run` makes a check as the owner
    /// of a wrong search would, and gives the positions that it took to fail.
    Checked { shows_in: &'static str, run: fn(&Options) -> Option<u64> },
}

impl Plant {
    pub fn values<P: Format>(solvers: Vec<WrongSolver<P>>) -> Self {
        let erased = |solver: WrongSolver<P>| -> WrongSolver<AnyCase> {
            Box::new(move |case, meter| solver(case.get(), meter))
        };
        Self::Value(solvers.into_iter().map(erased).collect())
    }

    pub fn searches<P: Format>(textbooks: Vec<Textbook<P::Position>>) -> Self {
        Self::Search(textbooks.into_iter().map(PlantedSearch::of::<P>).collect())
    }

    /// A search that is sound but for its table's key.
    pub fn keyed_by<P: Format>(key: fn(&P::Position) -> u64) -> Self {
        Self::searches::<P>(vec![Textbook { slip: Slip::Table(TableSlip::Sound), key }])
    }
}

/// A known way for a solver of some game to be wrong.
pub struct Fault {
    pub name: &'static str,
    /// What is wrong, in a sentence.
    pub wrong: &'static str,
    /// The usual fix, in a sentence.
    pub fix: &'static str,
    pub plant: Plant,
}

impl Fault {
    pub fn of<P: Format>(Mistake { name, wrong, fix, shows, slips }: Mistake) -> Self {
        // A shipped game's position holds its depth, so a table ignores that only by deepening.
        let is_harmless = |slip| slip == Slip::Table(TableSlip::IgnoresDepth { deepens: false });
        let search = |&slip: &Slip| PlantedSearch::of::<P>(Textbook::with(slip));
        let plant = match shows {
            Shows::Answers => Plant::Search(
                slips.iter().filter(|&&slip| !is_harmless(slip)).map(search).collect(),
            ),
            Shows::Moves => Plant::Move(search(&slips[0])),
            Shows::Nodes => Plant::Pruning(search(&slips[0])),
        };
        Self { name, wrong, fix, plant }
    }

    /// The faults that can show in any game.
    pub fn in_any_game<P: Format>() -> impl Iterator<Item = Self> {
        IN_ANY_GAME.iter().chain(BY_BEGINNERS).copied().map(Self::of::<P>)
    }

    /// A move must change the key by a few bits, so that what is left behind is another position's.
    pub fn undo_forgets_key<P: Format>(key: fn(&P::Position) -> u64) -> Self {
        Self {
            name: "undo-forgets-key",
            wrong: "Undoing a move restores the position but not its key.",
            fix: "Undo every change to the key, or keep the old key and put it back.",
            plant: Plant::searches::<P>(vec![Textbook {
                slip: Slip::Table(TableSlip::UndoForgetsKey),
                key,
            }]),
        }
    }

    pub fn known(&self) -> KnownFault {
        KnownFault { name: self.name, wrong: self.wrong, fix: self.fix }
    }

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
    pub fn stand_ins(&self) -> impl Iterator<Item = StandIn<'_>> {
        let ways = match &self.plant {
            Plant::Value(solvers) => solvers.len(),
            Plant::Search(searches) => searches.len(),
            Plant::File { .. } => 1,
            Plant::Move(_) | Plant::Pruning(_) | Plant::Checked { .. } => 0,
        };
        (0..ways).map(move |way| StandIn { fault: self, way })
    }
}

/// A fault that behaves as an outside program would. Its clock runs on nodes, so it replays exactly.
#[derive(Clone, Copy)]
pub struct StandIn<'a> {
    pub fault: &'a Fault,
    way: usize,
}

const NANOS_A_NODE: u64 = 300;

impl StandIn<'_> {
    /// Whether its answer to a case depends on that case alone.
    pub fn is_stateless(&self) -> bool {
        !matches!(self.fault.plant, Plant::File { .. })
    }

    pub fn value(&self, case: &AnyCase, meter: &mut Meter) -> Option<Score> {
        let value = match &self.fault.plant {
            Plant::Value(solvers) => solvers[self.way](case, meter),
            Plant::Search(searches) => searches[self.way].value(case, meter),
            _ => unreachable!("no other stand-in answers one case alone"),
        };
        Some(case.printed(value.ok()?))
    }

    /// Its answer to each case of a plain file, or `None` where it needs more than the budget.
    /// Where it prints no answer at all, it has one that no program gives.
    pub fn answers<'a>(
        &'a self,
        cases: &'a [AnyCase],
        budget: Budget<'a>,
    ) -> impl Iterator<Item = Option<Number>> {
        let file = if let Plant::File { answer, .. } = self.fault.plant {
            Some(answer(cases, &Layout::Plain))
        } else {
            None
        };
        cases.iter().enumerate().map(move |(place, case)| match &file {
            Some(values) => Some(values.get(place).map_or(Number::INFINITY, |&value| value.into())),
            None => self.value(case, &mut Meter::new(budget)).map(Number::from),
        })
    }

    /// Whether each case of a plain file gets a wrong answer, or `None` if it is too large to tell.
    pub fn errs<'a>(
        &'a self,
        cases: &'a [AnyCase],
        expected: &'a [Score],
        budget: Budget<'a>,
    ) -> impl Iterator<Item = Option<bool>> {
        self.answers(cases, budget)
            .zip(expected)
            .map(|(answer, &value)| Some(answer? != value.into()))
    }
}

impl Runner for StandIn<'_> {
    fn run(&self, cases: &[AnyCase], layout: &Layout, time: Duration) -> Result<Finished, String> {
        let mut meter = Meter::new(Budget::nodes(time.as_nanos() as u64 / NANOS_A_NODE));
        let values = match &self.fault.plant {
            Plant::File { answer, .. } => Some(answer(cases, layout)),
            _ => cases.iter().map(|case| self.value(case, &mut meter)).collect(),
        };
        Ok(giving(values, cases, layout, Duration::from_nanos(meter.stats.nodes * NANOS_A_NODE)))
    }
}
