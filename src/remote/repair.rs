//! Lets a client try edits to its search, on cases whose truth is kept from one edit to the next.
//!
//! Only the Python package does this, so it is no part of the published protocol. The client leads.
//! It is sent `repair SECONDS VERDICT`, and names a case in reply. The search is asked about that
//! case, and the client is sent `marks ASKED WRONG`. It then names another case, or says `done`.
//!
//! The client answers each case in a process that it then throws away. So it may forget whatever it
//! is told from a case's first `search` to its `marks`.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wire::{Hello, Sort, Step};
use super::{Clients, Position, Remote, wire};
use crate::core::{Budget, Fix, Leeway, Options, Verdict, stream};
use crate::draw::{Extent, PRUNED, Plan, Playable, Question, Series, Setup, Walk, replay};
use crate::explain::Found;
use crate::judge::{AskError, Asking, Evidence, Judge, NodeEvidence, Purpose};

/// The client keeps to its time, but for a last call or two. It is stopped after this many times that.
const OVERRUN: u32 = 3;
/// A series is cut down to this many questions.
const LONGEST: usize = 6;
/// A position near the finding's is at most this many moves back from it, and this many on from there.
const NEAR: usize = 2;

/// Asks about the case of some sort and number, within a time if it is new. It tells whether each
/// answer is right.
pub type Marker<'a> = dyn FnMut(Sort, u64, Option<Duration>) -> Vec<bool> + 'a;

/// The options for trying edits, if that is wanted.
pub fn repair_options(options: &Options, hello: Hello) -> Option<Options> {
    let time = options.fix_time * OVERRUN;
    let is_wanted =
        hello.repairs && !time.is_zero() && options.replay.is_none() && !options.run.is_bare;
    is_wanted.then(|| {
        options.but(|Options { run, timeout, .. }| {
            (run.seed, run.cases, run.time, run.stop) =
                (run.seed.wrapping_add(1), None, None, run.stop.ending_in(time));
            // With a limit of the user's own, a late call is simply wrong.
            timeout.get_or_insert(time);
run.leeway = Leeway::default();
        })
    })
}

/// What the client has found, if it has anything to say.
pub fn follow_client(
    clients: &Clients,
    time: Duration,
    verdict: Verdict,
    mark: &mut Marker,
) -> Option<Fix> {
    let (client, mut request) =
        (clients.mine(), format!("repair {:.3} {verdict}\n", time.as_secs_f64()));
    loop {
        let marks = match client.ask(&request, client.patience(0), wire::step).ok()? {
            Step::Done(fix) => return Some(fix).filter(|fix| !fix.text.is_empty()),
            Step::Ask { sort, number, time } => mark(sort, number, time),
        };
        // What went wrong here is no fault of the check. The client says so when it is done.
        clients.pardon();
        let wrong = marks.iter().filter(|&&is_right| !is_right).count();
        request = format!("marks {} {wrong}\n", marks.len());
    }
}

/// A fix for a search.
pub fn repair(Setup { rules, options }: Setup<Remote>, found: &Found<Remote>) -> Option<Fix> {
    let (verdict, options) = (found.verdict(), &repair_options(options, rules.hello)?);
    let mut judge = Judge::new(Plan::new(Setup { rules, options }, Extent::Whole), rules);
    let nodes = (verdict == Verdict::LostPruning).then(|| NodeEvidence::new(true));
    judge.evidence = Arc::new(Evidence { nodes, ..Evidence::default() });

    let (stop, mut cases, mut drawn) =
        (options.run.stop, FxHashMap::default(), FxHashSet::default());
    follow_client(&rules.clients, options.fix_time, verdict, &mut |sort, number, time| {
        let budget = stop.ending_in(time.unwrap_or(Duration::MAX));
        let series = cases.entry((sort, number)).or_insert_with(|| {
            let mut series = case(&judge.plan, found, sort, number, budget);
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
        let marks = if is_held { marks(&judge, series, budget) } else { Vec::new() };
        if time.is_some() {
            series.questions.truncate(marks.len());
        }
        marks
    })
}

/// Whether each question of a series is answered rightly. It goes on past a wrong answer, and ends
/// at a call that is late or that cannot be judged.
fn marks(judge: &Judge<Remote>, series: &Series<Remote>, budget: Budget) -> Vec<bool> {
    let (mut asking, mut marks) = (Asking::new(Purpose::Repeating, budget), Vec::new());
    for number in 0..series.questions.len() {
        let error = judge.put_question(series, number, &mut asking).err().map(|miss| miss.error);
        marks.extend(matches!(error, None | Some(AskError::Wrong(_))).then_some(error.is_none()));
        if error.is_some_and(|error| error.is_stall() || !matches!(error, AskError::Wrong(_))) {
            break;
        }
    }
    marks
}

fn case<'a>(
    plan: &Plan<'a, Remote>,
    found: &Found<Remote>,
    sort: Sort,
    number: u64,
    budget: Budget<'a>,
) -> Series<'a, Remote> {
    let rules = plan.setup.rules;
    let mut series = match sort {
        // The finding's own positions may be another thread's.
        Sort::Found if number == 0 => {
            return Series::new(rules, replay::read(rules, &replay::write(&found.series)));
        }
        Sort::Found => {
            Series::new(rules, Ok(Vec::from_iter(nearby(plan.setup, found.question(), number))))
        }
        Sort::Small => plan.small_series(number, budget),
        Sort::Large => plan.large_series(number, budget),
    };
    series.questions.truncate(LONGEST);
    series
}

/// A question near this one, where a rare fault may recur. The first few are its own line, `number`
/// moves back, with the horizon where it was. The others leave that line a few moves back.
fn nearby(setup: Setup<Remote>, near: &Question<Remote>, number: u64) -> Option<Question<Remote>> {
    let (rules, mut random) = (setup.rules, stream(setup.options.run.seed, number));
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
    let depth =
        near.depth.saturating_add(back.saturating_sub(on) as u32).min(setup.options.reach());
    let question = Question::new(walk, depth, PRUNED).with_calls(near.calls.clone());
    question.can_be_asked(rules).then_some(question)
}
