//! Names a program's bug, if one catalogued fault explains every answer that it gives.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::fault::{Fault, Plant, StandIn};
use super::pattern::{Answered, patterns};
use crate::harness::{Failure, Finding, Verdict};
use crate::mix::stream;
use crate::problem::{Generator, Layout, Problem, lightened};
use crate::program::{Program, Runner};
use crate::shrink::wander;

/// Fresh cases are this light, so that any program and every fault answers them quickly.
const COST: u64 = 3000;
/// A fault that needs more nodes for a case says nothing about it.
const NODES: u64 = 100_000;
/// The fewest answers, and wrong answers, on which a name is given.
const ENOUGH_CASES: usize = 200;
const ENOUGH_WRONG: usize = 8;
/// With fewer wrong answers, a feature that most cases have could never stand out.
const WRONG_FOR_PATTERNS: usize = 60;
/// No more of a slow program's time than this is taken.
const PATIENCE: Duration = Duration::from_secs(6);

/// What a program's answers have in common with the catalogue's, and with each other.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnosis {
    /// The faults that give the program's answer on every case tried.
    pub matches: Vec<&'static str>,
    /// The evidence, or else what stands out about the failing cases. A sentence each.
    pub remarks: Vec<String>,
}

struct Inquiry<'a, P: Problem, R> {
    program: &'a Program<P, R>,
    candidates: Vec<StandIn<'a, P>>,
    answered: Vec<Answered<P>>,
    deadline: Instant,
}

/// Looks for the cause of a finding.
pub fn diagnose<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    finding: &Finding<P>,
    catalogue: &[Fault<P>],
) -> Diagnosis {
    let generator = Generator::<P>::mixed(0);
    let fresh = |indices: std::ops::Range<u64>| -> Vec<P> {
        indices.into_par_iter().map(|index| lightened(generator.case(index), COST)).collect()
    };
    if let Some(diagnosis) = wrong_layout(program, &fresh(0..40), catalogue) {
        return diagnosis;
    }
    let candidates = catalogue.iter().flat_map(Fault::stand_ins).collect();
    let mut inquiry =
        Inquiry { program, candidates, answered: Vec::new(), deadline: Instant::now() + PATIENCE };
    let Failure { verdict, in_answer_file, .. } = finding.failure;
    if verdict != Verdict::WrongAnswer || in_answer_file || !inquiry.ask(&finding.input) {
        return Diagnosis::default();
    }
    inquiry.ask(&finding.original);

    // Cases near the failing ones show up a fault that is only like the program's.
    let mut random = stream(0, 0);
    let failing =
        finding.input.iter().chain(&finding.original).filter(|case| case.size()[0] < 1000);
    let nearby: Vec<P> =
        failing.cycle().take(150).map(|case| lightened(wander(case, &mut random), COST)).collect();
    let mut sound = inquiry.ask_all(&nearby);
    let related = inquiry.answered.len();
    sound &= inquiry.ask_all(&fresh(300..1100));
    let mut independent = related..inquiry.answered.len();

    for start in (2000..20_000).step_by(1000) {
        let wrong =
            inquiry.answered[related..].iter().filter(|answered| answered.is_wrong()).count();
        let wanted = if inquiry.names().is_empty() && start < 4000 {
            WRONG_FOR_PATTERNS
        } else {
            2 * ENOUGH_WRONG
        };
        if wrong >= wanted && inquiry.names().len() <= 1
            || !sound
            || Instant::now() > inquiry.deadline - PATIENCE / 2
        {
            break;
        }
        let cases = fresh(start..start + 1000);
        if inquiry.candidates.is_empty() && independent.end == inquiry.answered.len() {
            sound &= inquiry.ask_all(&cases);
            independent.end = inquiry.answered.len();
        } else {
            sound &= inquiry.ask_all(&inquiry.telling(cases));
        }
    }

    let (tried, wrong) = (
        inquiry.answered.len(),
        inquiry.answered.iter().filter(|answered| answered.is_wrong()).count(),
    );
    let matches = if sound && tried >= ENOUGH_CASES && wrong >= ENOUGH_WRONG {
        inquiry.names()
    } else {
        Vec::new()
    };
    let evidence = format!("on all {tried} cases tried, {wrong} of which it gets wrong");
    let remarks = match matches[..] {
        [] => patterns(&inquiry.answered[independent]),
        [name] => vec![format!("matches `{name}` {evidence}")],
        _ => vec![format!("matches each of `{}` {evidence}", matches.join("`, `"))],
    };
    Diagnosis { matches, remarks }
}

/// The fault of reading blocks, if the program is right on some cases once they come in blocks.
fn wrong_layout<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    cases: &[P],
    catalogue: &[Fault<P>],
) -> Option<Diagnosis> {
    let fault = catalogue.iter().find(|fault| {
        !program.blocks && matches!(fault.plant, Plant::File { reads_blocks: true, .. })
    })?;
    let expected = Some(program.values(cases)?);
    let is_right = |layout: Layout| program.answers(cases, &layout) == expected;
    (is_right(Layout::Blocks(vec![cases.len()])) && !is_right(Layout::Plain)).then(|| Diagnosis {
        matches: vec![fault.name],
        remarks: vec![format!(
            "matches `{}`: right on all {} cases tried in blocks, and not in a plain file",
            fault.name,
            cases.len()
        )],
    })
}

impl<P: Problem, R: Runner<P>> Inquiry<'_, P, R> {
    fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<&'static str> =
            self.candidates.iter().map(|candidate| candidate.fault.name).collect();
        names.dedup();
        names
    }

    /// Runs the program on one file, and drops the candidates that answer differently.
    /// Says whether the program answered.
    fn ask(&mut self, cases: &[P]) -> bool {
        let layout = self.program.layout(cases.len());
        let (Some(expected), Some(actual)) =
            (self.program.values(cases), self.program.answers(cases, &layout))
        else {
            return false;
        };
        let agrees = |candidate: &StandIn<P>| {
            let answers = candidate.answers(cases, NODES);
            answers.iter().zip(&actual).all(|(answer, &actual)| {
                answer.map_or(candidate.is_stateless(), |answer| answer == actual)
            })
        };
        self.candidates =
            std::mem::take(&mut self.candidates).into_par_iter().filter(agrees).collect();
        let answers = expected.into_iter().zip(actual);
        self.answered.extend(
            cases.iter().zip(answers).map(|(case, (expected, actual))| Answered {
                case: case.clone(),
                expected,
                actual,
            }),
        );
        true
    }

    /// Asks in batches while there is time, and says whether the program answered every one.
    fn ask_all(&mut self, mut cases: &[P]) -> bool {
        while Instant::now() < self.deadline
            && let Some(batch) = cases
                .split_off(..self.program.batch().min(cases.len()))
                .filter(|batch| !batch.is_empty())
        {
            if !self.ask(batch) {
                return false;
            }
        }
        true
    }

    /// The cases that some candidate gets wrong. They test it, and tell it from the others.
    fn telling(&self, cases: Vec<P>) -> Vec<P> {
        let Some(expected) = self.program.values(&cases) else { return Vec::new() };
        let is_telling = |(case, value): &(P, _)| {
            self.candidates.iter().any(|candidate| {
                candidate.errs(std::slice::from_ref(case), &[*value], NODES) == [Some(true)]
            })
        };
        cases.into_par_iter().zip(expected).filter(is_telling).map(|(case, _)| case).collect()
    }
}
