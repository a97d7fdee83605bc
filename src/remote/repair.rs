//! Lets a client try edits to its search, on cases whose truth is kept from one edit to the next.
//!
//! Only the Python package does this, so it is no part of the published protocol. The client leads.
//! It is sent `repair SECONDS VERDICT`, and names a case in reply. The search is asked about that
//! case, and the client is sent `marks ASKED WRONG`. It then names another case, or says `done`.
//!
//! The client answers each case in a process that it then throws away. So it may forget whatever it
//! is told from a case's first `search` to its `marks`.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::game::Remote;
use super::position::Position;
use super::searcher::Searcher;
use super::wire::{self, Sort, Step};
use crate::campaign::{Verdict, Yardstick};
use crate::check::examiner::{Examiner, Mark};
use crate::check::explain::Story;
use crate::check::plan::Plan;
use crate::check::question::{PRUNED, Question};
use crate::check::replay;
use crate::check::series::Series;
use crate::check::settings::{CASES, Settings};
use crate::check::walk::{Playable, Walk};
use crate::mix::stream;
use crate::search::Budget;

/// The client keeps to its time, but for a last call or two. It is stopped after so many times that.
const OVERRUN: u32 = 3;
/// A series is cut down to so many questions.
const LONGEST: usize = 6;
/// A position near the finding's is at most so many moves back from it, and so many on from there.
const NEAR: usize = 2;

/// What the client says of its edits, if it has anything to say.
pub fn repair(
    (rules, settings): (&Remote, &Settings),
    story: &Story<Remote>,
    time: Duration,
) -> Option<String> {
    use Verdict::{LostPruning, OwnFault, RulesDiffer};
    let verdict = story.failure.verdict;
    if !rules.hello.repairs || time.is_zero() || [OwnFault, RulesDiffer].contains(&verdict) {
        return None;
    }
    let stop = settings.stop.ending_in(time * OVERRUN);
    // With a limit of the user's own, a late call is simply wrong.
    let timeout = settings.timeout.or(Some(time * OVERRUN));
    let settings = &Settings {
        seed: settings.seed.wrapping_add(1),
        cases: CASES,
        time: None,
        replay: None,
        timeout,
        stop,
        ..settings.clone()
    };
    let searcher = Searcher { rules, settings };
    let mut examiner = Examiner::new(Plan::new(rules, settings), &searcher);
    examiner.plan.yardstick = (verdict == LostPruning).then(|| Yardstick::new(true));

    let (client, mut cases) = (rules.clients.mine(), FxHashMap::default());
    let mut drawn = FxHashSet::default();
    let mut request = format!("repair {:.3} {verdict}\n", time.as_secs_f64());
    loop {
        let (sort, number, time) =
            match client.ask(&request, client.patience(0), wire::step).ok()? {
                Step::Done(text) => return Some(text).filter(|text| !text.is_empty()),
                Step::Ask { sort, number, time } => (sort, number, time),
            };
        let budget = stop.ending_in(time.unwrap_or(Duration::MAX));
        let series = cases.entry((sort, number)).or_insert_with(|| {
            let mut series = case(&examiner.plan, story, (sort, number), budget);
            // A position that comes up twice would count twice as evidence.
            let first = series.questions.first();
            if first.is_some_and(|first| !drawn.insert((first.walk.position.path(), first.depth))) {
                series.questions.clear();
            }
            series
        });
        // The finding's own questions are all asked, however long they take.
        let budget = if (sort, number) == (Sort::Found, 0) { stop } else { budget };
        let positions = series.questions.iter().map(|question| &question.walk.position);
        let is_held = positions.map(Position::hold).all(|held| held.is_ok());
        let marks = if is_held { examiner.marks(series, budget) } else { Vec::new() };
        // What went wrong here is no fault of the check. The client says so when it is done.
        rules.clients.pardon();
        if time.is_some() {
            series.questions.truncate(marks.len());
        }
        let wrong = marks.iter().filter(|&&mark| mark == Mark::Wrong).count();
        request = format!("marks {} {wrong}\n", marks.len());
    }
}

fn case<'a>(
    plan: &Plan<'a, Remote>,
    story: &Story<Remote>,
    (sort, number): (Sort, u64),
    budget: Budget<'a>,
) -> Series<'a, Remote> {
    let mut series = match sort {
        // The finding's own positions may be another thread's.
        Sort::Found if number == 0 => {
            return Series::new(
                plan.rules,
                replay::read(plan.rules, &replay::write(&story.series)),
            );
        }
        Sort::Found => {
            Series::new(plan.rules, Ok(Vec::from_iter(nearby(plan, &story.question, number))))
        }
        Sort::Small => plan.small_series(number, budget),
        Sort::Large => plan.large_series(number, budget),
    };
    series.questions.truncate(LONGEST);
    series
}

/// A question near this one, where a rare fault may recur. The first few are its own line so many
/// moves back, with the horizon where it was. The others leave that line a few moves back.
fn nearby(plan: &Plan<Remote>, near: &Question<Remote>, number: u64) -> Option<Question<Remote>> {
    let (rules, mut random) = (plan.rules, stream(plan.settings.seed, number));
    let (back, on) = match number as usize {
        back @ ..=NEAR => (back, 0),
        _ => (random.random_range(0..=NEAR), random.random_range(1..=NEAR)),
    };
    let line = &near.walk.choices[..near.walk.choices.len().saturating_sub(back)];
    let mut walk = Walk::at_start(rules, near.walk.start).ok()?;
    for step in 0..line.len() + on {
        let at_random = || (0..rules.moves(&walk.position).len()).choose(&mut random);
        walk = walk.choosing(rules, line.get(step).copied().or_else(at_random)?)?;
    }
    let depth = near.depth.saturating_add(back.saturating_sub(on) as u32).min(plan.settings.depth);
    let question = Question::new(walk, depth, PRUNED).with_calls(near.calls.clone());
    question.can_be_asked(rules).then_some(question)
}
