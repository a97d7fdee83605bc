//! Whether a player that broke no law was tested enough to pass. If not, it has no verdict.

use std::time::Duration;

use super::{Arena, Exam, NEEDED, Seen};
use crate::campaign::{End, Summary};
use crate::core::{Reason, counted, grouped};
use crate::draw::Setup;
use crate::judge::{Passed, SKIP_ONE_IN, Tally, span};

/// A pass needs this many wins taken and losses stopped, where most moves would not have.
const FEWEST_KEPT: u32 = 10;
/// A check stops once it would need this many times the time that it has.
const HOPELESS: f64 = 1.5;
/// A check that has run this long tells how far it has got.
const LONG: Duration = Duration::from_secs(10);

impl<R: Arena> Exam<'_, R> {
    /// Says how far it has got, and fails once the overtime is seen to be too short.
    pub(super) fn go_on(&self, compared: u64) -> Result<(), Reason> {
        let (run, elapsed) = (&self.referee.setup.options.run, self.begun.elapsed());
        let lacking = self.needed().saturating_sub(compared);
        if elapsed < LONG || lacking == 0 {
            return Ok(());
        }
        let rest = elapsed.mul_f64(lacking as f64 / compared.max(1) as f64);
        (self.progress)(&format!(
            "{compared} moves are right. A pass needs {lacking} more, in about {}",
            span(rest)
        ));
        let most = run.time.filter(|_| !run.overtime.is_zero()).map(|time| time + run.overtime);
        // The first few may be far slower than the rest.
        let is_hopeless = most.is_some_and(|most| {
            compared >= FEWEST_KEPT.into() && elapsed + rest > most.mul_f64(HOPELESS)
        });
        if is_hopeless { Err(self.out_of_time(compared)) } else { Ok(()) }
    }

    fn out_of_time(&self, compared: u64) -> Reason {
        let cases = self.referee.setup.dialect().setting("cases", NEEDED);
        Reason::TooLittle(format!(
            "there was time for only {}, and a pass needs {}. No move so far is wrong. Give `{cases}` and no time, which runs until it has tried them all",
            counted(compared as usize, "position", "positions"),
            self.needed()
        ))
    }

    /// What a run with no finding has reached, or why that is too little.
    pub(super) fn passed(&self, Summary { coverage, end }: &Summary) -> Result<Passed, Reason> {
        let (Setup { rules, options }, seen) = (self.referee.setup, self.seen.borrow());
        match end {
            End::Interrupted => return Err(Reason::Interrupted),
            End::Halted(reason @ Reason::Unable(_)) if !seen.is_spent => return Err(reason.clone()),
            _ => self.doubts(&seen).map_or(Ok(()), Err)?,
        }
        let (tally, depth, dialect) =
            (seen.tally, self.referee.depth, self.referee.setup.dialect());
        let is_whole = seen.is_spent && rules.is_tiny();
        let is_late = matches!(end, End::Time | End::Halted(Reason::TooLittle(_)));
        if is_late && coverage.compared < self.needed() {
            return Err(self.out_of_time(coverage.compared));
        } else if coverage.skipped * SKIP_ONE_IN > coverage.compared {
            return Err(Reason::TooLittle(format!(
                "{} too large to judge. Lower {}",
                counted(coverage.skipped as usize, "position was", "positions were"),
                dialect.option("depth")
            )));
        } else if coverage.compared == 0 || (options.replay.is_none() && tally.kept() < FEWEST_KEPT)
        {
            return Err(Reason::TooLittle(format!(
                "only {} had a win to take or a loss to stop where most moves would not do, and a pass needs {FEWEST_KEPT}. Raise {} or {}",
                counted(tally.kept() as usize, "position", "positions"),
                dialect.option("cases"),
                dialect.option("depth")
            )));
        } else if tally.deepest() + 1 < depth && self.supply.borrow().longest > depth as usize {
            return Err(Reason::TooLittle(format!(
                "no position was asked that takes more than {0} moves to see through, so a depth of {depth} was not tested. Give `{1}`, or more {2}",
                tally.deepest(),
                dialect.setting("depth", tally.deepest()),
                dialect.option("cases")
            )));
        }
        let tally = Tally {
            is_of_player: true,
            is_whole,
            is_cut_short: options.depth > Some(depth) && !is_whole,
            was_once_wrong: seen.unrepeated.count > 0,
            ..tally
        };
        Ok(Passed {
            skipped: coverage.skipped,
            depth: Some(depth),
            at_full_depth: coverage.compared,
            earliest: seen.earliest,
            slow_wins: seen.slow_wins,
            has_stalled: self.referee.has_stalled.get(),
            laws: Some(tally),
            ..Passed::of(coverage.compared)
        })
    }

    fn doubts(&self, Seen { unproved, unrepeated, .. }: &Seen) -> Option<Reason> {
        let fastest = self.referee.setup.dialect().switch("fastest");
        let why = if unproved.count > 0 {
            format!(
                "it passed up a win or allowed a loss in {}, but it may see further than could be searched here, and so be right. If it does not, {fastest} makes this a finding. The first is\n{}",
                counted(unproved.count as usize, "position", "positions"),
                unproved.example
            )
        } else if unrepeated.count > 1 {
            format!(
                "{} of its moves were wrong, and each time it was right when it was asked again. Either it fails now and then, or it is on a clock and the machine is busy. The first is\n{}",
                grouped(unrepeated.count),
                unrepeated.example
            )
        } else {
            return None;
        };
        Some(Reason::Unable(why))
    }
}
