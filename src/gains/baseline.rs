//! Holds a trial against an earlier one that was saved.

use super::{Measured, Trial};
use crate::core::Reason;
use crate::reference::Rules;

/// What matters of a saved report.
pub struct Baseline {
    /// Its positions, in words and as a fingerprint.
    pub source: String,
    pub fingerprint: String,
    pub table: Measured,
}

impl<R: Rules> Trial<R> {
    pub(super) fn hold_against(&mut self, baseline: &[Baseline]) {
        let Some(old) = baseline.iter().find(|old| old.fingerprint == self.fingerprint) else {
            return self.no_verdict = Some(Reason::Unable(format!(
                "the baseline has other positions, or other values for them. It has {}. Use the options that made it, or save a new one if the rules, the order of their moves or the score have changed",
                baseline[0].source
            )));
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
            return self.no_verdict = Some(Reason::Unable(format!(
                "the baseline has rows that this run lacks: {}. Bring them back, or save a new baseline",
                dropped.join(", ")
            )));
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
