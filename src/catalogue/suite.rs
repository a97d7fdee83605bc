//! Builds test data that kills every catalogued fault, and is varied enough to kill others.

use std::ops::Range;

use rayon::prelude::*;

use super::audit::{NODES, punishes};
use super::fault::{Fault, Plant, StandIn};
use super::in_parallel;
use crate::cases::{Generator, Scale, Solver, lightened};
use crate::contest::{CaseFile, Problem, judge_value};
use crate::game::Score;
use crate::search::Budget;

/// Outside the heavy group, naive minimax in a compiled language is fast enough for every case.
const COST: u64 = 30_000;
/// So many files each kill every fault on their own.
const KILLING_FILES: usize = 3;
const MIXED_FILES: u64 = 6;
const LARGEST_CASES: u64 = 20;
const MIXED_BYTES: usize = 60_000;
/// The search for killing cases gives up after so many.
const MOST_TRIED: u64 = 100_000;
/// It draws so many at a time, and each fault gets so many nodes for one of them.
const LOT: u64 = 250;
const KILLING_NODES: u64 = NODES / 10;
/// The search for a case that punishes lost pruning tries so many lots, each of so many cases.
const HEAVY_LOTS: u64 = 50;
const HEAVY_LOT: u64 = 8;
/// The cases of the last heavy file, by their index.
const WORST_CASES: Range<u64> = 1000..1005;

/// One file of a suite.
#[derive(Clone, Debug)]
pub struct SuiteFile<P> {
    /// Below the package's `data` folder, and without an extension.
    pub path: String,
    pub cases: Vec<P>,
    pub answers: Vec<Score>,
}

impl<P: Problem> SuiteFile<P> {
    fn new(path: String, cases: Vec<P>) -> Self {
        Self { path, answers: answers(&cases), cases }
    }
}

fn answers<P: Problem>(cases: &[P]) -> Vec<Score> {
    let solve = |solver: &mut Solver<P>, case: &P| {
        judge_value(solver, case, Budget::UNLIMITED).expect("there is no limit")
    };
    cases.par_iter().map_init(Solver::<P>::default, solve).collect()
}

/// The files of a suite. The same seed gives the same ones.
pub fn suite<P: Problem>(seed: u64, catalogue: &[Fault<P>]) -> Vec<SuiteFile<P>> {
    let generator = Generator::<P>::mixed(seed);
    let boundaries = CaseFile::<P>::read_strictly(P::BOUNDARIES.as_bytes())
        .expect("the boundary cases are valid")
        .cases;
    let mut files = vec![SuiteFile::new("sample/1".to_owned(), boundaries[..1].to_vec())];
    let mut add_group = |group: &str, contents: Vec<Vec<P>>| {
        let numbered = (1..).zip(contents.into_iter().filter(|cases| !cases.is_empty()));
        files.extend(
            numbered
                .map(|(number, cases)| SuiteFile::new(format!("secret/{group}/{number}"), cases)),
        );
    };
    add_group("1-boundaries", vec![boundaries[1..].to_vec()]);
    add_group("2-faults", killers(&generator, catalogue));
    add_group("3-mixed", in_parallel(0..MIXED_FILES, |file| mixed(&generator, file)));
    add_group("4-heavy", heavy(seed, catalogue));
    // These are for arrays that are too short, and integers that are too small.
    add_group("5-largest", vec![Generator::largest(seed, LARGEST_CASES, COST)]);
    files
}

/// A file of ordinary cases. Their sizes rise and fall, which shows state left over from a larger one.
fn mixed<P: Problem>(generator: &Generator<P>, file: u64) -> Vec<P> {
    let mut text = String::new();
    let has_room = |case: &P| {
        case.write(&mut text);
        text.len() <= MIXED_BYTES
    };
    ((file + 1) * MOST_TRIED..)
        .map(|index| lightened(generator.case(index), COST))
        .take_while(has_room)
        .collect()
}

/// For each of a few files, cases of its own that between them kill every fault.
fn killers<P: Problem>(generator: &Generator<P>, catalogue: &[Fault<P>]) -> Vec<Vec<P>> {
    let stand_ins =
        || catalogue.iter().flat_map(Fault::stand_ins).filter(StandIn::is_stateless).collect();
    let mut files: Vec<(Vec<P>, Vec<StandIn<P>>)> =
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
        let cases = in_parallel(start..start + LOT, |index| lightened(generator.case(index), COST));
        let expected = answers(&cases);
        let errs = in_parallel(&*alive, |stand_in| {
            stand_in.errs(&cases, &expected, Budget::nodes(KILLING_NODES))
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
fn heavy<P: Problem>(seed: u64, catalogue: &[Fault<P>]) -> Vec<Vec<P>> {
    let hard = Generator::<P>::hard(seed);
    let mut files = vec![Vec::new(); KILLING_FILES];
    for fault in catalogue {
        let Plant::Pruning(textbook) = &fault.plant else { continue };
        // The costs take eight values in turn, since each loss of pruning shows best at its own.
        let candidate =
            |index: u64| lightened(hard.case_at(index, Scale::FULL), 1 << (22 + 3 * (index % 8)));
        let telling =
            |index| Some(candidate(index)).filter(|case| punishes(textbook, case) == Some(true));
        let lots = (0..HEAVY_LOTS)
            .flat_map(|lot| in_parallel(lot * HEAVY_LOT..(lot + 1) * HEAVY_LOT, telling));
        for (file, case) in files.iter_mut().zip(lots.flatten()) {
            if !file.contains(&case) {
                file.push(case);
            }
        }
    }
    files.push(WORST_CASES.map(|index| hard.case_at(index, Scale::FULL)).collect());
    files
}
