//! Makes a failing input as small as it will go.

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::mix::{Random, stream};

/// Candidates are offered this many at a time, so that one process can try them all.
const CHUNK: u64 = 256;
/// The rounds of random detours in a row that must fail before a minimum is accepted.
const DETOUR_ROUNDS: u32 = 16;
/// Half of the detours start with one of this many boldest steps.
const BOLD_STEPS: usize = 4;
/// The steps sideways between one fruitless round and the next.
const DRIFT: u32 = 6;

/// A case that knows the steps towards a simpler one.
pub trait Shrink: Clone {
    /// Orders cases by simplicity, the most important measure first.
    fn size(&self) -> Vec<u64>;

    /// Legal cases of a smaller [`size`](Self::size), the boldest steps first.
    fn smaller(&self) -> impl Iterator<Item = Self>;

    /// A legal case nearby, of any size: a step sideways, out of a local minimum.
    fn varied(&self, _random: &mut Random) -> Self {
        self.clone()
    }
}

/// Decides which inputs still fail. An input is a sequence of cases, nearly always of one.
pub trait Probe<C> {
    /// What is learnt from an input that fails.
    type Failure;

    /// How the input fails, if it does in the same way.
    fn failure(&self, input: &[C]) -> Option<Self::Failure>;

    /// The first of these cases that fails alone, and how.
    fn first_failing(&self, cases: &[C]) -> Option<(usize, Self::Failure)>;

    /// Small cases that have nothing to do with the input, and may take its place.
    fn unrelated(&self) -> Vec<C> {
        Vec::new()
    }

    /// Whether to stop early.
    fn interrupted(&self) -> bool;
}

/// A failing input, as small as it would go.
pub struct Shrunk<C, F> {
    /// What it was shrunk from: the input given, or an [unrelated](Probe::unrelated) case.
    pub origin: Vec<C>,
    pub input: Vec<C>,
    pub failure: F,
}

/// Shrinks a failing input until no step and no detour helps, or until the deadline.
pub fn shrink<C: Shrink, P: Probe<C>>(
    input: Vec<C>,
    failure: P::Failure,
    probe: &P,
    deadline: Instant,
) -> Shrunk<C, P::Failure> {
    let (start, mut origin) = (Instant::now(), input.clone());
    let patience = deadline.saturating_duration_since(start) / 10;
    let mut shrinker = Shrinker { input, failure, probe, deadline };
    shrinker.drop_cases();
    // Where the way down is slow, an unrelated case may be a short cut.
    while (shrinker.input.len() > 1 || start.elapsed() <= patience / 4) && shrinker.descend() {
        shrinker.drop_cases();
    }
    if shrinker.input.len() == 1 {
        if shrinker.adopt_smallest(probe.unrelated()) {
            origin.clone_from(&shrinker.input);
        }
        let mut random = stream(0, 0);
        while shrinker.descend() || shrinker.escape(&mut random, patience) {}
    }
    Shrunk { origin, input: shrinker.input, failure: shrinker.failure }
}

/// A case a few random steps away, some sideways and some down.
pub fn wander<C: Shrink>(case: &C, random: &mut Random) -> C {
    (0..random.random_range(2..=6)).fold(case.clone(), |case, _| {
        if random.random() {
            case.varied(random)
        } else {
            case.smaller().take(48).choose(random).unwrap_or(case)
        }
    })
}

/// A case so many steps sideways.
fn stirred<C: Shrink>(case: &C, steps: u32, random: &mut Random) -> C {
    (0..steps).fold(case.clone(), |case, _| case.varied(random))
}

/// Fewer candidates are held at once when each is huge.
fn chunk_size(case: &impl Shrink) -> usize {
    let size = case.size().first().map_or(1, |&size| size.max(1));
    (100_000 / size).clamp(1, CHUNK) as usize
}

struct Shrinker<'a, C, P: Probe<C>> {
    input: Vec<C>,
    failure: P::Failure,
    probe: &'a P,
    deadline: Instant,
}

