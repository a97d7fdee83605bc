//! Turns a finding into a record that a person can follow.

use std::time::Duration;

use crate::campaign::{Finding, catching};
use crate::cases::{Drawing, Solver};
use crate::catalogue::Diagnosis;
use crate::contest::{CaseFile, Layout};
use crate::registry::{GameId, Registered};
use crate::report::{Comparison, FindingRecord, RaceReport, Report};
use crate::search::Budget;

/// The time for each of a finding's extras: its best line, and its answer file.
pub(super) const EXTRAS_TIME: Duration = Duration::from_secs(2);
const BEST_LINE_NODES: u64 = 20_000_000;

/// The record of a finding whose input is laid out so. It is not yet saved anywhere.
pub(super) fn explain<P: Registered>(
    finding: &Finding<P>,
    layout: &Layout,
    diagnosis: Diagnosis,
    stop: Budget,
) -> FindingRecord {
    let mut record = FindingRecord::of(&finding.failure, finding.index);
    record.input = layout.write(&finding.input);
    record.candidates = diagnosis.matches.iter().map(|&name| name.to_owned()).collect();
    record.diagnosis = record.candidates.first().filter(|_| record.candidates.len() == 1).cloned();
    record.notes.extend(diagnosis.remarks);
    if let Some(case) = finding.input.last() {
        let budget = stop.ending_in(EXTRAS_TIME).with_nodes(BEST_LINE_NODES);
        // The finding may be that this very solver panics.
        if let Ok(Ok(solution)) =
            catching(|| Solver::<P>::default().solve(&case.position(), budget))
        {
            record.best_line = case.steps(&solution.line);
        }
        (record.drawing, record.frames) = (case.draw(), case.frames(&record.best_line));
    }
    record
}

/// Draws the findings of a report that was saved without frames.
pub(super) fn restore_frames(report: &mut Report) {
    let (Report::Compare(Comparison { game, findings, .. })
    | Report::Race(RaceReport { game, findings, .. })) = report
    else {
        return;
    };
    let Some(game) = GameId::named(game) else { return };
    for record in findings.iter_mut().filter(|record| record.frames.is_empty()) {
        record.frames = with_game!(game, P => {
            let file = CaseFile::<P>::read(record.input.as_bytes(), &mut Vec::new());
            let last = file.ok().and_then(|mut file| file.cases.pop());
            last.map_or_else(Vec::new, |case| case.frames(&record.best_line))
        });
    }
}
