//! Turns a finding into a record that a person can follow.

use super::{FindingRecord, Step};
use crate::faults::{Diagnosis, Fault};
use crate::game::Game;
use crate::harness::{Finding, catching};
use crate::problem::{Layout, MoveOf, Problem, Solver};
use crate::search::Budget;

/// A line in words. It ends early at a move that the plain rules do not know.
pub fn best_line<P: Problem>(case: &P, line: &[MoveOf<P>]) -> Vec<Step> {
    let step = |case: &mut P, mv: &MoveOf<P>| {
        let choice = case.position().moves().iter().position(|legal| legal == mv)?;
        let text = case.describe(mv);
        *case = case.after(mv);
        Some(Step { choice, text })
    };
    line.iter().scan(case.clone(), step).collect()
}

/// The record of a finding whose input is laid out so. It is not yet saved anywhere.
/// `budget` limits the search for the best line.
pub fn explain<P: Problem>(
    finding: &Finding<P>,
    layout: &Layout,
    diagnosis: Diagnosis,
    catalogue: &[Fault<P>],
    budget: Budget,
) -> FindingRecord {
    let fixes = catalogue.iter().filter(|fault| diagnosis.matches.contains(&fault.name));
    let fixes = fixes.map(|fault| format!("`{}`: {} {}", fault.name, fault.wrong, fault.fix));
    let last = finding.input.last();
    // The finding may be that this very solver panics.
    let line = last.and_then(|case| {
        catching(|| Solver::<P>::default().solve(&case.position(), budget.with_nodes(20_000_000)))
            .ok()?
            .ok()
    });
    FindingRecord {
        verdict: finding.failure.verdict.name().to_owned(),
        input: layout.write(&finding.input),
        expected: finding.failure.expected.clone(),
        actual: finding.failure.actual.clone(),
        diagnosis: diagnosis
            .matches
            .first()
            .filter(|_| diagnosis.matches.len() == 1)
            .map(|&name| name.to_owned()),
        candidates: diagnosis.matches.iter().map(|&name| name.to_owned()).collect(),
        notes: finding
            .failure
            .notes
            .iter()
            .chain(&diagnosis.remarks)
            .cloned()
            .chain(fixes)
            .collect(),
        case: finding.index,
        from: None,
        drawing: last.map(P::draw).unwrap_or_default(),
        best_line: last
            .zip(line)
            .map(|(case, solution)| best_line(case, &solution.line))
            .unwrap_or_default(),
        file: None,
        replay: None,
    }
}
