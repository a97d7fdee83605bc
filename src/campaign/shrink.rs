//! Makes a failing input as small as it will go.
//!
//! It tries candidates in rounds, and takes the first that still fails. They are of three kinds:
//!
//! - A *step* down is one of [`Shrink::smaller`], and a step sideways is [`Shrink::varied`].
//! - A *leap* is several random steps down at once. It saves rounds where each is costly.
//! - A *detour* mixes steps down and sideways, to leave a case from which no one step still fails.
//!
//! The clock chooses nothing here. Unless the budget runs out, one input always gives one result.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::core::{Budget, Random, stream};

/// The candidates in a round, for a probe that tries them one by one.
const ROUND: usize = 256;
/// A minimum is accepted once this many rounds in a row have found nothing below it.
const IDLE_ROUNDS: usize = 16;
/// The same, for a probe whose rounds are costly and hold several times as many.
const IDLE_BATCHES: usize = 3;
/// The candidates that are held at once have at most this many parts, such as nodes, between them.
const PARTS_AT_ONCE: u64 = 100_000;
/// If a round has room for fewer candidates than this, the case is huge. Then only its first so
/// many steps down are tried.
const FEW: usize = 64;
/// Half of the detours start with one of this many boldest steps.
const BOLD_STEPS: usize = 4;
/// A random step down is one of this many boldest ones.
const NEAR_STEPS: usize = 48;
/// The most further steps down in one leap. More would often land on another bug.
const LEAP: usize = 5;
/// The steps sideways between one fruitless round and the next.
const SIDE_STEPS: u32 = 6;
/// A detour that starts with a bold step then takes at most this many steps sideways.
const MOST_SIDE_STEPS: u32 = 4 * SIDE_STEPS;
/// How many random steps [`wander`] takes.
const WANDER_STEPS: RangeInclusive<i32> = 2..=6;
/// One candidate of a round in this many only steps sideways, for the next round to start from.
const SIDEWAYS_ONE_IN: usize = 16;
/// In a costly round, one candidate in this many is a plain step down, and one in this many a leap.
const STEP_ONE_IN: usize = 4;
const LEAP_ONE_IN: usize = 2;

/// A case that knows the steps towards a simpler one.
pub trait Shrink: Clone {
    /// Orders cases by simplicity, the most important measure first.
    fn size(&self) -> Vec<u64>;

    /// Legal cases of a smaller [`size`](Self::size), the boldest steps first.
    fn smaller(&self) -> impl Iterator<Item = Self>;

    /// Whether it has too many parts for a random detour to hit on anything.
    fn is_large(&self) -> bool {
        false
    }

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

    /// The first of these cases that fails, and how.
    fn first_failing(&self, cases: &[C]) -> Option<(usize, Self::Failure)> {
        cases.chunks(1).enumerate().find_map(|(place, case)| Some((place, self.failure(case)?)))
    }

    /// The places of the sequences that are worth trying alone, if it can tell.
    fn promising(&self, _sequences: &[Vec<C>]) -> Option<Vec<usize>> {
        None
    }

    /// How many cases to offer at once, if each offer is costly, as a process is.
    fn breadth(&self) -> Option<usize> {
        None
    }

    /// Whether a random leap or detour from `case` is cheap enough to try.
    fn is_worth_trying(&self, _candidate: &C, _case: &C) -> bool {
        true
    }

    /// Small cases that have nothing to do with the input, and may take its place.
    fn unrelated(&self) -> Vec<C> {
        Vec::new()
    }
}

/// A failing input, as small as it would go.
pub struct Shrunk<C, F> {
    /// What it was shrunk from: the input given, or an [unrelated](Probe::unrelated) case.
    pub origin: Vec<C>,
    pub input: Vec<C>,
    pub failure: F,
}