impl<C: Shrink, P: Probe<C>> Shrinker<'_, C, P> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !self.probe.interrupted()
    }

    /// Drops runs of cases from a sequence, long runs first.
    fn drop_cases(&mut self) {
        let mut run = self.input.len() / 2;
        while run > 0 {
            let mut start = 0;
            while start < self.input.len() && run < self.input.len() && self.has_time() {
                let mut fewer = self.input.clone();
                fewer.drain(start..self.input.len().min(start + run));
                if let Some(failure) = self.probe.failure(&fewer) {
                    (self.input, self.failure) = (fewer, failure);
                } else {
                    start += run;
                }
            }
            run /= 2;
        }
    }

    /// Takes one step down in each case that allows one, and says whether any did.
    fn descend(&mut self) -> bool {
        let mut progress = false;
        for place in 0..self.input.len() {
            let case = self.input[place].clone();
            progress |= self.adopt_first(place, case.smaller());
        }
        progress
    }

    /// Takes detours until one ends below a local minimum, and says whether one did.
    /// A subject that is slow to start gets only the rounds that fit in `patience`.
    fn escape(&mut self, random: &mut Random, patience: Duration) -> bool {
        let (start, mut from) = (Instant::now(), self.input[0].clone());
        for _ in 0..DETOUR_ROUNDS {
            if self.detour(&from, random) {
                return true;
            }
            if !self.has_time() || start.elapsed() > patience {
                break;
            }
            from = self.drift(from, random);
        }
        false
    }

    /// Looks around `from` for a failing case that is smaller than the input.
    fn detour(&mut self, from: &C, random: &mut Random) -> bool {
        let candidates = self.sample(from, || {
            if random.random() {
                return wander(from, random);
            }
            // A bold step that is no good alone often is once the rest is stirred.
            let bold = from.smaller().take(BOLD_STEPS).choose(random);
            stirred(bold.as_ref().unwrap_or(from), random.random_range(1..=4 * DRIFT), random)
        });
        self.adopt_smallest(candidates)
    }

    /// Takes the smallest candidate that fails, if it is smaller than the input.
    fn adopt_smallest(&mut self, mut candidates: Vec<C>) -> bool {
        let size = self.input[0].size();
        candidates.retain(|candidate| candidate.size() < size);
        candidates.sort_by_cached_key(Shrink::size);
        self.adopt_first(0, candidates.into_iter())
    }

    /// Another failing case near `from`, so that the next detour sees new ground.
    fn drift(&self, from: C, random: &mut Random) -> C {
        let mut candidates = self.sample(&from, || stirred(&from, DRIFT, random));
        let size = from.size();
        candidates.retain(|candidate| candidate.size() != size);
        candidates.truncate(CHUNK as usize / 4);
        let found = self.has_time().then(|| self.probe.first_failing(&candidates)).flatten();
        found.map_or(from, |(found, _)| candidates.swap_remove(found))
    }

    /// A chunk of cases about as large as `like`, or as many as there is time to draw.
    fn sample(&self, like: &C, mut draw: impl FnMut() -> C) -> Vec<C> {
        (0..chunk_size(like)).take_while(|_| self.has_time()).map(|_| draw()).collect()
    }

    /// Puts the first candidate that still fails at `place`.
    fn adopt_first(&mut self, place: usize, mut candidates: impl Iterator<Item = C>) -> bool {
        let chunk_size = if self.input.len() == 1 { chunk_size(&self.input[0]) } else { 1 };
        while self.has_time() {
            let mut chunk: Vec<C> = candidates.by_ref().take(chunk_size).collect();
            let found = match chunk.first() {
                None => break,
                Some(_) if self.input.len() == 1 => self.probe.first_failing(&chunk),
                Some(candidate) => {
                    let mut sequence = self.input.clone();
                    sequence[place] = candidate.clone();
                    self.probe.failure(&sequence).map(|failure| (0, failure))
                }
            };
            if let Some((found, failure)) = found {
                (self.input[place], self.failure) = (chunk.swap_remove(found), failure);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Shrink for u64 {
        fn size(&self) -> Vec<u64> {
            vec![*self]
        }

        fn smaller(&self) -> impl Iterator<Item = Self> {
            self.checked_sub(1).into_iter()
        }

        fn varied(&self, random: &mut Random) -> Self {
            self + random.random_range(0..2)
        }
    }

    /// The failure is the input itself, so that a test can see which input it came from.
    impl<F: Fn(&[u64]) -> bool> Probe<u64> for F {
        type Failure = Vec<u64>;

        fn failure(&self, input: &[u64]) -> Option<Vec<u64>> {
            self(input).then(|| input.to_vec())
        }

        fn first_failing(&self, cases: &[u64]) -> Option<(usize, Vec<u64>)> {
            (0..cases.len()).find_map(|place| Some((place, self.failure(&[cases[place]])?)))
        }

        fn interrupted(&self) -> bool {
            false
        }
    }

    fn shrunk(input: Vec<u64>, fails: impl Fn(&[u64]) -> bool) -> Vec<u64> {
        let deadline = Instant::now() + Duration::from_secs(3600);
        let Shrunk { input, failure, .. } = shrink(input.clone(), input, &fails, deadline);
        assert_eq!(input, failure);
        input
    }

    #[test]
    fn a_detour_leaves_a_local_minimum() {
        assert_eq!(shrunk(vec![21], |input| input[0] % 2 == 1 && input[0] > 4), [5]);
    }

    #[test]
    fn a_sequence_keeps_only_the_cases_that_matter() {
        let rises_then_falls =
            |input: &[u64]| input.windows(2).any(|pair| pair[0] > 50 && pair[1] < pair[0]);
        assert_eq!(shrunk((0..70).chain([3, 4, 5]).collect(), rises_then_falls), [51, 0]);
    }

    #[test]
    fn past_the_deadline_the_input_is_kept() {
        assert_eq!(shrink(vec![9, 9], vec![], &|_: &[u64]| true, Instant::now()).input, [9, 9]);
    }
}
