//! Times short searches several times over, since one pause of the machine would swamp them.

use std::time::{Duration, Instant};

use super::table::Basis;
use super::tally::Sample;

/// A search is run up to so many times, until its runs have taken this long.
const RUNS: u32 = 5;
const LONG_ENOUGH: Duration = Duration::from_millis(50);
/// Once the repeats have taken this long in all, the totals are too large for a pause to matter.
const ALLOWANCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Stopwatch {
    spent: Duration,
}

impl Stopwatch {
    /// Lowers the times of one position to the least seen, since a pause only ever adds.
    /// `again` runs the row in some place once more. The rows take turns, so that a slow spell
    /// falls on all of them.
    pub fn refine(
        &mut self,
        samples: &mut [Sample],
        mut again: impl FnMut(usize) -> Option<Duration>,
    ) {
        let begun = Instant::now();
        for runs in (1..RUNS).filter(|_| self.spent < ALLOWANCE) {
            for (place, sample) in samples.iter_mut().enumerate() {
                if sample.basis == Basis::Run
                    && sample.time * runs < LONG_ENOUGH
                    && let Some(time) = again(place)
                {
                    sample.time = sample.time.min(time);
                }
            }
        }
        self.spent += begun.elapsed();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_run_is_repeated_and_its_least_time_kept() {
        let run =
            |millis| Sample { time: Duration::from_millis(millis), ..Sample::of(9, Basis::Run) };
        let mut samples = [run(19), run(800), Sample::of(9, Basis::Counted)];
        let mut times = [3, 2, 30, 3].into_iter().map(Duration::from_millis);
        Stopwatch::default().refine(&mut samples, |place| {
            assert_eq!(place, 0);
            times.next()
        });
        assert_eq!(samples.map(|sample| sample.time.as_millis()), [2, 800, 0]);
    }
}