/// Shrinks a failing input until no step and no detour helps, or until the budget runs out.
/// Gives nothing if it is no smaller by then.
pub fn shrink<C: Shrink, F>(
    input: Vec<C>,
    probe: &dyn Probe<C, Failure = F>,
    budget: Budget,
) -> Option<Shrunk<C, F>> {
    let mut origin = input.clone();
    let mut shrinker = Shrinker { input, failure: None, probe, budget, random: stream(0, 0) };
    shrinker.drop_cases();
    while shrinker.input.len() > 1 && shrinker.descend() {
        shrinker.drop_cases();
    }
    if shrinker.input.len() == 1 && shrinker.has_time() {
        if shrinker.adopt_first(0, shrinker.smallest_first(probe.unrelated())) {
            origin.clone_from(&shrinker.input);
        }
        while shrinker.improve() {}
    }
    Some(Shrunk { origin, failure: shrinker.failure?, input: shrinker.input })
}

/// A case a few random steps away, some sideways and some down.
pub fn wander<C: Shrink>(case: &C, random: &mut Random) -> C {
    (0..random.random_range(WANDER_STEPS)).fold(case.clone(), |case, _| {
        if random.random() {
            case.varied(random)
        } else {
            case.smaller().take(NEAR_STEPS).choose(random).unwrap_or(case)
        }
    })
}

/// A case that is `steps` steps sideways.
fn sideways<C: Shrink>(case: &C, steps: u32, random: &mut Random) -> C {
    (0..steps).fold(case.clone(), |case, _| case.varied(random))
}

/// A case that may lie beyond a local minimum.
fn detour<C: Shrink>(case: &C, random: &mut Random) -> C {
    if random.random() {
        return wander(case, random);
    }
    // A bold step that is no good alone often works once the rest has changed a little.
    let bold = case.smaller().take(BOLD_STEPS).choose(random);
    sideways(bold.as_ref().unwrap_or(case), random.random_range(1..=MOST_SIDE_STEPS), random)
}

struct Shrinker<'a, C, F> {
    input: Vec<C>,
    /// How the input fails, once it is not the one given.
    failure: Option<F>,
    probe: &'a dyn Probe<C, Failure = F>,
    budget: Budget<'a>,
    random: Random,
}

