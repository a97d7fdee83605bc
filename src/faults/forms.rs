//! Tells whether a program is right once less is asked of it.

use crate::campaign::Failing;
use crate::cases::{Form, LIGHT};
use crate::contest::AnyCase;
use crate::contest::program::Program;
use crate::core::{Budget, Score, Verdict};
use crate::draw::winner;
use crate::explain::{Answered, ENOUGH_WRONG};

/// The ranges that are tried are from -9..9 to -999999999..999999999.
const NINES: std::ops::RangeInclusive<u32> = 1..=9;
const USUAL_CASES: std::ops::Range<u64> = 300..1000;
const LARGEST_CASES: u64 = 30;

/// How a program does under a stricter form.
pub enum UnderForm {
    /// It is right on this many cases of this form, and of no laxer one that was tried.
    Right(Form, usize),
    /// It is wrong on this case of the strictest form too.
    StillWrong(Form, AnyCase),
}

/// Tries the program with alternating sides and with ever smaller scores. Gives nothing if that
/// shows nothing.
pub fn try_stricter_forms(
    program: &Program,
    failing: &Failing<AnyCase>,
    budget: Budget,
) -> Option<UnderForm> {
    let given = program.form;
    let with = |alternating: bool, nines: Option<u32>| {
        let most = nines.map(|digits| Score::pow(10, digits) - 1);
        let scores = match (given.scores, most) {
            (Some((low, high)), Some(most)) if low < most && -most < high => {
                Some((low.max(-most), high.min(most)))
            }
            (None, Some(most)) => Some((-most, most)),
            (scores, _) => scores,
        };
        Form { alternating: alternating || given.alternating, scores, ..given }
    };
    let excludes = |form| failing.input.iter().any(|case| case.within(form) != *case);
    let strictest = with(true, Some(*NINES.start()));
    let may_help = excludes(strictest) || failing.failure.verdict == Verdict::WrongAnswer;
    if !program.game.about().has_forms || !may_help {
        return None;
    }

    let usual = USUAL_CASES.map(|index| program.game.case(0, index).lightened(LIGHT));
    let sample =
        [failing.input.clone(), usual.collect(), program.game.largest(0, LARGEST_CASES, LIGHT)]
            .concat();
    // The cases that it gets wrong once they have a form, unless it does not answer them all.
    let wrong = |form| {
        let cases = Vec::from_iter(sample.iter().map(|case| case.within(form)));
        let mut wrong = Vec::new();
        let asked = ask_in_runs(program, &cases, 0, budget, &mut |run, answered| {
            let missed = run.iter().zip(answered).filter(|(_, one)| one.is_wrong());
            wrong.extend(missed.map(|(case, _)| case.clone()));
        });
        asked.map(|()| wrong)
    };
    if let Some(case) = wrong(strictest)?.into_iter().next() {
        return Some(UnderForm::StillWrong(strictest, case));
    }
    // A rare fault could pass any form by luck.
    if wrong(given).is_some_and(|wrong| wrong.len() < ENOUGH_WRONG) {
        return None;
    }
    let passes = |form| excludes(form) && wrong(form).is_some_and(|wrong| wrong.is_empty());
    let alternating = !passes(with(false, Some(*NINES.start())));
    let laxest_first = [None].into_iter().chain(NINES.rev().map(Some));
    let form = laxest_first.map(|nines| with(alternating, nines)).find(|&form| passes(form))?;
    Some(UnderForm::Right(form, sample.len()))
}

/// A weak solver may print any bound that has the right sign, so no one fault stands for them all.
pub fn right_as_weak(answered: &[Answered], program: &Program) -> Option<String> {
    let is_enough = answered.iter().filter(|one| one.is_wrong()).count() >= ENOUGH_WRONG;
    let has_signs = answered.iter().all(|one| winner(one.actual) == winner(one.expected));
    (program.game.about().has_weak_form && !program.form.weak && is_enough && has_signs).then(|| {
        let cases = answered.len();
        format!("its sign is right on all {cases} cases tried. If it only tells who wins, add `--weak`")
    })
}

/// Hands over the answers of each run, of which the first has at least `together` cases. It gives
/// nothing unless the program answers them all.
pub fn ask_in_runs(
    program: &Program,
    mut cases: &[AnyCase],
    mut together: usize,
    budget: Budget,
    each: &mut dyn FnMut(&[AnyCase], Vec<Answered>),
) -> Option<()> {
    while !cases.is_empty() {
        let run =
            cases.split_off(..program.run_length(cases).max(std::mem::take(&mut together)))?;
        let expected = program.values(run, budget)?;
        let actual = program.answers(run, &program.layout(run.len()), budget)?;
        let answered = |(expected, actual): (Score, Score)| Answered {
            expected: expected.into(),
            actual: actual.into(),
            tolerance: None,
        };
        each(run, expected.into_iter().zip(actual).map(answered).collect());
    }
    Some(())
}
