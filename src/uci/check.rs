//! An engine as the subject of a campaign.
//!
//! Each batch has a process of its own. So what fails is all that the process was sent, up to the
//! search that went wrong, and only that last search is judged when it is run again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{
    Asker, Judged, Launcher, Limit, NEEDED_ROUNDS, Prelude, ROUND, Retry, Script, Seat,
    THOROUGH_DEPTH,
};
use crate::campaign::{Coverage, Examined, Lane, Probe, Rerun, Sought, Subject, Suspect};
use crate::core::{Budget, Discrepancy, Reason, Verdict, locked};

/// The cases that a pass needs, over all shards.
pub const NEEDED_CASES: u64 = NEEDED_ROUNDS * ROUND;
/// So many cases have over 300 searches.
const LONG_BATCH: u64 = 7 * ROUND;
/// Once there can be no pass, findings are sought in those cases only until the run is this old.
const SEEKING_TIME: Duration = Duration::from_secs(40);
/// Where a stall is already known, it is waited for only this part of the time.
const BRIEF: u32 = 8;

const UNANSWERED: &str = "not answered, and could not be stopped";

pub struct EngineCheck<'a> {
    launcher: &'a Launcher,
    asker: Asker,
    /// Whether each case is a whole transcript, and so needs a fresh process.
    pub is_replay: bool,
    /// The cases that this run must cover.
    needed: u64,
    /// Is told of each case that is done.
    progress: &'a (dyn Fn() + Sync),
    reported: Mutex<Vec<Verdict>>,
    has_doubt: AtomicBool,
    begun: Instant,
}

impl<'a> EngineCheck<'a> {
    pub fn new(
        launcher: &'a Launcher,
        asker: Asker,
        needed: u64,
        progress: &'a (dyn Fn() + Sync),
    ) -> Self {
        let (reported, has_doubt, is_replay) = Default::default();
        Self {
            launcher,
            asker,
            needed,
            progress,
            reported,
            has_doubt,
            is_replay,
            begun: Instant::now(),
        }
    }

    /// From now on, failures of this kind are only counted.
    pub fn settle(&self, verdict: Verdict) {
        locked(&self.reported).push(verdict);
    }

    /// There will be no pass, since a failure could not be confirmed.
    pub fn doubt(&self) {
        self.has_doubt.store(true, Relaxed);
    }

    fn deserves_overtime(&self) -> bool {
        let may_pass = locked(&self.reported).is_empty() && !self.has_doubt.load(Relaxed);
        may_pass || self.begun.elapsed() < SEEKING_TIME
    }

    fn retry(&self, verdict: Verdict, is_known_to_stall: bool) -> Retry<'_> {
        Retry { launcher: self.launcher, asker: self.asker(is_known_to_stall), verdict }
    }

    /// A stall that is already confirmed need not be waited out.
    fn asker(&self, is_known_to_stall: bool) -> Asker {
        let patience = self.asker.patience / if is_known_to_stall { BRIEF } else { 1 };
        Asker { patience, ..self.asker }
    }

    /// Sends one case, and adds what comes of it to a batch's result.
    fn send(
        &self,
        seat: &mut Seat,
        place: usize,
        case: &Script,
        examined: &mut Examined<Script>,
    ) -> Result<(), Reason> {
        let Examined { coverage, suspects, unsettled, .. } = examined;
        let asker = self.asker(self.is_known(Verdict::TimeLimit));
        let (mut is_whole, mut deepest, mut longest) = (true, 0, 0);
        for search in &case.0 {
            let before = seat.searches();
            let judged = asker.ask(seat, search, coverage)?;
            let suspect =
                |failure| Suspect::alone(place, Script(seat.sent[..=before].to_vec()), failure);
            let depth = if let Limit::Depth(depth) = search.limit { depth } else { 0 };
            // A pass can do without the deeper searches.
            let is_needed = depth <= THOROUGH_DEPTH || self.is_replay;
            longest = longest.max(search.root.moves.len() as u64);
            match judged {
                Judged::Open(failure) => {
                    coverage.note(UNANSWERED);
                    is_whole = false;
                    if is_needed && !self.is_known(failure.verdict) {
                        *unsettled = Some(suspect(failure));
                    }
                }
                Judged::Known { failures, was_too_slow } => {
                    is_whole &= !(was_too_slow && is_needed);
                    deepest = deepest.max(if was_too_slow { 0 } else { depth });
                    failures
                        .iter()
                        .for_each(|it| coverage.note(&format!("failed: {}", it.verdict)));
                    suspects.extend(
                        failures.into_iter().filter(|it| !self.is_known(it.verdict)).map(suspect),
                    );
                }
            }
        }
        match is_whole {
            true => coverage.compare(&[("depth", deepest), ("half-moves", longest)], false),
            false => coverage.skipped += 1,
        }
        Ok(())
    }
}