impl<C: Shrink, F> Shrinker<'_, C, F> {
    fn has_time(&self) -> bool {
        self.budget.check().is_ok()
    }

    /// How many candidates to offer at once.
    fn round_size(&self) -> usize {
        let parts =
            self.input.iter().map(|case| case.size().first().map_or(1, |&parts| parts.max(1)));
        let most = self.probe.breadth().unwrap_or(ROUND) / self.input.len();
        ((PARTS_AT_ONCE / parts.sum::<u64>()) as usize).min(most).max(1)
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
                    (self.input, self.failure) = (fewer, Some(failure));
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
            let mut steps = case.smaller();
            let first = self.steps_and_leaps(&mut steps);
            progress |= self.adopt_first(place, first.into_iter().chain(steps));
        }
        progress
    }

    /// Looks for a failing case below the input's one, and says whether it found any.
    fn improve(&mut self) -> bool {
        let (case, size) = (self.input[0].clone(), self.round_size());
        let in_batches = self.probe.breadth().is_some();
        if size < FEW && case.is_large() {
            return self.adopt_first(0, case.smaller().take(FEW));
        } else if !in_batches && self.descend() {
            return true;
        }
        let mut from = case.clone();
        let detours = if case.is_large() { 0 } else { size };
        for round in 0..if in_batches { IDLE_BATCHES } else { IDLE_ROUNDS } {
            // Where an offer is costly, the steps down share the first one with the detours.
            let mut steps =
                (in_batches && round == 0).then(|| case.smaller()).into_iter().flatten();
            let mut lower = self.steps_and_leaps(&mut steps);
            let side_moves = detours / SIDEWAYS_ONE_IN;
            let room = detours.saturating_sub(lower.len() + side_moves);
            lower.extend(self.sample(room, &from, detour));
            // Another failing case of any size gives the next round new ground.
            let mut nearby =
                self.sample(side_moves, &from, |from, random| sideways(from, SIDE_STEPS, random));
            nearby.retain(|candidate| candidate.size() != from.size());
            let has_new_ground = !nearby.is_empty();

            match self.first_failing(0, self.smallest_first(lower).chain(steps).chain(nearby)) {
                Some((found, failure)) if found.size() < case.size() => {
                    (self.input[0], self.failure) = (found, Some(failure));
                    return true;
                }
                Some((found, _)) => from = found,
                None if has_new_ground => {}
                None => break,
            }
        }
        false
    }

    /// Most of a costly round: the first steps down, and leaps from those. Among all those leaps
    /// some still fail, and each saves as many rounds as it has steps. A cheap round gets none.
    fn steps_and_leaps(&mut self, steps: impl Iterator<Item = C>) -> Vec<C> {
        let size = self.probe.breadth().map_or(0, |_| self.round_size());
        let (steps, mut leaps): (Vec<C>, _) =
            (steps.take(size / STEP_ONE_IN).collect(), Vec::new());
        for _ in (0..size / LEAP_ONE_IN / LEAP).take_while(|_| self.budget.check().is_ok()) {
            let first = steps.choose(&mut self.random).cloned();
            let next = |case: &C| case.smaller().take(NEAR_STEPS).choose(&mut self.random);
            leaps.extend(std::iter::successors(first, next).skip(1).take(LEAP));
        }
        leaps.retain(|leap| self.probe.is_worth_trying(leap, &self.input[0]));
        [steps, leaps].concat()
    }

    /// The ones worth trying of `count` cases near `from`, or of as many as there is time to draw.
    fn sample(&mut self, count: usize, from: &C, draw: impl Fn(&C, &mut Random) -> C) -> Vec<C> {
        let in_time = (0..count).take_while(|_| self.budget.check().is_ok());
        let drawn = in_time.map(|_| draw(from, &mut self.random));
        drawn.filter(|candidate| self.probe.is_worth_trying(candidate, &self.input[0])).collect()
    }

    /// The candidates that are smaller than the input's one case, in order.
    fn smallest_first(&self, mut candidates: Vec<C>) -> std::vec::IntoIter<C> {
        let size = self.input[0].size();
        candidates.retain(|candidate| candidate.size() < size);
        candidates.sort_by_cached_key(Shrink::size);
        candidates.into_iter()
    }

    /// Puts the first candidate that still fails at `place`, and says whether one did.
    fn adopt_first(&mut self, place: usize, candidates: impl Iterator<Item = C>) -> bool {
        let Some((found, failure)) = self.first_failing(place, candidates) else { return false };
        (self.input[place], self.failure) = (found, Some(failure));
        true
    }

    /// The first candidate with which the input still fails, if that stands at `place`.
    fn first_failing(
        &self,
        place: usize,
        mut candidates: impl Iterator<Item = C>,
    ) -> Option<(C, F)> {
        let size = self.round_size();
        while self.has_time() {
            let mut chunk: Vec<C> = candidates.by_ref().take(size).collect();
            let found = match self.input.len() {
                _ if chunk.is_empty() => break,
                1 => self.probe.first_failing(&chunk),
                _ => self.first_failing_sequence(place, &mut chunk),
            };
            if let Some((found, failure)) = found {
                return Some((chunk.swap_remove(found), failure));
            }
        }
        None
    }

    /// Sorts the candidates, and finds the first with which a sequence still fails.
    fn first_failing_sequence(&self, place: usize, candidates: &mut [C]) -> Option<(usize, F)> {
        candidates.sort_by_cached_key(Shrink::size);
        let with = |candidate: &C| {
            let mut sequence = self.input.clone();
            sequence[place] = candidate.clone();
            sequence
        };
        let sequences: Vec<Vec<C>> = candidates.iter().map(with).collect();
        let promising = self.probe.promising(&sequences);
        let promising = promising.unwrap_or_else(|| (0..sequences.len()).collect());
        let mut promising = promising.into_iter().take_while(|_| self.has_time());
        promising.find_map(|at| Some((at, self.probe.failure(&sequences[at])?)))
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
    }

    fn shrunk(input: Vec<u64>, fails: impl Fn(&[u64]) -> bool) -> Vec<u64> {
        let Shrunk { input, failure, .. } = shrink(input, &fails, Budget::UNLIMITED).unwrap();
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
        let spent = Budget::UNLIMITED.ending_in(std::time::Duration::ZERO);
        assert!(shrink(vec![9, 9], &|_: &[u64]| true, spent).is_none());
    }
}
