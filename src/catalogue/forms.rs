//! Tells whether a program is right once less is asked of it.

use super::pattern::Answered;
use crate::campaign::{Finding, Verdict};
use crate::cases::{Form, Generator, LIGHT, lightened};
use crate::contest::Problem;
use crate::contest::program::{Program, Runner};
use crate::diagnose::likeness::ENOUGH_WRONG;
use crate::game::Score;
use crate::search::Budget;

/// The ranges that are tried are from -9..9 to -999999999..999999999.
const NINES: std::ops::RangeInclusive<u32> = 1..=9;
const USUAL_CASES: std::ops::Range<u64> = 300..1000;
const LARGEST_CASES: u64 = 30;

/// How a program does under a stricter form.
pub(super) enum UnderForm<P> {
    /// It is right on so many cases of this form, and of no laxer one that was tried.
    Right(Form, usize),
    /// It is wrong on this case of the strictest form too.
    StillWrong(Form, P),
}

struct Trials<'a, P, R> {
    program: &'a Program<P, R>,
    cases: Vec<P>,
    budget: Budget<'a>,
}

/// Tries the program with alternating sides and with ever smaller scores. Gives nothing if that
/// shows nothing.
pub(super) fn try_stricter_forms<P: Problem, R: Runner<P>>(
    program: &Program<P, R>,
    finding: &Finding<P>,
    budget: Budget,
) -> Option<UnderForm<P>> {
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
    let excludes = |form| finding.input.iter().any(|case| case.clone().within(form) != *case);
    let strictest = with(true, Some(*NINES.start()));
    if !excludes(strictest) && finding.failure.verdict != Verdict::WrongAnswer {
        return None;
    }

    let trials = Trials { program, cases: sample(finding), budget };
    if let Some(case) = trials.wrong(strictest)?.into_iter().next() {
        return Some(UnderForm::StillWrong(strictest, case));
    }
    // A rare fault could pass any form by luck.
    if trials.wrong(given).is_some_and(|wrong| wrong.len() < ENOUGH_WRONG) {
        return None;
    }
    let passes = |form| excludes(form) && trials.wrong(form).is_some_and(|wrong| wrong.is_empty());
    let alternating = !passes(with(false, Some(*NINES.start())));
    let laxest_first = [None].into_iter().chain(NINES.rev().map(Some));
    let form = laxest_first.map(|nines| with(alternating, nines)).find(|&form| passes(form))?;
    Some(UnderForm::Right(form, trials.cases.len()))
}

/// A weak solver may print any bound that has the right sign, so no one fault stands for them all.
pub(super) fn right_as_weak<P: Problem>(answered: &[Answered<P>], given: Form) -> Option<String> {
    let is_enough = answered.iter().filter(|one| one.is_wrong()).count() >= ENOUGH_WRONG;
    let has_signs = answered.iter().all(|one| one.actual.signum() == one.expected.signum());
    (P::HAS_WEAK_FORM && !given.weak && is_enough && has_signs).then(|| {
        let cases = answered.len();
        format!(
            "its sign is right on all {cases} cases tried. If it only tells who wins, add `--weak`"
        )
    })
}

fn sample<P: Problem>(finding: &Finding<P>) -> Vec<P> {
    let usual = USUAL_CASES.map(|index| lightened(Generator::mixed(0).case(index), LIGHT));
    let largest = Generator::largest(0, LARGEST_CASES, LIGHT);
    finding.input.iter().cloned().chain(usual).chain(largest).collect()
}

impl<P: Problem, R: Runner<P>> Trials<'_, P, R> {
    /// The cases that it gets wrong once they have this form, unless it does not answer them all.
    fn wrong(&self, form: Form) -> Option<Vec<P>> {
        let Self { program, budget, .. } = *self;
        let cases = Vec::from_iter(self.cases.iter().map(|case| case.clone().within(form)));
        let (mut rest, mut wrong) = (&cases[..], Vec::new());
        while !rest.is_empty() {
            let run;
            (run, rest) = rest.split_at(program.run_length(rest));
            let expected = program.values(run, budget)?;
            let actual = program.answers(run, &program.layout(run.len()), budget)?;
            let places = (0..run.len()).filter(|&place| expected[place] != actual[place]);
            wrong.extend(places.map(|place| run[place].clone()));
        }
        Some(wrong)
    }
}
