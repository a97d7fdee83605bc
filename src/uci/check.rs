//! An engine as the subject of a campaign.
//!
//! Each batch has a process of its own. So what fails is all that the process was sent, up to the
//! search that went wrong, and only that last search is judged when it is run again.

use std::cell::RefCell;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::{
    Abilities, Answer, DEEPEST, Launcher, Laws, Limit, Lost, NEEDED_ROUNDS, Prelude, ROUND, Script,
    Search, Seat, THOROUGH_DEPTH, Transcript, mating_moves, move_of,
};
use crate::boards::Board;
use crate::campaign::{Coverage, Examined, Lane, Probe, Rerun, Sought, Subject, Suspect};
use crate::core::{Budget, Discrepancy, Finding, Reason, Topic, Verdict, locked};

/// The cases that a pass needs, over all shards.
pub const NEEDED_CASES: u64 = NEEDED_ROUNDS * ROUND;
/// Once there is a finding, the other kinds are sought in those cases only until the run is this old.
const SEEKING_TIME: Duration = Duration::from_secs(40);
/// To see a failure again, or to tell how often it fails, a script is run up to so many times
/// within this time. One that is timed is run more often.
const TRIES: usize = 3;
const TIMED_TRIES: usize = 50;
const TRYING_TIME: Duration = Duration::from_secs(3);
/// Where a stall is already known, it is waited for only this part of the time.
const BRIEF: u32 = 8;

/// After a missed mate it is asked ever deeper, until a search takes this long. If it has no
/// `go depth`, it gets a clock of so many milliseconds.
const DEEPENING_TIME: Duration = Duration::from_millis(100);
const AMPLE_CLOCK: u64 = 20_000;

const MATE_LATER: &str = "mate in one is taken, but deeper";
const SEARCHES: &str = "searches in all";
const NOT_SO_DEEP: &str = "ended before a greater depth";
const TOO_SLOW: &str = "too slow for the depth that a pass needs";

pub struct EngineCheck<'a> {
    launcher: &'a Launcher,
    abilities: Abilities,
    laws: Laws,
    /// Whether each case is a whole transcript, and so needs a fresh process.
    pub is_replay: bool,
    /// The cases that this run must cover.
    needed: u64,
    /// Is told of each case that is done.
    progress: &'a (dyn Fn() + Sync),
    reported: Mutex<Vec<Verdict>>,
    begun: Instant,
}

impl<'a> EngineCheck<'a> {
    pub fn new(
        launcher: &'a Launcher,
        abilities: Abilities,
        needed: u64,
        progress: &'a (dyn Fn() + Sync),
    ) -> Self {
        let reported = Mutex::default();
        let (laws, begun) = (abilities.laws(launcher), Instant::now());
        Self { launcher, abilities, laws, needed, progress, reported, begun, is_replay: false }
    }

    /// From now on, failures of this kind are only counted.
    pub fn settle(&self, verdict: Verdict) {
        locked(&self.reported).push(verdict);
    }

    /// All that is wrong with one search.
    fn judge(
        &self,
        seat: &mut Seat,
        search: &Search,
        patience: Duration,
        coverage: &mut Coverage,
    ) -> Result<Vec<Discrepancy>, Reason> {
        let result = seat.search(search, patience)?;
        let to_a_depth = matches!(search.limit, Limit::Depth(_));
        let slow = if matches!(search.limit, Limit::Depth(..=THOROUGH_DEPTH)) {
            TOO_SLOW
        } else {
            NOT_SO_DEEP
        };
        coverage.note(SEARCHES);
        Ok(match result {
            Ok(answer) => {
                if to_a_depth && answer.was_stopped {
                    coverage.note(slow);
                }
                let mut failures = self.laws.judge(search, &answer, coverage);
                let missed = failures.iter().position(|it| it.verdict == Verdict::MissedMate);
                if let Some(place) = missed
                    && self.finds_mate_later(seat, search, &answer)?
                {
                    failures.remove(place);
                    coverage.note(MATE_LATER);
                }
                failures
            }
            // A depth promises no time. Only a `stop` that goes unanswered tells a hang from a long search.
            Err(lost)
                if to_a_depth
                    && search.stop_after.is_none()
                    && lost.is_stall()
                    && lost.awaited == "bestmove" =>
            {
                coverage.note(slow);
                Vec::new()
            }
            Err(lost) => vec![no_answer(&lost)],
        })
    }

