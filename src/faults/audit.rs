//! Which faults a file of test data kills.

use super::{Fault, Plant, PlantedSearch, StandIn, in_parallel};
use crate::contest::{AnyCase, AnyGame};
use crate::core::{Budget, Score};

/// A fault that needs more nodes for a case says nothing about it.
pub const AUDIT_NODES: u64 = 60_000;
/// Lost pruning is punished by a case on which it costs this many nodes, and half as many again
/// as the same search without the fault.
const HEAVY_NODES: u64 = 100_000;
/// A case is too large to tell if the search without the fault needs more than this.
const MOST_SOUND_NODES: u64 = 3 * HEAVY_NODES;

/// What test data does to one fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kill {
    /// Neither the judge's output nor its clock shows the fault, so no data can kill it.
    Invisible,
    /// The fault passes every case.
    Survives,
    /// It passes the cases that it could be run on, and the others are too large to tell.
    Undecided,
    /// Some case gets a wrong answer, or takes far longer.
    Killed,
}

/// Some cases, with their right answers.
#[derive(Clone, Debug)]
pub struct AnsweredFile {
    pub cases: Vec<AnyCase>,
    pub answers: Vec<Score>,
}

/// What some files do to each fault of a game's catalogue. A mistake that can be made in several
/// ways is killed only if all of them are.
pub fn audit(game: &dyn AnyGame, files: &[AnsweredFile], catalogue: &[Fault]) -> Vec<Kill> {
    in_parallel(catalogue, |fault| match &fault.plant {
        Plant::Pruning(search)
            if game.heaviest().is_none_or(|case| punishes(search, &case) != Some(false)) =>
        {
            strongest(files.iter().flat_map(|file| &file.cases).map(|case| punishes(search, case)))
        }
        _ => {
            let kill = |it: StandIn| {
                strongest(files.iter().flat_map(|file| {
                    it.errs(&file.cases, &file.answers, Budget::nodes(AUDIT_NODES))
                }))
            };
            fault.stand_ins().map(kill).min().unwrap_or(Kill::Invisible)
        }
    })
}

fn strongest(results: impl Iterator<Item = Option<bool>>) -> Kill {
    let mut kill = Kill::Survives;
    for result in results {
        match result {
            Some(true) => return Kill::Killed,
            Some(false) => {}
            None => kill = Kill::Undecided,
        }
    }
    kill
}

/// Whether a case punishes a search's lost pruning, unless it is too large even without the fault.
pub fn punishes(search: &PlantedSearch, case: &AnyCase) -> Option<bool> {
    if case.cost() < HEAVY_NODES {
        return Some(false);
    }
    let sound = search.nodes(case, true, MOST_SOUND_NODES)?;
    Some(search.nodes(case, false, HEAVY_NODES.max(sound * 3 / 2)).is_none())
}
