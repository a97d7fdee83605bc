//! Right searches of some games end them by different rules, as chess has for its draws. Where a
//! preset chose the rule and the user did not, a finding must be wrong by all that the preset knows.
//!
//! | Request | Reply |
//! |---|---|
//! | `endings HANDLE` | `START`, `COUNT` and `ADVICE` with tabs between: the position has become that start, and there are so many rules besides the game's own |
//! | `ended HANDLE` | `yes`, if one of the rules ends the game at the position |
//!
//! Under rule `R`, start `S` has the number `R × 2³² + S`.

use super::extras;
use super::game::Remote;
use super::position::Position;
use super::searcher::Searcher;
use crate::check::checked::{Checked, Conclusion};
use crate::check::examiner::Examiner;
use crate::check::explain::Story;
use crate::check::plan::{Extent, Plan};
use crate::check::question::{PRUNED, Question};
use crate::check::settings::Settings;
use crate::check::walk::Walk;

/// The number of a rule by which games end. The default is the game's own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rule(u64);

impl Rule {
    /// What the client calls a start under this rule.
    pub fn start(self, number: u64) -> u64 {
        self.0 << 32 | number
    }
}

/// A finding is right by some other rule.
pub struct Doubt {
    /// The first rule by which no finding was wrong.
    pub likeliest: Option<Rule>,
    /// How the user can give the rule.
    pub advice: String,
}

/// Holds a finding against each rule, and adds those by which it is wrong to the `refuted`.
pub fn doubt(
    (rules, settings): (&Remote, &Settings),
    story: &Story<Remote>,
    refuted: &mut Vec<Rule>,
) -> Option<Doubt> {
    if !story.failure.verdict.is_wrong_result() {
        return None;
    }
    // As a start, the position is in reach even of a rule that would have ended its game earlier.
    let reply = ask(rules, "endings", &story.question.walk.position)?;
    let [start, count, advice] = &reply[..] else { return None };
    let (start, count) = (start.parse().ok()?, count.parse().ok()?);
    let is_wrong =
        |&rule: &Rule| is_wrong_at(start, rules.ending_by(rule), settings, &story.question);
    if !is_wrong(&rules.rule) {
        return None;
    }
    let (wrong, right): (Vec<_>, Vec<_>) = (0..=count).map(Rule).partition(is_wrong);
    refuted.extend(wrong);
    let likeliest = right.iter().copied().find(|rule| !refuted.contains(rule));
    (!right.is_empty()).then(|| Doubt { likeliest, advice: advice.clone() })
}

/// Whether the search is wrong if a question is asked again at the start that its position became.
fn is_wrong_at(
    start: u64,
    mut rules: Remote,
    settings: &Settings,
    asked: &Question<Remote>,
) -> bool {
    rules.hello.puzzles = start + 1 - rules.hello.starts;
    let Ok(walk) = Walk::at_start(&rules, start) else { return true };
    let question = Question::new(walk, asked.depth, PRUNED).with_calls(asked.calls.clone());
    let settings = &Settings { time: None, ..settings.bare() };
    let searcher = Searcher { rules: &rules, settings };
    let once = Examiner::new(Plan::of(Extent::One(vec![question]), &rules, settings), &searcher);
    matches!(Checked::by(&once).conclusion, Conclusion::Found(_))
}

/// Whether a right search may take the game to be over.
pub fn may_have_ended(rules: &Remote, position: &Position) -> bool {
    ask(rules, "ended", position).is_some_and(|reply| !reply.is_empty())
}

fn ask(rules: &Remote, verb: &str, position: &Position) -> Option<Vec<String>> {
    position.hold().ok()?;
    extras::ask(rules, &format!("{verb} {}", position.handle())).ok()
}
