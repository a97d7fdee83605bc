//! Holds a trial against an earlier one that was saved.

use std::fs;
use std::path::Path;

use super::trial::Trial;
use crate::gains::Measured;
use crate::reference::Rules;
use crate::report::{GainsReport, Report, from_json};
use crate::text::escaped;

/// The reports of a user's own gains in a file. It has at least one.
pub fn read(path: &Path) -> Result<Vec<GainsReport>, String> {
    let refused = |why: String| format!("the baseline {} {why}", escaped(&path.to_string_lossy()));
    let bytes = fs::read(path).map_err(|error| refused(format!("cannot be read: {error}")))?;
    let reports = from_json(&bytes).map_err(|error| refused(format!("cannot be used: {error}")))?;
    let own = Vec::from_iter(reports.into_iter().filter_map(|report| match report {
        Report::Gains(gains) if gains.table.own_game => Some(gains),
        _ => None,
    }));
    if own.is_empty() {
        Err(refused("has no gains of a search of your own".into()))
    } else {
        Ok(own)
    }
}

impl<R: Rules> Trial<R> {
    pub(super) fn hold_against(&mut self, baseline: &[GainsReport]) {
        let Some(old) = baseline.iter().find(|old| old.fingerprint == self.fingerprint) else {
            self.no_verdict = Some(format!(
                "the baseline has other positions, or other values for them. It has {}. Use the options that made it, or save a new one if the rules, the order of their moves or the score have changed",
                baseline[0].source
            ));
            return;
        };
        let (old, new) = (&old.table, &self.table);
        let unmatched = |rows: &Measured, others: &Measured| {
            let lacking = rows.searches().filter(|row| others.twin_of(row).is_none());
            Vec::from_iter(lacking.map(|row| format!("\"{}\"", row.name)))
        };
        let (added, dropped) = (unmatched(new, old), unmatched(old, new));
        self.regressions = new.worse_than(old);
        // A row that is gone could hide a rise, so each named variant must still be there. Of a
        // ladder only the top row must, since another order of the switches changes the rest.
        let mut needed = old.searches().filter(|row| row.switches.is_none()).chain(old.top());
        if old.top().is_none() || needed.any(|row| new.twin_of(row).is_none()) {
            self.no_verdict = Some(format!(
                "the baseline has rows that this run lacks: {}. Bring them back, or save a new baseline",
                dropped.join(", ")
            ));
            return;
        }
        let notes = &mut self.table.notes;
        notes.extend(
            self.regressions
                .is_empty()
                .then(|| "No row takes more nodes than in the baseline.".into()),
        );
        for (names, place) in [(added, "Not in the baseline"), (dropped, "Only in the baseline")] {
            notes.extend((!names.is_empty()).then(|| format!("{place}: {}.", names.join(", "))));
        }
    }
}
