//! Asks a wrong solver about more positions, to hold its answers against the known mistakes.

use std::marker::PhantomData;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::textbook::Textbook;
use super::{Answered, Branch, Candidate, Diagnosis, ENOUGH_CASES, Remembered, mistakes};
use crate::core::{Meter, Side};
use crate::draw::{Call, Playable, Question};
use crate::judge::{Judge, Solved};
use crate::reference::{Node, Oracle, Rules};

/// For asking, and as long again for comparing.
const TIME: Duration = Duration::from_millis(1500);
/// The asking ends at this many wrong answers, once there are enough in all,
const PLENTY_WRONG: usize = 24;
/// or after this many draws or twice the check's cases, or once this many in a row were asked before.
const MOST_DRAWS: u64 = 1000;
const MOST_REPEATS: usize = 40;
/// A known fault that needs more nodes for a position says nothing about it.
const NODES: u64 = 50_000;

/// What the solver said of a position.
struct Asked<R: Rules> {
    root: Node<R::Position>,
    view: Side,
    /// In that view: the value that it gave, or else what its move is worth.
    answered: Answered,
    is_of_move: bool,
}

/// The known mistakes that give the solver's answer to the `shown` question, and to all the others.
pub fn diagnose_search<R: Playable>(judge: &Judge<R>, shown: &Question<R>) -> Option<Diagnosis> {
    let (asked, setup) = (gather(judge, shown)?, judge.setup);
    let (rules, budget) = (Remembered(PhantomData), setup.stop().ending_in(TIME).with_nodes(NODES));
    let roots = Vec::from_iter(asked.iter().map(|one| Branch::root(setup.rules, one.root.clone())));
    let [has_moves, has_values] =
        [true, false].map(|is| asked.iter().any(|one| one.is_of_move == is));
    let answer = |slip, root, &Asked { view, answered, .. }: &Asked<R>| {
        let best = Textbook::with(slip).search(&rules, root, &mut Meter::new(budget)).ok()?;
        let own = Answered { actual: view.sees(best.value), ..answered };
        if !has_moves || (has_values && own.is_wrong()) {
            return Some(own.actual);
        }
        Some(view.sees(Oracle::new(&rules, budget).worth(root, &best.choice?).ok()?))
    };
    let answered = Vec::from_iter(asked.iter().map(|one| one.answered));
    let slips =
        mistakes::all().flat_map(|mistake| mistake.slips.iter().map(move |&slip| (mistake, slip)));
    Some(Diagnosis::of(slips.filter_map(|(mistake, slip)| {
        let own = roots.iter().zip(&asked).map(|(root, one)| answer(slip, root, one));
        let mut candidate = Candidate::new(mistake.known());
        candidate.agrees(&answered, own, 1).then_some(candidate)
    })))
}

/// The answers are of no use if the shown one is right when it is asked alone, or if the solver
/// also fails in other ways.
fn gather<R: Playable>(judge: &Judge<R>, shown: &Question<R>) -> Option<Vec<Asked<R>>> {
    let (setup, budget) = (judge.setup, judge.setup.stop().ending_in(TIME));
    let first = ask(judge, &Solved::of(setup, shown, setup.stop())?);
    let mut asked = vec![first.filter(|first| first.answered.is_wrong())?];
    let identity =
        |question: &Question<R>| (setup.rules.show(&question.walk.position), question.depth);
    let (mut seen, mut wrong, mut repeats) = (FxHashSet::from_iter([identity(shown)]), 1, 0);
    for number in 0..MOST_DRAWS.min(setup.options.cases().saturating_mul(2)) {
        let is_enough = wrong >= PLENTY_WRONG && asked.len() >= ENOUGH_CASES;
        if is_enough || repeats == MOST_REPEATS || budget.check().is_err() {
            break;
        }
        let Some(question) = judge.plan.tiny_question(number, budget) else { continue };
        repeats = if seen.insert(identity(&question)) { 0 } else { repeats + 1 };
        if repeats == 0
            && let Some(solved) = Solved::of(setup, &question, setup.stop())
        {
            let one = ask(judge, &solved)?;
            wrong += usize::from(one.answered.is_wrong());
            asked.push(one);
        }
    }
    Some(asked)
}

fn ask<R: Playable>(judge: &Judge<R>, solved: &Solved<R>) -> Option<Asked<R>> {
    let (&Solved { question, truth, .. }, options) = (solved, judge.setup.options);
    let query = question.query(judge.setup, Call::Full, truth);
    let reply = judge.solver.engine()(&question.walk.position, query).ok()?;
    let view = options.view(truth.mover);
    let (expected, tolerance) = (view.sees(truth.value), options.tolerance);
    let mut answered = Answered { expected, actual: reply.value.unwrap_or(expected), tolerance };
    let chosen = reply.best.filter(|_| !answered.is_wrong());
    if let Some(mv) = &chosen {
        let choice = truth.moves.iter().position(|legal| Some(legal) == mv.as_ref())?;
        answered.actual = view.sees(solved.worth(choice).ok()?);
    }
    Some(Asked { root: question.root(), view, answered, is_of_move: chosen.is_some() })
}
