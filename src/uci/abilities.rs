//! Finds out which limits an engine has, and how fast it is, by a few ordinary searches.

use std::time::Duration;

use super::{Answer, Limit, Lost, Root, Search, Seat, THOROUGH_DEPTH, position};
use crate::core::{Reason, listed};

/// An opening that no book has, in which nothing can be taken.
const TRIAL: &str = "startpos moves a2a3 h7h6 b1c3 g8f6 h2h3 a7a6";
/// A limit is left out if an ordinary search with it takes longer than this twice, and longer than
/// four times one on a clock.
const TRIAL_TIME: Duration = Duration::from_millis(1500);
/// `stop` works if the answer comes sooner after the first of these waits than after the second.
const WAITS: [Duration; 2] = [Duration::from_millis(50), Duration::from_millis(350)];
/// No search is deeper than the first that takes this long, or than this.
const DEEP_TIME: Duration = Duration::from_millis(40);
pub(super) const DEEPEST: u64 = 12;
/// An answer may take this long, or so many times as long as the slowest trial.
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_FACTOR: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// The greatest depth to ask for, if it has `go depth`.
    pub depth: Option<u64>,
    pub has_nodes: bool,
    pub has_move_time: bool,
    /// Whether it answers `go infinite` and `stop`, and whether the `stop` is why.
    pub has_infinite: bool,
    pub can_stop: bool,
    pub prints_depths: bool,
    /// How long an answer may take, beyond the time that its search gives.
    pub patience: Duration,
}

type Trial = Result<Answer, Lost>;

pub(super) fn ordinary(limit: Limit) -> Search {
    Search::new(position(TRIAL), limit)
}

fn stopped(wait: Duration) -> Search {
    Search { stop_after: Some(wait), ..ordinary(Limit::Infinite) }
}

impl Abilities {
    /// With a sentence on each thing that is left out. Every engine must play on a clock.
    pub fn of(seat: &mut Seat) -> Result<(Self, Vec<String>), Reason> {
        let timeout = seat.launcher.timeout;
        let on_a_clock =
            seat.search(&ordinary(Limit::clock(1000)), timeout.unwrap_or(PATIENCE * 2))?;
        let time = on_a_clock.as_ref().map_or(TRIAL_TIME, |answer| TRIAL_TIME.max(answer.time * 4));
        let trials = [
            ("`go depth`", trial(seat, &ordinary(Limit::Depth(THOROUGH_DEPTH)), time * 2)?),
            ("`go nodes`", trial(seat, &ordinary(Limit::Nodes(1000)), time)?),
            ("`go movetime`", trial(seat, &ordinary(Limit::MoveTime(50)), time)?),
            ("`go infinite` with `stop`", trial(seat, &stopped(WAITS[0]), time)?),
        ];
        let [has_depth, has_nodes, has_move_time, has_infinite] =
            trials.each_ref().map(|(_, trial)| lack(trial).is_none());
        let can_stop = trials[3].1.is_ok() && stop_works(seat, time)?;
        let answers = || trials.iter().map(|(_, trial)| trial).chain([&on_a_clock]).flatten();
        let slowest = answers().map(|answer| answer.time).max().unwrap_or_default();
        let abilities = Self {
            depth: has_depth.then(|| deepest(seat, can_stop)).transpose()?,
            has_nodes,
            has_move_time,
            has_infinite,
            can_stop,
            prints_depths: trials[0].1.as_ref().is_ok_and(|answer| answer.depth > 0),
            patience: timeout.unwrap_or(PATIENCE.max(slowest * PATIENCE_FACTOR)),
        };
        let left_out = |(limit, trial): &(&str, Trial)| {
            Some(format!("{limit} is left out: in a trial it {}", lack(trial)?.blame().1))
        };
        let mut unprinted = Vec::from_iter(
            answers().all(|it| it.score.is_none()).then(|| "exact score".to_owned()),
        );
        unprinted.extend(answers().all(|it| it.lines == 0).then(|| "line".to_owned()));
        let unprinted = (!unprinted.is_empty())
            .then(|| format!("in the trials it printed no {} to check", listed(&unprinted, "or")));
        Ok((abilities, trials.iter().filter_map(left_out).chain(unprinted).collect()))
    }

    pub fn has(&self, limit: Limit) -> bool {
        match limit {
            Limit::Depth(_) => self.depth.is_some(),
            Limit::Nodes(_) => self.has_nodes,
            Limit::MoveTime(_) => self.has_move_time,
            Limit::Infinite => self.has_infinite,
            Limit::Clock(_) => true,
        }
    }
}

/// It gets a second try, since one pause of the machine shows nothing.
fn trial(seat: &mut Seat, search: &Search, time: Duration) -> Result<Trial, Reason> {
    let first = seat.search(search, time)?;
    if lack(&first).is_some() { seat.search(search, time) } else { Ok(first) }
}

/// What shows that it lacks the limit of a trial. A failure before the search does not, nor a crash
/// once the search is under way. Those are for the check to find.
fn lack(trial: &Trial) -> Option<&Lost> {
    let is_under_way = |lost: &Lost| lost.was_stopped || lost.has_told_of_a_depth();
    trial
        .as_ref()
        .err()
        .filter(|lost| lost.was_searching() && (lost.is_stall() || !is_under_way(lost)))
}

/// An engine with no `stop` may end an endless search by itself.
fn stop_works(seat: &mut Seat, time: Duration) -> Result<bool, Reason> {
    let mut time =
        |wait| Ok::<_, Reason>(seat.search(&stopped(wait), time)?.ok().map(|it| it.time));
    let [sooner, later] = WAITS;
    // The longer goes last, so that a warm table cannot pass for a `stop`.
    let times = [time(sooner)?, time(sooner)?, time(later)?];
    // It has answered such a search before. So it has `stop`, and a fault.
    let [Some(first), Some(second), Some(long)] = times else { return Ok(true) };
    Ok(long >= later && first.min(second) + (later - sooner) / 2 < long)
}

/// With no `stop` to end a search that has grown too long, it stays one move shallower.
fn deepest(seat: &mut Seat, can_stop: bool) -> Result<u64, Reason> {
    // A second opinion needs another position, since the engine may remember the first.
    let [usual, other] = [position(TRIAL), position(TRIAL).mirrored()];
    for depth in THOROUGH_DEPTH..DEEPEST {
        let mut quick_answer = |root: &Root| {
            let result = seat.search(&Search::new(root.clone(), Limit::Depth(depth)), TRIAL_TIME);
            result.map(|result| result.ok().filter(|answer| answer.time < DEEP_TIME))
        };
        let last =
            match quick_answer(&usual)?.map_or_else(|| quick_answer(&other), |it| Ok(Some(it)))? {
                // It goes no deeper than that.
                Some(answer) if (1..depth - 1).contains(&answer.depth) => answer.depth,
                Some(_) => continue,
                None => depth - u64::from(!can_stop),
            };
        return Ok(last.max(THOROUGH_DEPTH));
    }
    Ok(DEEPEST)
}
