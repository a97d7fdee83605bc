//! Checks a client's search, and lets a finding stand only if nothing else explains it.

use super::conventions::{self, Explanation};
use super::extras;
use super::game::Remote;
use super::lines;
use super::options::Options;
use super::repair::repair;
use super::searcher::Searcher;
use crate::campaign::Verdict;
use crate::check::checked::{Checked, Conclusion};
use crate::check::examiner::Examiner;
use crate::check::explain::Story;
use crate::check::plan::Plan;
use crate::check::question::{PRUNED, Question};
use crate::check::settings::Settings;

/// A finding's position is solved so many times more, to see that the rules are steady.
const REPEATS: usize = 2;

const UNSTEADY: &str = "the rules do not answer alike each time, so the search was not judged. `play` and `score` must not be random, and must not share anything that changes. Dice are moves of \"chance\"";

/// A check of a search, and the sentences that go with it if it passed.
pub struct Searched {
    pub checked: Checked<Remote>,
    pub notes: Vec<String>,
}

/// Checks the search that `rules` has.
pub fn search(plan: Plan<Remote>, rules: &Remote, options: &Options) -> Searched {
    let settings = plan.settings;
    let searcher = Searcher { rules, settings };
    let examiner = Examiner::new(plan, &searcher);
    let mut searched = Searched::of(Checked::by(&examiner), &examiner.plan);
    let checked = &mut searched.checked;
    let Conclusion::Found(story) = &mut checked.conclusion else { return searched };
    if !is_steady(rules, settings, story) {
        checked.conclusion = Conclusion::NoVerdict(UNSTEADY.into());
    } else if !settings.gives_advice {
        return searched;
    } else if options.replay.is_none() {
        match conventions::explain((rules, options), story, checked.summary.coverage.compared) {
            Some(Explanation::Convention(why, ending)) => {
                let plan = &examiner.plan;
                if let Some(ending) = ending.filter(|_| plan.is_whole())
                    && let Some(passed) = by_ending(plan, options, ending.number, &story.question)
                {
                    return passed;
                }
                checked.conclusion = Conclusion::NoVerdict(why);
            }
            Some(Explanation::Note(note)) => story.failure.notes.insert(0, note),
            None => {}
        }
    }
    searched.checked = searched.checked.located(&examiner);
    if let (Conclusion::Found(story), None) = (&mut searched.checked.conclusion, &options.replay) {
        let fix = repair((rules, settings), story, options.fix_time);
        story.causes.extend(fix.map(|text| ("fix", text)));
    }
    searched
}

impl Searched {
    fn of(checked: Checked<Remote>, plan: &Plan<Remote>) -> Self {
        let has_lines = plan.watches && matches!(checked.conclusion, Conclusion::Passed(_));
        let unrun = has_lines.then(|| lines::unrun(plan.rules, &plan.leads.lines()));
        Self { checked, notes: Vec::from_iter(unrun.filter(|note| !note.is_empty())) }
    }
}

/// The whole check again, if it passes by another of a preset's rules for the end of a game, from
/// the `first` on. The user did not choose the preset's own, and a search may rightly follow any.
fn by_ending(
    given: &Plan<Remote>,
    options: &Options,
    first: u64,
    failed: &Question<Remote>,
) -> Option<Searched> {
    let (settings, mut failed) = (&given.settings.bare(), vec![failed.clone()]);
    for ending in extras::endings(given.rules).into_iter().filter(|it| it.number >= first) {
        if failed.iter().any(|it| conventions::is_wrong_by(&ending, given.rules, options, it)) {
            continue;
        }
        let mut rules = given.rules.clone();
        rules.ending = ending.number;
        let mut plan = Plan::new(&rules, settings);
        (plan.watches, plan.progress) = (given.watches, given.progress);
        let searcher = Searcher { rules: &rules, settings };
        let examiner = Examiner::new(plan, &searcher);
        let mut searched = Searched::of(Checked::by(&examiner), &examiner.plan);
        match &searched.checked.conclusion {
            Conclusion::Found(story) => failed.push(story.question.clone()),
            Conclusion::NoVerdict(_) => return None,
            Conclusion::Passed(_) => {
                let follows = "The search has its own rule for draws, which the check followed";
                searched.notes.push(format!("{follows}. To save time, {}", ending.advice));
                return Some(searched);
            }
        }
    }
    None
}

/// Whether the reference finds the same value each time at the finding's position.
fn is_steady(rules: &Remote, settings: &Settings, story: &Story<Remote>) -> bool {
    let value = |question: &Question<Remote>| {
        question.truth(rules, settings, settings.stop).ok().map(|truth| truth.value)
    };
    let again = (0..REPEATS).filter_map(|_| value(&story.question.with_methods(PRUNED)));
    let is_steady = |first| again.into_iter().all(|again| again.is_near(first, settings.tolerance));
    story.failure.verdict != Verdict::OwnFault
        && (story.failure.expected.number().is_none()
            || value(&story.question).is_none_or(is_steady))
}