    /// Whether a mate in one that it missed was only pruned, and is taken once it looks deeper.
    /// That is no excuse if it had announced the mate, or had not searched at all.
    fn finds_mate_later(
        &self,
        seat: &mut Seat,
        search: &Search,
        missed: &Answer,
    ) -> Result<bool, Reason> {
        if missed.saw_mate.is_some() || missed.depth == 0 && self.abilities.prints_scores {
            return Ok(false);
        }
        let mates = mating_moves(&search.root.board());
        let limits = match search.limit {
            Limit::Depth(depth) => Vec::from_iter((depth + 1..=DEEPEST).map(Limit::Depth)),
            _ => vec![Limit::clock(AMPLE_CLOCK)],
        };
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

    /// How the last search of a script fails, if it does with this verdict.
    fn failure(
        &self,
        seat: &mut Seat,
        Script(searches): &Script,
        verdict: Verdict,
        patience: Duration,
    ) -> Result<Option<Discrepancy>, Reason> {
        let Some((last, earlier)) = searches.split_last() else { return Ok(None) };
        for search in earlier {
            if seat.search(search, patience)?.is_err() {
                return Ok(None);
            }
        }
        let failures = self.judge(seat, last, patience, &mut Coverage::default())?;
        Ok(failures.into_iter().find(|failure| failure.verdict == verdict))
    }

    /// What comes of runs of a script on fresh processes. After the first, none begins past the time.
    fn fresh_runs(
        &self,
        script: &Script,
        verdict: Verdict,
        patience: Duration,
    ) -> impl Iterator<Item = Result<Option<Discrepancy>, Reason>> {
        let (begun, tries) = (Instant::now(), if script.is_timed() { TIMED_TRIES } else { TRIES });
        let in_time = (0..tries).take_while(move |&run| run == 0 || begun.elapsed() < TRYING_TIME);
        in_time.map(move |_| self.failure(&mut Seat::new(self.launcher), script, verdict, patience))
    }

    /// A stall that is already confirmed need not be waited out.
    fn patience(&self, is_known_to_stall: bool) -> Duration {
        self.abilities.patience / if is_known_to_stall { BRIEF } else { 1 }
    }
}

pub(super) fn no_answer(lost: &Lost) -> Discrepancy {
    let (verdict, deed) = lost.blame();
    let mut failure = Discrepancy::new(verdict, "an answer", format!("it {deed}"));
    failure.add(Topic::Printed, &lost.last_lines);
    failure.noting(&lost.stderr)
}

/// A failure of the last search of a script. It is not yet saved anywhere.
pub fn engine_finding(
    launcher: &Launcher,
    script: &Script,
    failure: &Discrepancy,
    case: u64,
) -> Finding {
    let transcript = Transcript { settings: launcher.settings.clone(), script: script.clone() };
    let (mut finding, root) = (Finding::new(failure.clone(), case), &script.last().root);
    (finding.input, finding.drawing) = (transcript.text(), root.board().drawing());
    let length = root.to_string().len();
    let remarks = [
        (
            script.0.len() > 1,
            "when you paste it, wait for each `bestmove`. The last one goes wrong".to_owned(),
        ),
        (
            root.occurrences() > 1,
            format!("this board has stood {} times in the game", root.occurrences()),
        ),
        (
            root.moves.len() >= 100,
            format!("the last `position` has {} moves, in {length} characters", root.moves.len()),
        ),
    ];
    finding.failure.add(Topic::Commands, finding.input.trim_end());
    remarks.into_iter().filter(|it| it.0).for_each(|it| finding.failure.add(Topic::Remark, it.1));
    finding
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
        so_far.compared < self.needed
            && (locked(&self.reported).is_empty() || self.begun.elapsed() < SEEKING_TIME)
    }

    fn is_known(&self, verdict: Verdict) -> bool {
        locked(&self.reported).contains(&verdict)
    }

    /// Later batches are longer, for the faults that show only after hundreds of searches.
    fn batch_size(&self, _: Lane, done: u64) -> u64 {
        match done {
            _ if self.is_replay => 1,
            _ if done < 2 * NEEDED_CASES => ROUND,
            _ => 10 * ROUND,
        }
    }

