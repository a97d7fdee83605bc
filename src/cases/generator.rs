//! From a seed and an index to a case.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Case;
use crate::core::{Random, stream};

/// Cases reach their full size after this many.
const RAMP: u64 = 400;
/// The first case is as large as if this many had come before it.
const HEAD_START: u64 = 20;
/// A case is light if it costs at most this. Even naive minimax in a slow language solves one in
/// well under a second.
pub const LIGHT: u64 = 2000;
/// The default mix's first this many cases are made light, but for one in `HEAVY_EVERY`. A program may
/// have a common fault, and a rare one in heavy cases. It is then shown the common one, and quickly.
const OPENING: u64 = 800;
const HEAVY_EVERY: u64 = 8;
/// In the default mix, one case in this many is a [sibling](Case::sibling) of a recent one.
const SIBLING_EVERY: u64 = 11;
/// A sibling costs at most this many times as much as the case that it is made from.
const SIBLING_GROWTH: u64 = 8;
/// Every game has a profile of this name, with the statement's worst cases.
pub const HARD: &str = "hard";
/// Every game has a profile of this name, with cases at and near the statement's limits.
pub const LARGEST: &str = "largest";
/// The largest cases take these costs in turn, each given as a power of two. The costs rise to the
/// statement's worst case, so a slow program is tested as far as it can go. A zero stands for
/// [`LIGHT`]: such a case reaches one limit at a time, and any program can answer it. The length is
/// prime, so that nearly any number of shards gets them all.
const RUNGS: [u32; 13] = [0, 14, 16, 0, 19, 22, 0, 26, 32, 0, 44, 64, 64];

/// A named way to draw cases, aimed at one place where bugs live.
#[derive(Debug)]
pub struct Profile<P> {
    /// The name on the command line.
    pub name: &'static str,
    /// What its cases are like.
    pub about: &'static str,
    /// Its share of the default mix. One with no share is drawn only when it is asked for.
    pub weight: u32,
    /// Draws a case.
    pub draw: fn(&mut Random, Scale) -> P,
}

/// How large a case should be.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// How much of each range to use, in per cent.
    pub percent: u32,
    /// The [`cost`](Case::cost) to aim below.
    pub cost: u64,
}

impl Scale {
    /// As large and as deep as the profile goes.
    pub const FULL: Self = Self { percent: 100, cost: u64::MAX };

    /// Small at first. Later sizes stay mixed, since small cases find most faults soonest.
    fn at(index: u64, random: &mut Random) -> Self {
        let ceiling = (100 * (index + HEAD_START) / RAMP).min(100) as u32;
        let percent = random.random_range(ceiling / 4..=ceiling * 3 / 2).min(100);
        let cost = 16 << (random.random_range(ceiling / 3..=ceiling) / 10);
        // Later on, two cases in a hundred have no limit on their cost, and six a higher one.
        match random.random_range(0..100) {
            0..2 if index >= RAMP => Self { percent, cost: u64::MAX },
            2..8 if index >= RAMP / 2 => Self { percent, cost: cost * 32 },
            _ => Self { percent, cost },
        }
    }

    /// For the largest cases. The power of two may be up to an eighth lower than the rung's.
    fn on_rung(ordinal: u64, random: &mut Random) -> Self {
        let cost = match RUNGS[ordinal as usize % RUNGS.len()] {
            0 => LIGHT,
            u64::BITS => u64::MAX,
            bits => 1 << random.random_range(bits - bits / 8..=bits),
        };
        Self { cost, ..Self::FULL }
    }

    /// The top of a range from `least` to `most`, cut down to this scale.
    pub fn top(self, least: u32, most: u32) -> u32 {
        least + ((most - least) * self.percent).div_ceil(100)
    }
}

/// The case, made lighter until it costs at most `cost` or cannot be made lighter.
pub fn lightened<P: Case>(mut case: P, cost: u64) -> P {
    while case.cost() > cost
        && let Some(lighter) = case.lighter()
    {
        case = lighter;
    }
    case
}

