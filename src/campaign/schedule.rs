//! Which cases come next.
//!
//! Light cases find most faults soonest, and heavy ones take nearly all the time. So each kind has
//! a lane, and the lanes take turns. The clock only ever ends a turn early: within a lane the
//! order is fixed, so one seed gives one finding.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::core::{Budget, Shard};

/// A turn of each lane takes this long together, unless the whole campaign is shorter.
const ROUND: Duration = Duration::from_secs(10);
/// The light lane's part of a round.
const LIGHT_SHARE: f64 = 0.4;
/// A turn also ends once it has gone past this many cases.
const TURN_CASES: u64 = 20_000;

/// The cases of a campaign, by their index.
pub trait Cases<C> {
    fn case(&self, index: u64) -> C;

    /// Whether the light cases may go before the heavy ones. If not, all go in order.
    fn has_lanes(&self) -> bool {
        false
    }

    fn is_heavy(&self, _index: u64) -> bool {
        false
    }

    /// A light form of a heavy case.
    fn light_form(&self, index: u64) -> C {
        self.case(index)
    }
}

impl<C, F: Fn(u64) -> C> Cases<C> for F {
    fn case(&self, index: u64) -> C {
        self(index)
    }
}

/// The kind of cases in a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Every case, in order.
    All,
    Light,
    Heavy,
    /// The light forms of the heavy cases that are left when the light lane is done and the heavy
    /// one has had its turn. With no time limit, a slow program would take hours over them.
    Leftover,
}

#[derive(Debug)]
pub struct Batch {
    pub lane: Lane,
    pub indices: Vec<u64>,
}

impl Batch {
    /// Its cases, unless the budget runs out while they are drawn.
    pub fn cases<C>(&self, cases: &dyn Cases<C>, budget: Budget) -> Option<Vec<C>> {
        let case = |&index: &u64| {
            budget.check().ok()?;
            Some(if self.lane == Lane::Leftover {
                cases.light_form(index)
            } else {
                cases.case(index)
            })
        };
        self.indices.iter().map(case).collect()
    }
}

#[derive(Debug)]
pub struct Schedule {
    shard: Shard,
    /// The cases in the shard.
    total: u64,
    time: Option<Duration>,
    /// How many of them the light lane has gone past, and how many the heavy lane has.
    light_passed: u64,
    heavy_passed: u64,
    turn: Turn,
    /// What was handed out and not judged. It goes first.
    pub unfinished: VecDeque<Batch>,
}

#[derive(Debug)]
struct Turn {
    lane: Lane,
    last_case: u64,
    ends: Option<Instant>,
    /// However short it is, a turn has one batch.
    has_begun: bool,
}

impl Schedule {
    pub fn new(cases: u64, shard: Shard, time: Option<Duration>, has_lanes: bool) -> Self {
        let total = shard.share_of(cases);
        let mut schedule = Self {
            shard,
            total,
            time,
            light_passed: 0,
            heavy_passed: if has_lanes { 0 } else { total },
            turn: Turn { lane: Lane::All, last_case: total, ends: None, has_begun: false },
            unfinished: VecDeque::new(),
        };
        if has_lanes {
            schedule.begin_turn(Lane::Light);
        }
        schedule
    }

    pub fn is_done(&self) -> bool {
        self.unfinished.is_empty() && [self.light_passed, self.heavy_passed] == [self.total; 2]
    }

