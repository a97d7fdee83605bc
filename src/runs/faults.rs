//! Measures how soon each catalogued fault is caught.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::Console;
use super::compare::PROGRAM_TIME;
use crate::campaign::Campaign;
use crate::cases::size_in_words;
use crate::catalogue::{Detection, Fault, Judged, detect, detect_traced, exposure, in_parallel};
use crate::contest::Problem;
use crate::registry::Registered;
use crate::report::{FaultRecord, FaultsReport};

/// The cases over which a fault's share is measured.
const SAMPLE: u64 = 2000;
const SHRINK_TIME: Duration = Duration::from_secs(2);

pub struct FaultsRun {
    /// The first of the seeds.
    pub seed: u64,
    pub seeds: u64,
    /// The most cases for each.
    pub cases: u64,
}

impl FaultsRun {
    pub fn report<P: Registered>(&self, console: &dyn Console) -> FaultsReport {
        let (catalogue, done) = (P::catalogue(), AtomicU64::new(1));
        let faults = in_parallel(&catalogue, |fault| {
            let record = self.record(fault);
            console.progress(
                P::NAME,
                done.fetch_add(1, Ordering::Relaxed),
                Some(catalogue.len() as u64),
            );
            record
        });
        console.end_progress();
        let Self { seed, seeds, cases } = *self;
        FaultsReport { game: P::NAME.to_owned(), seed, seeds, cases, faults }
    }

    fn record<P: Problem>(&self, fault: &Fault<P>) -> FaultRecord {
        let campaign = Campaign {
            time: Some(PROGRAM_TIME),
            shrink_time: SHRINK_TIME,
            ..Campaign::of(self.cases)
        };
        let seeds = || (0..self.seeds).map(|offset| self.seed.wrapping_add(offset));
        let detections: Vec<Detection<P>> =
            in_parallel(seeds(), |seed| detect(fault, seed, campaign))
                .into_iter()
                .flatten()
                .collect();
        let [untraced, traced] = [Judged::Root, Judged::EveryNode].map(|judged| {
            let cases = |seed| Some(detect_traced((fault, judged), seed, campaign)?.cases);
            median(
                in_parallel(seeds(), cases).into_iter().collect::<Option<Vec<u64>>>()?.into_iter(),
            )
        });
        let shrunk = median(detections.iter().filter_map(|detection| {
            let input = &detection.input;
            input.last().map(|case| (input.len(), case.size(), case.dimensions()))
        }));
        FaultRecord {
            name: fault.name.to_owned(),
            wrong: fault.wrong.to_owned(),
            fix: fault.fix.to_owned(),
            shows_in: fault.shows_in().to_owned(),
            caught: detections.len() as u64 == self.seeds,
            seeds_caught: detections.len() as u64,
            median_cases: median(detections.iter().map(|detection| detection.cases)),
            worst_cases: detections.iter().map(|detection| detection.cases).max(),
            median_cases_untraced: untraced,
            median_cases_traced: traced,
            median_seconds: median(detections.iter().map(|detection| detection.after))
                .map(|time| time.as_secs_f64()),
            share: exposure(fault, self.seed, SAMPLE),
            shrunk: shrunk.map(|(cases, _, dimensions)| match cases {
                1 => size_in_words(&dimensions),
                _ => format!("{}, as the last of {cases} cases", size_in_words(&dimensions)),
            }),
        }
    }
}

/// The upper median.
fn median<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    let middle = values.len() / 2;
    values.into_iter().nth(middle)
}
