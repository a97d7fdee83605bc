//! What a program's answers are like, where no known fault gives them all.

use super::fault::Fault;
use super::in_parallel;
use super::pattern::Answered;
use crate::cases::Solver;
use crate::contest::{Problem, judge_value};
use crate::diagnose::likeness::{Likeness, Seen, closest};
use crate::diagnose::near_miss::{Miss, near_miss};
use crate::game::Game;
use crate::number::Number;
use crate::search::Budget;

/// No more wrong answers are looked at for a near miss.
const MOST_MISSES: usize = 60;

/// Here and below, the case that is shown comes first, and no case comes twice.
pub(super) fn simple_rule<P: Problem>(answered: &[&Answered<P>], budget: Budget) -> Option<String> {
    let wrong = Vec::from_iter(answered.iter().filter(|one| one.is_wrong()).take(MOST_MISSES));
    let mut solver = Solver::<P>::default();
    let miss = |Answered { case, expected, actual }: &Answered<P>| {
        let position = case.position();
        let worth = |mv| {
            let searched = solver.value(&position.play(&mv), case.told_apart(), budget).ok()?;
            Some(case.printed(searched.value).into())
        };
        let worths = position.moves().into_iter().map(worth).collect::<Option<_>>()?;
        Some(Miss { expected: (*expected).into(), actual: (*actual).into(), worths, choice: None })
    };
    let misses = Vec::from_iter(wrong.iter().map(|one| **one).map_while(miss));
    let (truths, answers): (Vec<Number>, Vec<Number>) =
        answered.iter().map(|one| (Number::from(one.expected), Number::from(one.actual))).unzip();
    near_miss(&misses, (&answers, &truths), |place, step| {
        let other = wrong[place].case.with_depth_changed(step)?;
        judge_value(&mut solver, &other, budget).ok().map(Number::from)
    })
}

/// The fault that is clearly the most like the program.
pub(super) fn closest_fault<P: Problem>(
    answered: &[&Answered<P>],
    catalogue: &[Fault<P>],
    budget: Budget,
) -> Option<Likeness> {
    let seen =
        |one: &&Answered<P>| Seen { expected: one.expected.into(), actual: one.actual.into() };
    let seen = Vec::from_iter(answered.iter().map(seen));
    let stand_ins = catalogue.iter().flat_map(Fault::stand_ins);
    let all = in_parallel(stand_ins.filter(|stand_in| stand_in.is_stateless()), |stand_in| {
        Likeness::of(stand_in.fault.name, (&seen, None), |place| {
            let case = std::slice::from_ref(&answered[place].case);
            stand_in.answers(case, budget)[0].map(Number::from)
        })
    });
    let all = Vec::from_iter(all.into_iter().flatten());
    // One that was cut short might have been the better fit.
    closest(&all).filter(|_| budget.check().is_ok()).cloned()
}