    fn examine(
        &self,
        cases: Vec<Script>,
        budget: Budget,
        can_wait: &dyn Fn() -> bool,
    ) -> Examined<Script> {
        let (mut examined, mut seat) = (Examined::default(), Seat::new(self.launcher));
        let patience = self.patience(self.is_known(Verdict::TimeLimit));
        for (place, Script(searches)) in cases.iter().enumerate() {
            if budget.check().is_err() || can_wait() {
                return Examined { resume: Some(place), ..examined };
            }
            let mut covered = Coverage::default();
            for search in searches {
                let before = seat.searches();
                let failures = match self.judge(&mut seat, search, patience, &mut covered) {
                    Ok(failures) => failures,
                    Err(Reason::Interrupted) => {
                        return Examined { resume: Some(place), ..examined };
                    }
                    Err(why) => return Examined { halt: Some(why), ..examined },
                };
                for failure in failures {
                    covered.note(&format!("failed: {}", failure.verdict));
                    if !self.is_known(failure.verdict) {
                        examined.suspects.push(Suspect::alone(
                            place,
                            Script(seat.sent[..=before].to_vec()),
                            failure,
                        ));
                    }
                }
            }
            count(searches, &mut covered);
            examined.coverage.absorb(covered);
            (self.progress)();
            if !examined.suspects.is_empty() {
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
        match self
            .fresh_runs(&input[0], first.verdict, self.patience(false))
            .find_map(Result::transpose)
        {
            Some(Ok(failure)) => Rerun::Failed(failure),
            None if first.verdict == Verdict::TimeLimit => Rerun::Passed,
            _ => Rerun::Stopped,
        }
    }

    fn probe<'b>(
        &'b self,
        sought: Sought<'b>,
    ) -> Box<dyn Probe<Script, Failure = Discrepancy> + 'b> {
        Box::new(Shrinking { check: self, sought, seat: RefCell::new(Seat::new(self.launcher)) })
    }

    fn review(&self, input: &[Script], failure: Discrepancy, _: bool, _: Budget) -> Discrepancy {
        let script = &input[0];
        let patience = self.patience(failure.verdict == Verdict::TimeLimit);
        let runs = self.fresh_runs(script, failure.verdict, patience).map_while(Result::ok);
        let runs = Vec::from_iter(runs);
        match (runs.iter().flatten().count(), runs.len()) {
            (failed, all) if failed == all && !script.is_timed() || all == 0 => failure,
            (failed, all) => failure.noting(format!(
                "it may depend on timing. It was confirmed on a fresh process, and then failed in {failed} of {all} more"
            )),
        }
    }
}

/// Counts a case, unless a search in it did not get as deep as a pass needs.
fn count(searches: &[Search], covered: &mut Coverage) {
    let depth = |search: &Search| if let Limit::Depth(depth) = search.limit { depth } else { 0 };
    let most = |measure: &dyn Fn(&Search) -> u64| searches.iter().map(measure).max().unwrap_or(0);
    match covered.checks.contains_key(TOO_SLOW) {
        true => covered.skipped += 1,
        false => covered.compare(
            &[("depth", most(&depth)), ("half-moves", most(&|it| it.root.moves.len() as u64))],
            false,
        ),
    }
}

/// Tries smaller scripts. To start a process takes longer than most searches. So unless it must be
/// careful, it keeps one, and starts a new game for each script.
struct Shrinking<'a> {
    check: &'a EngineCheck<'a>,
    sought: Sought<'a>,
    seat: RefCell<Seat<'a>>,
}

impl Probe<Script> for Shrinking<'_> {
    type Failure = Discrepancy;

    fn failure(&self, input: &[Script]) -> Option<Discrepancy> {
        let (Self { check, sought, .. }, mut script) = (self, input[0].clone());
        if !script.0.iter().all(|search| check.abilities.has(search.limit)) {
            return None;
        } else if !sought.is_careful {
            script.0[0].prelude = Prelude::NewGame;
        }
        let patience = check.patience(sought.verdict == Verdict::TimeLimit);
        let run = || {
            sought.budget.check().ok()?;
            let seat = &mut *self.seat.borrow_mut();
            if sought.is_careful {
                *seat = Seat::new(check.launcher);
            }
            check.failure(seat, &script, sought.verdict, patience).ok()?
        };
        // A timed script must fail twice, or shrinking would drift to one that hardly ever does.
        let (needed, tries) =
            if script.is_timed() && sought.verdict != Verdict::TimeLimit { (2, 4) } else { (1, 1) };
        std::iter::repeat_with(run).take(tries).flatten().nth(needed - 1)
    }
}
