//! Holds a trial against an earlier one that was saved.

use super::Measured;

/// What matters of a saved report.
pub struct Baseline {
    /// Its positions, in words and as a fingerprint.
    pub source: String,
    pub fingerprint: String,
    pub table: Measured,
}

impl Measured {
    /// The rows that take more nodes than in the baseline that has the same `fingerprint`.
    pub(crate) fn hold_against(
        &mut self,
        baseline: &[Baseline],
        fingerprint: &str,
    ) -> Result<Vec<String>, String> {
        let Some(old) = baseline.iter().find(|old| old.fingerprint == fingerprint) else {
            return Err(format!(
                "the baseline has other positions, or other values for them. It has {}. Use the options that made it, or save a new one if the rules, the order of their moves or the score have changed",
                baseline[0].source
            ));
        };
        let (old, new) = (&old.table, &*self);
        let unmatched = |rows: &Measured, others: &Measured| {
            let lacking = rows.searches().filter(|row| others.twin_of(row).is_none());
            Vec::from_iter(lacking.map(|row| format!("\"{}\"", row.name)))
        };
        let (added, dropped) = (unmatched(new, old), unmatched(old, new));
        let regressions = new.worse_than(old);
        // A row that is gone could hide a rise, so each named variant must still be there. Of a
        // ladder only the top row must, since another order of the switches changes the rest.
        let mut needed = old.searches().filter(|row| row.switches.is_none()).chain(old.top());
        if old.top().is_none() {
            return Err("the baseline has no rows, since its run failed. Save a new one".into());
        } else if regressions.is_empty() && needed.any(|row| new.twin_of(row).is_none()) {
            return Err(format!(
                "the baseline has rows that this run lacks: {}. Bring them back, or save a new baseline",
                dropped.join(", ")
            ));
        }
        if regressions.is_empty() {
            self.notes.push("No row takes more nodes than in the baseline.".into());
        }
        for (names, place) in [(added, "Not in the baseline"), (dropped, "Only in the baseline")] {
            self.notes
                .extend((!names.is_empty()).then(|| format!("{place}: {}.", names.join(", "))));
        }
        Ok(regressions)
    }
}
