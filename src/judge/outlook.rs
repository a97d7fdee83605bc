//! How far a check has got with what a pass needs, and how long the rest will take.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::core::{grouped, locked};

/// The longest time so far counts for only this part of itself, since it may be the only one that long.
const LONGEST_SHARE: f64 = 0.25;

/// The seconds that the questions of one size took.
#[derive(Clone, Copy, Default)]
struct Times {
    count: u64,
    total: f64,
    longest: f64,
}

impl Times {
    /// A low estimate for the next.
    fn each(self) -> f64 {
        (self.total - self.longest * (1.0 - LONGEST_SHARE)) / self.count.max(1) as f64
    }
}

struct Done {
    latest: Instant,
    small: Times,
    large: Times,
}

pub struct Outlook {
    begun: Instant,
    /// The questions that a pass needs. The small ones come first.
    small: u64,
    large: u64,
    done: Mutex<Done>,
}

impl Outlook {
    pub fn new(small: u64, large: u64) -> Self {
        let (begun, none) = (Instant::now(), Times::default());
        Self {
            begun,
            small,
            large,
            done: Mutex::new(Done { latest: begun, small: none, large: none }),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.begun.elapsed()
    }

    /// Counts a right answer. It took all the time since the last, on however many threads.
    pub fn note(&self, is_large: bool) {
        let mut done = locked(&self.done);
        let seconds = std::mem::replace(&mut done.latest, Instant::now()).elapsed().as_secs_f64();
        let times = if is_large { &mut done.large } else { &mut done.small };
        (times.count, times.total) = (times.count + 1, times.total + seconds);
        times.longest = times.longest.max(seconds);
    }

    pub fn answered(&self) -> u64 {
        let done = locked(&self.done);
        done.small.count + done.large.count
    }

    /// The small questions that are lacking, and the large.
    fn lacking(&self, done: &Done) -> (u64, u64) {
        let small =
            if done.large.count > 0 { 0 } else { self.small.saturating_sub(done.small.count) };
        (small, self.large.saturating_sub(done.large.count))
    }

    /// The least that the rest is likely to take. Until one is timed, a large question is taken to
    /// cost as little as a small one.
    pub fn time_needed(&self) -> Duration {
        let done = locked(&self.done);
        let (small, large) = self.lacking(&done);
        let each = if done.large.count > 0 { done.large.each() } else { done.small.each() };
        Duration::from_secs_f64(each * (small + large) as f64)
    }

    /// One line, for someone who is waiting.
    pub fn progress(&self) -> String {
        let needed = self.time_needed();
        let agree = format!("{} positions agree", grouped(self.answered()));
        let done = locked(&self.done);
        match self.lacking(&done) {
            (0, 0) => agree,
            (0, large) if done.large.count > 1 => {
                format!("{agree}. A pass needs {large} more, in about {}", span(needed))
            }
            (small, large) => format!("{agree}. A pass needs {} more", small + large),
        }
    }
}

/// A time, rounded up as a person would say it.
pub fn span(time: Duration) -> String {
    match time.as_secs() + 1 {
        seconds @ ..120 => format!("{seconds} s"),
        seconds => format!("{} minutes", grouped(seconds.div_ceil(60))),
    }
}
