//! Asks an engine for one search, and decides what the result shows.

use std::time::Duration;

use super::{
    Abilities, Answer, DEEPEST, Laws, Limit, Lost, Prelude, Search, Seat, mating_moves, move_of,
};
use crate::campaign::Coverage;
use crate::core::{Discrepancy, Reason, Topic, Verdict};

/// After a missed mate it is asked ever deeper, until a search takes this long. If it has no
/// `go depth`, it gets a clock of so many milliseconds.
const DEEPENING_TIME: Duration = Duration::from_millis(100);
const AMPLE_CLOCK: u64 = 60_000;

const SEARCHES: &str = "searches in all";
const MATE_LATER: &str = "mate in one is taken, but deeper";
const TOO_SLOW: &str = "stopped before its depth";

#[derive(Clone, Copy)]
pub struct Asker {
    pub abilities: Abilities,
    pub laws: Laws,
    /// How long an answer may take, beyond the time that its search gives.
    pub patience: Duration,
}

pub enum Judged {
    /// All that is wrong, and whether it had to be stopped before the depth that was asked for.
    Known { failures: Vec<Discrepancy>, was_too_slow: bool },
    /// It did not answer, but had promised no time, and could not be stopped. It may only be slow.
    Open(Discrepancy),
}

impl Asker {
    pub fn ask(
        &self,
        seat: &mut Seat,
        search: &Search,
        coverage: &mut Coverage,
    ) -> Result<Judged, Reason> {
        let result = seat.search(search, self.patience)?;
        coverage.note(SEARCHES);
        let answer = match result {
            Ok(answer) => answer,
            Err(lost) if self.may_be_slow(search, &lost) => {
                let (_, deed) = lost.blame();
                let actual =
                    format!("{deed}. With no `stop` to end it, a long search looks like a hang");
                return Ok(Judged::Open(Discrepancy { actual: actual.into(), ..no_answer(&lost) }));
            }
            Err(lost) => {
                return Ok(Judged::Known { failures: vec![no_answer(&lost)], was_too_slow: false });
            }
        };
        let was_too_slow = matches!(search.limit, Limit::Depth(_)) && answer.was_stopped;
        if was_too_slow {
            coverage.note(TOO_SLOW);
        }
        let mut failures = self.laws.judge(search, &answer, coverage);
        let missed = failures.iter().position(|it| it.verdict == Verdict::MissedMate);
        if let Some(place) = missed
            && self.finds_mate_later(seat, search, &answer)?
        {
            failures.remove(place);
            coverage.note(MATE_LATER);
        }
        Ok(Judged::Known { failures, was_too_slow })
    }

    fn may_be_slow(&self, search: &Search, lost: &Lost) -> bool {
        let promises_no_time = matches!(search.limit, Limit::Depth(_) | Limit::Infinite);
        let ignored_stop = lost.was_stopped && self.abilities.can_stop;
        lost.is_stall() && lost.was_searching() && promises_no_time && !ignored_stop
    }

    /// Whether a mate in one that it missed was only pruned, and is taken once it looks deeper.
    /// That is no excuse if it had announced the mate, or had not searched at all.
    fn finds_mate_later(
        &self,
        seat: &mut Seat,
        search: &Search,
        missed: &Answer,
    ) -> Result<bool, Reason> {
        let limits = match search.limit {
            _ if missed.saw_mate.is_some() => Vec::new(),
            Limit::Depth(_) if missed.depth == 0 && self.abilities.prints_depths => Vec::new(),
            Limit::Depth(depth) => (depth + 1..=DEEPEST).map(Limit::Depth).collect(),
            _ => vec![Limit::clock(AMPLE_CLOCK)],
        };
        let mates = mating_moves(&search.root.board());
        for limit in limits {
            let again = Search { prelude: Prelude::Ready, limit, ..search.clone() };
            let Ok(answer) = seat.search(&again, self.abilities.patience)? else { break };
            if move_of(&answer.best.value).is_some_and(|mv| mates.contains(&mv)) {
                return Ok(true);
            } else if answer.time > DEEPENING_TIME || (1..=missed.depth).contains(&answer.depth) {
                break;
            }
        }
        Ok(false)
    }
}

pub(super) fn no_answer(lost: &Lost) -> Discrepancy {
    let (verdict, deed) = lost.blame();
    let mut failure = Discrepancy::new(verdict, "an answer", deed);
    failure.add(Topic::Printed, &lost.last_lines);
    failure.noting(&lost.stderr)
}
