//! Asks a wrong solver about more positions, and says what its answers have in common.

use std::marker::PhantomData;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::examiner::Examiner;
use super::explain::Story;
use super::question::{Call, PRUNED, Question};
use super::remembered::{Branch, Remembered};
use super::solver::Solver;
use super::walk::Playable;
use crate::campaign::Verdict;
use crate::diagnose::likeness::{ENOUGH_CASES, Likeness, Seen, closest};
use crate::diagnose::mistakes::{self, Mistake, Shows, explained};
use crate::diagnose::near_miss::{Miss, near_miss};
use crate::diagnose::textbook::Textbook;
use crate::game::Side;
use crate::number::Number;
use crate::reference::{Method, NO_LIMIT, Rules};
use crate::search::{Budget, Meter};

/// For asking, and as long again for each way of comparing.
const TIME: Duration = Duration::from_millis(1500);
/// The asking ends at so many wrong answers, once there are enough in all,
const PLENTY_WRONG: usize = 24;
/// or after so many draws or twice the check's cases, or once so many in a row were asked before.
const MOST_DRAWS: u64 = 1000;
const MOST_REPEATS: usize = 40;
/// A known fault that needs more nodes for a position says nothing about it.
const NODES: u64 = 50_000;

/// What the solver said of a position, in its own view.
struct Answered<R: Playable> {
    question: Question<R>,
    view: Side,
    /// The value that it gave, or else what its move is worth.
    seen: Seen,
    /// The place of its move, if that is what `seen` speaks of.
    choice: Option<usize>,
}

struct Inquiry<'a, 'b, R: Playable, S> {
    examiner: &'b Examiner<'a, R, S>,
    /// The finding's position first.
    answered: Vec<Answered<R>>,
}

/// What the answers say of the cause, a sentence each.
pub fn remarks<R: Playable, S: Solver<R>>(
    examiner: &Examiner<R, S>,
    story: &Story<R>,
) -> Vec<String> {
    let mut inquiry = Inquiry { examiner, answered: Vec::new() };
    let is_plain = [Verdict::WrongAnswer, Verdict::WrongMove].contains(&story.failure.verdict);
    if !is_plain || !inquiry.gather(story) {
        return Vec::new();
    }
    let near_miss = inquiry.near_miss();
    let fault = inquiry.known_fault(near_miss.is_none());
    near_miss.into_iter().chain(fault).collect()
}

