//! Notes on what else could explain a finding: a convention that the check was not told of, a
//! table that trusts deeper entries, or something that the solver kept from an earlier call.

use std::time::Duration;

use super::deeper;
use super::dialect::Dialect;
use super::examiner::Examiner;
use super::explain::Story;
use super::plan::Plan;
use super::series::Series;
use super::solver::{Memory, Solver};
use super::walk::Playable;
use crate::campaign::Verdict;
use crate::game::Side;
use crate::search::Budget;

/// The time for the note on deeper entries, in this process and in another.
const NOTE_TIME: Duration = Duration::from_secs(5);
const REMOTE_NOTE_TIME: Duration = Duration::from_secs(1);
/// A smaller score would not be a win that has its distance counted in.
const LEAST_WIN: f64 = 10.0;
/// Floats that differ by less than this share of their size may only be rounded differently.
const ROUNDING: f64 = 1e-3;

impl<R: Playable> Story<R> {
    /// Adds what else could explain the finding, where the solver is the user's own.
    pub fn advise<'a, S: Solver<R>>(
        &mut self,
        examiner: &Examiner<'a, R, S>,
        series: &Series<'a, R>,
    ) {
        use Verdict::{LostPruning, OwnFault};
        let (plan, solver) = (&examiner.plan, examiner.solver);
        let Ok(truth) = self.question.truth(plan.rules, plan.settings, Budget::UNLIMITED) else {
            return;
        };
        let verdict = self.failure.verdict;
        // For a search in another process, the conventions are tried in full.
        let convention = (!R::IS_REMOTE).then(|| convention(plan, self, truth.mover));
        let mut notes = Vec::from_iter(convention.flatten());
        let is_wrong = self.is_of_wrong_result();
        if is_wrong {
            let time = if R::IS_REMOTE { REMOTE_NOTE_TIME } else { NOTE_TIME };
            notes.extend(deeper::note(plan, solver, series, Budget::UNLIMITED.ending_in(time)));
        }
        let passes_alone =
            || examiner.failure_of(&series.alone(series.last_call()), Budget::UNLIMITED).is_none();
        notes.extend(match solver.memory() {
            _ if series.is_frozen || [LostPruning, OwnFault].contains(&verdict) => None,
            Memory::Kept if R::IS_REMOTE && !is_wrong => None,
            Memory::Kept if solver.start_anew(&self.question.walk.position) => passes_alone().then(|| {
                "asked this alone, a new adapter is right, so the replay will pass. Look at what the search keeps between calls. An adapter that can clear that finds the calls that matter".into()
            }),
            Memory::Kept => Some(match plan.settings.dialect {
                Dialect::Rust => "if the solver keeps anything between calls, the replay may pass. `run_fresh` finds the calls that matter",
                _ => "if the search keeps anything between calls, the replay may pass. Give a `reset` that clears it, to find the calls that matter",
            }.into()),
            Memory::Fresh => (series.has_earlier_calls() && passes_alone()).then(|| {
                "asked this alone, a fresh engine is right. Look at what it keeps from the earlier calls".into()
            }),
        });
        self.failure.notes.extend(notes);
    }
}

/// What to tell the check, if the solver's value follows from another convention.
fn convention<R: Playable>(plan: &Plan<R>, story: &Story<R>, mover: Side) -> Option<String> {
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
