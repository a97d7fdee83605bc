//! A convention is not a bug. These are the usual other readings of a wrong value.

use super::explain::Story;
use super::plan::Plan;
use super::walk::Playable;
use crate::campaign::Verdict;
use crate::game::Side;

/// A smaller score would not be a win that has its distance counted in.
const LEAST_WIN: f64 = 10.0;
/// Floats that differ by less than this share of their size may only be rounded differently.
const ROUNDING: f64 = 1e-3;

/// What to tell the check, if the solver's value follows from another convention.
pub fn convention<R: Playable>(plan: &Plan<R>, story: &Story<R>, mover: Side) -> Option<String> {
    let (expected, actual) = (story.failure.expected.number()?, story.failure.actual.number()?);
    if story.failure.verdict != Verdict::WrongAnswer {
        return None;
    }
    if mover == Side::Second && actual.is_near(-expected, plan.settings.tolerance) {
        return Some(if plan.settings.negamax {
            "here the sign alone is wrong, which may be chance. See that `Game::score` is the first player's. If the solver's values are too, leave out `.negamax()`".into()
        } else {
            "if the solver's values are from the view of the side to move, call `.negamax()` on the check".into()
        });
    }
    let (size, is_float) = (expected.to_f64().abs(), expected.is_float() || actual.is_float());
    let excess = (actual.to_f64() - expected.to_f64()) * expected.to_f64().signum();
    let end = story.best_line.last().map(|played| &played.after);
    let may_be_a_win = size >= LEAST_WIN && plan.rules.is_scored_plainly();
    match end.filter(|end| may_be_a_win && plan.rules.is_over(&end.position)).map(|end| end.at) {
        Some(end) if excess == -f64::from(end.ply) => Some(format!(
            "if the solver takes a win's distance off its score, call `.wins_from_root({size})` on the check"
        )),
        Some(end) if excess == f64::from(end.depth) => Some(
            "if the solver adds the depth that is left to a win, do the same in `.score_by(…)`"
                .into(),
        ),
        _ if is_float && excess.abs() < ROUNDING * size.max(1.0) => {
            Some("if the difference is only rounding, allow it with `.tolerance(…)`".into())
        }
        _ => None,
    }
}
