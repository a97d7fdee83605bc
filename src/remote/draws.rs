//! Right searches of some games end them by different rules, as chess has for its draws. Where a
//! preset chose the rule and the user did not, a finding must be wrong by all that the preset knows.

use super::{Remote, Rule};
use crate::core::Outcome;
use crate::draw::{Extent, PRUNED, Plan, Question, Setup, Walk};
use crate::explain::{Checked, Found};
use crate::judge::Judge;

/// A finding is right by some other rule.
pub struct Doubt {
    /// The first rule by which no finding was wrong.
    pub likeliest: Option<Rule>,
    /// How the user can give the rule.
    pub advice: String,
}

/// Holds a finding against each rule, and adds those by which it is wrong to the `refuted`.
pub fn doubt(
    setup: Setup<Remote>,
    found: &Found<Remote>,
    refuted: &mut Vec<Rule>,
) -> Option<Doubt> {
    let (Setup { rules, options }, asked) = (setup, found.question());
    if !found.verdict().is_wrong_result() || options.replay.is_some() {
        return None;
    }
    // As a start, the position is in reach even of a rule that would have ended its game earlier.
    let [start, count, advice] = &asked.walk.position.extra(rules.hello, "endings")[..] else {
        return None;
    };
    let (start, count): (u64, u64) = (start.parse().ok()?, count.parse().ok()?);
    let options = &options.but(|it| (it.run.time, it.run.is_bare) = (None, true));
    let is_wrong = |&rule: &Rule| {
        let rules = &mut rules.ending_by(rule);
        rules.hello.puzzles = start + 1 - rules.hello.starts;
        let Ok(walk) = Walk::at_start(rules, start) else { return true };
        let question = Question::new(walk, asked.depth, PRUNED).with_calls(asked.calls.clone());
        let once =
            Judge::new(Plan::new(Setup { rules, options }, Extent::One(vec![question])), rules);
        matches!(Checked::by(&once).outcome, Outcome::Failed(_))
    };
    if !is_wrong(&rules.rule) {
        return None;
    }
    let (wrong, right): (Vec<_>, Vec<_>) = (0..=count).map(Rule).partition(is_wrong);
    refuted.extend(wrong);
    let likeliest = right.iter().copied().find(|rule| !refuted.contains(rule));
    (!right.is_empty()).then(|| Doubt { likeliest, advice: advice.clone() })
}
