//! Finds out which limits an engine has, and how fast it is, by a few ordinary searches.

use std::time::Duration;

use super::{Launcher, Laws, Limit, Lost, Root, Search, Seat, Setting, THOROUGH_DEPTH, root_of};
use crate::core::{Reason, listed};

/// An opening that no book has, in which nothing can be taken.
const TRIAL: &str = "startpos moves a2a3 h7h6 b1c3 g8f6 h2h3 a7a6";
/// A limit is left out if an ordinary search with it takes longer than this twice, and longer than
/// four times one on a clock.
const TRIAL_TIME: Duration = Duration::from_millis(1500);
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
    pub can_stop: bool,
    pub prints_scores: bool,
    pub prints_lines: bool,
    /// How long an answer may take, beyond the time that its search gives.
    pub patience: Duration,
}

pub(super) fn position(words: &str) -> Root {
    root_of(&Vec::from_iter(words.split(' '))).expect("a test reads each position")
}

pub(super) fn ordinary(limit: Limit) -> Search {
    Search::new(position(TRIAL), limit)
}

impl Abilities {
    /// Every engine must play on a clock, so that alone is not tried before it is checked.
    pub fn of(seat: &mut Seat) -> Result<Self, Reason> {
        let timeout = seat.launcher.timeout;
        let on_a_clock =
            seat.search(&ordinary(Limit::clock(1000)), timeout.unwrap_or(PATIENCE * 2))?;
        let time = on_a_clock.as_ref().map_or(TRIAL_TIME, |answer| TRIAL_TIME.max(answer.time * 4));
        let stopped =
            Search { stop_after: Some(Duration::from_millis(50)), ..ordinary(Limit::Infinite) };
        // One pause of the machine shows nothing.
        let mut trial = |search: &Search, time| match seat.search(search, time)? {
            Err(lost) if !lost.died_searching() => seat.search(search, time),
            result => Ok(result),
        };
        let answers = [
            trial(&ordinary(Limit::Depth(THOROUGH_DEPTH)), time * 2)?,
            trial(&ordinary(Limit::Nodes(1000)), time)?,
            trial(&ordinary(Limit::MoveTime(50)), time)?,
            trial(&stopped, time)?,
            on_a_clock,
        ];
        // If it began to search, it knew the limit, and its crash is for the check to find.
        let [has_depth, has_nodes, has_move_time, can_stop, _] =
            answers.each_ref().map(|result| result.as_ref().err().is_none_or(Lost::died_searching));
        let answers = || answers.iter().flatten();
        let slowest = answers().map(|answer| answer.time).max().unwrap_or_default();
        Ok(Self {
            depth: has_depth.then(|| deepest(seat, can_stop)).transpose()?,
            has_nodes,
            has_move_time,
            can_stop,
            prints_scores: answers().any(|answer| answer.score.is_some()),
            prints_lines: answers().any(|answer| answer.lines > 0),
            patience: timeout.unwrap_or(PATIENCE.max(slowest * PATIENCE_FACTOR)),
        })
    }

    pub fn has(&self, limit: Limit) -> bool {
        match limit {
            Limit::Depth(_) => self.depth.is_some(),
            Limit::Nodes(_) => self.has_nodes,
            Limit::MoveTime(_) => self.has_move_time,
            Limit::Infinite => self.can_stop,
            Limit::Clock(_) => true,
        }
    }

    pub fn laws(&self, launcher: &Launcher) -> Laws {
        let demands_mate = !launcher.settings.iter().any(Setting::weakens);
        Laws { goes_by_its_word: self.depth.is_none(), demands_mate }
    }

    /// What is not checked, and why, a sentence each.
    pub fn left_out(&self, launcher: &Launcher) -> Vec<String> {
        let lacking = |names: &[(bool, &str)], word| {
            let names = Vec::from_iter(names.iter().filter(|it| !it.0).map(|it| it.1.to_owned()));
            (!names.is_empty()).then(|| listed(&names, word))
        };
        let limits = [
            (self.depth.is_some(), "`go depth`"),
            (self.has_nodes, "`go nodes`"),
            (self.has_move_time, "`go movetime`"),
            (self.can_stop, "`go infinite` with `stop`"),
        ];
        let limits = lacking(&limits, "and")
            .map(|it| format!("left out, since it did not answer them in a trial: {it}"));
        let printed =
            lacking(&[(self.prints_scores, "exact scores"), (self.prints_lines, "lines")], "and");
        let printed =
            printed.map(|it| format!("left out, since it printed none in the trials: {it}"));
        let mates = (!self.laws(launcher).demands_mate)
            .then(|| "left out, since an option weakens its play: taking a mate in one".to_owned());
        [limits, printed, mates].into_iter().flatten().collect()
    }
}

/// With no `stop` to end a search that has grown too long, it stays one move shallower.
fn deepest(seat: &mut Seat, can_stop: bool) -> Result<u64, Reason> {
    // A second opinion needs another position, since the engine may remember the first.
    let [usual, other] = [position(TRIAL), position(TRIAL).mirrored()];
    for depth in THOROUGH_DEPTH..DEEPEST {
        let mut is_slow = |root: &Root| {
            let result = seat.search(&Search::new(root.clone(), Limit::Depth(depth)), TRIAL_TIME);
            result.map(|result| !result.is_ok_and(|answer| answer.time < DEEP_TIME))
        };
        if is_slow(&usual)? && is_slow(&other)? {
            return Ok(THOROUGH_DEPTH.max(depth - u64::from(!can_stop)));
        }
    }
    Ok(DEEPEST)
}
