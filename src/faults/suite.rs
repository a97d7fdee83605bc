//! Builds test data that kills every catalogued fault, and is varied enough to kill others.
//!
//! A file *kills* a fault if a program with that fault fails on it. Every file passes
//! `validate --strict`. A fault that shows only in the move chosen, or only to a `Check`, cannot be
//! killed, since the judge's format cannot show it. Nor can lost pruning in tic-tac-toe, where no
//! case is heavy enough.

use std::ops::Range;

use super::{AUDIT_NODES, AnsweredFile, Fault, Plant, StandIn, in_parallel, punishes};
use crate::cases::{HARD, Scale};
use crate::contest::{AnyCase, AnyGame, judge_values};
use crate::core::{Budget, Score};

/// Outside the heavy group, naive minimax in a compiled language is fast enough for every case.
const COST: u64 = 30_000;
/// This many files each kill every fault on their own.
const KILLING_FILES: usize = 3;
const MIXED_FILES: u64 = 6;
const LARGEST_CASES: u64 = 20;
const MIXED_BYTES: usize = 60_000;
/// The search for killing cases gives up after this many.
const MOST_TRIED: u64 = 100_000;
/// It draws a lot of 250 at a time, and each fault gets a tenth of an audit's nodes for a case.
const LOT: u64 = 250;
const KILLING_NODES: u64 = AUDIT_NODES / 10;
/// The search for a case that punishes lost pruning tries 50 lots of 8 cases.
const HEAVY_LOTS: u64 = 50;
const HEAVY_LOT: u64 = 8;
/// One thread solves this many cases with one table.
const SOLVED_TOGETHER: usize = 16;
/// The cases of the last heavy file, by their index.
const WORST_CASES: Range<u64> = 1000..1005;

/// One file of a suite.
pub struct SuiteFile {
    /// Below the package's `data` folder, and without an extension.
    pub path: String,
    pub file: AnsweredFile,
}

fn answers(cases: &[AnyCase]) -> Vec<Score> {
    let solved =
        in_parallel(cases.chunks(SOLVED_TOGETHER), |some| judge_values(some, Budget::UNLIMITED));
    solved.into_iter().flat_map(|values| values.expect("there is no limit")).collect()
}

/// The files of a suite. The same seed gives the same ones.
pub fn suite(game: &'static dyn AnyGame, seed: u64, catalogue: &[Fault]) -> Vec<SuiteFile> {
    let (boundaries, light) = (game.boundaries(), |index| game.case(seed, index).lightened(COST));
    let groups = [
        ("sample", vec![boundaries[..1].to_vec()]),
        ("secret/1-boundaries", vec![boundaries[1..].to_vec()]),
        ("secret/2-faults", killers(&light, catalogue)),
        ("secret/3-mixed", in_parallel(0..MIXED_FILES, |file| mixed(&light, file))),
        ("secret/4-heavy", heavy(game, seed, catalogue)),
        // These are for arrays that are too short, and integers that are too small.
        ("secret/5-largest", vec![game.largest(seed, LARGEST_CASES, COST)]),
    ];
    let mut files = Vec::new();
    for (group, contents) in groups {
        for (number, cases) in (1..).zip(contents.into_iter().filter(|cases| !cases.is_empty())) {
            files.push(SuiteFile {
                path: format!("{group}/{number}"),
                file: AnsweredFile { answers: answers(&cases), cases },
            });
        }
    }
    files
}

/// A file of ordinary cases. Their sizes rise and fall, which shows state left over from a larger one.
fn mixed(light: &(dyn Fn(u64) -> AnyCase + Sync), file: u64) -> Vec<AnyCase> {
    let mut text = String::new();
    let has_room = |case: &AnyCase| {
        case.write(&mut text);
        text.len() <= MIXED_BYTES
    };
    ((file + 1) * MOST_TRIED..).map(light).take_while(has_room).collect()
}

/// For each of a few files, cases of its own that between them kill every fault.
fn killers(light: &(dyn Fn(u64) -> AnyCase + Sync), catalogue: &[Fault]) -> Vec<Vec<AnyCase>> {
    let stand_ins =
        || catalogue.iter().flat_map(Fault::stand_ins).filter(StandIn::is_stateless).collect();
    let mut files: Vec<(Vec<AnyCase>, Vec<StandIn>)> =
        (0..KILLING_FILES).map(|_| (Vec::new(), stand_ins())).collect();
    for start in (0..MOST_TRIED).step_by(LOT as usize) {
        // Each file draws on its own stretch of cases.
        let Some((chosen, alive)) = files
            .iter_mut()
            .filter(|(_, alive)| !alive.is_empty())
            .max_by_key(|(_, alive)| alive.len())
        else {
            break;
        };
        let cases = in_parallel(start..start + LOT, light);
        let expected = answers(&cases);
        let errs = in_parallel(&*alive, |stand_in| {
            Vec::from_iter(stand_in.errs(&cases, &expected, Budget::nodes(KILLING_NODES)))
        });
        let mut alive_now: Vec<_> = std::mem::take(alive).into_iter().zip(errs).collect();
        // Greedy set cover: the case that kills the most, until none kills any.
        while let Some((place, 1..)) = (0..cases.len())
            .rev()
            .map(|place| {
                (place, alive_now.iter().filter(|(_, errs)| errs[place] == Some(true)).count())
            })
            .max_by_key(|&(_, kills)| kills)
        {
            chosen.push(cases[place].clone());
            alive_now.retain(|(_, errs)| errs[place] != Some(true));
        }
        *alive = alive_now.into_iter().map(|(stand_in, _)| stand_in).collect();
    }
    files.into_iter().map(|(cases, _)| cases).collect()
}

/// Files that each punish every loss of pruning, and one with the statement's worst cases.
fn heavy(game: &dyn AnyGame, seed: u64, catalogue: &[Fault]) -> Vec<Vec<AnyCase>> {
    let hard = |index| game.case_at(Some(HARD), seed, index, Scale::FULL);
    let mut files = vec![Vec::new(); KILLING_FILES];
    for fault in catalogue {
        let Plant::Pruning(search) = &fault.plant else { continue };
        // The costs take eight values in turn, since each loss of pruning shows best at its own.
        let candidate = |index: u64| hard(index).lightened(1 << (22 + 3 * (index % 8)));
        let telling =
            |index| Some(candidate(index)).filter(|case| punishes(search, case) == Some(true));
        let lots = (0..HEAVY_LOTS)
            .flat_map(|lot| in_parallel(lot * HEAVY_LOT..(lot + 1) * HEAVY_LOT, telling));
        for (file, case) in files.iter_mut().zip(lots.flatten()) {
            if !file.contains(&case) {
                file.push(case);
            }
        }
    }
    files.push(WORST_CASES.map(hard).collect());
    files
}