impl Subject<Script> for EngineCheck<'_> {
    fn check(
        &self,
        input: &[Script],
        coverage: &mut Coverage,
        budget: Budget,
    ) -> Result<(), Discrepancy> {
        let mut examined = self.examine(input.to_vec(), budget, &|| false);
        coverage.absorb(examined.coverage);
        examined.suspects.pop().map_or(Ok(()), |suspect| Err(suspect.failure))
    }

    fn is_short(&self, so_far: &Coverage) -> bool {
        so_far.compared < self.needed && self.deserves_overtime()
    }

    fn is_known(&self, verdict: Verdict) -> bool {
        locked(&self.reported).contains(&verdict)
    }

    /// Short batches share the cases of a pass among the jobs. Long ones show the faults that take
    /// hundreds of searches.
    fn batch_size(&self, _: Lane, done: u64) -> u64 {
        match done {
            _ if self.is_replay => 1,
            _ if (1..2 * NEEDED_CASES).contains(&done) => ROUND,
            _ => LONG_BATCH,
        }
    }

    fn examine(
        &self,
        cases: Vec<Script>,
        budget: Budget,
        can_wait: &dyn Fn() -> bool,
    ) -> Examined<Script> {
        let (mut examined, mut seat) = (Examined::default(), Seat::new(self.launcher));
        let deserved_overtime = self.deserves_overtime();
        for (place, case) in cases.iter().enumerate() {
            // The budget may include overtime that is no longer due. The campaign gives the rest a new one.
            let is_stale = deserved_overtime && !self.deserves_overtime();
            if budget.check().is_err() || is_stale || can_wait() {
                return Examined { resume: Some(place), ..examined };
            }
            match self.send(&mut seat, place, case, &mut examined) {
                Ok(()) => (self.progress)(),
                Err(Reason::Interrupted) => return Examined { resume: Some(place), ..examined },
                Err(why) => return Examined { halt: Some(why), ..examined },
            }
            if !examined.suspects.is_empty() || examined.unsettled.is_some() {
                return Examined {
                    resume: Some(place + 1).filter(|&next| next < cases.len()),
                    ..examined
                };
            }
        }
        examined
    }

    /// The last search, the last two, and then the last game.
    fn parts(&self, suspect: &Suspect<Script>, _: Budget) -> Vec<Vec<Script>> {
        let searches = &suspect.input[0].0;
        let game = searches.iter().rev().position(|search| search.prelude == Prelude::NewGame);
        let mut lengths = vec![1, 2, game.map_or(2, |before| before + 1).max(2)];
        lengths.dedup();
        lengths.retain(|&length| length < searches.len());
        let last = |length: usize| vec![Script(searches[searches.len() - length..].to_vec())];
        lengths.into_iter().map(last).collect()
    }

    /// A wrong answer that does not come again was still given, so it is left open and not passed.
    fn rerun(
        &self,
        input: &[Script],
        first: &Discrepancy,
        _: Duration,
        _: Budget,
    ) -> Rerun<Discrepancy> {
        match self.retry(first.verdict, false).fresh_runs(&input[0]).find_map(Result::transpose) {
            Some(Ok(failure)) => Rerun::Failed(failure),
            None if first.verdict == Verdict::TimeLimit => Rerun::Passed,
            _ => Rerun::Stopped,
        }
    }

    fn probe<'b>(
        &'b self,
        sought: Sought<'b>,
    ) -> Box<dyn Probe<Script, Failure = Discrepancy> + 'b> {
        Box::new(self.retry(sought.verdict, sought.verdict == Verdict::TimeLimit).probe(sought))
    }

    fn review(&self, input: &[Script], failure: Discrepancy, _: bool, _: Budget) -> Discrepancy {
        let script = &input[0];
        let retry = self.retry(failure.verdict, failure.verdict == Verdict::TimeLimit);
        let runs = Vec::from_iter(retry.fresh_runs(script).map_while(Result::ok));
        match (runs.iter().flatten().count(), runs.len()) {
            (failed, all) if failed == all && !script.is_timed() || all == 0 => failure,
            (failed, all) => failure.noting(format!(
                "it may depend on timing. It was confirmed on a fresh process, and then failed in {failed} of {all} more"
            )),
        }
    }
}
