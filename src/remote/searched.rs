//! Checks a client's search, and lets a finding stand only if nothing else explains it.

use super::conventions::{self, Explanation};
use super::draws::{self, Doubt, Rule};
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
const OWN_RULE: &str = "the search seems to have a rule of its own for draws";
const FOLLOWED: &str = "The search has a rule of its own for draws, which the check followed";

/// A check of a search, and the sentences that go with it if it passed.
pub struct Searched {
    pub checked: Checked<Remote>,
    pub notes: Vec<String>,
}

/// Checks the search that `rules` has.
pub fn search(plan: Plan<Remote>, rules: &Remote, options: &Options) -> Searched {
    search_but_by(Vec::new(), plan, rules, options)
}

/// The search is known not to end its games by the `refuted` rules.
fn search_but_by(
    mut refuted: Vec<Rule>,
    plan: Plan<Remote>,
    rules: &Remote,
    options: &Options,
) -> Searched {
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
    } else if options.replay.is_none()
        && let Some(doubt) = draws::doubt((rules, settings), story, &mut refuted)
    {
        let Doubt { likeliest, advice } = doubt;
        match likeliest.filter(|_| examiner.plan.is_whole()) {
            Some(rule) => return follow(rule, (refuted, &advice), &examiner.plan, options),
            None => checked.conclusion = Conclusion::NoVerdict(format!("{OWN_RULE}: {advice}")),
        }
    } else if options.replay.is_none() {
        match conventions::explain((rules, options), story, checked.summary.coverage.compared) {
            Some(Explanation::Convention(why)) => checked.conclusion = Conclusion::NoVerdict(why),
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

/// The whole check again, by another rule for the end of a game.
fn follow(
    rule: Rule,
    (refuted, advice): (Vec<Rule>, &str),
    given: &Plan<Remote>,
    options: &Options,
) -> Searched {
    let rules = given.rules.ending_by(rule);
    let mut plan = Plan::new(&rules, given.settings);
    (plan.watches, plan.progress) = (given.watches, given.progress);
    let mut searched = search_but_by(refuted, plan, &rules, options);
    if given.rules.rule == Rule::default() {
        searched.notes.push(format!("{FOLLOWED}. To save time, {advice}"));
    }
    searched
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
