//! Lets a client try edits to its search, on cases whose truth is kept from one edit to the next.
//!
//! Only the Python package does this, so it is no part of the published protocol. The client leads.
//! It is sent `repair SECONDS VERDICT CULPRIT`, and replies with `draw CASE` or `mark CASE PROGRESS`.
//! It is then sent `marks COUNT`, as a [`Marker`] counts, and takes another step or says `done`.
//!
//! The client answers each case in a process that it then throws away. So it may forget whatever it
//! is told from a case's first `search` to its `marks`.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::wire::Step;
use super::{Clients, Remote, wire};
use crate::core::{Fix, Verdict, plain, stream};
use crate::draw::{Extent, PRUNED, Plan, Playable, Question, Series, Setup, Walk, replay};
use crate::explain::Found;
use crate::judge::{
    AskError, Asking, CASE_LENGTH, CaseName, Culprit, Evidence, Judge, Marker, Mending,
    NodeEvidence, Progress, Purpose, Sort,
};

/// A position near the finding's is at most this many moves back from it, and this many on from there.
const NEAR: usize = 2;
/// The cases of this many numbers share one tour of whole games.
const CASES_A_TOUR: u64 = 12;

/// What the client has found, if it tries edits and has anything to say.
pub fn follow_client(clients: &Clients, mending: Mending, marker: &mut dyn Marker) -> Option<Fix> {
    let (Mending { finding, culprit, options, progress }, client) = (mending, clients.mine());
    let is_wanted = !options.fix_time.is_zero() && options.replay.is_none() && !options.run.is_bare;
    if !is_wanted || !client.hello().ok()?.repairs {
        return None;
    }
    progress(&finding.message(options.run.seed, &plain));
    let (seconds, verdict) = (options.fix_time.as_secs_f64(), finding.failure.verdict);
    let culprit = ["search", "player", "score"][culprit as usize];
    let (mut request, mut shown) =
        (format!("repair {seconds:.3} {verdict} {culprit}\n"), String::new());
    // Another process answers until the client is done.
    client.forget();
    let fix = loop {
        let count = match client.ask(&request, client.patience(0), wire::step) {
            Ok(Step::Draw(case)) => marker.draw(case),
            Ok(Step::Mark(case, line)) => {
                if line != shown {
                    progress(&line);
                    shown = line;
                }
                marker.mark(case)
            }
            Ok(Step::Done(fix)) => break Some(fix).filter(|fix| !fix.text.is_empty()),
            Err(_) => break None,
        };
        // What went wrong here is no fault of the check. The client says so when it is done.
        clients.pardon();
        request = format!("marks {count}\n");
    };
    client.forget();
    progress("");
    fix
}

/// A fix for a search.
pub fn repair(setup: Setup<Remote>, found: &Found<Remote>, progress: Progress) -> Option<Fix> {
    let (Setup { rules, options }, finding) = (setup, &found.finding);
    let mending = Mending { finding, culprit: Culprit::Search, options, progress };
    let options = &mending.trial_options();
    let judge = Judge::new(Plan::new(Setup { rules, options }, Extent::Whole), rules);
    let (cases, tours, drawn) = Default::default();
    follow_client(&rules.clients, mending, &mut Cases { judge, found, cases, tours, drawn })
}

struct Cases<'a> {
    judge: Judge<'a, Remote>,
    found: &'a Found<Remote>,
    cases: FxHashMap<CaseName, Series<'a, Remote>>,
    tours: FxHashMap<u64, Vec<Question<Remote>>>,
    /// Each ending, and the first position of each other case, with its depth.
    drawn: FxHashSet<(u64, u32)>,
}

impl Cases<'_> {
    fn questions(&mut self, CaseName { sort, number }: CaseName) -> Vec<Question<Remote>> {
        let (plan, setup) = (&self.judge.plan, self.judge.setup);
        let mut questions = match sort {
            // The finding's own positions may be another thread's.
            Sort::Found if number == 0 => {
                let line = replay::write(&self.found.series);
                return replay::read(setup.rules, &line).unwrap_or_default();
            }
            Sort::Found => Vec::from_iter(nearby(setup, self.found.question(), number)),
            Sort::Small => plan.small_series(number, setup.stop()).questions,
            Sort::Large => plan.large_series(number, setup.stop()).questions,
            Sort::Ending => {
                let (tour, part) = (number / CASES_A_TOUR, (number % CASES_A_TOUR) as usize);
                let all =
                    self.tours.entry(tour).or_insert_with(|| plan.ending_series(tour).questions);
                all.chunks(CASE_LENGTH).nth(part).unwrap_or_default().to_vec()
            }
        };
        questions.truncate(CASE_LENGTH);
        questions
    }
}

impl Marker for Cases<'_> {
    fn draw(&mut self, case: CaseName) -> usize {
        let (mut questions, setup) = (self.questions(case), self.judge.setup);
        // A position that came up twice would count twice as evidence, and would not be fresh.
        let mut is_new =
            |it: &Question<Remote>| self.drawn.insert((it.walk.position.path(), it.depth));
        if case.sort == Sort::Ending {
            questions.retain(is_new);
        } else if !questions.first().is_some_and(&mut is_new) {
            questions.clear();
        }
        questions.retain(|question| {
            let is_known = self.judge.truth(question, setup.stop()).is_ok();
            is_known && question.walk.position.hold().is_ok()
        });
        self.cases.entry(case).or_insert(Series::new(setup.rules, Ok(questions))).questions.len()
    }

    fn mark(&mut self, case: CaseName) -> usize {
        let Some(series) = self.cases.get(&case) else { return 0 };
        // What one edit's traces showed must not excuse the next one's.
        let nodes = (self.found.verdict() == Verdict::LostPruning).then(|| NodeEvidence::new(true));
        self.judge.evidence = Arc::new(Evidence { nodes, ..Evidence::default() });
        let (mut asking, mut right) = (Asking::new(Purpose::Repeating, self.judge.setup.stop()), 0);
        for (number, question) in series.questions.iter().enumerate() {
            match self.judge.put_question(series, number, &mut asking).map_err(|miss| miss.error) {
                Ok(()) => right += 1,
                Err(AskError::Wrong(failure)) if self.judge.may_have_ended(question, &failure) => {
                    right += 1
                }
                Err(error @ AskError::Wrong(_)) if !error.is_stall() => {}
                Err(_) => break,
            }
        }
        // A trace that does not fit the game was not judged.
        if self.judge.evidence.traces.why_no_pass().is_some() { 0 } else { right }
    }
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
