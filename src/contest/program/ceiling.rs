//! The cost above which a program runs out of time, and what it is sent in place of such cases.

use crate::cases::LIGHT;

/// Each lighter case may cost this many times the one before it.
const CLIMB: u64 = 4;
/// Once there is a ceiling, a case this far beyond all that were answered is taken to be above it.
const FURTHEST_STEP: u64 = 256;
/// The numbers behind each [`Persistence`]: odds of four to one, and how many are several.
const ODDS: u64 = 4;
const SEVERAL: u64 = 3;
const LIGHT_BETWEEN_CLIMBS: u32 = 250;

/// How soon time-outs at some cost lead to cases of that cost being made lighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Persistence {
    /// For the default mix: once about one in five times out, since each wastes the whole limit.
    Low,
    /// For a profile that the user named: only once several, and four in five, have timed out.
    High,
}

impl Persistence {
    fn gives_up(self, timed_out: u64, answered: u64) -> bool {
        match self {
            Self::Low => timed_out * ODDS > answered,
            Self::High => timed_out >= SEVERAL + answered * ODDS,
        }
    }

    /// The light cases between one climb and the next. A named profile has no light lane, and
    /// without these a slow program would compare too few cases for a verdict.
    fn rest(self) -> u32 {
        match self {
            Self::Low => 0,
            Self::High => LIGHT_BETWEEN_CLIMBS,
        }
    }
}

#[derive(Debug)]
pub struct Ceiling {
    persistence: Persistence,
    /// The cases answered, by the logarithm of their cost.
    answered: [u64; u64::BITS as usize],
    /// The costs that timed out, in rising order.
    timed_out: Vec<u64>,
    /// The last cap of the current climb.
    rung: u64,
    /// How many light cases are still to be sent before the next climb.
    resting: u32,
}

impl Ceiling {
    pub fn new(persistence: Persistence) -> Self {
        Self { persistence, answered: [0; _], timed_out: Vec::new(), rung: LIGHT, resting: 0 }
    }

    pub fn answered(&mut self, cost: u64) {
        self.answered[cost.max(1).ilog2() as usize] += 1;
    }

    /// Gives the cost to which the case that timed out should be cut.
    pub fn timed_out(&mut self, cost: u64, was_lightened: bool) -> u64 {
        if was_lightened {
            self.resting = self.persistence.rest();
        }
        self.timed_out.insert(self.timed_out.partition_point(|&other| other < cost), cost);
        self.rung = LIGHT;
        LIGHT.min(cost / 2)
    }

    /// The cost to which a case must be cut, if it is too heavy. These caps climb from light to
    /// the ceiling again and again, so the program is tested all the way up to it.
    pub fn cap_for(&mut self, cost: u64) -> Option<u64> {
        let height = self.height()?;
        let proven = self.answered.iter().rposition(|&count| count > 0).map_or(0, |log| 1 << log);
        if cost <= height.min(LIGHT.max(proven).saturating_mul(FURTHEST_STEP)) {
            return None;
        }
        if let Some(resting) = self.resting.checked_sub(1) {
            self.resting = resting;
            return Some(LIGHT.min(height));
        }
        let cap = self.rung.saturating_mul(CLIMB).min(height);
        (self.rung, self.resting) =
            if cap == height { (LIGHT, self.persistence.rest()) } else { (cap, 0) };
        Some(cap)
    }

    /// The ceiling itself: half of the lowest cost at which too many cases time out.
    fn height(&self) -> Option<u64> {
        let is_too_heavy = |&(place, &cost): &(usize, &u64)| {
            let answered = self.answered[cost.max(1).ilog2() as usize..].iter().sum();
            self.persistence.gives_up((self.timed_out.len() - place) as u64, answered)
        };
        self.timed_out.iter().enumerate().find(is_too_heavy).map(|(_, cost)| cost / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HARD: u64 = 1 << 40;

    #[test]
    fn one_slow_case_among_many_like_it_makes_no_other_lighter() {
        let mut ceiling = Ceiling::new(Persistence::Low);
        (0..10).for_each(|_| ceiling.answered(HARD));
        ceiling.timed_out(HARD, false);
        assert_eq!(ceiling.cap_for(HARD), None);
    }

    #[test]
    fn a_named_profile_is_sent_as_it_is_while_some_of_it_is_answered() {
        let mut ceiling = Ceiling::new(Persistence::High);
        for _ in 0..20 {
            ceiling.timed_out(HARD, false);
            ceiling.timed_out(HARD, false);
            assert_eq!(ceiling.cap_for(HARD), None);
            ceiling.answered(HARD);
        }
        let mut hopeless = Ceiling::new(Persistence::High);
        (0..3).for_each(|_| _ = hopeless.timed_out(HARD, false));
        assert!(hopeless.cap_for(HARD / 1000).is_some());
    }

    #[test]
    fn lighter_cases_climb_to_just_below_the_time_out() {
        let mut ceiling = Ceiling::new(Persistence::Low);
        ceiling.timed_out(100_000, false);
        let caps = [HARD, HARD, 50_000, HARD, HARD].map(|cost| ceiling.cap_for(cost));
        assert_eq!(caps, [Some(8000), Some(32_000), None, Some(50_000), Some(8000)]);
    }
}