    /// The next batch. `size` is given its lane, and how many cases that has gone past.
    pub fn next<C>(
        &mut self,
        cases: &dyn Cases<C>,
        size: impl Fn(Lane, u64) -> u64,
    ) -> Option<Batch> {
        while !self.is_done() {
            if let Some(batch) = self.unfinished.pop_front() {
                return Some(batch);
            }
            let Turn { lane, last_case, ends, has_begun } = self.turn;
            let heavy = matches!(lane, Lane::Heavy | Lane::Leftover);
            let passed = if heavy { &mut self.heavy_passed } else { &mut self.light_passed };
            if *passed == last_case
                || (has_begun && ends.is_some_and(|ends| Instant::now() >= ends))
            {
                self.begin_turn(match lane {
                    Lane::Light => Lane::Heavy,
                    _ if self.time.is_some() || self.light_passed < self.total => Lane::Light,
                    _ => Lane::Leftover,
                });
                continue;
            }
            let (size, mut indices) = (size(lane, *passed).max(1), Vec::new());
            while *passed < last_case && (indices.len() as u64) < size {
                let index = self.shard.case(*passed);
                *passed += 1;
                if lane == Lane::All || cases.is_heavy(index) == heavy {
                    indices.push(index);
                }
            }
            if !indices.is_empty() {
                self.turn.has_begun = true;
                return Some(Batch { lane, indices });
            }
        }
        None
    }

    /// Gives the current turn back some time that went on other work.
    pub fn postpone(&mut self, time: Duration) {
        self.turn.ends = self.turn.ends.map(|ends| ends + time);
    }

    fn begin_turn(&mut self, lane: Lane) {
        let (passed, share) = match lane {
            Lane::Light => (self.light_passed, LIGHT_SHARE),
            Lane::Heavy => (self.heavy_passed, 1.0 - LIGHT_SHARE),
            Lane::All | Lane::Leftover => {
                self.turn = Turn { lane, last_case: self.total, ends: None, has_begun: false };
                return;
            }
        };
        let time = self.time.map_or(ROUND, |time| time.min(ROUND)).mul_f64(share);
        let last_case = self.total.min(passed.saturating_add(TURN_CASES));
        self.turn = Turn { lane, last_case, ends: Some(Instant::now() + time), has_begun: false };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every third case is heavy.
    struct Thirds;

    impl Cases<u64> for Thirds {
        fn case(&self, index: u64) -> u64 {
            index
        }

        fn is_heavy(&self, index: u64) -> bool {
            index.is_multiple_of(3)
        }
    }

    fn rest(schedule: &mut Schedule) -> Vec<(Lane, Vec<u64>)> {
        let next = || schedule.next(&Thirds, |_, _| 2).map(|batch| (batch.lane, batch.indices));
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn shards_cover_every_case_once() {
        for (cases, count, has_lanes) in [(10, 3, true), (2, 5, true), (9, 3, false), (0, 2, false)]
        {
            let mut all: Vec<u64> = (0..count)
                .map(|index| Schedule::new(cases, Shard { index, count }, None, has_lanes))
                .flat_map(|mut schedule| rest(&mut schedule))
                .flat_map(|(_, indices)| indices)
                .collect();
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..cases));
        }
    }

    #[test]
    fn light_cases_go_first_until_their_time_is_up() {
        use Lane::{Heavy, Light};
        assert_eq!(
            rest(&mut Schedule::new(7, Shard::WHOLE, None, true)),
            [(Light, vec![1, 2]), (Light, vec![4, 5]), (Heavy, vec![0, 3]), (Heavy, vec![6])]
        );
        assert_eq!(
            rest(&mut Schedule::new(7, Shard::WHOLE, Some(Duration::ZERO), true)),
            [(Light, vec![1, 2]), (Heavy, vec![0, 3]), (Light, vec![4, 5]), (Heavy, vec![6])]
        );
    }

    #[test]
    fn with_no_time_limit_the_heavy_cases_past_their_turn_are_leftovers() {
        let mut schedule = Schedule::new(7, Shard::WHOLE, None, true);
        schedule.light_passed = 7;
        schedule.turn =
            Turn { lane: Lane::Heavy, last_case: 7, ends: Some(Instant::now()), has_begun: false };
        assert_eq!(rest(&mut schedule), [(Lane::Heavy, vec![0, 3]), (Lane::Leftover, vec![6])]);
    }
}
