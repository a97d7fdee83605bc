//! The one measuring loop: every row is counted and timed on one position after another.

use std::time::{Duration, Instant};

use super::{Basis, Place, Sample, Tally};

/// A short search is run up to this many times, until its runs have taken this long. One pause of
/// the machine would swamp it otherwise.
const RUNS: u32 = 5;
const LONG_ENOUGH: Duration = Duration::from_millis(50);
/// Once the repeats have taken this long in all, the totals are too large for a pause to matter.
const ALLOWANCE: Duration = Duration::from_secs(3);

pub struct Bench {
    /// One for each row.
    pub tallies: Vec<Tally>,
    repeat_time: Duration,
}

impl Bench {
    pub fn new(tallies: Vec<Tally>) -> Self {
        Self { tallies, repeat_time: Duration::ZERO }
    }

    /// Adds each row's sample of a position, with the least time seen, since a pause only ever adds.
    /// `time` runs a row once more. The rows take turns, so that a slow spell falls on all of them.
    pub fn add<E>(
        &mut self,
        place: Place,
        mut samples: Vec<Sample>,
        mut time: impl FnMut(usize) -> Result<Option<Duration>, E>,
    ) -> Result<(), E> {
        for runs in 0..if self.repeat_time < ALLOWANCE { RUNS } else { 1 } {
            let begun = Instant::now();
            for (row, sample) in samples.iter_mut().enumerate() {
                let is_due = if runs == 0 {
                    sample.time.is_zero()
                } else {
                    sample.time * runs < LONG_ENOUGH
                };
                if sample.basis == Basis::Run
                    && is_due
                    && let Some(time) = time(row)?
                {
                    sample.time = if runs == 0 { time } else { sample.time.min(time) };
                }
            }
            self.repeat_time += begun.elapsed() * runs.min(1);
        }
        self.tallies.iter_mut().zip(&samples).for_each(|(tally, sample)| tally.add(sample, place));
        place.charted.inspect(|&depth| self.chart(&samples, depth));
        Ok(())
    }

    /// Adds to the medians at a depth, and to no total.
    pub fn chart(&mut self, samples: &[Sample], depth: u64) {
        self.tallies
            .iter_mut()
            .zip(samples)
            .for_each(|(tally, sample)| tally.add_growth(sample, depth));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gains::{Measured, Section};

    #[test]
    fn a_short_run_is_repeated_and_its_least_time_kept() {
        let run =
            |millis| Sample { time: Duration::from_millis(millis), ..Sample::of(9, Basis::Run) };
        let samples = vec![run(19), run(800), Sample::of(9, Basis::Counted)];
        let mut times = [3, 2, 30, 3].into_iter().map(Duration::from_millis);
        let mut bench = Bench::new(vec![Tally::new("", Section::Ladder); 3]);
        let time = |row| if row == 0 { Ok(times.next()) } else { Err(row) };
        bench.add(Place { depth: 0, draw: 0, charted: None }, samples, time).unwrap();
        let mut table = Measured::default();
        table.add_rows(&bench.tallies);
        assert_eq!(Vec::from_iter(table.rows.iter().map(|row| row.seconds)), [0.002, 0.8, 0.0]);
    }
}
