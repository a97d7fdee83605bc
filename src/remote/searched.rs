//! Checks a client's search, and lets a finding stand only if nothing else explains it.

use super::{Doubt, Remote, Rule, doubt, hold_search, on_all_cores, repair, spaced};
use crate::core::{Outcome, Reason, Verdict};
use crate::draw::{Extent, Plan, Setup};
use crate::explain::{Checked, Explained};
use crate::judge::{Judge, Weight};
use crate::players::replayed_law;
use crate::rules::stage;

const UNSTEADY: &str = "the rules do not answer alike each time, so the search was not judged. `play` and `score` must not be random, and must not share anything that changes. Dice are moves of \"chance\"";
const FOLLOWED: &str = "The search has a rule of its own for draws, which the check followed";

const ALL_RAN: &str = "Every line of the search ran";
const OWN_LEAVES: &str = "The leaves were taken on trust: the search scored them itself, at depth 0. So a bug in its evaluation, its quiescence or its test for the end of a game cannot show";

/// Checks the search that `rules` has. It is known not to end its games by the `refuted` rules.
pub fn check_search(plan: Plan<Remote>, rules: &Remote, mut refuted: Vec<Rule>) -> Checked<Remote> {
    let (setup, judge) = (Setup { rules, ..plan.setup }, Judge::new(plan, rules));
    let (plan, is_law_replayed) = (&judge.plan, replayed_law(setup.options).is_some());
    let mut checked = match is_law_replayed {
        true => Checked::of_one_position(),
        false => on_all_cores(&judge, rules),
    };
    let ended = |outcome, checked| Checked { outcome, ..checked };
    match &checked.outcome {
        Outcome::Passed(_) => {
            let request = format!("unrun{}", spaced(&plan.leads.lines()));
            let unrun = rules.clients.mine().extra(plan.watches, &request).pop();
            checked.remarks.extend(unrun.map(|text| match text == "none" {
                true => (Weight::Detail, ALL_RAN.to_owned()),
                false => (Weight::Lines, text),
            }));
            checked.remarks.extend(
                rules.hello.has_own_leaves.then(|| (Weight::Leaves, OWN_LEAVES.to_owned())),
            );
            if is_law_replayed || (plan.is_whole() && setup.options.replay.is_none()) {
                let options = &setup.options.but(|it| (it.run.time, it.replay) = (None, None));
                let alone =
                    |question| Plan::new(Setup { rules, options }, Extent::One(vec![question]));
                hold_search(&judge).add_to(setup, &mut checked, &|question| {
                    Some(check_search(alone(question), rules, Vec::new())).filter(|again| {
                        !matches!(again.outcome.reason(), Some(Reason::OwnDraws(_)))
                    })
                });
            }
            return checked;
        }
        Outcome::Failed(found) if found.verdict() == Verdict::OwnFault => {
            return ended(UNSTEADY.to_owned().into(), checked);
        }
        Outcome::Failed(found) if !setup.options.run.is_bare => {
            match doubt(setup, found, &mut refuted) {
                Some(Doubt { likeliest: Some(rule), advice }) if plan.is_whole() => {
                    return follow(rule, refuted, &advice, plan);
                }
                Some(Doubt { advice, .. }) => {
                    return ended(Outcome::NoVerdict(Reason::OwnDraws(advice)), checked);
                }
                None => match checked.explained(&judge) {
                    Explained::Settled(settled) => checked = settled,
                    Explained::Again(options) => {
                        let mut again =
                            Plan::new(Setup { rules, options: &options }, Extent::Whole);
                        again.progress = plan.progress;
                        return check_search(again, rules, refuted);
                    }
                },
            }
        }
        _ => {}
    }
    if let Outcome::Failed(found) = &mut checked.outcome {
        match rules.clients.mine().extra(rules.hello.has_callings, "misfit").pop() {
            Some(why)
                if found.verdict().is_wrong_result() || found.verdict() == Verdict::BadOutput =>
            {
                return ended(why.into(), checked);
            }
            _ => {
                stage(setup, found);
                found.finding.fix = repair(setup, found, plan.progress);
            }
        }
    }
    checked
}

/// The whole check again, by another rule for the end of a game.
fn follow(rule: Rule, refuted: Vec<Rule>, advice: &str, given: &Plan<Remote>) -> Checked<Remote> {
    let rules = &given.setup.rules.ending_by(rule);
    let mut plan = Plan::new(Setup { rules, ..given.setup }, Extent::Whole);
    (plan.watches, plan.progress) = (given.watches, given.progress);
    let mut searched = check_search(plan, rules, refuted);
    if given.setup.rules.rule == Rule::default() {
        searched.remarks.push((Weight::Slips, format!("{FOLLOWED}. To save time, {advice}")));
    }
    searched
}