/// The case and all its lighter forms that still have a move to search, the lightest first.
pub fn ladder<P: Case>(case: P) -> Vec<P> {
    let mut cases: Vec<P> =
        std::iter::successors(Some(case), P::lighter).filter(|case| case.depth() > 0).collect();
    cases.reverse();
    cases
}

/// The cases of one seed. Case `i` does not depend on which others are drawn.
///
/// A stored baseline of gains names its positions by their seed. So what the default mix and a
/// profile draw must never change, and a new kind of case needs a new profile with no weight.
#[derive(Debug)]
pub struct Generator<P: 'static> {
    seed: u64,
    profile: Option<&'static Profile<P>>,
    /// One case in this many is one of the largest.
    largest_every: Option<u64>,
}

impl<P: Case> Generator<P> {
    /// The default mix of profiles.
    pub fn mixed(seed: u64) -> Self {
        Self { seed, profile: None, largest_every: None }
    }

    /// One profile, if the game has one of that name.
    pub fn of_profile(seed: u64, name: &str) -> Option<Self> {
        P::PROFILES.iter().find(|profile| profile.name == name).map(|profile| Self {
            seed,
            profile: Some(profile),
            largest_every: (name == LARGEST).then_some(1),
        })
    }

    /// With one case in `every` giving way to one of the largest.
    #[must_use]
    pub fn with_largest(self, every: u64) -> Self {
        Self { largest_every: Some(every), ..self }
    }

    /// The statement's worst cases.
    pub fn hard(seed: u64) -> Self {
        Self::of_profile(seed, HARD).expect("every game has this profile")
    }

    /// Case `index`.
    pub fn case(&self, index: u64) -> P {
        let mut random = stream(self.seed, index);
        let largest = P::PROFILES.iter().find(|profile| profile.name == LARGEST);
        match self.rung(index, &mut random).zip(largest) {
            Some((scale, profile)) => (profile.draw)(&mut random, scale),
            None => self.usual_case(index),
        }
    }

    /// Whether case `index` should wait for the small ones: it may cost more than [`LIGHT`], or it
    /// is one of the largest and the others are still growing.
    pub fn is_heavy(&self, index: u64) -> bool {
        match self.rung(index, &mut stream(self.seed, index)) {
            Some(scale) => index < RAMP || scale.cost > LIGHT,
            None => self.usual_case(index).cost() > LIGHT,
        }
    }

    /// The scale of case `index`, if it is one of the largest.
    fn rung(&self, index: u64, random: &mut Random) -> Option<Scale> {
        let every = self.largest_every.filter(|every| index % every == every - 1)?;
        Some(Scale::on_rung(index / every, random))
    }

    fn usual_case(&self, index: u64) -> P {
        let (mut random, mixed) = (stream(self.seed, index), self.profile.is_none());
        let case = if mixed && index % SIBLING_EVERY == SIBLING_EVERY - 1 {
            let recent = self.usual_case(index - random.random_range(1..SIBLING_EVERY));
            lightened(recent.sibling(&mut random), recent.cost().saturating_mul(SIBLING_GROWTH))
        } else {
            let scale = Scale::at(index.min(RAMP), &mut random);
            self.draw(&mut random, scale)
        };
        if mixed && index < OPENING && index % HEAVY_EVERY != HEAVY_EVERY - 1 {
            lightened(case, LIGHT)
        } else {
            case
        }
    }

    /// Case `index` at a scale of the caller's choosing.
    pub fn case_at(&self, index: u64, scale: Scale) -> P {
        self.draw(&mut stream(self.seed, index), scale)
    }

    fn draw(&self, random: &mut Random, scale: Scale) -> P {
        let profile = self.profile.unwrap_or_else(|| {
            P::PROFILES
                .choose_weighted(random, |profile| profile.weight)
                .expect("a game has a profile with weight")
        });
        (profile.draw)(random, scale)
    }
}