impl<R: Playable, S: Solver<R>> Inquiry<'_, '_, R, S> {
    fn budget(&self) -> Budget<'static> {
        self.examiner.plan.settings.stop.ending_in(TIME)
    }

    fn is_wrong(&self, answered: &Answered<R>) -> bool {
        let Seen { expected, actual } = answered.seen;
        !actual.is_near(expected, self.examiner.plan.settings.tolerance)
    }

    /// Collects answers, and says whether they are of use. They are not if the finding's position
    /// is right when it is asked alone, or if the solver also fails in other ways.
    fn gather(&mut self, story: &Story<R>) -> bool {
        let (plan, budget) = (&self.examiner.plan, self.budget());
        let shown = self.ask(story.question.clone()).flatten();
        self.answered.extend(shown.filter(|shown| self.is_wrong(shown)));
        let identity =
            |question: &Question<R>| (plan.rules.show(&question.walk.position), question.depth);
        let mut asked = FxHashSet::from_iter([identity(&story.question)]);
        let (mut wrong, mut repeats) = (self.answered.len(), 0);
        for number in 0..MOST_DRAWS.min(plan.settings.cases.saturating_mul(2)) {
            let is_enough = wrong >= PLENTY_WRONG && self.answered.len() >= ENOUGH_CASES;
            if wrong == 0 || is_enough || repeats == MOST_REPEATS || budget.check().is_err() {
                break;
            }
            let Some(question) = plan.tiny_question(number, budget) else { continue };
            repeats = if asked.insert(identity(&question)) { 0 } else { repeats + 1 };
            if repeats == 0 {
                // A solver that also fails in other ways has more to it than a wrong value.
                let Some(answered) = self.ask(question) else { return false };
                wrong += answered.iter().filter(|answered| self.is_wrong(answered)).count();
                self.answered.extend(answered);
            }
        }
        wrong > 0
    }

    /// Gives `None` if the solver has no usable answer, and `Some(None)` if the reference has none.
    fn ask(&self, question: Question<R>) -> Option<Option<Answered<R>>> {
        let Examiner { plan, solver, .. } = self.examiner;
        let Ok(truth) = question.truth(plan.rules, plan.settings, plan.settings.stop) else {
            return Some(None);
        };
        let view = plan.settings.view(truth.mover);
        let (expected, patience) = (view.sees(truth.value), plan.settings.patience(truth.time));
        let query = question.query(Call::Full, expected);
        let reply = solver.engine()(&question.walk.position, query, patience).ok()?;
        let is_right = |value: &Number| value.is_near(expected, plan.settings.tolerance);
        let (actual, choice) = match (reply.value.filter(|value| !is_right(value)), reply.best) {
            (Some(value), _) => (value, None),
            (None, None) => (expected, None),
            (None, Some(mv)) => {
                let choice = truth.moves.iter().position(|legal| Some(legal) == mv.as_ref())?;
                let (mv, stop) = (&truth.moves[choice], plan.settings.stop);
                let worth = || question.worth(plan.rules, mv, Method::Pruned, stop).ok();
                let worth = if choice == truth.choice { truth.value } else { worth()? };
                (view.sees(worth), Some(choice))
            }
        };
        Some(Some(Answered { question, view, seen: Seen { expected, actual }, choice }))
    }

    fn near_miss(&self) -> Option<String> {
        let (plan, budget) = (&self.examiner.plan, self.budget());
        let wrong = Vec::from_iter(self.answered.iter().filter(|answered| self.is_wrong(answered)));
        let miss = |&&Answered { ref question, view, seen, choice }: &&Answered<R>| {
            let worth = |mv| question.worth(plan.rules, mv, Method::Pruned, budget).ok();
            let moves = plan.rules.moves(&question.walk.position);
            let worths = moves.iter().map(|mv| Some(view.sees(worth(mv)?))).collect::<Option<_>>();
            Some(Miss { expected: seen.expected, actual: seen.actual, worths: worths?, choice })
        };
        let misses = Vec::from_iter(wrong.iter().take(2 * PLENTY_WRONG).map_while(miss));
        let (truths, answers): (Vec<Number>, Vec<Number>) =
            self.answered.iter().map(|one| (one.seen.expected, one.seen.actual)).unzip();
        near_miss(&misses, (&answers, &truths), |place, step| {
            let Answered { question, view, .. } = wrong[place];
            let depth =
                question.depth.checked_add_signed(step).filter(|_| question.depth < NO_LIMIT);
            let other = question.with_depth(depth?).with_methods(PRUNED);
            let value = match other.depth {
                0 => plan.rules.score(&other.root()).ok()?,
                _ => other.truth(plan.rules, plan.settings, budget).ok()?.value,
            };
            Some(view.sees(value))
        })
    }

    /// Holds the answers against those of each known fault. Many faults give the same near miss,
    /// so once one has been named, a fault that is merely close adds nothing.
    fn known_fault(&self, may_be_close: bool) -> Option<String> {
        let (plan, budget) = (&self.examiner.plan, self.budget().with_nodes(NODES));
        let (rules, seen) = (Remembered(PhantomData), self.answered.iter().map(|one| one.seen));
        let seen = (&Vec::from_iter(seen)[..], plan.settings.tolerance);
        let roots = self.answered.iter().map(|one| Branch::root(plan.rules, one.question.root()));
        let roots = Vec::from_iter(roots);
        let has_moves = self.answered.iter().any(|answered| answered.choice.is_some());
        let has_values = self.answered.iter().any(|answered| answered.choice.is_none());
        let answer = |textbook: &Textbook<_>, place: usize| {
            let (root, Answered { view, seen, .. }) = (&roots[place], &self.answered[place]);
            let best = textbook.search(&rules, root, &mut Meter::new(budget)).ok()?;
            let value = view.sees(best.value);
            if !has_moves || (has_values && !value.is_near(seen.expected, plan.settings.tolerance))
            {
                return Some(value);
            }
            let after = rules.play(root, &best.choice?).ok()?;
            Some(view.sees(Method::Pruned.solve(&rules, &after, budget).ok()?.value))
        };
        let mistakes = Vec::from_iter(mistakes::all().filter(|one| one.shows != Shows::Nodes));
        let mut all = Vec::new();
        for mistake in &mistakes {
            for textbook in mistake.slips.iter().map(|&slip| Textbook::with(slip)) {
                all.extend(Likeness::of(mistake.name, seen, |place| answer(&textbook, place)));
            }
        }
        // One that was cut short might have been the better fit.
        if !may_be_close || budget.check().is_err() {
            all.retain(Likeness::is_exact);
        }
        name_faults(&mistakes, &all)
    }
}

/// Names the faults that give every answer, or else the closest one, each with its usual fix.
fn name_faults(mistakes: &[Mistake], all: &[Likeness]) -> Option<String> {
    let mut exact = Vec::from_iter(all.iter().filter(|likeness| likeness.is_exact()));
    exact.dedup_by_key(|likeness| likeness.name);
    let (remark, named) = match exact[..] {
        [] => closest(all).map(|close| (close.remark(), vec![close]))?,
        [first, ..] => {
            let names = Vec::from_iter(exact.iter().map(|likeness| likeness.name));
            (first.matching(&names), exact)
        }
    };
    let named = mistakes.iter().filter(|one| named.iter().any(|named| named.name == one.name));
    let lines = named.map(|one| format!("\n{}", explained(one.name, one.wrong, one.fix)));
    Some(lines.fold(remark, |text, line| text + &line))
}
