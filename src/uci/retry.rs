//! Runs a script again, to see whether its last search fails in a known way.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use super::{Asker, Judged, Launcher, Prelude, Script, Seat};
use crate::campaign::{Coverage, Probe, Sought};
use crate::core::{Discrepancy, Reason, Verdict};

/// To see a failure again, or to tell how often it fails, a script is run up to so many times
/// within this time. One that is timed is run more often.
const TRIES: usize = 3;
const TIMED_TRIES: usize = 50;
const TRYING_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub struct Retry<'a> {
    pub launcher: &'a Launcher,
    pub asker: Asker,
    pub verdict: Verdict,
}

/// The failure, if it came again.
type Retried = Result<Option<Discrepancy>, Reason>;

impl<'a> Retry<'a> {
    fn run(&self, seat: &mut Seat, Script(searches): &Script) -> Retried {
        let Some((last, earlier)) = searches.split_last() else { return Ok(None) };
        for search in earlier {
            if seat.search(search, self.asker.patience)?.is_err() {
                return Ok(None);
            }
        }
        Ok(match self.asker.ask(seat, last, &mut Coverage::default())? {
            Judged::Known { failures, .. } => {
                failures.into_iter().find(|it| it.verdict == self.verdict)
            }
            Judged::Open(_) => None,
        })
    }

    /// Each has a fresh process. After the first, none begins past the time.
    pub fn fresh_runs(self, script: &Script) -> impl Iterator<Item = Retried> {
        let (begun, tries) = (Instant::now(), if script.is_timed() { TIMED_TRIES } else { TRIES });
        let in_time = (0..tries).take_while(move |&run| run == 0 || begun.elapsed() < TRYING_TIME);
        in_time.map(move |_| self.run(&mut Seat::new(self.launcher), script))
    }

    pub fn probe(self, sought: Sought<'a>) -> impl Probe<Script, Failure = Discrepancy> {
        Shrinking { retry: self, sought, seat: RefCell::new(Seat::new(self.launcher)) }
    }
}

/// Tries smaller scripts. To start a process takes longer than most searches. So unless it must be
/// careful, it keeps one, and starts a new game for each script.
struct Shrinking<'a> {
    retry: Retry<'a>,
    sought: Sought<'a>,
    seat: RefCell<Seat<'a>>,
}

impl Probe<Script> for Shrinking<'_> {
    type Failure = Discrepancy;

    fn failure(&self, input: &[Script]) -> Option<Discrepancy> {
        let (Self { retry, sought, .. }, mut script) = (self, input[0].clone());
        if !script.0.iter().all(|search| retry.asker.abilities.has(search.limit)) {
            return None;
        } else if !sought.is_careful {
            script.0[0].prelude = Prelude::NewGame;
        }
        let run = || {
            sought.budget.check().ok()?;
            let seat = &mut *self.seat.borrow_mut();
            if sought.is_careful {
                *seat = Seat::new(retry.launcher);
            }
            retry.run(seat, &script).ok()?
        };
        let mut runs = std::iter::repeat_with(run);
        // A timed script must fail twice in four, or shrinking would drift to one that hardly ever does.
        match script.is_timed() && sought.verdict != Verdict::TimeLimit {
            true => runs.take(4).flatten().nth(1),
            false => runs.next()?,
        }
    }
}
